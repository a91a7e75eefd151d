//! A rectangle of marks that has been lifted or copied out of a maze.

use crate::maze::{Area, Cell, Mark, Maze};

#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub area: Area,
    /// In reading order.
    marks: Vec<Mark>,
}

impl Patch {
    pub fn copy(maze: &Maze, area: Area) -> Self {
        Self { area, marks: area.cells().map(|cell| maze.marks.get(cell).unwrap_or_default()).collect() }
    }

    /// Keeps the whole of it inside the maze, so that nothing falls off the edge.
    pub fn move_to(&mut self, corner: Cell) {
        let (width, height) = self.area.size();
        let corner = Cell::new(corner.column.clamp(0, Cell::COLUMNS - width), corner.row.clamp(0, Cell::ROWS - height));
        self.area = Area(corner, corner.offset(width - 1, height - 1));
    }

    pub fn flip(&mut self, left_to_right: bool) {
        if !left_to_right {
            self.marks.reverse();
        }
        self.marks.chunks_mut(self.area.size().0 as usize).for_each(<[Mark]>::reverse);
    }

    /// It covers no marker, and brings no second start or spawn.
    pub fn stamp(&self, maze: &mut Maze) {
        for (cell, &mark) in self.area.cells().zip(&self.marks) {
            let is_taken = || match mark.spawn_number() {
                Some(number) => maze.spawns().iter().any(|&(other, _)| other == number),
                None => mark == Mark::Start && maze.find(Mark::Start).next().is_some(),
            };
            let mark = if is_taken() { mark.bare() } else { mark };
            if mark.is_furniture() || !maze.marks[cell].is_furniture() {
                maze.marks[cell] = mark;
            }
        }
    }

    pub fn to_text(&self) -> String {
        self.marks
            .chunks(self.area.size().0 as usize)
            .flat_map(|row| row.iter().map(|mark| mark.letter()).chain(['\n']))
            .collect()
    }
}
