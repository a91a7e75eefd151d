//! Bytes to and from the disk.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Fault, KB, MB, Origin};

/// Whether a file that is already there may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    Never,
    Allowed,
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Fault> {
    let origin = Origin::file(path.display());
    read_stream(File::open(path).map_err(|error| unreadable(&origin, &error))?, &origin, limit)
}

/// Reads to the end, but never far past `limit`, whatever size the source claims to have.
pub fn read_stream(stream: impl Read, origin: &Origin, limit: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|error| unreadable(origin, &error))?;
    if bytes.len() as u64 > limit {
        let limit = if limit < MB { format!("{} KB", limit / KB) } else { format!("{} MB", limit / MB) };
        let message = format!("this is larger than {limit}, the limit for a file of its kind");
        return Err(origin.error(message, "check that it is the file you meant, or make it smaller"));
    }
    Ok(bytes)
}

fn unreadable(origin: &Origin, error: &io::Error) -> Fault {
    match error.kind() {
        ErrorKind::NotFound => origin.error("there is no such file", "check the name and the folder"),
        ErrorKind::IsADirectory => origin.error("this is a folder", "name a file inside it"),
        _ => origin.error(format!("this cannot be read: {error}"), "check that it is whole and that you may read it"),
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Fault {
    let cure = "check that its folder exists, has room and may be written to";
    Origin::file(path.display()).error(format!("this cannot be written: {error}"), cure)
}

/// Lets a long job find out early that it may not write its result.
pub fn refuse_existing(path: &Path, overwrite: Overwrite) -> Result<(), Fault> {
    if overwrite == Overwrite::Never && path.symlink_metadata().is_ok() {
        let cure = "choose another name, or add --force to replace it";
        return Err(Origin::file(path.display()).error("this already exists", cure));
    }
    Ok(())
}

pub fn write(path: &Path, overwrite: Overwrite, bytes: &[u8]) -> Result<(), Fault> {
    write_with(path, overwrite, |file| file.write_all(bytes))
}

/// The file appears whole or not at all.
pub fn write_with(
    path: &Path,
    overwrite: Overwrite,
    fill: impl FnOnce(&mut BufWriter<AtomicWriteFile>) -> io::Result<()>,
) -> Result<(), Fault> {
    refuse_existing(path, overwrite)?;
    let attempt = || {
        let mut file = BufWriter::new(AtomicWriteFile::open(path)?);
        fill(&mut file)?;
        file.into_inner()?.commit()
    };
    attempt().map_err(|error| unwritable(path, &error))
}

/// Writes files into a folder, which may exist already. Whatever else it holds is left alone.
pub fn write_folder(folder: &Path, overwrite: Overwrite, files: &[(String, Vec<u8>)]) -> Result<(), Fault> {
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    paths.iter().try_for_each(|path| refuse_existing(path, overwrite))?;
    for (path, (_, bytes)) in paths.iter().zip(files) {
        make_folder(path.parent().unwrap_or(folder))?;
        write(path, overwrite, bytes)?;
    }
    Ok(())
}

pub fn make_folder(folder: &Path) -> Result<(), Fault> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))
}

/// The files in a folder, sorted by name, without the hidden ones that a write in progress makes.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

pub fn folders_and_files(folder: &Path) -> (Vec<PathBuf>, Vec<PathBuf>) {
    files_in(folder).into_iter().partition(|path| path.is_dir())
}
