//! A probe is this program again. It builds the app for one scene, measures it from inside and prints the figures.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::app::MainScheduleOrder;
use bevy::asset::RenderAssetUsages;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::PresentMode;
use bevy::winit::WinitSettings;
use clap::{Parser, ValueEnum};
use radar_rat_race::app::{self, Launch, Look, Opening, Purpose, Screen, Session};
use radar_rat_race::c64::Frame;
use radar_rat_race::files::Home;
use radar_rat_race::pack::{Library, Selection};
use radar_rat_race::race::Phase;

use crate::table::median;

const WARM_FRAMES: usize = 40;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scene {
    /// The floor: the same engine, and one picture that fills the window.
    Bare,
    Play,
    SwitchLooks,
    FifteenRounds,
    /// Compares what each frame shows with the tick that it ran.
    FrameLag,
    /// Compares the frames before a key with the frame of the key.
    KeyLag,
    Menu,
    /// Opens a page of the main menu.
    Page,
    Editor,
}

#[derive(Resource, Parser)]
struct Probe {
    scene: Scene,
    /// The pack, the maze or the page.
    #[arg(default_value = "classic")]
    subject: String,
    #[arg(long, default_value = "enhanced")]
    look: Look,
    #[arg(long, default_value = "home")]
    home: String,
    /// The window is so many times 1280 x 720.
    #[arg(long, default_value_t = 1)]
    scale: u32,
    #[arg(long, default_value_t = 400)]
    frames: usize,
}

#[derive(Resource, Default)]
struct Log {
    frame_starts: Vec<Instant>,
    ours_began: Option<Instant>,
    ours: Vec<f64>,
    pressed: Option<Instant>,
    /// A checksum of what each frame should have shown, and of what it did.
    pictures: Vec<(u32, u32)>,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Mark {
    BeforeOurs,
    AfterOurs,
}

pub fn run(arguments: &str) {
    let probe = Probe::parse_from(["probe"].into_iter().chain(arguments.split_whitespace()));
    let mut app = build(&probe);
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(RunFixedMainLoop, Mark::BeforeOurs);
    order.insert_after(Update, Mark::AfterOurs);
    let speed = if probe.scene == Scene::FifteenRounds { 14 } else { 1 };
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(speed) / 59))
        .insert_resource(probe)
        .init_resource::<Log>()
        .add_systems(Startup, set_up_window)
        .add_systems(First, direct)
        .add_systems(Mark::BeforeOurs, |mut log: ResMut<Log>| log.ours_began = Some(Instant::now()))
        .add_systems(Mark::AfterOurs, time_ours)
        .add_systems(
            Last,
            photograph.run_if(|probe: Res<Probe>| matches!(probe.scene, Scene::FrameLag | Scene::KeyLag)),
        )
        .run();
}

fn build(probe: &Probe) -> App {
    let library = Library::bundled();
    let game = || Launch::Game(Opening::play(&Selection::pack(&probe.subject), 1, &library).unwrap().into());
    let launch = match probe.scene {
        Scene::Bare => return bare(probe.scale),
        Scene::Play | Scene::SwitchLooks | Scene::FrameLag | Scene::KeyLag => game(),
        Scene::FifteenRounds => {
            let replay = Opening::watch(Path::new(&probe.subject), &library).unwrap();
            Launch::Game(Opening { purpose: Purpose::Demo, ..replay }.into())
        }
        Scene::Menu | Scene::Page => Launch::Menu,
        Scene::Editor => Launch::Editor(Some(probe.subject.clone().into())),
    };
    let mut app = app::build(launch, Some(probe.look), Home::under(&probe.home)).unwrap();
    if matches!(probe.scene, Scene::Play | Scene::SwitchLooks | Scene::FrameLag) {
        app.world_mut().resource_mut::<Session>().hurry(0);
    }
    app
}

fn bare(scale: u32) -> App {
    let mut app = app::engine().unwrap();
    let pixels = image::RgbaImage::from_fn(1280, 720, |x, y| image::Rgba([x as u8, y as u8, 99, 255]));
    let image = Image::from_dynamic(pixels.into(), true, RenderAssetUsages::default());
    let picture = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    // Otherwise a window that has no focus is held to 60 frames a second.
    app.insert_resource(WinitSettings::continuous());
    app.add_systems(Startup, move |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off));
        commands.spawn((Sprite::from_image(picture.clone()), Transform::from_scale(Vec3::splat(scale as f32))));
    });
    app
}

fn set_up_window(mut window: Single<&mut Window>, probe: Res<Probe>) {
    let (width, height) = if probe.scene == Scene::FrameLag {
        (Frame::WIDTH, Frame::HEIGHT)
    } else {
        (1280 * probe.scale, 720 * probe.scale)
    };
    window.present_mode = PresentMode::AutoNoVsync;
    window.resolution.set_physical_resolution(width, height);
}

fn time_ours(mut log: ResMut<Log>) {
    let spent = log.ours_began.map(|began| began.elapsed().as_secs_f64());
    log.ours.extend(spent);
}

