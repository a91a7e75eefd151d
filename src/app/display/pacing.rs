//! Draws only while something moves. At rest the app just polls, since gamepads do not wake the event loop.

use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::time::TimeReceiver;
use bevy::window::{WindowEvent, WindowOccluded};
use bevy::winit::{UpdateMode, WinitSettings};

use super::Layer;
use crate::app::input::Devices;
use crate::app::session::{Session, is_running};

/// A change takes a few frames to pass through states, layout and assets.
const SETTLING_FRAMES: u8 = 6;
const GAMEPAD_POLL: Duration = Duration::from_millis(40);
const POLL: Duration = Duration::from_millis(300);
/// Without a compositor, a window that is uncovered has to draw itself again, and is not told.
const REFRESH: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.insert_resource(Redraw { frames: SETTLING_FRAMES * 2, c64_frames: SETTLING_FRAMES * 2 })
        .init_resource::<Wanted>();
    // With it, a frame's time is that at which the one before ended. A wait at rest would then count towards the frame
    // after the key that ended it: as a burst of ticks on resuming, or as a key held long enough to repeat.
    app.world_mut().remove_resource::<TimeReceiver>();
    let pace = is_running.pipe(pace).after(super::quads::place_canvas).before(bevy::camera::CameraUpdateSystems);
    app.add_systems(PostUpdate, pace);
}

/// How many more frames are to be drawn.
#[derive(Resource)]
pub struct Redraw {
    /// Of anything, when no game is running.
    frames: u8,
    /// Of the machine's screen, which in most ticks does not change.
    c64_frames: u8,
}

impl Redraw {
    pub fn request(&mut self) {
        self.frames = self.frames.max(SETTLING_FRAMES);
        self.c64_frames = self.c64_frames.max(SETTLING_FRAMES);
    }

    pub fn c64_changed(&mut self) {
        self.c64_frames = self.c64_frames.max(1);
    }
}

/// Which of the pictures are on show.
#[derive(Resource, Default, PartialEq)]
pub struct Wanted {
    pub c64: bool,
    pub stage: bool,
    pub canvas: bool,
    pub editor: bool,
}

fn pace(
    In(running): In<bool>,
    mut cameras: Query<(&mut Camera, &Layer)>,
    mut redraw: ResMut<Redraw>,
    mut winit: ResMut<WinitSettings>,
    mut window_events: MessageReader<WindowEvent>,
    mut last_drawn: Local<Duration>,
    mut hidden: Local<bool>,
    wanted: Res<Wanted>,
    session: Res<Session>,
    devices: Res<Devices>,
    gamepads: Query<(), With<Gamepad>>,
    time: Res<Time<Real>>,
    frames: Res<FrameCount>,
) {
    for event in window_events.read() {
        match event {
            // It comes from the mouse wherever that is.
            WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_) => continue,
            WindowEvent::WindowOccluded(WindowOccluded { occluded, .. }) => *hidden = *occluded,
            _ => {}
        }
        redraw.request();
    }
    let stirred = session.is_changed() || !devices.held.is_empty() || !devices.fresh.is_empty();
    if wanted.is_changed() || stirred && !running {
        redraw.request();
    }
    let (busy, c64_is_stale) = (running || redraw.frames > 0, redraw.c64_frames > 0);
    redraw.frames = if running { SETTLING_FRAMES } else { redraw.frames.saturating_sub(1) };
    // The first frame has no shaders yet, and only uploads the pictures.
    let draw = frames.0 > 0 && !*hidden && (busy || time.elapsed() - *last_drawn > REFRESH);
    if draw {
        redraw.c64_frames = redraw.c64_frames.saturating_sub(1);
        *last_drawn = time.elapsed();
    }
    for (camera, layer) in &mut cameras {
        let on_show = match layer {
            Layer::C64 => wanted.c64 && c64_is_stale,
            Layer::Stage => wanted.stage,
            Layer::Canvas => wanted.canvas,
            Layer::Editor => wanted.editor,
            Layer::Window => !wanted.editor,
        };
        camera.map_unchanged(|camera| &mut camera.is_active).set_if_neq(draw && on_show);
    }
    let at_rest = UpdateMode::reactive_low_power(if gamepads.is_empty() { POLL } else { GAMEPAD_POLL });
    let mode = if busy && !*hidden { UpdateMode::Continuous } else { at_rest };
    (winit.focused_mode, winit.unfocused_mode) = (mode, mode);
}
