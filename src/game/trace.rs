//! A game's state as one line of text, in the form of the recordings of the original.

use std::fmt::{self, Display, Formatter};

use bevy::ecs::component::Component;

use super::{Game, Member};
use crate::c64::Colour;
use crate::c64::sid::Voice;
use crate::race::Phase;
use crate::script::Memory;

pub struct TraceLine<'a>(pub &'a Game);

impl Display for TraceLine<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let game = self.0;
        if !game.is_race() {
            return write!(f, "{} score={} screen={:08x}", game.ticks(), game.standing().score, picture_checksum(game));
        }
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

/// The text screen's checksum, carried on over the border, the sprites and the bitmap.
fn picture_checksum(game: &Game) -> u32 {
    let mut crc = crc32fast::Hasher::new_with_initial(game.screen().checksum());
    crc.update(&[game.screen().border.number()]);
    for sprite in game.memory().into_iter().flat_map(Memory::sprites) {
        let (width, height) = sprite.size();
        crc.update([sprite.x, sprite.y, width as i32, height as i32].map(i32::to_le_bytes).as_flattened());
        crc.update(&sprite.picture.pixels().iter().map(|pixel| pixel.map_or(16, Colour::number)).collect::<Vec<u8>>());
    }
    crc.finalize()
}

fn list<Kind: Component>(f: &mut Formatter, label: &str, members: &[Member<Kind>]) -> fmt::Result {
    let Some((first, rest)) = members.split_first() else { return write!(f, "{label}-") };
    write!(f, "{label}{},{}", first.position.x, first.position.y)?;
    rest.iter().try_for_each(|member| write!(f, ";{},{}", member.position.x, member.position.y))
}
