//! A game's whole state, kept in memory: its resources cloned and its actors listed.

use bevy::ecs::prelude::*;

use super::{Game, Member};
use crate::c64::CharScreen;
use crate::c64::sid::SidBus;
use crate::maze::Position;
use crate::race::{
    Band, Blip, Cat, Cheese, Cues, Life, Machine, Order, Progress, Rat, RedRat, Runner, Standing, Star, Start,
    ThisRound,
};
use crate::script::Memory;

/// It can be restored into any game that has the same rulebook.
#[derive(Clone)]
pub struct Snapshot {
    ticks: u64,
    round_began: Option<u64>,
    start: Start,
    memory: Option<Memory>,
    machine: Machine,
    standing: Standing,
    round: ThisRound,
    life: Life,
    band: Band,
    progress: Progress,
    cues: Cues,
    screen: CharScreen,
    sid: SidBus,
    rat: (Position, Runner),
    red_rats: Vec<(Member<RedRat>, Runner)>,
    cats: Vec<Member<Cat>>,
    cheeses: Vec<Member<Cheese>>,
    stars: Vec<Member<Star>>,
    blips: Vec<Member<Blip>>,
}

impl Snapshot {
    pub fn ticks(&self) -> u64 {
        self.ticks
    }
}

impl Game {
    pub fn snapshot(&self) -> Snapshot {
        fn copy<R: Resource + Clone>(world: &World) -> R {
            world.resource::<R>().clone()
        }
        let world = &self.world;
        Snapshot {
            ticks: self.ticks,
            round_began: self.round_began,
            start: copy(world),
            memory: self.memory().cloned(),
            machine: copy(world),
            standing: copy(world),
            round: copy(world),
            life: copy(world),
            band: copy(world),
            progress: copy(world),
            cues: copy(world),
            screen: copy(world),
            sid: copy(world),
            rat: self.rat(),
            red_rats: self.red_rats(),
            cats: self.cats(),
            cheeses: self.cheeses(),
            stars: self.stars(),
            blips: self.blips(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let world = &mut self.world;
        (self.ticks, self.round_began) = (snapshot.ticks, snapshot.round_began);
        if let Some(memory) = &snapshot.memory {
            world.resource_mut::<Memory>().clone_from(memory);
        }
        world.resource_mut::<Start>().clone_from(&snapshot.start);
        world.resource_mut::<Machine>().clone_from(&snapshot.machine);
        world.resource_mut::<Standing>().clone_from(&snapshot.standing);
        world.resource_mut::<ThisRound>().clone_from(&snapshot.round);
        world.resource_mut::<Life>().clone_from(&snapshot.life);
        world.resource_mut::<Band>().clone_from(&snapshot.band);
        world.resource_mut::<Progress>().clone_from(&snapshot.progress);
        world.resource_mut::<Cues>().clone_from(&snapshot.cues);
        world.resource_mut::<CharScreen>().clone_from(&snapshot.screen);
        world.resource_mut::<SidBus>().clone_from(&snapshot.sid);

        for actor in self.cast.everyone.iter(world).collect::<Vec<_>>() {
            world.despawn(actor);
        }
        world.clear_trackers();
        world.spawn((Rat, Order(0), snapshot.rat));
        world.spawn_batch(snapshot.red_rats.iter().copied());
        world.spawn_batch(snapshot.cats.iter().copied());
        world.spawn_batch(snapshot.cheeses.iter().copied());
        world.spawn_batch(snapshot.stars.iter().copied());
        world.spawn_batch(snapshot.blips.iter().copied());
        self.cast.update(world);
    }
}
