//! What makes a maze unplayable, and what merely makes it worse.

use std::collections::BTreeSet;

use super::{Cell, Grid, MOST_POSTS, Mark, Maze, RadarCell};
use crate::files::{Fault, Origin};

/// The rule numbers on which playability depends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Needs {
    pub cheeses: usize,
    /// How many cats an ordinary round keeps. Cheese may land on the posts of the others.
    pub cats: usize,
}

impl Needs {
    /// The original's ten cheeses, with any number of cats.
    pub const STRICT: Self = Self { cheeses: 10, cats: 0 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    NoStart,
    SecondStart,
    NoSpawn,
    RepeatedSpawn(u8),
    SpawnAfterGap { missing: u8 },
    TooManyPosts,
    NoRoomForCheese { room: usize, needed: usize },
    SealedPocket,
    PluggedByCat,
    UnusedFloor,
    DeadEnd,
    SpawnBesideStart(u8),
    CatAhead,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub problem: Problem,
    /// The cells concerned. The first is the one to point at.
    pub cells: Vec<Cell>,
}

impl Problem {
    pub fn is_error(self) -> bool {
        !matches!(self, Self::UnusedFloor | Self::DeadEnd | Self::SpawnBesideStart(_) | Self::CatAhead)
    }

    fn at(self, cells: impl IntoIterator<Item = Cell>) -> Finding {
        Finding { problem: self, cells: cells.into_iter().collect() }
    }
}

impl Finding {
    pub fn fault(&self, origin: &Origin) -> Fault {
        let (message, cure) = self.explain();
        if self.problem.is_error() { origin.error(message, cure) } else { origin.warning(message, cure) }
    }

    /// What is wrong, and the cure.
    pub fn explain(&self) -> (String, String) {
        let cells = |count: usize| format!("{count} cell{}", if count == 1 { "" } else { "s" });
        let furnish = "or furnish the maze (`ratrace convert --furnish`)";
        match self.problem {
            Problem::NoStart => ("the rat has no start".into(), format!("put a P on the floor, {furnish}")),
            Problem::SecondStart => ("the rat has a start already".into(), "keep one P".into()),
            Problem::NoSpawn => ("the red rats have no spawn".into(), format!("put a 1 on the floor, {furnish}")),
            Problem::RepeatedSpawn(number) => {
                (format!("there is a spawn {number} already"), "give each spawn its own number, from 1 to 7".into())
            }
            Problem::SpawnAfterGap { missing } => {
                (format!("spawn {missing} is missing"), format!("add it, or number this spawn {missing}"))
            }
            Problem::TooManyPosts => (
                format!("there are {} cat posts, and {MOST_POSTS} is the most", MOST_POSTS + self.cells.len()),
                format!("remove {} C", self.cells.len()),
            ),
            Problem::NoRoomForCheese { room, needed } => (
                format!("there is no room for {needed} cheeses, only for {room}"),
                "each needs its own 4x4 block of the maze, with floor and no spawn: spread the floor wider".into(),
            ),
            Problem::SealedPocket => (
                format!("a sealed pocket of {}: cheese may land where the rat cannot go", cells(self.cells.len())),
                "open a way in, or fill it with #".into(),
            ),
            Problem::PluggedByCat => (
                format!("this cat plugs the only way to {} where cheese may land", cells(self.cells.len() - 1)),
                "move the C to where the rat can go round it, or open another way".into(),
            ),
            Problem::UnusedFloor => (
                format!("the rat cannot reach {} here", cells(self.cells.len())),
                "open a way in, or fill it with #".into(),
            ),
            Problem::DeadEnd => (
                "a dead end: a rat that is followed in cannot get out".into(),
                "join it to another corridor, or fill it with #".into(),
            ),
            Problem::SpawnBesideStart(number) => {
                (format!("spawn {number} is next to the start"), "move it two cells or more from P".into())
            }
            Problem::CatAhead => {
                ("the rat sets off upward, straight into this cat".into(), "move the C, or the P".into())
            }
        }
    }
}

/// Everything wrong with a maze, errors first.
pub fn check(maze: &Maze, needs: Needs) -> Vec<Finding> {
    let survey = Survey::new(maze, needs);
    let mut findings = Vec::new();
    survey.count_marks(&mut findings);
    survey.find_room_for_cheese(&mut findings);
    survey.find_unreachable(&mut findings);
    survey.advise(&mut findings);
    findings.sort_by_key(|finding| !finding.problem.is_error());
    findings
}

struct Survey<'a> {
    maze: &'a Maze,
    needs: Needs,
    starts: Vec<Cell>,
    posts: Vec<Cell>,
    spawns: Vec<(u8, Cell)>,
    near_spawns: BTreeSet<RadarCell>,
}

