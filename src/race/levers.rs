//! How a mod changes the race from outside its systems, keeping the screen true.

use bevy::ecs::prelude::*;

use super::cheese::Scoreboard;
use super::draw::{panel, radar, window};
use super::{Book, Life, Standing};
use crate::c64::CharScreen;

/// Points may be negative, and the score stops at 0.
pub fn add_score(world: &mut World, points: i64) {
    let add = |In(points): In<i64>, mut board: Scoreboard| {
        board.take(u32::try_from(-points).unwrap_or(0));
        board.add(u32::try_from(points).unwrap_or(0));
    };
    _ = world.run_system_cached_with(add, points);
}

pub fn set_time(world: &mut World, time: u32) {
    world.resource_mut::<Life>().time = time;
    let full = world.resource::<Book>().rules.time;
    panel::time_bar(&mut world.resource_mut(), time, full);
}

pub fn set_lives(world: &mut World, lives: u32) {
    world.resource_mut::<Standing>().lives = lives;
    panel::spare_rats(&mut world.resource_mut::<CharScreen>(), lives);
}

/// The rat feels for walls on the screen, so the window must follow it at once when it is moved.
pub fn redraw_window(world: &mut World) {
    _ = world.run_system_cached(window::draw_maze);
    _ = world.run_system_cached(window::draw_rat);
}

pub fn redraw_radar(world: &mut World) {
    _ = world.run_system_cached(radar::draw);
}
