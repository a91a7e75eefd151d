//! The whole maze, to draw on.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Event, FontId, Key, Painter, PointerButton, Pos2, Rect, Sense, Stroke,
    StrokeKind, Ui, Vec2, vec2,
};

use super::{Desk, paint};
use crate::app::editor::orders::Order;
use crate::app::skin;
use crate::game::Game;
use crate::maze::{Area, Cell, Mark, Position, RadarCell};
use crate::pack::{ClipName, Pack, Rulebook};
use crate::race::Start;

const FLOOR: Color32 = Color32::from_rgb(0xEA, 0xDF, 0xC4);
const WALL: Color32 = Color32::from_rgb(0x4B, 0x3C, 0x6E);
const ERROR: Color32 = Color32::from_rgb(0xFF, 0x30, 0x38);
const WARNING: Color32 = Color32::from_rgb(0xFF, 0x9C, 0x00);
const ROUTE: Color32 = Color32::from_rgb(0x00, 0x9C, 0xC8);
/// Room for the numbers of the rows and columns.
const MARGIN: f32 = 22.0;
const MOST_ZOOM: f32 = 6.0;
const CELLS: Vec2 = vec2(Cell::COLUMNS as f32, Cell::ROWS as f32);

pub struct View {
    zoom: f32,
    /// The place in the maze, in cells, that is in the middle of the canvas.
    middle: Vec2,
    /// Pixels to a cell, as last drawn.
    side: f32,
    pub hovered: Option<Cell>,
    /// The cell last pointed at.
    pub cursor: Cell,
    /// Of a fault that was clicked on.
    pub spotlight: Option<Cell>,
    /// The next click starts a test on that cell.
    pub picking_start: bool,
    pub radar_grid: bool,
    pub placement: bool,
    pub trail: bool,
    /// The round that the overlay was worked out for, and what falls where.
    placed: Option<(Arc<Rulebook>, u32, Vec<(ClipName, Position)>)>,
    pub packs: Option<Vec<Pack>>,
    /// How far the autopilot had got when it was last drawn.
    pub rounds_shown: (usize, bool),
}

impl Default for View {
    fn default() -> Self {
        Self {
            zoom: 1.0,
            middle: CELLS / 2.0,
            side: 1.0,
            hovered: None,
            cursor: Cell::new(15, 50),
            spotlight: None,
            picking_start: false,
            radar_grid: true,
            placement: false,
            trail: true,
            placed: None,
            packs: None,
            rounds_shown: (0, false),
        }
    }
}

impl View {
    pub fn fit(&mut self) {
        (self.zoom, self.middle) = (1.0, CELLS / 2.0);
    }

    /// What is `anchor` pixels from the middle of the canvas stays where it is.
    pub fn zoom_by(&mut self, factor: f32, anchor: Vec2) {
        let zoom = (self.zoom * factor).clamp(1.0, MOST_ZOOM);
        self.middle += anchor / self.side * (1.0 - self.zoom / zoom);
        self.zoom = zoom;
        if zoom == 1.0 {
            self.fit();
        }
    }

    pub fn go_to(&mut self, cell: Cell) {
        (self.cursor, self.spotlight) = (cell, Some(cell));
        if self.zoom > 1.0 {
            self.middle = vec2(cell.column as f32 + 0.5, cell.row as f32 + 0.5);
        }
    }
}

/// Where the maze lies on the screen.
#[derive(Clone, Copy)]
struct Sheet {
    corner: Pos2,
    side: f32,
}

impl Sheet {
    fn cell_at(self, pointer: Pos2) -> Cell {
        let place = ((pointer - self.corner) / self.side).floor();
        Cell::new(place.x as i32, place.y as i32)
    }

    fn area(self, Area(from, to): Area) -> Rect {
        let corner = |cell: Cell| self.corner + vec2(cell.column as f32, cell.row as f32) * self.side;
        Rect::from_min_max(corner(from), corner(to.offset(1, 1)))
    }

    fn cell(self, cell: Cell) -> Rect {
        self.area(Area(cell, cell))
    }

    fn point(self, position: Position) -> Pos2 {
        self.corner + vec2(position.x as f32 + 1.0, position.y as f32 + 1.0) * self.side / 2.0
    }
}

impl Desk<'_> {
    pub fn canvas(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (view, rect) = (&mut *self.view, response.rect);
        let panning = ui.input(|input| input.key_down(Key::Space) || input.pointer.middle_down());
        if let Some(pointer) = response.hover_pos() {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 500.0).exp());
            if factor != 1.0 {
                view.zoom_by(factor, pointer - rect.center());
            }
        }
        if panning {
            view.middle = (view.middle - response.drag_delta() / view.side).clamp(Vec2::ZERO, CELLS);
        }
        // Whole pixels keep every cell the same size.
        let pixel = 1.0 / ui.pixels_per_point();
        view.side = ((((rect.size() - Vec2::splat(MARGIN * 1.2)) / CELLS).min_elem() * view.zoom / pixel).floor()
            * pixel)
            .max(2.0);
        let sheet = Sheet {
            corner: (rect.center() + Vec2::splat(MARGIN * 0.4) - view.middle * view.side).round(),
            side: view.side,
        };
        view.hovered = response.hover_pos().map(|pointer| sheet.cell_at(pointer)).filter(|cell| cell.index().is_some());
        view.cursor = view.hovered.unwrap_or(view.cursor);

        if !panning && self.editor.dialog.is_none() {
            self.use_tool(ui, sheet, rect);
        }
        self.editor.review();
        self.paint_maze(&painter, sheet);
        self.paint_overlays(&painter, sheet);
        paint_rulers(&painter, sheet, rect);
        let on_marker = self.view.hovered.is_some_and(|cell| self.editor.maze().marks[cell].is_furniture());
        response.on_hover_cursor(if panning || on_marker { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }

    /// Every event is taken in turn, so a stroke follows the pointer however few frames it lasts.
    fn use_tool(&mut self, ui: &Ui, sheet: Sheet, canvas: Rect) {
        let bench = &mut self.editor.bench;
        let is_ours = |place: Pos2| {
            canvas.contains(place)
                && ui.ctx().layer_id_at(place).is_none_or(|layer| layer == ui.layer_id())
                && !egui::Popup::is_any_open(ui.ctx())
        };
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(place) => bench.drag(sheet.cell_at(place)),
                Event::PointerButton { button: PointerButton::Middle, .. } => {}
                Event::PointerButton { pos, pressed: true, .. } if is_ours(pos) && self.view.picking_start => {
                    self.view.picking_start = false;
                    self.orders.push(Order::Play(Some(sheet.cell_at(pos))));
                }
                Event::PointerButton { pos, button, pressed: true, .. } if is_ours(pos) => {
                    self.view.spotlight = None;
                    bench.press(sheet.cell_at(pos), button == PointerButton::Secondary);
                }
                Event::PointerButton { pressed: false, .. } | Event::WindowFocused(false) if bench.is_busy() => {
                    bench.release()
                }
                _ => {}
            }
        }
    }

    fn paint_maze(&self, painter: &Painter, sheet: Sheet) {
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

    fn paint_overlays(&mut self, painter: &Painter, sheet: Sheet) {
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
            return view.placed = None;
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
fn paint_rulers(painter: &Painter, sheet: Sheet, canvas: Rect) {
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
