//! The menu bar.

use bevy_egui::egui::{self, Ui};

use super::Desk;
use super::commands::Command;
use crate::app::editor::orders::{Leaving, Order};
use crate::pack;

impl Desk<'_> {
    pub fn menu_bar(&mut self, ui: &mut Ui) {
        use Command::*;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| {
                self.buttons(ui, &[&[New, Generate]]);
                ui.menu_button("New from a pack's maze", |ui| self.pack_mazes(ui));
                self.buttons(ui, &[&[], &[Open]]);
                ui.menu_button("Open recent", |ui| self.recent_files(ui));
                self.buttons(ui, &[&[], &[Save, SaveAs], &[CopyCode, PasteCode], &[MainMenu, Quit]]);
            });
            ui.menu_button("Edit", |ui| {
                self.buttons(
                    ui,
                    &[
                        &[Undo, Redo],
                        &[Cut, Copy, Paste, Delete],
                        &[SelectAll, Deselect],
                        &[FlipLeftRight, FlipTopBottom, Furnish],
                    ],
                );
            });
            ui.menu_button("View", |ui| self.buttons(ui, &[&[ZoomIn, ZoomOut, Fit]]));
            ui.separator();
            self.buttons(ui, &[&[Undo, Redo], &[Save, CopyCode]]);
            ui.separator();
            let name = self
                .editor
                .file
                .as_ref()
                .and_then(|file| file.path.file_name())
                .map_or("Untitled".into(), |name| name.to_string_lossy());
            ui.label(format!("{name}{}", if self.editor.is_unsaved() { " (not saved)" } else { "" }));
        });
    }

    fn buttons(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|&command| self.button(ui, command, false));
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        if self.settings.recent_mazes.is_empty() {
            ui.label("None yet");
        }
        for path in &self.settings.recent_mazes {
            if ui
                .button(path.file_name().unwrap_or_default().display().to_string())
                .on_hover_text(path.display().to_string())
                .clicked()
            {
                self.orders.push(Order::Leave(Leaving::Open(path.clone())));
            }
        }
    }

    fn pack_mazes(&mut self, ui: &mut Ui) {
        let library = self.folders.library();
        let load = |id: String| {
            let pack = pack::load_id(&id, &library).ok()?;
            let has_its_own = id == pack::CLASSIC || pack.rulebook.mazes() != self.editor.classic.rulebook.mazes();
            has_its_own.then_some(pack)
        };
        for pack in self.view.packs.get_or_insert_with(|| library.ids().into_iter().filter_map(load).collect()) {
            ui.menu_button(&pack.about.name, |ui| {
                egui::ScrollArea::vertical().show(ui, |ui| {
                    for (number, layout) in (1..).zip(pack.rulebook.mazes()) {
                        if ui.button(format!("{number}. {}", layout.maze().name)).clicked() {
                            self.orders.push(Order::Leave(Leaving::Begin(layout.maze().clone())));
                        }
                    }
                });
            });
        }
    }
}
