//! A sprite for each actor near the view, matched to it by its kind and order.

use std::collections::HashMap;
use std::f32::consts::TAU;

use bevy::prelude::*;

use super::moment::{Glide, Moment, place_of};
use super::{CELL, Depth, Part, VIEW_SIDE};
use crate::app::display::Layer;
use crate::app::session::{Ghost, Session};
use crate::app::skin::Skin;
use crate::game::Game;
use crate::pack::ClipName;
use crate::race::Phase;

/// A star fades over its last so many moves.
const FADING_MOVES: f32 = 14.0;
const SPIN_PER_SECOND: f64 = 14.0;
const BLINK_EVERY_SECONDS: f64 = 3.1;
const BLINK_SECONDS: f64 = 0.16;
/// How fast something that a mod has nudged slides to its new place, in pixels a second.
const SLIDE_SPEED: f32 = 130.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, pose_puppets.in_set(Part::Animate));
}

#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
enum Puppet {
    Rat,
    Ghost,
    RedRat(u32),
    Dizzy(u32),
    Cat(u32),
    Cheese(u32),
    Star(u32),
}

struct Pose {
    clip: ClipName,
    row: u32,
    seconds: f64,
    place: Vec2,
    z: f32,
    colour: Color,
}

impl Pose {
    fn new(clip: ClipName, place: Vec2, depth: Depth, seconds: f64) -> Self {
        Self { clip, row: 0, seconds, place, z: depth.z(), colour: Color::WHITE }
    }

    fn running(clip: ClipName, glide: &Glide, depth: Depth, seconds: f64) -> Self {
        Self { row: glide.direction, ..Self::new(clip, glide.place, depth, if glide.moving { seconds } else { 0.0 }) }
    }
}

fn poses(game: &Game, ghost: Option<&Game>, moment: &Moment) -> HashMap<Puppet, Pose> {
    let (rat, caught) = (moment.rat(game), matches!(game.phase(), Phase::Caught | Phase::Over));
    // Each actor's animation is out of step with its neighbours'.
    let own_time = |order: u32| moment.seconds + f64::from(order) * 0.37;
    let mut poses = HashMap::new();

    let hero = match game.phase() {
        _ if caught && !rat.moving => Pose::new(ClipName::RatCaught, rat.place, Depth::Rat, moment.seconds),
        Phase::Cleared if !rat.moving => {
            let hop = (moment.phase_ticks * TAU / 48.0).sin().abs() * 7.0;
            Pose { row: 4, ..Pose::new(ClipName::Rat, rat.place + Vec2::Y * hop, Depth::Rat, moment.seconds) }
        }
        _ => Pose::running(ClipName::Rat, &rat, Depth::Rat, moment.seconds),
    };
    poses.insert(Puppet::Rat, hero);
    if let Some(ghost) = ghost {
        let pose = Pose::running(ClipName::Rat, &moment.rat(ghost), Depth::Ghost, moment.seconds);
        poses.insert(Puppet::Ghost, Pose { colour: Color::linear_rgba(2.5, 2.5, 2.5, 0.3), ..pose });
    }

    for (red_rat, runner) in game.red_rats() {
        let (order, glide) = (red_rat.order.0, moment.red_rat(game, red_rat.position, runner));
        let mut pose = Pose::running(ClipName::RedRat, &glide, Depth::RedRats, own_time(order));
        pose.z -= order as f32 * 0.01;
        if caught && red_rat.position == game.rat().0 {
            // It stops short, so that it can be seen who did it.
            let forward = place_of(red_rat.position.step(runner.heading)) - place_of(red_rat.position);
            pose.place -=
                forward * 1.25 * if game.phase() == Phase::Caught { (moment.phase_ticks / 8.0).min(1.0) } else { 1.0 };
        } else if red_rat.kind.stun > 0 && !glide.moving {
            pose.row = (own_time(order) * SPIN_PER_SECOND) as u32 % 8;
            poses.insert(
                Puppet::Dizzy(order),
                Pose::new(ClipName::Dizzy, glide.place + Vec2::Y * 10.0, Depth::Effects, own_time(order)),
            );
        }
        poses.insert(Puppet::RedRat(order), pose);
    }

    for cat in game.cats() {
        let (place, seconds) = (place_of(cat.position), own_time(cat.order.0));
        let toward = rat.place - place;
        let pose = |clip| Pose::new(clip, place, Depth::Cats, seconds);
        let pose = match toward.length() / CELL {
            // It has the rat between its paws.
            ..0.6 if caught => Pose { place: place + Vec2::Y * 14.0, ..pose(ClipName::CatPounce) },
            ..1.6 => pose(ClipName::CatPounce),
            _ if seconds % BLINK_EVERY_SECONDS < BLINK_SECONDS => pose(ClipName::CatBlink),
            _ => Pose { row: (toward.x.atan2(toward.y) * 8.0 / TAU + 8.5) as u32 % 8, ..pose(ClipName::Cat) },
        };
        poses.insert(Puppet::Cat(cat.order.0), pose);
    }
    for cheese in game.cheeses() {
        let clip = if cheese.kind.double { ClipName::DoubleCheese } else { ClipName::Cheese };
        poses.insert(
            Puppet::Cheese(cheese.order.0),
            Pose::new(clip, place_of(cheese.position), Depth::Items, own_time(cheese.order.0)),
        );
    }
    for star in game.stars() {
        let strength = (star.kind.expires.wrapping_sub(game.life().moves) as f32 / FADING_MOVES).min(1.0);
        let pose = Pose::new(ClipName::Star, place_of(star.position), Depth::Items, own_time(star.order.0));
        poses.insert(
            Puppet::Star(star.order.0),
            Pose { colour: Color::WHITE.with_alpha(0.1 + 0.9 * strength), z: pose.z + 1.0, ..pose },
        );
    }
    poses.retain(|_, pose| (pose.place - moment.focus).abs().max_element() < VIEW_SIDE as f32 / 2.0 + CELL);
    poses
}

/// Where a puppet is, before it is put on a whole pixel.
#[derive(Component)]
struct Place(Vec2);

fn pose_puppets(
    mut commands: Commands,
    mut puppets: Query<(Entity, &Puppet, &mut Place, &mut Sprite, &mut Transform)>,
    session: Res<Session>,
    ghost: Res<Ghost>,
    moment: Res<Moment>,
    skin: Res<Skin>,
    time: Res<Time>,
) {
    let mut poses = poses(session.game(), ghost.game(), &moment);
    let parts = |pose: &Pose, place: Vec2| {
        let clip = skin.clip(pose.clip);
        let sprite = Sprite {
            rect: Some(clip.frame(pose.seconds, pose.row)),
            color: pose.colour,
            ..Sprite::from_image(clip.image.clone())
        };
        (sprite, Transform::from_translation(moment.snap(place).extend(pose.z)))
    };
    for (entity, puppet, mut place, mut sprite, mut transform) in &mut puppets {
        let Some(pose) = poses.remove(puppet) else {
            commands.entity(entity).despawn();
            continue;
        };
        let slides = matches!(puppet, Puppet::Cat(_) | Puppet::Cheese(_) | Puppet::Star(_))
            && place.0.distance(pose.place) < CELL;
        place.0 = if slides { place.0.move_towards(pose.place, SLIDE_SPEED * time.delta_secs()) } else { pose.place };
        (*sprite, *transform) = parts(&pose, place.0);
    }
    for (puppet, pose) in poses {
        commands.spawn((puppet, Place(pose.place), parts(&pose, pose.place), Layer::Stage.layers()));
    }
}
