//! A beam search for the keys of one life.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::route::Routes;
use crate::c64::Controls;
use crate::game::{Game, Keys, Snapshot};
use crate::maze::{Cell, Heading, Terrain};
use crate::pack::Rulebook;
use crate::race::{Cue, Phase, Start, steer};
use crate::script::with_deep_stack;

/// How many futures are kept at once. After each failure the search backs up, and goes on with the next.
const WIDTHS: [usize; 6] = [16, 32, 64, 128, 256, 512];
/// So that the beam does not fill with one route, in slight variations.
const MOST_ON_ONE_CELL: usize = 3;
/// A search gives up after so many readings of the controls without a cheese.
const PATIENCE: usize = 600;
const MOST_THREADS: usize = 8;
/// What things are worth, in moves of the rat.
const STAR_COST: u32 = 6;
const NEAR_RED_RAT_COST: u32 = 2;
/// A red rat is near within this many half-cells.
const NEAR: u32 = 8;

/// The keys up to the end of a life or, if it found no end, as far as it got.
pub struct Plan(pub Keys);

/// A game at a moment when the controls are about to be read.
#[derive(Clone)]
struct Future {
    snapshot: Arc<Snapshot>,
    phase: Phase,
    /// The last of the presses that led here, as an index into [`Search::presses`].
    press: Option<usize>,
    cell: Cell,
    heading: Heading,
    cheese_left: u64,
    /// Moves made, and what else counts against it so far.
    spent: u32,
    danger: u32,
}

struct Press {
    controls: Controls,
    ticks: u32,
    previous: Option<usize>,
}

pub struct Searcher<'a> {
    /// One for each thread to try futures on.
    games: Vec<Game>,
    cancelled: &'a AtomicBool,
}

impl<'a> Searcher<'a> {
    pub fn new(rulebook: &Arc<Rulebook>, start: &Start, cancelled: &'a AtomicBool) -> Self {
        let games =
            (0..rayon::current_num_threads().min(MOST_THREADS)).map(|_| Game::new(rulebook.clone(), start.clone()));
        Self { games: games.collect(), cancelled }
    }

    pub fn plan_life(&mut self, game: &Game) -> Plan {
        let mut search = Search {
            games: &mut self.games,
            cancelled: self.cancelled,
            routes: Routes::new(game),
            presses: Vec::new(),
            furthest: None,
        };
        // The beam as it was at the start, and when each cheese was first eaten.
        let mut checkpoints = vec![vec![Future::of(game, &search.routes, 0)]];
        for (failures, width) in WIDTHS.into_iter().enumerate() {
            checkpoints.truncate(checkpoints.len().saturating_sub(2 * failures).max(1));
            if let Some(winner) = search.run(&mut checkpoints, width) {
                return search.plan(&winner);
            }
        }
        let furthest = search.furthest.take().unwrap_or_else(|| checkpoints[0][0].clone());
        search.plan(&furthest)
    }
}

struct Search<'a> {
    games: &'a mut [Game],
    cancelled: &'a AtomicBool,
    routes: Routes,
    presses: Vec<Press>,
    /// Of the futures that were caught, the one that had eaten most.
    furthest: Option<Future>,
}

