//! TIME, and what happens when it runs out.

use bevy::ecs::prelude::*;
use bevy::ecs::system::SystemParam;

use super::draw::panel;
use super::{Band, Book, Countdown, Cue, Cues, Life, Machine, ThisRound};
use crate::c64::CharScreen;

#[derive(SystemParam)]
pub struct Clock<'w> {
    pub book: Res<'w, Book>,
    pub life: ResMut<'w, Life>,
    pub band: ResMut<'w, Band>,
    pub screen: ResMut<'w, CharScreen>,
    pub cues: ResMut<'w, Cues>,
}

impl Clock<'_> {
    pub fn spend_unit(&mut self) {
        let rules = &self.book.rules;
        let Some(time) = self.life.time.checked_sub(1) else { return };
        self.life.time = time;
        panel::time_bar(&mut self.screen, time, rules.time);
        self.cues.push(Cue::TimeSpent);
        if time == rules.low_time {
            self.band.start_beeps(rules.beeps);
            self.cues.push(Cue::TimeLow);
        }
    }
}

pub fn drain(mut clock: Clock, round: Res<ThisRound>) {
    let rules = &clock.book.rules;
    let period = if round.speed_run { rules.speed_run_drain_ticks } else { rules.drain_ticks };
    if clock.life.drain.tick(period) {
        clock.spend_unit();
    }
}

/// Running out of TIME does not end a life: the rat tires, and frozen red rats wake.
pub fn time_out(mut machine: ResMut<Machine>, mut life: ResMut<Life>, book: Res<Book>) {
    if machine.time_out.tick(book.rules.time_out_ticks) && life.time == 0 {
        life.red_rats.get_or_insert(Countdown(1));
        if life.pace < book.rules.slowest_pace {
            life.pace += 1;
        }
    }
}
