//! Where one pack's files are: in memory, a folder or a zip. Nothing outside it can be reached.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry};
use zip::ZipArchive;

use super::Contents;
use crate::files::{self, Fault, MB, Node, Origin, near_miss};

pub const MANIFEST: &str = "pack.ron";
const MOST_FILES: usize = 10_000;
const LARGEST_FILE: u64 = 64 * MB;
const LARGEST_PACK: u64 = 256 * MB;

/// A file of a pack.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Asset {
    /// As it is shown to the user, with the pack's own name in front.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

impl Asset {
    pub fn origin(&self) -> Origin {
        Origin::file(&self.name)
    }
}

enum Entry {
    InMemory(Cow<'static, [u8]>),
    OnDisk(PathBuf),
    Zipped(usize),
    /// A link that leads out of the pack, or something else that is no plain file.
    Forbidden,
}

pub struct Source {
    pub id: String,
    /// Nothing for a bundled pack.
    pub path: Option<PathBuf>,
    /// By their paths inside the pack, with `/` between folders.
    entries: BTreeMap<String, Entry>,
    archive: Option<RefCell<ZipArchive<BufReader<File>>>>,
    bytes_read: Cell<u64>,
    /// So that a file named many times is read once.
    read_before: RefCell<BTreeMap<String, Arc<[u8]>>>,
}

impl Source {
    fn new(id: &str, path: Option<&Path>) -> Self {
        Self {
            id: id.to_owned(),
            path: path.map(Path::to_owned),
            entries: BTreeMap::new(),
            archive: None,
            bytes_read: Cell::new(0),
            read_before: RefCell::default(),
        }
    }

    pub(super) fn bundled(folder: &'static Dir) -> Self {
        let mut source = Self::new(&folder.path().to_string_lossy(), None);
        let mut waiting: Vec<&DirEntry> = folder.entries().iter().collect();
        while let Some(entry) = waiting.pop() {
            waiting.extend(entry.children());
            if let (DirEntry::File(file), Ok(name)) = (entry, entry.path().strip_prefix(folder.path())) {
                source
                    .entries
                    .insert(name.to_string_lossy().replace('\\', "/"), Entry::InMemory(file.contents().into()));
            }
        }
        source
    }

    pub(super) fn in_memory(id: &str, contents: Contents) -> Self {
        let entries = contents.into_iter().map(|(name, bytes)| (name, Entry::InMemory(bytes.into())));
        Self { entries: entries.collect(), ..Self::new(id, None) }
    }

