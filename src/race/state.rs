//! What the race remembers beside its actors, grouped by how long it lasts, so that a reset is one assignment.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use bevy::prelude::Deref;

use super::movement::Move;
use super::placement::ShiftRegister;
use super::red_rats::Axis;
use super::{Countdown, Start};
use crate::maze::{Layout, Position};
use crate::pack::{Round, Rulebook, Rules};

#[derive(Resource, Clone, Deref)]
pub struct Book(pub Arc<Rulebook>);

/// Quirk: these are set at power-on only, and not even a new game resets them.
#[derive(Resource, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Machine {
    pub high_score: u32,
    pub(super) register: ShiftRegister,
    pub(super) chase_axes: [Axis; 7],
    pub(super) time_out: Countdown,
    pub(super) fanfare: Countdown,
    pub(super) x2_lit: bool,
}

impl Machine {
    /// A number that differs from game to game and from round to round, and disturbs nothing.
    pub fn entropy(&self) -> u16 {
        self.register.into()
    }

    pub(super) fn new(rules: &Rules) -> Self {
        use Axis::{Horizontal as H, Vertical as V};
        Self {
            high_score: rules.high_score,
            register: ShiftRegister::default(),
            chase_axes: [H, V, H, V, H, V, V],
            time_out: Countdown(256),
            fanfare: Countdown(1),
            x2_lit: false,
        }
    }
}

/// Lasts for a game.
#[derive(Resource, Clone, Debug)]
pub struct Standing {
    pub round: u32,
    /// Counting the one in play.
    pub lives: u32,
    pub score: u32,
    pub(super) bonus_rat_given: bool,
}

impl Standing {
    pub(super) fn new(rules: &Rules, start: &Start) -> Self {
        Self { round: start.round, lives: rules.lives, score: 0, bonus_rat_given: false }
    }
}

/// Lasts for a round.
#[derive(Resource, Clone, Debug, Deref)]
pub struct ThisRound {
    #[deref]
    plan: Round,
    pub(super) double_cheese: Position,
}

impl ThisRound {
    pub(super) fn new(plan: Round) -> Self {
        Self { plan, double_cheese: Position::default() }
    }

    pub fn layout<'a>(&self, book: &'a Rulebook) -> &'a Layout {
        &book.mazes()[self.plan.maze]
    }
}

/// Lasts for a life.
#[derive(Resource, Clone, Debug)]
pub struct Life {
    pub time: u32,
    pub slices: u32,
    pub doubling: bool,
    /// Ticks to a move of the rat.
    pub pace: u32,
    /// The pace when the rat's last move began.
    pub stride: u32,
    /// How many moves the rat has made, turns included.
    pub moves: u32,
    pub rat: Countdown,
    /// Nothing while the red rats are frozen.
    pub red_rats: Option<Countdown>,
    /// Stars still to come from the last press of fire.
    pub burst: u32,
    pub(super) last_move: Move,
    pub(super) fire: bool,
    pub(super) drain: Countdown,
    /// Nothing while the X2 sign is stopped.
    pub(super) x2: Option<Countdown>,
}

impl Life {
    pub(super) fn new(rules: &Rules, speed_run: bool) -> Self {
        Self {
            time: rules.time,
            slices: 0,
            doubling: false,
            pace: if speed_run { rules.speed_run_pace } else { rules.pace },
            stride: 1,
            moves: 0,
            rat: Countdown(1),
            red_rats: (!speed_run).then_some(Countdown(rules.head_start_ticks)),
            burst: 0,
            last_move: Move::Step,
            fire: false,
            drain: Countdown(1),
            x2: None,
        }
    }

    /// What the panel promises for the next cheese. It leaves out the doubling.
    pub fn next_meal(&self, rules: &Rules) -> u32 {
        rules.cheese_points * (self.slices + 1).min(rules.cheeses)
    }
}
