//! Eating, and the score.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;

use super::draw::{panel, radar};
use super::{Band, Book, Cheese, Countdown, Cue, Cues, Life, Machine, Phase, Progress, Rat, Standing};
use crate::c64::CharScreen;
use crate::maze::Position;

const X2_BLINK_TICKS: u32 = 20;

#[derive(SystemParam)]
pub struct Scoreboard<'w> {
    book: Res<'w, Book>,
    standing: ResMut<'w, Standing>,
    machine: ResMut<'w, Machine>,
    pub screen: ResMut<'w, CharScreen>,
    pub cues: ResMut<'w, Cues>,
}

impl Scoreboard<'_> {
    pub fn take(&mut self, points: u32) {
        panel::rub_out_score(&mut self.screen, self.standing.score);
        self.standing.score = self.standing.score.saturating_sub(points);
    }

    pub fn add(&mut self, points: u32) {
        let standing = &mut *self.standing;
        standing.score = standing.score.saturating_add(points);
        if standing.score >= self.book.rules.bonus_rat_score && !standing.bonus_rat_given {
            standing.bonus_rat_given = true;
            standing.lives += 1;
            panel::spare_rats(&mut self.screen, standing.lives);
            self.cues.push(Cue::BonusRat);
        }
        self.machine.high_score = self.machine.high_score.max(standing.score);
        panel::scores(&mut self.screen, self.machine.high_score, standing.score);
    }
}

/// Each slice is worth more than the last, until the rat is caught.
pub fn eat(
    mut commands: Commands,
    rat: Single<&Position, With<Rat>>,
    cheeses: Query<(Entity, &Cheese, &Position)>,
    book: Res<Book>,
    mut life: ResMut<Life>,
    mut band: ResMut<Band>,
    mut board: Scoreboard,
) {
    let Some((entity, &Cheese { double }, &at)) = cheeses.iter().find(|&(.., at)| at == *rat) else { return };
    commands.entity(entity).despawn();
    radar::rub_out_cheese(&mut board.screen, at);
    life.slices += 1;
    band.start_munch();
    if double {
        life.doubling = true;
        life.x2 = Some(Countdown(1));
        band.start_arpeggio();
    }
    let points = book.rules.cheese_points * life.slices * if life.doubling { book.rules.doubling } else { 1 };
    board.cues.push(Cue::Eaten { at, points, double });
    board.add(points);
    panel::next_meal(&mut board.screen, life.next_meal(&book.rules));
}

pub fn blink_x2(mut life: ResMut<Life>, mut machine: ResMut<Machine>, book: Res<Book>, mut screen: ResMut<CharScreen>) {
    if life.x2.as_mut().is_some_and(|countdown| countdown.tick(X2_BLINK_TICKS)) {
        machine.x2_lit = !machine.x2_lit;
        panel::x2(&mut screen, &book.texts, machine.x2_lit);
    }
}

/// Quirk: being caught comes first, so a rat caught on the last cheese clears the round with its next life.
pub fn clear_if_all_eaten(cheeses: Query<(), With<Cheese>>, mut progress: ResMut<Progress>) {
    if cheeses.is_empty() && !progress.is_leaving() {
        progress.go_to(Phase::Cleared);
    }
}
