//! The phases that follow play.

use bevy::ecs::prelude::*;

use super::{Phase, Progress, Schedules, Systems, after, go_to};
use crate::c64::sid::{SidBus, Voice};
use crate::pack::Tune;
use crate::race::cheese::Scoreboard;
use crate::race::clock::{self, Clock};
use crate::race::draw::{radar, signs, window};
use crate::race::{Book, Standing, ThisRound, sound};

/// How long the effects go on once a round is cleared.
const LINGER_TICKS: u32 = 19;
/// The jingle's last note is held for so many beats, and one beat of silence follows.
const LAST_NOTE_BEATS: u32 = 3;
const TALLY_TICKS: u32 = 6;

pub fn add(schedules: &mut Schedules) {
    schedules
        .on_enter(Phase::Caught, (stop_sounds, window::draw_red_rats, window::draw_eeek, wail))
        .each_tick(Phase::Caught, (wail, lose_life))
        .on_enter(Phase::Cleared, (window::draw_red_rats, effects()))
        .each_tick(Phase::Cleared, (effects().run_if(lingering), play_jingle))
        .on_enter(Phase::Bonus, take_unit)
        .each_tick(Phase::Bonus, pay_for_unit)
        .each_tick(Phase::Rest, go_to(Phase::NextRound).run_if(after(|rules| rules.rest_ticks)))
        .on_enter(Phase::Over, signs::draw_game_over)
        .each_tick(Phase::Over, go_to(Phase::NewGame).run_if(after(|rules| rules.over_ticks)));
}

/// These of play go on for a moment after the round is cleared.
fn effects() -> Systems {
    (sound::effects, clock::time_out, radar::place_rat_blip).chain()
}

fn stop_sounds(mut sid: ResMut<SidBus>) {
    sound::stop_all(&mut sid);
}

fn wail(progress: Res<Progress>, book: Res<Book>, mut sid: ResMut<SidBus>) {
    if progress.ticks <= book.tunes.length(Tune::Caught) {
        sound::play(&mut sid, Voice::One, &book.tunes, Tune::Caught, progress.ticks);
    }
}

/// A SPEED RUN gives no second try.
fn lose_life(mut progress: ResMut<Progress>, book: Res<Book>, round: Res<ThisRound>, mut standing: ResMut<Standing>) {
    if progress.ticks == book.tunes.length(Tune::Caught) + book.rules.caught_ticks {
        standing.lives = standing.lives.saturating_sub(1);
        progress.go_to(match standing.lives {
            0 => Phase::Over,
            _ if round.speed_run => Phase::NextRound,
            _ => Phase::NewLife,
        });
    }
}

fn lingering(progress: Res<Progress>) -> bool {
    progress.ticks <= LINGER_TICKS
}

fn play_jingle(mut progress: ResMut<Progress>, book: Res<Book>, mut sid: ResMut<SidBus>) {
    let (period, notes) = (book.rules.jingle_ticks, book.tunes.length(Tune::Jingle));
    let Some(ticks) = progress.ticks.checked_sub(LINGER_TICKS).filter(|ticks| ticks.is_multiple_of(period)) else {
        return;
    };
    match ticks / period {
        0 => sound::hush(&mut sid),
        beat if beat <= notes => sound::play(&mut sid, Voice::Three, &book.tunes, Tune::Jingle, beat - 1),
        beat if beat == notes + LAST_NOTE_BEATS => sid.set_pitch(Voice::Three, 0),
        beat if beat > notes + LAST_NOTE_BEATS => progress.go_to(Phase::Bonus),
        _ => {}
    }
}

fn take_unit(mut clock: Clock, mut progress: ResMut<Progress>, mut sid: ResMut<SidBus>) {
    if clock.life.time == 0 {
        return progress.go_to(Phase::Rest);
    }
    sound::play(&mut sid, Voice::Three, &clock.book.tunes, Tune::Tally, 0);
    clock.spend_unit();
}

fn pay_for_unit(mut board: Scoreboard, book: Res<Book>, mut progress: ResMut<Progress>, mut sid: ResMut<SidBus>) {
    board.add(book.rules.time_points);
    if progress.ticks == TALLY_TICKS / 2 {
        sid.set_pitch(Voice::Three, 0);
    } else if progress.ticks == TALLY_TICKS {
        progress.go_to(Phase::Bonus);
    }
}
