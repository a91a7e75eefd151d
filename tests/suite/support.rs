use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::test_runner::{Config, RngSeed};
use radar_rat_race::c64::Controls;
use radar_rat_race::files::{Home, Report};
use radar_rat_race::game::Game;
use radar_rat_race::maze::{Cell, Format, Mark, Maze};
use radar_rat_race::pack::{self, Library, Pack, Selection};
use radar_rat_race::race::{Phase, Start};
use tempfile::TempDir;

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1982), failure_persistence: None, ..Config::default() }
}

/// A number from the environment, so that a test can be run for far longer than usual.
pub fn effort(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

/// A user with a folder to work in, and a home for the game inside it.
pub struct User(TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl User {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn home(&self) -> Home {
        Home::under(self.path("home"))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ratrace"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).env("RATRACE_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ran = Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) };
        assert!(!ran.err.contains("panicked"), "{line}: {}", ran.err);
        ran
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran
    }

    /// The input is at fault, and the message says each of these.
    #[track_caller]
    pub fn refused(&self, line: &str, words: &[&str]) {
        let ran = self.run(line);
        assert_eq!(ran.status, 1, "{line}: {}", ran.err);
        words.iter().for_each(|word| assert!(ran.err.contains(word), "{line}: no `{word}` in:\n{}", ran.err));
    }

    pub fn load(&self, packs: &[&str]) -> Result<Pack, Report> {
        let find = |name: &&str| Some(self.path(name)).filter(|path| path.exists()).unwrap_or(name.into());
        let selection = Selection { packs: packs.iter().map(find).collect(), mazes: Vec::new() };
        Report::strictly(|report| pack::load(&selection, &Library::new(&self.home()), report))
    }
}

pub fn bundled(id: &str) -> Pack {
    User::new().load(&[id]).unwrap()
}

/// Open floor with these marks on it, and a start and a spawn unless they give their own.
pub fn maze_with(marks: &[(i32, i32, char)]) -> Maze {
    let mut maze = Maze::default();
    let usual = [(15, 50, 'P'), (0, 0, '1')]
        .into_iter()
        .filter(|usual| !marks.iter().any(|mark| mark.2 == usual.2 || usual.2 == '1' && mark.2 == 'H'));
    for (column, row, letter) in usual.chain(marks.iter().copied()) {
        maze.marks[Cell::new(column, row)] = Mark::from_letter(letter).unwrap();
    }
    maze
}

pub fn text_of(maze: &Maze) -> String {
    String::from_utf8(Format::Text.write(maze)).unwrap()
}

/// A game at power-on, in a pack of one maze with these further fields and perhaps a script.
pub fn game_of(maze: &Maze, fields: &str, script: &str) -> Game {
    let user = User::new();
    user.write("p/m.txt", text_of(maze));
    user.write("p/s.rhai", script);
    let scripts = if script.is_empty() { "" } else { "scripts: [\"s.rhai\"]," };
    user.write("p/pack.ron", format!("(mazes: [\"m.txt\"], {scripts} {fields})"));
    Game::new(user.load(&["p"]).unwrap_or_else(|report| panic!("{report}")).rulebook, Start::default())
}

pub trait Drive {
    fn hold(&mut self, controls: Controls, ticks: usize);
    /// Returns how many ticks it took.
    fn hold_until(&mut self, controls: Controls, done: impl Fn(&Game) -> bool) -> usize;

    fn wait_for(&mut self, phase: Phase) -> usize {
        self.hold_until(Controls::empty(), |game| game.phase() == phase)
    }

    fn begin(mut self) -> Self
    where
        Self: Sized,
    {
        self.hold(Controls::FIRE, 1);
        self.wait_for(Phase::Play);
        self
    }
}

impl Drive for Game {
    fn hold(&mut self, controls: Controls, ticks: usize) {
        self.run(std::iter::repeat_n(controls, ticks)).unwrap();
    }

    #[track_caller]
    fn hold_until(&mut self, controls: Controls, done: impl Fn(&Game) -> bool) -> usize {
        for ticks in 0..100_000 {
            if done(self) {
                return ticks;
            }
            self.hold(controls, 1);
        }
        panic!("it never happened");
    }
}
