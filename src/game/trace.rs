//! A game's state as one line of text, in the form of the recordings of the original.

use std::fmt::{self, Display, Formatter};

use bevy::ecs::component::Component;

use super::{Game, Member};
use crate::c64::sid::Voice;
use crate::race::Phase;

pub struct TraceLine<'a>(pub &'a Game);

impl Display for TraceLine<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let game = self.0;
        let (standing, phase) = (game.standing(), <&str>::from(game.phase()));
        let [one, two, three] = Voice::ALL.map(|voice| game.sid().frequency(voice));
        write!(
            f,
            "{} {phase} round={} lives={} score={}",
            game.ticks(),
            standing.round,
            standing.lives,
            standing.score
        )?;
        write!(
            f,
            " time={} sid={one:04x},{two:04x},{three:04x} screen={:08x}",
            game.life().time,
            game.screen().checksum()
        )?;
        list(f, " blips=", &game.blips())?;
        if game.phase() != Phase::Play {
            return Ok(());
        }
        let (rat, runner) = game.rat();
        write!(f, " rats={},{},{}", rat.x, rat.y, runner.facing.letter())?;
        for (red_rat, runner) in game.red_rats() {
            write!(f, ";{},{},{}", red_rat.position.x, red_rat.position.y, runner.facing.letter())?;
        }
        list(f, " stars=", &game.stars())?;
        list(f, " cheese=", &game.cheeses())?;
        list(f, " cats=", &game.cats())
    }
}

fn list<Kind: Component>(f: &mut Formatter, label: &str, members: &[Member<Kind>]) -> fmt::Result {
    let Some((first, rest)) = members.split_first() else { return write!(f, "{label}-") };
    write!(f, "{label}{},{}", first.position.x, first.position.y)?;
    rest.iter().try_for_each(|member| write!(f, ";{},{}", member.position.x, member.position.y))
}
