//! The real window under Xvfb, beside a bare Bevy window that shows one full-size picture.
//!
//! Each window is a probe: this program again, which builds the app, measures it from inside and prints the figures.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bevy::app::MainScheduleOrder;
use bevy::asset::RenderAssetUsages;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::PresentMode;
use radar_rat_race::app::{self, Launch, Look, Opening, Purpose, Screen, Session};
use radar_rat_race::files::Home;
use radar_rat_race::pack::Library;

use crate::commands::ratrace;
use crate::table::Target::{AtMost, None as NoTarget};
use crate::table::{median, row, seconds};

const PROBE: &str = "RATRACE_BENCH_PROBE";
const WARM_FRAMES: usize = 60;
const FRAMES: usize = 600;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Mark {
    BeforeOurs,
    AfterOurs,
}

#[derive(Resource)]
struct Probe {
    kind: String,
    born: Instant,
    starts: Vec<Instant>,
    ours_began: Instant,
    ours: Vec<f64>,
    /// When the key under test was pressed.
    pressed: Option<Instant>,
}

fn megabytes(process: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok())
        .unwrap()
        / 1024.0
}

fn bare() -> App {
    let mut app = app::engine().unwrap();
    let pixels = image::RgbaImage::from_fn(1280, 720, |x, y| image::Rgba([x as u8, y as u8, 99, 255]));
    let picture = app.world_mut().resource_mut::<Assets<Image>>().add(Image::from_dynamic(
        pixels.into(),
        true,
        RenderAssetUsages::default(),
    ));
    // Otherwise a window that has no focus is held to 60 frames a second.
    app.insert_resource(bevy::winit::WinitSettings::continuous());
    app.add_systems(Startup, move |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off));
        commands.spawn(Sprite::from_image(picture.clone()));
    });
    app
}

pub fn run_as_probe() -> bool {
    let (born, Ok(kind)) = (Instant::now(), std::env::var(PROBE)) else { return false };
    let play = |look| (Launch::Game(Opening::play(&default(), 1, &Library::bundled()).unwrap().into()), Some(look));
    let launch = match kind.as_str() {
        "bare" => None,
        "accurate" => Some(play(Look::Accurate)),
        "enhanced" | "switch" => Some(play(Look::Enhanced)),
        "rounds" => {
            let replay = Opening::watch(Path::new("rounds.replay.ron"), &Library::bundled()).unwrap();
            Some((Launch::Game(Opening { purpose: Purpose::Demo, ..replay }.into()), Some(Look::Enhanced)))
        }
        "editor" => Some((Launch::Editor(Some("big.maze.ron".into())), None)),
        _ => Some((Launch::Menu, None)),
    };
    let mut app = launch.map_or_else(bare, |(launch, look)| app::build(launch, look, Home::under("home")).unwrap());
    if let Some(mut session) =
        app.world_mut().get_resource_mut::<Session>().filter(|_| kind != "menu" && kind != "editor")
    {
        session.hurry(0);
    }
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(RunFixedMainLoop, Mark::BeforeOurs);
    order.insert_after(Update, Mark::AfterOurs);
    let speed = if kind == "rounds" { 14 } else { 1 };
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(speed) / 60))
        .insert_resource(Probe { kind, born, starts: Vec::new(), ours_began: born, ours: Vec::new(), pressed: None })
        .add_systems(Startup, |mut window: Single<&mut Window>| window.present_mode = PresentMode::AutoNoVsync)
        .add_systems(Mark::BeforeOurs, |mut probe: ResMut<Probe>| probe.ours_began = Instant::now())
        .add_systems(Mark::AfterOurs, |mut probe: ResMut<Probe>| {
            let spent = probe.ours_began.elapsed().as_secs_f64();
            probe.ours.push(spent);
        })
        .add_systems(First, measure)
        .run();
    true
}

fn tap(world: &mut World, key_code: KeyCode, logical_key: Key) {
    let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
    for state in [ButtonState::Pressed, ButtonState::Released] {
        world.write_message(KeyboardInput {
            key_code,
            logical_key: logical_key.clone(),
            state,
            text: None,
            repeat: false,
            window,
        });
    }
}

fn measure(world: &mut World) {
    let mut probe = world.resource_mut::<Probe>();
    probe.starts.push(Instant::now());
    let (kind, frame, pressed) = (probe.kind.clone(), probe.starts.len(), probe.pressed);
    let mut done = frame == WARM_FRAMES + FRAMES;
    match (kind.as_str(), frame) {
        // Bevy's first two frames load shaders and show nothing.
        (_, 4) => println!("first_frame {}", probe.born.elapsed().as_secs_f64()),
        ("menu", _) if frame > WARM_FRAMES / 2 => tap(world, KeyCode::ArrowDown, Key::ArrowDown),
        ("switch", _) if frame >= WARM_FRAMES && frame.is_multiple_of(20) => tap(world, KeyCode::F2, Key::F2),
        ("editor", _) if frame < FRAMES / 2 => tap(world, KeyCode::KeyH, Key::Character("h".into())),
        ("editor", _) if pressed.is_none() => {
            probe.pressed = Some(Instant::now());
            tap(world, KeyCode::F5, Key::F5);
        }
        ("editor", _) if *world.resource::<State<Screen>>() == Screen::Game => {
            println!("test_play {}", pressed.unwrap().elapsed().as_secs_f64());
            done = true;
        }
        ("rounds", _) => {
            let session = world.resource::<Session>();
            println!("memory_in_round_{} {}", session.game().standing().round, megabytes("self"));
            done = session.game().ticks() + 50 > session.timeline.keys().ticks();
        }
        _ => {}
    }
    if done {
        let probe = world.resource::<Probe>();
        let lengths = || probe.starts[WARM_FRAMES - 1..].windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64());
        println!(
            "frame {}\nworst_frame {}",
            lengths().sum::<f64>() / lengths().count() as f64,
            lengths().fold(0.0, f64::max)
        );
        println!("ours {}\nmemory {}", median(probe.ours[WARM_FRAMES..].iter().copied()), megabytes("self"));
        world.write_message(AppExit::Success);
    }
}

