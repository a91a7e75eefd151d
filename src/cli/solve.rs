use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Force, GameArgs, Outcome, tell};
use crate::files;
use crate::game::Recording;
use crate::game::autopilot::{self, RoundResult};
use crate::race::Start;

/// Let the autopilot prove that a game can be won, and write the keys that it pressed
#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    game: GameArgs,
    /// The keys file to write, or a replay if its name ends in .replay.ron
    out: PathBuf,
    /// How many rounds to clear
    #[arg(long, value_name = "N", default_value_t = 15, value_parser = value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    #[command(flatten)]
    force: Force,
}

impl Solve {
    pub fn run(self) -> Outcome {
        let (pack, overwrite) = (self.game.load()?, self.force.overwrite());
        if pack.rulebook.game.is_some() {
            return Err(Failure::Usage(
                "the autopilot plays only the rat race, and this pack is a game of its own".into(),
            ));
        }
        files::refuse_existing(&self.out, overwrite)?;
        let style = ProgressStyle::with_template("solving {wide_bar} {pos}/{len} rounds, {elapsed}");
        let bar =
            ProgressBar::new(self.rounds.into()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
        let flight = autopilot::fly(&pack.rulebook, Start::default(), self.rounds, &false.into(), |round| {
            // The keys are what counts, so a closed pipe does not stop the flight.
            bar.suspend(|| _ = writeln!(stdout(), "{}", describe(round)));
            bar.inc(1);
        });
        bar.finish_and_clear();
        let recording = Recording { pack: pack.clone(), start: Start::default(), keys: flight.keys.clone() };
        recording.summarise()?;
        self.game.write_input(&recording, &self.out, overwrite)?;

        let Some((round, failure)) = flight.rounds.last().and_then(|last| Some((last, last.failure.as_ref()?))) else {
            return Ok(writeln!(stdout(), "cleared {} of {0} rounds in {} ticks", self.rounds, flight.keys.ticks())?);
        };
        tell(format!(
            "the autopilot failed in round {}, on maze {}: it was {} at row {}, column {} (from 1), with {} cheese left.\n\
             The keys end there; `ratrace render` shows the place. A better player may still win.",
            round.round,
            pack.rulebook.round(round.round).maze + 1,
            if failure.caught { "caught" } else { "stuck" },
            failure.cell.row + 1,
            failure.cell.column + 1,
            failure.cheese_left,
        ));
        Err(Failure::Reported)
    }
}

fn describe(result: &RoundResult) -> String {
    let RoundResult { round, score, lives_lost, time_to_spare, .. } = result;
    let verdict = if result.failure.is_some() { "FAILED " } else { "cleared" };
    let kind = if result.speed_run { "  SPEED RUN" } else { "" };
    format!(
        "round {round:>2}  {verdict}  score {score:>7}  lives lost {lives_lost}  TIME to spare {time_to_spare:>2}{kind}"
    )
}
