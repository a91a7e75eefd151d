//! The command line, with a file for each command.

mod args;
mod check;
mod convert;
mod edit;
mod failure;
mod import;
mod new;
mod pack;
mod play;
mod render;
mod solve;
mod trace;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::app::{self, Launch, Look};
use crate::files::Home;
use crate::pack::Library;
use args::{Force, GameArgs};
use failure::{Failure, Outcome};

/// Radar Rat Race, remade. With no command it opens the game.
#[derive(Parser)]
#[command(name = "ratrace", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A maze or a pack to play, or a replay to watch
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Edit(edit::Edit),
    Check(check::Check),
    #[command(subcommand)]
    New(new::New),
    Convert(convert::Convert),
    Import(import::Import),
    #[command(subcommand)]
    Pack(pack::Manage),
    Solve(solve::Solve),
    Trace(trace::Trace),
    Render(render::Render),
}

fn library() -> Library {
    Library::new(&Home::find())
}

fn open_window(launch: Launch, look: Option<Look>) -> Outcome {
    let exit = app::build(launch, look, Home::find()).map_err(Failure::Machine)?.run();
    if exit.is_success() { Ok(()) } else { Err(Failure::Reported) }
}

/// A message for the user. Unlike `eprintln!`, it does not panic when nobody is listening.
fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", message.to_string().trim_end());
}

/// For man pages and shell completions.
pub fn definition() -> clap::Command {
    <Cli as clap::CommandFactory>::command()
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => play::open(cli.path),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Edit(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Convert(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Pack(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Trace(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
    };
    outcome.map_or_else(Failure::explain, |()| ExitCode::SUCCESS)
}