impl<'a> Survey<'a> {
    fn new(maze: &'a Maze, needs: Needs) -> Self {
        let spawns = maze.spawns();
        Self {
            starts: maze.find(Mark::Start).collect(),
            posts: maze.find(Mark::Post).collect(),
            near_spawns: spawns.iter().map(|(_, cell)| cell.radar_cell()).collect(),
            maze,
            needs,
            spawns,
        }
    }

    fn count_marks(&self, findings: &mut Vec<Finding>) {
        if self.starts.is_empty() {
            findings.push(Problem::NoStart.at([]));
        }
        findings.extend(self.starts.iter().skip(1).map(|&cell| Problem::SecondStart.at([cell])));
        if self.spawns.is_empty() {
            findings.push(Problem::NoSpawn.at([]));
        }
        let mut previous = 0;
        for &(number, cell) in &self.spawns {
            match number - previous {
                0 => findings.push(Problem::RepeatedSpawn(number).at([cell])),
                1 => {}
                _ => findings.push(Problem::SpawnAfterGap { missing: previous + 1 }.at([cell])),
            }
            previous = number;
        }
        if self.posts.len() > MOST_POSTS {
            findings.push(Problem::TooManyPosts.at(self.posts[MOST_POSTS..].iter().copied()));
        }
    }

    fn find_room_for_cheese(&self, findings: &mut Vec<Finding>) {
        let mut has_floor = [[false; RadarCell::COLUMNS as usize]; RadarCell::ROWS as usize];
        let mut set = |cell: RadarCell, value| has_floor[cell.row as usize][cell.column as usize] = value;
        self.maze.marks.iter().filter(|(_, mark)| mark.is_safe()).for_each(|(cell, _)| set(cell.radar_cell(), true));
        self.near_spawns.iter().for_each(|&cell| set(cell, false));
        let room = has_floor.as_flattened().iter().filter(|&&floor| floor).count();
        if room < self.needs.cheeses {
            findings.push(Problem::NoRoomForCheese { room, needed: self.needs.cheeses }.at([]));
        }
    }

    fn cheese_may_land(&self, cell: Cell) -> bool {
        let may_be_vacant = self.posts.len() > self.needs.cats && self.posts.last() != Some(&cell);
        let mark = self.maze.marks[cell];
        (mark.is_safe() || mark == Mark::Post && may_be_vacant) && !self.near_spawns.contains(&cell.radar_cell())
    }

    fn find_unreachable(&self, findings: &mut Vec<Finding>) {
        let maze = self.maze;
        let Some(&start) = self.starts.first() else { return };
        let reached = Grid::distances([start], |cell| maze.is_safe(cell));
        let within_reach = |cell: Cell| {
            let beside = || cell.neighbours().into_iter().any(|next| reached.get(next).flatten().is_some());
            reached[cell].is_some() || beside()
        };
        let cut_off = |cell: Cell| maze.is_floor(cell) && !within_reach(cell);

        let mut seen = Grid::filled(None);
        for first in Cell::all().filter(|&cell| cut_off(cell)) {
            let pocket = seen.flood([first], cut_off);
            let plug = pocket
                .iter()
                .flat_map(|cell| cell.neighbours())
                .find(|&cell| maze.is_floor(cell) && within_reach(cell));
            let landings: Vec<Cell> = pocket.iter().copied().filter(|&cell| self.cheese_may_land(cell)).collect();
            match plug {
                _ if pocket.is_empty() => {}
                _ if landings.is_empty() => findings.push(Problem::UnusedFloor.at(pocket)),
                Some(post) => findings.push(Problem::PluggedByCat.at([post].into_iter().chain(landings))),
                None => findings.push(Problem::SealedPocket.at(pocket)),
            }
        }
    }

    fn advise(&self, findings: &mut Vec<Finding>) {
        let maze = self.maze;
        let dead_ends = maze.marks.iter().filter(|&(cell, mark)| mark.is_safe() && maze.ways_out(cell) == 1);
        findings.extend(dead_ends.map(|(cell, _)| Problem::DeadEnd.at([cell])));
        let Some(&start) = self.starts.first() else { return };
        let beside = self.spawns.iter().filter(|(_, cell)| cell.distance(start) == 1);
        findings.extend(beside.map(|&(number, cell)| Problem::SpawnBesideStart(number).at([cell])));
        let ahead = (1..=2).map(|rows| start.offset(0, -rows)).take_while(|&cell| maze.is_floor(cell));
        findings.extend(ahead.filter(|cell| self.posts.contains(cell)).map(|cell| Problem::CatAhead.at([cell])));
    }
}
