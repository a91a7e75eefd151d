use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use rayon::prelude::*;

use super::{Force, Outcome, library, tell};
use crate::files::{Home, Report, printable};
use crate::game;
use crate::pack::{self, Library, Selection, Source};

/// List, install, remove and zip packs
#[derive(Subcommand)]
pub enum Manage {
    /// List the bundled and the installed packs
    List,
    /// Check a pack and copy it into your own folder, where its name is its id
    Install {
        /// A folder or a zip
        pack: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    /// Delete an installed pack
    Remove {
        /// As `pack list` shows it
        id: String,
    },
    /// Check a pack and make one file of it, to share
    Zip {
        /// A folder or an id
        pack: PathBuf,
        /// [default: ID.zip]
        out: Option<PathBuf>,
        #[command(flatten)]
        force: Force,
    },
}

impl Manage {
    pub fn run(self) -> Outcome {
        match self {
            Self::List => list()?,
            Self::Install { pack, force } => {
                let source = checked(&pack)?;
                pack::install(&source, &Home::find(), force.overwrite())?;
                tell(printable(&format!("installed; play it with `ratrace play --pack {}`", source.id)));
            }
            Self::Remove { id } => {
                pack::remove(&id, &Home::find())?;
                tell(printable(&format!("removed {id}")));
            }
            Self::Zip { pack, out, force } => {
                let source = checked(&pack)?;
                let out = out.unwrap_or_else(|| format!("{}.zip", source.id).into());
                pack::zip(&source, &out, force.overwrite())?;
                tell(printable(&format!("wrote {}", out.display())));
            }
        }
        Ok(())
    }
}

fn checked(name: &Path) -> Result<Source, Report> {
    let pack = Report::strictly(|report| pack::load_with_media(&Selection::pack(name), &library(), report))?;
    game::rehearse(&pack.rulebook, || {})?;
    Ok(library().find(name)?)
}

fn list() -> std::io::Result<()> {
    let (library, mut out) = (library(), stdout().lock());
    let ids = library.ids();
    let width = ids.iter().map(|id| id.chars().count()).max().unwrap_or(0);
    let describe = |id: &String| {
        let about = match pack::load_id(id, &library) {
            Ok(pack) if pack.about.description.is_empty() => pack.about.name,
            Ok(pack) => format!("{}: {}", pack.about.name, pack.about.description),
            Err(report) => format!("broken: {}", report.faults().first().map_or("", |fault| &fault.message)),
        };
        let place = if Library::is_bundled(id) { "bundled  " } else { "installed" };
        printable(&format!("{id:width$}  {place}  {about}"))
    };
    ids.par_iter().map(describe).collect::<Vec<_>>().iter().try_for_each(|line| writeln!(out, "{line}"))
}
