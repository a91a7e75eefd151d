//! The real window, under Xvfb, driven with xdotool.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;
use radar_rat_race::c64::Controls;
use radar_rat_race::game::Game;
use radar_rat_race::maze::{Cell, Mark, MazeFile};
use radar_rat_race::pack::Pack;
use radar_rat_race::race::{Phase, Start};

use crate::support::{User, effort};

/// Deep enough that a monkey in a file browser does not climb out of the test's own folder.
const HOME: &str = "1/2/3/4/5/6/7/8/9/home";

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

struct Desktop {
    user: User,
    display: String,
    _server: Process,
}

/// Software rendering on a busy machine is slow, so every wait is long, and ends as soon as it can.
#[track_caller]
fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    while Instant::now() < deadline {
        match found() {
            Some(value) => return value,
            None => std::thread::sleep(Duration::from_millis(40)),
        }
    }
    panic!("gave up waiting for {what}");
}

impl Desktop {
    fn new() -> Self {
        let user = User::new();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nocursor", "-noreset", "-screen", "0", "1280x900x24", "-fbdir"])
            .arg(user.path(""));
        let mut server = Process(
            xvfb.stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb is needed: scripts/test installs it"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { user, display: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, line: &str) -> String {
        let output = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The running game, and its window.
    fn open(&self, line: &str, display_scale: &str) -> (Process, String) {
        let (mut command, messages) =
            (self.user.command(line), std::fs::File::create(self.user.path("messages")).unwrap());
        command.env("HOME", self.user.path(HOME)).env("RATRACE_HOME", self.user.path(HOME));
        let game = Process(
            command
                .env("DISPLAY", &self.display)
                .env("WINIT_X11_SCALE_FACTOR", display_scale)
                .stderr(messages)
                .spawn()
                .unwrap(),
        );
        let window = wait_for("the window", || {
            Some(self.xdotool("search --onlyvisible --name Radar")).filter(|id| !id.is_empty())
        });
        self.xdotool(&format!("windowmove {window} 0 0 windowfocus --sync {window}"));
        (game, window)
    }

    /// The top left of the screen, from the X window dump that Xvfb keeps.
    fn look(&self, width: u32, height: u32) -> RgbImage {
        let dump = std::fs::read(self.user.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump[index * 4..][..4].try_into().unwrap()) as usize;
        let (start, stride) = (field(0) + 12 * field(19), field(12));
        RgbImage::from_fn(width, height, |x, y| {
            let at = start + y as usize * stride + x as usize * 4;
            image::Rgb([dump[at + 2], dump[at + 1], dump[at]])
        })
    }
}

#[test]
fn the_window_and_render_agree_pixel_for_pixel() {
    let (pack, desktop) = (Pack::classic(), Desktop::new());
    let mut game = Game::new(pack.rulebook.clone(), Start::default());
    let picture = |game: &Game| game.frame(&pack.graphics).to_image(&pack.graphics.palette);
    let mut in_play = HashMap::new();
    game.tick(Controls::FIRE);
    while game.phase() != Phase::Over {
        game.tick(Controls::empty());
        if game.phase() == Phase::Play && game.blips().len() > 1 && game.ticks().is_multiple_of(2) {
            in_play.insert(crc32fast::hash(&picture(&game)), game.ticks());
        }
    }

    let (_game, window) = desktop.open("play --look accurate", "1");
    desktop.xdotool(&format!("windowsize {window} 384 272"));
    wait_for("the title", || (desktop.look(384, 272)[(0, 0)].0 == [0x2E, 0x2C, 0x9B]).then_some(()));
    let (shown, tick) = wait_for("a frame of play that `render` would draw", || {
        desktop.xdotool("key F1");
        let shown = desktop.look(384, 272);
        in_play.get(&crc32fast::hash(&shown)).map(|&tick| (shown, tick))
    });
    desktop.user.write("k.txt", format!("1 F\n{} -", tick - 1));
    desktop.user.ok("render k.txt out.png");
    assert!(image::open(desktop.user.path("out.png")).unwrap().into_rgb8() == shown);
}

#[test]
fn the_accurate_look_is_crisp_at_an_odd_size_and_display_scale() {
    let (pack, desktop) = (Pack::classic(), Desktop::new());
    let mut game = Game::new(pack.rulebook.clone(), Start::default());
    game.run([Controls::empty(); 3]).unwrap();
    let native = game.frame(&pack.graphics).to_image(&pack.graphics.palette);
    let (_game, window) = desktop.open("play --look accurate", "1.25");
    desktop.xdotool(&format!("windowsize {window} 1154 818"));
    let tripled =
        RgbImage::from_fn(1154, 818, |x, y| native[((x.max(1) - 1).min(1151) / 3, (y.max(1) - 1).min(815) / 3)]);
    wait_for("the title at three times its size", || (desktop.look(1154, 818) == tripled).then_some(()));
}

#[test]
fn with_no_usable_gpu_it_says_so_in_a_sentence() {
    let desktop = Desktop::new();
    let output = desktop
        .user
        .command("play")
        .env("DISPLAY", &desktop.display)
        .env("VK_ICD_FILENAMES", "none")
        .env("VK_DRIVER_FILES", "none")
        .output()
        .unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && message.contains("no usable GPU") && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
fn a_maze_is_drawn_with_the_pointer_played_saved_and_reopened() {
    const FLOOR: [u8; 3] = [0xEA, 0xDF, 0xC4];
    const WALL: [u8; 3] = [0x4B, 0x3C, 0x6E];
    let desktop = Desktop::new();
    let canvas = || {
        let screen = desktop.look(1280, 720);
        let floor: Vec<(u32, u32)> = screen
            .enumerate_pixels()
            .filter(|(x, _, pixel)| (240..950).contains(x) && pixel.0 == FLOOR)
            .map(|(x, y, _)| (x, y))
            .collect();
        (floor.len() > 100_000).then(|| (floor[0], (floor[floor.len() - 1].0 + 1 - floor[0].0) / 32))
    };
    let (editor, _) = desktop.open("edit mine.maze.ron", "1");
    let ((left, top), side) = wait_for("the canvas", canvas);
    let middle = |column: u32, row: u32| (left + column * side + side / 2, top + row * side + side / 2);
    let has_wall = || (desktop.look(1280, 720)[middle(10, 20)].0 == WALL).then_some(());
    let ((from, row), (to, _)) = (middle(4, 20), middle(24, 20));
    desktop.xdotool(&format!("mousemove {from} {row} sleep 0.3 mousedown 1 mousemove {to} {row} mouseup 1"));
    wait_for("the stroke", has_wall);

    desktop.xdotool("key F5");
    wait_for("test play", || canvas().is_none().then_some(()));
    desktop.xdotool("sleep 2 key Escape");
    wait_for("the editor again", canvas);
    wait_for("the route", || (desktop.look(1280, 720)[middle(15, 48)].0 != FLOOR).then_some(()));
    desktop.xdotool("key ctrl+z");
    wait_for("undo", || has_wall().is_none().then_some(()));
    desktop.xdotool("key ctrl+y");
    wait_for("redo", has_wall);
    desktop.xdotool("key ctrl+s");
    let saved =
        wait_for("the file", || MazeFile::open(&desktop.user.path("mine.maze.ron"), &mut Default::default())).maze;
    assert!(saved.find(Mark::Wall).eq((4..=24).map(|column| Cell::new(column, 20))));

    drop(editor);
    wait_for("the window to go", || canvas().is_none().then_some(()));
    std::fs::remove_dir_all(desktop.user.path(HOME).join("drafts")).ok();
    let (mut editor, _) = desktop.open("edit mine.maze.ron", "1");
    wait_for("the saved wall", has_wall);
    desktop.xdotool("key ctrl+w");
    wait_for("the main menu", || canvas().is_none().then_some(()));
    desktop.xdotool("key Up key Return");
    assert!(wait_for("Quit", || editor.0.try_wait().unwrap()).success());
}

#[test]
fn a_monkey_cannot_bring_the_window_down() {
    let keys = "Up Down Left Right Down Up Return Return space Escape F1 F2 F3 F5 F9 F12 BackSpace Delete p l r f m s n c u h v x y \
                ctrl+z ctrl+y ctrl+a ctrl+c ctrl+v ctrl+s ctrl+o ctrl+n ctrl+w ctrl+shift+n shift+F5 Next";
    let (keys, desktop, mut rng): (Vec<_>, _, _) =
        (keys.split_whitespace().collect(), Desktop::new(), fastrand::Rng::with_seed(1));
    let stint = Duration::from_secs(effort("RATRACE_MONKEY_SECONDS", 9)) / 3;
    for line in ["", "edit", "play --pack pellets"] {
        let (mut game, mut window) = desktop.open(line, "1");
        let began = Instant::now();
        while began.elapsed() < stint {
            let (x, y, button) = (rng.u32(..1280), rng.u32(..720), rng.choice([1, 1, 1, 2, 3, 4, 5]).unwrap());
            desktop.xdotool(&match rng.u8(..40) {
                0 => format!("windowsize {window} {} {}", x + 1, y + 1),
                1 | 2 => format!("windowsize {window} 1280 720"),
                3..8 => format!("mousemove {x} {y} click {button}"),
                8..12 => format!("mousedown {button} mousemove {x} {y} mouseup {button}"),
                _ => format!("key {}", rng.choice(&keys).unwrap()),
            });
            // It may have found Quit.
            if let Some(status) = game.0.try_wait().unwrap() {
                assert!(status.success(), "{}", desktop.user.read("messages"));
                (game, window) = desktop.open(line, "1");
            }
        }
        assert!(!desktop.user.read("messages").contains("panicked"), "{}", desktop.user.read("messages"));
    }
}
