//! Where things are between two ticks. It is worked out from the game alone, so it holds through any seek.

use bevy::prelude::*;

use super::{CELL, Part};
use crate::app::display::Layer;
use crate::app::session::{Session, is_running};
use crate::app::storage::Settings;
use crate::game::Game;
use crate::maze::Position;
use crate::race::{Phase, Runner};

const SHAKE_TICKS: f32 = 24.0;
const SHAKE_PIXELS: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Moment>();
    app.add_systems(Update, is_running.pipe(follow_rat).in_set(Part::Build));
}

#[derive(Resource, Default)]
pub struct Moment {
    /// How far it is from the last tick to the next.
    overstep: f32,
    /// Of game time, for animation.
    pub seconds: f64,
    /// Since the phase began.
    pub phase_ticks: f32,
    /// Where the middle of the view is, to a fraction of a pixel.
    pub focus: Vec2,
}

/// A rat on its way from where it was to where the rules already have it.
pub struct Glide {
    pub place: Vec2,
    /// One of eight, clockwise from up.
    pub direction: u32,
    pub moving: bool,
}

/// The middle of a tile, on the stage.
pub fn place_of(position: Position) -> Vec2 {
    Vec2::new(position.x as f32 + 1.0, -position.y as f32 - 1.0) * CELL / 2.0
}

impl Moment {
    pub fn rat(&self, game: &Game) -> Glide {
        let (position, runner) = game.rat();
        self.glide(game, position, runner, game.life().rat.0, game.life().stride)
    }

    pub fn red_rat(&self, game: &Game, position: Position, runner: Runner) -> Glide {
        self.glide(
            game,
            position,
            runner,
            game.life().red_rats.map_or(0, |countdown| countdown.0),
            game.round().red_rat_pace,
        )
    }

    /// It arrives just as its countdown fires, which for the rat is when the controls are read.
    fn glide(&self, game: &Game, position: Position, runner: Runner, ticks_to_go: u32, period: u32) -> Glide {
        // The countdowns stop when play does, and the last move is seen out.
        let since_stop = match game.phase() {
            Phase::Play => 0,
            Phase::Caught | Phase::Cleared => game.progress().ticks(),
            _ => ticks_to_go,
        };
        let done = (1.0 - (ticks_to_go as f32 - since_stop as f32 - self.overstep) / period as f32).clamp(0.0, 1.0);
        let (from, heading_before) = runner.before;
        let turn = [0.0, 2.0, 4.0, -2.0][(4 + runner.heading as usize - heading_before as usize) % 4];
        Glide {
            place: place_of(from).lerp(place_of(position), done),
            direction: (8.0 + 2.0 * f32::from(heading_before as u8) + turn * done).round() as u32 % 8,
            moving: runner.before != (position, runner.heading) && (done < 1.0 || game.phase() == Phase::Play),
        }
    }

    /// A whole pixel, rounded as seen from the view, so that what keeps pace with the rat does not tremble.
    pub fn snap(&self, place: Vec2) -> Vec2 {
        let offset = self.focus.round() - self.focus;
        (place + offset).round()
    }
}

fn follow_rat(
    In(running): In<bool>,
    mut moment: ResMut<Moment>,
    mut cameras: Query<(&Layer, &mut Transform)>,
    session: Res<Session>,
    settings: Res<Settings>,
    clock: Res<Time<Fixed>>,
) {
    let game = session.game();
    moment.overstep = if running { clock.overstep_fraction().min(1.0) } else { 0.0 };
    moment.seconds = (game.ticks() as f64 + f64::from(moment.overstep)) * game.tick_length().as_secs_f64();
    moment.phase_ticks = game.progress().ticks() as f32 + moment.overstep;
    moment.focus = moment.rat(game).place;

    let ticks = moment.phase_ticks;
    let shaking = game.phase() == Phase::Caught && !settings.reduce_flashing;
    let strength = if shaking { SHAKE_PIXELS * (1.0 - ticks / SHAKE_TICKS).max(0.0) } else { 0.0 };
    let shake = Vec2::new((ticks * 1.7).sin(), (ticks * 2.3).cos()) * strength;
    for (_, mut transform) in cameras.iter_mut().filter(|(layer, _)| **layer == Layer::Stage) {
        transform.translation = (moment.focus.round() + shake.round()).extend(0.0);
    }
}
