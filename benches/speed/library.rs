//! What can be timed inside one process.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use radar_rat_race::app::editor::Workbench;
use radar_rat_race::c64::Controls;
use radar_rat_race::files::Report;
use radar_rat_race::game::{Game, Keys, Replay, Timeline, export};
use radar_rat_race::maze::{self, Cell, Format, Layout, MazeFile, Needs, Style};
use radar_rat_race::pack::{self, Library, Pack};
use radar_rat_race::race::Start;
use radar_rat_race::script::bytes_allocated;

use crate::inputs::{Folder, HOUR, good_play};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{median, row, seconds};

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
}

pub fn replays() {
    let folder = Folder::full();
    let open = || Replay::load(&folder.path("hour.replay.ron"), &Library::bundled()).unwrap().timeline();
    row("Continuing an hour's game", 1e3 * seconds(5, || open().seek(u64::MAX)), "ms", AtMost(500.0), "");

    let before = bytes_allocated();
    let mut played = Timeline::new(Pack::classic().rulebook, Start::default(), Keys::default());
    HOUR.iter().for_each(|controls| played.play(controls));
    row("Its rewind history", (bytes_allocated() - before) as f64 / 1e6, "MB", AtMost(20.0), "");
    let step_back = |_| seconds(1, || played.seek(played.game().ticks() - 2));
    let slowest = (0..HOUR.ticks() / 2).map(step_back).fold(0.0, f64::max);
    row("The slowest step of rewinding it all", 1e3 * slowest, "ms", AtMost(50.0), "");

    let (mut watched, mut rng) = (open(), fastrand::Rng::with_seed(1));
    watched.scout_ahead();
    // About the least time in which a hand reaches the timeline.
    std::thread::sleep(Duration::from_millis(300));
    let ticks = [HOUR.ticks()].into_iter().chain((1..1000).map(|_| rng.u64(..HOUR.ticks())));
    let seeks: Vec<f64> = ticks.map(|tick| 1e3 * seconds(1, || watched.seek(tick))).collect();
    let usual = format!("the median took {:.1} ms", median(seeks.iter().copied()));
    row("The slowest of 1,000 seeks in it", seeks.into_iter().fold(0.0, f64::max), "ms", AtMost(50.0), &usual);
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
        let book = pack::load_id(&id, &library).unwrap().rulebook;
        if !book.is_scripted() {
            continue;
        }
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
