//! The files that a maze can be kept in, one module for each.

pub mod bitmap;
mod code;
mod picture;
mod ron;
mod rows;
mod tiled;

use std::path::Path;

use strum::IntoEnumIterator;

use super::{Cell, LONGEST_NAME, Layout, Maze, Needs};
use crate::files::{self, Fault, KB, MB, Origin, Report, Text};
use rows::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Format {
    Ron,
    Text,
    Tiled,
    Code,
    Bitmap,
    Picture,
}

impl Format {
    pub fn ending(self) -> &'static str {
        match self {
            Self::Ron => ".maze.ron",
            Self::Text => ".txt",
            Self::Tiled => ".tmx",
            Self::Code => ".code",
            Self::Bitmap => ".bin",
            Self::Picture => ".png",
        }
    }

    /// Tells the format by the last extension, so a download named `a.maze (1).ron` still opens.
    pub fn of(path: &Path) -> Result<Self, Fault> {
        let extension = format!(".{}", path.extension().unwrap_or_default().display()).to_lowercase();
        Self::iter().find(|format| format.ending().ends_with(&extension)).ok_or_else(|| {
            let endings: Vec<_> = Self::iter().map(Self::ending).collect();
            let cure = format!("use a name that ends in one of: {}", endings.join(" "));
            Origin::file(path.display()).error("this name is not that of a maze", cure)
        })
    }

    pub fn size_limit(self) -> u64 {
        match self {
            Self::Picture => 16 * MB,
            Self::Tiled => MB,
            _ => 256 * KB,
        }
    }

    pub fn write(self, maze: &Maze) -> Vec<u8> {
        match self {
            Self::Ron => ron::write(maze).into_bytes(),
            Self::Text => maze.rows().flat_map(|row| (row + "\n").into_bytes()).collect(),
            Self::Tiled => tiled::write(maze).into_bytes(),
            Self::Code => (code::write(maze) + "\n").into_bytes(),
            Self::Bitmap => bitmap::write(maze),
            Self::Picture => picture::write(maze),
        }
    }

    pub fn is_walls_only(self) -> bool {
        matches!(self, Self::Bitmap | Self::Picture)
    }

    /// What this format cannot hold of a maze, in words.
    pub fn drops(self, maze: &Maze) -> Vec<&'static str> {
        use super::Mark::{Post, Start};
        let walls_only = self.is_walls_only();
        let nameless = walls_only || self == Self::Text;
        let losses = [
            (nameless && !maze.name.is_empty(), "the name"),
            (nameless && !maze.author.is_empty(), "the author"),
            (walls_only && maze.find(Start).next().is_some(), "the start"),
            (walls_only && !maze.spawns().is_empty(), "the spawns"),
            (walls_only && maze.find(Post).next().is_some(), "the cat posts"),
        ];
        losses.into_iter().filter_map(|(lost, what)| lost.then_some(what)).collect()
    }
}

/// A maze, and where in its file each cell was written.
#[derive(Clone)]
pub struct MazeFile {
    pub maze: Maze,
    name: String,
    /// For the formats whose rows can be pointed at.
    source: Option<(Text, Vec<Row>)>,
}

impl MazeFile {
    pub fn open(path: &Path, report: &mut Report) -> Option<Self> {
        let format = report.note(Format::of(path))?;
        let bytes = report.note(files::read(path, format.size_limit()))?;
        Self::read(&path.display().to_string(), format, &bytes, report)
    }

    /// A maze may come back beside errors, so that its other faults can be found too.
    pub fn read(name: &str, format: Format, bytes: &[u8], report: &mut Report) -> Option<Self> {
        let (whole, text) = (Origin::file(name), || Text::decode(name, bytes));
        let typed = |read: fn(&Text, &mut Report) -> Option<(Maze, Vec<Row>)>, report| {
            let text = text();
            read(&text, report).map(|(maze, rows)| (maze, Some((text, rows))))
        };
        let (maze, source) = match format {
            Format::Ron => typed(ron::read, report)?,
            Format::Text => typed(rows::read_text, report)?,
            Format::Tiled => (tiled::read(&text(), report)?, None),
            Format::Code => (report.note(code::read(&text()))?, None),
            Format::Bitmap => (report.note(bitmap::read(bytes, &whole))?, None),
            Format::Picture => (report.note(picture::read(bytes, &whole))?, None),
        };
        Some(Self { maze, name: name.to_owned(), source })
    }

    /// Checks the maze, and reports each finding at its place in the file.
    pub fn layout(&self, needs: Needs, report: &mut Report) -> Option<Layout> {
        let (layout, findings) = Layout::new(&self.maze, needs);
        for finding in findings {
            let origin = finding.cells.first().map_or_else(|| Origin::file(&self.name), |&cell| self.origin_of(cell));
            report.add(finding.fault(&origin));
        }
        layout
    }

    /// In a format without rows of text, the line and column are the maze's own, counted from 1.
    fn origin_of(&self, cell: Cell) -> Origin {
        let (row, column) = (cell.row as usize, cell.column as usize);
        match &self.source {
            Some((text, rows)) => rows[row].origin(text, column),
            None => {
                let marks = self.maze.rows().nth(row).unwrap_or_default();
                Origin::within(&self.name, row + 1, &marks[..column], &marks[column..])
            }
        }
    }
}

/// A name or an author, if it is one that every format can hold.
fn short_name(name: String, origin: &Origin) -> Result<String, Fault> {
    if name.chars().count() > LONGEST_NAME || !name.chars().all(super::is_allowed_in_name) {
        let cure = format!("make it one line of up to {LONGEST_NAME} characters");
        return Err(origin.error("this name is too long, or holds a control character", cure));
    }
    Ok(name)
}
