//! The player's rat.

use bevy::ecs::prelude::*;

use super::draw::window;
use super::{Cat, Cue, Cues, Life, Phase, Progress, Rat, RedRat, Runner};
use crate::c64::{CharScreen, Controls};
use crate::maze::{Heading, Position};

/// The control that asks for a heading.
pub fn steer(heading: Heading) -> Controls {
    [Controls::UP, Controls::RIGHT, Controls::DOWN, Controls::LEFT][heading as usize]
}

pub fn count_down(mut life: ResMut<Life>, mut cues: ResMut<Cues>) {
    let pace = life.pace;
    if life.rat.tick(pace) {
        life.stride = pace;
        life.moves = life.moves.wrapping_add(1);
        cues.push(Cue::RatMoves);
    }
}

/// The controls count only while the rat is squarely on a cell.
pub fn read_controls(
    rat: Single<(&Position, &mut Runner), With<Rat>>,
    controls: Res<Controls>,
    mut life: ResMut<Life>,
    mut cues: ResMut<Cues>,
) {
    let (position, mut runner) = rat.into_inner();
    if position.is_aligned() {
        runner.wish = Heading::ALL.into_iter().find(|&heading| controls.contains(steer(heading)));
        life.fire = controls.contains(Controls::FIRE);
        cues.push(Cue::ControlsRead);
    }
}

pub fn advance(rat: Single<(&mut Position, &mut Runner), With<Rat>>, screen: Res<CharScreen>, mut life: ResMut<Life>) {
    let (mut position, mut runner) = rat.into_inner();
    life.last_move = runner.advance(&mut position, |heading| window::is_open(&screen, heading));
}

/// Only the very same half-cell counts, so a red rat can be brushed past.
pub fn catch(
    rat: Single<&Position, With<Rat>>,
    enemies: Query<&Position, Or<(With<Cat>, With<RedRat>)>>,
    mut progress: ResMut<Progress>,
) {
    if enemies.iter().any(|enemy| enemy == *rat) {
        progress.go_to(Phase::Caught);
    }
}