/// The percentage of a core that the real program uses once it has settled, after some work by xdotool.
fn idle_percent(folder: &Path, display: &str, line: &str, xdotool: &str) -> f64 {
    let mut game = ratrace(folder, line).env("DISPLAY", display).spawn().unwrap();
    let script = format!("search --sync --onlyvisible --name Radar windowfocus --sync sleep 2 {xdotool} sleep 2");
    Command::new("xdotool")
        .args(script.split_whitespace())
        .env("DISPLAY", display)
        .stdout(Stdio::null())
        .status()
        .unwrap();
    let hundredths = || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", game.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
    };
    let (before, waited) = (hundredths(), seconds(1, || std::thread::sleep(Duration::from_secs(9))));
    let percent = (hundredths() - before) / waited;
    _ = (game.kill(), game.wait());
    percent
}

pub fn all() {
    let xvfb = Command::new("Xvfb")
        .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut xvfb = xvfb.expect("the window's figures need Xvfb and xdotool");
    let display = format!(":{}", BufReader::new(xvfb.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for line in ["solve rounds.replay.ron", "new maze big.maze.ron --seed 4"] {
        ratrace(folder, line).status().unwrap();
    }
    let probe = |kind: &str| -> HashMap<String, f64> {
        let output = Command::new(std::env::current_exe().unwrap())
            .env(PROBE, kind)
            .env("DISPLAY", &display)
            .current_dir(folder)
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        text.lines()
            .filter_map(|line| line.split_once(' '))
            .map(|(name, figure)| (name.to_owned(), figure.parse().unwrap()))
            .collect()
    };
    // They take turns, so that a busy moment falls on all alike.
    let kinds = ["bare", "accurate", "enhanced"];
    let runs: Vec<_> = (0..3).map(|_| kinds.map(probe)).collect();
    let figure = |kind: usize, name: &str| median(runs.iter().map(|run| run[kind][name]));
    for (kind, most) in [(1, 1.25), (2, 2.5)] {
        let ratio = |what: &str, name: &str, scale: f64, unit: &str, most: f64| {
            let baseline = format!("{:.1} {unit} against {:.1}", scale * figure(kind, name), scale * figure(0, name));
            row(
                &format!("{what}, {}", kinds[kind]),
                figure(kind, name) / figure(0, name),
                "x bare",
                AtMost(most),
                &baseline,
            );
        };
        ratio("A frame", "frame", 1e3, "ms", most);
        ratio("Memory", "memory", 1.0, "MB", 1.2);
        ratio("The first frame", "first_frame", 1e3, "ms", 1.3);
        row(&format!("Our own systems, {}", kinds[kind]), 1e3 * figure(kind, "ours"), "ms", AtMost(0.5), "");
    }
    let (switch, rounds, menu, editor) = (probe("switch"), probe("rounds"), probe("menu"), probe("editor"));
    let steady = format!("{:.1} ms with no switching", 1e3 * figure(2, "worst_frame"));
    row("The slowest frame while switching looks", 1e3 * switch["worst_frame"], "ms", NoTarget, &steady);
    let (early, late) = (rounds["memory_in_round_4"], rounds["memory_in_round_15"]);
    row("Memory after round 15", late / early, "x round 4", AtMost(1.02), &format!("{late:.1} MB against {early:.1}"));
    row("A frame of the menu, moving", menu["frame"] / figure(0, "frame"), "x bare", NoTarget, "");
    row("A frame of the editor, changing", editor["frame"] / figure(0, "frame"), "x bare", NoTarget, "");
    row("Test play, from the key to its first frame", 1e3 * editor["test_play"], "ms", AtMost(100.0), "");
    for (what, line, keys) in
        [("Paused", "play", "key Escape"), ("Minimised", "play", "windowunmap"), ("An idle editor", "edit", "")]
    {
        row(what, idle_percent(folder, &display, line, keys), "% of a core", AtMost(3.0), "");
    }
    let size = std::fs::metadata(env!("CARGO_BIN_EXE_ratrace")).unwrap().len() as f64;
    row("The program's size", size / 1e6, "MB", AtMost(50.0), "");
    _ = (xvfb.kill(), xvfb.wait());
}
