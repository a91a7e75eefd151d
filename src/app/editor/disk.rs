//! The editor's files: the maze's own, and the draft that outlives a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::app::storage::fresh_name;
use crate::files::{self, Fault, Overwrite, Report, files_in};
use crate::maze::{Format, Maze, MazeFile};

/// A maze's file, and what was in it when it was last read or written.
#[derive(Clone, Debug)]
pub struct OnDisk {
    pub path: PathBuf,
    seen: Option<Vec<u8>>,
}

#[derive(Debug, PartialEq)]
pub enum SaveError {
    /// The file holds something that the editor has not seen.
    Unseen,
    Failed(Fault),
}

impl OnDisk {
    /// A file that is expected not to exist.
    pub fn fresh(path: PathBuf) -> Self {
        Self { path, seen: None }
    }

    /// Warnings about what was left out come back in the report.
    pub fn open(path: &Path, report: &mut Report) -> Option<(Self, Maze)> {
        let format = report.note(Format::of(path))?;
        let bytes = report.note(files::read(path, format.size_limit()))?;
        let file =
            MazeFile::read(&path.display().to_string(), format, &bytes, report).filter(|_| report.errors() == 0)?;
        Some((Self { path: path.to_owned(), seen: Some(bytes) }, file.maze))
    }

    /// Returns what the format had to drop. `Overwrite::Allowed` replaces even what it has not seen, but never what it cannot read.
    pub fn save(&mut self, maze: &Maze, overwrite: Overwrite) -> Result<Vec<&'static str>, SaveError> {
        let format = Format::of(&self.path).map_err(SaveError::Failed)?;
        if self.path.exists() {
            let now = files::read(&self.path, format.size_limit()).map_err(SaveError::Failed)?;
            if overwrite == Overwrite::Never && self.seen != Some(now) {
                return Err(SaveError::Unseen);
            }
        }
        let bytes = format.write(maze);
        self.path
            .parent()
            .map_or(Ok(()), files::make_folder)
            .and_then(|()| files::write(&self.path, Overwrite::Allowed, &bytes))
            .map_err(SaveError::Failed)?;
        self.seen = Some(bytes);
        Ok(format.drops(maze))
    }
}

/// A maze that is not saved, and the file that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub maze: Maze,
    pub path: Option<PathBuf>,
}

/// A draft is an ordinary maze, with this before the path on its first line.
const FROM: &str = "// from ";

/// Where unsaved work is kept. A lock beside it tells a draft that is in use from one that was abandoned.
pub struct Draft {
    path: PathBuf,
    written: Option<Work>,
    lock: Arc<OnceLock<Option<File>>>,
}

fn lock(draft: &Path) -> Option<File> {
    File::create(draft.with_extension("lock"))
        .ok()
        .filter(|file| !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
}

impl Draft {
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(fresh_name() + Format::Ron.ending()), written: None, lock: Arc::default() }
    }

    /// The newest draft whose editor is no longer running.
    pub fn abandoned(folder: &Path) -> Option<(Self, Work)> {
        files_in(folder).into_iter().rev().filter(|path| Format::of(path).is_ok()).find_map(|path| {
            let lock = Arc::new(OnceLock::from(Some(lock(&path)?)));
            let maze = Report::strictly(|report| MazeFile::open(&path, report)).ok()?.maze;
            let from = fs::read_to_string(&path)
                .ok()
                .and_then(|text| ron::from_str(text.lines().next()?.strip_prefix(FROM)?).ok());
            let work = Work { maze, path: from };
            Some((Self { path, written: Some(work.clone()), lock }, work))
        })
    }

    /// The job that makes the draft hold this maze, or removes it.
    pub fn update(&mut self, unsaved: Option<Work>) -> impl FnOnce() -> Result<(), Fault> + use<> {
        let changed = std::mem::replace(&mut self.written, unsaved.clone()) != unsaved;
        if changed && unsaved.is_none() {
            self.lock = Arc::default();
        }
        let (path, held) = (self.path.clone(), self.lock.clone());
        move || match unsaved {
            _ if !changed => Ok(()),
            Some(work) => {
                path.parent().map_or(Ok(()), files::make_folder)?;
                held.get_or_init(|| lock(&path));
                let from = work.path.and_then(|path| ron::to_string(&std::path::absolute(path).ok()?).ok());
                let heading = from.map_or(String::new(), |from| format!("{FROM}{from}\n"));
                files::write(&path, Overwrite::Allowed, &[heading.into_bytes(), Format::Ron.write(&work.maze)].concat())
            }
            None => {
                _ = fs::remove_file(&path);
                _ = fs::remove_file(path.with_extension("lock"));
                Ok(())
            }
        }
    }
}
