//! The red rats, which chase.

use bevy::ecs::prelude::*;

use super::actors::in_order;
use super::{Book, Cat, Cue, Cues, Life, Machine, Order, Rat, RedRat, Runner, Star, ThisRound};
use crate::maze::{Heading, Position, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    fn other(self) -> Self {
        if self == Self::Horizontal { Self::Vertical } else { Self::Horizontal }
    }

    fn level(self, from: Position, rat: Position) -> bool {
        if self == Self::Horizontal { from.x == rat.x } else { from.y == rat.y }
    }

    fn toward(self, from: Position, rat: Position) -> Heading {
        match self {
            Self::Horizontal if rat.x < from.x => Heading::Left,
            Self::Horizontal => Heading::Right,
            Self::Vertical if rat.y < from.y => Heading::Up,
            Self::Vertical => Heading::Down,
        }
    }
}

pub fn count_down(mut life: ResMut<Life>, round: Res<ThisRound>, mut cues: ResMut<Cues>) {
    if life.red_rats.as_mut().is_some_and(|countdown| countdown.tick(round.red_rat_pace)) {
        cues.push(Cue::RedRatsMove);
    }
}

/// Red rats never plan a route: they close the gap along one axis, then along the other.
pub fn wish(
    mut red_rats: Query<(&Order, &RedRat, &Position, &mut Runner)>,
    rat: Single<&Position, With<Rat>>,
    mut machine: ResMut<Machine>,
) {
    for (order, red_rat, &from, mut runner) in &mut red_rats {
        if from.is_aligned() && red_rat.stun == 0 {
            let slot = order.0 as usize % machine.chase_axes.len();
            let axis = &mut machine.chase_axes[slot];
            if axis.level(from, **rat) {
                *axis = axis.other();
            }
            runner.wish = Some(axis.toward(from, **rat));
        }
    }
}

/// They move highest number first, and each may bump into one that has or has not moved yet.
pub fn advance(
    mut red_rats: Query<(&Order, (&mut RedRat, &mut Position, &mut Runner))>,
    cats: Query<&Position, (With<Cat>, Without<RedRat>)>,
    stars: Query<&Position, (With<Star>, Without<RedRat>)>,
    book: Res<Book>,
    round: Res<ThisRound>,
    mut cues: ResMut<Cues>,
) {
    let (rules, layout) = (&book.rules, round.layout(&book));
    let mut pack: Vec<_> = in_order(&mut red_rats).collect();
    for index in (0..pack.len()).rev() {
        let (red_rat, position, runner) = &mut pack[index];
        if red_rat.stun > 0 {
            runner.facing = Heading::Up.turned(red_rat.stun);
            runner.before = (**position, runner.heading);
            red_rat.stun -= 1;
            continue;
        }
        let cell = position.cell();
        runner.advance(position, |heading| layout.terrain(cell.next(heading)) == Terrain::Floor);

        let at = **position;
        let stun = if cats.iter().any(|&cat| cat == at) {
            rules.cat_stun
        } else if stars.iter().any(|&star| star == at) {
            rules.star_stun
        } else if pack.iter().filter(|(_, other, _)| **other == at).count() > 1 {
            rules.bump_stun
        } else {
            continue;
        };
        pack[index].0.stun = stun;
        cues.push(Cue::Stunned(at));
    }
}
