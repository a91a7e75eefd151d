//! The command line, with a file for each command.

mod check;
mod convert;
mod edit;
mod import;
mod new;
mod pack;
mod play;
mod render;
mod solve;
mod trace;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::app::{self, Launch, Look, NoWindow};
use crate::files::{self, Fault, Home, Overwrite, Report};
use crate::game::{Keys, Recording, Replay};
use crate::pack::{Library, Pack, Selection};
use crate::race::Start;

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

/// Which game: `classic`, unless these say otherwise.
#[derive(Args, Default)]
struct GameArgs {
    /// A pack's id, folder or zip. Give several to stack them: the later wins
    #[arg(long = "pack", value_name = "ID_OR_PATH")]
    packs: Vec<PathBuf>,
    /// A maze to play in place of the pack's. Give several to take them in turn
    #[arg(long = "maze", value_name = "FILE")]
    mazes: Vec<PathBuf>,
}

impl GameArgs {
    fn selection(&self) -> Selection {
        Selection { packs: self.packs.clone(), mazes: self.mazes.clone() }
    }

    fn load(&self) -> Result<Pack, Report> {
        Report::strictly(|report| crate::pack::load(&self.selection(), &library(), report))
    }

    /// The game that a keys file is played in, or the one that a replay brings.
    fn with_input(&self, input: &Path) -> Result<Recording, Failure> {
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
    fn write_input(&self, recording: &Recording, out: &Path, overwrite: Overwrite) -> Outcome {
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
struct Force {
    /// Replace what is already there
    #[arg(long)]
    force: bool,
}

impl Force {
    fn overwrite(&self) -> Overwrite {
        if self.force { Overwrite::Allowed } else { Overwrite::Never }
    }
}

fn library() -> Library {
    Library::new(&Home::find())
}

fn open_window(launch: Launch, look: Option<Look>) -> Outcome {
    let exit = app::build(launch, look, Home::find()).map_err(Failure::Machine)?.run();
    if exit.is_success() { Ok(()) } else { Err(Failure::Reported) }
}

/// Why a command did not succeed.
enum Failure {
    Input(Report),
    /// The command has said why already.
    Reported,
    Usage(String),
    Output(io::Error),
    Machine(NoWindow),
}

type Outcome = Result<(), Failure>;

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Input(report)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Input(fault.into())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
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
    let Err(failure) = outcome else { return ExitCode::SUCCESS };
    match &failure {
        Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Failure::Output(error) => tell(format!("error: the output cannot be written: {error}")),
        Failure::Input(report) => tell(report),
        Failure::Usage(message) => tell(format!("error: {message}")),
        Failure::Machine(message) => tell(format!("error: {message}")),
        Failure::Reported => {}
    }
    ExitCode::from(if matches!(failure, Failure::Usage(_)) { 2 } else { 1 })
}
