//! Loads the pack or maze in play again whenever one of its files is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

use super::{Opened, Opening, Purpose, Session};
use crate::app::Step;
use crate::app::overlay::Notices;
use crate::app::storage::Folders;

/// Editors save in several steps, so the files must have been left alone for this long.
const SETTLE: Duration = Duration::from_millis(150);

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>();
    app.add_systems(
        Update,
        (watch.run_if(on_message::<Opened>), reload.run_if(has_settled)).chain().in_set(Step::React),
    );
}

#[derive(Resource, Default)]
struct Watch {
    paths: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    last_change: Arc<Mutex<Option<Instant>>>,
}

fn watch(session: Res<Session>, mut watch: ResMut<Watch>, notices: Res<Notices>) {
    notices.pin(None);
    let paths: Vec<PathBuf> = session.pack.paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    if watch.paths == paths {
        return;
    }
    let (wanted, last_change) = (paths.clone(), watch.last_change.clone());
    let on_event = move |event: notify::Result<notify::Event>| {
        let hidden = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let concerns = |path: &PathBuf| !hidden(path) && wanted.iter().any(|wanted| path.starts_with(wanted));
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(concerns)) {
            *last_change.lock() = Some(Instant::now());
        }
    };
    let start = || {
        let mut watcher = notify::recommended_watcher(on_event)?;
        for path in &paths {
            // A file is often saved by replacing it, so it is its folder that must be watched.
            match path.parent().filter(|_| path.is_file()) {
                Some(folder) => watcher.watch(folder, RecursiveMode::NonRecursive)?,
                None => watcher.watch(path, RecursiveMode::Recursive)?,
            }
        }
        notify::Result::Ok(watcher)
    };
    let started = (!paths.is_empty()).then(start).transpose();
    watch.watcher =
        started.map_err(|error| notices.tell(format!("Saved changes will not be reloaded: {error}"))).ok().flatten();
    watch.paths = paths;
}

fn has_settled(watch: Res<Watch>) -> bool {
    watch.last_change.lock().take_if(|change| change.elapsed() > SETTLE).is_some()
}

fn reload(world: &mut World) {
    let (session, notices) = (world.resource::<Session>(), world.resource::<Notices>().clone());
    let Purpose::Play(record) = &session.purpose else { return };
    let (round, in_title) = (session.game().standing().round, session.game().phase() == crate::race::Phase::Title);
    let mut opening = match Opening::play(&record.selection, round, &world.resource::<Folders>().library()) {
        Ok(opening) => opening,
        Err(report) => return notices.pin(Some(report)),
    };
    if opening.recording.pack.rulebook_under_recordings() == *session.game().rulebook()
        && session.game().health().is_ok()
    {
        // Only art or sound has changed, so the game goes on.
        world.resource_mut::<Session>().pack = opening.recording.pack;
        world.write_message(Opened);
    } else {
        if let Purpose::Play(record) = &mut opening.purpose {
            record.scored = false;
        }
        super::replace(world, opening);
        if !in_title {
            world.resource_mut::<Session>().hurry(u32::MAX);
        }
    }
    notices.tell("Reloaded");
}
