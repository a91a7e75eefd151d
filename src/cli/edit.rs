use std::path::PathBuf;

use clap::Args;

use super::{Outcome, open_window};
use crate::app::Launch;
use crate::files::Report;
use crate::maze::{Format, MazeFile};

/// Open the maze editor
#[derive(Args)]
pub struct Edit {
    /// A maze in any format of `convert`, or the name for a new one
    maze: Option<PathBuf>,
}

impl Edit {
    pub fn run(self) -> Outcome {
        match &self.maze {
            Some(path) if path.exists() => _ = Report::strictly(|report| MazeFile::open(path, report))?,
            Some(path) => _ = Format::of(path)?,
            None => {}
        }
        open_window(Launch::Editor(self.maze), None)
    }
}
