//! The SID sound chip: three voices, each an oscillator shaped by an envelope, mixed through one
//! filter (MOS 6581 data sheet; Commodore 64 Programmer's Reference Guide, appendix O).
//!
//! Stepping it a million times a second would be slow and would still alias. Instead time jumps
//! from one edge of a waveform to the next, and each jump in level is band-limited where it falls.

mod bus;
mod envelope;
mod filter;
mod oscillator;
mod steps;

pub use bus::{SidBus, SidWrite, Voice};

use super::CYCLES_PER_SECOND;
use envelope::Envelope;
use filter::{DcBlocker, Filter};
use oscillator::Oscillator;
use steps::StepSmoother;

/// Register numbers. The first seven repeat for each voice.
pub mod register {
    pub const FREQUENCY_LOW: u8 = 0;
    pub const FREQUENCY_HIGH: u8 = 1;
    pub const WIDTH_LOW: u8 = 2;
    pub const WIDTH_HIGH: u8 = 3;
    pub const CONTROL: u8 = 4;
    pub const ATTACK_DECAY: u8 = 5;
    pub const SUSTAIN_RELEASE: u8 = 6;
    pub const PER_VOICE: u8 = 7;
    pub const CUTOFF_LOW: u8 = 21;
    pub const CUTOFF_HIGH: u8 = 22;
    pub const RESONANCE_ROUTING: u8 = 23;
    pub const MODE_VOLUME: u8 = 24;
    pub const COUNT: usize = 25;
}

/// The bits of a voice's control register.
pub mod control {
    pub const GATE: u8 = 1;
    pub const SYNC: u8 = 1 << 1;
    pub const RING: u8 = 1 << 2;
    pub const TEST: u8 = 1 << 3;
    pub const TRIANGLE: u8 = 1 << 4;
    pub const SAW: u8 = 1 << 5;
    pub const PULSE: u8 = 1 << 6;
    pub const NOISE: u8 = 1 << 7;
}

/// Time within one output sample is counted in this many instants.
const INSTANTS_PER_SAMPLE: u64 = 1 << 16;
/// Three voices at full level, with their overshoot, stay under full scale.
const VOICE_GAIN: f32 = 0.17;
const VOICE_3_OFF: u8 = 1 << 7;

/// A level on each of the two paths to the output.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mix {
    direct: f32,
    filtered: f32,
}

pub struct Sid {
    registers: [u8; register::COUNT],
    oscillators: [Oscillator; 3],
    envelopes: [Envelope; 3],
    cycles_per_sample: f64,
    /// How long until any waveform may next jump.
    instants_to_edge: u64,
    direct: StepSmoother,
    filtered: StepSmoother,
    filter: Filter,
    dc_blocker: DcBlocker,
}

impl Sid {
    pub fn new(sample_rate: u32) -> Self {
        Self {
            registers: [0; register::COUNT],
            oscillators: Default::default(),
            envelopes: Default::default(),
            cycles_per_sample: f64::from(CYCLES_PER_SECOND) / f64::from(sample_rate),
            instants_to_edge: u64::MAX,
            direct: StepSmoother::default(),
            filtered: StepSmoother::default(),
            filter: Filter::new(sample_rate),
            dc_blocker: DcBlocker::new(sample_rate),
        }
    }

    /// A chip with the same registers, at another rate.
    pub fn resampled(&self, sample_rate: u32) -> Self {
        let mut sid = Self::new(sample_rate);
        (0..).zip(self.registers).for_each(|(register, value)| sid.write(SidWrite { register, value }));
        sid
    }

    /// Takes effect just before the next sample.
    pub fn write(&mut self, SidWrite { register, value }: SidWrite) {
        let before = self.mix();
        let Some(stored) = self.registers.get_mut(usize::from(register)) else { return };
        *stored = value;
        let voice = usize::from(register / register::PER_VOICE);
        match self.registers.as_chunks().0.get(voice) {
            Some(registers) => {
                self.oscillators[voice].configure(registers, self.cycles_per_sample / INSTANTS_PER_SAMPLE as f64);
                self.envelopes[voice].configure(registers);
            }
            None => self.filter.configure(&self.registers),
        }
        self.after_edge(before, INSTANTS_PER_SAMPLE);
    }

    /// The next sample, from -1 to 1.
    pub fn sample(&mut self) -> f32 {
        let mut left = INSTANTS_PER_SAMPLE;
        while self.instants_to_edge <= left {
            left -= self.instants_to_edge;
            self.glide(self.instants_to_edge - 1);
            let before = self.mix();
            self.cross_edge();
            self.after_edge(before, left);
        }
        self.glide(left);
        for envelope in &mut self.envelopes {
            envelope.run(self.cycles_per_sample as f32);
        }

        let mix = self.mix();
        let output = self.direct.next(mix.direct) + self.filter.next(self.filtered.next(mix.filtered));
        // Volume comes after the blocker, so that turning it up on a held level makes no thump.
        let volume = f32::from(self.registers[usize::from(register::MODE_VOLUME)] & 15) / 15.0;
        (self.dc_blocker.next(output) * volume * VOICE_GAIN).clamp(-1.0, 1.0)
    }

    fn glide(&mut self, instants: u64) {
        self.instants_to_edge -= instants;
        self.oscillators.iter_mut().for_each(|oscillator| oscillator.glide(instants));
    }

    fn cross_edge(&mut self) {
        let rose = self.oscillators.each_mut().map(Oscillator::cross_edge);
        for (voice, oscillator) in self.oscillators.iter_mut().enumerate() {
            if rose[modulator_of(voice)] {
                oscillator.sync();
            }
        }
    }

    fn after_edge(&mut self, before: Mix, instants_to_sample: u64) {
        let (after, age) = (self.mix(), instants_to_sample as f32 / INSTANTS_PER_SAMPLE as f32);
        self.direct.step(after.direct - before.direct, age);
        self.filtered.step(after.filtered - before.filtered, age);
        self.instants_to_edge = self.oscillators.iter().map(Oscillator::instants_to_edge).fold(u64::MAX, u64::min);
    }

    fn mix(&self) -> Mix {
        let routing = self.registers[usize::from(register::RESONANCE_ROUTING)];
        let voice_3_off = self.registers[usize::from(register::MODE_VOLUME)] & VOICE_3_OFF != 0;
        let mut mix = Mix::default();
        for (voice, oscillator) in self.oscillators.iter().enumerate() {
            let level = oscillator.level(&self.oscillators[modulator_of(voice)]) * self.envelopes[voice].level();
            if routing >> voice & 1 == 1 {
                mix.filtered += level;
            } else if !(voice == 2 && voice_3_off) {
                mix.direct += level;
            }
        }
        mix
    }
}

/// Each voice is synced and ring-modulated by the one before it.
fn modulator_of(voice: usize) -> usize {
    (voice + 2) % 3
}

type VoiceRegisters = [u8; register::PER_VOICE as usize];
