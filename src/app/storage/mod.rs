//! What the user keeps: settings, scores and replays.
//!
//! Each score and each replay is a file of its own, written atomically, so that a crash, a full
//! disk or a second copy of the game can spoil nothing that is already there.

mod scores;
mod scribe;
mod settings;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

pub use scores::{Entry, ScoreTable, list_replays};
pub use scribe::Scribe;
pub use settings::{Look, PaletteChoice, Scaling, Settings, SettingsFile, Speed, Volume};

use super::overlay::Notices;
use crate::files::{Fault, Home, Origin};
use crate::pack::Library;

pub fn plugin(app: &mut App) {
    let (folders, notices) = (app.world().resource::<Folders>(), app.world().resource::<Notices>());
    let (settings, fault) = folders.settings().load();
    if let Some(fault) = fault {
        notices.report(fault);
    }
    let scribe = Scribe::new(notices.clone());
    app.insert_resource(Saved(settings.clone())).insert_resource(settings).insert_resource(scribe);
    app.add_systems(PostUpdate, save_settings.run_if(resource_changed::<Settings>));
}

#[derive(Resource, Clone, Deref)]
pub struct Folders(pub Home);

impl Folders {
    pub fn library(&self) -> Library {
        Library::new(self)
    }

    pub fn settings(&self) -> SettingsFile {
        SettingsFile(self.config.join("settings.ron"))
    }

    pub fn scores(&self, fingerprint: &str) -> ScoreTable {
        ScoreTable(self.data.join("scores").join(fingerprint))
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub fn mazes(&self) -> PathBuf {
        self.data.join("mazes")
    }

    pub fn pictures(&self) -> PathBuf {
        self.data.join("pictures")
    }

    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }
}

/// The settings as they were when last saved. Only what differs from these is written.
#[derive(Resource)]
struct Saved(Settings);

pub fn override_look(world: &mut World, look: Look) {
    world.resource_mut::<Settings>().look = look;
    world.resource_mut::<Saved>().0.look = look;
}

fn save_settings(settings: Res<Settings>, mut saved: ResMut<Saved>, folders: Res<Folders>, scribe: Res<Scribe>) {
    if saved.0 != *settings {
        let (before, after, file) =
            (std::mem::replace(&mut saved.0, settings.clone()), settings.clone(), folders.settings());
        scribe.write(move || file.save(&before, &after));
    }
}

/// A name that sorts by time, and that no other copy of the game will choose.
pub fn fresh_name() -> String {
    format!("{}-{:04x}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S%3f"), fastrand::u16(..))
}

/// Moves a damaged file out of the way, and adds to its fault where it went.
fn set_aside(path: &Path, fault: Fault) -> Result<Fault, Fault> {
    let aside = path.with_added_extension(format!("{}.damaged", fresh_name()));
    match std::fs::rename(path, &aside) {
        Ok(()) => Ok(Fault {
            message: format!("this file is damaged: {}", fault.message),
            cure: format!("all that could be read was kept, and the file was set aside as {}", aside.display()),
            ..fault
        }),
        Err(error) => Err(Origin::file(path.display())
            .error(fault.message, format!("mend or remove the file; it cannot be set aside: {error}"))),
    }
}
