//! The one rule by which the rat and the red rats move.

use super::Runner;
use crate::maze::{Heading, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Step,
    Turn,
    Reversal,
}

impl Runner {
    /// Nobody ever stands still, and a turn takes a whole move.
    pub(super) fn advance(&mut self, position: &mut Position, is_open: impl Fn(Heading) -> bool) -> Move {
        let ahead = self.heading;
        self.before = (*position, ahead);
        let turn = match self.wish {
            _ if !position.is_aligned() => None,
            Some(wish) if wish != ahead && is_open(wish) => Some(wish),
            _ if is_open(ahead) => None,
            _ if is_open(ahead.right()) => Some(ahead.right()),
            _ => Some(ahead.left()),
        };
        self.heading = turn.unwrap_or(ahead);
        self.facing = self.heading;
        match turn {
            None => {
                *position = position.step(ahead);
                Move::Step
            }
            Some(heading) if heading == ahead.opposite() => {
                self.facing = heading.left();
                Move::Reversal
            }
            Some(_) => Move::Turn,
        }
    }
}
