//! Paints the maze on the canvas, with its faults, its markers and the overlays.

use std::sync::Arc;

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::canvas::{MARGIN, Sheet};
use super::{Desk, paint};
use crate::app::skin;
use crate::game::Game;
use crate::maze::{Area, Cell, Mark, RadarCell};
use crate::pack::ClipName;
use crate::race::Start;

const FLOOR: Color32 = Color32::from_rgb(0xEA, 0xDF, 0xC4);
const WALL: Color32 = Color32::from_rgb(0x4B, 0x3C, 0x6E);
const ERROR: Color32 = Color32::from_rgb(0xFF, 0x30, 0x38);
const WARNING: Color32 = Color32::from_rgb(0xFF, 0x9C, 0x00);
const ROUTE: Color32 = Color32::from_rgb(0x00, 0x9C, 0xC8);

impl Desk<'_> {
    pub fn paint_maze(&self, painter: &Painter, sheet: Sheet) {
        let (maze, whole) = (self.editor.maze(), sheet.area(Area::WHOLE));
        let mut cells = egui::Mesh::default();
        cells.add_colored_rect(whole, FLOOR);
        maze.marks
            .iter()
            .filter(|(_, mark)| mark.is_wall())
            .for_each(|(cell, _)| cells.add_colored_rect(sheet.cell(cell), WALL));
        for finding in &self.editor.review.findings {
            let colour = if finding.problem.is_error() { ERROR } else { WARNING };
            finding.cells.iter().for_each(|&cell| cells.add_colored_rect(sheet.cell(cell), colour.gamma_multiply(0.7)));
        }
        let shade = |line: i32| {
            Color32::from_black_alpha(if self.view.radar_grid && line % RadarCell::SIDE == 0 { 70 } else { 18 })
        };
        for line in 1..Cell::ROWS {
            let offset = line as f32 * sheet.side;
            cells.add_colored_rect(
                Rect::from_min_size(whole.min + vec2(0.0, offset), vec2(whole.width(), 1.0)),
                shade(line),
            );
            if line < Cell::COLUMNS {
                cells.add_colored_rect(
                    Rect::from_min_size(whole.min + vec2(offset, 0.0), vec2(1.0, whole.height())),
                    shade(line),
                );
            }
        }
        painter.add(cells);
    }

    pub fn paint_overlays(&mut self, painter: &Painter, sheet: Sheet) {
        self.place_round();
        let (bench, trail, whole) = (&self.editor.bench, &self.editor.trail, sheet.area(Area::WHOLE));
        let axis = Stroke::new(1.5, ROUTE);
        if bench.mirror_left_right {
            painter.vline(whole.center().x, whole.y_range(), axis);
        }
        if bench.mirror_top_bottom {
            painter.hline(whole.x_range(), whole.center().y, axis);
        }
        for &(from, to) in trail.steps.iter().filter(|_| self.view.trail) {
            painter.line_segment([sheet.point(from), sheet.point(to)], ((sheet.side / 4.0).max(2.0), ROUTE));
        }
        let placed = self.view.placed.as_ref().filter(|_| self.view.placement).map(|(.., placed)| placed);
        let mut faint = painter.clone();
        faint.set_opacity(if placed.is_some() { 0.3 } else { 1.0 });
        for (cell, mark) in self.editor.maze().marks.iter() {
            self.pictures.token(if mark == Mark::Post { &faint } else { painter }, mark, sheet.cell(cell));
        }
        for &(clip, at) in placed.into_iter().flatten() {
            self.pictures.clip(painter, clip, sheet.point(at), sheet.side.max(22.0), Color32::WHITE);
        }
        for &death in trail.deaths.iter().filter(|_| self.view.trail) {
            let reach = sheet.side.max(12.0) * 0.6;
            for (width, colour) in [(6.0, Color32::WHITE), (3.0, ERROR)] {
                for arm in [vec2(reach, reach), vec2(reach, -reach)] {
                    painter.line_segment([sheet.point(death) - arm, sheet.point(death) + arm], (width, colour));
                }
            }
        }

        let outline = |rect, width: f32, colour| painter.rect_stroke(rect, 0.0, (width, colour), StrokeKind::Outside);
        if let Some(area) = bench.selection() {
            painter.rect_filled(sheet.area(area), 0.0, ROUTE.gamma_multiply(0.2));
            outline(sheet.area(area), 2.0, paint(skin::CYAN));
        }
        if let Some(cell) = self.view.hovered {
            outline(sheet.cell(cell), 2.0, ROUTE);
            outline(sheet.area(Area(cell.offset(-4, -4), cell.offset(4, 4))), 1.0, ROUTE.gamma_multiply(0.6));
        }
        if let Some(cell) = self.view.spotlight {
            painter.circle_stroke(sheet.cell(cell).center(), sheet.side * 1.2 + 8.0, (4.0, ERROR));
        }
    }

    /// Asks a real game where things fall, once a stroke is finished.
    fn place_round(&mut self) {
        let (round, view) = (self.editor.round, &mut *self.view);
        let Some(rulebook) = self.editor.review.rulebook.as_ref().filter(|_| view.placement) else {
            view.placed = None;
            return;
        };
        let fresh =
            view.placed.as_ref().is_some_and(|(book, number, _)| Arc::ptr_eq(book, rulebook) && *number == round);
        if !fresh && !self.editor.bench.is_busy() {
            let game = Game::new(rulebook.clone(), Start { round, ..Start::default() });
            let cheeses = game.cheeses().into_iter().map(|cheese| {
                (if cheese.kind.double { ClipName::DoubleCheese } else { ClipName::Cheese }, cheese.position)
            });
            view.placed = Some((
                rulebook.clone(),
                round,
                game.cats().iter().map(|cat| (ClipName::Cat, cat.position)).chain(cheeses).collect(),
            ));
        }
    }
}

/// They count from 1, as `ratrace check` does, and stay in sight when the maze's edge does not.
pub fn paint_rulers(painter: &Painter, sheet: Sheet, canvas: Rect) {
    let corner = sheet.corner.max(canvas.min + vec2(MARGIN, MARGIN * 0.7));
    painter.rect_filled(canvas.with_max_x(corner.x), 0.0, paint(skin::NIGHT));
    painter.rect_filled(canvas.with_max_y(corner.y), 0.0, paint(skin::NIGHT));
    let label = |place: Pos2, align, line: i32| {
        painter.text(place, align, line + 1, FontId::proportional(11.0), paint(skin::MUTED))
    };
    for line in (0..Cell::ROWS).step_by(if sheet.side < 20.0 { RadarCell::SIDE as usize } else { 1 }) {
        let middle = sheet.cell(Cell::new(line, line)).center();
        label(egui::pos2(corner.x - 4.0, middle.y), Align2::RIGHT_CENTER, line);
        if line < Cell::COLUMNS {
            label(egui::pos2(middle.x, corner.y - 1.0), Align2::CENTER_BOTTOM, line);
        }
    }
}
