//! The canvas: where the maze lies on it, and what the pointer does there.

use std::sync::Arc;

use bevy_egui::egui::{self, CursorIcon, Event, Key, PointerButton, Pos2, Rect, Sense, Ui, Vec2, vec2};

use super::Desk;
use super::browser::Listing;
use super::painting::paint_rulers;
use crate::app::editor::orders::Order;
use crate::maze::{Area, Cell, Position};
use crate::pack::{ClipName, Pack, Rulebook};

/// Room for the numbers of the rows and columns.
pub const MARGIN: f32 = 22.0;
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
    pub placed: Option<(Arc<Rulebook>, u32, Vec<(ClipName, Position)>)>,
    pub packs: Option<Vec<Pack>>,
    pub listing: Option<Listing>,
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
            listing: None,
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
pub struct Sheet {
    pub corner: Pos2,
    pub side: f32,
}

impl Sheet {
    fn cell_at(self, pointer: Pos2) -> Cell {
        let place = ((pointer - self.corner) / self.side).floor();
        Cell::new(place.x as i32, place.y as i32)
    }

    pub fn area(self, Area(from, to): Area) -> Rect {
        let corner = |cell: Cell| self.corner + vec2(cell.column as f32, cell.row as f32) * self.side;
        Rect::from_min_max(corner(from), corner(to.offset(1, 1)))
    }

    pub fn cell(self, cell: Cell) -> Rect {
        self.area(Area(cell, cell))
    }

    pub fn point(self, position: Position) -> Pos2 {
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
}
