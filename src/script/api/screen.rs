//! The text screen and the score of a game of its own.

use bevy::ecs::prelude::*;
use rhai::{Dynamic, Module};

use super::{Api, Outcome, functions, within};
use crate::c64::{CharScreen, Colour, Glyph, Place};
use crate::race::{Machine, Standing};
use crate::script::Memory;

const COLOURS: [&str; 16] = [
    "BLACK",
    "WHITE",
    "RED",
    "CYAN",
    "PURPLE",
    "GREEN",
    "BLUE",
    "YELLOW",
    "ORANGE",
    "BROWN",
    "PINK",
    "DARK_GREY",
    "GREY",
    "LIGHT_GREEN",
    "LIGHT_BLUE",
    "LIGHT_GREY",
];
const COLUMNS: i64 = CharScreen::COLUMNS as i64;
const ROWS: i64 = CharScreen::ROWS as i64;

pub fn colour(number: i64) -> Outcome<Colour> {
    within("colour", number, 0..=15).map(Colour::new)
}

fn place(column: i64, row: i64) -> Outcome<Place> {
    Ok(Place { column: within("column", column, 0..=COLUMNS - 1)?, row: within("row", row, 0..=ROWS - 1)? })
}

fn letter(character: char) -> Outcome<Glyph> {
    u8::try_from(character).map(Glyph).map_err(|_| format!("the font has no `{character}`").into())
}

/// A glyph is given by its code or as a character.
fn glyph(value: &Dynamic) -> Outcome<Glyph> {
    match (value.as_int(), value.as_char()) {
        (Ok(code), _) => within("glyph", code, 0..=255).map(Glyph),
        (_, Ok(character)) => letter(character),
        (Err(kind), _) => Err(format!("a glyph is a number, or a character such as '#', and not a {kind}").into()),
    }
}

fn fill(world: &mut World, corner: Place, width: i64, height: i64, glyph: Glyph, colour: Colour) -> Outcome<()> {
    let width = within("width", width, 0..=COLUMNS - i64::from(corner.column))?;
    let height = within("height", height, 0..=ROWS - i64::from(corner.row))?;
    world.resource_mut::<CharScreen>().fill(corner..corner.offset(height, width), glyph, colour);
    Ok(())
}

pub fn register(api: &mut Api) {
    let mut constants = Module::new();
    for (number, name) in (0i64..).zip(COLOURS) {
        constants.set_var(api.name(&[name]), number);
    }
    api.engine.register_global_module(constants.into());
    functions! { api, world;
        fn clear() { fill(world, Place::new(0, 0), COLUMNS, ROWS, Glyph(b' '), Colour::WHITE)? }
        fn fill(column: i64, row: i64, width: i64, height: i64, code: Dynamic, ink: i64) {
            fill(world, place(column, row)?, width, height, glyph(&code)?, colour(ink)?)?
        }
        fn put(column: i64, row: i64, code: Dynamic, ink: i64) {
            world.resource_mut::<CharScreen>().put(place(column, row)?, glyph(&code)?, colour(ink)?)
        }
        // A long text is cut off at the edge, so that another pack's longer word breaks nothing.
        fn write(column: i64, row: i64, text: &str, ink: i64) {
            let (start, ink, mut screen) = (place(column, row)?, colour(ink)?, world.resource_mut::<CharScreen>());
            for (offset, character) in (0..CharScreen::COLUMNS).zip(text.chars()) {
                screen.put(start.offset(0, offset), letter(character)?, ink);
            }
        }
        fn glyph_at(column: i64, row: i64) { i64::from(world.resource::<CharScreen>().glyph(place(column, row)?).0) }
        fn colour_at(column: i64, row: i64) { i64::from(world.resource::<CharScreen>().colour(place(column, row)?).number()) }
        fn set_background(paper: i64) { world.resource_mut::<CharScreen>().background = colour(paper)?; }
        fn set_border(paper: i64) { world.resource_mut::<CharScreen>().border = colour(paper)?; }

        fn add_score(points: i64) {
            let score = i64::from(world.resource::<Standing>().score).saturating_add(points).clamp(0, u32::MAX.into()) as u32;
            world.resource_mut::<Standing>().score = score;
        }
        fn game_over() {
            let score = world.resource::<Standing>().score;
            let high_score = &mut world.resource_mut::<Machine>().into_inner().high_score;
            *high_score = score.max(*high_score);
            world.resource_mut::<Memory>().over = true;
        }
    }
}
