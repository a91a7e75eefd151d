//! How far the rat still has to go: the autopilot's sense of direction.

use std::collections::HashMap;

use crate::game::Game;
use crate::maze::{Cell, Grid, Heading, Terrain};

/// With more cheese than this left, the tour is guessed and not searched for.
const MOST_FOR_EXACT_TOUR: usize = 12;
const UNREACHABLE: u32 = 100_000;
/// In a SPEED RUN a red rat blocks its cell until TIME runs out, so almost any way round it is better.
const WAIT_FOR_SLEEPER: u32 = 700;

/// Distances in the rat's moves, where a cell costs two and a turn one, round the cats of this round.
pub struct Routes {
    cheeses: Vec<Cell>,
    /// For each cheese, the moves to it from each cell and heading.
    moves_to: Vec<Grid<[u32; 4]>>,
    /// The moves from one cheese through a set of others, which is a bit for each.
    tours: HashMap<(usize, u64), u32>,
}

impl Routes {
    pub fn new(game: &Game) -> Self {
        let cats: Vec<Cell> = game.cats().iter().map(|cat| cat.position.cell()).collect();
        let frozen = game.red_rats().into_iter().filter(|_| game.life().red_rats.is_none());
        let sleepers: Vec<Cell> = frozen.map(|(red_rat, _)| red_rat.position.cell()).collect();
        let tolls = Grid::from_fn(|cell| {
            let open = game.layout().terrain(cell) == Terrain::Floor && !cats.contains(&cell);
            open.then(|| if sleepers.contains(&cell) { WAIT_FOR_SLEEPER } else { 0 })
        });
        let cheeses: Vec<Cell> = game.cheeses().iter().map(|cheese| cheese.position.cell()).collect();
        Self {
            moves_to: cheeses.iter().map(|&cheese| moves_to(cheese, &tolls)).collect(),
            cheeses,
            tours: HashMap::new(),
        }
    }

    /// The set of cheese that is still there.
    pub fn left(&self, game: &Game) -> u64 {
        let index = |cell| self.cheeses.iter().position(|&cheese| cheese == cell);
        game.cheeses().iter().filter_map(|cheese| index(cheese.position.cell())).fold(0, |set, index| set | 1 << index)
    }

    /// The moves that it takes to eat all of `left`, if nothing is in the way.
    pub fn moves_to_finish(&mut self, from: Cell, heading: Heading, left: u64) -> u32 {
        let to = |routes: &Self, cheese: usize| {
            routes.moves_to[cheese].get(from).map_or(UNREACHABLE, |moves| moves[heading as usize])
        };
        members(left).map(|first| to(self, first) + self.tour(first, left & !(1 << first))).min().unwrap_or(0)
    }

    fn tour(&mut self, from: usize, left: u64) -> u32 {
        if let Some(&moves) = self.tours.get(&(from, left)) {
            return moves;
        }
        let start = self.cheeses[from];
        let mut legs: Vec<(u32, usize)> =
            members(left).map(|to| (self.moves_to[to][start].into_iter().fold(u32::MAX, u32::min), to)).collect();
        if self.cheeses.len() > MOST_FOR_EXACT_TOUR {
            legs = legs.into_iter().min().into_iter().collect();
        }
        let moves = legs.into_iter().map(|(leg, to)| leg + self.tour(to, left & !(1 << to))).min().unwrap_or(0);
        self.tours.insert((from, left), moves);
        moves
    }
}

fn members(set: u64) -> impl Iterator<Item = usize> {
    (0..(u64::BITS - set.leading_zeros()) as usize).filter(move |index| set >> index & 1 == 1)
}

/// Works outward from the goal, improving each cell's figures until none improves.
/// `tolls` has what it costs to cross each cell, or nothing where the rat cannot go.
fn moves_to(goal: Cell, tolls: &Grid<Option<u32>>) -> Grid<[u32; 4]> {
    let mut moves = Grid::filled([UNREACHABLE; 4]);
    moves[goal] = [0; 4];
    let mut waiting = std::collections::VecDeque::from([goal]);
    while let Some(cell) = waiting.pop_front() {
        for way in Heading::ALL {
            let from = cell.next(way.opposite());
            let Some(toll) = tolls.get(from).flatten() else { continue };
            let straight = moves[cell][way as usize] + 2 + toll;
            let better =
                Heading::ALL.map(|heading| moves[from][heading as usize].min(straight + u32::from(heading != way)));
            if std::mem::replace(&mut moves[from], better) != better {
                waiting.push_back(from);
            }
        }
    }
    moves
}
