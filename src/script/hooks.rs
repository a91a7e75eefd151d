//! Turns the race's hooks into calls of its mods.

use bevy::ecs::prelude::*;
use rhai::Dynamic;

use super::api::{Actor, Kind, heading_name, heading_named};
use super::{Host, Memory};
use crate::maze::Position;
use crate::race::{Cue, Cues, Hook, Machine, Progress, RedRat, Runner, levers};

pub fn call_hook(world: &mut World, hook: Hook) {
    let last_cue = world
        .resource::<Cues>()
        .iter()
        .rev()
        .copied()
        .find(|cue| matches!(cue, Cue::Eaten { .. } | Cue::StarDropped(_)));
    match (hook, last_cue) {
        (Hook::Game, _) => {
            Host::reset(world);
            Host::notify(world, "on_start", ());
        }
        (Hook::Round, _) => {
            // So that scripts' luck, like the cheese's, depends on the wait at the title.
            let entropy = world.resource::<Machine>().entropy();
            let random = &mut world.resource_mut::<Memory>().into_inner().random;
            random.seed(random.get_seed() ^ u64::from(entropy));
            Host::notify(world, "on_round", ());
        }
        (Hook::Life, _) => Host::notify(world, "on_life", ()),
        (Hook::Tick, _) => {
            Host::notify(world, "on_tick", ());
            Host::end_tick(world);
        }
        (Hook::Wish, _) if world.resource::<Host>().listens_for("on_wish") => {
            Actor::all(world, Kind::RedRat).into_iter().for_each(|red_rat| ask_for_wish(world, red_rat));
        }
        (Hook::Eat, Some(Cue::Eaten { at, points, .. })) => {
            // A mod may have put two cheeses in one cell of the radar.
            if !Actor::all(world, Kind::Cheese).is_empty() {
                levers::redraw_radar(world);
            }
            Host::notify(world, "on_eat", (i64::from(at.cell().column), i64::from(at.cell().row), i64::from(points)));
        }
        (Hook::Star, Some(Cue::StarDropped(_))) => {
            if let Some(&star) = Actor::all(world, Kind::Star).last() {
                Host::notify(world, "on_star", (star,));
            }
        }
        (Hook::Caught, _) => {
            let still_caught = |world: &mut World| world.resource::<Progress>().is_leaving().then_some(());
            Host::call(world, "on_caught", still_caught, |world, answer| {
                if answer.as_bool() == Ok(false) {
                    world.resource_mut::<Progress>().stay();
                }
                Ok(())
            });
        }
        _ => {}
    }
}

/// Each mod is told the wish so far, and may return another.
fn ask_for_wish(world: &mut World, red_rat: Actor) {
    let question = |world: &mut World| {
        let entity = red_rat.find(world).ok()?;
        let free = world.get::<Position>(entity)?.is_aligned() && world.get::<RedRat>(entity)?.stun == 0;
        let runner = world.get::<Runner>(entity).filter(|_| free)?;
        Some((red_rat, heading_name(runner.wish.unwrap_or(runner.heading))))
    };
    Host::call(world, "on_wish", question, |world, answer: Dynamic| {
        if let (false, Ok(entity)) = (answer.is_unit(), red_rat.find(world)) {
            let wish = heading_named(
                &answer.into_string().map_err(|kind| format!("`on_wish` returned a {kind}, not a heading"))?,
            )?;
            if let Some(mut runner) = world.get_mut::<Runner>(entity) {
                runner.wish = Some(wish);
            }
        }
        Ok(())
    });
}
