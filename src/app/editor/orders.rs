//! What the widgets can ask for that reaches beyond the document: files, test play and leaving.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::WindowCloseRequested;

use super::{Dialog, Draft, Editor, OnDisk, SaveError, Work, close, come_back, tools, trial};
use crate::app::input::{Control, Devices};
use crate::app::overlay::Notices;
use crate::app::storage::{Folders, Scribe, Settings};
use crate::app::{Screen, Step, menu};
use crate::files::{Overwrite, Report};
use crate::maze::{Cell, Format, Maze};

const MOST_RECENT: usize = 10;

pub fn plugin(app: &mut App) {
    // Orders wait until the widgets' pass is over, since leaving the editor takes their context away.
    app.add_message::<Order>();
    app.add_systems(
        Update,
        (hear_window, hear_gamepad, obey).chain().run_if(resource_exists::<Editor>).in_set(Step::React),
    );
}

/// Ways of leaving the maze in hand.
#[derive(Clone)]
pub enum Leaving {
    Begin(Maze),
    Open(PathBuf),
    MainMenu,
    Quit,
}

#[derive(Message, Clone)]
pub enum Order {
    /// Asks about unsaved work first.
    Leave(Leaving),
    Go(Leaving),
    Save(Option<Leaving>),
    SaveAs(Option<Leaving>),
    SaveTo(PathBuf, Overwrite, Option<Leaving>),
    Browse,
    Play(Option<Cell>),
    Watch(u64),
}

fn hear_window(
    mut commands: Commands,
    mut closes: MessageReader<WindowCloseRequested>,
    mut drops: MessageReader<FileDragAndDrop>,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(Leaving::Open(path_buf.clone())),
        _ => None,
    });
    if let Some(leaving) = dropped.chain(closes.read().map(|_| Leaving::Quit)).last() {
        commands.queue(|world: &mut World| {
            come_back(world);
            Order::Leave(leaving).carry_out(world);
        });
    }
}

/// The editor needs a mouse, but a gamepad that has led into it must lead out again.
fn hear_gamepad(devices: Res<Devices>, screen: Res<State<Screen>>, mut orders: MessageWriter<Order>) {
    let leaves = [GamepadButton::East, GamepadButton::Start].map(Control::Button);
    if *screen == Screen::Editor && devices.fresh.iter().any(|control| leaves.contains(control)) {
        orders.write(Order::Leave(Leaving::MainMenu));
    }
}

fn obey(mut commands: Commands, mut orders: MessageReader<Order>) {
    for order in orders.read().cloned() {
        commands.queue(|world: &mut World| order.carry_out(world));
    }
}

impl Order {
    pub fn carry_out(self, world: &mut World) {
        let mazes = world.resource::<Folders>().mazes();
        let Some(mut editor) = world.get_resource_mut::<Editor>() else { return };
        let path = editor.file.as_ref().map(|file| file.path.clone());
        let folder =
            path.as_ref().and_then(|path| std::path::absolute(path).ok()?.parent().map(PathBuf::from)).unwrap_or(mazes);
        match (self, path) {
            (Self::Leave(leaving), _) if editor.is_unsaved() => editor.dialog = Some(Dialog::Unsaved(leaving)),
            (Self::Leave(leaving) | Self::Go(leaving), _) => go(world, leaving),
            (Self::Save(then), Some(path)) => save(world, path, Overwrite::Never, then),
            (Self::Save(then) | Self::SaveAs(then), path) => {
                let name = path
                    .and_then(|path| Some(path.file_name()?.display().to_string()))
                    .unwrap_or_else(|| file_name_for(editor.maze()));
                let format = Format::of(name.as_ref()).unwrap_or(Format::Ron);
                editor.dialog = Some(Dialog::SaveAs { folder, name, format, then });
            }
            (Self::SaveTo(path, overwrite, then), _) => save(world, path, overwrite, then),
            (Self::Browse, _) => editor.dialog = Some(Dialog::Open { folder, name: String::new() }),
            (Self::Play(from), _) => trial::play(world, from),
            (Self::Watch(tick), _) => trial::watch(world, tick),
        }
    }
}

