//! Reading a game's actors from outside its systems.

use bevy::ecs::prelude::*;

use super::Game;
use crate::maze::Position;
use crate::race::{Blip, Cat, Cheese, Order, Rat, RedRat, Runner, Star};

/// A copy of one actor. Its kind and its order identify it for as long as it lasts.
#[derive(Bundle, Clone, Copy, Debug)]
pub struct Member<Kind: Component> {
    pub order: Order,
    pub position: Position,
    pub kind: Kind,
}

struct Kinds<Kind: Component>(QueryState<(&'static Order, &'static Position, &'static Kind)>);

impl<Kind: Component + Copy> Kinds<Kind> {
    fn list(&self, world: &World) -> Vec<Member<Kind>> {
        let members = self.0.iter_manual(world).map(|(&order, &position, &kind)| Member { order, position, kind });
        let mut members: Vec<_> = members.collect();
        members.sort_unstable_by_key(|member| member.order);
        members
    }
}

/// Queries that are kept up to date, so that reading a game needs no `&mut`.
pub(super) struct Cast {
    rat: QueryState<(&'static Position, &'static Runner), With<Rat>>,
    red_rats: QueryState<(&'static Order, &'static Position, &'static RedRat, &'static Runner)>,
    cats: Kinds<Cat>,
    cheeses: Kinds<Cheese>,
    stars: Kinds<Star>,
    blips: Kinds<Blip>,
    pub everyone: QueryState<Entity, With<Order>>,
}

impl Cast {
    pub fn new(world: &mut World) -> Self {
        Self {
            rat: world.query_filtered(),
            red_rats: world.query(),
            cats: Kinds(world.query()),
            cheeses: Kinds(world.query()),
            stars: Kinds(world.query()),
            blips: Kinds(world.query()),
            everyone: world.query_filtered(),
        }
    }

    pub fn update(&mut self, world: &World) {
        self.rat.update_archetypes(world);
        self.red_rats.update_archetypes(world);
        self.cats.0.update_archetypes(world);
        self.cheeses.0.update_archetypes(world);
        self.stars.0.update_archetypes(world);
        self.blips.0.update_archetypes(world);
    }

    pub fn rat(&self, world: &World) -> (Position, Runner) {
        self.rat.iter_manual(world).next().map(|(&position, &runner)| (position, runner)).unwrap_or_default()
    }
}

/// Each list is in the order that the rules give it.
impl Game {
    pub fn red_rats(&self) -> Vec<(Member<RedRat>, Runner)> {
        let red_rats = self.cast.red_rats.iter_manual(&self.world);
        let mut red_rats: Vec<_> =
            red_rats.map(|(&order, &position, &kind, &runner)| (Member { order, position, kind }, runner)).collect();
        red_rats.sort_unstable_by_key(|(member, _)| member.order);
        red_rats
    }

    pub fn cats(&self) -> Vec<Member<Cat>> {
        self.cast.cats.list(&self.world)
    }

    pub fn cheeses(&self) -> Vec<Member<Cheese>> {
        self.cast.cheeses.list(&self.world)
    }

    pub fn stars(&self) -> Vec<Member<Star>> {
        self.cast.stars.list(&self.world)
    }

    /// The rat's, once it has been placed, then the red rats'.
    pub fn blips(&self) -> Vec<Member<Blip>> {
        let mut blips = self.cast.blips.list(&self.world);
        blips.sort_by_key(|blip| blip.kind);
        blips
    }
}
