//! Tables of scores. A table is a folder, and each entry in it is the replay of its game.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::{fresh_name, set_aside};
use crate::files::{self, Fault, Overwrite, files_in};
use crate::game::{REPLAY_ENDING, Replay, Summary};

const PLACES: usize = 10;

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub summary: Summary,
}

impl Entry {
    pub fn sign(&self, player: &str) -> Result<(), Fault> {
        let mut replay = Replay::open(&self.path)?;
        replay.summary.player = player.to_owned();
        files::write(&self.path, Overwrite::Allowed, replay.to_text().as_bytes())
    }
}

/// Newest first.
pub fn list_replays(folder: &Path) -> Vec<PathBuf> {
    files_in(folder).into_iter().rev().filter(|path| Replay::is_named(path)).collect()
}

pub struct ScoreTable(pub PathBuf);

impl ScoreTable {
    /// The top ten, with the earlier of equal scores first.
    pub fn entries(&self, complain: impl FnMut(Fault)) -> Vec<Entry> {
        let mut entries = self.all_entries(complain);
        entries.truncate(PLACES);
        entries
    }

    fn all_entries(&self, mut complain: impl FnMut(Fault)) -> Vec<Entry> {
        let mut entries = Vec::new();
        for path in list_replays(&self.0).into_iter().rev() {
            match Summary::open(&path) {
                Ok(summary) => entries.push(Entry { path, summary }),
                // Another copy of the game has just pushed it out of the table.
                Err(_) if !path.exists() => {}
                Err(fault) if Replay::is_damaged(&path) => {
                    complain(set_aside(&path, fault).unwrap_or_else(|fault| fault))
                }
                Err(fault) => complain(fault),
            }
        }
        entries.sort_by_key(|entry| Reverse(entry.summary.score));
        entries
    }

    /// The new entry, if the score earns a place.
    pub fn enter(&self, replay: &Replay) -> Result<Option<Entry>, Fault> {
        let (summary, others) = (replay.summary.clone(), self.all_entries(drop));
        if summary.score == 0 || others.get(PLACES - 1).is_some_and(|last| last.summary.score >= summary.score) {
            return Ok(None);
        }
        let path = self.0.join(fresh_name() + REPLAY_ENDING);
        files::make_folder(&self.0)?;
        files::write(&path, Overwrite::Never, replay.to_text().as_bytes())?;
        // Its game is still among the replays.
        others.iter().skip(PLACES - 1).for_each(|pushed_out| _ = std::fs::remove_file(&pushed_out.path));
        Ok(Some(Entry { path, summary }))
    }
}
