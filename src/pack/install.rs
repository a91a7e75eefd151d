//! Starting, copying, zipping, installing and removing packs.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::source::MANIFEST;
use super::{Library, Source};
use crate::files::{self, Fault, Home, Origin, Overwrite, near_miss, quoted};
use crate::maze::{self, Format, Style};

/// Files by their names inside a pack.
pub type Contents = Vec<(String, Vec<u8>)>;

/// A commented pack that works as it is.
pub fn starter(name: &str) -> Contents {
    let manifest = include_str!("../../assets/starter.ron").replace("\"My pack\"", &quoted(name));
    let maze = Format::Ron.write(&maze::generate(Style::Classic, 1));
    vec![(MANIFEST.into(), manifest.into_bytes()), ("first.maze.ron".into(), maze)]
}

/// Every file of a pack but the hidden ones, which belong to editors and version control, unless `pack.ron` names them.
pub fn copy_out(source: &Source) -> Result<Contents, Fault> {
    let manifest = source.file(MANIFEST)?;
    let manifest = files::Text::decode(manifest.name, &manifest.bytes).body().to_lowercase();
    let litter = |part: &str| part.starts_with('.') && !manifest.contains(&part.to_lowercase());
    let wanted = source.names().filter(|name| !name.split('/').any(litter));
    wanted.map(|name| Ok((name.to_owned(), source.file(name)?.bytes.to_vec()))).collect()
}

pub fn zip(source: &Source, path: &Path, overwrite: Overwrite) -> Result<(), Fault> {
    let mut contents = copy_out(source)?;
    // An earlier zip that lies in the pack's own folder is not part of the pack.
    let earlier = path.canonicalize().ok();
    let real = |name: &str| source.path.as_ref()?.join(name).canonicalize().ok();
    contents.retain(|(name, _)| earlier.is_none() || real(name) != earlier);
    files::write_with(path, overwrite, |file| {
        let mut archive = ZipWriter::new(file);
        for (name, bytes) in &contents {
            archive.start_file(name, SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        archive.finish().map(drop).map_err(io::Error::other)
    })
}

/// A pack is installed as one zip, so that it is there whole or not at all.
pub fn install(source: &Source, home: &Home, overwrite: Overwrite) -> Result<PathBuf, Fault> {
    let id = &source.id;
    if Library::is_bundled(id) || id.starts_with('.') {
        return Err(source.origin().error(format!("the id `{id}` is not free"), "rename the folder or the zip"));
    }
    let library = Library::new(home);
    let earlier = library.installed_as(id);
    if earlier.iter().any(|path| source.path.as_ref().is_some_and(|source| same_file(source, path))) {
        return Err(source
            .origin()
            .error("this is the installed pack itself", format!("play it with `ratrace play --pack {id}`")));
    }
    earlier.iter().try_for_each(|path| files::refuse_existing(path, overwrite))?;
    let path = Library::folder(home).join(format!("{id}.zip"));
    files::make_folder(&Library::folder(home))?;
    zip(source, &path, overwrite)?;
    earlier.iter().filter(|&earlier| !same_file(earlier, &path)).try_for_each(|earlier| delete(earlier))?;
    Ok(path)
}

pub fn remove(id: &str, home: &Home) -> Result<(), Fault> {
    let library = Library::new(home);
    let paths = library.installed_as(id);
    if paths.is_empty() {
        let installed: Vec<&String> = library.installed().iter().map(|pack| &pack.id).collect();
        let cure = if installed.is_empty() || Library::is_bundled(id) {
            "only packs that you installed can be removed; see `ratrace pack list`".into()
        } else {
            near_miss(id, &installed)
        };
        return Err(Origin::file(id).error(format!("no pack `{id}` is installed"), cure));
    }
    paths.iter().try_for_each(|path| delete(path))
}

fn same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().ok() == b.canonicalize().ok()
}

fn delete(path: &Path) -> Result<(), Fault> {
    let deleted = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    deleted.map_err(|error| {
        Origin::file(path.display()).error(format!("this cannot be removed: {error}"), "check that you may change it")
    })
}
