//! A tune player for games of their own: one tune on each voice.

use std::sync::Arc;

use crate::c64::sid::{SidBus, Voice, control, register};

/// The SID's frequencies for the seventh octave, from C, with A at 440 Hz three octaves down.
const TOP_OCTAVE: [u32; 12] = [35641, 37760, 40005, 42384, 44904, 47574, 50403, 53401, 56576, 59940, 63504, 67280];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Note(u16),
    Hold,
    Rest,
}

impl Step {
    /// `C4`, `F#3` or `Bb2`; `-` holds the note before, and `.` is a rest.
    pub fn parse(word: &str) -> Result<Self, String> {
        let note = || {
            let (name, octave) = word.split_at_checked(word.len().checked_sub(1)?)?;
            let (letter, accidental) = name.split_at_checked(1)?;
            let natural = "C.D.EF.G.A.B".find(&letter.to_ascii_uppercase()).filter(|_| letter != ".")?;
            let semitone = (12 * octave.parse::<usize>().ok()?
                + natural
                + ["b", "", "#"].iter().position(|&sign| sign == accidental)?)
            .checked_sub(1)?;
            let drop = 7usize.checked_sub(semitone / 12)?;
            u16::try_from((TOP_OCTAVE[semitone % 12] + (1 << drop >> 1)) >> drop).ok()
        };
        match word {
            "-" => Ok(Self::Hold),
            "." => Ok(Self::Rest),
            _ => note().map(Self::Note).ok_or_else(|| format!("`{word}` is not a note from C0 to A#7, or - or .")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Tune {
    pub steps: Arc<[Step]>,
    pub ticks_per_step: usize,
    pub repeats: bool,
}

#[derive(Clone, Debug, Default)]
struct Channel {
    /// The voice's control bits, once it has an instrument.
    waveform: Option<u8>,
    tune: Option<Tune>,
    ticks: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Jukebox([Channel; 3]);

impl Jukebox {
    /// The envelope is attack, decay, sustain and release, each from 0 to 15.
    pub fn set_instrument(
        &mut self,
        sid: &mut SidBus,
        voice: Voice,
        waveform: u8,
        [attack, decay, sustain, release]: [u8; 4],
    ) {
        self.0[voice as usize].waveform = Some(waveform);
        sid.write(voice.register(register::WIDTH_HIGH), 0x08);
        sid.write(voice.register(register::ATTACK_DECAY), attack << 4 | decay);
        sid.write(voice.register(register::SUSTAIN_RELEASE), sustain << 4 | release);
    }

    pub fn play(&mut self, sid: &mut SidBus, voice: Voice, tune: Tune) {
        if self.0[voice as usize].waveform.is_none() {
            self.set_instrument(sid, voice, control::PULSE, [0, 6, 10, 4]);
        }
        let channel = &mut self.0[voice as usize];
        (channel.tune, channel.ticks) = (Some(tune), 0);
    }

    pub fn is_playing(&self, voice: Voice) -> bool {
        self.0[voice as usize].tune.is_some()
    }

    pub fn stop(&mut self, sid: &mut SidBus, voice: Voice) {
        let channel = &mut self.0[voice as usize];
        channel.tune = None;
        sid.write(voice.register(register::CONTROL), channel.waveform.unwrap_or(0));
    }

    pub fn tick(&mut self, sid: &mut SidBus) {
        for voice in Voice::ALL {
            let Channel { waveform: Some(waveform), tune: Some(tune), ticks } = &mut self.0[voice as usize] else {
                continue;
            };
            if tune.repeats {
                *ticks %= (tune.steps.len() * tune.ticks_per_step).max(1);
            }
            let step = ticks.is_multiple_of(tune.ticks_per_step).then(|| tune.steps.get(*ticks / tune.ticks_per_step));
            *ticks += 1;
            match step {
                None | Some(Some(Step::Hold)) => {}
                Some(Some(Step::Rest)) => sid.write(voice.register(register::CONTROL), *waveform),
                Some(Some(&Step::Note(frequency))) => {
                    sid.set_frequency(voice, frequency);
                    sid.write(voice.register(register::CONTROL), *waveform);
                    sid.write(voice.register(register::CONTROL), *waveform | control::GATE);
                }
                Some(None) => self.stop(sid, voice),
            }
        }
    }
}
