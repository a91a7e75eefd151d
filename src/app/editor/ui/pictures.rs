//! The game's own art, painted with egui.

use bevy::prelude::{Handle, Image};
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, TextureId, Vec2, pos2, vec2};
use enum_map::EnumMap;

use crate::app::enhanced::Ground;
use crate::app::skin::Skin;
use crate::maze::{Area, Cell, Mark, Maze};
use crate::pack::{ClipName, THEME_COLUMNS, THEME_ROWS, TILE_SIDE};

pub struct Pictures<'a> {
    skin: &'a Skin,
    theme: TextureId,
    clips: EnumMap<ClipName, TextureId>,
}

impl<'a> Pictures<'a> {
    pub fn new(skin: &'a Skin, mut register: impl FnMut(&Handle<Image>) -> TextureId) -> Self {
        Self {
            skin,
            theme: register(&skin.themes[0]),
            clips: EnumMap::from_fn(|name| register(&skin.clip(name).image)),
        }
    }

    /// At the size that it has in the game, where a cell is `side` wide.
    pub fn clip(&self, painter: &Painter, name: ClipName, centre: Pos2, side: f32, tint: Color32) {
        let clip = self.skin.clip(name);
        let frame = clip.frame(0.0, 0);
        let [min, max] = [frame.min, frame.max].map(|corner| Pos2::from((corner / clip.sheet_size).to_array()));
        let size = Vec2::from(clip.size.to_array()) * side / TILE_SIDE as f32;
        painter.image(self.clips[name], Rect::from_center_size(centre, size), Rect::from_min_max(min, max), tint);
    }

    /// Markers are tiny when the whole maze is in view, so there they are coloured tokens.
    pub fn token(&self, painter: &Painter, mark: Mark, cell: Rect) {
        let (colour, letter) = match (mark, mark.spawn_number()) {
            (Mark::Start, _) => (Color32::from_rgb(0x1F, 0x6B, 0xFF), "P".into()),
            (Mark::Post, _) => (Color32::from_rgb(0x10, 0x0C, 0x18), "C".into()),
            (_, Some(number)) => (Color32::from_rgb(0xD8, 0x28, 0x30), number.to_string()),
            _ => return,
        };
        let radius = (cell.width() * 0.5).max(6.5);
        painter.circle(cell.center(), radius, colour, (1.0, Color32::WHITE));
        painter.text(
            cell.center(),
            Align2::CENTER_CENTER,
            letter,
            FontId::proportional((radius * 1.6).round()),
            Color32::WHITE,
        );
    }

    /// The 9 x 9 cells that a rat on `middle` would see.
    pub fn view(&self, painter: &Painter, rect: Rect, maze: &Maze, middle: Cell) {
        let (painter, side) = (painter.with_clip_rect(rect), rect.width() / 9.0);
        let centre = |cell: Cell| {
            rect.center() + vec2((cell.column - middle.column) as f32, (cell.row - middle.row) as f32) * side
        };
        let around = Area(middle.offset(-4, -4), middle.offset(5, 5));
        for ground in [Ground::Floor, Ground::Walls, Ground::Border] {
            let shift = Vec2::splat(if ground == Ground::Floor { 0.0 } else { side / 2.0 });
            for (cell, tile) in around.cells().filter_map(|cell| Some((cell, ground.tile(maze, cell)?))) {
                let part = vec2(1.0 / THEME_COLUMNS as f32, 1.0 / THEME_ROWS as f32);
                let uv = Rect::from_min_size(
                    pos2((tile % THEME_COLUMNS) as f32 * part.x, (tile / THEME_COLUMNS) as f32 * part.y),
                    part,
                );
                painter.image(
                    self.theme,
                    Rect::from_center_size(centre(cell) - shift, Vec2::splat(side)),
                    uv,
                    Color32::WHITE,
                );
            }
        }
        for cell in around.cells() {
            let clip = match maze.marks.get(cell) {
                Some(Mark::Start) => ClipName::Rat,
                Some(Mark::Post) => ClipName::Cat,
                Some(Mark::Spawn(_) | Mark::HiddenSpawn(_)) => ClipName::RedRat,
                _ => continue,
            };
            self.clip(&painter, clip, centre(cell), side, Color32::WHITE);
        }
    }
}
