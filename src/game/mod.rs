//! A running game: its ticks, and what can be made of them.

pub mod autopilot;
mod cast;
pub mod export;
mod keys;
mod snapshot;
mod trace;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::prelude::*;

pub use cast::Member;
pub use keys::Keys;
pub use snapshot::Snapshot;
pub use trace::TraceLine;

use crate::c64::sid::SidBus;
use crate::c64::{CYCLES_PER_SECOND, CharScreen, Controls, Frame, Sprite};
use crate::maze::{Layout, Position};
use crate::pack::{Graphics, Rulebook};
use crate::race::{
    self, Book, Cue, Cues, Life, Machine, Phase, Progress, Runner, Schedules, Standing, Start, ThisRound,
};
use cast::Cast;

/// It owns a world of its own, apart from any window's, so there can be as many games as are wanted.
pub struct Game {
    world: World,
    schedules: Schedules,
    cast: Cast,
    ticks: u64,
}

impl Game {
    /// A tick is timed by the machine's clock, and is not a video frame.
    pub const CYCLES_PER_TICK: u32 = 16_667;
    pub const TICK: Duration =
        Duration::from_nanos(Self::CYCLES_PER_TICK as u64 * 1_000_000_000 / CYCLES_PER_SECOND as u64);

    /// A game just after power-on, which is tick 0.
    pub fn new(rulebook: Arc<Rulebook>, start: Start) -> Self {
        let (mut world, mut schedules) = (race::world(rulebook, start), Schedules::default());
        schedules.power_on(&mut world);
        Self { cast: Cast::new(&mut world), world, schedules, ticks: 0 }
    }

    pub fn tick(&mut self, controls: Controls) {
        *self.world.resource_mut() = controls;
        self.world.resource_mut::<Cues>().clear();
        self.world.resource_mut::<SidBus>().begin_tick();
        self.schedules.tick(&mut self.world);
        self.cast.update(&self.world);
        self.ticks += 1;
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// What happened in the last tick.
    pub fn cues(&self) -> &[Cue] {
        self.world.resource::<Cues>()
    }

    pub fn rulebook(&self) -> &Arc<Rulebook> {
        self.world.resource::<Book>()
    }

    pub fn progress(&self) -> &Progress {
        self.world.resource()
    }

    pub fn phase(&self) -> Phase {
        self.progress().phase()
    }

    pub fn high_score(&self) -> u32 {
        self.world.resource::<Machine>().high_score
    }

    pub fn standing(&self) -> &Standing {
        self.world.resource()
    }

    pub fn round(&self) -> &ThisRound {
        self.world.resource()
    }

    pub fn layout(&self) -> &Layout {
        self.round().layout(self.rulebook())
    }

    pub fn life(&self) -> &Life {
        self.world.resource()
    }

    pub fn sid(&self) -> &SidBus {
        self.world.resource()
    }

    pub fn screen(&self) -> &CharScreen {
        self.world.resource()
    }

    /// The screen with nothing blinking or flickering. The rules never see it.
    pub fn steady_screen(&self) -> CharScreen {
        let red_rats = self.red_rats().into_iter().map(|(red_rat, runner)| (red_rat.position, runner));
        race::steady(&self.world, self.rat().0, red_rats)
    }

    pub fn rat(&self) -> (Position, Runner) {
        self.cast.rat(&self.world)
    }

    /// The frontmost first.
    pub fn sprites(&self, graphics: &Graphics) -> Vec<Sprite> {
        self.blips().iter().map(|blip| race::blip_sprite(blip.kind, blip.position, graphics)).collect()
    }

    /// The accurate look.
    pub fn frame(&self, graphics: &Graphics) -> Frame {
        Frame::draw(self.screen(), &graphics.font, &self.sprites(graphics))
    }
}
