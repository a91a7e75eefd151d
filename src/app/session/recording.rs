//! Every game is saved as a replay while it is played. Continuing, and the table of scores, follow from that.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::{Jumped, Opening, Purpose, Session, is_running};
use crate::app::overlay::Notices;
use crate::app::storage::{Entry, Folders, Scribe, Settings, fresh_name, list_replays};
use crate::app::{Screen, Step, editor, menu};
use crate::files::{self, Overwrite, Report};
use crate::game::{REPLAY_ENDING, Replay, Summary};
use crate::pack::{self, Selection};
use crate::race::Phase;

/// With the time that a write takes, this keeps what a crash can lose under five seconds.
const SAVE_EVERY: Duration = Duration::from_secs(3);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (save.run_if(on_real_timer(SAVE_EVERY)), see_out_game.run_if(is_running)).in_set(Step::React),
    );
    app.add_systems(OnExit(Screen::Game), save);
    app.add_systems(
        Last,
        (save, |scribe: Res<Scribe>| scribe.finish())
            .chain()
            .run_if(on_message::<AppExit>)
            .after(bevy::window::ExitSystems),
    );
}

/// What is known of a game in play, beside its timeline.
#[derive(Clone)]
pub struct Record {
    /// Where its pack came from, to load it again.
    pub selection: Selection,
    pub assisted: bool,
    /// A game that was begun by a reload is not.
    pub scored: bool,
    /// Its replay's, once it has one.
    name: Option<String>,
    /// The ticks and keys in that file, to tell whether it is out of date.
    saved: (u64, u64),
    /// Once it has ended: its place in the table, if it earned one.
    result: Option<Option<Entry>>,
}

impl Record {
    pub fn new(selection: Selection) -> Self {
        Self { selection, assisted: false, scored: true, name: None, saved: (0, 0), result: None }
    }
}

impl Session {
    /// What makes its replay, which is slow enough to be left to another thread.
    fn replay_maker(&self, record: &Record, world: &World, unfinished: bool) -> impl FnOnce() -> Replay + use<> {
        let (pack, start, mut keys) = (self.pack.clone(), self.timeline.start().clone(), self.timeline.keys().clone());
        keys.truncate(self.game().ticks());
        let is_one_pack = record.selection.packs.len() <= 1 && record.selection.mazes.is_empty();
        let title = if is_one_pack { pack.about.name.clone() } else { record.selection.title() };
        let summary = Summary {
            player: world.resource::<Settings>().player.clone(),
            date: jiff::Zoned::now().strftime("%Y-%m-%d %H:%M").to_string(),
            assisted: record.assisted || self.game().is_race() && start.round > 1,
            unscored: !record.scored,
            unfinished,
            ..Summary::of(self.game(), &title)
        };
        let (library, selection) = (world.resource::<Folders>().library(), record.selection.clone());
        move || {
            let mut replay = Replay::new(&pack, library.ids_among(&selection.packs), &start, &keys, summary);
            // A finished replay may be shared, and then says nothing of the player's folders.
            replay.sources = unfinished.then(|| selection.absolute());
            replay
        }
    }

    fn has_begun(&self) -> bool {
        if self.game().is_race() { self.game().phase() != Phase::Title } else { !self.timeline.keys().is_idle() }
    }
}

pub fn save(world: &mut World) {
    save_as(world, true);
}

fn save_as(world: &mut World, unfinished: bool) {
    let Some(session @ Session { purpose: Purpose::Play(record), .. }) = world.get_resource::<Session>() else {
        return;
    };
    let progress = (session.game().ticks(), session.timeline.keys().ticks());
    if record.result.is_some() || !session.has_begun() || unfinished && progress == record.saved {
        return;
    }
    let name = record.name.clone().unwrap_or_else(|| fresh_name() + REPLAY_ENDING);
    let (folder, make_replay) =
        (world.resource::<Folders>().replays(), session.replay_maker(record, world, unfinished));
    let path = folder.join(&name);
    world.resource::<Scribe>().write(move || {
        files::make_folder(&folder)?;
        files::write(&path, Overwrite::Allowed, make_replay().to_text().as_bytes())
    });
    if let Purpose::Play(record) = &mut world.resource_mut::<Session>().bypass_change_detection().purpose {
        (record.name, record.saved) = (Some(name), progress);
    }
}

/// Closes this game's replay, and begins the next game's.
pub fn next_game(world: &mut World) {
    save_as(world, false);
    let mut session = world.resource_mut::<Session>();
    session.timeline.next_game();
    if let Purpose::Play(record) = &mut session.purpose {
        *record = Record::new(record.selection.clone());
    }
    world.write_message(Jumped);
}

/// The score is entered the moment a game ends, and the name is asked for once GAME OVER has been shown.
fn see_out_game(world: &mut World) {
    let session = world.resource::<Session>();
    let (game, at_end) = (session.game(), session.game().ticks() == session.timeline.keys().ticks());
    match &session.purpose {
        Purpose::Play(Record { result: None, .. }) if game.has_ended() => enter_score(world),
        Purpose::Play(Record { result: Some(entry), .. }) if game.is_over() => {
            let entry = entry.clone();
            next_game(world);
            if let Some(entry) = entry {
                menu::ask_for_name(world, entry);
            }
        }
        Purpose::Test if game.is_over() => editor::come_back(world),
        Purpose::Demo if at_end => menu::open_main(world),
        _ => {}
    }
}

fn enter_score(world: &mut World) {
    save_as(world, false);
    let session = world.resource::<Session>();
    let Purpose::Play(record) = &session.purpose else { return };
    let table = world.resource::<Folders>().scores(&pack::fingerprint(&session.pack.rulebook));
    let entered = if record.scored { table.enter(&session.replay_maker(record, world, false)()) } else { Ok(None) };
    let entry = entered.map_err(|fault| world.resource::<Notices>().report(fault)).ok().flatten();
    if let Purpose::Play(record) = &mut world.resource_mut::<Session>().purpose {
        record.result = Some(entry);
    }
}

/// Of the recent games that were left in the middle, the one last played.
pub fn unfinished(world: &World) -> Option<(PathBuf, Summary)> {
    const RECENT: usize = 20;
    world.resource::<Scribe>().finish();
    let mut replays = list_replays(&world.resource::<Folders>().replays());
    replays.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|metadata| metadata.modified()).ok()));
    let mut with_summary =
        replays.into_iter().take(RECENT).filter_map(|path| Summary::open(&path).ok().map(|summary| (path, summary)));
    with_summary.find(|(_, summary)| summary.unfinished)
}

/// Goes on from the very tick at which a game was saved, by its own rules even if its pack has changed.
/// Returns where that pack was.
pub fn resume(world: &mut World, path: &std::path::Path) -> Result<Selection, Report> {
    let replay = Replay::open(path)?;
    let selection = replay.sources.clone().unwrap_or_default();
    let look = pack::load(&selection, &world.resource::<Folders>().library(), &mut Report::default());
    let recording = replay.unpack(&path.display().to_string(), look)?;
    let (ticks, name) = (recording.keys.ticks(), path.file_name().map(|name| name.to_string_lossy().into_owned()));
    let (assisted, scored) = (replay.summary.assisted, !replay.summary.unscored);
    let record = Record { assisted, scored, name, saved: (ticks, ticks), ..Record::new(selection.clone()) };
    super::replace(world, Opening { recording, purpose: Purpose::Play(record) });
    world.resource_mut::<Session>().timeline.seek(ticks);
    Ok(selection)
}
