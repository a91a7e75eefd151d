//! The figures round the window.

use bevy::ecs::prelude::*;

use super::glyphs;
use crate::c64::{CharScreen, Colour, Glyph, Place};
use crate::pack::{Phrase, Texts};
use crate::race::{Book, Life, Machine, Standing};

const LABELS: [(Phrase, Place); 7] = [
    (Phrase::Time, Place::new(1, 3)),
    (Phrase::HighScore, Place::new(1, 23)),
    (Phrase::Score, Place::new(4, 23)),
    (Phrase::Next, Place::new(8, 32)),
    (Phrase::Meal, Place::new(9, 32)),
    (Phrase::Round, Place::new(18, 32)),
    (Phrase::Footer, Place::new(23, 3)),
];
const BAR: Place = Place::new(1, 10);
const BAR_CELLS: u32 = 10;
const X2: Place = Place::new(10, 37);
const SPARE_RATS: Place = Place::new(13, 32);
const SPARE_RATS_ACROSS: i32 = 4;
const MOST_SPARE_RATS_SHOWN: i32 = 8;
// Numbers are placed by their last digit.
const HIGH_SCORE: Place = Place::new(2, 30);
const SCORE: Place = Place::new(5, 30);
const NEXT_MEAL: Place = Place::new(10, 35);
const ROUND: Place = Place::new(19, 36);

pub fn draw(
    mut screen: ResMut<CharScreen>,
    book: Res<Book>,
    machine: Res<Machine>,
    standing: Res<Standing>,
    life: Res<Life>,
) {
    let screen = &mut *screen;
    screen.fill(Place::new(0, 0)..Place::new(CharScreen::ROWS, CharScreen::COLUMNS), glyphs::SOLID, Colour::BLUE);
    for (phrase, place) in LABELS {
        screen.write(place, glyphs::text(book.texts.get(phrase)));
    }
    time_bar(screen, life.time, book.rules.time);
    scores(screen, machine.high_score, standing.score);
    next_meal(screen, life.next_meal(&book.rules));
    number(screen, ROUND, standing.round, 1);
    spare_rats(screen, standing.lives);
}

fn number(screen: &mut CharScreen, last_digit: Place, value: u32, fewest_digits: u32) {
    for power in 0..digits(value).max(fewest_digits) {
        let digit = value / 10u32.pow(power) % 10;
        screen.set_glyph(last_digit.offset(0, -(power as i32)), Glyph(b'0' + digit as u8));
    }
}

fn digits(value: u32) -> u32 {
    value.checked_ilog10().unwrap_or(0) + 1
}

pub fn scores(screen: &mut CharScreen, high_score: u32, score: u32) {
    number(screen, HIGH_SCORE, high_score, 2);
    number(screen, SCORE, score, 2);
}

pub fn rub_out_score(screen: &mut CharScreen, score: u32) {
    let width = digits(score);
    screen.write(SCORE.offset(0, 1 - width as i32), (0..width).map(|_| glyphs::SOLID));
}

pub fn next_meal(screen: &mut CharScreen, points: u32) {
    // A pack's five-digit meal goes into the gap on the right, not into the radar.
    number(screen, NEXT_MEAL.offset(0, (points > 9999).into()), points, 1);
}

/// A pixel column to a unit, when `full` is the original's 80. The last column is never open.
pub fn time_bar(screen: &mut CharScreen, time: u32, full: u32) {
    let open_columns = (time * BAR_CELLS * 8).div_ceil(full).min(BAR_CELLS * 8 - 1);
    for cell in 0..BAR_CELLS {
        let glyph = match open_columns.saturating_sub(cell * 8) {
            0 => glyphs::SOLID,
            open @ ..8 => Glyph(glyphs::BAR.0 + open as u8),
            _ => glyphs::BAR,
        };
        screen.put(BAR.offset(0, cell as i32), glyph, Colour::BLACK);
    }
}

pub fn x2(screen: &mut CharScreen, texts: &Texts, lit: bool) {
    screen.write(X2, glyphs::text(texts.get(Phrase::Doubled)).map(|glyph| if lit { glyph } else { glyphs::SOLID }));
}

pub fn spare_rats(screen: &mut CharScreen, lives: u32) {
    for spare in 0..MOST_SPARE_RATS_SHOWN {
        let tile = if spare + 1 < lives as i32 { glyphs::SPARE_RAT } else { [[glyphs::SOLID; 2]; 2] };
        let corner = SPARE_RATS.offset(spare / SPARE_RATS_ACROSS * 2, spare % SPARE_RATS_ACROSS * 2);
        for (row, pair) in (0..).zip(tile) {
            screen.write(corner.offset(row, 0), pair);
        }
    }
}
