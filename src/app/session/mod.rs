//! The game that the window shows, and what it is being run for.

mod capture;
mod ghost;
mod recording;
mod reload;
mod ticking;
mod viewer;

use std::path::Path;

use bevy::prelude::*;

pub use ghost::Ghost;
pub use recording::{Record, resume, unfinished};
pub use ticking::{Jumped, TickCost, Ticked, is_running};
pub use viewer::Viewer;

use super::input::{Action, on_action};
use super::overlay::Notices;
use super::storage::{Folders, Look, Settings};
use super::{Screen, Step, editor, go_to, menu};
use crate::c64::Controls;
use crate::files::Report;
use crate::game::{Game, Keys, Recording, Replay, Timeline};
use crate::pack::{self, Library, Pack, Selection};
use crate::race::{Phase, Start};

pub fn plugin(app: &mut App) {
    app.add_message::<Opened>();
    app.add_plugins((
        ticking::plugin,
        recording::plugin,
        reload::plugin,
        viewer::plugin,
        ghost::plugin,
        capture::plugin,
    ));
    let in_game = in_state(Screen::Game);
    app.add_systems(
        Update,
        (
            switch_look.run_if(on_action(Action::SwitchLook)).run_if(not(in_state(Screen::Editor))),
            step_back.run_if(on_action(Action::Pause)).run_if(in_game.clone()),
            pause.run_if(lost_focus).run_if(in_game),
        )
            .in_set(Step::React),
    );
}

#[derive(Resource)]
pub struct Session {
    pub timeline: Timeline,
    pub pack: Pack,
    pub purpose: Purpose,
}

pub enum Purpose {
    Play(Record),
    Watch(Viewer),
    /// The autopilot, while the main menu is left alone.
    Demo,
    /// The editor's maze.
    Test,
    /// Only so that the menus and the editor have a pack to dress in.
    Idle,
}

/// A new session has begun, perhaps with another pack.
#[derive(Message)]
pub struct Opened;

/// All that a session begins from.
pub struct Opening {
    pub recording: Recording,
    pub purpose: Purpose,
}

impl Session {
    pub fn game(&self) -> &Game {
        self.timeline.game()
    }

    /// A game of its own has only the accurate look.
    pub fn look(&self, settings: &Settings) -> Look {
        if self.game().is_race() { settings.look } else { Look::Accurate }
    }

    /// Presses fire on the title screen. Later rounds depend on how long that took, so it is left to chance.
    pub fn leave_title(&mut self) {
        if self.game().phase() == Phase::Title {
            (0..fastrand::u8(..)).for_each(|_| self.timeline.play(Controls::empty()));
            self.timeline.play(Controls::FIRE);
        }
    }

    /// Goes on through the title and the waits, by the keys ahead if there are any, until play is `ticks_left` away.
    pub fn hurry(&mut self, ticks_left: u32) {
        let waited = self.pack.rulebook.rules.ready_ticks.saturating_sub(ticks_left);
        while self.game().is_race() {
            let now = self.game().ticks();
            match self.game().phase() {
                Phase::Play => break,
                Phase::Ready if self.game().progress().ticks() >= waited => break,
                _ if now < self.timeline.keys().ticks() => self.timeline.seek(now + 1),
                _ if matches!(self.purpose, Purpose::Watch(_)) => break,
                Phase::Title => self.timeline.play(Controls::FIRE),
                _ => self.timeline.play(Controls::empty()),
            }
        }
    }
}

impl Opening {
    pub fn new(pack: Pack, start: Start, keys: Keys, purpose: Purpose) -> Self {
        Self { recording: Recording { pack, start, keys }, purpose }
    }

    /// A new game, at its title screen.
    pub fn play(selection: &Selection, round: u32, library: &Library) -> Result<Self, Report> {
        let pack = Report::strictly(|report| pack::load_with_media(selection, library, report))?;
        let start = Start { round, seed: fastrand::u32(..), ..default() };
        if pack.rulebook.is_scripted() {
            Game::new(pack.rulebook.clone(), start.clone()).health()?;
        }
        Ok(Self::new(pack, start, Keys::default(), Purpose::Play(Record::new(selection.clone()))))
    }

    pub fn watch(path: &Path, library: &Library) -> Result<Self, Report> {
        Ok(Self { recording: Replay::load(path, library)?, purpose: Purpose::Watch(Viewer::default()) })
    }

    /// Plays a maze or a pack, or watches a replay.
    pub fn of(path: &Path, library: &Library) -> Result<Self, Report> {
        if Replay::is_named(path) { Self::watch(path, library) } else { Self::play(&Selection::of(path), 1, library) }
    }
}

/// Saves the session in hand, and puts this one on the screen.
pub fn open(world: &mut World, opening: Opening) {
    replace(world, opening);
    let mut session = world.resource_mut::<Session>();
    if matches!(session.purpose, Purpose::Watch(_)) {
        session.timeline.scout_ahead();
    }
    if matches!(session.purpose, Purpose::Watch(_) | Purpose::Demo) {
        session.hurry(u32::MAX);
    }
    go_to(world, Screen::Game);
}

pub fn replace(world: &mut World, Opening { mut recording, purpose }: Opening) {
    recording::save(world);
    if matches!(purpose, Purpose::Play(_)) && recording.keys.ticks() == 0 {
        let notices = world.resource::<Notices>();
        let table = world.resource::<Folders>().scores(&pack::fingerprint(&recording.pack.rulebook));
        recording.start.high_score =
            table.entries(|fault| notices.report(fault)).first().map_or(0, |best| best.summary.score);
    }
    let Recording { pack, start, keys } = recording;
    world.insert_resource(Session {
        timeline: Timeline::new(pack.rulebook_under_recordings(), start, keys),
        pack,
        purpose,
    });
    world.write_message(Opened);
    world.write_message(Jumped);
}

/// Ends the session, keeping its pack's look for the menus.
pub fn close(world: &mut World) {
    let pack = world.get_resource::<Session>().map_or_else(Pack::classic, |session| session.pack.clone());
    replace(world, Opening::new(Pack { paths: Vec::new(), ..pack }, Start::default(), Keys::default(), Purpose::Idle));
}

/// Gives up this game for the next, with no wait.
pub fn restart(world: &mut World) {
    recording::next_game(world);
    let mut session = world.resource_mut::<Session>();
    session.leave_title();
    session.hurry(u32::MAX);
    go_to(world, Screen::Game);
}

fn switch_look(mut settings: ResMut<Settings>, session: Res<Session>) {
    if session.game().is_race() || matches!(session.purpose, Purpose::Idle) {
        settings.look = if settings.look == Look::Accurate { Look::Enhanced } else { Look::Accurate };
    } else {
        settings.crt = !settings.crt;
    }
}

fn step_back(world: &mut World) {
    match world.resource::<Session>().purpose {
        Purpose::Play(_) => menu::open_pause(world),
        _ if editor::is_waiting(world) => editor::come_back(world),
        Purpose::Watch(_) => menu::come_back(world),
        _ => menu::open_main(world),
    }
}

/// A window may open unfocused, and that is no reason to pause.
fn lost_focus(mut changes: MessageReader<bevy::window::WindowFocused>, mut had_focus: Local<bool>) -> bool {
    changes
        .read()
        .fold(false, |lost, change| lost | (std::mem::replace(&mut *had_focus, change.focused) && !change.focused))
}

fn pause(world: &mut World) {
    match &mut world.resource_mut::<Session>().purpose {
        Purpose::Watch(viewer) => viewer.paused = true,
        _ => step_back(world),
    }
}