    /// Opens a folder, a zip, or the folder round a `pack.ron`.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let path = match path.parent() {
            Some(folder) if Self::is_manifest(path) => {
                if folder.as_os_str().is_empty() {
                    Path::new(".")
                } else {
                    folder
                }
            }
            _ => path,
        };
        let origin = Origin::file(path.display());
        let unreadable = |error: &dyn std::fmt::Display| {
            origin.error(
                format!("this cannot be opened as a pack: {error}"),
                "a pack is a folder or a .zip with a pack.ron in it",
            )
        };
        let real = path.canonicalize().map_err(|error| unreadable(&error))?;
        let named = if path.file_name().is_some() { path } else { &real };
        let id = if real.is_dir() { named.file_name() } else { named.file_stem() };
        let mut source = Self::new(&id.unwrap_or_default().to_string_lossy(), Some(path));
        if real.is_dir() {
            // Looking first keeps a wrong folder, however large, from being walked.
            let listing = fs::read_dir(&real).map_err(|error| unreadable(&error))?;
            if listing.flatten().any(|entry| Self::is_manifest(&entry.path())) {
                source.list_folder(&real)?;
            }
        } else if real.is_file() {
            let file = File::open(&real).map_err(|error| unreadable(&error))?;
            source.limit(0, file.metadata().map_or(0, |metadata| metadata.len()))?;
            source.list_zip(
                ZipArchive::new(BufReader::new(file)).map_err(|_| unreadable(&"it is not a whole zip file"))?,
            )?;
        }
        source.find(MANIFEST).map(drop).ok_or_else(|| unreadable(&"it has no pack.ron"))?;
        Ok(source)
    }

    pub fn is_manifest(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
    }

    fn list_folder(&mut self, root: &Path) -> Result<(), Fault> {
        let walk = walkdir::WalkDir::new(root).min_depth(1).into_iter();
        for (count, entry) in walk.filter_entry(|entry| entry.file_name() != ".git").flatten().enumerate() {
            self.limit(count + 1, 0)?;
            let name = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy().replace('\\', "/");
            if !entry.file_type().is_dir() {
                let real = entry.path().canonicalize().ok().filter(|real| real.starts_with(root) && real.is_file());
                self.entries.insert(name, real.map_or(Entry::Forbidden, Entry::OnDisk));
            }
        }
        Ok(())
    }

    fn list_zip(&mut self, mut archive: ZipArchive<BufReader<File>>) -> Result<(), Fault> {
        self.limit(archive.len(), archive.decompressed_size().map_or(0, |size| size.try_into().unwrap_or(u64::MAX)))?;
        let mut names = Vec::new();
        for index in 0..archive.len() {
            let Ok(entry) = archive.by_index_raw(index) else { continue };
            // Archivers that write UTF-8 do not all say so.
            let raw = std::str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            let name = tidy(raw).filter(|_| !entry.is_symlink()).ok_or_else(|| leaves_the_pack(&self.origin(), raw))?;
            if !entry.is_dir() && !name.starts_with("__MACOSX/") {
                names.push((name, index));
            }
        }
        let manifests = names.iter().map(|(name, _)| name).filter(|name| Self::is_manifest(Path::new(name)));
        let wrapper = manifests.min_by_key(|name| name.len()).map_or("", |name| &name[..name.len() - MANIFEST.len()]);
        let inside = names
            .iter()
            .filter_map(|(name, index)| Some((name.strip_prefix(wrapper)?.to_owned(), Entry::Zipped(*index))));
        (self.entries, self.archive) = (inside.collect(), Some(RefCell::new(archive)));
        Ok(())
    }

    fn limit(&self, files: usize, bytes: u64) -> Result<(), Fault> {
        if files > MOST_FILES || bytes > LARGEST_PACK {
            let cure = format!("keep it to {MOST_FILES} files and {} MB unpacked", LARGEST_PACK / MB);
            return Err(self.origin().error("this pack is past the size limit", cure));
        }
        Ok(())
    }

    pub fn origin(&self) -> Origin {
        Origin::file(self.path.as_deref().unwrap_or(Path::new(&self.id)).display())
    }

    /// Letter case counts only where two names differ in nothing else.
    fn find(&self, name: &str) -> Option<(&String, &Entry)> {
        let lower = name.to_lowercase();
        self.entries
            .get_key_value(name)
            .or_else(|| self.entries.iter().find(|(other, _)| other.to_lowercase() == lower))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// The file that a value in `pack.ron` names.
    pub fn asset(&self, node: Node) -> Result<Asset, Fault> {
        self.read(&node.path()?, &node.origin(), LARGEST_FILE)
    }

    pub fn file(&self, name: &str) -> Result<Asset, Fault> {
        self.read(name, &self.origin(), LARGEST_FILE)
    }

    /// `asked_at` is blamed if there is no such file.
    pub fn read(&self, path: &str, asked_at: &Origin, limit: u64) -> Result<Asset, Fault> {
        let path = tidy(path).ok_or_else(|| leaves_the_pack(asked_at, path))?;
        let through_link = || {
            Path::new(&path)
                .ancestors()
                .find_map(|folder| self.find(folder.to_str()?).filter(|(_, entry)| matches!(entry, Entry::Forbidden)))
        };
        let Some((inner, entry)) = self.find(&path).or_else(through_link) else {
            let names: Vec<&str> = self.names().filter(|&name| name != MANIFEST).take(200).collect();
            let cure = if names.is_empty() { "put it beside pack.ron".into() } else { near_miss(&path, &names) };
            return Err(asked_at.error(format!("the pack has no file `{path}`"), cure));
        };
        let name = self.path.as_deref().unwrap_or(Path::new(&self.id)).join(inner).display().to_string();
        if let Some(bytes) = self.read_before.borrow().get(inner).filter(|bytes| bytes.len() as u64 <= limit) {
            return Ok(Asset { name, bytes: bytes.clone() });
        }
        let origin = Origin::file(&name);
        let bytes: Arc<[u8]> = match (entry, &self.archive) {
            (Entry::InMemory(bytes), _) => files::read_stream(&bytes[..], &origin, limit)?.into(),
            (Entry::OnDisk(path), _) => files::read(path, limit)?.into(),
            (Entry::Zipped(index), Some(archive)) => {
                let damaged = |error| {
                    origin.error(format!("this cannot be unpacked: {error}"), "zip the pack again, with no password")
                };
                files::read_stream(archive.borrow_mut().by_index(*index).map_err(damaged)?, &origin, limit)?.into()
            }
            _ => return Err(leaves_the_pack(asked_at, &path)),
        };
        self.bytes_read.update(|total| total + bytes.len() as u64);
        self.limit(0, self.bytes_read.get())?;
        self.read_before.borrow_mut().insert(inner.clone(), bytes.clone());
        Ok(Asset { name, bytes })
    }
}

/// A path with `/` between its parts and no `.` or `..`, unless it leaves the pack.
fn tidy(path: &str) -> Option<String> {
    let path = path.trim().replace('\\', "/");
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    let on_a_drive = parts.first().is_some_and(|part| part.as_bytes().get(1) == Some(&b':'));
    (!path.starts_with('/') && !on_a_drive).then(|| parts.join("/"))
}

fn leaves_the_pack(origin: &Origin, path: &str) -> Fault {
    origin.error(
        format!("`{path}` leads outside the pack, or is a link"),
        "copy the file into the pack, and name it from there",
    )
}
