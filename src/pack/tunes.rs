//! What the SID plays.

use std::ops::RangeInclusive;

use enum_map::{Enum, EnumMap};
use strum::IntoEnumIterator;

use crate::files::Record;

const LONGEST_TUNE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Tune {
    Music,
    Fanfare,
    SpeedRun,
    Jingle,
    Munch,
    Arpeggio,
    Caught,
    Star,
    Beep,
    Tally,
}

impl Tune {
    fn length(self) -> RangeInclusive<usize> {
        match self {
            Self::Star | Self::Tally => 1..=1,
            Self::Beep => 2..=2,
            _ => 1..=LONGEST_TUNE,
        }
    }

    fn highest_note(self) -> u32 {
        if self == Self::Music { u16::MAX.into() } else { u8::MAX.into() }
    }
}

/// A note is the high byte of a frequency. In the music, a number over 255 is a whole frequency.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tunes(EnumMap<Tune, Vec<u16>>);

impl Tunes {
    pub(super) fn read(&mut self, record: &mut Record) {
        for tune in Tune::iter() {
            let notes = record.take(tune.into()).and_then(|node| {
                node.each(tune.length(), record.report, |note, report| {
                    report.note(note.number(0..=tune.highest_note()))
                })
            });
            if let Some(notes) = notes {
                self.0[tune] = notes.into_iter().map(|note| note as u16).collect();
            }
        }
    }

    pub fn notes(&self, tune: Tune) -> &[u16] {
        &self.0[tune]
    }

    pub fn length(&self, tune: Tune) -> u32 {
        self.0[tune].len() as u32
    }

    /// Note number `index`, from 0, or a rest past the end.
    pub fn pitch(&self, tune: Tune, index: u32) -> u8 {
        self.0[tune].get(index as usize).map_or(0, |&note| note as u8)
    }

    /// The frequency of note number `index` of the music, which repeats.
    pub fn music(&self, index: u32) -> u16 {
        let note = self.0[Tune::Music][(index % self.length(Tune::Music)) as usize];
        u8::try_from(note).map_or(note, |pitch| u16::from(pitch) << 8)
    }

    /// Turns every note into a rest. The length stays, since some phases last as long as their tune.
    pub fn silence(&mut self, tune: Tune) {
        self.0[tune].fill(0);
    }
}
