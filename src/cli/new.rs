use std::path::PathBuf;

use clap::Subcommand;

use super::{Failure, Force, Outcome, library, tell};
use crate::files::{self, printable};
use crate::maze::{self, Format, Style};
use crate::pack;

/// Start a maze or a pack
#[derive(Subcommand)]
pub enum New {
    /// Generate a playable maze
    Maze {
        /// A file in any format of `convert`
        out: PathBuf,
        /// The same seed and style give the same maze [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        style: Style,
        #[command(flatten)]
        force: Force,
    },
    /// Write a commented, working pack, or copy one out to change
    Pack {
        /// The folder to write it in
        dir: PathBuf,
        /// The id or path of the pack to copy
        #[arg(long, value_name = "PACK")]
        from: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
}

impl New {
    pub fn run(self) -> Outcome {
        match self {
            Self::Maze { out, seed, style, force } => {
                let format = Format::of(&out).map_err(|fault| Failure::Usage(format!("OUT: {}", fault.cure)))?;
                let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
                files::write(&out, force.overwrite(), &format.write(&maze::generate(style, seed)))?;
                let out = printable(&out.display().to_string());
                tell(format!("wrote {out} (--style {} --seed {seed})", style.to_string().to_lowercase()));
                if format.is_walls_only() {
                    tell("it holds only the walls; `ratrace convert --furnish` makes it playable again");
                }
            }
            Self::Pack { dir, from, force } => {
                let contents = match from {
                    Some(from) => pack::copy_out(&library().find(&from)?)?,
                    None => pack::starter(&dir.file_name().map_or("My pack".into(), |name| name.to_string_lossy())),
                };
                files::write_folder(&dir, force.overwrite(), &contents)?;
                let dir = printable(&dir.display().to_string());
                tell(format!("wrote {dir}; edit its pack.ron while you play it with `ratrace play --pack {dir}`"));
            }
        }
        Ok(())
    }
}
