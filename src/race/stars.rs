//! The star screen, which the rat drops to stun red rats.

use bevy::ecs::prelude::*;

use super::clock::Clock;
use super::draw::window;
use super::movement::Move;
use super::{Cue, Life, Order, Rat, Runner, Star, ThisRound};
use crate::c64::sid::SidBus;
use crate::maze::Position;

/// A burst waits through the moves that cannot drop a star.
pub fn drop_one(
    mut commands: Commands,
    rat: Single<(&Position, &Runner), With<Rat>>,
    stars: Query<(Entity, &Order), With<Star>>,
    round: Res<ThisRound>,
    mut clock: Clock,
    mut sid: ResMut<SidBus>,
) {
    let (position, behind) = (*rat.0, rat.1.heading.opposite());
    let (life, rules) = (&mut *clock.life, &clock.book.rules);
    let steady = position.is_aligned() && life.last_move != Move::Turn;
    if !steady || round.speed_run || life.time == 0 || !window::is_open(&clock.screen, behind) {
        return;
    }
    if life.burst == 0 && life.fire {
        life.burst = rules.burst;
    }
    let Some(left) = life.burst.checked_sub(1) else { return };
    life.burst = left;

    if stars.count() >= rules.most_stars as usize
        && let Some((oldest, _)) = stars.iter().min_by_key(|&(_, order)| order)
    {
        commands.entity(oldest).despawn();
    }
    let at = position.step(behind).step(behind);
    commands.spawn((
        Star { expires: life.moves.wrapping_add(rules.star_moves) },
        at,
        Order::after(stars.iter().map(|(_, order)| order)),
    ));
    for _ in 0..rules.star_cost {
        clock.spend_unit();
    }
    clock.band.start_star(&mut sid, &clock.book.tunes);
    clock.cues.push(Cue::StarDropped(at));
}

pub fn expire(mut commands: Commands, stars: Query<(Entity, &Star)>, life: Res<Life>) {
    for (entity, _) in stars.iter().filter(|(_, star)| star.expires == life.moves) {
        commands.entity(entity).despawn();
    }
}
