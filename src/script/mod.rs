//! The script host. Scripts change the race through its hooks, or are a game of their own.
//!
//! Compiled scripts are the [`Host`], which no snapshot holds. All that they remember is [`Memory`], which every snapshot does.

mod api;
mod compile;
mod faults;
mod guard;
mod hooks;
mod host;
mod jukebox;
mod own_game;
mod sandbox;
mod weight;

use std::collections::BTreeMap;

use bevy::ecs::prelude::*;
use rhai::Dynamic;

pub use api::names;
pub use guard::{bytes_allocated, with_deep_stack};
pub use hooks::call_hook;
pub use host::Host;
pub use own_game::{begin_own_game, tick_own_game};

use crate::c64::{Controls, Sprite};
use crate::files::Fault;
use jukebox::Jukebox;

#[derive(Resource, Clone)]
pub struct Memory {
    /// Each program's `this`.
    states: Vec<Dynamic>,
    random: fastrand::Rng,
    ticks: i64,
    held_before: Controls,
    /// What stopped the scripts. Nothing runs after it.
    pub fault: Option<Fault>,
    sprites: BTreeMap<i64, Sprite>,
    bitmap: Option<Sprite>,
    jukebox: Jukebox,
    over: bool,
}

impl Memory {
    fn new(programs: usize, seed: u64) -> Self {
        Self {
            states: vec![Dynamic::from_map(rhai::Map::new()); programs],
            random: fastrand::Rng::with_seed(seed),
            ticks: 0,
            held_before: Controls::empty(),
            fault: None,
            sprites: BTreeMap::new(),
            bitmap: None,
            jukebox: Jukebox::default(),
            over: false,
        }
    }

    /// The frontmost first. The bitmap is behind them all.
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.sprites.values().chain(&self.bitmap)
    }

    /// Whether a game of its own has said that it is over.
    pub fn is_over(&self) -> bool {
        self.over
    }

    fn end_tick(&mut self, held: Controls) {
        self.ticks += 1;
        self.held_before = held;
    }
}
