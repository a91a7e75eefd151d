//! The window: opening it, filling the screen, and closing it.

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{WindowCloseRequested, WindowMode, WindowResizeConstraints};

use super::Step;
use super::editor::Editor;
use super::input::{Action, on_action};
use super::storage::Settings;
use crate::files::unless_it_panics;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            toggle_full_screen.run_if(on_action(Action::FullScreen)),
            apply_full_screen.run_if(resource_changed::<Settings>),
            quit.run_if(on_message::<WindowCloseRequested>).run_if(not(resource_exists::<Editor>)),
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
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });

    // Bevy reports a missing display or GPU only by panicking.
    let mut app = App::new();
    match unless_it_panics(|| _ = app.add_plugins(plugins)) {
        Some(()) => Ok(app),
        None if app.world().contains_resource::<bevy::winit::WinitSettings>() => Err(NoWindow::NoGpu),
        None => Err(NoWindow::NoDisplay),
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
