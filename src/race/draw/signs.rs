//! What fills the window between games and rounds: the title, the SPEED RUN banner and GAME OVER.

use bevy::ecs::prelude::*;

use super::{glyphs, window};
use crate::c64::{CharScreen, Colour, Place};
use crate::maze::Heading;
use crate::pack::{Phrase, Texts};
use crate::race::Book;

const TITLE: [(Phrase, Place); 9] = [
    (Phrase::Push, Place::new(5, 6)),
    (Phrase::ToRun, Place::new(7, 5)),
    (Phrase::BonusRat, Place::new(9, 6)),
    (Phrase::BonusScore, Place::new(10, 5)),
    (Phrase::Title, Place::new(12, 6)),
    (Phrase::Star, Place::new(17, 5)),
    (Phrase::Screen, Place::new(18, 5)),
    (Phrase::Move, Place::new(18, 14)),
    (Phrase::Rat, Place::new(19, 14)),
];
const STEERING_KEYS: [(&str, Place); 4] =
    [("P", Place::new(15, 15)), ("L", Place::new(16, 14)), (";", Place::new(16, 16)), (".", Place::new(17, 15))];
const LAMPS: [Place; 2] = [Place::new(5, 4), Place::new(5, 11)];
/// The window row along which the banner's red rat runs.
const BANNER_ROW: i32 = 5;
pub const BANNER_STEPS: u32 = 20;

pub fn draw_title(mut screen: ResMut<CharScreen>, book: Res<Book>) {
    screen.fill(window::AREA, glyphs::SOLID, Colour::BLACK);
    for (phrase, place) in TITLE {
        let text = book.texts.get(phrase);
        // A pack's longer text moves left to stay in the window.
        let column = place.column.min(window::AREA.end.column - text.chars().count() as i32);
        screen.write(Place { column, ..place }, glyphs::text(text));
    }
    screen.write(Place::new(14, 3), glyphs::text(&"-".repeat(window::SIDE as usize)));
    screen.write(Place::new(16, 4), glyphs::text("S"));
    for (key, place) in STEERING_KEYS {
        screen.write(place, glyphs::bright(key));
    }
}

pub fn light_lamps(screen: &mut CharScreen, colour: Colour) {
    LAMPS.into_iter().for_each(|lamp| screen.set_colour(lamp, colour));
}

pub fn open_banner(mut screen: ResMut<CharScreen>) {
    screen.background = Colour::YELLOW;
    screen.fill(window::AREA, glyphs::EMPTY, Colour::RED);
}

/// A red rat runs to the left, and the words appear under its tail.
pub fn draw_banner_step(screen: &mut CharScreen, step: u32, texts: &Texts, number: u32) {
    let rat = Place::new(BANNER_ROW, window::SIDE - 1 - step as i32);
    window::stamp(screen, rat, glyphs::rat(Heading::Left), Colour::RED);
    let tail = rat.offset(0, 2);
    let letter = glyphs::bright(texts.get(Phrase::SpeedRun)).nth(tail.column as usize);
    window::put(screen, tail, glyphs::EMPTY, Colour::RED);
    window::put(screen, tail.offset(1, 0), letter.unwrap_or(glyphs::EMPTY), Colour::RED);
    if step == BANNER_STEPS - 2 {
        screen.write(Place::new(11, 10), glyphs::bright(texts.get(Phrase::Number)));
        screen.write(Place::new(11, 13), glyphs::text(&number.to_string()));
    }
}

pub fn draw_game_over(mut screen: ResMut<CharScreen>, book: Res<Book>) {
    for (phrase, row) in [(Phrase::Game, 11), (Phrase::Over, 12)] {
        for (column, glyph) in (10..).zip(glyphs::bright(book.texts.get(phrase))) {
            screen.put(Place::new(row, column), glyph, Colour::BLACK);
        }
    }
}
