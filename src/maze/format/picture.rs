//! Walls as a PNG picture, in which dark is wall.

use image::{GrayImage, Luma, LumaA, Pixel};

use crate::files::{Fault, Origin, decode_png, encode_png};
use crate::maze::{Cell, Grid, Mark, Maze};

const WIDTH: u32 = Cell::COLUMNS as u32;
const HEIGHT: u32 = Cell::ROWS as u32;
const MOST_PIXELS_PER_CELL: u32 = 128;

pub fn read(bytes: &[u8], origin: &Origin) -> Result<Maze, Fault> {
    let picture = decode_png(bytes, origin, HEIGHT * MOST_PIXELS_PER_CELL)?;
    let (width, height) = picture.dimensions();
    let scale = width / WIDTH;
    if scale == 0 || (width, height) != (WIDTH * scale, HEIGHT * scale) {
        let cure = format!("make it {WIDTH}x{HEIGHT}, or a whole multiple such as {}x{}", WIDTH * 10, HEIGHT * 10);
        return Err(origin.error(format!("this picture is {width}x{height} pixels"), cure));
    }
    // A cell goes with most of its pixels, so grid lines and soft edges do no harm. Clear counts as paper.
    let is_dark = |x: u32, y: u32| matches!(picture[(x, y)].to_luma_alpha(), LumaA([0..=127, 128..=255]));
    Ok(Maze::unnamed(Grid::from_fn(|cell| {
        let (left, top) = (cell.column as u32 * scale, cell.row as u32 * scale);
        let dark = (0..scale * scale).filter(|pixel| is_dark(left + pixel % scale, top + pixel / scale)).count();
        if dark as u32 * 2 > scale * scale { Mark::Wall } else { Mark::Floor }
    })))
}

pub fn write(maze: &Maze) -> Vec<u8> {
    let shade = |x: u32, y: u32| Luma([if maze.is_floor(Cell::new(x as i32, y as i32)) { 255 } else { 0 }]);
    encode_png(GrayImage::from_fn(WIDTH, HEIGHT, shade))
}
