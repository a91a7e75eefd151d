//! Which game to play.

use std::path::{Path, PathBuf};

use super::{CLASSIC, Source};
use crate::maze::Format;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Selection {
    /// Ids or paths, the later over the earlier.
    pub packs: Vec<PathBuf>,
    /// These replace the packs' mazes.
    pub mazes: Vec<PathBuf>,
}

impl Selection {
    pub fn pack(id_or_path: impl Into<PathBuf>) -> Self {
        Self { packs: vec![id_or_path.into()], mazes: Vec::new() }
    }

    pub fn maze(path: impl Into<PathBuf>) -> Self {
        Self { packs: Vec::new(), mazes: vec![path.into()] }
    }

    /// The packs, then the mazes.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.packs.iter().chain(&self.mazes)
    }

    /// The names of its packs and mazes, without their folders.
    pub fn title(&self) -> String {
        let name_of = |path: &PathBuf| {
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            Format::of(path).ok().and_then(|format| name.strip_suffix(format.ending())).unwrap_or(&name).to_owned()
        };
        let names: Vec<String> = self.paths().map(name_of).collect();
        if names.is_empty() { CLASSIC.into() } else { names.join(" + ") }
    }

    /// So that it means the same from any folder. Ids stay as they are, and names that are not text are left out.
    pub fn absolute(&self) -> Self {
        let fix = |paths: &[PathBuf]| {
            let absolute = paths.iter().map(|path| path.canonicalize().unwrap_or_else(|_| path.clone()));
            absolute.filter(|path| path.to_str().is_some()).collect()
        };
        Self { packs: fix(&self.packs), mazes: fix(&self.mazes) }
    }

    /// A maze if the name is that of one, and otherwise a pack.
    pub fn of(path: &Path) -> Self {
        let is_pack = path.is_dir()
            || Source::is_manifest(path)
            || path.extension().is_none_or(|end| end.eq_ignore_ascii_case("zip"));
        if is_pack { Self::pack(path) } else { Self::maze(path) }
    }
}
