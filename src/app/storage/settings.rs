//! The player's choices, and `settings.ron`.

use std::fs::File;
use std::path::PathBuf;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::set_aside;
use crate::app::input::Bindings;
use crate::c64::Palette;
use crate::files::{self, Fault, MB, Node, Overwrite, Record, Report, Text};

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter, clap::ValueEnum)]
pub enum Look {
    Accurate,
    Enhanced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter)]
pub enum PaletteChoice {
    /// Or a pack's own, when it has one.
    Colodore,
    Pepto,
    #[strum(to_string = "Colour-blind safe")]
    ColourBlindSafe,
}

impl PaletteChoice {
    pub fn palette(self, packs_own: Palette) -> Palette {
        match self {
            Self::Colodore => packs_own,
            Self::Pepto => Palette::PEPTO,
            Self::ColourBlindSafe => Palette::COLOUR_BLIND_SAFE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter)]
pub enum Scaling {
    #[strum(to_string = "Whole numbers")]
    Whole,
    Fitted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter)]
pub enum Speed {
    #[strum(to_string = "50%")]
    Half,
    #[strum(to_string = "75%")]
    ThreeQuarters,
    #[strum(to_string = "100%")]
    Full,
}

impl Speed {
    pub fn factor(self) -> f64 {
        [0.5, 0.75, 1.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Volume(u8);

impl Volume {
    pub const MOST: u8 = 10;

    /// Squared, so that equal steps sound about equal.
    pub fn gain(self) -> f32 {
        (f32::from(self.0) / f32::from(Self::MOST)).powi(2)
    }
}

impl TryFrom<u8> for Volume {
    type Error = &'static str;

    fn try_from(level: u8) -> Result<Self, Self::Error> {
        (level <= Self::MOST).then_some(Self(level)).ok_or("a volume is from 0 to 10")
    }
}

impl From<Volume> for u8 {
    fn from(volume: Volume) -> Self {
        volume.0
    }
}

macro_rules! settings {
    ($($name:ident: $type:ty = $default:expr,)*) => {
        #[derive(Resource, Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub $name: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Settings {
            fn read(&mut self, record: &mut Record) {
                $(record.set(stringify!($name), &mut self.$name, |node| node.parse_any_case("it as the game does"));)*
            }

            fn take_changes(&mut self, before: &Self, after: &Self) {
                $(if before.$name != after.$name {
                    self.$name.clone_from(&after.$name);
                })*
            }

            fn to_text(&self) -> String {
                let lines = [$(ron::to_string(&self.$name).map(|value| format!("    {}: {value},\n", stringify!($name))),)*];
                format!("(\n    format: {FORMAT},\n{})\n", lines.into_iter().flatten().collect::<String>())
            }
        }
    };
}

settings! {
    look: Look = Look::Enhanced,
    palette: PaletteChoice = PaletteChoice::Colodore,
    scaling: Scaling = Scaling::Whole,
    pal_pixels: bool = false,
    border: bool = true,
    crt: bool = false,
    reduce_flashing: bool = false,
    full_screen: bool = false,
    game_volume: Volume = Volume(8),
    menu_volume: Volume = Volume(6),
    slowdown: bool = false,
    speed: Speed = Speed::Full,
    ghost: bool = false,
    player: String = String::new(),
    bindings: Bindings = Bindings::default(),
    recent_mazes: Vec<PathBuf> = Vec::new(),
}

impl Settings {
    /// What makes the game slower than it should be, in words.
    pub fn slowed_by(&self) -> Option<String> {
        let speed = (self.speed != Speed::Full).then(|| format!("{} speed", self.speed));
        speed.or_else(|| self.slowdown.then(|| "C64 slowdown".into()))
    }
}

pub struct SettingsFile(pub PathBuf);

impl SettingsFile {
    /// Every setting that can be read, and what there is to tell. A damaged file is set aside, and its good settings written afresh.
    pub fn load(&self) -> (Settings, Option<Fault>) {
        match self.read() {
            Ok((settings, None)) => (settings, None),
            Ok((settings, Some(damage))) => {
                let mended = set_aside(&self.0, damage).inspect(|_| _ = self.write(&settings));
                (settings, Some(mended.unwrap_or_else(|fault| fault)))
            }
            Err(fault) => (Settings::default(), Some(fault)),
        }
    }

    /// Writes only what changed, over what is in the file now, since another copy of the game may have changed the rest.
    pub fn save(&self, before: &Settings, after: &Settings) -> Result<(), Fault> {
        self.0.parent().map_or(Ok(()), files::make_folder)?;
        let lock = File::create(self.0.with_extension("lock"));
        // Where locks do not work, the write is still atomic.
        _ = lock.as_ref().map(File::lock);
        let (mut settings, damage) = self.read()?;
        let told = damage.map(|damage| set_aside(&self.0, damage)).transpose()?;
        settings.take_changes(before, after);
        self.write(&settings)?;
        told.map_or(Ok(()), Err)
    }

    fn write(&self, settings: &Settings) -> Result<(), Fault> {
        files::write(&self.0, Overwrite::Allowed, settings.to_text().as_bytes())
    }

    /// The settings and the first damage found; or a fault, if the file must be left as it is.
    fn read(&self) -> Result<(Settings, Option<Fault>), Fault> {
        let (mut settings, mut report, mut is_newer) = (Settings::default(), Report::default(), false);
        if self.0.exists() {
            let text = Text::decode(self.0.display(), &files::read(&self.0, MB)?);
            let read = |record: &mut Record| {
                is_newer = record.format(FORMAT).is_none();
                settings.read(record);
                Some(())
            };
            report.note(Node::root(&text)).and_then(|root| root.record(&mut report, read));
        }
        match report.faults().first().cloned() {
            Some(fault) if is_newer => Err(fault),
            damage => Ok((settings, damage)),
        }
    }
}
