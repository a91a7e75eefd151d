//! The picture, author and best score that are shown beside a pack or a maze.

use bevy::prelude::*;
use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgba, RgbaImage};

use super::games::load;
use super::page::Preview;
use crate::app::skin::{GOLD, INK, MUTED, RED};
use crate::app::storage::{Entry, Folders};
use crate::c64::{Controls, Frame};
use crate::files::Report;
use crate::game::Game;
use crate::maze::{Cell, Mark, Maze};
use crate::pack::{self, Pack, Selection};

const PIXELS_PER_CELL: u32 = 2;

pub fn preview(world: &World, selection: &Selection) -> Preview {
    let with_game = |pack: Pack| {
        let mut game = Game::new(pack.rulebook.clone(), default());
        game.run([Controls::empty(); 30]).map(|()| (pack, game)).map_err(Report::from)
    };
    let (pack, game) = match load(world, selection).and_then(with_game) {
        Ok(loaded) => loaded,
        Err(report) => {
            let lines = report.faults().iter().take(1).flat_map(|fault| {
                [(fault.message.clone(), RED), (fault.origin.to_string(), INK), (fault.cure.clone(), GOLD)]
            });
            return Preview { picture: None, lines: lines.collect() };
        }
    };
    let mazes: Vec<&Maze> = pack.rulebook.mazes().iter().map(|layout| layout.maze()).collect();
    let (author, description) = if selection.packs.is_empty() && !selection.mazes.is_empty() {
        (mazes[0].author.clone(), mazes[0].name.clone())
    } else {
        (pack.about.author.clone(), pack.about.description.clone())
    };
    let best = world.resource::<Folders>().scores(&pack::fingerprint(&pack.rulebook)).entries(drop).into_iter().next();
    let best = best.map_or("No score yet".into(), |Entry { summary, .. }| {
        format!("Best: {} {}{}", summary.score, summary.player, if summary.assisted { " (assisted)" } else { "" })
    });
    let by = (!author.is_empty()).then(|| (format!("by {author}"), MUTED));
    let picture = if game.is_race() { map_of(&mazes[..mazes.len().min(2)]) } else { screenshot(&game, &pack) };
    Preview {
        picture: Some(picture),
        lines: [(best, GOLD)].into_iter().chain(by).chain([(description, INK)]).collect(),
    }
}

/// Mazes side by side.
fn map_of(mazes: &[&Maze]) -> RgbaImage {
    let stride = Cell::COLUMNS as u32 + 4;
    RgbaImage::from_fn(
        (stride * mazes.len() as u32 - 4) * PIXELS_PER_CELL,
        Cell::ROWS as u32 * PIXELS_PER_CELL,
        |x, y| {
            let (x, y) = (x / PIXELS_PER_CELL, y / PIXELS_PER_CELL);
            let [red, green, blue] =
                match mazes[(x / stride) as usize].marks.get(Cell::new((x % stride) as i32, y as i32)) {
                    None => return Rgba([0; 4]),
                    Some(Mark::Start) => [0x2A, 0x6B, 0xF0],
                    Some(Mark::Spawn(_)) => [0xE0, 0x30, 0x30],
                    Some(mark) if mark.is_wall() => [0x4B, 0x35, 0x7A],
                    Some(_) => [0xE6, 0xD6, 0xB0],
                };
            Rgba([red, green, blue, 255])
        },
    )
}

fn screenshot(game: &Game, pack: &Pack) -> RgbaImage {
    let frame = DynamicImage::from(game.frame(&pack.graphics).to_image(&pack.graphics.palette)).into_rgba8();
    let (width, height) = (Frame::SCREEN_WIDTH, Frame::SCREEN_HEIGHT);
    let screen =
        imageops::crop_imm(&frame, (Frame::WIDTH - width) / 2, (Frame::HEIGHT - height) / 2, width, height).to_image();
    imageops::resize(&screen, width / 2, height / 2, FilterType::Triangle)
}
