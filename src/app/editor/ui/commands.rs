//! The editor's commands, each with its shortcut.

use bevy_egui::egui::{self, Button, Context, Key, KeyboardShortcut, Modifiers, Ui};
use strum::{EnumIter, IntoEnumIterator};

use super::{Desk, toolbox};
use crate::app::editor::orders::{Leaving, Order};
use crate::app::editor::{Dialog, Tool, tools};
use crate::files::Report;
use crate::maze::{Area, Format, MazeFile, Style};

#[derive(Clone, Copy, PartialEq, EnumIter)]
pub enum Command {
    // Those with Shift come before their twins without, which would also match.
    Generate,
    SaveAs,
    CopyCode,
    PasteCode,
    Redo,
    PlayFromCursor,
    New,
    Open,
    Save,
    MainMenu,
    Quit,
    Undo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    FlipLeftRight,
    FlipTopBottom,
    MirrorLeftRight,
    MirrorTopBottom,
    Furnish,
    Play,
    ZoomIn,
    ZoomOut,
    Fit,
}

impl Command {
    /// Its name, its shortcut and its tooltip.
    pub fn about(self) -> (&'static str, KeyboardShortcut, &'static str) {
        let (plain, shift, ctrl, both) =
            (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        let (name, modifiers, key, tip) = match self {
            Self::New => ("New blank maze", ctrl, Key::N, "Open floor, with a start and spawns"),
            Self::Generate => {
                ("Generate a maze…", both, Key::N, "A finished maze from a style and a seed, to change as you like")
            }
            Self::Open => ("Open…", ctrl, Key::O, "A maze in any format. You can also drop one on the window"),
            Self::Save => ("Save", ctrl, Key::S, "Mazes saved in your own folder are offered by the game"),
            Self::SaveAs => ("Save as or export…", both, Key::S, "The name's ending chooses the format"),
            Self::CopyCode => ("Copy share code", both, Key::C, "The whole maze as one line, for a chat message"),
            Self::PasteCode => ("Open a share code…", both, Key::V, "A maze that a friend has sent you"),
            Self::MainMenu => ("Back to the main menu", ctrl, Key::W, "Leave the editor"),
            Self::Quit => ("Quit", ctrl, Key::Q, "Close the window"),
            Self::Undo => ("Undo", ctrl, Key::Z, "Take back the last stroke"),
            Self::Redo => ("Redo", both, Key::Z, "Do it again. Ctrl+Y works too"),
            Self::Cut => ("Cut", ctrl, Key::X, "Copy the selection, and leave floor"),
            Self::Copy => ("Copy", ctrl, Key::C, "Copy the selection"),
            Self::Paste => ("Paste", ctrl, Key::V, "Paste at the pointer, or open a share code"),
            Self::Delete => ("Delete", plain, Key::Delete, "Turn the selection into floor"),
            Self::SelectAll => ("Select all", ctrl, Key::A, "Select the whole maze"),
            Self::Deselect => ("Deselect", plain, Key::Escape, "Let the selection go"),
            Self::FlipLeftRight => ("Flip left-right", plain, Key::H, "The selection or, with none, the whole maze"),
            Self::FlipTopBottom => ("Flip top-bottom", plain, Key::V, "The selection or, with none, the whole maze"),
            Self::MirrorLeftRight => {
                ("Mirror left-right", plain, Key::X, "What you draw is drawn on the other side too")
            }
            Self::MirrorTopBottom => {
                ("Mirror top-bottom", plain, Key::Y, "What you draw is drawn in the other half too")
            }
            Self::Furnish => ("Furnish", plain, Key::U, "Add the start, spawns and cat posts that are missing"),
            Self::Play => ("▶ Play", plain, Key::F5, "Play the maze as it is now. Escape comes back"),
            Self::PlayFromCursor => (
                "Play from the cursor",
                shift,
                Key::F5,
                "Start on the cell under the pointer, or on the next that you click",
            ),
            Self::ZoomIn => ("Zoom in", plain, Key::Equals, "Or turn the wheel"),
            Self::ZoomOut => ("Zoom out", plain, Key::Minus, "Or turn the wheel"),
            Self::Fit => {
                ("Show the whole maze", plain, Key::Num0, "Drag with the middle button, or with Space held, to pan")
            }
        };
        (name, KeyboardShortcut::new(modifiers, key), tip)
    }
}

impl Desk<'_> {
    pub fn read_shortcuts(&mut self, context: &Context) {
        if self.editor.dialog.is_some() || egui::Popup::is_any_open(context) {
            return;
        }
        let typing = context.text_edit_focused();
        let pasted = context.input(|input| {
            input.events.iter().find_map(|event| {
                if let egui::Event::Text(text) | egui::Event::Paste(text) = event { Some(text.clone()) } else { None }
            })
        });
        let take = |modifiers, key| context.input_mut(|input| input.count_and_consume_key(modifiers, key));
        for command in Command::iter() {
            let KeyboardShortcut { modifiers, logical_key } = command.about().1;
            if !typing || matches!(command, Command::Save | Command::SaveAs | Command::Play | Command::Quit) {
                (0..take(modifiers, logical_key)).for_each(|_| self.run(command, context, pasted.as_deref()));
            }
        }
        if typing {
            return;
        }
        (0..take(Modifiers::COMMAND, Key::Y)).for_each(|_| self.editor.bench.redo());
        (0..take(Modifiers::NONE, Key::Plus)).for_each(|_| self.run(Command::ZoomIn, context, None));
        for (key, columns, rows) in
            [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)]
        {
            (0..take(Modifiers::NONE, key)).for_each(|_| self.editor.bench.nudge(columns, rows));
        }
        if let Some(tool) = Tool::iter().find(|&tool| take(Modifiers::NONE, toolbox::about(tool).1) > 0) {
            self.take_tool(tool);
        }
    }

    /// `pasted` is the system clipboard's text, when a key has just pasted it.
    pub fn run(&mut self, command: Command, context: &Context, pasted: Option<&str>) {
        let (bench, orders) = (&mut self.editor.bench, &mut self.orders);
        match command {
            Command::New => orders.push(Order::Leave(Leaving::Begin(tools::blank()))),
            Command::Generate => {
                self.editor.dialog = Some(Dialog::Generate { style: Style::default(), seed: fastrand::u64(..10_000) })
            }
            Command::Open => orders.push(Order::Browse),
            Command::Save => orders.push(Order::Save(None)),
            Command::SaveAs => orders.push(Order::SaveAs(None)),
            Command::CopyCode => {
                let code = String::from_utf8_lossy(&Format::Code.write(bench.document.maze())).trim().to_owned();
                context.copy_text(code.clone());
                self.editor.dialog = Some(Dialog::Share(code));
            }
            Command::PasteCode => self.editor.dialog = Some(Dialog::Paste(String::new())),
            Command::MainMenu => orders.push(Order::Leave(Leaving::MainMenu)),
            Command::Quit => orders.push(Order::Leave(Leaving::Quit)),
            Command::Undo => bench.undo(),
            Command::Redo => bench.redo(),
            Command::Copy | Command::Cut => {
                if let Some(text) = bench.copy() {
                    context.copy_text(text);
                }
                if command == Command::Cut {
                    bench.delete();
                }
            }
            Command::Paste => match pasted.filter(|text| text.contains("RRR")) {
                Some(code) => _ = self.open_code(code).map_err(|report| self.notices.report(report)),
                None => bench.paste(self.view.hovered),
            },
            Command::Delete => bench.delete(),
            Command::SelectAll => bench.select(Area::WHOLE),
            Command::Deselect => {
                bench.put_down();
                self.view.picking_start = false;
            }
            Command::FlipLeftRight => bench.flip(true),
            Command::FlipTopBottom => bench.flip(false),
            Command::MirrorLeftRight => bench.mirror_left_right ^= true,
            Command::MirrorTopBottom => bench.mirror_top_bottom ^= true,
            Command::Furnish => {
                let before = bench.document.maze().clone();
                bench.furnish();
                self.notices.tell(if before == *bench.document.maze() {
                    "Nothing is missing, or there is no safe place for it"
                } else {
                    "Furnished"
                });
            }
            Command::Play => orders.push(Order::Play(None)),
            Command::PlayFromCursor => match self.view.hovered {
                Some(cell) => orders.push(Order::Play(Some(cell))),
                None => self.view.picking_start = true,
            },
            Command::ZoomIn => self.view.zoom_by(1.4, egui::Vec2::ZERO),
            Command::ZoomOut => self.view.zoom_by(1.0 / 1.4, egui::Vec2::ZERO),
            Command::Fit => self.view.fit(),
        }
    }

    pub fn open_code(&mut self, code: &str) -> Result<(), Report> {
        let file = Report::strictly(|report| MazeFile::read("the share code", Format::Code, code.as_bytes(), report))?;
        self.orders.push(Order::Leave(Leaving::Begin(file.maze)));
        Ok(())
    }

    /// A button for a command, with its key beside its name. `on` makes it a switch.
    pub fn button(&mut self, ui: &mut Ui, command: Command, on: bool) {
        let (name, shortcut, tip) = command.about();
        let bench = &self.editor.bench;
        let enabled = match command {
            Command::Undo => bench.document.can_undo(),
            Command::Redo => bench.document.can_redo(),
            Command::Cut | Command::Copy | Command::Delete | Command::Deselect => bench.selection().is_some(),
            Command::Play | Command::PlayFromCursor => self.editor.review.rulebook.is_some(),
            _ => true,
        };
        let button = Button::new(name).shortcut_text(ui.ctx().format_shortcut(&shortcut)).selected(on);
        if ui.add_enabled(enabled, button).on_hover_text(tip).clicked() {
            self.run(command, &ui.ctx().clone(), None);
        }
    }
}
