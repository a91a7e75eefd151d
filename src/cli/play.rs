use std::path::{Path, PathBuf};

use clap::{Args, Command, value_parser};

use super::{Failure, GameArgs, Outcome, definition, library, open_window, tell};
use crate::app::{Launch, Look, Opening};
use crate::files::printable;
use crate::pack::Selection;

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
    /// Taken only to say how a game is named.
    #[arg(hide = true)]
    stray: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Outcome {
        if let Some(path) = self.stray {
            let flag = if Selection::of(&path).packs.is_empty() { "--maze" } else { "--pack" };
            return Err(Failure::Usage(printable(&format!(
                "name the game with a flag: `ratrace play {flag} {}`",
                path.display()
            ))));
        }
        let opening = Opening::play(&self.game.selection(), self.round, &library())?;
        self.game.note_unused_mazes(&opening.recording.pack);
        if self.round > 1 && opening.recording.pack.rulebook.game.is_some() {
            tell("note: a game of its own has no rounds, so --round does nothing");
        }
        open_window(Launch::Game(opening.into()), self.look)
    }
}

/// `ratrace [PATH]`.
pub fn open(path: Option<PathBuf>) -> Outcome {
    let Some(path) = path else { return open_window(Launch::Menu, None) };
    let opening = Opening::of(&path, &library()).inspect_err(|_| suggest_command(&path))?;
    open_window(Launch::Game(opening.into()), None)
}

/// A mistyped command is taken for the name of a pack.
fn suggest_command(word: &Path) {
    let is_close =
        |name: &&str| !word.exists() && strsim::osa_distance(name, &word.to_string_lossy().to_lowercase()) <= 1;
    if let Some(name) = definition().get_subcommands().map(Command::get_name).find(is_close) {
        tell(format!("note: did you mean the command `ratrace {name}`?"));
    }
}
