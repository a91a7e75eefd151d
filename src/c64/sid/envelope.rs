//! One voice's envelope: an 8-bit level that climbs in a straight line and falls along a curve.

use super::{VoiceRegisters, control, register};

/// For each of the sixteen rates, the cycles between steps of the level.
const CYCLES_PER_STEP: [u16; 16] = [9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251];

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    Attack,
    Decay,
    #[default]
    Release,
}

#[derive(Default)]
pub struct Envelope {
    stage: Stage,
    level: u8,
    cycles_since_step: f32,
    attack_decay: u8,
    sustain_release: u8,
}

impl Envelope {
    pub fn configure(&mut self, registers: &VoiceRegisters) {
        self.attack_decay = registers[usize::from(register::ATTACK_DECAY)];
        self.sustain_release = registers[usize::from(register::SUSTAIN_RELEASE)];
        let gate = registers[usize::from(register::CONTROL)] & control::GATE != 0;
        if gate == (self.stage == Stage::Release) {
            self.stage = if gate { Stage::Attack } else { Stage::Release };
            self.cycles_since_step = 0.0;
        }
    }

    pub fn run(&mut self, mut cycles: f32) {
        while let Some(wait) = self.cycles_per_step() {
            let remaining = (wait - self.cycles_since_step).max(0.0);
            if cycles < remaining {
                self.cycles_since_step += cycles;
                return;
            }
            (cycles, self.cycles_since_step) = (cycles - remaining, 0.0);
            self.step();
        }
    }

    /// Nothing while the level is at rest.
    fn cycles_per_step(&self) -> Option<f32> {
        let rate = |nibble: u8| f32::from(CYCLES_PER_STEP[usize::from(nibble & 15)]);
        let sustain = (self.sustain_release >> 4) * 0x11;
        match self.stage {
            Stage::Attack => Some(rate(self.attack_decay >> 4)),
            _ if self.level == 0 => None,
            // The chip tests for equality, so a sustain raised above the level is missed.
            Stage::Decay if self.level == sustain => None,
            Stage::Decay => Some(rate(self.attack_decay) * self.slowing()),
            Stage::Release => Some(rate(self.sustain_release) * self.slowing()),
        }
    }

    /// The fall slows at five levels, which imitates an exponential.
    fn slowing(&self) -> f32 {
        match self.level {
            94.. => 1.0,
            55.. => 2.0,
            27.. => 4.0,
            15.. => 8.0,
            7.. => 16.0,
            _ => 30.0,
        }
    }

    fn step(&mut self) {
        if self.stage == Stage::Attack {
            self.level = self.level.saturating_add(1);
            if self.level == u8::MAX {
                self.stage = Stage::Decay;
            }
        } else {
            self.level -= 1;
        }
    }

    /// From 0 to 1.
    pub fn level(&self) -> f32 {
        f32::from(self.level) * (1.0 / 255.0)
    }
}
