//! Writes the man pages and the shell completions under a `share` folder, for `scripts/release`.

use std::fs;
use std::io;
use std::path::PathBuf;

use clap_complete::Shell;

fn main() -> io::Result<()> {
    let share = PathBuf::from(std::env::args_os().nth(1).unwrap_or("share".into()));
    let folder = |name: &str| fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    let mut command = radar_rat_race::cli::definition();
    clap_mangen::generate_to(command.clone(), folder("man/man1")?)?;
    for (shell, name) in [
        (Shell::Bash, "bash-completion/completions"),
        (Shell::Zsh, "zsh/site-functions"),
        (Shell::Fish, "fish/vendor_completions.d"),
    ] {
        clap_complete::generate_to(shell, &mut command, "ratrace", folder(name)?)?;
    }
    Ok(())
}
