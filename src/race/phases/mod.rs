//! The phases of a game. Each has systems that run on entering it, and systems for each tick that it waits.

mod endings;
mod openings;
mod play;

use bevy::ecs::prelude::*;
use bevy::ecs::schedule::{ScheduleConfigs, SingleThreadedExecutor};
use bevy::ecs::system::ScheduleSystem;
use enum_map::{Enum, EnumMap};

use super::{Book, Cue, Cues, Hooks};
use crate::pack::Rules;

pub type Systems = ScheduleConfigs<ScheduleSystem>;

/// Phases that share a name in a trace are parts of one phase of the original.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Phase {
    #[default]
    PowerOn,
    Title,
    Fanfare,
    /// The last of the fanfare, once the maze is on the screen.
    #[strum(serialize = "fanfare")]
    FanfareEnd,
    NewLife,
    Ready,
    Play,
    Caught,
    Cleared,
    /// Pays for one unit of TIME, and is entered again for the next.
    Bonus,
    #[strum(serialize = "bonus")]
    Rest,
    NextRound,
    Banner,
    Over,
    NewGame,
}

#[derive(Resource, Clone, Debug, Default)]
pub struct Progress {
    phase: Phase,
    ticks: u32,
    next: Option<Phase>,
    /// How many notes of the fanfare have been played.
    notes: u32,
}

impl Progress {
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How many ticks this phase has waited: 0 on entering it, and 1 during its first tick.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The phase is entered later in this same tick.
    pub(super) fn go_to(&mut self, phase: Phase) {
        self.next = Some(phase);
    }

    /// Takes back a catch.
    pub fn stay(&mut self) {
        self.next = None;
    }

    pub fn is_leaving(&self) -> bool {
        self.next.is_some()
    }
}

fn go_to(phase: Phase) -> impl Fn(ResMut<Progress>) {
    move |mut progress| progress.go_to(phase)
}

/// A run condition: the phase has waited as long as a rule says.
fn after(ticks: fn(&Rules) -> u32) -> impl Fn(Res<Progress>, Res<Book>) -> bool + Clone {
    move |progress, book| progress.ticks == ticks(&book.rules)
}

/// These systems take nanoseconds each: threads would only slow them.
fn single_threaded() -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule
}

/// A chain of systems as one, since a schedule spends nearly as long skipping a system as running it.
fn as_one<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Systems {
    let mut schedule = single_threaded();
    schedule.add_systems(systems.chain());
    (move |world: &mut World| schedule.run(world)).into_configs()
}

/// Every phase's systems. They hold no state of the game, so a snapshot leaves them out.
pub struct Schedules {
    enter: EnumMap<Phase, Schedule>,
    tick: EnumMap<Phase, Schedule>,
}

impl Schedules {
    pub fn new(hooks: Hooks) -> Self {
        let single_threaded = |_| single_threaded();
        let mut schedules = Self { enter: EnumMap::from_fn(single_threaded), tick: EnumMap::from_fn(single_threaded) };
        openings::add(&mut schedules, hooks);
        play::add(&mut schedules, hooks);
        endings::add(&mut schedules);
        schedules
    }

    fn on_enter<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.enter[phase].add_systems(systems.chain());
        self
    }

    fn each_tick<M>(&mut self, phase: Phase, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        self.tick[phase].add_systems(systems.chain());
        self
    }

    pub fn power_on(&mut self, world: &mut World) {
        world.resource_mut::<Progress>().go_to(Phase::PowerOn);
        self.settle(world);
    }

    /// Gives up the game in play, and goes to the title of the next.
    pub fn abandon(&mut self, world: &mut World) {
        world.resource_mut::<Progress>().go_to(Phase::NewGame);
        self.settle(world);
    }

    pub fn tick(&mut self, world: &mut World) {
        let mut progress = world.resource_mut::<Progress>();
        progress.ticks = progress.ticks.wrapping_add(1);
        let phase = progress.phase;
        self.tick[phase].run(world);
        self.settle(world);
    }

    /// Enters each phase that is asked for, until one waits.
    fn settle(&mut self, world: &mut World) {
        while let Some(phase) = world.resource_mut::<Progress>().next.take() {
            let mut progress = world.resource_mut::<Progress>();
            (progress.phase, progress.ticks) = (phase, 0);
            world.resource_mut::<Cues>().push(Cue::Entered(phase));
            self.enter[phase].run(world);
            // Bevy keeps a list of what was despawned until it is told to forget.
            world.clear_trackers();
        }
    }
}
