//! A mod's hold on the race's entities.

use bevy::ecs::prelude::*;
use rhai::{Array, Dynamic};

use super::race::{cell, heading_name, heading_named, is_floor};
use super::{Api, Outcome, functions, within};
use crate::maze::{Cell, Heading, Position};
use crate::race::{Book, Cat, Cheese, Life, Order, Rat, RedRat, Runner, Star, levers};

const MOST_OF_A_KIND: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Rat,
    RedRat,
    Cat,
    Cheese,
    Star,
}

/// It names an entity by kind and order, so it still holds after a snapshot is restored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actor {
    kind: Kind,
    order: Order,
}

#[derive(Resource)]
struct Roll(QueryState<(Entity, &'static Order, Has<Rat>, Has<RedRat>, Has<Cat>, Has<Cheese>, Has<Star>)>);

pub fn prepare(world: &mut World) {
    let roll = Roll(world.query());
    world.insert_resource(roll);
}

fn roll(world: &mut World, kind: Kind) -> Vec<(Order, Entity)> {
    world.resource_scope(|world, mut roll: Mut<Roll>| {
        let everyone = roll.0.iter(world);
        let of_kind = everyone
            .filter(|&(_, _, rat, red_rat, cat, cheese, star)| [rat, red_rat, cat, cheese, star][kind as usize]);
        of_kind.map(|(entity, &order, ..)| (order, entity)).collect()
    })
}

impl Actor {
    /// Lowest order first.
    pub fn all(world: &mut World, kind: Kind) -> Vec<Self> {
        let mut actors: Vec<_> = roll(world, kind).into_iter().map(|(order, _)| Self { kind, order }).collect();
        actors.sort_by_key(|actor| actor.order);
        actors
    }

    pub fn find(self, world: &mut World) -> Outcome<Entity> {
        let found = roll(world, self.kind).into_iter().find(|&(order, _)| order == self.order);
        found
            .map(|(_, entity)| entity)
            .ok_or_else(|| format!("this {} is not in the maze now; `exists` tells", self.kind).into())
    }

    fn part<'w, T: Component<Mutability = bevy::ecs::component::Mutable>>(
        self,
        world: &'w mut World,
        property: &str,
    ) -> Outcome<Mut<'w, T>> {
        let entity = self.find(world)?;
        world.get_mut(entity).ok_or_else(|| format!("a {} has no `{property}`", self.kind).into())
    }

    fn position(self, world: &mut World) -> Outcome<Position> {
        Ok(*self.part(world, "position")?)
    }

    fn add(world: &mut World, kind: Kind, at: Cell) -> Outcome<Self> {
        let (others, at) = (roll(world, kind), floor(world, at)?);
        if others.len() >= MOST_OF_A_KIND {
            return Err(
                format!("there can be at most {MOST_OF_A_KIND} of each kind, and this is one {kind} too many").into()
            );
        }
        let order = Order::after(others.iter().map(|(order, _)| order));
        let expires = world.resource::<Life>().moves.wrapping_add(world.resource::<Book>().rules.star_moves);
        let mut entity = world.spawn((at, order));
        match kind {
            Kind::Rat | Kind::RedRat => entity.insert((RedRat::default(), Runner::at(at))),
            Kind::Cat => entity.insert(Cat),
            Kind::Cheese => entity.insert(Cheese { double: false }),
            Kind::Star => entity.insert(Star { expires }),
        };
        Ok(Self { kind, order }.shown(world))
    }

    fn place(self, world: &mut World, at: Position) -> Outcome<()> {
        *self.part(world, "position")? = at;
        if let Ok(mut runner) = self.part::<Runner>(world, "heading") {
            runner.before = (at, runner.heading);
        }
        self.shown(world);
        Ok(())
    }

    /// The window is drawn again on the rat's next move, but the rat's own walls and the radar cannot wait.
    fn shown(self, world: &mut World) -> Self {
        match self.kind {
            Kind::Rat => levers::redraw_window(world),
            Kind::Cheese if !roll(world, Kind::Cheese).is_empty() => levers::redraw_radar(world),
            _ => {}
        }
        self
    }

    /// Half a cell. From between two cells, only the way to one of them is open.
    fn step(self, world: &mut World, heading: Heading) -> Outcome<bool> {
        if matches!(self.kind, Kind::Rat | Kind::RedRat) {
            return Err("rats step by themselves: set `heading`, or use `move_to`".into());
        }
        let from = self.position(world)?;
        let to = from.step(heading);
        let open = if from.is_aligned() { is_floor(world, from.cell().next(heading)) } else { to.is_aligned() };
        if open {
            self.place(world, to)?;
        }
        Ok(open)
    }
}

