//! The main menu, the pause menu, practice and how to play.

use std::path::PathBuf;

use bevy::prelude::*;

use super::page::{Page, Row};
use super::{Choice, back, games, open_main, open_pause, records, settings};
use crate::app::editor;
use crate::app::input::{Action, Devices};
use crate::app::overlay::Notices;
use crate::app::session::{self, Opening, Session};
use crate::app::storage::{Folders, Settings};
use crate::pack::ClipName;

const LAST_ROUND_OFFERED: u32 = 99;

pub fn main_menu(world: &World) -> Page {
    let choice = world.resource::<Choice>();
    let slowed = world
        .resource::<Settings>()
        .slowed_by()
        .map(|why| format!("With {why}, the score will be marked as assisted. Practice changes that"));
    let carry_on = session::unfinished(world).map(|(path, summary)| {
        let help = format!("Score {}, left on {}. Earlier games are under Replays", summary.score, summary.date);
        continue_row("Continue".into(), path).value(summary.title).help(help)
    });
    let rows = [
        Some(
            Row::button("Play", |world| play(world, 1))
                .value(choice.selection.title())
                .help(slowed.unwrap_or_default()),
        ),
        carry_on,
        Some(Row::link("Packs and mazes", games::page).help("Other mazes, mods and whole games")),
        Some(Row::link("Practice", practice).help("Any round, a slower speed, or the ghost of your best run")),
        Some(Row::button("Maze editor", |world| editor::open(world, None))),
        Some(Row::link("Scores", records::scores)),
        Some(Row::link("Replays", records::replays)),
        Some(Row::link("Settings", settings::page)),
        Some(Row::link("How to play", how_to_play)),
        Some(Row::button("Quit", quit)),
    ];
    Page::new("", rows.into_iter().flatten())
}

pub fn continue_row(label: String, replay: PathBuf) -> Row {
    Row::button(label, move |world| match session::resume(world, &replay) {
        Ok(selection) => {
            world.resource_mut::<Choice>().selection = selection;
            open_pause(world);
        }
        Err(report) => world.resource::<Notices>().report(report),
    })
}

pub fn pause_menu(world: &World) -> Page {
    let saved = "Continue, in the main menu, goes on from here";
    let rows = [
        Some(Row::button("Resume", back)),
        Some(Row::button("Restart", session::restart).help("A new game, at once")),
        Some(Row::link("Settings", settings::page)),
        world.resource::<Session>().game().is_race().then(|| Row::link("How to play", how_to_play)),
        Some(Row::button("Main menu", open_main).help(saved)),
        Some(Row::button("Quit", quit).help(saved)),
    ];
    Page::new("Paused", rows.into_iter().flatten())
}

pub fn play(world: &mut World, round: u32) {
    match Opening::play(&world.resource::<Choice>().selection, round, &world.resource::<Folders>().library()) {
        Ok(opening) => {
            session::open(world, opening);
            world.resource_mut::<Session>().leave_title();
        }
        Err(report) => world.resource::<Notices>().report(report),
    }
}

fn quit(world: &mut World) {
    world.write_message(AppExit::Success);
}

fn practice(world: &World) -> Page {
    let (round, now) = (world.resource::<Choice>().round, world.resource::<Settings>());
    let next_round = move |world: &mut World, by: i32| {
        world.resource_mut::<Choice>().round = (round as i32 - 1 + by).rem_euclid(LAST_ROUND_OFFERED as i32) as u32 + 1;
    };
    let rows = [Row::button("Play", move |world| play(world, round)), Row::dial("First round", round, next_round)];
    Page::new("Practice", rows.into_iter().chain(settings::practice_rows(now)).chain([Row::back()]))
        .saying(format!(
            "Hold {} in any game to rewind.",
            now.bindings.hint(Action::Rewind, world.resource::<Devices>().on_gamepad)
        ))
        .saying("Rewinding, a later round or a slower speed marks a score as assisted.")
}

fn how_to_play(world: &World) -> Page {
    let (bindings, on_gamepad) = (&world.resource::<Settings>().bindings, world.resource::<Devices>().on_gamepad);
    let (steer, fire) = (bindings.steering_hint(on_gamepad), bindings.hint(Action::Fire, on_gamepad));
    let lines = [
        (ClipName::Rat, format!("You never stop running, so ask for a turn before you reach it. Steer with  {steer}")),
        (
            ClipName::Cheese,
            "Eat all ten cheeses to clear the round. The radar shows where they are. Each is worth more than the last."
                .into(),
        ),
        (ClipName::DoubleCheese, "This one doubles every cheese from then on, so eat it early.".into()),
        (ClipName::RedRat, "Red rats chase you, and their touch costs a life.".into()),
        (ClipName::Cat, "So does a cat's. Cats sit still, and the radar does not show them.".into()),
        (ClipName::Star, format!("{fire} drops stars that stun red rats. Each costs TIME.")),
        (ClipName::Clock, "TIME that is left becomes points. With none, you slow down. In a SPEED RUN you are fast, red rats sleep, and there are no stars.".into()),
    ];
    Page {
        intro: lines.into_iter().map(|(clip, line)| (Some(clip), line)).collect(),
        ..Page::new("How to play", [Row::back()])
    }
}
