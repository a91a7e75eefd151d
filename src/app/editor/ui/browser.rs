//! The editor's own list of files, since not every desktop has a dialog to lend.

use std::path::{Path, PathBuf};

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Frame, ScrollArea, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::Desk;
use crate::files::folders_and_files;
use crate::maze::Format;

const LIST_HEIGHT: f32 = 220.0;
const ROW_HEIGHT: f32 = 20.0;

/// A folder is read on entering it, and not in every frame.
pub struct Listing {
    folder: PathBuf,
    folders: Vec<PathBuf>,
    mazes: Vec<PathBuf>,
}

impl Listing {
    fn of(folder: &Path) -> Self {
        let (folders, mut mazes) = folders_and_files(folder);
        mazes.retain(|path| Format::of(path).is_ok());
        Self { folder: folder.to_owned(), folders, mazes }
    }

    /// Tells whether a file was double-clicked.
    fn show(&self, ui: &mut Ui, folder: &mut PathBuf, name: &mut String) -> bool {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let area = ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink(false);
        let mut picked = false;
        area.show_rows(ui, ROW_HEIGHT, self.folders.len() + self.mazes.len(), |ui, rows| {
            for row in rows {
                if let Some(path) = self.folders.get(row) {
                    // A double click's first half has entered a folder already, so the second falls on another list.
                    let response = ui.selectable_label(false, format!("🗀 {}", name_of(path)));
                    if response.clicked() && !response.double_clicked() {
                        folder.clone_from(path);
                    }
                    continue;
                }
                let own = name_of(&self.mazes[row - self.folders.len()]);
                let response = ui.selectable_label(own == *name, &own);
                if response.double_clicked() {
                    picked = own == *name;
                } else if response.clicked() {
                    *name = own;
                }
            }
        });
        picked
    }
}

impl Desk<'_> {
    /// Tells whether a file was double-clicked.
    pub fn browse(&mut self, ui: &mut Ui, folder: &mut PathBuf, name: &mut String) -> bool {
        let places = [
            ("⬆ Up", folder.parent().map(Path::to_owned)),
            ("My mazes", Some(self.folders.mazes())),
            ("Home", std::env::home_dir()),
        ];
        ui.horizontal(|ui| {
            for (label, place) in places {
                if let Some(place) = place
                    && ui.button(label).clicked()
                {
                    *folder = place;
                }
            }
        });
        ui.label(folder.display().to_string());

        self.view.listing.take_if(|listing| listing.folder != *folder);
        let listing = self.view.listing.get_or_insert_with(|| Listing::of(folder));
        let frame = Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(4.0);
        let picked = frame.show(ui, |ui| listing.show(ui, folder, name)).inner;

        name_field(ui, name);

        picked
    }
}

fn name_field(ui: &mut Ui, name: &mut String) {
    let mut field =
        TextEdit::singleline(name).hint_text("A name, or a whole path").desired_width(f32::INFINITY).show(ui);
    if ui.memory(|memory| memory.focused().is_none()) {
        // Typing replaces the suggested name.
        field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(name.chars().count()))));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
}

/// A name with no ending is saved in the format last chosen.
pub fn choose_format(ui: &mut Ui, name: &mut String, chosen: &mut Format) {
    let now = Format::of(name.as_ref()).ok();
    for format in Format::iter() {
        let tip = match format {
            Format::Ron => "The game's own format",
            Format::Text => "Plain rows, without the name and author",
            Format::Tiled => "For the Tiled map editor",
            Format::Code => "A share code",
            Format::Bitmap => "The original's bitmap: walls only",
            Format::Picture => "A picture: walls only",
        };
        if ui.selectable_label(now.unwrap_or(*chosen) == format, format.ending()).on_hover_text(tip).clicked() {
            *chosen = format;
            *name = now.and_then(|now| name.strip_suffix(now.ending())).unwrap_or(name).to_owned() + format.ending();
        }
    }
}