impl Search<'_> {
    fn run(&mut self, checkpoints: &mut Vec<Vec<Future>>, width: usize) -> Option<Future> {
        let mut beam = checkpoints.last()?.clone();
        let mut fewest = beam.first()?.cheese_left.count_ones();
        let mut hungry_for = 0;
        while hungry_for < PATIENCE && !self.cancelled.load(Ordering::Relaxed) {
            let mut free = Vec::new();
            for future in self.branch(&beam) {
                match future.phase {
                    Phase::Play => free.push(future),
                    Phase::Cleared => return Some(future),
                    _ if self
                        .furthest
                        .as_ref()
                        .is_some_and(|best| best.cheese_left.count_ones() <= future.cheese_left.count_ones()) => {}
                    _ => self.furthest = Some(future),
                }
            }
            beam = self.best(free, width);
            hungry_for += 1;
            let left = beam.first()?.cheese_left.count_ones();
            if left < fewest {
                (fewest, hungry_for) = (left, 0);
                checkpoints.push(beam.clone());
            }
        }
        self.furthest.get_or_insert(beam.swap_remove(0));
        None
    }

    /// Every choice from every future, in an order that does not depend on the number of threads.
    fn branch(&mut self, beam: &[Future]) -> Vec<Future> {
        let routes = &self.routes;
        let shares = beam.par_chunks(beam.len().div_ceil(self.games.len())).zip(&mut *self.games);
        let branch_all = |(share, game): (&[Future], &mut Game)| {
            let scripted = game.rulebook().is_scripted();
            let mut branch = || share.iter().flat_map(|future| future.branch(game, routes)).collect::<Vec<_>>();
            if scripted { with_deep_stack(branch) } else { branch() }
        };
        let branches: Vec<_> = shares.flat_map_iter(branch_all).collect();
        let number = |(press, future)| {
            self.presses.push(press);
            Future { press: Some(self.presses.len() - 1), ..future }
        };
        branches.into_iter().map(number).collect()
    }

    fn best(&mut self, mut futures: Vec<Future>, width: usize) -> Vec<Future> {
        futures.sort_by_cached_key(|future| {
            // Distance weighs more than the past, so that waiting for a gap is no worse than it need be.
            future.spent
                + future.danger
                + 2 * self.routes.moves_to_finish(future.cell, future.heading, future.cheese_left)
        });
        let mut crowds = HashMap::new();
        futures.retain(|future| {
            let crowd = crowds.entry((future.cell, future.cheese_left)).or_insert(0);
            *crowd += 1;
            *crowd <= MOST_ON_ONE_CELL + width / 64
        });
        futures.truncate(width);
        futures
    }

    fn plan(&self, end: &Future) -> Plan {
        let presses: Vec<&Press> = std::iter::successors(end.press, |&index| self.presses[index].previous)
            .map(|index| &self.presses[index])
            .collect();
        let mut keys = Keys::default();
        presses.iter().rev().for_each(|press| keys.hold(press.controls, press.ticks));
        Plan(keys)
    }
}

impl Future {
    fn of(game: &Game, routes: &Routes, spent: u32) -> Self {
        let (position, runner) = game.rat();
        let closeness = game.red_rats().into_iter().filter(|(red_rat, _)| red_rat.kind.stun < 4).map(|(red_rat, _)| {
            NEAR.saturating_sub(red_rat.position.x.abs_diff(position.x) + red_rat.position.y.abs_diff(position.y))
        });
        Self {
            snapshot: Arc::new(game.snapshot()),
            phase: game.phase(),
            press: None,
            cell: position.cell(),
            heading: runner.heading,
            cheese_left: routes.left(game),
            spent,
            danger: NEAR_RED_RAT_COST * closeness.sum::<u32>(),
        }
    }

    fn branch(&self, game: &mut Game, routes: &Routes) -> Vec<(Press, Self)> {
        game.restore(&self.snapshot);
        let open = Heading::ALL.into_iter().filter(|&way| game.layout().terrain(self.cell.next(way)) == Terrain::Floor);
        let mut choices: Vec<Controls> = open.map(steer).collect();
        if self.danger > 0 && game.life().burst == 0 && game.life().time > 0 && !game.round().speed_run {
            choices.extend(choices.clone().into_iter().map(|way| way | Controls::FIRE));
        }
        let try_out = |(number, controls): (usize, Controls)| {
            if number > 0 {
                game.restore(&self.snapshot);
            }
            let moves_before = game.life().moves;
            let ticks = hold_for_one_cell(game, controls);
            let stars = if controls.contains(Controls::FIRE) { STAR_COST * game.rulebook().rules.burst } else { 0 };
            let spent = self.spent + stars + game.life().moves - moves_before;
            (Press { controls, ticks, previous: self.press }, Self::of(game, routes, spent))
        };
        choices.into_iter().enumerate().map(try_out).collect()
    }
}

/// Holds the controls until the rat is on the next cell, having turned first if need be.
fn hold_for_one_cell(game: &mut Game, controls: Controls) -> u32 {
    let (from, mut ticks, mut readings) = (game.rat().0, 0, 0);
    loop {
        game.tick(controls);
        ticks += 1;
        readings += u32::from(game.cues().contains(&Cue::ControlsRead));
        let at = game.rat().0;
        let about_to_read = game.life().rat.0 == 1 && at.is_aligned();
        if game.phase() != Phase::Play || about_to_read && (at != from || readings > 1) {
            return ticks;
        }
    }
}
