//! The menus. A page is a list of rows, built afresh from the world after anything is done on it.

mod browser;
mod demo;
mod games;
mod home;
mod navigate;
mod page;
mod preview;
mod records;
mod settings;
mod view;

use std::sync::Arc;

use bevy::prelude::*;

pub use records::ask_for_name;

use super::audio::MenuCue;
use super::input::Devices;
use super::session::{self, Opening, Purpose};
use super::{Screen, go_to};
use crate::pack::Selection;
use page::Page;

pub fn plugin(app: &mut App) {
    app.init_resource::<Menu>().init_resource::<Choice>();
    app.add_systems(OnExit(Screen::Menu), |mut devices: ResMut<Devices>| devices.claimed = false);
    app.add_message::<MenuCue>().add_plugins((navigate::plugin, demo::plugin));
}

pub fn view_plugin(app: &mut App) {
    app.add_plugins((view::plugin, navigate::mouse_plugin));
}

/// What Play plays.
#[derive(Resource, Clone)]
struct Choice {
    selection: Selection,
    round: u32,
}

impl Default for Choice {
    fn default() -> Self {
        Self { selection: Selection::default(), round: 1 }
    }
}

#[derive(Clone)]
struct Level {
    build: Arc<dyn Fn(&World) -> Page + Send + Sync>,
    cursor: usize,
}

#[derive(Resource, Default)]
struct Menu {
    /// The page on show is the last.
    levels: Vec<Level>,
    page: Page,
}

impl Menu {
    fn cursor(&self) -> usize {
        self.levels.last().map_or(0, |level| level.cursor)
    }

    fn move_to(&mut self, row: usize) {
        let row = row.min(self.page.rows.len().saturating_sub(1));
        self.page.make_rows_near(row);
        if let Some(level) = self.levels.last_mut() {
            level.cursor = row;
        }
    }
}

fn rebuild(world: &mut World) {
    let Some(level) = world.resource::<Menu>().levels.last().cloned() else { return };
    let page = (level.build)(world);
    world.resource_mut::<Devices>().claimed = page.capture.is_some() || page.typing.is_some();
    let mut menu = world.resource_mut::<Menu>();
    menu.page = page;
    menu.move_to(level.cursor);
}

fn push(world: &mut World, build: impl Fn(&World) -> Page + Send + Sync + 'static) {
    world.resource_mut::<Menu>().levels.push(Level { build: Arc::new(build), cursor: 0 });
    rebuild(world);
    go_to(world, Screen::Menu);
}

/// Begins again from this page.
fn open(world: &mut World, build: impl Fn(&World) -> Page + Send + Sync + 'static) {
    world.resource_mut::<Menu>().levels.clear();
    push(world, build);
}

/// From the first page of a game's menu, back is to the game. From the main menu's there is no way back.
fn back(world: &mut World) {
    if world.resource::<Menu>().levels.len() > 1 {
        world.resource_mut::<Menu>().levels.pop();
        rebuild(world);
    } else if !matches!(world.resource::<session::Session>().purpose, Purpose::Idle) {
        go_to(world, Screen::Game);
    }
}

pub fn open_main(world: &mut World) {
    session::close(world);
    open(world, home::main_menu);
}

pub fn open_pause(world: &mut World) {
    open(world, home::pause_menu);
}

/// Returns from watching a replay to the list that it was chosen from.
pub fn come_back(world: &mut World) {
    if !world.resource::<Menu>().page.lists_replays {
        return open_main(world);
    }
    session::close(world);
    rebuild(world);
    go_to(world, Screen::Menu);
}

/// Makes a game that was opened in some other way the one that Play plays.
pub fn choose(world: &mut World, opening: &Opening) {
    if let Purpose::Play(record) = &opening.purpose {
        *world.resource_mut() = Choice { selection: record.selection.clone(), round: opening.recording.start.round };
    }
}
