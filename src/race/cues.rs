//! What has happened in this tick. Later systems run on cues, and so do the looks and the sounds.

use bevy::ecs::prelude::*;
use bevy::prelude::{Deref, DerefMut};

use super::Phase;
use crate::maze::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Entered(Phase),
    NewRound,
    NewLife,
    ControlsRead,
    RatMoves,
    RedRatsMove,
    Eaten { at: Position, points: u32, double: bool },
    StarDropped(Position),
    Stunned(Position),
    TimeSpent,
    TimeLow,
    BonusRat,
}

#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct Cues(Vec<Cue>);

/// A run condition.
pub fn on(cue: Cue) -> impl Fn(Res<Cues>) -> bool + Clone {
    move |cues| cues.contains(&cue)
}
