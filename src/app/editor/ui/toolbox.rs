//! The panel on the left: the maze's name, the tools, and what is shown over the canvas.

use bevy_egui::egui::{self, Align, Button, Key, Layout, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::commands::Command;
use super::{Desk, heading};
use crate::app::editor::Tool;
use crate::maze::{LONGEST_NAME, MOST_POSTS, MOST_SPAWNS, Mark};

/// Its name, its key, and how it is used.
pub fn about(tool: Tool) -> (&'static str, Key, &'static str) {
    match tool {
        Tool::Pencil => {
            ("Pencil", Key::P, "Drag to draw walls. The right button erases. Drag a rat or a cat to move it.")
        }
        Tool::Line => ("Line", Key::L, "Drag for a straight wall, or with the right button for a corridor."),
        Tool::Rectangle => ("Rectangle", Key::R, "Drag for a block of wall, or with the right button to clear one."),
        Tool::Fill => ("Fill", Key::F, "Click to fill an area with wall, or with the right button to clear it."),
        Tool::Select => {
            ("Select", Key::M, "Drag to select, then drag the selection or use the arrows to move it. H and V flip it.")
        }
        Tool::Start => ("The rat's start", Key::S, "Click where the rat begins. It sets off upward."),
        Tool::Spawn => (
            "Red rat spawn",
            Key::N,
            "Click to add the next of seven, drag one to move it, and right-click to remove it.",
        ),
        Tool::Post => {
            ("Cat post", Key::C, "Click to add one of sixteen, drag one to move it, and right-click to remove it.")
        }
    }
}

impl Desk<'_> {
    pub fn take_tool(&mut self, tool: Tool) {
        self.editor.bench.put_down();
        self.editor.bench.tool = tool;
    }

    pub fn toolbox(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| {
            heading(ui, "Maze");
            self.names(ui);
            self.button(ui, Command::Generate, false);
            heading(ui, "Walls");
            Tool::iter().take_while(|&tool| tool != Tool::Start).for_each(|tool| self.tool(ui, tool));
            ui.add_space(4.0);
            self.button(ui, Command::MirrorLeftRight, self.editor.bench.mirror_left_right);
            self.button(ui, Command::MirrorTopBottom, self.editor.bench.mirror_top_bottom);
            heading(ui, "Rats and cats");
            Tool::iter().skip_while(|&tool| tool != Tool::Start).for_each(|tool| self.tool(ui, tool));
            ui.add_space(4.0);
            self.button(ui, Command::Furnish, false);
            heading(ui, "Show");
            ui.checkbox(&mut self.view.radar_grid, "The radar's grid")
                .on_hover_text("Each square holds one cheese at most, and none if it has a spawn");
            let round = format!("Cats and cheese of round {}", self.editor.round);
            let playable = self.editor.review.rulebook.is_some();
            ui.add_enabled(playable, egui::Checkbox::new(&mut self.view.placement, round))
                .on_disabled_hover_text("Mend the errors first")
                .on_hover_text("Where they fall when you test that round");
            ui.checkbox(&mut self.view.trail, "The last test's route")
                .on_hover_text("Where the rat ran, and where it was caught");
        });
    }

    fn names(&mut self, ui: &mut Ui) {
        let document = &mut self.editor.bench.document;
        let maze = document.edit();
        let fields = [("Name", &mut maze.name), ("Author", &mut maze.author)].map(|(hint, text)| {
            let response = ui
                .add(TextEdit::singleline(text).hint_text(hint).char_limit(LONGEST_NAME).desired_width(f32::INFINITY));
            text.retain(crate::maze::is_allowed_in_name);
            response
        });
        if fields.iter().any(egui::Response::lost_focus) && !self.editor.bench.is_busy() {
            self.editor.bench.release();
        }
    }

    fn tool(&mut self, ui: &mut Ui, tool: Tool) {
        let ((name, key, tip), maze) = (about(tool), self.editor.maze());
        let name = match tool {
            Tool::Spawn => format!("{name} ({} of {MOST_SPAWNS})", maze.spawns().len()),
            Tool::Post => format!("{name} ({} of {MOST_POSTS})", maze.find(Mark::Post).count()),
            _ => name.to_owned(),
        };
        let button = Button::new(name).shortcut_text(key.name()).selected(self.editor.bench.tool == tool);
        if ui.add(button).on_hover_text(tip).clicked() {
            self.take_tool(tool);
        }
    }
}
