//! Carries each tick's SID writes to the audio thread, and plays them a tick's length apart.
//!
//! Ticks arrive in bursts, by the display's clock, and are played by the sound card's. A late tick
//! is played at once and puts the rest back; when all have had to wait, they are hurried a little.
//! So the delay settles at the least that the bursts allow, and does not drift.

use std::collections::VecDeque;
use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};

use crate::c64::sid::{Sid, SidWrite};

const CAPACITY: usize = 16_384;
/// The waits of this many ticks are looked at together.
const TICKS_PER_REVIEW: u32 = 64;
const SPARE_WAIT_SECONDS: f64 = 0.001;
/// How much of a tick's length may be cut to catch up, which nobody hears.
const MOST_HURRY: f64 = 0.03;
/// A tick that has waited this long, as after a stall, is not given its length at all.
const LONGEST_WAIT_SECONDS: f64 = 0.04;
/// With no tick for this long past its time, the game is paused, and the sound fades.
const PAUSE_SECONDS: f64 = 0.06;
const FADE_SECONDS: f32 = 0.005;

#[derive(Clone, Copy)]
enum Item {
    Write(SidWrite),
    /// It follows the writes of its tick.
    Tick {
        seconds: f64,
        gain: f32,
    },
}

/// The game's end.
pub struct Feed(Producer<Item>);

impl Feed {
    /// Sends a whole tick or, if nothing is listening, none of it. Tells which.
    pub fn send(&mut self, writes: &[SidWrite], length: Duration, gain: f32) -> bool {
        let items = writes.iter().copied().map(Item::Write).chain([Item::Tick { seconds: length.as_secs_f64(), gain }]);
        self.0.write_chunk_uninit(writes.len() + 1).map(|chunk| chunk.fill_from_iter(items)).is_ok()
    }
}

/// The audio thread's end.
pub struct Playout {
    inbox: Consumer<Item>,
    /// Each with the time at which it arrived. Times are in seconds of sound played.
    waiting: VecDeque<(Item, f64)>,
    sid: Sid,
    sample_rate: u32,
    now: f64,
    next_tick: f64,
    shortest_wait: f64,
    ticks_reviewed: u32,
    surplus: f64,
    gain: f32,
    wanted_gain: f32,
    /// How many ticks have begun to sound.
    pub ticks: u64,
}

impl Playout {
    pub fn new(sample_rate: u32) -> (Feed, Self) {
        let (producer, inbox) = RingBuffer::new(CAPACITY);
        let playout = Self {
            inbox,
            waiting: VecDeque::with_capacity(CAPACITY),
            sid: Sid::new(sample_rate),
            sample_rate,
            now: 0.0,
            next_tick: 0.0,
            shortest_wait: f64::MAX,
            ticks_reviewed: 0,
            surplus: 0.0,
            gain: 0.0,
            wanted_gain: 0.0,
            ticks: 0,
        };
        (Feed(producer), playout)
    }

    /// Call before each block of samples. The rate changes when the device does.
    pub fn receive(&mut self, sample_rate: u32) {
        if std::mem::replace(&mut self.sample_rate, sample_rate) != sample_rate {
            self.sid = self.sid.resampled(sample_rate);
        }
        let room = CAPACITY - self.waiting.len();
        if let Ok(items) = self.inbox.read_chunk(Some(self.inbox.slots()).filter(|&count| count <= room).unwrap_or(0)) {
            self.waiting.extend(items.into_iter().map(|item| (item, self.now)));
        }
    }

    pub fn sample(&mut self) -> f32 {
        let sample_length = 1.0 / f64::from(self.sample_rate);
        while let Some(&(item, arrived)) = self.waiting.front() {
            let wait = self.now - arrived;
            if self.now < self.next_tick && wait < LONGEST_WAIT_SECONDS {
                break;
            }
            self.waiting.pop_front();
            match item {
                Item::Write(write) => self.sid.write(write),
                Item::Tick { seconds, gain } => {
                    let on_time = (0.0..sample_length).contains(&(self.now - self.next_tick));
                    self.next_tick =
                        if on_time { self.next_tick } else { self.now } + seconds - self.hurry(wait, seconds);
                    self.wanted_gain = gain;
                    self.ticks += 1;
                }
            }
        }
        self.now += sample_length;
        let wanted = if self.now > self.next_tick + PAUSE_SECONDS { 0.0 } else { self.wanted_gain };
        let step = sample_length as f32 / FADE_SECONDS;
        self.gain += (wanted - self.gain).clamp(-step, step);
        self.sid.sample() * self.gain
    }

    /// How much to cut from a tick that waited so long.
    fn hurry(&mut self, wait: f64, length: f64) -> f64 {
        self.shortest_wait = self.shortest_wait.min(wait - self.surplus);
        self.ticks_reviewed += 1;
        if self.ticks_reviewed == TICKS_PER_REVIEW {
            self.surplus += (self.shortest_wait - SPARE_WAIT_SECONDS).max(0.0);
            (self.shortest_wait, self.ticks_reviewed) = (f64::MAX, 0);
        }
        let cut = self.surplus.min(length * MOST_HURRY);
        self.surplus -= cut;
        cut
    }
}
