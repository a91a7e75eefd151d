//! Selecting a part of the maze, and moving, flipping, copying and pasting it.

use super::patch::Patch;
use super::{Tool, Workbench};
use crate::maze::{Area, Cell, Grid, Mark};

/// Once it has been moved, a selection floats over what it covers until it is let go.
pub struct Selection {
    patch: Patch,
    beneath: Option<Grid<Mark>>,
}

impl Workbench {
    pub fn selection(&self) -> Option<Area> {
        self.selection.as_ref().map(|selection| selection.patch.area)
    }

    pub fn select(&mut self, area: Area) {
        self.tool = Tool::Select;
        self.selection = Some(Selection { patch: Patch::copy(self.document.maze(), area), beneath: None });
    }

    pub(super) fn float(&mut self, change: impl FnOnce(&mut Patch)) {
        let (Some(Selection { patch, beneath }), maze) = (&mut self.selection, self.document.edit()) else { return };
        let cleared = || Grid::from_fn(|cell| if patch.area.contains(cell) { Mark::Floor } else { maze.marks[cell] });
        maze.marks = beneath.get_or_insert_with(cleared).clone();
        change(patch);
        patch.stamp(maze);
    }

    pub fn nudge(&mut self, columns: i32, rows: i32) {
        self.float(|patch| patch.move_to(patch.area.0.offset(columns, rows)));
        self.release();
    }

    /// The selection or, with none, the whole maze.
    pub fn flip(&mut self, left_to_right: bool) {
        self.release();
        let (tool, whole) = (self.tool, self.selection.is_none());
        if whole {
            self.select(Area::WHOLE);
        }
        self.float(|patch| patch.flip(left_to_right));
        self.selection.take_if(|_| whole);
        self.tool = tool;
        self.release();
    }

    /// Also gives the selection as text, for other programs.
    pub fn copy(&mut self) -> Option<String> {
        self.clipboard = Some(self.selection.as_ref()?.patch.clone());
        self.clipboard.as_ref().map(Patch::to_text)
    }

    pub fn delete(&mut self) {
        if let Some(Selection { patch, beneath }) = self.selection.take() {
            self.change(|maze| match beneath {
                Some(beneath) => maze.marks = beneath,
                None => patch.area.paint(maze, Mark::Floor),
            });
        }
    }

    /// With its corner at `corner`, or where it was copied from.
    pub fn paste(&mut self, corner: Option<Cell>) {
        self.put_down();
        if let Some(patch) = self.clipboard.clone() {
            self.tool = Tool::Select;
            self.selection = Some(Selection { patch, beneath: Some(self.document.maze().marks.clone()) });
            self.float(|patch| patch.move_to(corner.unwrap_or(patch.area.0)));
            self.release();
        }
    }
}
