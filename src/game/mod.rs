//! A running game: its ticks, and what can be made of them.

pub mod autopilot;
mod cast;
pub mod export;
mod keys;
mod replay;
mod snapshot;
mod timeline;
mod trace;

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::prelude::*;

pub use cast::Member;
pub use keys::Keys;
pub use replay::{REPLAY_ENDING, Recording, Replay, Summary};
pub use snapshot::Snapshot;
pub use timeline::Timeline;
pub use trace::TraceLine;

use crate::c64::sid::SidBus;
use crate::c64::{CYCLES_PER_SECOND, CharScreen, Controls, Frame, Sprite};
use crate::files::Fault;
use crate::maze::{Layout, Position};
use crate::pack::{Graphics, Rulebook};
use crate::race::{
    self, Book, Cue, Cues, Hooks, Life, Machine, Phase, Progress, Runner, Schedules, Standing, Start, ThisRound,
};
use crate::script::{self, Host, Memory};
use cast::Cast;

/// It owns a world of its own, apart from any window's, so there can be as many games as are wanted.
pub struct Game {
    world: World,
    race: Option<Box<Schedules>>,
    cast: Cast,
    ticks: u64,
    round_began: Option<u64>,
}

impl Game {
    /// The race's tick is timed by the machine's clock, and is not a video frame.
    const RACE_CYCLES_PER_TICK: u32 = 16_667;

    /// A game just after power-on, which is tick 0.
    pub fn new(rulebook: Arc<Rulebook>, start: Start) -> Self {
        let own_game = rulebook.game.is_some();
        let mut world = race::world(rulebook, start);
        let hooks = Hooks(Host::install(&mut world).then_some(script::call_hook));
        let mut race = (!own_game).then(|| Box::new(Schedules::new(hooks)));
        match &mut race {
            Some(race) => race.power_on(&mut world),
            None => script::begin_own_game(&mut world),
        }
        Self { cast: Cast::new(&mut world), world, race, ticks: 0, round_began: None }
    }

    pub fn tick(&mut self, controls: Controls) {
        *self.world.resource_mut() = controls;
        self.begin_tick();
        match &mut self.race {
            Some(race) => race.tick(&mut self.world),
            None if self.world.resource::<Memory>().is_over() => self.begin_own_game_again(),
            None => script::tick_own_game(&mut self.world),
        }
        self.cast.update(&self.world);
        self.ticks += 1;
        for cue in self.world.resource::<Cues>().iter() {
            match cue {
                Cue::NewRound => self.round_began = None,
                Cue::Entered(Phase::Play) => _ = self.round_began.get_or_insert(self.ticks),
                _ => {}
            }
        }
    }

    /// Ticks through the controls, stopping early only for a script's fault.
    pub fn run(&mut self, controls: impl IntoIterator<Item = Controls>) -> Result<(), Fault> {
        for controls in controls {
            self.health()?;
            self.tick(controls);
        }
        self.health()
    }

    fn begin_tick(&mut self) {
        self.world.resource_mut::<Cues>().clear();
        self.world.resource_mut::<SidBus>().begin_tick();
    }

    fn begin_own_game_again(&mut self) {
        let seed = &mut self.world.resource_mut::<Start>().into_inner().seed;
        *seed = seed.wrapping_add(1);
        script::begin_own_game(&mut self.world);
    }

    /// Leaves this game wherever it is, for tick 0 of the next. [`Game::start`] is then the next game's.
    pub fn begin_next(&mut self) {
        self.begin_tick();
        match &mut self.race {
            Some(race) => race.abandon(&mut self.world),
            None => self.begin_own_game_again(),
        }
        self.cast.update(&self.world);
        (self.ticks, self.round_began) = (0, None);
    }

    /// Whether its score is final.
    pub fn has_ended(&self) -> bool {
        self.phase() == Phase::Over || self.is_over()
    }

    /// Nothing until the round's first tick of play.
    pub fn ticks_into_round(&self) -> Option<u64> {
        self.round_began.map(|began| self.ticks - began)
    }

    /// Whether the next tick would begin another game.
    pub fn is_over(&self) -> bool {
        let shown_in_full = self.progress().ticks() + 1 >= self.rulebook().rules.over_ticks;
        self.phase() == Phase::Over && shown_in_full || self.memory().is_some_and(Memory::is_over)
    }

    /// Otherwise it is a script's game of its own, which has a screen, sound and a score, and nothing else of the race's.
    pub fn is_race(&self) -> bool {
        self.race.is_some()
    }

    pub fn cycles_per_tick(&self) -> u32 {
        self.rulebook()
            .game
            .as_ref()
            .map_or(Self::RACE_CYCLES_PER_TICK, |game| CYCLES_PER_SECOND / game.ticks_per_second)
    }

    pub fn tick_length(&self) -> Duration {
        Duration::from_secs(self.cycles_per_tick().into()) / CYCLES_PER_SECOND
    }

    fn memory(&self) -> Option<&Memory> {
        self.world.get_resource()
    }

    /// The fault that stopped its scripts, if one has.
    pub fn health(&self) -> Result<(), Fault> {
        self.memory().and_then(|memory| memory.fault.clone()).map_or(Ok(()), Err)
    }

    /// What its scripts have printed since this was last called.
    pub fn take_printed(&self) -> impl Iterator<Item = String> + use<> {
        self.world.get_resource().map(Host::take_printed).into_iter().flatten()
    }

    pub fn start(&self) -> &Start {
        self.world.resource()
    }

    /// The score, and the round reached, which is 0 in a game of its own.
    pub fn result(&self) -> (u32, u32) {
        (self.standing().score, if self.is_race() { self.standing().round } else { 0 })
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
        if !self.is_race() {
            return self.screen().clone();
        }
        let red_rats = self.red_rats().into_iter().map(|(red_rat, runner)| (red_rat.position, runner));
        race::steady(&self.world, self.rat().0, red_rats)
    }

    pub fn rat(&self) -> (Position, Runner) {
        self.cast.rat(&self.world)
    }

    /// The frontmost first.
    pub fn sprites(&self, graphics: &Graphics) -> Vec<Sprite> {
        let blips = self.blips().into_iter().map(|blip| race::blip_sprite(blip.kind, blip.position, graphics));
        blips.chain(self.memory().into_iter().flat_map(Memory::sprites).cloned()).collect()
    }

    /// The accurate look.
    pub fn frame(&self, graphics: &Graphics) -> Frame {
        Frame::draw(self.screen(), &graphics.font, &self.sprites(graphics))
    }
}

/// Compiles a rulebook's scripts, and plays them for a while with seeded random controls, to find their faults.
pub fn rehearse(rulebook: &Arc<Rulebook>, mut between_ticks: impl FnMut()) -> Result<(), Fault> {
    const TICKS: usize = 3000;
    if !rulebook.is_scripted() {
        return Ok(());
    }
    script::with_deep_stack(|| {
        Game::new(rulebook.clone(), Start::default()).run(Keys::random(0).take(TICKS).inspect(|_| between_ticks()))?;
        between_ticks();
        Ok(())
    })
}
