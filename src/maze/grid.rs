//! A value for each cell of a maze.

use std::ops::{Index, IndexMut};

use super::Cell;

/// Indexing is for cells known to be inside; [`Grid::get`] and [`Grid::set`] take any.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T>(Box<[T; Cell::COUNT]>);

impl<T: Copy> Grid<T> {
    pub fn filled(value: T) -> Self {
        Self(Box::new([value; Cell::COUNT]))
    }

    pub fn from_fn(mut value: impl FnMut(Cell) -> T) -> Self {
        Self(Box::new(std::array::from_fn(|index| value(Cell::from_index(index)))))
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        cell.index().map(|index| self.0[index])
    }

    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = cell.index() {
            self.0[index] = value;
        }
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        Cell::all().zip(self.0.iter().copied())
    }
}

impl Grid<Option<u16>> {
    /// The fewest steps from any of `starts` to each cell, through cells that are `open`.
    pub fn distances(starts: impl IntoIterator<Item = Cell>, open: impl Fn(Cell) -> bool) -> Self {
        let mut distances = Self::filled(None);
        distances.flood(starts, open);
        distances
    }

    /// Spreads distances over the cells that have none yet, and returns those cells, nearest first.
    pub fn flood(&mut self, starts: impl IntoIterator<Item = Cell>, open: impl Fn(Cell) -> bool) -> Vec<Cell> {
        let mut reached: Vec<Cell> = starts.into_iter().filter(|&start| self.get(start) == Some(None)).collect();
        reached.iter().for_each(|&start| self[start] = Some(0));
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            for neighbour in cell.neighbours() {
                if self.get(neighbour) == Some(None) && open(neighbour) {
                    self[neighbour] = self[cell].map(|distance| distance + 1);
                    reached.push(neighbour);
                }
            }
        }
        reached
    }
}

impl<T: Copy + Default> Default for Grid<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index().expect("the cell is inside the maze")]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index().expect("the cell is inside the maze")]
    }
}