fn photograph(mut commands: Commands, mut log: ResMut<Log>, session: Res<Session>) {
    let (graphics, frame) = (&session.pack.graphics, log.pictures.len());
    log.pictures.push((crc32fast::hash(&session.game().frame(graphics).to_image(&graphics.palette)), 0));
    commands.spawn(Screenshot::primary_window()).observe(move |shot: On<ScreenshotCaptured>, mut log: ResMut<Log>| {
        log.pictures[frame].1 = crc32fast::hash(&shot.image.clone().try_into_dynamic().unwrap().into_rgb8());
    });
}

fn tap(world: &mut World, key_code: KeyCode, logical_key: Key) {
    let window = world.query_filtered::<Entity, With<Window>>().single(world).unwrap();
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let logical_key = logical_key.clone();
        world.write_message(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
    }
}

fn tap_and_time(world: &mut World, key_code: KeyCode, logical_key: Key) {
    world.resource_mut::<Log>().pressed = Some(Instant::now());
    tap(world, key_code, logical_key);
}

/// Whether the last frame drew these words in this size.
fn shows(world: &mut World, words: &str, size: f32) -> bool {
    let size = TextFont::from_font_size(size).font_size;
    let mut texts = world.query::<(&Text, &TextFont)>();
    texts.iter(world).any(|(text, font)| text.0.starts_with(words) && font.font_size == size)
}

/// Plays the scene, at the start of each frame.
fn direct(world: &mut World) {
    let mut log = world.resource_mut::<Log>();
    log.frame_starts.push(Instant::now());
    let (frame, pressed) = (log.frame_starts.len(), log.pressed.is_some());
    let probe = world.resource::<Probe>();
    let (scene, subject, last) = (probe.scene, probe.subject.clone(), WARM_FRAMES + probe.frames);
    let mut done = frame == last;
    match scene {
        Scene::Menu => tap(world, KeyCode::ArrowDown, Key::ArrowDown),
        Scene::SwitchLooks if frame >= WARM_FRAMES && frame.is_multiple_of(20) => tap(world, KeyCode::F2, Key::F2),
        Scene::KeyLag if frame == WARM_FRAMES + 1 => tap(world, KeyCode::F1, Key::F1),
        Scene::Page if pressed => done = shows(world, &subject, 20.0),
        Scene::Page if frame == WARM_FRAMES => tap_and_time(world, KeyCode::Enter, Key::Enter),
        Scene::Page if frame <= if subject == "Replays" { 5 } else { 1 } => {
            tap(world, KeyCode::ArrowDown, Key::ArrowDown)
        }
        Scene::Editor if pressed => done = *world.resource::<State<Screen>>() == Screen::Game,
        Scene::Editor if frame == last - 1 => tap_and_time(world, KeyCode::F5, Key::F5),
        Scene::Editor => tap(world, KeyCode::KeyH, Key::Character("h".into())),
        Scene::FifteenRounds => {
            let session = world.resource::<Session>();
            println!("memory_in_round_{} {}", session.game().standing().round, megabytes());
            done = session.game().ticks() + 50 > session.timeline.keys().ticks();
        }
        _ => {}
    }
    assert!(!pressed || frame < last + 100, "the key did nothing");
    if done {
        report(world);
        world.write_message(AppExit::Success);
    }
}

fn report(world: &World) {
    let log = world.resource::<Log>();
    if let Some(pressed) = log.pressed {
        println!("response {}", pressed.elapsed().as_secs_f64());
    }
    let lengths = log.frame_starts[WARM_FRAMES - 1..].windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64());
    let lengths: Vec<f64> = lengths.collect();
    println!("frame {}", lengths.iter().sum::<f64>() / lengths.len() as f64);
    println!("worst_frame {}", lengths.into_iter().fold(0.0, f64::max));
    println!("ours {}", median(log.ours[WARM_FRAMES - 1..].iter().copied()));
    println!("memory {}", megabytes());

    // The last few photographs have not come back yet.
    let pictures = log.pictures.get(WARM_FRAMES - 1..log.pictures.len().saturating_sub(10)).unwrap_or_default();
    match world.resource::<Probe>().scene {
        Scene::FrameLag => {
            assert!(pictures.windows(2).filter(|pair| pair[0].0 != pair[1].0).count() > 10, "nothing moved");
            println!("lag {}", pictures.iter().filter(|(wanted, shown)| wanted != shown).count());
        }
        Scene::KeyLag => {
            assert!(world.resource::<Session>().game().phase() != Phase::Title, "the key did nothing");
            assert!(log.pictures[WARM_FRAMES - 5].1 == pictures[0].1, "the title is not still");
            println!("lag {}", pictures[1..].iter().take_while(|(_, shown)| *shown == pictures[0].1).count());
        }
        _ => {}
    }
}

fn megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB"));
    resident.unwrap().parse::<f64>().unwrap() / 1024.0
}
