//! A maze that has passed its checks, in the form that the rules ask of it.

use super::{Cell, Finding, Mark, Maze, Needs, check};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Floor,
    Wall,
    /// Everything outside the maze.
    Border,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    maze: Maze,
    start: Cell,
    spawns: Vec<Cell>,
    posts: Vec<Cell>,
}

impl Layout {
    /// The layout if the maze is playable, and all that the checks found either way.
    pub fn new(maze: &Maze, needs: Needs) -> (Option<Self>, Vec<Finding>) {
        let findings = check(maze, needs);
        let playable = !findings.iter().any(|finding| finding.problem.is_error());
        let layout = maze.find(Mark::Start).next().filter(|_| playable).map(|start| Self {
            maze: maze.clone(),
            start,
            spawns: maze.spawns().into_iter().map(|(_, cell)| cell).collect(),
            posts: maze.find(Mark::Post).collect(),
        });
        (layout, findings)
    }

    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.maze.terrain(cell)
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    /// Lowest number first.
    pub fn spawns(&self) -> &[Cell] {
        &self.spawns
    }

    /// In reading order.
    pub fn posts(&self) -> &[Cell] {
        &self.posts
    }
}
