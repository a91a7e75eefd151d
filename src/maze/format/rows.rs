//! Rows of marks as people type them: all of a `.txt` maze, and the heart of a `.maze.ron`.

use std::ops::Range;

use crate::files::{Origin, Report, Text};
use crate::maze::{Cell, Grid, Mark, Maze};

const COLUMNS: usize = Cell::COLUMNS as usize;
const ROWS: usize = Cell::ROWS as usize;

/// Where one row stands in its text.
#[derive(Clone)]
pub struct Row(Range<usize>);

impl Row {
    pub fn new(text: &Text, row: &str) -> Self {
        Self(text.offset_of(row)..text.offset_of(row) + row.len())
    }

    /// Each letter and its offset in the text. Spaces are not marks, wherever they stand.
    fn letters(&self, text: &Text) -> impl Iterator<Item = (usize, char)> {
        let letters = text.body()[self.0.clone()].char_indices().filter(|&(_, letter)| !is_blank(letter));
        letters.map(|(index, letter)| (self.0.start + index, letter))
    }

    pub fn origin(&self, text: &Text, column: usize) -> Origin {
        text.origin_at(self.letters(text).nth(column).map_or(self.0.end, |(offset, _)| offset))
    }
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// Tells a row, even a mistyped one, from a title or a note.
fn looks_like_a_row(line: &str) -> bool {
    let count = |test: fn(char) -> bool| line.chars().filter(|&letter| test(letter)).count();
    let (letters, marks) = (count(|letter| !is_blank(letter)), count(|letter| Mark::from_letter(letter).is_some()));
    count(|letter| "#.".contains(letter)) >= 8 && (marks == letters || marks + 3 >= COLUMNS.max(letters))
}

pub fn read_text(text: &Text, report: &mut Report) -> Option<(Maze, Vec<Row>)> {
    let lines: Vec<&str> = text.body().lines().filter(|line| !line.chars().all(is_blank)).collect();
    let first = lines.iter().position(|line| looks_like_a_row(line));
    let last = lines.iter().rposition(|line| looks_like_a_row(line));
    let grid = match first.zip(last) {
        _ if lines.len() == ROWS => &lines[..],
        Some((first, last)) => &lines[first..=last],
        None => {
            let cure = format!("a maze is {ROWS} rows of {COLUMNS} marks, # for wall and . for floor, saved as UTF-8");
            report.add(text.whole().error("there are no rows of a maze here", cure));
            return None;
        }
    };
    let rows: Vec<Row> = grid.iter().map(|line| Row::new(text, line)).collect();
    Some((Maze::unnamed(read(text, &rows, report)?), rows))
}

/// Gives the marks whenever there are as many rows as there should be, with floor for what is unclear.
pub fn read(text: &Text, rows: &[Row], report: &mut Report) -> Option<Grid<Mark>> {
    if rows.len() != ROWS {
        let origin = rows.get(ROWS).or(rows.last()).map_or_else(|| text.whole(), |row| row.origin(text, 0));
        let cure = format!("{} {}", if rows.len() < ROWS { "add" } else { "remove" }, rows.len().abs_diff(ROWS));
        report.add(origin.error(format!("a maze has {ROWS} rows, and this has {}", rows.len()), cure));
    }
    let mut marks = Grid::default();
    for (row, number) in rows.iter().zip(0..2 * Cell::ROWS) {
        let length = row.letters(text).count();
        if length != COLUMNS {
            let cure = match length.checked_sub(COLUMNS) {
                Some(extra) => format!("remove {extra}"),
                None => format!("add {}; floor is . and never a space", COLUMNS - length),
            };
            let message = format!("a row has {COLUMNS} marks, and this has {length}");
            report.add(row.origin(text, COLUMNS).error(message, cure));
        }
        for ((offset, letter), column) in row.letters(text).zip(0..Cell::COLUMNS) {
            match Mark::from_letter(letter) {
                Some(mark) => marks.set(Cell::new(column, number), mark),
                None => report.add(text.origin_at(offset).error(
                    format!("`{letter}` is not a mark"),
                    "use # wall, . floor, P start, C cat post, 1-7 spawns, or H-N spawns inside a wall",
                )),
            }
        }
    }
    (rows.len() == ROWS).then_some(marks)
}
