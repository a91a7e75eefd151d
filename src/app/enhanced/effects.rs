//! Crumbs, dust, confetti and rising scores, set off by the game's cues.

use std::f32::consts::TAU;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::moment::{Moment, place_of};
use super::{Depth, Part};
use crate::app::display::{Layer, Shown};
use crate::app::session::{Jumped, Session, Ticked};
use crate::app::skin::{CYAN, GOLD, INK, NIGHT, RED, Skin};
use crate::pack::ClipName;
use crate::race::{Cue, Phase};

pub fn plugin(app: &mut App) {
    app.add_observer(set_off);
    app.add_systems(Update, (clear.run_if(on_message::<Jumped>).in_set(Part::Build), fly.in_set(Part::Animate)));
}

/// It is thrown, slows down, falls, and fades at the end of its life.
#[derive(Component, Clone, Copy)]
#[require(Transform)]
struct Particle {
    born: f64,
    seconds: f32,
    from: Vec2,
    /// How far the throw carries it.
    reach: Vec2,
    fall: f32,
    clip: Option<ClipName>,
}

#[derive(SystemParam)]
struct Thrower<'w, 's> {
    commands: Commands<'w, 's>,
    session: Res<'w, Session>,
    skin: Res<'w, Skin>,
}

impl Thrower<'_, '_> {
    fn particle(&self, from: Vec2, reach: Vec2, seconds: f32) -> Particle {
        let game = self.session.game();
        Particle {
            born: game.ticks() as f64 * game.tick_length().as_secs_f64(),
            seconds,
            from,
            reach,
            fall: 0.0,
            clip: None,
        }
    }

    fn throw(&mut self, clip: ClipName, particle: Particle, color: Color) {
        let sprite = Sprite { color, ..Sprite::from_image(self.skin.clip(clip).image.clone()) };
        self.commands.spawn((Particle { clip: Some(clip), ..particle }, sprite, Layer::Stage.layers()));
    }

    fn burst(&mut self, clip: ClipName, from: Vec2, count: usize, radius: f32, seconds: f32, colours: &[Color]) {
        for (index, &colour) in colours.iter().cycle().take(count).enumerate() {
            let reach = Vec2::from_angle((index as f32 + fastrand::f32()) * TAU / count as f32)
                * radius
                * (0.4 + 0.6 * fastrand::f32());
            let particle = self.particle(from, reach, seconds * (0.7 + 0.3 * fastrand::f32()));
            self.throw(clip, Particle { fall: radius / 3.0, ..particle }, colour);
        }
    }

    fn puff(&mut self, at: Vec2) {
        let particle = self.particle(at, Vec2::ZERO, self.skin.clip(ClipName::Dust).seconds() as f32);
        self.throw(ClipName::Dust, particle, Color::WHITE);
    }

    fn score(&mut self, at: Vec2, points: u32, colour: Color) {
        let particle = self.particle(at + Vec2::Y * 14.0, Vec2::Y * 26.0, 0.9);
        let digits = |colour| (Text2d::new(points.to_string()), self.skin.font(2, colour), Layer::Stage.layers());
        let outline = [(-2.0, 0.0), (2.0, 0.0), (0.0, -2.0), (0.0, 2.0), (2.0, -2.0)]
            .map(|(x, y)| (digits(NIGHT), Transform::from_xyz(x, y, -0.5)));
        self.commands.spawn((particle, digits(colour), Children::spawn(SpawnIter(outline.into_iter()))));
    }
}

fn set_off(_: On<Ticked>, mut thrower: Thrower, session: Res<Session>, shown: Res<Shown>) {
    let (game, white) = (session.game(), &[Color::WHITE]);
    let rat = place_of(game.rat().0);
    for &cue in game.cues().iter().filter(|_| shown.enhanced) {
        match cue {
            Cue::Eaten { at, points, double } => {
                thrower.burst(ClipName::Crumb, place_of(at), 14, 34.0, 0.6, white);
                thrower.burst(ClipName::Sparkle, place_of(at), if double { 16 } else { 0 }, 70.0, 0.9, &[GOLD, INK]);
                thrower.score(place_of(at), points, if game.life().doubling { CYAN } else { GOLD });
            }
            Cue::StarDropped(at) => thrower.burst(ClipName::Sparkle, place_of(at), 5, 20.0, 0.4, white),
            Cue::Stunned(at) => thrower.puff(place_of(at)),
            Cue::BonusRat => thrower.burst(ClipName::Life, rat, 8, 80.0, 1.1, white),
            Cue::Entered(Phase::Caught) => {
                thrower.puff(rat);
                thrower.burst(ClipName::Sparkle, rat, 14, 60.0, 0.7, &[INK, GOLD]);
                thrower.throw(
                    ClipName::Eeek,
                    thrower.particle(rat + Vec2::Y * 16.0, Vec2::Y * 34.0, 1.6),
                    Color::WHITE,
                );
            }
            Cue::Entered(Phase::Cleared) => {
                thrower.burst(ClipName::Confetti, rat, 110, 190.0, 2.6, &[GOLD, CYAN, RED, INK])
            }
            _ => {}
        }
    }
}

fn clear(mut commands: Commands, particles: Query<Entity, With<Particle>>) {
    particles.iter().for_each(|particle| commands.entity(particle).despawn());
}

fn fly(
    mut commands: Commands,
    mut particles: Query<(Entity, &Particle, &mut Transform, Option<&mut Sprite>)>,
    moment: Res<Moment>,
    skin: Res<Skin>,
) {
    for (entity, particle, mut transform, sprite) in &mut particles {
        let age = (moment.seconds - particle.born).max(0.0);
        let spent = age as f32 / particle.seconds;
        if spent >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let place =
            particle.from + particle.reach * (1.0 - (1.0 - spent).powi(5)) - Vec2::Y * particle.fall * spent * spent;
        let in_front = if matches!(particle.clip, None | Some(ClipName::Eeek)) { 2.0 } else { 1.0 };
        transform.translation = place.round().extend(Depth::Effects.z() + in_front);
        if let Some((mut sprite, clip)) = sprite.zip(particle.clip) {
            sprite.rect = Some(skin.clip(clip).frame(age, 0));
            sprite.color.set_alpha(((1.0 - spent) * 5.0).min(1.0));
        }
    }
}
