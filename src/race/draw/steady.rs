//! The screen for a player who has asked for less flashing.

use bevy::ecs::prelude::*;

use super::{glyphs, panel, signs, window};
use crate::c64::{CharScreen, Colour};
use crate::maze::Position;
use crate::race::{Book, Life, Phase, Progress, Runner};

/// A copy of the screen in which nothing blinks, flickers or flashes. `red_rats` come lowest number first.
pub fn steady(
    world: &World,
    rat: Position,
    red_rats: impl DoubleEndedIterator<Item = (Position, Runner)>,
) -> CharScreen {
    let mut screen = world.resource::<CharScreen>().clone();
    screen.background = Colour::WHITE;
    panel::x2(&mut screen, &world.resource::<Book>().texts, world.resource::<Life>().doubling);
    match world.resource::<Progress>().phase() {
        Phase::Title => signs::light_lamps(&mut screen, Colour::RED),
        Phase::Play => {
            for (at, runner) in red_rats.rev() {
                window::stamp_red_rat(&mut screen, at, rat, glyphs::rat(runner.facing));
            }
        }
        _ => {}
    }
    screen
}
