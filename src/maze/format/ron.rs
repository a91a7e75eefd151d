//! `NAME.maze.ron`, the game's own format.

use super::rows::{self, Row};
use super::short_name;
use crate::files::{Node, Report, Text, quoted};
use crate::maze::Maze;

const FORMAT: u32 = 1;

pub fn read(text: &Text, report: &mut Report) -> Option<(Maze, Vec<Row>)> {
    report.note(Node::root(text))?.record(report, |record| {
        record.format(FORMAT)?;
        let mut name = |field| record.get(field, |node| short_name(node.string()?, &node.origin())).unwrap_or_default();
        let (name, author) = (name("name"), name("author"));
        let rows = record.require("rows")?.each(0..=usize::MAX, record.report, |node, report| {
            report.note(node.parse::<&str>("a row of marks in double quotes"))
        })?;
        let rows: Vec<Row> = rows.iter().filter(|row| !row.trim().is_empty()).map(|row| Row::new(text, row)).collect();
        Some((Maze { name, author, marks: rows::read(text, &rows, record.report)? }, rows))
    })
}

pub fn write(maze: &Maze) -> String {
    let (name, author) = (quoted(&maze.name), quoted(&maze.author));
    let rows: String = maze.rows().map(|row| format!("        \"{row}\",\n")).collect();
    format!("(\n    format: {FORMAT},\n    name: {name},\n    author: {author},\n    rows: [\n{rows}    ],\n)\n")
}
