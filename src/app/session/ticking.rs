//! Runs the game's ticks on Bevy's fixed clock. Speed and slowdown change only when they run.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{Purpose, Session};
use crate::app::Screen;
use crate::app::input::{Action, Devices, Latch};
use crate::app::overlay::Notices;
use crate::app::storage::Settings;
use crate::game::Game;
use crate::race::{Cue, Phase};

const REWIND_TICKS_PER_TICK: u64 = 2;
/// On a real machine, the chances in a hundred that a tick overruns and swallows the next.
const OVERRUN_WHEN_ALL_MOVE: u8 = 96;
const OVERRUN_WHEN_THE_RAT_MOVES: u8 = 32;

pub fn plugin(app: &mut App) {
    app.add_message::<Jumped>().init_resource::<TickCost>();
    app.add_systems(FixedUpdate, tick.run_if(is_running));
    app.add_systems(PostUpdate, show_fault.run_if(resource_changed::<Session>));
}

/// The game has run one tick, which is to be seen and heard for `length`.
#[derive(Event)]
pub struct Ticked {
    pub length: Duration,
}

/// The game is now at a tick that does not follow from the one before.
#[derive(Message)]
pub struct Jumped;

/// How long the last tick took to work out.
#[derive(Resource, Default)]
pub struct TickCost(pub Duration);

pub fn is_running(screen: Res<State<Screen>>, session: Res<Session>) -> bool {
    let halted =
        matches!(&session.purpose, Purpose::Watch(viewer) if viewer.paused) || session.game().health().is_err();
    *screen == Screen::Game && !halted
}

fn tick(
    mut commands: Commands,
    mut session: ResMut<Session>,
    mut latch: ResMut<Latch>,
    mut clock: ResMut<Time<Fixed>>,
    mut cost: ResMut<TickCost>,
    mut jumped: MessageWriter<Jumped>,
    devices: Res<Devices>,
    settings: Res<Settings>,
) {
    let Session { timeline, purpose, .. } = &mut *session;
    let (now, began) = (timeline.game().ticks(), Instant::now());
    let mut length = timeline.game().tick_length();
    let rewinding = devices.holds(Action::Rewind, &settings.bindings) && !timeline.game().has_ended();
    match purpose {
        Purpose::Play(_) | Purpose::Test if rewinding => {
            timeline.seek(now.saturating_sub(REWIND_TICKS_PER_TICK));
            purpose.note_assistance();
            jumped.write(Jumped);
            return;
        }
        Purpose::Play(_) | Purpose::Test if !timeline.game().is_over() => {
            timeline.play(latch.controls(timeline.game()));
            let game = timeline.game();
            latch.after_tick(game);
            let slowdown = settings.slowdown && game.is_race();
            length = length.div_f64(settings.speed.factor()) * if slowdown && overran(game) { 2 } else { 1 };
            if (slowdown || settings.speed.factor() < 1.0) && (game.phase() == Phase::Play || !game.is_race()) {
                purpose.note_assistance();
            }
        }
        Purpose::Watch(viewer) if now < timeline.keys().ticks() => {
            timeline.seek(now + 1);
            length = length.div_f64(viewer.speed());
        }
        Purpose::Demo if now < timeline.keys().ticks() => timeline.seek(now + 1),
        _ => return,
    }
    cost.0 = began.elapsed();
    clock.set_timestep(length);
    commands.trigger(Ticked { length });
}

impl Purpose {
    fn note_assistance(&mut self) {
        if let Self::Play(record) = self {
            record.assisted = true;
        }
    }
}

fn overran(game: &Game) -> bool {
    let chance = match [Cue::RatMoves, Cue::RedRatsMove].map(|cue| game.cues().contains(&cue)) {
        [true, true] => OVERRUN_WHEN_ALL_MOVE,
        [true, false] => OVERRUN_WHEN_THE_RAT_MOVES,
        _ => 0,
    };
    fastrand::u8(..100) < chance
}

fn show_fault(session: Res<Session>, notices: Res<Notices>, mut shown: Local<bool>) {
    let fault = session.game().health().err();
    if std::mem::replace(&mut *shown, fault.is_some()) != fault.is_some() {
        notices.pin(fault.map(Into::into));
    }
}
