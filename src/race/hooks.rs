//! The places in the rules where a mod has its say.

use bevy::ecs::prelude::*;
use bevy::ecs::system::ScheduleSystem;

use super::phases::Systems;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// A new game, before its first round.
    Game,
    /// A new round, once its cats and cheese are placed.
    Round,
    /// A new life, before it is drawn.
    Life,
    /// The end of a tick of play, before the last test for a catch.
    Tick,
    /// The red rats have their wishes, and have not moved yet.
    Wish,
    /// The rat may just have eaten, dropped a star, or been caught; the cues and the progress say.
    Eat,
    Star,
    Caught,
}

/// What to call at each hook, if anything.
#[derive(Clone, Copy, Default)]
pub struct Hooks(pub Option<fn(&mut World, Hook)>);

impl Hooks {
    /// These systems, and then the hook. A game with no mod pays nothing for it.
    pub(super) fn after<M>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, M>, hook: Hook) -> Systems {
        match self.0 {
            Some(call) => (systems, move |world: &mut World| call(world, hook)).chain(),
            None => systems.into_configs(),
        }
    }
}
