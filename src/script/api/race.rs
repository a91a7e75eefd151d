//! What a mod can ask of the maze, and change of the score, TIME and lives.

use std::collections::HashMap;

use bevy::ecs::prelude::*;
use rhai::{Array, Module};

use super::{Api, Outcome, functions, named, within};
use crate::maze::{Cell, Grid, Heading, Layout, Terrain};
use crate::race::{Book, Life, Standing, ThisRound, levers};

const HEADINGS: [(&str, Heading); 4] =
    [("up", Heading::Up), ("right", Heading::Right), ("down", Heading::Down), ("left", Heading::Left)];
const MOST_REMEMBERED_GOALS: usize = 256;

pub fn heading_name(heading: Heading) -> &'static str {
    HEADINGS[heading as usize].0
}

pub fn heading_named(name: &str) -> Result<Heading, String> {
    named("heading", name, &HEADINGS)
}

pub fn cell(column: i64, row: i64) -> Outcome<Cell> {
    Ok(Cell::new(
        within("column", column, 0..=i64::from(Cell::COLUMNS) - 1)?,
        within("row", row, 0..=i64::from(Cell::ROWS) - 1)?,
    ))
}

pub fn layout(world: &World) -> &Layout {
    world.resource::<ThisRound>().layout(world.resource::<Book>())
}

pub fn is_floor(world: &World, cell: Cell) -> bool {
    layout(world).terrain(cell) == Terrain::Floor
}

/// The steps to each goal that was asked about, by maze. It is only a cache, so no snapshot holds it.
#[derive(Resource, Default)]
pub struct Distances(HashMap<(usize, Cell), Grid<Option<u16>>>);

fn distance(world: &mut World, from: Cell, goal: Cell) -> Option<u16> {
    let key = (world.resource::<ThisRound>().maze, goal);
    if !world.resource::<Distances>().0.contains_key(&key) {
        let steps = Grid::distances([goal], |cell| is_floor(world, cell));
        let known = &mut world.resource_mut::<Distances>().into_inner().0;
        if known.len() == MOST_REMEMBERED_GOALS {
            known.clear();
        }
        known.insert(key, steps);
    }
    world.resource::<Distances>().0[&key].get(from).flatten()
}

pub fn register(api: &mut Api) {
    let mut constants = Module::new();
    constants.set_var(api.name(&["HEADINGS"]), HEADINGS.iter().map(|&(name, _)| name.into()).collect::<Array>());
    api.engine.register_global_module(constants.into());
    functions! { api, world;
        fn is_wall(column: i64, row: i64) { !is_floor(world, cell(column, row)?) }
        fn is_open(column: i64, row: i64, heading: &str) { is_floor(world, cell(column, row)?.next(heading_named(heading)?)) }
        fn next(column: i64, row: i64, heading: &str) {
            let next = cell(column, row)?.next(heading_named(heading)?);
            rhai::Map::from([("column".into(), i64::from(next.column).into()), ("row".into(), i64::from(next.row).into())])
        }
        fn turn(heading: &str, quarters: i64) { heading_name(heading_named(heading)?.turned(quarters.rem_euclid(4) as u32)) }
        fn distance(column: i64, row: i64, to_column: i64, to_row: i64) {
            distance(world, cell(column, row)?, cell(to_column, to_row)?).map_or(-1, i64::from)
        }
        fn round() { i64::from(world.resource::<Standing>().round) }
        fn is_speed_run() { world.resource::<ThisRound>().speed_run }
        fn add_score(points: i64) { levers::add_score(world, within("points", points, -1_000_000_000..=1_000_000_000)?) }
        fn time() { i64::from(world.resource::<Life>().time) }
        fn set_time(time: i64) { levers::set_time(world, within("TIME", time, 0..=999)?) }
        fn lives() { i64::from(world.resource::<Standing>().lives) }
        fn set_lives(lives: i64) { levers::set_lives(world, within("lives", lives, 1..=99)?) }
    }
}
