//! Files cannot be dropped on every desktop, so they can all be reached from here.

use std::path::{Path, PathBuf};

use super::page::{Page, Row};
use super::{back, push};
use crate::app::open_file;
use crate::files::folders_and_files;
use crate::maze::Format;
use crate::pack::Source;

pub fn folder(path: &Path) -> Page {
    let enter = |label: String, path: PathBuf| {
        Row::button(label, move |world| {
            let path = path.clone();
            back(world);
            push(world, move |_| folder(&path));
        })
    };
    let open = |label: String, path: PathBuf| Row::button(label, move |world| open_file(world, &path));
    let (folders, files) = folders_and_files(path);
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let openable = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Format::of(path).is_ok() || ["zip", "prg", "crt", "t64", "d64", "vsf", "rom"].contains(&ending.as_str())
    };
    let as_pack =
        files.iter().any(|file| Source::is_manifest(file)).then(|| open("Play this pack".into(), path.into()));
    let up = path.parent().map(|parent| enter("..".into(), parent.into()).value("up"));
    let folders = folders.into_iter().map(|path| enter(name(&path), path).value("folder"));
    let files = files.into_iter().filter(openable).map(|path| open(name(&path), path));
    Page::new("Open a file", as_pack.into_iter().chain(up).chain(folders).chain(files).chain([Row::back()]))
        .saying(path.display().to_string())
}
