//! Band-limited steps. A jump between two samples holds frequencies that would fold back as
//! aliasing, so each is replaced by the same jump as it would leave a low-pass filter.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

/// How many samples one step touches. The output is late by half of this.
const TAPS: usize = 32;
/// How many positions between two samples are tabulated.
const POSITIONS: usize = 64;
/// As a fraction of the sample rate: the window's slope then ends at one half.
const CUTOFF: f64 = 0.41;

/// For each position, the filtered step less the sharp one, at each sample around it.
static CORRECTIONS: LazyLock<[[f32; TAPS]; POSITIONS + 1]> = LazyLock::new(|| {
    let impulse = |index: usize| {
        let time = (index as f64 + 0.5) / POSITIONS as f64 - (TAPS / 2) as f64;
        let angle = TAU * time / TAPS as f64;
        let blackman = 0.42 + 0.5 * angle.cos() + 0.08 * (2.0 * angle).cos();
        blackman * (TAU * CUTOFF * time).sin() / (PI * time)
    };
    let mut step = vec![0.0];
    for index in 0..TAPS * POSITIONS {
        step.push(step[index] + impulse(index));
    }
    let sharp = |tap: usize| if tap < TAPS / 2 { 0.0 } else { 1.0 };
    let filtered = |tap: usize, position: usize| step[tap * POSITIONS + position] / step[TAPS * POSITIONS];
    std::array::from_fn(|position| std::array::from_fn(|tap| (filtered(tap, position) - sharp(tap)) as f32))
});

#[derive(Default)]
pub struct StepSmoother {
    /// The coming samples, as a ring that starts at `oldest`.
    pending: [f32; TAPS],
    oldest: usize,
}

impl StepSmoother {
    /// Notes a jump that falls `age` samples, from 0 to 1, before the level next given.
    pub fn step(&mut self, height: f32, age: f32) {
        if height == 0.0 {
            return;
        }
        let position = age * POSITIONS as f32;
        let index = (position as usize).min(POSITIONS - 1);
        let (lower, upper, blend) = (&CORRECTIONS[index], &CORRECTIONS[index + 1], position - index as f32);
        for tap in 0..TAPS {
            self.pending[(self.oldest + tap) % TAPS] += height * (lower[tap] + blend * (upper[tap] - lower[tap]));
        }
    }

    pub fn next(&mut self, level: f32) -> f32 {
        self.pending[(self.oldest + TAPS / 2) % TAPS] += level;
        let sample = std::mem::take(&mut self.pending[self.oldest % TAPS]);
        self.oldest = (self.oldest + 1) % TAPS;
        sample
    }
}
