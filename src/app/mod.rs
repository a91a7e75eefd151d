//! Everything with a window, a device or a clock. Each file is one feature, with one `plugin` at its top.
//!
//! Data flows one way: devices, then controls, then a tick of the [`Session`], then picture and sound.

mod accurate;
pub mod audio;
mod display;
pub mod editor;
mod enhanced;
pub mod input;
mod menu;
mod overlay;
mod session;
mod skin;
pub mod storage;
mod window;

use std::path::PathBuf;

use bevy::prelude::*;

pub use session::{Opening, Session};
pub use storage::Look;
pub use window::{NoWindow, engine};

use crate::files::Home;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The main menu, or the pause menu over a game.
    #[default]
    Menu,
    Game,
    Editor,
}

/// The order of a frame's `Update`. Devices are read, and ticks run, before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Menus and hot keys act on this frame's input.
    React,
    /// The pack's art becomes images, and what is built from it is built again.
    Dress,
    Draw,
}

/// What the command line asked for.
pub enum Launch {
    Menu,
    Game(Box<Opening>),
    Editor(Option<PathBuf>),
}

/// `look` is for this run only.
pub fn build(launch: Launch, look: Option<Look>, home: Home) -> Result<App, NoWindow> {
    let mut app = engine()?;
    app.insert_resource(storage::Folders(home)).init_state::<Screen>();
    app.configure_sets(Update, (Step::React, Step::Dress, Step::Draw).chain());
    app.add_plugins((
        overlay::plugin,
        storage::plugin,
        window::plugin,
        input::plugin,
        session::plugin,
        audio::plugin,
        display::plugin,
        skin::plugin,
        accurate::plugin,
        enhanced::plugin,
        menu::plugin,
        editor::plugin,
    ));

    let world = app.world_mut();
    if let Some(look) = look {
        storage::override_look(world, look);
    }
    match launch {
        Launch::Game(opening) => {
            menu::choose(world, &opening);
            session::open(world, *opening);
        }
        Launch::Menu => menu::open_main(world),
        Launch::Editor(path) => editor::open(world, path),
    }
    Ok(app)
}

fn go_to(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
}
