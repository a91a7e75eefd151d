//! Opening any file that the game knows, such as one dropped on the window.

use std::path::Path;

use bevy::prelude::*;

use super::editor::Editor;
use super::overlay::Notices;
use super::storage::Folders;
use super::{Opening, Step, menu, session};
use crate::files::{self, Origin, Overwrite, Report};
use crate::maze::{Format, bitmap};
use crate::pack::{self, Library};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_file.run_if(not(resource_exists::<Editor>)).in_set(Step::React));
}

fn open_dropped_file(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop.clone() {
            commands.queue(move |world: &mut World| open_file(world, &path_buf));
        }
    }
}

/// Opens a maze, a pack, a replay or a dump of the cartridge.
pub fn open_file(world: &mut World, path: &Path) {
    let folders = world.resource::<Folders>().clone();
    let opening = if is_dump(path) { import(path, &folders) } else { Opening::of(path, &folders.library()) };
    match opening {
        Ok(opening) => {
            menu::choose(world, &opening);
            session::open(world, opening);
        }
        Err(report) => world.resource::<Notices>().report(report),
    }
}

fn is_dump(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match Format::of(path) {
        Ok(Format::Bitmap) => path.metadata().is_ok_and(|metadata| metadata.len() != bitmap::BYTES as u64),
        Ok(_) => false,
        Err(_) => path.is_file() && ending != "zip",
    }
}

fn import(dump: &Path, folders: &Folders) -> Result<Opening, Report> {
    let contents = pack::import(&files::read(dump, pack::LARGEST_DUMP)?, &Origin::file(dump.display()))?;
    let folder = Library::folder(folders).join(pack::ORIGINAL);
    if !folder.exists() {
        files::write_folder(&folder, Overwrite::Never, &contents)?;
    }
    Opening::of(Path::new(pack::ORIGINAL), &folders.library())
}
