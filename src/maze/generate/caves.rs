//! Caverns: boulders are strewn well apart, and the floor is what lies near the borders between them.

use fastrand::Rng;

use super::{fill_dead_ends, shuffled, wall_percent};
use crate::maze::{Cell, Grid, Mark, Maze};

/// Distances are in sixteenths of a cell, so that no float can differ between machines.
fn span(a: Cell, b: Cell) -> u32 {
    (((a.column - b.column).pow(2) + (a.row - b.row).pow(2)) as u32 * 256).isqrt()
}

/// Nothing, when the caverns come out too cramped or too bare.
pub fn draw(rng: &mut Rng) -> Option<Maze> {
    let mut boulders: Vec<(Cell, u32)> = Vec::new();
    for cell in shuffled(rng, Cell::all()) {
        if boulders.iter().all(|&(other, _)| span(cell, other) > 6 * 16) {
            boulders.push((cell, rng.u32(30..44)));
        }
    }
    let mut maze = Maze::unnamed(Grid::from_fn(|cell| {
        let mut nearest: Vec<(u32, u32)> =
            boulders.iter().map(|&(centre, passage)| (span(cell, centre), passage)).collect();
        nearest.sort_unstable();
        let [(first, passage), (second, _), ..] = nearest[..] else { return Mark::Floor };
        if second - first < passage { Mark::Floor } else { Mark::Wall }
    }));
    let main_cavern = maze.largest_region();
    maze.marks = Grid::filled(Mark::Wall);
    main_cavern.into_iter().for_each(|cell| maze.marks[cell] = Mark::Floor);
    fill_dead_ends(&mut maze);
    (30..55).contains(&wall_percent(&maze)).then_some(maze)
}
