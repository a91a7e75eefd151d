//! The window: opening it, filling the screen, and files dropped on it.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::window::{WindowCloseRequested, WindowMode, WindowResizeConstraints};

use super::editor::Editor;
use super::input::{Action, on_action};
use super::overlay::Notices;
use super::storage::{Folders, Settings};
use super::{Opening, Step, menu, session};
use crate::files::{self, Origin, Overwrite, Report};
use crate::maze::{Format, bitmap};
use crate::pack::{self, Library};

pub fn plugin(app: &mut App) {
    let outside_editor = not(resource_exists::<Editor>);
    app.add_systems(
        Update,
        (
            toggle_full_screen.run_if(on_action(Action::FullScreen)),
            apply_full_screen.run_if(resource_changed::<Settings>),
            (quit.run_if(on_message::<WindowCloseRequested>), open_dropped_file).run_if(outside_editor),
        )
            .chain()
            .in_set(Step::React),
    );
}

#[derive(Debug, strum::Display)]
pub enum NoWindow {
    #[strum(to_string = "there is no display to open a window on; run this from a desktop, or use `trace` or `render`")]
    NoDisplay,
    #[strum(to_string = "no usable GPU was found; install a Vulkan driver (on Debian or Ubuntu, mesa-vulkan-drivers)")]
    NoGpu,
}

/// Bevy with a window and nothing in it.
pub fn engine() -> Result<App, NoWindow> {
    let window = Window {
        title: "Radar Rat Race".into(),
        name: Some("ratrace".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 160.0, min_height: 100.0, ..default() },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin { level: Level::ERROR, filter: "bevy_gilrs=off".into(), ..default() })
        // Otherwise a picture whose shader is not ready yet is left out of its frames.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // It would show each tick a frame late.
        .disable::<PipelinedRenderingPlugin>();

    // Bevy reports a missing display or GPU only by panicking.
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    match built {
        Ok(()) => Ok(app),
        Err(_) if app.world().contains_resource::<bevy::winit::WinitSettings>() => Err(NoWindow::NoGpu),
        Err(_) => Err(NoWindow::NoDisplay),
    }
}

fn toggle_full_screen(mut settings: ResMut<Settings>) {
    settings.full_screen = !settings.full_screen;
}

fn apply_full_screen(settings: Res<Settings>, window: Single<&mut Window>) {
    let mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.into_inner().map_unchanged(|window| &mut window.mode).set_if_neq(mode);
}

fn quit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

fn open_dropped_file(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop.clone() {
            commands.queue(move |world: &mut World| open_file(world, &path_buf));
        }
    }
}

/// Opens a maze, a pack, a replay or a dump of the cartridge.
pub fn open_file(world: &mut World, path: &Path) {
    let folders = world.resource::<Folders>().clone();
    let opening = if is_dump(path) { import(path, &folders) } else { Opening::of(path, &folders.library()) };
    match opening {
        Ok(opening) => {
            menu::choose(world, &opening);
            session::open(world, opening);
        }
        Err(report) => world.resource::<Notices>().report(report),
    }
}

fn is_dump(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match Format::of(path) {
        Ok(Format::Bitmap) => path.metadata().is_ok_and(|metadata| metadata.len() != bitmap::BYTES as u64),
        Ok(_) => false,
        Err(_) => path.is_file() && ending != "zip",
    }
}

fn import(dump: &Path, folders: &Folders) -> Result<Opening, Report> {
    let contents = pack::import(&files::read(dump, pack::LARGEST_DUMP)?, &Origin::file(dump.display()))?;
    let folder = Library::folder(folders).join(pack::ORIGINAL);
    if !folder.exists() {
        files::write_folder(&folder, Overwrite::Never, &contents)?;
    }
    Opening::of(Path::new(pack::ORIGINAL), &folders.library())
}
