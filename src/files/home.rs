//! Where the user's own files live.

use std::path::PathBuf;

use directories::ProjectDirs;

#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Home {
    /// `$RATRACE_HOME` when that is set, and otherwise the system's usual folders.
    pub fn find() -> Self {
        let chosen = std::env::var_os("RATRACE_HOME").filter(|folder| !folder.is_empty());
        match (chosen, ProjectDirs::from("", "", "ratrace")) {
            (Some(folder), _) => Self::under(folder),
            (None, Some(usual)) => Self { config: usual.config_dir().into(), data: usual.data_dir().into() },
            (None, None) => Self::under(".ratrace"),
        }
    }

    pub fn under(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), data: folder }
    }
}
