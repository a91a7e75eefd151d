//! The phases that lead into play.

use bevy::ecs::prelude::*;

use super::{Phase, Progress, Schedules, after, go_to};
use crate::c64::sid::{SidBus, Voice, register};
use crate::c64::{CharScreen, Colour, Controls};
use crate::pack::Tune;
use crate::race::draw::{radar, signs};
use crate::race::resets::{new_game, new_life, new_round};
use crate::race::{Book, Cue, Cues, Hooks, Machine, Standing, ThisRound, sound, start};

const LAMP_TICKS: u32 = 10;
/// The maze appears with this note of the fanfare.
const NEW_LIFE_NOTE: u32 = 29;
const BANNER_FIRST_TICK: u32 = 19;
const BANNER_STEP_TICKS: u32 = 3;
const BANNER_NOTE_TICKS: u32 = 10;
/// A pack's shorter tune does not cut the banner short.
const BANNER_FEWEST_NOTES: u32 = 16;

pub fn add(schedules: &mut Schedules, hooks: Hooks) {
    schedules
        .on_enter(
            Phase::PowerOn,
            (sound::set_up_voices, new_game(hooks), new_life(hooks), start::restore_leftovers, go_to(Phase::Title)),
        )
        .on_enter(Phase::NewGame, (start::remember, new_game(hooks), go_to(Phase::Title)))
        .on_enter(Phase::Title, signs::draw_title)
        .each_tick(Phase::Title, wait_for_fire)
        .on_enter(Phase::Fanfare, begin_fanfare)
        .each_tick(Phase::Fanfare, (play_fanfare, show_maze_in_time))
        .on_enter(Phase::FanfareEnd, (new_life(hooks), end_fanfare))
        .each_tick(Phase::FanfareEnd, (play_fanfare, end_fanfare))
        .on_enter(Phase::NextRound, (count_round, new_round(hooks), announce_round))
        .on_enter(Phase::Banner, signs::open_banner)
        .each_tick(Phase::Banner, run_banner)
        .on_enter(Phase::NewLife, (new_life(hooks), go_to(Phase::Ready)))
        .each_tick(Phase::Ready, go_to(Phase::Play).run_if(after(|rules| rules.ready_ticks)))
        .on_enter(Phase::Play, radar::place_red_rat_blips);
}

/// How long the player waits here is what makes one game differ from another.
fn wait_for_fire(
    controls: Res<Controls>,
    mut machine: ResMut<Machine>,
    mut progress: ResMut<Progress>,
    mut screen: ResMut<CharScreen>,
    mut cues: ResMut<Cues>,
) {
    machine.register.draw(32);
    cues.push(Cue::ControlsRead);
    if controls.contains(Controls::FIRE) {
        progress.go_to(Phase::Fanfare);
    } else if progress.ticks % LAMP_TICKS == 3 {
        signs::light_lamps(&mut screen, [Colour::RED, Colour::PURPLE][(progress.ticks / LAMP_TICKS % 2) as usize]);
    }
}

fn begin_fanfare(mut sid: ResMut<SidBus>, mut progress: ResMut<Progress>) {
    sound::hush(&mut sid);
    sid.write(register::MODE_VOLUME, 15);
    progress.notes = 0;
}

/// Quirk: the countdown is the machine's, so the very first wait after power-on is one tick.
fn play_fanfare(
    mut machine: ResMut<Machine>,
    book: Res<Book>,
    mut progress: ResMut<Progress>,
    mut sid: ResMut<SidBus>,
) {
    if machine.fanfare.tick(book.rules.fanfare_ticks) {
        sound::play(&mut sid, Voice::One, &book.tunes, Tune::Fanfare, progress.notes);
        progress.notes += 1;
    }
}

fn show_maze_in_time(book: Res<Book>, mut progress: ResMut<Progress>) {
    if progress.notes == NEW_LIFE_NOTE.min(book.tunes.length(Tune::Fanfare)) {
        progress.go_to(Phase::FanfareEnd);
    }
}

fn end_fanfare(book: Res<Book>, mut progress: ResMut<Progress>) {
    if progress.notes == book.tunes.length(Tune::Fanfare) {
        progress.go_to(Phase::Ready);
    }
}

fn count_round(mut standing: ResMut<Standing>) {
    standing.round = standing.round.saturating_add(1);
}

fn announce_round(round: Res<ThisRound>, mut progress: ResMut<Progress>) {
    progress.go_to(if round.speed_run { Phase::Banner } else { Phase::NewLife });
}

fn run_banner(
    book: Res<Book>,
    standing: Res<Standing>,
    mut progress: ResMut<Progress>,
    mut screen: ResMut<CharScreen>,
    mut sid: ResMut<SidBus>,
) {
    let Some(ticks) = progress.ticks.checked_sub(BANNER_FIRST_TICK) else { return };
    let beat = |period: u32| ticks.is_multiple_of(period).then_some(ticks / period);
    if let Some(step @ ..signs::BANNER_STEPS) = beat(BANNER_STEP_TICKS) {
        signs::draw_banner_step(&mut screen, step, &book.texts, book.speed_runs_through(standing.round));
    }
    let Some(note) = beat(BANNER_NOTE_TICKS) else { return };
    sound::play(&mut sid, Voice::One, &book.tunes, Tune::SpeedRun, note);
    if note + 1 == book.tunes.length(Tune::SpeedRun).max(BANNER_FEWEST_NOTES) {
        screen.background = Colour::WHITE;
        progress.go_to(Phase::NewLife);
    }
}
