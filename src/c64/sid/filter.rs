//! The chip's two-pole filter, with the data sheet's straight cutoff line, and the capacitor at
//! the machine's output.

use std::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use super::register;

const LOWEST_CUTOFF_HZ: f32 = 30.0;
const HZ_PER_CUTOFF_STEP: f32 = 5.8;
const OUTPUT_HIGH_PASS_HZ: f32 = 16.0;
/// Keeps a decaying state out of the denormal range, where arithmetic is slow.
const NEGLIGIBLE: f32 = 1e-15;

/// A state-variable filter with trapezoidal integrators, which is stable at any cutoff.
#[derive(Default)]
pub struct Filter {
    sample_rate: f32,
    gain: f32,
    feedback: f32,
    scale: f32,
    /// How much is heard of the low, band and high outputs.
    modes: [f32; 3],
    band_state: f32,
    low_state: f32,
}

impl Filter {
    pub fn new(sample_rate: u32) -> Self {
        Self { sample_rate: sample_rate as f32, ..Self::default() }
    }

    pub fn configure(&mut self, registers: &[u8; register::COUNT]) {
        let read = |register: u8| u16::from(registers[usize::from(register)]);
        let cutoff = read(register::CUTOFF_HIGH) << 3 | read(register::CUTOFF_LOW) & 7;
        let hz = LOWEST_CUTOFF_HZ + HZ_PER_CUTOFF_STEP * f32::from(cutoff);
        let quality = FRAC_1_SQRT_2 + f32::from(read(register::RESONANCE_ROUTING) >> 4) / 15.0;
        self.gain = (PI * (hz / self.sample_rate).min(0.45)).tan();
        self.feedback = self.gain + 1.0 / quality;
        self.scale = 1.0 / (1.0 + self.gain * self.feedback);
        self.modes = [4, 5, 6].map(|bit| f32::from(read(register::MODE_VOLUME) >> bit & 1));
    }

    pub fn next(&mut self, input: f32) -> f32 {
        let high = (input + NEGLIGIBLE - self.feedback * self.band_state - self.low_state) * self.scale;
        let band = self.band_state + self.gain * high;
        let low = self.low_state + self.gain * band;
        self.band_state = band + self.gain * high + NEGLIGIBLE;
        self.low_state = low + self.gain * band;
        low * self.modes[0] + band * self.modes[1] + high * self.modes[2]
    }
}

/// Lets a held level, such as a voice at frequency 0, die away.
pub struct DcBlocker {
    pull: f32,
    average: f32,
}

impl DcBlocker {
    pub fn new(sample_rate: u32) -> Self {
        Self { pull: TAU * OUTPUT_HIGH_PASS_HZ / sample_rate as f32, average: 0.0 }
    }

    pub fn next(&mut self, input: f32) -> f32 {
        let output = input - self.average;
        self.average += self.pull * (output + NEGLIGIBLE);
        output
    }
}
