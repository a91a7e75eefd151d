use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use clap::Args;

use super::{GameArgs, Outcome};
use crate::files::Report;
use crate::game::{Game, Keys, TraceLine};
use crate::race::Start;

/// Print the game's state after each tick
#[derive(Args)]
pub struct Trace {
    #[command(flatten)]
    game: GameArgs,
    /// A keys file: lines such as `12 UF`, which holds up and fire for 12 ticks
    input: PathBuf,
}

impl Trace {
    pub fn run(self) -> Outcome {
        let mut game = Game::new(self.game.load()?.rulebook, Start::default());
        let keys = Report::strictly(|report| Keys::open(&self.input, report))?;
        let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
        writeln!(out, "{}", TraceLine(&game))?;
        for controls in keys.iter() {
            game.tick(controls);
            writeln!(out, "{}", TraceLine(&game))?;
        }
        Ok(out.flush()?)
    }
}
