//! What there is in a race. Each actor also has a [`Position`] and an [`Order`].

use bevy::ecs::prelude::*;

use crate::maze::{Heading, Position};

/// An actor's number among its kind, from 0. The rules go by it, never by the order of a query.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Order(pub u32);

#[derive(Component, Clone, Copy, Debug)]
pub struct Rat;

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct RedRat {
    /// How many more moves it will miss.
    pub stun: u32,
}

/// How the rat or a red rat is going.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Runner {
    pub heading: Heading,
    /// The way that it is drawn.
    pub facing: Heading,
    pub wish: Option<Heading>,
    /// Where it was, and how it was heading, before its last move. The rules do not read this; a look glides from it.
    pub before: (Position, Heading),
}

impl Runner {
    pub fn at(position: Position) -> Self {
        Self { before: (position, Heading::Up), ..Self::default() }
    }
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Cat;

#[derive(Component, Clone, Copy, Debug)]
pub struct Cheese {
    pub double: bool,
}

#[derive(Component, Clone, Copy, Debug)]
pub struct Star {
    /// The number of the rat's move on which it vanishes.
    pub expires: u32,
}

/// A mark on the radar. It is an actor of its own because it outlives the rat that it stands for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Blip {
    Rat,
    RedRat,
}

impl Order {
    /// The order for a newcomer to a kind.
    pub fn after<'a>(others: impl IntoIterator<Item = &'a Self>) -> Self {
        Self(others.into_iter().max().map_or(0, |last| last.0.saturating_add(1)))
    }
}

/// The items of a query that begins with an [`Order`], lowest first.
pub fn in_order<'a, T>(items: impl IntoIterator<Item = (&'a Order, T)>) -> impl DoubleEndedIterator<Item = T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable_by_key(|&(order, _)| *order);
    items.into_iter().map(|(_, item)| item)
}
