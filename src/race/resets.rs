//! A new game, a new round and a new life.

use bevy::ecs::prelude::*;

use super::draw::{panel, radar, window};
use super::phases::Systems;
use super::{
    Band, Book, Cat, Cheese, Cue, Cues, Hook, Hooks, Life, Order, Rat, RedRat, Runner, Standing, Star, Start,
    ThisRound, placement,
};
use crate::maze::{Cell, Terrain};

pub fn new_game(hooks: Hooks) -> Systems {
    (hooks.after(reset_standing, Hook::Game), new_round(hooks)).chain()
}

pub fn new_round(hooks: Hooks) -> Systems {
    (
        remove::<Or<(With<Cat>, With<Cheese>)>>,
        look_up_round,
        placement::place_cats,
        hooks.after(placement::place_cheese, Hook::Round),
    )
        .chain()
}

pub fn new_life(hooks: Hooks) -> Systems {
    (
        remove::<Or<(With<Rat>, With<RedRat>, With<Star>)>>,
        hooks.after(begin_life, Hook::Life),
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
    *standing = Standing::new(&book.rules, &start);
}

fn look_up_round(mut round: ResMut<ThisRound>, book: Res<Book>, standing: Res<Standing>, mut cues: ResMut<Cues>) {
    *round = ThisRound::new(book.round(standing.round));
    cues.push(Cue::NewRound);
}

fn begin_life(
    mut commands: Commands,
    book: Res<Book>,
    start: Res<Start>,
    round: Res<ThisRound>,
    mut life: ResMut<Life>,
    mut band: ResMut<Band>,
    mut cues: ResMut<Cues>,
) {
    *life = Life::new(&book.rules, round.speed_run);
    *band = Band::default();
    let layout = round.layout(&book);
    let chosen = start.cell.map(|(column, row)| Cell::new(column.into(), row.into()));
    let rat = chosen.filter(|&cell| layout.terrain(cell) == Terrain::Floor).unwrap_or(layout.start()).position();
    commands.spawn((Rat, rat, Runner::at(rat), Order(0)));
    for (order, spawn) in (0..round.red_rats).zip(layout.spawns()) {
        commands.spawn((RedRat::default(), spawn.position(), Runner::at(spawn.position()), Order(order)));
    }
    cues.push(Cue::NewLife);
}
