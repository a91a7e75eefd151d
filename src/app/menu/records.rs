//! Scores, replays, and the name for a new score.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::page::{Page, Row};
use super::{Choice, back, games, home, open};
use crate::app::overlay::Notices;
use crate::app::session::{self, Opening};
use crate::app::storage::{Entry, Folders, ScoreTable, Scribe, Settings, list_replays};
use crate::game::Summary;
use crate::pack;

const LONGEST_NAME: usize = 12;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .-";
const REPLAYS_PER_PAGE: usize = 100;

fn watch(label: String, path: PathBuf) -> Row {
    Row::button(label, move |world| match Opening::watch(&path, &world.resource::<Folders>().library()) {
        Ok(opening) => session::open(world, opening),
        Err(report) => world.resource::<Notices>().report(report),
    })
}

fn figures(summary: &Summary) -> String {
    let round = if summary.round > 0 { format!("round {}   ", summary.round) } else { String::new() };
    format!("{}{round}{}", if summary.assisted { "assisted   " } else { "" }, summary.score)
}

fn table(world: &World, table: &ScoreTable, newest: Option<&Entry>) -> Vec<Row> {
    let entries = table.entries(|fault| world.resource::<Notices>().report(fault));
    let row = |(place, Entry { path, summary }): (u32, Entry)| {
        let name = if summary.player.is_empty() { "-" } else { &summary.player };
        let badge = if newest.is_some_and(|newest| newest.path == path) { "   ← new" } else { "" };
        watch(format!("{place}.  {name}{badge}"), path)
            .value(figures(&summary))
            .help(format!("{}. Select it to watch the replay", summary.date))
    };
    (1..).zip(entries).map(row).collect()
}

pub fn scores(world: &World) -> Page {
    let selection = &world.resource::<Choice>().selection;
    let pack = games::load(world, selection).ok();
    let rows = pack.map_or(Vec::new(), |pack| {
        table(world, &world.resource::<Folders>().scores(&pack::fingerprint(&pack.rulebook)), None)
    });
    let line = format!("{}{}", selection.title(), if rows.is_empty() { ": no scores yet" } else { "" });
    let back = Row::back().help("Each choice of packs and mazes has a table of its own");
    Page { lists_replays: true, ..Page::new("Scores", rows.into_iter().chain([back])).saying(line) }
}

pub fn replays(world: &World) -> Page {
    replays_from(world, 0)
}

fn replays_from(world: &World, first: usize) -> Page {
    world.resource::<Scribe>().finish();
    let folder = world.resource::<Folders>().replays();
    let paths = list_replays(&folder);
    let older = (paths.len() > first + REPLAYS_PER_PAGE)
        .then(|| Row::link("Older…", move |world: &World| replays_from(world, first + REPLAYS_PER_PAGE)));
    let line = if paths.is_empty() { "Every game that you play is kept here".into() } else { String::new() };
    let rows = paths.into_iter().skip(first).take(REPLAYS_PER_PAGE).map(|path| match Summary::open(&path) {
        Ok(summary) if summary.unfinished => {
            let (label, path) = (format!("{}  {}", summary.date, summary.title), path.clone());
            let choices =
                [home::continue_row("Continue it".into(), path.clone()), watch("Watch it".into(), path), Row::back()];
            let value = format!("unfinished   {}", figures(&summary));
            Row::link(label, move |_: &World| Page {
                lists_replays: true,
                ..Page::new(&summary.title, choices.clone())
            })
            .value(value)
        }
        Ok(summary) => watch(format!("{}  {}", summary.date, summary.title), path.clone())
            .value(figures(&summary))
            .help(path.display().to_string()),
        Err(fault) => Row { warning: true, ..watch(path.file_name().unwrap_or_default().display().to_string(), path) }
            .value("broken")
            .help(fault.message),
    });
    let page = Page { lists_replays: true, ..Page::new("Replays", rows.chain(older).chain([Row::back()])) };
    if line.is_empty() { page } else { page.saying(line) }
}

/// The entry is in the table already, under the name last used.
pub fn ask_for_name(world: &mut World, entry: Entry) {
    open(world, move |world| name_page(world, &entry));
}

/// Typing, or as in an arcade: up and down change the last letter, right adds one and left takes one away.
fn edit_name(world: &mut World, key: char) {
    let name = &mut world.resource_mut::<Settings>().into_inner().player;
    let mut roll = |by: i32| {
        let now = name.pop().and_then(|letter| LETTERS.find(letter.to_ascii_uppercase()));
        name.extend(
            LETTERS.chars().nth(now.map_or(0, |now| (now as i32 + by).rem_euclid(LETTERS.len() as i32) as usize)),
        );
    };
    match key {
        '↑' => roll(1),
        '↓' => roll(-1),
        '←' => _ = name.pop(),
        ' ' if name.is_empty() => {}
        _ if name.chars().count() >= LONGEST_NAME => {}
        '→' => name.push('A'),
        letter => name.push(letter),
    }
}

fn name_page(world: &World, entry: &Entry) -> Page {
    let (name, signed) = (&world.resource::<Settings>().player, entry.clone());
    let done = Row::button(format!("Your name:  {name}_"), move |world| {
        if let Err(fault) = signed.sign(world.resource::<Settings>().player.trim()) {
            world.resource::<Notices>().report(fault);
        }
        let (folder, entry) = (ScoreTable(signed.path.parent().unwrap_or(&signed.path).to_owned()), signed.clone());
        open(world, move |world| {
            Page::new("Scores", [Row::button("Go on", back)].into_iter().chain(table(world, &folder, Some(&entry))))
        });
    });
    let done = done.value("Done").help("Type it, or spell it:  ↑↓ letter    → add    ← delete");
    let page = Page::new("Top ten!", [done]).saying(format!("You scored {}", entry.summary.score));
    Page { typing: Some(Arc::new(edit_name)), ..page }
}
