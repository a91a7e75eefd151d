//! What there is in a race. Each actor also has a [`Position`](crate::maze::Position) and an [`Order`].

use bevy::ecs::prelude::*;

use crate::maze::Heading;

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
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blip {
    Rat,
    RedRat,
}

/// The items of a query that begins with an [`Order`], lowest first.
pub fn in_order<'a, T>(items: impl IntoIterator<Item = (&'a Order, T)>) -> impl DoubleEndedIterator<Item = T> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable_by_key(|&(order, _)| *order);
    items.into_iter().map(|(_, item)| item)
}
