//! What can be timed inside one process.

use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;
use radar_rat_race::app::editor::Workbench;
use radar_rat_race::c64::Controls;
use radar_rat_race::files::Report;
use radar_rat_race::game::{Game, Keys, Replay, Timeline, autopilot, export};
use radar_rat_race::maze::{self, Cell, Format, Layout, MazeFile, Needs, Style};
use radar_rat_race::pack::{self, Library, Pack, Rulebook, Selection};
use radar_rat_race::race::Start;

use crate::table::Target::{AtLeast, AtMost, None as NoTarget};
use crate::table::{row, seconds};

/// Keys that clear so many rounds.
pub fn good_play(rulebook: &Arc<Rulebook>, rounds: u32) -> Keys {
    autopilot::fly(rulebook, Start::default(), rounds, &false.into(), |_| {}).keys
}

pub fn rules() {
    let book = Pack::classic().rulebook;
    let (keys, new_game) = (good_play(&book, 15), || Game::new(book.clone(), Start::default()));
    let rate = keys.ticks() as f64 / seconds(15, || new_game().run(keys.iter()));
    row(
        "The rules, over 15 rounds",
        rate,
        "ticks/s",
        AtLeast(1_500_000.0),
        "MAME runs the original at about 600 (not run here)",
    );
    let rate = 1e6 / seconds(3, || new_game().run(Keys::random(1).take(1_000_000)));
    row("The rules, with random controls", rate, "ticks/s", AtLeast(1_500_000.0), "");

    let played = keys.ticks() as f64 * new_game().tick_length().as_secs_f64();
    let speed = played / seconds(3, || export::wav(&mut new_game(), keys.iter(), std::io::empty()));
    row("The SID, on those rounds' sound", speed, "x real time", AtLeast(500.0), "reSIDfp: about 15 (not run here)");

    let hour: Keys = Keys::random(2).take(3600 * 59).collect();
    let mut timeline = Timeline::new(book.clone(), Start::default(), hour.clone());
    row("Continuing an hour's game", 1e3 * seconds(1, || timeline.seek(hour.ticks())), "ms", NoTarget, "");
    row(
        "A step of rewind, after that hour",
        1e3 * seconds(300, || timeline.seek(timeline.game().ticks() - 2)),
        "ms",
        NoTarget,
        "",
    );
}

pub fn mazes() {
    let (classic, mut seed) = (Pack::classic().rulebook, 5000);
    for &style in Style::value_variants() {
        let mut generate = || {
            seed += 1;
            maze::generate(style, seed)
        };
        let times: Vec<f64> = (0..100).map(|_| 1e3 * seconds(1, &mut generate)).collect();
        let worst = format!("the slowest of 100 took {:.0} ms", times.iter().copied().fold(0.0, f64::max));
        row(&format!("Generating a maze: {style}"), times.iter().sum::<f64>() / 100.0, "ms", AtMost(50.0), &worst);
    }

    let maze = maze::generate(Style::Classic, 77);
    let file = Format::Ron.write(&maze);
    let check =
        || Report::strictly(|report| MazeFile::read("", Format::Ron, &file, report)?.layout(Needs::STRICT, report));
    row("Reading and checking mazes, on one core", 1.0 / seconds(2000, check), "a second", AtLeast(2000.0), "");

    let mut bench = Workbench::new(maze);
    let stroke = || {
        bench.press(Cell::new(0, 9), false);
        bench.drag(Cell::new(31, 40));
        bench.release();
        let checked = Layout::new(bench.document.maze(), Needs::STRICT).0.map(|layout| classic.in_maze(layout));
        bench.undo();
        checked
    };
    row("An editor's stroke, with its check", 1e3 * seconds(500, stroke), "ms", AtMost(1.0), "");
}

pub fn scripts() {
    let library = Library::bundled();
    for id in library.ids() {
        let pack = pack::load(
            &Selection { packs: vec![id.clone().into()], mazes: Vec::new() },
            &library,
            &mut Report::default(),
        );
        let Some(book) = pack.map(|pack| pack.rulebook).filter(|book| book.is_scripted()) else { continue };
        let (start, keys) = match Replay::load(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/games/{id}.replay.ron")),
            &library,
        ) {
            Ok(recording) => (recording.start, recording.keys),
            Err(_) if book.game.is_some() => continue,
            Err(_) => (Start::default(), good_play(&book, 2)),
        };
        // Each tick's best of three runs, so that the machine's hiccups are not blamed on the script.
        let mut costs = vec![f64::MAX; keys.ticks() as usize];
        let mut tick_length = 0.0;
        for _ in 0..3 {
            let mut game = Game::new(book.clone(), start.clone());
            let time = |(cost, controls): (&mut f64, Controls)| *cost = cost.min(seconds(1, || game.tick(controls)));
            costs.iter_mut().zip(keys.iter()).for_each(time);
            tick_length = game.tick_length().as_secs_f64();
        }
        let least = if book.game.is_some() && id != "rabbit-raid" { 30.0 } else { 100.0 };
        row(
            &format!("`{id}`, played well"),
            costs.len() as f64 * tick_length / costs.iter().sum::<f64>(),
            "x real time",
            AtLeast(least),
            "",
        );
        row(&format!("`{id}`, its slowest tick"), 1e3 * costs.into_iter().fold(0.0, f64::max), "ms", AtMost(4.0), "");
    }
}
