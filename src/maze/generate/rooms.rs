//! A house: the floor is divided again and again, and each new wall has doorways.

use fastrand::Rng;

use super::{Area, fill_dead_ends};
use crate::maze::{Cell, Mark, Maze};

const NARROWEST_ROOM: i32 = 4;
const WIDEST_ROOM: i32 = 10;
/// A wall has a doorway in every so many cells.
const DOORWAY_SPACING: usize = 6;

pub fn draw(rng: &mut Rng) -> Maze {
    let mut maze = Maze::default();
    let mut walls = Vec::new();
    divide(rng, &mut maze, Area::WHOLE, &mut walls);
    // Doorways come last, when it is known where a later wall would block one.
    for wall in walls {
        let cells: Vec<Cell> = wall.cells().collect();
        for stretch in cells.chunks(cells.len().div_ceil((cells.len() / DOORWAY_SPACING).max(1))) {
            let clear: Vec<Cell> = stretch.iter().copied().filter(|&cell| maze.ways_out(cell) == 2).collect();
            if let Some(&doorway) = clear.get(rng.u32(..clear.len().max(1) as u32) as usize) {
                maze.marks[doorway] = Mark::Floor;
            }
        }
    }
    fill_dead_ends(&mut maze);
    maze
}

fn divide(rng: &mut Rng, maze: &mut Maze, room @ Area(from, to): Area, walls: &mut Vec<Area>) {
    let (width, height) = room.size();
    if width.max(height) <= WIDEST_ROOM {
        return set_table(rng, maze, room);
    }
    let cut = rng.i32(NARROWEST_ROOM..width.max(height) - NARROWEST_ROOM);
    let (wall, across) = if width > height {
        (Area(from.offset(cut, 0), Cell::new(from.column + cut, to.row)), (1, 0))
    } else {
        (Area(from.offset(0, cut), Cell::new(to.column, from.row + cut)), (0, 1))
    };
    wall.paint(maze, Mark::Wall);
    walls.push(wall);
    divide(rng, maze, Area(from, wall.1.offset(-across.0, -across.1)), walls);
    divide(rng, maze, Area(wall.0.offset(across.0, across.1), to), walls);
}

/// Something in the middle of a room to run round: a table, or four pillars.
fn set_table(rng: &mut Rng, maze: &mut Maze, Area(from, to): Area) {
    let margin = if (to.column - from.column).min(to.row - from.row) < 4 { 1 } else { 2 };
    let table @ Area(near, far) = Area(from.offset(margin, margin), to.offset(-margin, -margin));
    if (far.column - near.column).min(far.row - near.row) >= 2 && rng.bool() {
        for pillar in [near, far, Cell::new(near.column, far.row), Cell::new(far.column, near.row)] {
            maze.marks[pillar] = Mark::Wall;
        }
    } else if margin == 2 || rng.bool() {
        table.paint(maze, Mark::Wall);
    }
}
