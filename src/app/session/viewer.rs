//! Watching a replay: pause, step, speed, seek, and taking over.

use std::time::Duration;

use bevy::prelude::*;

use super::{Jumped, Purpose, Record, Session};
use crate::app::input::{Action, Devices, Latch};
use crate::app::overlay::Notices;
use crate::app::storage::Settings;
use crate::app::{Screen, Step, editor};
use crate::pack::Selection;

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL: usize = 2;
const LEAP: Duration = Duration::from_secs(5);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, steer.run_if(in_state(Screen::Game)).in_set(Step::React));
}

pub struct Viewer {
    pub paused: bool,
    speed: usize,
}

impl Default for Viewer {
    fn default() -> Self {
        Self { paused: false, speed: NORMAL }
    }
}

impl Viewer {
    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }
}

fn steer(
    mut session: ResMut<Session>,
    devices: Res<Devices>,
    settings: Res<Settings>,
    editor: Option<Res<editor::Editor>>,
    notices: Res<Notices>,
    mut latch: ResMut<Latch>,
    mut jumped: MessageWriter<Jumped>,
) {
    let Purpose::Watch(viewer) = &session.purpose else { return };
    let at_end = session.game().ticks() == session.timeline.keys().ticks();
    if devices.fresh.is_empty() && (viewer.paused || !at_end) {
        return;
    }
    let Session { timeline, purpose, .. } = &mut *session;
    for action in devices.fresh.iter().flat_map(|&control| settings.bindings.actions(control)) {
        let Purpose::Watch(viewer) = purpose else { return };
        let now = timeline.game().ticks();
        let stride = if viewer.paused { 1 } else { LEAP.div_duration_f64(timeline.game().tick_length()) as u64 };
        match action {
            Action::Fire if at_end => {
                timeline.seek(0);
                viewer.paused = false;
            }
            Action::Fire => viewer.paused = !viewer.paused,
            Action::Up => viewer.speed = (viewer.speed + 1).min(SPEEDS.len() - 1),
            Action::Down => viewer.speed = viewer.speed.saturating_sub(1),
            Action::Left => timeline.seek(now.saturating_sub(stride)),
            Action::Right => timeline.seek(now + stride),
            Action::Start if !timeline.game().has_ended() => {
                timeline.forget_future();
                // The keys that worked the viewer were not meant for the rat.
                *latch = Latch::default();
                notices.tell("You have taken over. The score will be marked as assisted");
                let mut record = Record::new(Selection::default());
                record.assisted = true;
                *purpose = if editor.is_some() { Purpose::Test } else { Purpose::Play(record) };
            }
            _ => continue,
        }
        jumped.write(Jumped);
    }
    if let Purpose::Watch(viewer) = purpose {
        viewer.paused |= timeline.game().ticks() == timeline.keys().ticks();
    }
}
