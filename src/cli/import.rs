use std::path::PathBuf;

use clap::Args;

use super::{Force, Outcome, tell};
use crate::files::{self, Home, Origin, printable};
use crate::pack::{self, Library};

/// Make the pack `original` from your own copy of the cartridge
#[derive(Args)]
pub struct Import {
    /// A raw dump, .prg, .crt, .t64, .d64 or VICE .vsf
    dump: PathBuf,
    /// Write the pack to this folder, and do not install it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Import {
    pub fn run(self) -> Outcome {
        let contents = pack::import(&files::read(&self.dump, pack::LARGEST_DUMP)?, &Origin::file(self.dump.display()))?;
        let name = self.out.as_ref().map_or(pack::ORIGINAL.into(), |out| printable(&out.display().to_string()));
        let folder = self.out.unwrap_or_else(|| Library::folder(&Home::find()).join(pack::ORIGINAL));
        files::write_folder(&folder, self.force.overwrite(), &contents)?;
        tell(format!("imported; play it with `ratrace play --pack {name}`"));
        Ok(())
    }
}
