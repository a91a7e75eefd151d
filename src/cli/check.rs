use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;
use serde_json::json;

use super::{Failure, Outcome, library, tell};
use crate::files::{Fault, Origin, Report, printable};
use crate::game::{self, Replay, Summary};
use crate::maze::{MazeFile, Needs};
use crate::pack::{self, Pack, Rulebook, Selection};

/// Report every fault in mazes, packs and replays
#[derive(Args)]
pub struct Check {
    /// A maze in any form, a replay, or a pack's folder, zip or id
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the faults as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Outcome {
        let needs = Pack::classic().rulebook.rules.needs();
        let reports: Vec<Report> = self.paths.par_iter().map(|path| examine(path, needs)).collect();
        let ok = reports.iter().all(|report| report.errors() == 0);
        let printed = self.print(&reports, ok);
        if ok { Ok(printed?) } else { Err(Failure::Reported) }
    }

    fn print(&self, reports: &[Report], ok: bool) -> std::io::Result<()> {
        let mut out = stdout().lock();
        if self.json {
            let faults: Vec<_> = reports.iter().flat_map(Report::faults).collect();
            let total = |count: fn(&Report) -> usize| reports.iter().map(count).sum::<usize>();
            let json = json!({"ok": ok, "errors": total(Report::errors), "warnings": total(Report::warnings), "faults": faults});
            return writeln!(out, "{json:#}");
        }
        for (path, report) in self.paths.iter().zip(reports) {
            if !report.faults().is_empty() {
                tell(report);
            }
            let count = |count: usize, what: &str| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
            let verdict = match (report.errors(), report.warnings()) {
                (0, _) if Replay::is_named(path) => {
                    Summary::open(path).map_or("ok".into(), |summary| format!("ok, score {} confirmed", summary.score))
                }
                (0, 0) => "ok".into(),
                (0, warnings) => format!("ok, with {}", count(warnings, "warning")),
                (errors, warnings) => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
            };
            writeln!(out, "{}: {verdict}", printable(&path.display().to_string()))?;
        }
        Ok(())
    }
}

fn examine(path: &Path, needs: Needs) -> Report {
    let mut report = Report::default();
    match Selection::of(path) {
        _ if Replay::is_named(path) => report = examine_replay(path).err().unwrap_or_default(),
        Selection { packs, .. } if packs.is_empty() => {
            MazeFile::open(path, &mut report).and_then(|file| file.layout(needs, &mut report));
        }
        selection => examine_pack(&selection, &Origin::file(path.display()), &mut report),
    }
    report
}

/// Plays it again, to confirm its score.
fn examine_replay(path: &Path) -> Result<(), Report> {
    let replay = Replay::open(path)?;
    let (claimed, score) = (replay.summary.score, replay.unpack(&path.display().to_string(), None)?.summarise()?.score);
    if score != claimed {
        let message = format!("it claims a score of {claimed}, and plays to {score}");
        return Err(Origin::file(path.display()).error(message, "the file was changed: get another copy").into());
    }
    Ok(())
}

/// Plays a pack's scripts for a while, and says how long they take.
fn time_scripts(book: &Arc<Rulebook>, origin: &Origin) -> Result<(), Fault> {
    let mut ends = Vec::new();
    game::rehearse(book, || ends.push(Instant::now()))?;
    let costs: Vec<f64> = ends.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1000.0).collect();
    if let Some(worst) = costs.iter().copied().reduce(f64::max) {
        let mean = costs.iter().sum::<f64>() / costs.len() as f64;
        tell(format!(
            "{origin}: {} ticks of random play took {mean:.3} ms each, and {worst:.2} ms at worst",
            costs.len()
        ));
    }
    Ok(())
}

/// Also decodes every picture and sound, which playing without a window does not.
fn examine_pack(selection: &Selection, origin: &Origin, report: &mut Report) {
    let Some(pack) = pack::load_with_media(selection, &library(), report) else { return };
    let book = &pack.rulebook;
    report.note(time_scripts(book, origin));
    let rounds = 1..=book.table().len() as u32;
    let unplayed = (0..book.mazes().len()).find(|&maze| !rounds.clone().any(|round| book.round(round).maze == maze));
    if let Some(maze) = unplayed {
        let message = format!("maze {} is not played until the round table repeats", maze + 1);
        report.add(origin.warning(message, format!("give `rounds` a line with `maze: {}`", maze + 1)));
    }
}
