//! The packs that can be named by id: those bundled, and those the user has installed.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::Source;
use crate::files::{Fault, Home, Origin, near_miss};

pub const CLASSIC: &str = "classic";
static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Debug)]
pub struct Library {
    installed: Option<PathBuf>,
}

impl Library {
    pub fn new(home: &Home) -> Self {
        Self { installed: Some(Self::folder(home)) }
    }

    pub fn bundled() -> Self {
        Self { installed: None }
    }

    pub fn folder(home: &Home) -> PathBuf {
        home.data.join("packs")
    }

    pub fn is_bundled(id: &str) -> bool {
        BUNDLED.get_dir(id.to_lowercase()).is_some_and(|folder| folder.path().components().count() == 1)
    }

    /// Each installed pack's id, and its folder or zip.
    pub fn installed(&self) -> Vec<(String, PathBuf)> {
        let paths = self.installed.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let with_id = paths.filter_map(|path| {
            let zipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
            let id = if path.is_dir() { path.file_name() } else { path.file_stem().filter(|_| zipped) };
            Some((id?.to_str().filter(|id| !id.starts_with('.'))?.to_owned(), path))
        });
        with_id.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Classic, the other bundled packs, then the installed ones.
    pub fn ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = BUNDLED.dirs().map(|folder| folder.path().display().to_string()).collect();
        ids.sort_by_key(|id| (id != CLASSIC, id.clone()));
        ids.extend(self.installed().into_iter().map(|(id, _)| id).filter(|id| !Self::is_bundled(id)));
        ids
    }

    /// Those of these packs that are named by id, which is all that a file to be shared may say of them.
    pub fn ids_among(&self, packs: &[PathBuf]) -> Vec<String> {
        let ids = self.ids();
        packs
            .iter()
            .filter_map(|pack| ids.iter().find(|id| pack.as_os_str().eq_ignore_ascii_case(id)))
            .cloned()
            .collect()
    }

    pub fn by_id(&self, id: &str, asked_at: &Origin) -> Result<Source, Fault> {
        if let Some(folder) = BUNDLED.get_dir(id.to_lowercase()).filter(|_| Self::is_bundled(id)) {
            return Ok(Source::bundled(folder));
        }
        match self.installed().into_iter().find(|(other, _)| other.to_lowercase() == id.to_lowercase()) {
            Some((_, path)) => Source::open(&path),
            None => Err(asked_at.error(format!("there is no pack `{id}`"), near_miss(id, &self.ids()))),
        }
    }

    /// A pack on the disk if there is one of that name, and otherwise the pack with that id.
    pub fn find(&self, id_or_path: &Path) -> Result<Source, Fault> {
        let by_id = || self.by_id(&id_or_path.to_string_lossy(), &Origin::file(id_or_path.display()));
        if id_or_path.exists() { Source::open(id_or_path).or_else(|fault| by_id().map_err(|_| fault)) } else { by_id() }
    }
}
