//! Playable mazes from a seed, in several styles.

mod caves;
mod rooms;
mod streets;

use fastrand::Rng;

use super::{Area, Cell, Grid, MOST_POSTS, Mark, Maze, Needs, check, furnish};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumIter)]
pub enum Style {
    /// Corridors and small plazas, with the original's feel.
    #[default]
    Classic,
    /// Mirrored corridors with no room to dodge.
    Arcade,
    /// Open rooms joined by doorways.
    Rooms,
    /// Wide, winding caverns round pillars of rock.
    Caves,
}

/// The same style and seed give the same maze on every machine.
pub fn generate(style: Style, seed: u64) -> Maze {
    let mut rng = Rng::with_seed(seed);
    loop {
        let drawn = match style {
            Style::Classic => streets::classic(&mut rng),
            Style::Arcade => Some(streets::arcade(&mut rng)),
            Style::Rooms => Some(rooms::draw(&mut rng)),
            Style::Caves => caves::draw(&mut rng),
        };
        let Some(mut maze) = drawn else { continue };
        furnish(&mut maze);
        if check(&maze, Needs::STRICT).is_empty() && maze.find(Mark::Post).count() == MOST_POSTS {
            return Maze { name: format!("{style} {seed}"), ..maze };
        }
    }
}

fn solid() -> Maze {
    Maze::unnamed(Grid::filled(Mark::Wall))
}

/// Lines from 0 to `last`, with one of `gaps` between each and the next.
fn lines(rng: &mut Rng, last: i32, gaps: &[i32]) -> Vec<i32> {
    loop {
        let next = |line: &i32| Some(line + gaps[rng.u32(..gaps.len() as u32) as usize]);
        let lines: Vec<i32> = std::iter::successors(Some(0), next).take_while(|&line| line <= last).collect();
        if lines.ends_with(&[last]) {
            return lines;
        }
    }
}

/// Unlike the library's shuffle, this does not depend on the width of `usize`.
fn shuffled<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_by_cached_key(|_| rng.u32(..));
    items
}

fn fill_dead_ends(maze: &mut Maze) {
    let mut suspects: Vec<Cell> = Cell::all().collect();
    while let Some(cell) = suspects.pop() {
        if maze.is_floor(cell) && maze.ways_out(cell) < 2 {
            maze.marks[cell] = Mark::Wall;
            suspects.extend(cell.neighbours());
        }
    }
}

fn wall_percent(maze: &Maze) -> usize {
    maze.find(Mark::Wall).count() * 100 / Cell::COUNT
}
