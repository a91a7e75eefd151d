use std::path::PathBuf;

use clap::Args;

use super::{Failure, Force, GameArgs, Outcome, tell};
use crate::files::{self, Report};
use crate::game::Replay;
use crate::maze::{self, Format, Mark, MazeFile, Needs};
use crate::pack::{self, Selection};
use crate::race::Start;

/// Turn a maze into another format: .maze.ron .txt .tmx .code .bin .png; or keys (.txt) into a .replay.ron and back
#[derive(Args)]
pub struct Convert {
    /// A maze, a keys file or a replay
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Its ending chooses the format
    out: PathBuf,
    /// Add the start, spawns and cat posts that are missing
    #[arg(long)]
    furnish: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    force: Force,
}

impl Convert {
    pub fn run(self) -> Outcome {
        if Replay::is_named(&self.input) || Replay::is_named(&self.out) {
            return self.convert_keys();
        }
        if self.game.selection() != Selection::default() {
            return Err(Failure::Usage("--pack and --maze go with turning keys into a replay".into()));
        }
        let format = Format::of(&self.out).map_err(|fault| Failure::Usage(format!("OUT: {}", fault.cure)))?;
        let mut report = Report::default();
        let Some(MazeFile { mut maze, .. }) = MazeFile::open(&self.input, &mut report).filter(|_| report.errors() == 0)
        else {
            return Err(report.into());
        };
        let added = if self.furnish { maze::furnish(&mut maze) } else { Vec::new() };
        files::write(&self.out, self.force.overwrite(), &format.write(&maze))?;

        if report.warnings() > 0 {
            tell(report);
        }
        if self.furnish {
            let count = |is: fn(&&Mark) -> bool| added.iter().filter(is).count();
            let (start, posts) = (count(|mark| **mark == Mark::Start), count(|mark| **mark == Mark::Post));
            tell(format!("added: start {start}, spawns {}, cat posts {posts}", added.len() - start - posts));
        }
        let dropped = format.drops(&maze);
        if !dropped.is_empty() {
            tell(format!("dropped {}, which {} cannot hold", dropped.join(", "), format.ending()));
        }
        let playable = maze::check(&maze, Needs::STRICT).iter().all(|finding| !finding.problem.is_error());
        if !playable && !format.is_walls_only() {
            tell("note: this maze may not be playable yet; `ratrace check` says why");
        }
        Ok(())
    }

    fn convert_keys(self) -> Outcome {
        let is_keys = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        if self.furnish || !(is_keys(&self.input) || is_keys(&self.out)) {
            return Err(Failure::Usage(
                "a replay converts only to and from a keys file (.txt), with no --furnish".into(),
            ));
        }
        let recording = self.game.with_input(&self.input)?;
        self.game.write_input(&recording, &self.out, self.force.overwrite())?;
        if is_keys(&self.out) {
            let classic =
                pack::fingerprint(&recording.pack.rulebook) == pack::fingerprint(&pack::Pack::classic().rulebook);
            if !classic {
                tell("dropped the mazes and rules, which keys cannot hold: play them with the same --pack and --maze");
            }
            if recording.start != Start::default() {
                tell(
                    "dropped how the game began (its round, and what the game before left), so these keys may play differently",
                );
            }
        }
        Ok(())
    }
}
