//! One tick of play, in the order of the rules.

use bevy::ecs::prelude::*;

use super::{Phase, Progress, Schedules, as_one};
use crate::race::cues::on;
use crate::race::draw::{radar, window};
use crate::race::{Cue, Cues, Hook, Hooks, cheese, clock, rat, red_rats, sound, stars};

pub fn add(schedules: &mut Schedules, hooks: Hooks) {
    let rat_moves = (
        rat::read_controls,
        rat::advance,
        window::draw_maze,
        window::draw_red_rats.run_if(window::red_rats_are_waiting),
        hooks.after(cheese::eat, Hook::Eat),
        window::draw_rat,
        hooks.after(stars::drop_one, Hook::Star),
        stars::expire,
        window::draw_stars,
        hooks.after(rat::catch, Hook::Caught),
    );
    let red_rats_move = (
        window::rub_out_red_rats,
        hooks.after(red_rats::wish, Hook::Wish),
        red_rats::advance,
        radar::place_red_rat_blips,
        window::draw_red_rats,
    );
    let outcome = (
        hooks.after(radar::place_rat_blip, Hook::Tick),
        hooks.after(rat::catch, Hook::Caught),
        cheese::clear_if_all_eaten,
    );
    // A mod can move anything in any tick.
    let may_have_moved =
        move |cues: Res<Cues>| hooks.0.is_some() || cues.contains(&Cue::RatMoves) || cues.contains(&Cue::RedRatsMove);
    let rest_of_tick = (
        red_rats::count_down,
        as_one(red_rats_move).run_if(on(Cue::RedRatsMove)),
        clock::drain,
        cheese::blink_x2,
        sound::music,
        sound::effects,
        clock::time_out,
        as_one(outcome).run_if(may_have_moved),
    );
    schedules.each_tick(
        Phase::Play,
        (rat::count_down, as_one(rat_moves).run_if(on(Cue::RatMoves)), rest_of_tick.chain().run_if(not_caught)),
    );
}

fn not_caught(progress: Res<Progress>) -> bool {
    !progress.is_leaving()
}
