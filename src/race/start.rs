//! How a game begins. With the rulebook and the controls of each tick, this decides all of it.

use std::sync::Arc;

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Blip, Life, Machine, Order};
use crate::c64::sid::SidBus;
use crate::c64::{CharScreen, Colour};
use crate::files::Packed;
use crate::maze::Position;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    pub round: u32,
    /// The column and row at which the rat starts, in place of the maze's own start.
    pub cell: Option<(u8, u8)>,
    /// To beat, if it is above the rules' own.
    pub high_score: u32,
    /// For scripts' random numbers.
    pub seed: u32,
    /// Nothing for the first game after power-on.
    pub carried: Option<Arc<Carried>>,
}

impl Default for Start {
    fn default() -> Self {
        Self { round: 1, cell: None, high_score: 0, seed: 0, carried: None }
    }
}

/// What one game leaves to the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub(super) machine: Machine,
    /// These stay on show through the next title screen, and decide nothing.
    time: u16,
    blips: Vec<(Blip, u8, u8)>,
    screen: Packed,
}

/// So that this game can be played again without those before it.
pub fn remember(
    mut start: ResMut<Start>,
    machine: Res<Machine>,
    life: Res<Life>,
    mut screen: ResMut<CharScreen>,
    mut sid: ResMut<SidBus>,
    blips: Query<(&Blip, &Order, &Position)>,
) {
    // A game that was given up may have left a note sounding or a banner's colour.
    super::sound::stop_all(&mut sid);
    screen.background = Colour::WHITE;
    let mut blips: Vec<_> = blips.iter().collect();
    blips.sort_by_key(|&(blip, order, _)| (blip, order));
    start.carried = Some(Arc::new(Carried {
        machine: machine.clone(),
        time: life.time as u16,
        blips: blips.into_iter().map(|(&blip, _, at)| (blip, at.x as u8, at.y as u8)).collect(),
        screen: Packed(screen.to_bytes()),
    }));
}

pub fn restore_leftovers(
    mut commands: Commands,
    start: Res<Start>,
    mut life: ResMut<Life>,
    mut screen: ResMut<CharScreen>,
) {
    let Some(carried) = &start.carried else { return };
    life.time = carried.time.into();
    screen.load_bytes(&carried.screen.0);
    for (order, &(blip, x, y)) in (0..1000).zip(&carried.blips) {
        commands.spawn((blip, Order(order), Position { x: x.into(), y: y.into() }));
    }
}
