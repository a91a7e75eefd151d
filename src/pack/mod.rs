//! Packs: layers of data over `classic`, each giving only what it changes.

mod art;
mod cartridge;
mod disk_image;
mod embed;
mod fingerprint;
mod install;
mod layer;
mod library;
mod program;
mod rules;
mod selection;
mod sounds;
mod source;
mod stack;
mod texts;
mod tunes;

use std::path::PathBuf;
use std::sync::Arc;

use enum_map::EnumMap;

pub use art::{Art, Clip, ClipName, THEME_COLUMNS, THEME_ROWS, TILE_SIDE};
pub use cartridge::{LARGEST_DUMP, ORIGINAL, import};
pub use embed::embed;
pub use fingerprint::fingerprint;
pub use install::{Contents, copy_out, install, remove, starter, zip};
pub use library::{CLASSIC, Library};
pub use program::{Data, Program};
pub use rules::{Round, Rulebook, Rules};
pub use selection::Selection;
pub use sounds::{SoundName, decode as decode_sounds};
pub use source::{Asset, Source};
pub use stack::{glance_at, load, load_embedded, load_id, load_with_media};
pub use texts::{Phrase, Texts};
pub use tunes::{Tune, Tunes};

use crate::c64::{Font, Palette, Picture};
use crate::files::Report;

/// What a pack says of itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct About {
    pub name: String,
    pub author: String,
    pub description: String,
}

/// What the accurate look draws with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graphics {
    pub font: Font,
    pub palette: Palette,
    pub rat_blip: Picture,
    pub red_rat_blip: Picture,
}

/// A stack of packs, merged and checked.
#[derive(Clone)]
pub struct Pack {
    /// Of the topmost pack.
    pub about: About,
    pub rulebook: Arc<Rulebook>,
    pub graphics: Graphics,
    pub art: Art,
    pub sounds: EnumMap<SoundName, Option<Asset>>,
    /// The files and folders that it came from, other than bundled ones.
    pub paths: Vec<PathBuf>,
}

impl Pack {
    /// The same game, with rests in place of each tune that the pack has a recording of.
    pub fn rulebook_under_recordings(&self) -> Arc<Rulebook> {
        let mut rulebook = self.rulebook.clone();
        for (name, sound) in &self.sounds {
            if let (SoundName::For(tune), Some(_)) = (name, sound) {
                Arc::make_mut(&mut rulebook).tunes.silence(tune);
            }
        }
        rulebook
    }

    pub fn classic() -> Self {
        Report::strictly(|report| load(&Selection::default(), &Library::bundled(), report))
            .expect("classic is checked by a test")
    }
}
