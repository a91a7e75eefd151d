//! The real window under Xvfb, beside a bare Bevy window that shows one full-size picture.

use std::collections::HashMap;

use crate::desktop::Desktop;
use crate::inputs::Folder;
use crate::table::Target::{self, AtMost, None as NoTarget};
use crate::table::{median, row};

/// The median of each figure for each scene. They take turns, so that a busy moment falls on all alike.
fn in_turn<const N: usize>(desktop: &Desktop, runs: usize, scenes: [&str; N]) -> [HashMap<String, f64>; N] {
    let runs: Vec<_> = (0..runs).map(|_| scenes.map(|scene| desktop.figures(scene))).collect();
    std::array::from_fn(|scene| {
        let middle = |name: &String| (name.clone(), median(runs.iter().map(|run| run[scene][name])));
        runs[0][scene].keys().map(middle).collect()
    })
}

fn against_bare(measure: &str, ours: f64, bare: f64, unit: &str, target: Target) {
    row(measure, ours / bare, "x bare", target, &format!("{ours:.1} {unit} against {bare:.1}"));
}

pub fn start_up() {
    let folder = Folder::full();
    let desktop = Desktop::new(&folder, 1);
    let starts = [
        ("Accurate", "play --look accurate", "home", AtMost(1.3)),
        ("Enhanced", "play --look enhanced", "home", AtMost(1.3)),
        ("The main menu", "", "home", AtMost(1.3)),
        ("The editor", "edit", "home", AtMost(1.3)),
        ("A pack of 100 mazes", "play --pack big", "home", NoTarget),
        ("An hour's replay", "hour.replay.ron", "home", NoTarget),
        ("The main menu, with 10,000 replays", "", "full", NoTarget),
    ];
    let start = |line: &str, home: &str| {
        let mut command = folder.ratrace(line);
        command.env("RATRACE_HOME", home);
        1e3 * desktop.seconds_to_first_frame(command)
    };
    for (measure, line, home, target) in starts {
        let bare = || 1e3 * desktop.seconds_to_first_frame(desktop.probe("bare"));
        let (ours, bare): (Vec<f64>, Vec<f64>) = (0..9).map(|_| (start(line, home), bare())).unzip();
        against_bare(measure, median(ours), median(bare), "ms", target);
    }
    let size = std::fs::metadata(env!("CARGO_BIN_EXE_ratrace")).unwrap().len() as f64;
    row("The program's size", size / 1e6, "MB", AtMost(50.0), "");
}

pub fn looks() {
    let folder = Folder::new();
    let desktop = Desktop::new(&folder, 1);
    let scenes = ["bare", "play --look accurate", "play", "play crowd --look accurate", "play crowd", "switch-looks"];
    let [bare, accurate, enhanced, crowded_accurate, crowded_enhanced, switching] = in_turn(&desktop, 3, scenes);
    let looks = [("accurate", &accurate, crowded_accurate, 1.25), ("enhanced", &enhanced, crowded_enhanced, 2.5)];
    for (look, usual, crowded, most) in looks {
        against_bare(&format!("A frame, {look}"), 1e3 * usual["frame"], 1e3 * bare["frame"], "ms", AtMost(most));
        row("Our own systems in it", 1e3 * usual["ours"], "ms", AtMost(0.5), "");
        against_bare("With ten times the actors", 1e3 * crowded["frame"], 1e3 * bare["frame"], "ms", NoTarget);
        against_bare(&format!("Memory, {look}"), usual["memory"], bare["memory"], "MB", AtMost(1.2));
    }
    let steady = format!("{:.1} ms with no switching", 1e3 * enhanced["worst_frame"]);
    row("The slowest frame while switching looks", 1e3 * switching["worst_frame"], "ms", NoTarget, &steady);

    let late = desktop.figures("frame-lag --look accurate --frames 200")["lag"];
    row("Frames that do not show their own tick, accurate", late, "of 190", AtMost(0.0), "");
    row(
        "From a key to the picture, enhanced",
        desktop.figures("key-lag --frames 30")["lag"],
        "frames",
        AtMost(0.0),
        "",
    );

    assert!(folder.ratrace("solve rounds.replay.ron").status().unwrap().success());
    let rounds = desktop.figures("fifteen-rounds rounds.replay.ron");
    let (early, late) = (rounds["memory_in_round_4"], rounds["memory_in_round_15"]);
    row("Memory in round 15", late / early, "x round 4", AtMost(1.02), &format!("{late:.1} MB against {early:.1}"));
    for (what, keys) in [("Paused", "key Escape"), ("Minimised", "windowunmap")] {
        row(what, desktop.idle_percent("play", keys), "% of a core", AtMost(3.0), "");
    }

    drop(desktop);
    let scenes = ["bare", "play --look accurate", "play"].map(|scene| format!("{scene} --scale 3 --frames 40"));
    let [bare, accurate, enhanced] = in_turn(&Desktop::new(&folder, 3), 1, scenes.each_ref().map(String::as_str));
    for (look, figures) in [("accurate", accurate), ("enhanced", enhanced)] {
        let measure = format!("A frame of 3840 x 2160, {look}");
        against_bare(&measure, 1e3 * figures["frame"], 1e3 * bare["frame"], "ms", NoTarget);
    }
}

pub fn menus() {
    let folder = Folder::full();
    let desktop = Desktop::new(&folder, 1);
    let pages = [
        ("Opening the pack list", "page Packs", AtMost(100.0)),
        ("With 1,000 mazes installed", "page Packs --home full", AtMost(100.0)),
        ("With 1,000 mazes in 100 packs", "page Packs --home packs", AtMost(100.0)),
        ("With 1,000 mazes in one pack", "page Packs --home one-pack", AtMost(100.0)),
        ("Opening the replays, of 10,000", "page Replays --home full", NoTarget),
    ];
    for (measure, scene, target) in pages {
        row(measure, 1e3 * in_turn(&desktop, 5, [scene])[0]["response"], "ms", target, "");
    }
    let scenes =
        ["bare", "menu", "editor usual.maze.ron", "editor noise.maze.ron"].map(|scene| format!("{scene} --frames 100"));
    let [bare, menu, editor, noisy] = in_turn(&desktop, 3, scenes.each_ref().map(String::as_str));
    let frames =
        [("the menu, moving", &menu), ("the editor, changing", &editor), ("a maze of hundreds of faults", &noisy)];
    for (what, figures) in frames {
        against_bare(&format!("A frame of {what}"), 1e3 * figures["frame"], 1e3 * bare["frame"], "ms", NoTarget);
    }
    row("Test play, from the key to its first frame", 1e3 * editor["response"], "ms", AtMost(100.0), "");
    row("An idle editor", desktop.idle_percent("edit", ""), "% of a core", AtMost(3.0), "");
}
