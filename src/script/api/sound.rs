//! The SID, and the tune player, for a game of its own.

use bevy::ecs::prelude::*;

use super::{Api, Outcome, functions, named, within};
use crate::c64::sid::{SidBus, Voice, control, register};
use crate::script::Memory;
use crate::script::jukebox::{Jukebox, Step, Tune};

const WAVEFORMS: [(&str, u8); 4] =
    [("triangle", control::TRIANGLE), ("saw", control::SAW), ("pulse", control::PULSE), ("noise", control::NOISE)];
const MOST_WRITES_PER_TICK: usize = 1000;

fn voice(number: i64) -> Outcome<Voice> {
    Ok(Voice::ALL[within::<usize>("voice", number, 1..=3)? - 1])
}

fn with_sound(world: &mut World, change: impl FnOnce(&mut Jukebox, &mut SidBus)) -> Outcome<()> {
    if world.resource::<SidBus>().writes().len() >= MOST_WRITES_PER_TICK {
        return Err(format!("the SID takes at most {MOST_WRITES_PER_TICK} writes in a tick").into());
    }
    let mut jukebox = std::mem::take(&mut world.resource_mut::<Memory>().jukebox);
    change(&mut jukebox, &mut world.resource_mut());
    world.resource_mut::<Memory>().jukebox = jukebox;
    Ok(())
}

fn play(world: &mut World, number: i64, notes: &str, ticks: i64, repeats: bool) -> Outcome<()> {
    let steps = notes.split_whitespace().filter(|&word| word != "|").map(Step::parse).collect::<Result<_, _>>()?;
    let (voice, tune) = (voice(number)?, Tune { steps, ticks_per_step: within("ticks", ticks, 1..=999)?, repeats });
    with_sound(world, |jukebox, sid| jukebox.play(sid, voice, tune))
}

pub fn register(api: &mut Api) {
    functions! { api, world;
        fn sid(number: i64, value: i64) {
            let (number, value) = (within("register", number, 0..=register::COUNT as i64 - 1)?, within("value", value, 0..=255)?);
            with_sound(world, |_, sid| sid.write(number, value))?
        }
        fn instrument(number: i64, waveform: &str, attack: i64, decay: i64, sustain: i64, release: i64) {
            let nibble = |what, value| within(what, value, 0..=15);
            let envelope = [nibble("attack", attack)?, nibble("decay", decay)?, nibble("sustain", sustain)?, nibble("release", release)?];
            let (voice, waveform) = (voice(number)?, named("waveform", waveform, &WAVEFORMS)?);
            with_sound(world, |jukebox, sid| jukebox.set_instrument(sid, voice, waveform, envelope))?
        }
        fn play_tune(number: i64, notes: &str, ticks: i64) { play(world, number, notes, ticks, false)? }
        fn loop_tune(number: i64, notes: &str, ticks: i64) { play(world, number, notes, ticks, true)? }
        fn stop_tune(number: i64) {
            let voice = voice(number)?;
            with_sound(world, |jukebox, sid| jukebox.stop(sid, voice))?
        }
        fn is_playing(number: i64) { world.resource::<Memory>().jukebox.is_playing(voice(number)?) }
    }
}
