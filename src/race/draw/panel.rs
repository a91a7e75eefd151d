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
    number(screen, ROUND, &standing.round.to_string());
    spare_rats(screen, standing.lives);
}

fn number(screen: &mut CharScreen, last_digit: Place, digits: &str) {
    screen.write(last_digit.offset(0, 1 - digits.len() as i32), glyphs::text(digits));
}

pub fn scores(screen: &mut CharScreen, high_score: u32, score: u32) {
    number(screen, HIGH_SCORE, &format!("{high_score:02}"));
    number(screen, SCORE, &format!("{score:02}"));
}

pub fn rub_out_score(screen: &mut CharScreen, score: u32) {
    number(screen, SCORE, &" ".repeat(score.to_string().len()));
}

pub fn next_meal(screen: &mut CharScreen, points: u32) {
    // A pack's five-digit meal goes into the gap on the right, not into the radar.
    number(screen, NEXT_MEAL.offset(0, (points > 9999).into()), &points.to_string());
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
