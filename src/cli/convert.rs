use std::path::PathBuf;

use clap::Args;

use super::{Failure, Force, Outcome, tell};
use crate::files::{self, Report};
use crate::maze::{self, Format, Mark, MazeFile, Needs};

/// Turn a maze into another format: .maze.ron .txt .tmx .code .bin .png
#[derive(Args)]
pub struct Convert {
    #[arg(value_name = "IN")]
    input: PathBuf,
    out: PathBuf,
    /// Add the start, spawns and cat posts that are missing
    #[arg(long)]
    furnish: bool,
    #[command(flatten)]
    force: Force,
}

impl Convert {
    pub fn run(self) -> Outcome {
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
}
