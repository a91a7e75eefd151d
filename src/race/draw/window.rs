//! The window on the maze: 18 x 18 characters, one to a half-cell, with the rat in the middle.

use std::ops::Range;

use bevy::ecs::prelude::*;

use super::glyphs::{self, Tile};
use crate::c64::{CharScreen, Colour, Glyph, Place};
use crate::maze::{Heading, Position, Terrain};
use crate::race::actors::in_order;
use crate::race::{Book, Cat, Cheese, Life, Order, Rat, RedRat, Runner, Star, ThisRound};

pub const SIDE: i32 = 18;
const CORNER: Place = Place::new(3, 3);
pub const AREA: Range<Place> = CORNER..CORNER.offset(SIDE, SIDE);
/// The rat's top left character. Like every place here, it is counted from the window's corner.
const MIDDLE: Place = Place::new(8, 8);
/// Red rats that will stay put at least this long are drawn again after each of the rat's moves.
const LONG_WAIT_TICKS: u32 = 9;

fn on_screen(place: Place) -> Place {
    CORNER.offset(place.row, place.column)
}

fn place_of(position: Position, rat: Position) -> Place {
    MIDDLE.offset(position.y - rat.y, position.x - rat.x)
}

pub fn put(screen: &mut CharScreen, place: Place, glyph: Glyph, colour: Colour) {
    if (0..SIDE).contains(&place.row) && (0..SIDE).contains(&place.column) {
        screen.put(on_screen(place), glyph, colour);
    }
}

fn put_pair(screen: &mut CharScreen, place: Place, [left, right]: [Glyph; 2], colour: Colour) {
    put(screen, place, left, colour);
    put(screen, place.offset(0, 1), right, colour);
}

pub fn stamp(screen: &mut CharScreen, place: Place, [top, bottom]: Tile, colour: Colour) {
    put_pair(screen, place, top, colour);
    put_pair(screen, place.offset(1, 0), bottom, colour);
}

/// Quirk: the rat feels for walls on the screen, so it can enter one where a red rat is drawn or rubbed out.
pub fn is_open(screen: &CharScreen, heading: Heading) -> bool {
    let (rows, columns) = [(-1, 0), (0, 2), (2, 0), (0, -1)][heading as usize];
    ![glyphs::WALL, glyphs::BORDER].contains(&screen.glyph(on_screen(MIDDLE.offset(rows, columns))))
}

/// This paints over the red rats, which stay unseen until their own next move: the original's flicker.
pub fn draw_maze(
    mut screen: ResMut<CharScreen>,
    rat: Single<&Position, With<Rat>>,
    cats: Query<&Position, With<Cat>>,
    cheeses: Query<(&Order, (&Cheese, &Position))>,
    book: Res<Book>,
    round: Res<ThisRound>,
) {
    let (screen, rat, layout) = (&mut *screen, **rat, round.layout(&book));
    let corner = Position { x: rat.x - MIDDLE.column, y: rat.y - MIDDLE.row };
    let mut strip = [(glyphs::EMPTY, Colour::GREY); SIDE as usize + 2];
    for row in 0..SIDE {
        // A cell is two characters each way, so a strip of cells serves two rows.
        let first = Position { y: corner.y + row, ..corner };
        if row == 0 || first.y % 2 == 0 {
            for (column, pair) in (0..).zip(strip.as_chunks_mut::<2>().0) {
                pair.fill(match layout.terrain(first.cell().offset(column, 0)) {
                    Terrain::Floor => (glyphs::EMPTY, Colour::GREY),
                    Terrain::Wall => (glyphs::WALL, Colour::GREY),
                    Terrain::Border => (glyphs::BORDER, Colour::YELLOW),
                });
            }
        }
        screen.put_run(on_screen(Place::new(row, 0)), &strip[corner.x.rem_euclid(2) as usize..][..SIDE as usize]);
    }
    for &cat in &cats {
        stamp(screen, place_of(cat, rat), glyphs::CAT, Colour::BLACK);
    }
    draw_cheese(screen, rat, &cheeses, &round);
}

fn draw_cheese(
    screen: &mut CharScreen,
    rat: Position,
    cheeses: &Query<(&Order, (&Cheese, &Position))>,
    round: &ThisRound,
) {
    for at in super::radar::cheese_shown(cheeses, round) {
        // Quirk: a cheese that is half off the top or the left is drawn whole, one character in.
        let nudge = |line: i32| if line == -1 { 0 } else { line };
        let place = place_of(at, rat);
        stamp(screen, Place::new(nudge(place.row), nudge(place.column)), glyphs::CHEESE, Colour::YELLOW);
    }
    for (_, (_, &at)) in cheeses.iter().filter(|(_, (cheese, _))| cheese.double) {
        put(screen, place_of(at, rat).offset(1, 1), glyphs::TWO_TIMES, Colour::RED);
    }
}

pub fn draw_rat(mut screen: ResMut<CharScreen>, rat: Single<&Runner, With<Rat>>) {
    stamp(&mut screen, MIDDLE, glyphs::rat(rat.facing), Colour::BLUE);
}

pub fn draw_eeek(mut screen: ResMut<CharScreen>) {
    for (row, pair) in (0..).zip(glyphs::EEEK) {
        screen.write(on_screen(MIDDLE.offset(row, 0)), pair);
    }
}

pub fn draw_stars(
    mut screen: ResMut<CharScreen>,
    rat: Single<&Position, With<Rat>>,
    stars: Query<&Position, With<Star>>,
) {
    for &star in &stars {
        stamp(&mut screen, place_of(star, **rat), glyphs::STAR, Colour::BLACK);
    }
}

pub fn red_rats_are_waiting(life: Res<Life>) -> bool {
    life.red_rats.is_none_or(|countdown| countdown.0 >= LONG_WAIT_TICKS)
}

pub fn draw_red_rats(
    mut screen: ResMut<CharScreen>,
    rat: Single<&Position, With<Rat>>,
    red_rats: Query<(&Order, (&Position, &Runner)), With<RedRat>>,
) {
    for (&at, runner) in in_order(red_rats).rev() {
        stamp_red_rat(&mut screen, at, **rat, glyphs::rat(runner.facing));
    }
}

pub fn rub_out_red_rats(
    mut screen: ResMut<CharScreen>,
    rat: Single<&Position, With<Rat>>,
    red_rats: Query<&Position, With<RedRat>>,
) {
    for &at in &red_rats {
        stamp_red_rat(&mut screen, at, **rat, glyphs::BLANK);
    }
}

pub(super) fn stamp_red_rat(screen: &mut CharScreen, at: Position, rat: Position, tile: Tile) {
    match place_of(at, rat) {
        // Quirk: in the top corners only its bottom half shows, and always on the second row.
        Place { row: -1 | 0, column: column @ (-1 | 17) } => {
            put_pair(screen, Place::new(1, column), tile[1], Colour::RED)
        }
        place => stamp(screen, place, tile, Colour::RED),
    }
}
