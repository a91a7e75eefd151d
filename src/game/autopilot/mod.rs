//! An autopilot that plays only through the controls, and so proves that a maze can be won.
//!
//! It tries futures on snapshots of the game, and keeps the keys of the one that clears the round.

mod route;
mod search;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Game, Keys};
use crate::c64::Controls;
use crate::maze::Cell;
use crate::pack::Rulebook;
use crate::race::{Phase, Start};
use search::{Plan, Searcher};

#[derive(Clone, Debug, PartialEq)]
pub struct RoundResult {
    pub round: u32,
    pub speed_run: bool,
    /// The tick at which its play began.
    pub first_tick: u64,
    /// When the round was over, with its bonus.
    pub score: u32,
    pub lives_lost: u32,
    pub time_to_spare: u32,
    pub failure: Option<Failure>,
}

/// Where the last try at a round ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub cell: Cell,
    pub cheese_left: usize,
    /// Otherwise it was still free, but found no way on.
    pub caught: bool,
}

pub struct Flight {
    pub keys: Keys,
    pub rounds: Vec<RoundResult>,
}

impl Flight {
    pub fn won(&self) -> bool {
        self.rounds.iter().all(|round| round.failure.is_none())
    }
}

/// Plays from power-on until it has cleared so many rounds, fails at one, or is cancelled.
pub fn fly(
    rulebook: &Arc<Rulebook>,
    start: Start,
    rounds: u32,
    cancelled: &AtomicBool,
    mut progress: impl FnMut(&RoundResult),
) -> Flight {
    let mut pilot = Pilot { game: Game::new(rulebook.clone(), start.clone()), keys: Keys::default() };
    let mut searcher = Searcher::new(rulebook, &start, cancelled);
    let mut results = Vec::new();
    pilot.press(Controls::FIRE);
    for _ in 0..rounds {
        let result = pilot.play_round(&mut searcher);
        progress(&result);
        let stop = result.failure.is_some();
        results.push(result);
        if stop {
            break;
        }
    }
    Flight { keys: pilot.keys, rounds: results }
}

struct Pilot {
    game: Game,
    keys: Keys,
}

impl Pilot {
    fn press(&mut self, controls: Controls) {
        self.game.tick(controls);
        self.keys.hold(controls, 1);
    }

    fn wait_while(&mut self, waiting: impl Fn(Phase) -> bool) {
        while waiting(self.game.phase()) {
            self.press(Controls::empty());
        }
    }

    fn play_round(&mut self, searcher: &mut Searcher) -> RoundResult {
        self.wait_while(|phase| phase != Phase::Play);
        let (round, speed_run) = (self.game.standing().round, self.game.round().speed_run);
        let mut result = RoundResult {
            round,
            speed_run,
            first_tick: self.game.ticks(),
            score: 0,
            lives_lost: 0,
            time_to_spare: 0,
            failure: None,
        };
        loop {
            let Plan(keys) = searcher.plan_life(&self.game);
            keys.iter().for_each(|controls| self.press(controls));
            result.time_to_spare = self.game.life().time;
            if self.game.phase() == Phase::Cleared {
                self.wait_while(|phase| matches!(phase, Phase::Cleared | Phase::Bonus | Phase::Rest));
                break;
            }
            let caught = self.game.phase() == Phase::Caught;
            let failure = Failure { cell: self.game.rat().0.cell(), cheese_left: self.game.cheeses().len(), caught };
            result.lives_lost += u32::from(caught);
            self.wait_while(|phase| matches!(phase, Phase::Caught | Phase::Ready));
            if !caught || speed_run || self.game.phase() != Phase::Play {
                result.failure = Some(failure);
                break;
            }
        }
        RoundResult { score: self.game.standing().score, ..result }
    }
}
