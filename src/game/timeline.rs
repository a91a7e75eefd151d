//! A game together with its past, so that it can be recorded, rewound and watched.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use parking_lot::Mutex;

use super::{Game, Keys, Snapshot};
use crate::c64::Controls;
use crate::pack::Rulebook;
use crate::race::Start;
use crate::script::with_deep_stack;

const TICKS_PER_SNAPSHOT: u64 = 60;
/// Past this many, they thin out with distance from the present, so memory stays level and a short rewind stays quick.
const MOST_SNAPSHOTS: usize = 256;
/// How many a scout takes, evenly over the whole recording.
const MILESTONES: u64 = 100;

pub struct Timeline {
    game: Game,
    start: Start,
    /// These may run on past the game's present tick.
    keys: Keys,
    /// Earliest first, from tick 0.
    snapshots: Vec<Snapshot>,
    /// The scout stops when this is dropped.
    milestones: Option<Mutex<Receiver<Snapshot>>>,
}

impl Timeline {
    /// At tick 0, with `keys` ahead of it.
    pub fn new(rulebook: Arc<Rulebook>, start: Start, keys: Keys) -> Self {
        let game = Game::new(rulebook, start.clone());
        Self { snapshots: vec![game.snapshot()], game, start, keys, milestones: None }
    }

    /// Has another thread play through all the keys and leave snapshots, so that a first seek far ahead is quick too.
    pub fn scout_ahead(&mut self) {
        let (sender, milestones) = mpsc::channel();
        let (rulebook, start, keys) = (self.game.rulebook().clone(), self.start.clone(), self.keys.clone());
        let scout = move || {
            let (mut game, mut controls) = (Game::new(rulebook, start), keys.iter());
            let stride = keys.ticks().div_ceil(MILESTONES).max(TICKS_PER_SNAPSHOT) as usize;
            while game.ticks() < keys.ticks() {
                if game.run(controls.by_ref().take(stride)).is_err() || sender.send(game.snapshot()).is_err() {
                    return;
                }
            }
        };
        std::thread::spawn(|| with_deep_stack(scout));
        self.milestones = Some(milestones.into());
    }

    /// Ends this game, if it is not over, and begins the next on the same machine.
    pub fn next_game(&mut self) {
        self.game.begin_next();
        self.start = self.game.start().clone();
        self.keys = Keys::default();
        self.milestones = None;
        self.snapshots = vec![self.game.snapshot()];
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    /// Plays one new tick. Whatever lay ahead is forgotten.
    pub fn play(&mut self, controls: Controls) {
        self.forget_future();
        self.keys.hold(controls, 1);
        self.advance(controls);
    }

    pub fn forget_future(&mut self) {
        let now = self.game.ticks();
        self.milestones = None;
        self.keys.truncate(now);
        self.snapshots.truncate(self.snapshots_through(now));
    }

    /// Goes to a tick that has been recorded, or to the last if there is no such tick.
    pub fn seek(&mut self, tick: u64) {
        while let Some(milestone) = self.milestones.as_mut().and_then(|milestones| milestones.get_mut().try_recv().ok())
        {
            self.keep(milestone);
        }
        let tick = tick.min(self.keys.ticks());
        let nearest = &self.snapshots[self.snapshots_through(tick) - 1];
        let now = self.game.ticks();
        if tick < now || nearest.ticks() > now + 1 {
            self.game.restore(nearest);
        }
        while let Some(controls) = self.keys.at(self.game.ticks()).filter(|_| self.game.ticks() < tick) {
            self.advance(controls);
        }
    }

    pub fn snapshot_before(&self, tick: u64) -> &Snapshot {
        &self.snapshots[self.snapshots_through(tick) - 1]
    }

    fn snapshots_through(&self, tick: u64) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.ticks() <= tick)
    }

    fn advance(&mut self, controls: Controls) {
        self.game.tick(controls);
        if self.game.ticks().is_multiple_of(TICKS_PER_SNAPSHOT) {
            self.keep(self.game.snapshot());
        }
    }

    fn keep(&mut self, snapshot: Snapshot) {
        let now = self.game.ticks();
        if let Err(place) = self.snapshots.binary_search_by_key(&snapshot.ticks(), Snapshot::ticks) {
            self.snapshots.insert(place, snapshot);
        }
        if self.snapshots.len() > MOST_SNAPSHOTS {
            let gap = |index: &usize| {
                let [before, this, after] = [index - 1, *index, index + 1].map(|index| self.snapshots[index].ticks());
                (after - before) * 1024 / (now.abs_diff(this) + 1)
            };
            if let Some(least_missed) = (1..self.snapshots.len() - 1).min_by_key(gap) {
                self.snapshots.remove(least_missed);
            }
        }
    }
}
