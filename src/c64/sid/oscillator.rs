//! One voice's oscillator: a 24-bit counter that gains the frequency on every cycle, and the
//! waveforms made from its top bits.

use super::{VoiceRegisters, control, register};

/// The counter is kept in the top 24 bits of a `u64`; the rest is its fraction.
const FRACTION_BITS: u32 = 40;
const TOP_BIT: u64 = 1 << 63;
/// The noise register shifts when bit 19 of the counter rises.
const NOISE_CLOCK: u64 = 1 << (19 + FRACTION_BITS);
const NOISE_SEED: u32 = 0x7F_FFFF;
/// The bits of the noise register that are heard, loudest first.
const NOISE_TAPS: [u32; 8] = [20, 18, 14, 11, 9, 5, 2, 0];
const WAVEFORMS: u8 = control::TRIANGLE | control::SAW | control::PULSE | control::NOISE;
/// Waveforms have 12 bits.
const FULL: u64 = 0xFFF;
const WAVE_SHIFT: u32 = 52;

pub struct Oscillator {
    phase: u64,
    phase_per_instant: u64,
    /// The pulse is high from this phase on.
    pulse_edge: u64,
    control: u8,
    noise: u32,
}

impl Default for Oscillator {
    fn default() -> Self {
        Self { phase: 0, phase_per_instant: 0, pulse_edge: 0, control: 0, noise: NOISE_SEED }
    }
}

impl Oscillator {
    pub fn configure(&mut self, registers: &VoiceRegisters, cycles_per_instant: f64) {
        let word = |low: u8| u16::from_le_bytes([registers[usize::from(low)], registers[usize::from(low) + 1]]);
        let gain_per_cycle = u64::from(word(register::FREQUENCY_LOW)) << FRACTION_BITS;
        self.phase_per_instant = (gain_per_cycle as f64 * cycles_per_instant) as u64;
        self.pulse_edge = (u64::from(word(register::WIDTH_LOW)) & FULL) << WAVE_SHIFT;
        self.control = registers[usize::from(register::CONTROL)];
        if self.has(control::TEST) {
            (self.phase, self.phase_per_instant, self.noise) = (0, 0, NOISE_SEED);
        }
    }

    fn has(&self, bits: u8) -> bool {
        self.control & bits != 0
    }

    /// How long until this waveform, or one that it modulates, may jump.
    pub fn instants_to_edge(&self) -> u64 {
        if self.phase_per_instant == 0 {
            return u64::MAX;
        }
        let spacing = if self.has(control::NOISE) { NOISE_CLOCK } else { TOP_BIT };
        let mut distance = spacing - (self.phase & (spacing - 1));
        if self.has(control::PULSE) && self.phase < self.pulse_edge {
            distance = distance.min(self.pulse_edge - self.phase);
        }
        distance.div_ceil(self.phase_per_instant)
    }

    pub fn glide(&mut self, instants: u64) {
        self.phase = self.phase.wrapping_add(self.phase_per_instant * instants);
    }

    /// Moves on by one instant, and tells whether the counter's top bit rose.
    pub fn cross_edge(&mut self) -> bool {
        let before = self.phase;
        self.glide(1);
        let risen = self.phase & !before;
        if self.has(control::NOISE) && risen & NOISE_CLOCK != 0 {
            self.noise = (self.noise << 1 | (self.noise >> 22 ^ self.noise >> 17) & 1) & NOISE_SEED;
        }
        risen & TOP_BIT != 0
    }

    pub fn sync(&mut self) {
        if self.has(control::SYNC) {
            self.phase = 0;
        }
    }

    /// From -1 to 1. Waveforms chosen together are ANDed, as the data sheet has it.
    pub fn level(&self, modulator: &Self) -> f32 {
        if !self.has(WAVEFORMS) {
            return 0.0;
        }
        let mut bits = FULL;
        if self.has(control::PULSE) && self.phase < self.pulse_edge && !self.has(control::TEST) {
            bits = 0;
        }
        if self.has(control::SAW) {
            bits &= self.phase >> WAVE_SHIFT;
        }
        if self.has(control::TRIANGLE) {
            let fold = if self.has(control::RING) { self.phase ^ !modulator.phase } else { self.phase };
            bits &= if fold & TOP_BIT == 0 { self.phase } else { !self.phase } >> (WAVE_SHIFT - 1);
        }
        if self.has(control::NOISE) {
            bits &= NOISE_TAPS.iter().fold(0, |byte, tap| byte << 1 | u64::from(self.noise >> tap & 1)) << 4;
        }
        f32::from(bits as u16) * (2.0 / FULL as f32) - 1.0
    }
}
