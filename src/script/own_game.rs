//! A script that is a game of its own: it has the machine, and none of the race.

use bevy::ecs::prelude::*;

use super::{Host, Memory};
use crate::c64::sid::{SidBus, register};
use crate::c64::{CharScreen, Colour, Glyph, Place};
use crate::race::{Machine, Standing, Start};

/// Every game begins on a clean machine.
pub fn begin_own_game(world: &mut World) {
    world.resource_mut::<Start>().high_score = world.resource::<Machine>().high_score;
    world.resource_mut::<Standing>().score = 0;
    let mut screen = world.resource_mut::<CharScreen>();
    screen.fill(Place::new(0, 0)..Place::new(CharScreen::ROWS, CharScreen::COLUMNS), Glyph(b' '), Colour::WHITE);
    (screen.background, screen.border) = (Colour::BLACK, Colour::BLACK);
    let mut sid = world.resource_mut::<SidBus>();
    (0..register::MODE_VOLUME).for_each(|register| sid.write(register, 0));
    sid.write(register::MODE_VOLUME, 15);
    Host::reset(world);
    Host::notify(world, "on_start", ());
}

pub fn tick_own_game(world: &mut World) {
    Host::notify(world, "on_tick", ());
    let mut jukebox = std::mem::take(&mut world.resource_mut::<Memory>().jukebox);
    jukebox.tick(&mut world.resource_mut());
    world.resource_mut::<Memory>().jukebox = jukebox;
    Host::end_tick(world);
}
