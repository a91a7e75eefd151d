//! Places and directions in a maze.

use bevy::ecs::component::Component;

use super::{Mark, Maze};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Heading {
    #[default]
    Up,
    Right,
    Down,
    Left,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// After so many quarter turns to the right.
    pub fn turned(self, quarters: u32) -> Self {
        Self::ALL[(self as usize + quarters as usize) % 4]
    }

    pub fn right(self) -> Self {
        self.turned(1)
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    pub fn left(self) -> Self {
        self.turned(3)
    }

    pub fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self as usize]
    }

    fn offset(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

/// A cell, counted from the top left. It may lie outside the maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    pub const COLUMNS: i32 = 32;
    pub const ROWS: i32 = 56;
    pub const COUNT: usize = (Self::COLUMNS * Self::ROWS) as usize;

    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// Every cell of a maze, in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    pub fn from_index(index: usize) -> Self {
        Self::new((index % Self::COLUMNS as usize) as i32, (index / Self::COLUMNS as usize) as i32)
    }

    /// Its number in reading order, if it is inside the maze.
    pub fn index(self) -> Option<usize> {
        let inside = (0..Self::COLUMNS).contains(&self.column) && (0..Self::ROWS).contains(&self.row);
        inside.then(|| (self.row * Self::COLUMNS + self.column) as usize)
    }

    pub fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    pub fn next(self, heading: Heading) -> Self {
        let (columns, rows) = heading.offset();
        self.offset(columns, rows)
    }

    pub fn neighbours(self) -> [Self; 4] {
        Heading::ALL.map(|heading| self.next(heading))
    }

    /// The number of steps to `other` if there were no walls.
    pub fn distance(self, other: Self) -> u32 {
        self.column.abs_diff(other.column) + self.row.abs_diff(other.row)
    }

    pub fn position(self) -> Position {
        Position { x: self.column * 2, y: self.row * 2 }
    }

    pub fn radar_cell(self) -> RadarCell {
        RadarCell { column: self.column / RadarCell::SIDE, row: self.row / RadarCell::SIDE }
    }
}

/// A rectangle of cells, from its top left to its bottom right, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area(pub Cell, pub Cell);

impl Area {
    pub const WHOLE: Self = Self(Cell::new(0, 0), Cell::new(Cell::COLUMNS - 1, Cell::ROWS - 1));

    /// From any two opposite corners.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self(Cell::new(a.column.min(b.column), a.row.min(b.row)), Cell::new(a.column.max(b.column), a.row.max(b.row)))
    }

    pub fn size(self) -> (i32, i32) {
        (self.1.column - self.0.column + 1, self.1.row - self.0.row + 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.0.column..=self.1.column).contains(&cell.column) && (self.0.row..=self.1.row).contains(&cell.row)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self(from, to) = self;
        (from.row..=to.row).flat_map(move |row| (from.column..=to.column).map(move |column| Cell::new(column, row)))
    }

    pub fn paint(self, maze: &mut Maze, mark: Mark) {
        self.cells().for_each(|cell| maze.marks.set(cell, mark));
    }
}

/// A place in half-cells, which is how far anything moves at a time.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    /// Whether it is squarely on a cell.
    pub fn is_aligned(self) -> bool {
        (self.x | self.y) & 1 == 0
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(2), self.y.div_euclid(2))
    }

    pub fn step(self, heading: Heading) -> Self {
        let (x, y) = heading.offset();
        Self { x: self.x + x, y: self.y + y }
    }
}

/// A square of cells that is one character of the radar, and holds one cheese at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RadarCell {
    pub column: i32,
    pub row: i32,
}

impl RadarCell {
    pub const SIDE: i32 = 4;
    pub const COLUMNS: i32 = Cell::COLUMNS / Self::SIDE;
    pub const ROWS: i32 = Cell::ROWS / Self::SIDE;
}
