//! All that scripts may call. `docs/scripting.md` describes each function, and a test keeps it so.

mod actors;
mod common;
mod language;
mod pictures;
mod race;
mod screen;
mod sound;
mod table;

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::ecs::prelude::*;
use parking_lot::Mutex;
use rhai::{Engine, EvalAltResult};

pub use actors::{Actor, Kind};
pub use race::{heading_name, heading_named};
pub use table::Table;

use super::guard::Guard;
use super::sandbox::sandbox;
use crate::pack::Program;

const CONSOLE_LINES: usize = 200;

type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// Rhai's functions must own what they use, so a game's world is moved in here while a script runs.
#[derive(Clone)]
pub struct Bridge {
    world: Arc<Mutex<World>>,
    console: Arc<Mutex<VecDeque<String>>>,
}

impl Bridge {
    pub fn new(world: &mut World) -> Self {
        actors::prepare(world);
        world.init_resource::<race::Distances>();
        Self { world: Arc::default(), console: Arc::default() }
    }

    pub fn lend<T>(&self, world: &mut World, run: impl FnOnce() -> T) -> T {
        std::mem::swap(world, &mut self.world.lock());
        let result = run();
        std::mem::swap(world, &mut self.world.lock());
        result
    }

    fn with<T>(&self, function: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        let mut world = self.world.lock();
        if !world.contains_resource::<super::Memory>() {
            return Err("the game has not begun at the top of a script: call this from a hook".into());
        }
        function(&mut world)
    }

    fn print(&self, text: &str) {
        let mut console = self.console.lock();
        console.push_back(text.chars().take(200).collect());
        if console.len() > CONSOLE_LINES {
            console.pop_front();
        }
    }

    pub fn take_printed(&self) -> VecDeque<String> {
        std::mem::take(&mut self.console.lock())
    }
}

struct Api<'a> {
    engine: &'a mut Engine,
    bridge: &'a Bridge,
    names: Vec<String>,
}

/// Registers functions that use the world. `get x` and `set x` are a property.
macro_rules! functions {
    ($api:ident, $world:ident; $(fn $($word:ident)+ ($($argument:ident: $type:ty),*) $body:block)*) => {$(
        let (bridge, name) = ($api.bridge.clone(), $api.name(&[$(stringify!($word)),+]));
        $api.engine.register_fn(name, move |$($argument: $type),*| bridge.with(|#[allow(unused_variables)] $world| Ok($body)));
    )*};
}
use functions;

impl Api<'_> {
    /// Notes a name for the manual, and gives it as Rhai spells it.
    fn name(&mut self, words: &[&str]) -> String {
        self.names.extend(words.last().map(|&name| name.to_owned()));
        words.join("$")
    }
}

/// Returns the name of every function and property of the game's own that it registered.
pub fn register(engine: &mut Engine, bridge: &Bridge, program: &Program, own_game: bool) -> Vec<String> {
    let api = &mut Api { engine, bridge, names: Vec::new() };
    language::register(api);
    table::register(api);
    common::register(api, program);
    if own_game {
        screen::register(api);
        pictures::register(api, program);
        sound::register(api);
    } else {
        race::register(api);
        actors::register(api);
    }
    api.names.sort();
    api.names.dedup();
    std::mem::take(&mut api.names)
}

/// Every hook, function and property, of mods and of games of their own.
pub fn names() -> Vec<String> {
    let bridge = Bridge::new(&mut World::new());
    let functions = [false, true]
        .map(|own_game| register(&mut sandbox(Arc::new(Guard::new())), &bridge, &Program::default(), own_game));
    functions.into_iter().flatten().chain(super::host::RACE_HOOKS.iter().map(|(hook, _)| hook.to_string())).collect()
}

/// An argument, as the type that it is used in, if it is in range.
fn within<T: TryFrom<i64>>(what: &str, value: i64, range: RangeInclusive<i64>) -> Outcome<T> {
    let checked = T::try_from(value).ok().filter(|_| range.contains(&value));
    checked.ok_or_else(|| {
        format!("{what} {value} is out of range: it must be from {} to {}", range.start(), range.end()).into()
    })
}

/// The value that goes with a name.
fn named<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let names = || choices.iter().map(|(name, _)| format!("\"{name}\"")).collect::<Vec<_>>().join(", ");
    let found = choices.iter().find(|(choice, _)| *choice == name).map(|&(_, value)| value);
    found.ok_or_else(|| format!("\"{name}\" is not a {what}: use one of {}", names()))
}
