//! Turns presses into the controls of a tick.
//!
//! The race reads its controls only five times a second, so a tap is held here until a reading
//! has taken it. This happens before the tick, and the rules know nothing of it.

use bevy::prelude::Resource;

use super::Action;
use crate::c64::Controls;
use crate::game::Game;
use crate::race::{Cue, Phase};

#[derive(Resource, Default)]
pub struct Latch {
    /// Both have the earliest first.
    held: Vec<Action>,
    tapped: Vec<Action>,
}

fn control_for(action: Action) -> Controls {
    match action {
        Action::Up => Controls::UP,
        Action::Right => Controls::RIGHT,
        Action::Down => Controls::DOWN,
        Action::Left => Controls::LEFT,
        Action::Fire => Controls::FIRE,
        Action::Second => Controls::SECOND,
        _ => Controls::empty(),
    }
}

impl Latch {
    pub fn update(&mut self, fresh: &[Action], held: &[Action]) {
        // A button that was down before play began, such as the one that closed a menu, does not fire.
        let counts = |action: &&Action| **action < Action::Fire || self.held.contains(action) || fresh.contains(action);
        self.held = held.iter().filter(counts).copied().collect();
        self.tapped.retain(|action| !fresh.contains(action));
        self.tapped.extend(fresh);
    }

    /// For the game's next tick.
    pub fn controls(&self, game: &Game) -> Controls {
        let pressed = || self.held.iter().chain(&self.tapped).copied();
        let latest = |among: Controls| {
            pressed().map(control_for).rfind(|control| among.intersects(*control)).unwrap_or_default()
        };
        let (across, along) = (Controls::LEFT | Controls::RIGHT, Controls::UP | Controls::DOWN);
        let heading = if game.is_race() { latest(across | along) } else { latest(across) | latest(along) };
        let starts =
            pressed().any(|action| action == Action::Start) && (!game.is_race() || game.phase() == Phase::Title);
        heading | latest(Controls::SECOND) | if starts { Controls::FIRE } else { latest(Controls::FIRE) }
    }

    /// Lets go of the taps that the game has now seen, or will never look at.
    pub fn after_tick(&mut self, game: &Game) {
        match game.phase() {
            Phase::Play if !game.cues().contains(&Cue::ControlsRead) => {}
            // A turn asked for just before the off is kept, but impatient fire would waste TIME.
            Phase::Ready => self.tapped.retain(|&action| action < Action::Fire),
            _ => self.tapped.clear(),
        }
    }
}
