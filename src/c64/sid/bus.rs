//! A game's side of the chip: what it has written, with no sound being made.

use bevy::ecs::resource::Resource;

use super::register;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SidWrite {
    pub register: u8,
    pub value: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    One,
    Two,
    Three,
}

impl Voice {
    pub const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// This voice's copy of one of the first seven registers.
    pub const fn register(self, register: u8) -> u8 {
        self as u8 * register::PER_VOICE + register
    }
}

#[derive(Resource, Clone, Debug, Default)]
pub struct SidBus {
    registers: [u8; register::COUNT],
    writes: Vec<SidWrite>,
}

impl SidBus {
    pub fn write(&mut self, register: u8, value: u8) {
        if let Some(stored) = self.registers.get_mut(usize::from(register)) {
            *stored = value;
            self.writes.push(SidWrite { register, value });
        }
    }

    /// Writes the high byte of a voice's frequency, and leaves the low byte.
    pub fn set_pitch(&mut self, voice: Voice, high_byte: u8) {
        self.write(voice.register(register::FREQUENCY_HIGH), high_byte);
    }

    pub fn set_frequency(&mut self, voice: Voice, frequency: u16) {
        let [low, high] = frequency.to_le_bytes();
        self.write(voice.register(register::FREQUENCY_LOW), low);
        self.set_pitch(voice, high);
    }

    pub fn frequency(&self, voice: Voice) -> u16 {
        let bytes = [register::FREQUENCY_LOW, register::FREQUENCY_HIGH];
        u16::from_le_bytes(bytes.map(|byte| self.registers[usize::from(voice.register(byte))]))
    }

    /// The writes of this tick, in order.
    pub fn writes(&self) -> &[SidWrite] {
        &self.writes
    }

    pub fn begin_tick(&mut self) {
        self.writes.clear();
    }

    /// Every register, for a chip that has not heard what led here.
    pub fn all_registers(&self) -> impl Iterator<Item = SidWrite> {
        (0..).zip(self.registers).map(|(register, value)| SidWrite { register, value })
    }
}
