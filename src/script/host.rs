//! Calls scripts, lending them the game's world for as long as each call lasts.

use std::collections::VecDeque;
use std::sync::Arc;

use bevy::ecs::prelude::*;
use rhai::{Caches, Dynamic, EvalContext, FuncArgs, Scope};

use super::Memory;
use super::api::Bridge;
use super::compile::Compiled;
use super::guard::{Guard, with_deep_stack};
use super::weight::{LARGEST_STATE, weigh};
use crate::c64::Controls;
use crate::files::{Fault, unless_it_panics};
use crate::race::{Book, Machine, Start};

pub const RACE_HOOKS: &[(&str, &[&str])] = &[
    ("on_start", &[]),
    ("on_round", &[]),
    ("on_life", &[]),
    ("on_tick", &[]),
    ("on_wish", &["red_rat", "heading"]),
    ("on_eat", &["column", "row", "points"]),
    ("on_star", &["star"]),
    ("on_caught", &[]),
];
const OWN_GAME_HOOKS: &[(&str, &[&str])] = &[("on_start", &[]), ("on_tick", &[])];

struct Script {
    compiled: Compiled,
    hooks: Vec<&'static str>,
    /// Which function each call resolves to. Working that out afresh in every tick took half the time.
    caches: Caches,
    /// Weighing a state is slow, so it is done only after the script has had the chance to add much to it.
    work_until_weighing: usize,
}

#[derive(Resource)]
pub struct Host {
    scripts: Vec<Script>,
    bridge: Bridge,
    guard: Arc<Guard>,
}

impl Host {
    /// Compiles the rulebook's scripts into a world, and tells whether there were any.
    pub fn install(world: &mut World) -> bool {
        let book = world.resource::<Book>().clone();
        let own_game = book.game.is_some();
        let programs: Vec<_> = book.mods.iter().chain(&book.game).collect();
        if programs.is_empty() {
            return false;
        }
        let mut host = Self { scripts: Vec::new(), bridge: Bridge::new(world), guard: Arc::new(Guard::new()) };
        let mut memory = Memory::new(programs.len(), 0);
        let hooks = if own_game { OWN_GAME_HOOKS } else { RACE_HOOKS };
        for program in programs {
            host.guard.begin_call();
            match with_deep_stack(|| Compiled::new(program, own_game, hooks, &host.bridge, &host.guard)) {
                Ok(compiled) => {
                    let hooks = hooks.iter().map(|&(name, _)| name).filter(|name| compiled.has(name)).collect();
                    host.scripts.push(Script { compiled, hooks, caches: Caches::new(), work_until_weighing: 0 });
                }
                Err(fault) => _ = memory.fault.get_or_insert(fault),
            }
        }
        world.insert_resource(memory);
        world.insert_resource(host);
        true
    }

    /// The last lines that the scripts have printed since this was called, oldest first.
    pub fn take_printed(&self) -> VecDeque<String> {
        self.bridge.take_printed()
    }

    /// Forgets all that the scripts remember, for a new game.
    pub(super) fn reset(world: &mut World) {
        let seed = u64::from(world.resource::<Start>().seed) << 16 | u64::from(world.resource::<Machine>().entropy());
        let mut memory = world.resource_mut::<Memory>();
        *memory = Memory { fault: memory.fault.take(), ..Memory::new(memory.states.len(), seed) };
    }

    pub(super) fn end_tick(world: &mut World) {
        let held = *world.resource::<Controls>();
        world.resource_mut::<Memory>().end_tick(held);
        world.resource::<Self>().guard.end_tick();
    }

    pub(super) fn listens_for(&self, hook: &str) -> bool {
        self.scripts.iter().any(|script| script.hooks.contains(&hook))
    }

    /// Calls a hook in each program that has it, lowest first. `answer` may refuse what one returns.
    pub(super) fn call<Arguments: FuncArgs>(
        world: &mut World,
        hook: &str,
        arguments: impl Fn(&mut World) -> Option<Arguments>,
        mut answer: impl FnMut(&mut World, Dynamic) -> Result<(), String>,
    ) {
        if !world.resource::<Self>().listens_for(hook) {
            return;
        }
        let mut host = world.resource_mut::<Self>();
        let (mut scripts, bridge, guard) = (std::mem::take(&mut host.scripts), host.bridge.clone(), host.guard.clone());
        for (index, script) in scripts.iter_mut().enumerate().filter(|(_, script)| script.hooks.contains(&hook)) {
            if world.resource::<Memory>().fault.is_some() {
                break;
            }
            let Some(arguments) = arguments(world) else { break };
            let mut state = std::mem::take(&mut world.resource_mut::<Memory>().states[index]);
            let outcome = with_deep_stack(|| {
                let returned = bridge.lend(world, || script.call(hook, &mut state, arguments, &guard));
                let refuse = |why| script.compiled.origin_of_function(hook).error(why, "see docs/scripting.md");
                let outcome = returned.and_then(|returned| answer(world, returned).map_err(refuse));
                // A state that was refused is dropped here, where there is stack enough for it.
                outcome.map(|()| state)
            });
            let mut memory = world.resource_mut::<Memory>();
            match outcome {
                Ok(state) => memory.states[index] = state,
                Err(fault) => memory.fault = Some(fault),
            }
        }
        world.resource_mut::<Self>().scripts = scripts;
    }

    pub(super) fn notify(world: &mut World, hook: &str, arguments: impl FuncArgs + Clone) {
        Self::call(world, hook, |_| Some(arguments.clone()), |_, _| Ok(()));
    }
}

impl Script {
    fn call(
        &mut self,
        hook: &str,
        state: &mut Dynamic,
        arguments: impl FuncArgs,
        guard: &Guard,
    ) -> Result<Dynamic, Fault> {
        let Compiled { engine, ast, .. } = &self.compiled;
        let blame = |why: &str, cure: &str| self.compiled.origin_of_function(hook).error(why, cure);
        guard.begin_call();
        let mut values = Vec::new();
        arguments.parse(&mut values);
        let call = || {
            let (mut global, mut scope) = (engine.new_global_runtime_state(), Scope::new());
            global.lib.push(ast.shared_lib().clone());
            let mut this_and_values: Vec<&mut Dynamic> = [&mut *state].into_iter().chain(&mut values).collect();
            EvalContext::new(engine, &mut global, &mut self.caches, &mut scope, None).call_fn_raw(
                hook,
                true,
                true,
                &mut this_and_values,
            )
        };
        // Rust's sort panics when a script's comparison contradicts itself.
        let returned =
            unless_it_panics(call).ok_or_else(|| blame("a built-in function failed", "check what it is given"))?;
        let returned = returned.map_err(|error| self.compiled.fault(&error, hook))?;

        self.work_until_weighing = match self.work_until_weighing.checked_sub(guard.work_done() + 1) {
            Some(left) => left,
            None => {
                match weigh(state).map_err(|why| blame(why, "keep only numbers, text, arrays and maps in `this`"))? {
                    ..=LARGEST_STATE => 256 * 1024,
                    _ => return Err(blame("the script keeps too much in `this`", "look for data that only grows")),
                }
            }
        };
        Ok(returned)
    }
}
