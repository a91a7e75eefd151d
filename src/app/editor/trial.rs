//! Test play, and the trail that it leaves on the maze.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::app::overlay::Notices;
use crate::app::session::{self, Opening, Purpose, Session, Ticked, Viewer};
use crate::app::{Screen, go_to};
use crate::game::Keys;
use crate::maze::{Cell, Position};
use crate::pack::{Pack, Rulebook};
use crate::race::{Cue, Phase, Start};

/// Just long enough to get a hand to the keys.
const READY_TICKS: u32 = 36;

pub fn plugin(app: &mut App) {
    app.add_observer(follow);
}

#[derive(Default)]
pub struct Trail {
    /// Each step of the rat, from and to.
    pub steps: Vec<(Position, Position)>,
    pub deaths: Vec<Position>,
}

fn begin(world: &mut World, rulebook: Arc<Rulebook>, start: Start, keys: Keys, purpose: Purpose) {
    let mut editor = world.resource_mut::<Editor>();
    editor.bench.release();
    editor.trail = Trail::default();
    let pack = Pack { rulebook, ..editor.classic.clone() };
    session::open(world, Opening::new(pack, start, keys, purpose));
}

pub fn play(world: &mut World, from: Option<Cell>) {
    let editor = world.resource::<Editor>();
    let Some(rulebook) = editor.review.rulebook.clone() else {
        return world.resource::<Notices>().tell("This maze cannot be played yet: mend the errors under Checks");
    };
    if from.is_some_and(|cell| !editor.maze().is_safe(cell)) {
        return world.resource::<Notices>().tell("Point at a floor cell to play from there");
    }
    let start = Start { round: editor.round, cell: from.map(|cell| (cell.column as u8, cell.row as u8)), ..default() };
    begin(world, rulebook, start, Keys::default(), Purpose::Test);
    world.resource_mut::<Session>().hurry(READY_TICKS);
}

/// Watches the autopilot's run, from a tick.
pub fn watch(world: &mut World, tick: u64) {
    let Some(prover) = &world.resource::<Editor>().prover else { return };
    let (rulebook, keys) = (prover.rulebook.clone(), prover.findings().keys.clone().unwrap_or_default());
    begin(world, rulebook, Start::default(), keys, Purpose::Watch(Viewer::default()));
    world.resource_mut::<Session>().timeline.seek(tick.saturating_sub(READY_TICKS.into()));
}

pub fn come_back(world: &mut World) {
    session::close(world);
    go_to(world, Screen::Editor);
}

fn follow(_: On<Ticked>, editor: Option<ResMut<Editor>>, session: Res<Session>) {
    let Some(mut editor) = editor else { return };
    let (at, runner) = session.game().rat();
    for cue in session.game().cues() {
        match cue {
            Cue::RatMoves if !editor.trail.steps.contains(&(runner.before.0, at)) => {
                editor.trail.steps.push((runner.before.0, at))
            }
            Cue::Entered(Phase::Caught) => editor.trail.deaths.push(at),
            _ => {}
        }
    }
}
