use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use clap::Args;

use super::{GameArgs, Outcome, tell};
use crate::files::printable;
use crate::game::{Game, Recording, TraceLine};

/// Print the game's state after each tick
#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    game: GameArgs,
    /// A replay, or a keys file: lines such as `12 UF`, which holds up and fire for 12 ticks
    input: PathBuf,
}

impl Trace {
    pub fn run(self) -> Outcome {
        let Recording { pack, start, keys } = self.game.with_input(&self.input)?;
        let mut game = Game::new(pack.rulebook, start);
        let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
        let mut show = |game: &Game| -> Outcome {
            game.take_printed().for_each(|line| tell(printable(&line)));
            game.health()?;
            Ok(writeln!(out, "{}", TraceLine(game))?)
        };
        show(&game)?;
        for controls in keys.iter() {
            game.tick(controls);
            show(&game)?;
        }
        Ok(out.flush()?)
    }
}