/// Only letters and digits of the name, so that it cannot name another folder.
fn file_name_for(maze: &Maze) -> String {
    let words: Vec<&str> = maze.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String =
        if words.is_empty() { "my-maze".into() } else { words.join("-").to_lowercase().chars().take(50).collect() };
    stem + Format::Ron.ending()
}

fn go(world: &mut World, leaving: Leaving) {
    match leaving {
        Leaving::Begin(maze) => world.resource_mut::<Editor>().begin(maze, None),
        Leaving::Open(path) if !path.exists() && Format::of(&path).is_ok() => {
            world.resource::<Notices>().tell(format!("{} does not exist yet, so this is a new maze", path.display()));
            world.resource_mut::<Editor>().begin(tools::blank(), Some(OnDisk::fresh(path)));
        }
        Leaving::Open(path) => {
            let mut report = Report::default();
            if let Some((file, maze)) = OnDisk::open(&path, &mut report) {
                world.resource_mut::<Editor>().begin(maze, Some(file));
                world.resource::<Notices>().tell(format!("Opened {}", path.display()));
                remember(world, path);
            }
            if !report.faults().is_empty() {
                world.resource::<Notices>().report(report);
            }
        }
        Leaving::MainMenu => {
            close(world);
            menu::open_main(world);
        }
        Leaving::Quit => {
            close(world);
            world.write_message(AppExit::Success);
        }
    }
}

fn save(world: &mut World, path: PathBuf, overwrite: Overwrite, then: Option<Leaving>) {
    let (notices, mazes) = (world.resource::<Notices>().clone(), world.resource::<Folders>().mazes());
    let mut editor = world.resource_mut::<Editor>();
    editor.bench.release();
    let own_file = editor.file.clone().filter(|file| file.path == path);
    let why = if own_file.is_some() {
        "It is not as it was when it was opened here: another program may have changed it."
    } else {
        "It exists already."
    };
    let (mut file, maze) = (own_file.clone().unwrap_or_else(|| OnDisk::fresh(path.clone())), editor.maze().clone());
    match file.save(&maze, overwrite) {
        Err(SaveError::Unseen) => editor.dialog = Some(Dialog::Replace { path, why, then }),
        Err(SaveError::Failed(fault)) => editor.dialog = Some(Dialog::NotSaved { fault, then }),
        Ok(dropped) if dropped.is_empty() => {
            let offered = match editor.review.rulebook {
                None => ". It cannot be played yet",
                Some(_) if path.parent() == Some(&mazes) => ". The game offers it under Packs and mazes",
                Some(_) => "",
            };
            notices.tell(format!("Saved {}{offered}", path.display()));
            (editor.file, editor.kept) = (Some(file), Some(maze));
            remember(world, path);
            if let Some(leaving) = then {
                go(world, leaving);
            }
        }
        // The whole maze is still kept nowhere, so it stays unsaved.
        Ok(dropped) => {
            notices.tell(format!(
                "Exported {}, which leaves out: {}. Save as .maze.ron to keep everything",
                path.display(),
                dropped.join(", ")
            ));
            editor.file = own_file.map(|_| file).or(editor.file.take());
        }
    }
}

fn remember(world: &mut World, path: PathBuf) {
    if let Some(path) = path.canonicalize().ok().filter(|path| path.to_str().is_some()) {
        let recent = &mut world.resource_mut::<Settings>().into_inner().recent_mazes;
        recent.retain(|other| *other != path);
        recent.insert(0, path);
        recent.truncate(MOST_RECENT);
    }
}

impl Editor {
    /// The draft becomes this editor's own, so the work is never without one.
    pub(super) fn recover(&mut self, draft: Draft, work: Work, scribe: &Scribe) {
        scribe.write(self.draft.update(None));
        self.begin(work.maze, work.path.map(OnDisk::fresh));
        (self.draft, self.kept) = (draft, None);
    }
}
