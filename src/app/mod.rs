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
mod nodes;
mod open;
mod overlay;
mod session;
mod skin;
pub mod storage;
mod window;

use std::path::PathBuf;

use bevy::prelude::*;

pub use open::open_file;
pub use overlay::{Notice, Notices};
pub use session::{Ghost, Opening, Purpose, Session};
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

/// The whole app. `look` is for this run only.
pub fn build(launch: Launch, look: Option<Look>, home: Home) -> Result<App, NoWindow> {
    let mut app = engine()?;
    add_game(&mut app, home);
    app.add_plugins((
        window::plugin,
        open::plugin,
        audio::plugin,
        display::plugin,
        skin::plugin,
        accurate::plugin,
        enhanced::plugin,
        overlay::plugin,
        menu::view_plugin,
        editor::plugin,
    ));
    if let Some(look) = look {
        storage::override_look(app.world_mut(), look);
    }
    launch.apply(app.world_mut());
    Ok(app)
}

/// All that works without a picture or a sound: input, the session, the menus' workings and storage.
pub fn add_game(app: &mut App, home: Home) {
    app.insert_resource(storage::Folders(home)).init_resource::<Notices>().init_state::<Screen>();
    app.configure_sets(Update, (Step::React, Step::Dress, Step::Draw).chain());
    app.add_plugins((storage::plugin, input::plugin, session::plugin, menu::plugin));
}

impl Command for Launch {
    type Out = ();

    fn apply(self, world: &mut World) {
        match self {
            Self::Menu => menu::open_main(world),
            Self::Game(opening) => {
                menu::choose(world, &opening);
                session::open(world, *opening);
            }
            Self::Editor(path) => editor::open(world, path),
        }
    }
}

fn go_to(world: &mut World, screen: Screen) {
    world.resource_mut::<NextState<Screen>>().set(screen);
}