fn floor(world: &World, cell: Cell) -> Outcome<Position> {
    is_floor(world, cell)
        .then(|| cell.position())
        .ok_or_else(|| format!("column {}, row {} is a wall", cell.column, cell.row).into())
}

fn list(world: &mut World, kind: Kind) -> Array {
    Actor::all(world, kind).into_iter().map(Dynamic::from).collect()
}

pub fn register(api: &mut Api) {
    let describe = |actor: &mut Actor| format!("{} {}", actor.kind, actor.order.0);
    api.engine
        .register_type_with_name::<Actor>("actor")
        .register_fn("to_string", describe)
        .register_fn("to_debug", describe)
        .register_fn("==", |a: Actor, b: Actor| a == b)
        .register_fn("!=", |a: Actor, b: Actor| a != b);
    functions! { api, world;
        fn rat() { Actor { kind: Kind::Rat, order: Order(0) } }
        fn red_rats() { list(world, Kind::RedRat) }
        fn cats() { list(world, Kind::Cat) }
        fn cheeses() { list(world, Kind::Cheese) }
        fn stars() { list(world, Kind::Star) }
        fn add_red_rat(column: i64, row: i64) { Actor::add(world, Kind::RedRat, cell(column, row)?)? }
        fn add_cat(column: i64, row: i64) { Actor::add(world, Kind::Cat, cell(column, row)?)? }
        fn add_cheese(column: i64, row: i64) { Actor::add(world, Kind::Cheese, cell(column, row)?)? }
        fn add_star(column: i64, row: i64) { Actor::add(world, Kind::Star, cell(column, row)?)? }

        fn get kind(actor: &mut Actor) { actor.kind.to_string() }
        fn get id(actor: &mut Actor) { i64::from(actor.order.0) }
        fn get exists(actor: &mut Actor) { actor.find(world).is_ok() }
        fn get column(actor: &mut Actor) { i64::from(actor.position(world)?.cell().column) }
        fn get row(actor: &mut Actor) { i64::from(actor.position(world)?.cell().row) }
        fn get x(actor: &mut Actor) { i64::from(actor.position(world)?.x) }
        fn get y(actor: &mut Actor) { i64::from(actor.position(world)?.y) }
        fn get aligned(actor: &mut Actor) { actor.position(world)?.is_aligned() }
        fn get heading(actor: &mut Actor) { heading_name(actor.part::<Runner>(world, "heading")?.heading) }
        fn set heading(actor: &mut Actor, heading: &str) {
            let (heading, aligned) = (heading_named(heading)?, actor.position(world)?.is_aligned());
            let mut runner = actor.part::<Runner>(world, "heading")?;
            if !aligned && ![runner.heading, runner.heading.opposite()].contains(&heading) {
                return Err("between two cells a rat can only turn back; `aligned` tells".into());
            }
            (runner.heading, runner.facing) = (heading, heading);
        }
        fn get stun(actor: &mut Actor) { i64::from(actor.part::<RedRat>(world, "stun")?.stun) }
        fn set stun(actor: &mut Actor, moves: i64) { actor.part::<RedRat>(world, "stun")?.stun = within("stun", moves, 0..=9999)?; }
        fn get double(actor: &mut Actor) { actor.part::<Cheese>(world, "double")?.double }
        fn set double(actor: &mut Actor, double: bool) { actor.part::<Cheese>(world, "double")?.double = double; }

        fn move_to(actor: Actor, column: i64, row: i64) {
            let at = floor(world, cell(column, row)?)?;
            actor.place(world, at)?;
        }
        fn step(actor: Actor, heading: &str) { actor.step(world, heading_named(heading)?)? }
        fn remove(actor: Actor) {
            if actor.kind == Kind::Rat {
                return Err("the rat cannot be removed".into());
            }
            let entity = actor.find(world)?;
            world.despawn(entity);
            actor.shown(world);
        }
    }
}
