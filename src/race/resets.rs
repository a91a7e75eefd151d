//! A new game, a new round and a new life.

use bevy::ecs::prelude::*;

use super::draw::{panel, radar, window};
use super::phases::Systems;
use super::{
    Band, Book, Cat, Cheese, Cue, Cues, Life, Order, Rat, RedRat, Runner, Standing, Star, Start, ThisRound, placement,
};

pub fn new_game() -> Systems {
    (reset_standing, new_round()).chain()
}

pub fn new_round() -> Systems {
    (remove::<Or<(With<Cat>, With<Cheese>)>>, look_up_round, placement::place_cats, placement::place_cheese).chain()
}

pub fn new_life() -> Systems {
    (
        remove::<Or<(With<Rat>, With<RedRat>, With<Star>)>>,
        begin_life,
        panel::draw,
        radar::draw,
        window::draw_maze,
        window::draw_rat,
        window::draw_red_rats,
    )
        .chain()
}

fn remove<Kinds: bevy::ecs::query::QueryFilter>(mut commands: Commands, actors: Query<Entity, Kinds>) {
    actors.iter().for_each(|actor| commands.entity(actor).despawn());
}

fn reset_standing(mut standing: ResMut<Standing>, book: Res<Book>, start: Res<Start>) {
    *standing = Standing::new(&book.rules, *start);
}

fn look_up_round(mut round: ResMut<ThisRound>, book: Res<Book>, standing: Res<Standing>, mut cues: ResMut<Cues>) {
    *round = ThisRound::new(book.round(standing.round));
    cues.push(Cue::NewRound);
}

fn begin_life(
    mut commands: Commands,
    book: Res<Book>,
    round: Res<ThisRound>,
    mut life: ResMut<Life>,
    mut band: ResMut<Band>,
    mut cues: ResMut<Cues>,
) {
    *life = Life::new(&book.rules, round.speed_run);
    *band = Band::default();
    let layout = round.layout(&book);
    commands.spawn((Rat, layout.start().position(), Runner::default(), Order(0)));
    for (order, spawn) in (0..round.red_rats).zip(layout.spawns()) {
        commands.spawn((RedRat::default(), spawn.position(), Runner::default(), Order(order)));
    }
    cues.push(Cue::NewLife);
}
