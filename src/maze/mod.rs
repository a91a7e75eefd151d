//! Mazes: the grid of marks that authors draw, its checks, and the files it is kept in.

mod check;
mod format;
mod furnish;
mod generate;
mod geometry;
mod grid;
mod layout;

pub use check::{Finding, Needs, Problem, check};
pub use format::{Format, MazeFile, bitmap};
pub use furnish::furnish;
pub use generate::{Style, generate};
pub use geometry::{Area, Cell, Heading, Position, RadarCell};
pub use grid::Grid;
pub use layout::{Layout, Terrain};

pub const MOST_POSTS: usize = 16;
pub const MOST_SPAWNS: u8 = 7;
/// The longest name or author, in characters.
pub const LONGEST_NAME: usize = 200;

/// XML, among the formats, cannot hold the others.
pub fn is_allowed_in_name(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

/// What stands on one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mark {
    #[default]
    Floor,
    Wall,
    Start,
    Post,
    /// A red rat's spawn, numbered from 1.
    Spawn(u8),
    /// A spawn inside a wall.
    HiddenSpawn(u8),
}

impl Mark {
    /// Every mark's letter. Share codes and Tiled maps number marks in this order.
    pub const LETTERS: &str = ".#PC1234567HIJKLMN";

    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            '.' => Self::Floor,
            '#' => Self::Wall,
            'P' => Self::Start,
            'C' => Self::Post,
            digit @ '1'..='7' => Self::Spawn(digit as u8 - b'0'),
            letter @ 'H'..='N' => Self::HiddenSpawn(letter as u8 - b'G'),
            _ => return None,
        })
    }

    pub fn from_index(index: usize) -> Option<Self> {
        Self::LETTERS.chars().nth(index).and_then(Self::from_letter)
    }

    pub fn index(self) -> u8 {
        match self {
            Self::Floor => 0,
            Self::Wall => 1,
            Self::Start => 2,
            Self::Post => 3,
            Self::Spawn(number) => 3 + number,
            Self::HiddenSpawn(number) => 3 + MOST_SPAWNS + number,
        }
    }

    pub fn letter(self) -> char {
        Self::LETTERS.chars().nth(self.index().into()).unwrap_or('?')
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::HiddenSpawn(_))
    }

    /// What is left when the marker on it is taken away.
    pub fn bare(self) -> Self {
        if self.is_wall() { Self::Wall } else { Self::Floor }
    }

    /// Whether it is more than plain floor or wall.
    pub fn is_furniture(self) -> bool {
        !matches!(self, Self::Floor | Self::Wall)
    }

    /// Whether the rat can cross it, even with a cat on every post.
    pub fn is_safe(self) -> bool {
        !self.is_wall() && self != Self::Post
    }

    pub fn spawn_number(self) -> Option<u8> {
        match self {
            Self::Spawn(number) | Self::HiddenSpawn(number) => Some(number),
            _ => None,
        }
    }
}

/// A maze as its author has it, which need not be playable yet. [`Layout`] is one that is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Maze {
    pub name: String,
    pub author: String,
    pub marks: Grid<Mark>,
}

impl Maze {
    pub fn unnamed(marks: Grid<Mark>) -> Self {
        Self { marks, ..Self::default() }
    }

    /// Where a mark stands, in reading order.
    pub fn find(&self, mark: Mark) -> impl Iterator<Item = Cell> {
        self.marks.iter().filter(move |&(_, found)| found == mark).map(|(cell, _)| cell)
    }

    /// Every spawn's number and place, lowest number first.
    pub fn spawns(&self) -> Vec<(u8, Cell)> {
        let mut spawns: Vec<_> =
            self.marks.iter().filter_map(|(cell, mark)| Some((mark.spawn_number()?, cell))).collect();
        spawns.sort_by_key(|&(number, _)| number);
        spawns
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        match self.marks.get(cell) {
            None => Terrain::Border,
            Some(mark) if mark.is_wall() => Terrain::Wall,
            Some(_) => Terrain::Floor,
        }
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        self.terrain(cell) == Terrain::Floor
    }

    pub fn is_safe(&self, cell: Cell) -> bool {
        self.marks.get(cell).is_some_and(Mark::is_safe)
    }

    /// The most cells that the rat can reach from one another.
    pub fn largest_region(&self) -> Vec<Cell> {
        let (mut seen, safe) = (Grid::filled(None), |cell| self.is_safe(cell));
        Cell::all()
            .filter(|&cell| safe(cell))
            .map(|cell| seen.flood([cell], safe))
            .max_by_key(Vec::len)
            .unwrap_or_default()
    }

    pub fn ways_out(&self, cell: Cell) -> usize {
        cell.neighbours().into_iter().filter(|&next| self.is_floor(next)).count()
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        (0..Cell::ROWS)
            .map(|row| (0..Cell::COLUMNS).map(|column| self.marks[Cell::new(column, row)].letter()).collect())
    }
}
