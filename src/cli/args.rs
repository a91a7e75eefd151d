//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Failure, Outcome, library, tell};
use crate::files::{self, Overwrite, Report};
use crate::game::{Keys, Recording, Replay};
use crate::pack::{self, Pack, Selection};
use crate::race::Start;

/// Which game: `classic`, unless these say otherwise.
#[derive(Args)]
pub struct GameArgs {
    /// A pack's id, folder or zip. Give several to stack them: the later wins
    #[arg(long = "pack", value_name = "ID_OR_PATH")]
    packs: Vec<PathBuf>,
    /// A maze to play in place of the pack's. Give several to take them in turn
    #[arg(long = "maze", value_name = "FILE")]
    mazes: Vec<PathBuf>,
}

impl GameArgs {
    pub fn selection(&self) -> Selection {
        Selection { packs: self.packs.clone(), mazes: self.mazes.clone() }
    }

    pub fn load(&self) -> Result<Pack, Report> {
        Report::strictly(|report| pack::load(&self.selection(), &library(), report))
            .inspect(|pack| self.note_unused_mazes(pack))
    }

    pub fn note_unused_mazes(&self, pack: &Pack) {
        if !self.mazes.is_empty() && pack.rulebook.game.is_some() {
            tell("note: a game of its own has no mazes, so --maze does nothing");
        }
    }

    /// The game that a keys file is played in, or the one that a replay brings.
    pub fn with_input(&self, input: &Path) -> Result<Recording, Failure> {
        if !Replay::is_named(input) {
            let pack = self.load()?;
            return Ok(Recording {
                pack,
                start: Start::default(),
                keys: Report::strictly(|report| Keys::open(input, report))?,
            });
        }
        if self.selection() != Selection::default() {
            return Err(Failure::Usage("a replay brings its own game, so it takes no --pack or --maze".into()));
        }
        Ok(Replay::load(input, &library())?)
    }

    /// Writes keys as a replay or as a keys file, whichever the name asks for.
    pub fn write_input(&self, recording: &Recording, out: &Path, overwrite: Overwrite) -> Outcome {
        let Recording { pack, start, keys } = recording;
        if !Replay::is_named(out) {
            return Ok(files::write(out, overwrite, keys.to_string().as_bytes())?);
        }
        let summary = recording.summarise()?;
        let replay = Replay::new(pack, library().ids_among(&self.packs), start, keys, summary);
        Ok(files::write(out, overwrite, replay.to_text().as_bytes())?)
    }
}

#[derive(Args)]
pub struct Force {
    /// Replace what is already there
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Allowed } else { Overwrite::Never }
    }
}
