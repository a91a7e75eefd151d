//! Each command, from start to exit, on a small input and on a large one.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use radar_rat_race::game::Keys;
use radar_rat_race::maze::{self, Format, Style};
use radar_rat_race::pack::Pack;

use crate::table::Target::{self, AtMost, None as NoTarget};
use crate::table::{row, seconds};

pub fn ratrace(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ratrace"));
    command.args(line.split_whitespace()).current_dir(folder).env("RATRACE_HOME", folder.join("home"));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// As much of a cartridge as `import` looks for, made of our own mazes.
fn cartridge() -> Vec<u8> {
    let mut image = vec![0; 0x2000];
    let mut put = |offset: usize, bytes: &[u8]| image[offset..][..bytes.len()].copy_from_slice(bytes);
    put(0x1D7C, &[3, 15, 13, 13, 15, 4, 15, 18, 5, 32, 22, 46, 48, 50]);
    put(0x1FFC, &[0x37, 0xE0]);
    put(0x1DF3, &[2, 4, 6, 8, 10, 12, 14]);
    [0x1E08, 0x1E28].into_iter().for_each(|posts| put(posts, &(16..32).map(|column| column * 2).collect::<Vec<u8>>()));
    image
}

pub fn all() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    write("second.txt", b"1 F\n58 -");
    write("hour.txt", Keys::random(3).take(3600 * 59).collect::<Keys>().to_string().as_bytes());
    write("rounds.txt", crate::library::good_play(&Pack::classic().rulebook, 15).to_string().as_bytes());
    write("dump.prg", &cartridge());
    write("dump.vsf", &[vec![0x55; 16 << 20], cartridge()].concat());
    fs::create_dir(folder.join("big")).unwrap();
    let names: Vec<String> = (0..100).map(|seed| format!("big/{seed}.maze.ron")).collect();
    (0..).zip(&names).for_each(|(seed, name)| write(name, &Format::Ron.write(&maze::generate(Style::Rooms, seed))));
    write("big/pack.ron", format!("(mazes: {names:?})").replace("big/", "").as_bytes());

    let floor = 1e3 * seconds(21, || ratrace(folder, "--version").status());
    let time = |line: &str, shown: &str, runs: usize, target: Target| {
        let run = || assert!(ratrace(folder, line).status().unwrap().success(), "{line}");
        let shown = if shown.is_empty() { format!("`{}`", line.replace(" --force", "")) } else { shown.into() };
        row(&shown, 1e3 * seconds(runs, run), "ms", target, "");
    };
    row("`--version`: starting the program", floor, "ms", NoTarget, "the floor for those below");
    let small = [
        "new pack mine --force",
        "check mine/first.maze.ron",
        "convert mine/first.maze.ron m.tmx --force",
        "convert m.tmx m.code --force",
        "pack list",
        "import dump.prg --force",
        "trace second.txt",
        "render second.txt o.png --force",
        "convert second.txt o.replay.ron --force",
        "check o.replay.ron",
        "check mine",
        "pack zip mine --force",
        "pack install mine.zip --force",
    ];
    small.into_iter().for_each(|line| time(line, "", 11, AtMost(20.0)));
    time("new maze m.txt --seed 9 --force", "", 11, AtMost(50.0));
    time("solve o.txt --force", "`solve`, 15 rounds", 3, AtMost(20_000.0));
    time("solve --pack campaign o.txt --force", "`solve`, 15 rounds of the campaign", 1, AtMost(20_000.0));
    time("render rounds.txt o.gif --to 3547 --force", "`render`, a minute of GIF", 3, AtMost(3000.0));
    time("render rounds.txt o.gif --to 35470 --force", "`render`, ten minutes of GIF", 1, AtMost(30_000.0));
    time("render rounds.txt o.wav --to 35470 --force", "`render`, ten minutes of WAV", 3, NoTarget);
    time("trace hour.txt", "`trace`, an hour", 3, NoTarget);
    time("convert hour.txt o.replay.ron --force", "`convert`, an hour of keys", 3, NoTarget);
    time("check o.replay.ron", "`check`, an hour's replay", 3, NoTarget);
    time(&format!("check {}", names.join(" ")), "`check`, 100 mazes", 5, AtMost(50.0));
    time("pack install big --force", "`pack install`, a pack of 100 mazes", 5, NoTarget);
    time("import dump.vsf --force", "`import`, a 16 MB snapshot", 5, NoTarget);
}
