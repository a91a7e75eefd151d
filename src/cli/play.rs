use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{GameArgs, Outcome, library, open_window};
use crate::app::{Launch, Look, Opening};

/// Go straight to a game's title screen
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,
    /// [default: the one last chosen]
    #[arg(long, value_enum, ignore_case = true)]
    look: Option<Look>,
    /// The round to begin at
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=9999))]
    round: u32,
}

impl Play {
    pub fn run(self) -> Outcome {
        open_window(Launch::Game(Opening::play(&self.game.selection(), self.round, &library())?.into()), self.look)
    }
}

/// `ratrace [PATH]`.
pub fn open(path: Option<PathBuf>) -> Outcome {
    let opening = path.map(|path| Opening::of(&path, &library())).transpose()?;
    open_window(opening.map_or(Launch::Menu, |opening| Launch::Game(opening.into())), None)
}
