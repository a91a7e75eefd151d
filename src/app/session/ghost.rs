//! The ghost of the best run: a second game, kept level with the player's from the start of each round.

use bevy::prelude::*;

use super::{Opened, Purpose, Session};
use crate::app::Step;
use crate::app::storage::{Folders, Settings};
use crate::game::{Game, Replay, Timeline};
use crate::pack;
use crate::race::{Cue, Phase};

pub fn plugin(app: &mut App) {
    app.init_resource::<Ghost>();
    app.add_systems(Update, (summon, follow).chain().in_set(Step::Dress));
}

#[derive(Resource, Default)]
pub struct Ghost {
    run: Option<Timeline>,
    /// The tick at which play began in each round that it reached, by the round's number.
    rounds: Vec<(u32, u64)>,
    level: bool,
}

impl Ghost {
    /// Its game, while it is running in the same round as the player.
    pub fn game(&self) -> Option<&Game> {
        self.run.as_ref().map(Timeline::game).filter(|_| self.level)
    }
}

/// The best run may have changed whenever a game begins.
fn summon(
    mut ghost: ResMut<Ghost>,
    mut opened: MessageReader<Opened>,
    mut wanted_before: Local<bool>,
    session: Res<Session>,
    settings: Res<Settings>,
    folders: Res<Folders>,
) {
    let game = session.game();
    let wanted =
        settings.ghost && matches!(session.purpose, Purpose::Play(_)) && game.is_race() && game.phase() != Phase::Title;
    if std::mem::replace(&mut *wanted_before, wanted) == wanted && opened.read().count() == 0 {
        return;
    }
    let best = || {
        let entry = folders.scores(&pack::fingerprint(game.rulebook())).entries(drop).into_iter().next()?;
        Replay::open(&entry.path).ok()?.unpack("", None).ok()
    };
    *ghost = Ghost { run: wanted.then(best).flatten().map(|recording| recording.timeline()), ..default() };
    let Ghost { run: Some(run), rounds, .. } = &mut *ghost else { return };
    for tick in 1..=run.keys().ticks() {
        run.seek(tick);
        let round = run.game().standing().round;
        if run.game().cues().contains(&Cue::Entered(Phase::Play))
            && rounds.last().is_none_or(|&(last, _)| last != round)
        {
            rounds.push((round, tick));
        }
    }
}

fn follow(mut ghost: ResMut<Ghost>, session: Res<Session>) {
    let Ghost { run: Some(run), rounds, level } = &mut *ghost else { return };
    let (game, round) = (session.game(), session.game().standing().round);
    let began = rounds.iter().find(|&&(number, _)| number == round).zip(game.ticks_into_round());
    *level = began.is_some_and(|(&(_, began), ticks)| {
        run.seek(began + ticks);
        game.phase() == Phase::Play && run.game().phase() == Phase::Play && run.game().standing().round == round
    });
}
