//! The rules of the race, as entities and systems. `docs/rules.md` has them in words.
//!
//! Oddities of the original are kept, and marked `Quirk` where they are coded.

mod actors;
mod cheese;
mod clock;
mod countdown;
mod cues;
mod draw;
mod hooks;
pub mod levers;
mod movement;
mod phases;
mod placement;
mod rat;
mod red_rats;
mod resets;
mod sound;
mod stars;
mod start;
mod state;

use std::sync::Arc;

use bevy::ecs::prelude::*;

pub use actors::{Blip, Cat, Cheese, Order, Rat, RedRat, Runner, Star};
pub use countdown::Countdown;
pub use cues::{Cue, Cues};
pub use draw::{blip_sprite, steady};
pub use hooks::{Hook, Hooks};
pub use phases::{Phase, Progress, Schedules};
pub use rat::steer;
pub use sound::Band;
pub use start::Start;
pub use state::{Book, Life, Machine, Standing, ThisRound};

use crate::c64::sid::SidBus;
use crate::c64::{CharScreen, Controls};
use crate::pack::Rulebook;

/// A world as it is before power-on.
pub fn world(rulebook: Arc<Rulebook>, start: Start) -> World {
    let mut world = World::new();
    let mut machine =
        start.carried.as_ref().map_or_else(|| Machine::new(&rulebook.rules), |carried| carried.machine.clone());
    machine.high_score = start.high_score.max(if rulebook.game.is_some() { 0 } else { machine.high_score });
    world.insert_resource(machine);
    world.insert_resource(Standing::new(&rulebook.rules, &start));
    world.insert_resource(ThisRound::new(rulebook.round(start.round)));
    world.insert_resource(Life::new(&rulebook.rules, false));
    world.insert_resource(Book(rulebook));
    world.insert_resource(start);
    world.init_resource::<Band>();
    world.init_resource::<Progress>();
    world.init_resource::<Cues>();
    world.init_resource::<Controls>();
    world.init_resource::<CharScreen>();
    world.init_resource::<SidBus>();
    world
}
