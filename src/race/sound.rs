//! The music and the effects of play. The voices are set up once, and then only their pitches change.

use bevy::ecs::prelude::*;

use super::{Book, Countdown, Life};
use crate::c64::sid::{SidBus, Voice, control, register};
use crate::pack::{Tune, Tunes};

const MUNCH_TICKS: u32 = 4;
const BEEP_TICKS: u32 = 24;
/// A beep ends with this much left on its timer.
const BEEP_GAP_TICKS: u32 = 5;
/// The star sound ends this many ticks before the rat's next move.
const STAR_GAP_TICKS: u32 = 3;

/// Where each sound has got to. It lasts for a life.
#[derive(Resource, Clone, Debug)]
pub struct Band {
    music: Countdown,
    music_note: u32,
    munch: Countdown,
    munch_note: Option<u32>,
    arpeggio_note: Option<u32>,
    star: bool,
    beeps: u32,
    beep_timer: u32,
}

impl Default for Band {
    fn default() -> Self {
        Self {
            music: Countdown(1),
            music_note: 0,
            munch: Countdown(1),
            munch_note: None,
            arpeggio_note: None,
            star: false,
            beeps: 0,
            beep_timer: 0,
        }
    }
}

impl Band {
    pub(super) fn start_munch(&mut self) {
        self.munch_note = Some(0);
    }

    pub(super) fn start_arpeggio(&mut self) {
        self.arpeggio_note = Some(0);
    }

    pub(super) fn start_star(&mut self, sid: &mut SidBus, tunes: &Tunes) {
        play(sid, Voice::Two, tunes, Tune::Star, 0);
        self.star = true;
    }

    /// The timer starts past a beep's end, so that the first beep comes at once.
    pub(super) fn start_beeps(&mut self, beeps: u32) {
        (self.beeps, self.beep_timer) = (beeps, 3);
    }
}

/// Plays a tune's note on a voice. Past the tune's end, that is a rest.
pub fn play(sid: &mut SidBus, voice: Voice, tunes: &Tunes, tune: Tune, note: u32) {
    sid.set_pitch(voice, tunes.pitch(tune, note));
}

pub fn hush(sid: &mut SidBus) {
    Voice::ALL.into_iter().for_each(|voice| sid.set_pitch(voice, 0));
}

/// Unlike a hush, this clears the low byte that the music may have left.
pub fn stop_all(sid: &mut SidBus) {
    sid.set_frequency(Voice::One, 0);
    hush(sid);
}

/// Square waves that never stop: a rest is a frequency of 0.
pub fn set_up_voices(mut sid: ResMut<SidBus>) {
    for voice in Voice::ALL {
        sid.write(voice.register(register::WIDTH_HIGH), 0x08);
        sid.write(voice.register(register::SUSTAIN_RELEASE), 14 << 4);
        sid.write(voice.register(register::CONTROL), control::PULSE | control::GATE);
    }
}

pub fn music(mut band: ResMut<Band>, book: Res<Book>, mut sid: ResMut<SidBus>) {
    if band.music.tick(book.rules.music_ticks) {
        sid.set_frequency(Voice::One, book.tunes.music(band.music_note));
        band.music_note = band.music_note.wrapping_add(1);
    }
}

/// They share two voices, and the later one in this order is heard.
pub fn effects(mut band: ResMut<Band>, life: Res<Life>, book: Res<Book>, mut sid: ResMut<SidBus>) {
    let (band, tunes, sid) = (&mut *band, &book.tunes, &mut *sid);
    let mut next_note = |tune, note: &mut Option<u32>| {
        let Some(index) = *note else { return };
        // A pack's tune that does not end in a rest is given one.
        let pitch = tunes.pitch(tune, index);
        sid.set_pitch(Voice::Three, pitch);
        *note = (pitch != 0 || index + 1 < tunes.length(tune)).then_some(index + 1);
    };
    if band.munch.tick(MUNCH_TICKS) {
        next_note(Tune::Munch, &mut band.munch_note);
    }
    next_note(Tune::Arpeggio, &mut band.arpeggio_note);

    if band.star && life.rat.0 <= STAR_GAP_TICKS {
        band.star = false;
        sid.set_pitch(Voice::Two, 0);
    }

    if band.beeps > 0 {
        band.beep_timer -= 1;
        if band.beep_timer == BEEP_GAP_TICKS {
            band.beeps -= 1;
            sid.set_pitch(Voice::Two, 0);
            sid.set_pitch(Voice::Three, 0);
        } else if band.beep_timer == 0 {
            band.beep_timer = BEEP_TICKS;
            play(sid, Voice::Two, tunes, Tune::Beep, 0);
            play(sid, Voice::Three, tunes, Tune::Beep, 1);
        }
    }
}
