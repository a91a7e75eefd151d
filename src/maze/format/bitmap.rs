//! The original's walls: four bytes to a row, top bit leftmost, 1 for wall.

use crate::files::{Fault, Origin};
use crate::maze::{Cell, Grid, Mark, Maze};

pub const BYTES: usize = Cell::COUNT / 8;

pub fn read(bytes: &[u8], origin: &Origin) -> Result<Maze, Fault> {
    let bytes = bytes.try_into().map_err(|_| {
        let message = format!("a maze bitmap has {BYTES} bytes, and this has {}", bytes.len());
        origin.error(message, "if it is a dump of the cartridge, use `ratrace import`")
    })?;
    Ok(walls(bytes))
}

pub fn walls(bytes: &[u8; BYTES]) -> Maze {
    let is_wall = |index: usize| bytes[index / 8] << (index % 8) & 0x80 != 0;
    Maze::unnamed(Grid::from_fn(|cell| if cell.index().is_some_and(is_wall) { Mark::Wall } else { Mark::Floor }))
}

pub fn write(maze: &Maze) -> Vec<u8> {
    let bits: Vec<u8> = maze.marks.iter().map(|(_, mark)| u8::from(mark.is_wall())).collect();
    bits.chunks(8).map(|bits| bits.iter().fold(0, |byte, bit| byte << 1 | bit)).collect()
}
