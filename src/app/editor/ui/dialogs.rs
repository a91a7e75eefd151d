//! The editor's questions.

use bevy_egui::egui::{self, Context, DragValue, Key, Modal, TextEdit, Ui};
use clap::ValueEnum;
use strum::IntoEnumIterator;

use super::browser::choose_format;
use super::{Desk, heading};
use crate::app::editor::orders::{Leaving, Order};
use crate::app::editor::{Dialog, Work};
use crate::files::Overwrite;
use crate::maze::{self, Format, Style};

const WIDTH: f32 = 460.0;

/// A row of buttons, and the number of the one that was pressed. Enter presses the first.
fn answer(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let clicked = ui.horizontal(|ui| {
        (0..names.len()).filter(|&index| ui.add(egui::Button::new(names[index]).selected(index == 0)).clicked()).last()
    });
    clicked.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

impl Desk<'_> {
    pub fn dialog(&mut self, context: &Context) {
        let Some(dialog) = self.editor.dialog.take() else {
            self.view.listing = None;
            return;
        };
        let modal = Modal::new("dialog".into()).show(context, |ui| {
            ui.set_width(WIDTH);
            self.ask(ui, dialog)
        });
        let dismissed = modal.should_close();
        self.editor.dialog = modal.inner.filter(|_| !dismissed);
    }

    /// Gives the dialog back while it is still open.
    fn ask(&mut self, ui: &mut Ui, mut dialog: Dialog) -> Option<Dialog> {
        let pressed = match &mut dialog {
            Dialog::Unsaved(_) => {
                heading(ui, "Save this maze first?");
                ui.label("It has changes that are not saved.");
                answer(ui, &["Save", "Discard the changes", "Cancel"])
            }
            Dialog::Generate { style, seed } => {
                heading(ui, "Generate a maze");
                for choice in Style::iter() {
                    let about = choice
                        .to_possible_value()
                        .and_then(|value| Some(value.get_help()?.to_string()))
                        .unwrap_or_default();
                    ui.radio_value(style, choice, format!("{choice}: {about}"));
                }
                ui.horizontal(|ui| {
                    (ui.label("Seed"), ui.add(DragValue::new(seed)), ui.label("The same seed gives the same maze."))
                });
                answer(ui, &["Generate", "Cancel"])
            }
            Dialog::Open { folder, name } => {
                heading(ui, "Open");
                let picked = self.browse(ui, folder, name);
                answer(ui, &["Open", "Cancel"]).or(picked.then_some(0))
            }
            Dialog::SaveAs { folder, name, format, .. } => {
                heading(ui, "Save as");
                let picked = self.browse(ui, folder, name);
                ui.horizontal(|ui| choose_format(ui, name, format));
                answer(ui, &["Save", "Cancel"]).or(picked.then_some(0))
            }
            Dialog::Replace { path, why, .. } => {
                heading(ui, &format!("Replace {}?", path.file_name().unwrap_or_default().display()));
                ui.label(*why);
                answer(ui, &["Choose another name", "Replace it", "Cancel"])
            }
            Dialog::Recover(_, Work { maze, .. }) => {
                heading(ui, "Get your work back?");
                ui.label(format!(
                    "The editor was stopped before {} was saved.",
                    if maze.name.is_empty() { "a maze" } else { &maze.name }
                ));
                answer(ui, &["Recover it", "Discard it", "Ask me next time"])
            }
            Dialog::NotSaved { fault, .. } => {
                heading(ui, "The maze was not saved");
                ui.label(format!("{}: {}", fault.origin, fault.message));
                ui.label(format!("Please {}. Any file that was there is unchanged.", fault.cure));
                answer(ui, &["Save it somewhere else", "Cancel"])
            }
            Dialog::Share(code) => {
                heading(ui, "The share code is on the clipboard");
                ui.label("Paste it into a message. Your friend opens it here, with File > Open a share code.");
                ui.add(TextEdit::multiline(&mut code.as_str()).desired_width(WIDTH).font(egui::TextStyle::Monospace));
                if self.editor.review.rulebook.is_none() {
                    ui.colored_label(ui.visuals().warn_fg_color, "This maze cannot be played yet: see Checks.");
                }
                answer(ui, &["Done"])
            }
            Dialog::Paste(code) => {
                heading(ui, "Open a share code");
                ui.add(
                    TextEdit::multiline(code)
                        .desired_width(WIDTH)
                        .char_limit(10_000)
                        .hint_text("Paste it here: RRR1-…"),
                )
                .request_focus();
                answer(ui, &["Open", "Cancel"])
            }
        };
        match pressed {
            Some(button) => self.decide(dialog, button),
            None => Some(dialog),
        }
    }

    fn decide(&mut self, dialog: Dialog, button: usize) -> Option<Dialog> {
        match (dialog, button) {
            (Dialog::Unsaved(leaving), 0) => self.orders.push(Order::Save(Some(leaving))),
            (Dialog::Unsaved(leaving), 1) => self.orders.push(Order::Go(leaving)),
            (Dialog::Generate { style, seed }, 0) => {
                self.orders.push(Order::Leave(Leaving::Begin(maze::generate(style, seed))))
            }
            (Dialog::Open { folder, name }, 0) => match folder.join(name.trim()) {
                path if path.is_file() => self.orders.push(Order::Leave(Leaving::Open(path))),
                path if path.is_dir() => return Some(Dialog::Open { folder: path, name: String::new() }),
                _ => {
                    self.notices.tell(format!("There is no `{}` in this folder", name.trim()));
                    return Some(Dialog::Open { folder, name });
                }
            },
            (Dialog::SaveAs { folder, name, format, then }, 0) => {
                let mut path = folder.join(name.trim());
                if path.is_dir() || name.trim().is_empty() {
                    return Some(Dialog::SaveAs { folder: path, name: String::new(), format, then });
                }
                if Format::of(&path).is_err() {
                    path.add_extension(&format.ending()[1..]);
                }
                self.orders.push(Order::SaveTo(path, Overwrite::Never, then));
            }
            (Dialog::Replace { then, .. } | Dialog::NotSaved { then, .. }, 0) => self.orders.push(Order::SaveAs(then)),
            (Dialog::Replace { path, then, .. }, 1) => self.orders.push(Order::SaveTo(path, Overwrite::Allowed, then)),
            (Dialog::Recover(draft, work), 0) => self.editor.recover(draft, work, self.scribe),
            (Dialog::Recover(mut draft, _), 1) => self.scribe.write(draft.update(None)),
            (Dialog::Paste(code), 0) => {
                let refused = self.open_code(&code).err()?;
                self.notices.report(refused);
                return Some(Dialog::Paste(code));
            }
            _ => {}
        }
        None
    }
}
