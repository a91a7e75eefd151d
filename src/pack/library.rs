//! The packs that can be named by id: those bundled, and those the user has installed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};

use super::Source;
use crate::files::{Fault, Home, Origin, files_in, near_miss};

pub const CLASSIC: &str = "classic";
static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// It looks in its folder once, when first asked.
#[derive(Clone, Debug)]
pub struct Library {
    folder: Option<PathBuf>,
    listing: OnceLock<Vec<Installed>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Installed {
    /// The id in lower case, by which it is found.
    key: String,
    pub id: String,
    /// Its folder or zip.
    pub path: PathBuf,
}

impl Library {
    pub fn new(home: &Home) -> Self {
        Self { folder: Some(Self::folder(home)), listing: OnceLock::new() }
    }

    pub fn bundled() -> Self {
        Self { folder: None, listing: OnceLock::new() }
    }

    pub fn folder(home: &Home) -> PathBuf {
        home.data.join("packs")
    }

    pub fn is_bundled(id: &str) -> bool {
        BUNDLED.get_dir(id.to_lowercase()).is_some_and(|folder| folder.path().components().count() == 1)
    }

    pub fn installed(&self) -> &[Installed] {
        let identify = |path: PathBuf| {
            let zipped = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
            let id = if path.is_dir() { path.file_name() } else { path.file_stem().filter(|_| zipped) };
            let id = id?.to_str()?.to_owned();
            Some(Installed { key: id.to_lowercase(), id, path })
        };
        self.listing.get_or_init(|| {
            let mut installed: Vec<_> =
                self.folder.iter().flat_map(|folder| files_in(folder)).filter_map(identify).collect();
            installed.sort();
            installed
        })
    }

    /// The folders and zips that have this id, in either letter case.
    pub fn installed_as(&self, id: &str) -> Vec<&Path> {
        let (key, installed) = (id.to_lowercase(), self.installed());
        let from_first = installed[installed.partition_point(|pack| pack.key < key)..].iter();
        from_first.take_while(|pack| pack.key == key).map(|pack| pack.path.as_path()).collect()
    }

    /// Classic, the other bundled packs, then the installed ones.
    pub fn ids(&self) -> Vec<String> {
        let mut ids: Vec<String> = BUNDLED.dirs().map(|folder| folder.path().display().to_string()).collect();
        ids.sort_by_key(|id| (id != CLASSIC, id.clone()));
        ids.extend(self.installed().iter().map(|pack| pack.id.clone()).filter(|id| !Self::is_bundled(id)));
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
        match self.installed_as(id).first() {
            Some(path) => Source::open(path),
            None => Err(asked_at.error(format!("there is no pack `{id}`"), near_miss(id, &self.ids()))),
        }
    }

    /// A pack on the disk if there is one of that name, and otherwise the pack with that id.
    pub fn find(&self, id_or_path: &Path) -> Result<Source, Fault> {
        let by_id = || self.by_id(&id_or_path.to_string_lossy(), &Origin::file(id_or_path.display()));
        if id_or_path.exists() { Source::open(id_or_path).or_else(|fault| by_id().map_err(|_| fault)) } else { by_id() }
    }
}
