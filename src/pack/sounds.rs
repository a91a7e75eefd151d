//! Recorded sounds and music, which take the place of the SID's.

use std::io::Cursor;
use std::time::Duration;

use enum_map::{Enum, EnumMap};
use kira::sound::static_sound::StaticSoundData;
use kira::sound::streaming::StreamingSoundData;

use super::{Asset, Tune};
use crate::files::{Fault, Report, unless_it_panics};

const LONGEST_MUSIC: Duration = Duration::from_secs(600);
const LONGEST_EFFECT: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum SoundName {
    /// In place of this tune, which falls silent.
    For(Tune),
    BonusRat,
    GameOver,
}

impl SoundName {
    pub fn field(self) -> &'static str {
        match self {
            Self::For(tune) => tune.into(),
            Self::BonusRat => "bonus_rat",
            Self::GameOver => "game_over",
        }
    }
}

pub type Recordings = EnumMap<SoundName, Option<StaticSoundData>>;

pub fn decode(sounds: &EnumMap<SoundName, Option<Asset>>, report: &mut Report) -> Recordings {
    EnumMap::from_fn(|name| report.note(decode_one(name, sounds[name].as_ref()?)))
}

fn decode_one(name: SoundName, asset: &Asset) -> Result<StaticSoundData, Fault> {
    let unplayable = |why: &dyn std::fmt::Display| {
        asset.origin().error(format!("this cannot be played: {why}"), "save it as WAV or Ogg Vorbis, in mono or stereo")
    };
    let decode = || {
        // The length is read from the header, before anything is unpacked.
        let stream =
            StreamingSoundData::from_cursor(Cursor::new(asset.bytes.clone())).map_err(|error| unplayable(&error))?;
        let longest = if name == SoundName::For(Tune::Music) { LONGEST_MUSIC } else { LONGEST_EFFECT };
        if stream.duration() > longest {
            return Err(asset
                .origin()
                .error("this sound is too long", format!("cut it to {} seconds", longest.as_secs())));
        }
        let sound =
            StaticSoundData::from_cursor(Cursor::new(asset.bytes.clone())).map_err(|error| unplayable(&error))?;
        if sound.frames.is_empty() { Err(unplayable(&"it is empty")) } else { Ok(sound) }
    };
    // The decoders panic on some damaged headers, such as a sample rate of 0.
    unless_it_panics(decode).unwrap_or_else(|| Err(unplayable(&"its header is damaged")))
}
