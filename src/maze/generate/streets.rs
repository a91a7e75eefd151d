//! Mazes that begin as a street plan, in which some streets are then closed.

use fastrand::Rng;

use super::{Area, lines, shuffled, solid, wall_percent};
use crate::maze::{Cell, Grid, Mark, Maze};

struct Plan {
    maze: Maze,
    /// From each crossing to the next, both included.
    streets: Vec<Area>,
    /// What each four streets enclose.
    blocks: Vec<Area>,
}

impl Plan {
    fn new(columns: &[i32], rows: &[i32]) -> Self {
        let spans = |lines: &[i32]| lines.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>();
        let mut plan = Self { maze: solid(), streets: Vec::new(), blocks: Vec::new() };
        for (left, right) in spans(columns) {
            plan.streets.extend(rows.iter().map(|&row| Area(Cell::new(left, row), Cell::new(right, row))));
            let block = |(top, bottom)| Area(Cell::new(left, top), Cell::new(right, bottom));
            plan.blocks.extend(spans(rows).into_iter().map(block));
        }
        for (top, bottom) in spans(rows) {
            plan.streets.extend(columns.iter().map(|&column| Area(Cell::new(column, top), Cell::new(column, bottom))));
        }
        plan.streets.iter().for_each(|street| street.paint(&mut plan.maze, Mark::Floor));
        plan
    }

    /// Closes streets together, unless that leaves a dead end or a way round longer than `longest_detour`.
    fn close(&mut self, streets: &[Area], longest_detour: u16) {
        let before = self.maze.clone();
        for &street in streets {
            let between = street.cells().filter(|&cell| cell != street.0 && cell != street.1);
            between.for_each(|cell| self.maze.marks[cell] = Mark::Wall);
        }
        let harmless = streets.iter().all(|&Area(from, to)| {
            let detour = || Grid::distances([from], |cell| self.maze.is_floor(cell) && cell.distance(from) < 14)[to];
            self.maze.ways_out(from).min(self.maze.ways_out(to)) >= 2
                && detour().is_some_and(|steps| steps <= longest_detour)
        });
        if !harmless {
            self.maze = before;
        }
    }
}

/// Nothing, when the result lacks the original's proportions.
pub fn classic(rng: &mut Rng) -> Option<Maze> {
    let mut plan = Plan::new(&lines(rng, Cell::COLUMNS - 1, &[2, 2, 3, 3]), &lines(rng, Cell::ROWS - 1, &[2, 2, 3, 3]));
    let junctions = |maze: &Maze| Cell::all().filter(|&cell| maze.is_floor(cell) && maze.ways_out(cell) >= 3).count();

    let mut plazas: Vec<Area> = Vec::new();
    for block in shuffled(rng, plan.blocks.clone()) {
        let apart = plazas.iter().all(|plaza| plaza.0.distance(block.0) >= 9);
        if plazas.len() < 18 && apart && (12..=20).contains(&block.cells().count()) {
            block.paint(&mut plan.maze, Mark::Floor);
            plazas.push(block);
        }
    }
    for street in shuffled(rng, plan.streets.clone()) {
        let on_a_plaza = plazas.iter().any(|plaza| plaza.contains(street.0) && plaza.contains(street.1));
        if !on_a_plaza && wall_percent(&plan.maze) < 48 {
            plan.close(&[street], 22);
        }
    }
    (wall_percent(&plan.maze) >= 47 && (270..=400).contains(&junctions(&plan.maze))).then_some(plan.maze)
}

pub fn arcade(rng: &mut Rng) -> Maze {
    let mirror = |column: i32| Cell::COLUMNS - 1 - column;
    let mut columns = lines(rng, Cell::COLUMNS / 2 - 2, &[2, 3, 3, 4]);
    columns.extend(columns.clone().into_iter().rev().map(mirror));
    let mut plan = Plan::new(&columns, &lines(rng, Cell::ROWS - 1, &[2, 3, 3]));
    for street @ Area(from, to) in shuffled(rng, plan.streets.clone()) {
        if from.column < Cell::COLUMNS / 2 && rng.u32(..10) < 5 {
            let twin = Area(Cell::new(mirror(to.column), from.row), Cell::new(mirror(from.column), to.row));
            plan.close(&[street, twin], 14);
        }
    }
    plan.maze
}
