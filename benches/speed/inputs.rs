//! What the benchmarks are run on: inputs of the usual size, and of ten times that or more.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};

use radar_rat_race::game::{Keys, Recording, Replay, autopilot};
use radar_rat_race::maze::{self, Cell, Format, Mark, Maze, Style};
use radar_rat_race::pack::{Pack, Rulebook};
use radar_rat_race::race::Start;
use strum::IntoEnumIterator;
use tempfile::TempDir;

pub const TICKS_PER_MINUTE: u64 = 3547;

/// One unbroken game of `classic`.
pub static HOUR: LazyLock<Keys> = LazyLock::new(|| {
    let mut keys = good_play(&Pack::classic().rulebook, 90);
    keys.truncate(60 * TICKS_PER_MINUTE);
    assert_eq!(keys.ticks(), 60 * TICKS_PER_MINUTE, "the autopilot did not last an hour");
    keys
});

/// Ten times the red rats, cats and cheese, none of which can end the life.
const CROWD: &str = "
    fn on_caught() { false }
    fn on_life() {
        for count in 0..225 {
            let column = 0;
            let row = 0;
            do { column = random(32); row = random(56); } while is_wall(column, row);
            if count < 63 { add_red_rat(column, row); } else if count < 135 { add_cat(column, row); } else { add_cheese(column, row); }
        }
    }";

/// Keys that clear so many rounds.
pub fn good_play(rulebook: &Arc<Rulebook>, rounds: u32) -> Keys {
    autopilot::fly(rulebook, Start::default(), rounds, &false.into(), |_| {}).keys
}

pub fn generated_mazes(count: u64) -> impl Iterator<Item = Maze> {
    (0..count).zip(Style::iter().cycle()).map(|(seed, style)| maze::generate(style, 9000 + seed))
}

/// Playable, but with a dead end at every other cell.
fn noise() -> Maze {
    let mut maze = Maze::default();
    for cell in
        Cell::all().filter(|cell| cell.column > 0 && (cell.row % 3 == 2 || cell.row % 3 == 1 && cell.column % 2 == 1))
    {
        maze.marks[cell] = Mark::Wall;
    }
    maze::furnish(&mut maze);
    maze
}

fn replay_of(keys: &Keys) -> String {
    let recording = Recording { pack: Pack::classic(), start: Start::default(), keys: keys.clone() };
    Replay::new(&recording.pack, Vec::new(), &recording.start, keys, recording.summarise().unwrap()).to_text()
}

/// A folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("crowd/pack.ron", "(scripts: [\"crowd.rhai\"])");
        folder.write("crowd/crowd.rhai", CROWD);
        folder
    }

    /// It also has a `big` pack, and three homes of 1,000 mazes: `full`, with 10,000 replays too, `packs` and `one-pack`.
    pub fn full() -> Self {
        let folder = Self::new();
        folder.write("hour.txt", HOUR.to_string());
        folder.write("hour.replay.ron", replay_of(&HOUR));
        folder.write("usual.maze.ron", Format::Ron.write(&maze::generate(Style::Classic, 4)));
        folder.write("noise.maze.ron", Format::Ron.write(&noise()));
        let mazes: Vec<Vec<u8>> = generated_mazes(1000).map(|maze| Format::Ron.write(&maze)).collect();
        for (number, maze) in mazes.iter().enumerate() {
            folder.write(&format!("full/mazes/{number}.maze.ron"), maze);
        }
        folder.write_pack("big", &mazes[..100]);
        folder.write_pack("one-pack/packs/all", &mazes);
        for (number, ten) in mazes.chunks(10).enumerate() {
            folder.write_pack(&format!("packs/packs/{number}"), ten);
        }
        let replay = replay_of(&HOUR.iter().take(5 * TICKS_PER_MINUTE as usize).collect());
        for number in 0..10_000 {
            folder.write(&format!("full/replays/{number:05}.replay.ron"), &replay);
        }
        folder
    }

    fn write_pack(&self, name: &str, mazes: &[Vec<u8>]) {
        let names: Vec<String> = (0..mazes.len()).map(|number| format!("{number}.maze.ron")).collect();
        self.write(&format!("{name}/pack.ron"), format!("(mazes: {names:?})"));
        for (file, maze) in names.iter().zip(mazes) {
            self.write(&format!("{name}/{file}"), maze);
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn ratrace(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ratrace"));
        command.args(line.split_whitespace()).current_dir(self.path("")).env("RATRACE_HOME", "home");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command
    }
}
