//! Choosing packs and mazes, and opening a file from anywhere.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use image::imageops::{self, FilterType};
use image::{DynamicImage, Rgba, RgbaImage};

use super::page::{Page, Preview, Row};
use super::{Choice, back, home, push};
use crate::app::skin::{GOLD, INK, MUTED, RED};
use crate::app::storage::{Folders, files_in};
use crate::app::window::open_file;
use crate::c64::{Controls, Frame};
use crate::files::Report;
use crate::game::Game;
use crate::maze::{Cell, Format, Mark, Maze, MazeFile, Needs};
use crate::pack::{self, CLASSIC, Pack, Selection, Source};

const PIXELS_PER_CELL: u32 = 2;

/// In the order listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Pack,
    Maze,
    Mod,
    Game,
    Broken,
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
    Format::of(path).ok().and_then(|format| name.strip_suffix(format.ending())).unwrap_or(&name).to_owned()
}

pub fn title(selection: &Selection) -> String {
    let names: Vec<String> = selection.packs.iter().chain(&selection.mazes).map(|path| name_of(path)).collect();
    if names.is_empty() { CLASSIC.into() } else { names.join(" + ") }
}

pub fn load(world: &World, selection: &Selection) -> Result<Pack, Report> {
    Report::strictly(|report| pack::load(selection, &world.resource::<Folders>().library(), report))
}

pub fn page(world: &World) -> Page {
    let (folders, chosen) = (world.resource::<Folders>(), world.resource::<Choice>().selection.clone());
    let packs = folders.library().ids().into_iter().map(|id| {
        let alone = Selection { packs: vec![id.clone().into()], mazes: Vec::new() };
        let pack = load(world, &alone);
        let kind = match &pack {
            Err(_) => Kind::Broken,
            Ok(pack) if pack.rulebook.game.is_some() => Kind::Game,
            Ok(pack) if pack.rulebook.is_scripted() => Kind::Mod,
            Ok(_) => Kind::Pack,
        };
        (kind, entry(pack.map_or(id, |pack| pack.about.name), kind, alone, &chosen))
    });
    let mazes = files_in(&folders.mazes())
        .into_iter()
        .filter(|path| Format::of(path).is_ok_and(|format| !format.is_walls_only()))
        .map(|path| {
            let layout = Report::strictly(|report| {
                MazeFile::open(&path, report)?.layout(Needs { cats: 8, ..Needs::STRICT }, report)
            });
            let name = layout.as_ref().map(|layout| layout.maze().name.clone()).ok().filter(|name| !name.is_empty());
            let kind = if layout.is_ok() { Kind::Maze } else { Kind::Broken };
            let ending = Format::of(&path).ok().filter(|&format| format != Format::Ron).map_or("", Format::ending);
            let name = name.unwrap_or_else(|| name_of(&path)) + ending;
            (kind, entry(name, kind, Selection { packs: Vec::new(), mazes: vec![path] }, &chosen))
        });
    let mut entries: Vec<(Kind, Row)> = packs.chain(mazes).collect();
    entries.sort_by_key(|&(kind, _)| kind);
    let stack = chosen.clone();
    let play = Row::button("Play", |world| home::play(world, 1))
        .value(title(&chosen))
        .preview(move |world| preview(world, &stack));
    let browse = Row::link("Open a file…", |_: &World| folder(&std::env::home_dir().unwrap_or(".".into())));
    let browse =
        browse.help("A maze, a pack, a replay or a dump of the cartridge. You can also drop one on the window");
    Page::new(
        "Packs and mazes",
        [play, browse].into_iter().chain(entries.into_iter().map(|(_, row)| row)).chain([Row::back()]),
    )
}

/// Selecting it plays it alone. Left and right take it off the stack and put it on.
fn entry(name: String, kind: Kind, alone: Selection, chosen: &Selection) -> Row {
    if kind == Kind::Broken
        && alone
            .packs
            .iter()
            .chain(&alone.mazes)
            .all(|path| !chosen.packs.contains(path) && !chosen.mazes.contains(path))
    {
        let row = Row { label: name, warning: true, ..default() };
        return row
            .value(kind.to_string())
            .help("`ratrace check` lists all its faults")
            .preview(move |world| preview(world, &alone));
    }
    let is_maze = alone.packs.is_empty();
    let path = alone.packs.iter().chain(&alone.mazes).next().cloned().unwrap_or_default();
    let place = chosen.packs.iter().chain(&chosen.mazes).position(|other| *other == path);
    let stack = move |world: &mut World, _| {
        let selection = &mut world.resource_mut::<Choice>().into_inner().selection;
        let list = if is_maze { &mut selection.mazes } else { &mut selection.packs };
        list.retain(|other| *other != path);
        list.extend(place.is_none().then(|| path.clone()));
    };
    let (shown, played) = (alone.clone(), alone);
    let play = Row::button("", move |world| {
        world.resource_mut::<Choice>().selection = played.clone();
        home::play(world, 1);
    });
    let value = place.map_or(kind.to_string(), |place| format!("layer {}", place + 1));
    Row { confirm: play.confirm, ..Row::dial(name, value, stack) }
        .help("Select to play it alone, or ← → to stack it with others and then Play")
        .preview(move |world| preview(world, &shown))
}

fn preview(world: &World, selection: &Selection) -> Preview {
    let with_game = |pack: Pack| {
        let mut game = Game::new(pack.rulebook.clone(), default());
        game.run([Controls::empty(); 30]).map(|()| (pack, game)).map_err(Report::from)
    };
    let (pack, game) = match load(world, selection).and_then(with_game) {
        Ok(loaded) => loaded,
        Err(report) => {
            let lines = report.faults().iter().take(1).flat_map(|fault| {
                [(fault.message.clone(), RED), (fault.origin.to_string(), INK), (fault.cure.clone(), GOLD)]
            });
            return Preview { picture: None, lines: lines.collect() };
        }
    };
    let mazes: Vec<&Maze> = pack.rulebook.mazes().iter().map(|layout| layout.maze()).collect();
    let (author, description) = match selection.packs.is_empty() && !selection.mazes.is_empty() {
        true => (mazes[0].author.clone(), mazes[0].name.clone()),
        false => (pack.about.author.clone(), pack.about.description.clone()),
    };
    let best = world.resource::<Folders>().scores(&pack::fingerprint(&pack.rulebook)).entries(drop).into_iter().next();
    let best =
        best.map_or("No score yet".into(), |best| format!("Best: {} {}", best.summary.score, best.summary.player));
    let by = (!author.is_empty()).then(|| (format!("by {author}"), MUTED));
    let picture = if game.is_race() { map_of(&mazes[..mazes.len().min(2)]) } else { screenshot(&game, &pack) };
    Preview {
        picture: Some(picture),
        lines: [(best, GOLD)].into_iter().chain(by).chain([(description, INK)]).collect(),
    }
}

/// Mazes side by side.
fn map_of(mazes: &[&Maze]) -> RgbaImage {
    let stride = Cell::COLUMNS as u32 + 4;
    RgbaImage::from_fn(
        (stride * mazes.len() as u32 - 4) * PIXELS_PER_CELL,
        Cell::ROWS as u32 * PIXELS_PER_CELL,
        |x, y| {
            let (x, y) = (x / PIXELS_PER_CELL, y / PIXELS_PER_CELL);
            let [red, green, blue] =
                match mazes[(x / stride) as usize].marks.get(Cell::new((x % stride) as i32, y as i32)) {
                    None => return Rgba([0; 4]),
                    Some(Mark::Start) => [0x2A, 0x6B, 0xF0],
                    Some(Mark::Spawn(_)) => [0xE0, 0x30, 0x30],
                    Some(mark) if mark.is_wall() => [0x4B, 0x35, 0x7A],
                    Some(_) => [0xE6, 0xD6, 0xB0],
                };
            Rgba([red, green, blue, 255])
        },
    )
}

fn screenshot(game: &Game, pack: &Pack) -> RgbaImage {
    let frame = DynamicImage::from(game.frame(&pack.graphics).to_image(&pack.graphics.palette)).into_rgba8();
    let (width, height) = (Frame::SCREEN_WIDTH, Frame::SCREEN_HEIGHT);
    let screen =
        imageops::crop_imm(&frame, (Frame::WIDTH - width) / 2, (Frame::HEIGHT - height) / 2, width, height).to_image();
    imageops::resize(&screen, width / 2, height / 2, FilterType::Triangle)
}

/// Files cannot be dropped on every desktop, so they can all be reached from here.
fn folder(path: &Path) -> Page {
    let enter = |label: String, path: PathBuf| {
        Row::button(label, move |world| {
            let path = path.clone();
            back(world);
            push(world, move |_| folder(&path));
        })
    };
    let open = |label: String, path: PathBuf| Row::button(label, move |world| open_file(world, &path));
    let (folders, files): (Vec<_>, Vec<_>) = files_in(path).into_iter().partition(|path| path.is_dir());
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let openable = |path: &PathBuf| {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Format::of(path).is_ok() || ["zip", "prg", "crt", "t64", "d64", "vsf", "rom"].contains(&ending.as_str())
    };
    let as_pack =
        files.iter().any(|file| Source::is_manifest(file)).then(|| open("Play this pack".into(), path.into()));
    let up = path.parent().map(|parent| enter("..".into(), parent.into()).value("up"));
    let folders = folders.into_iter().map(|path| enter(name(&path), path).value("folder"));
    let files = files.into_iter().filter(openable).map(|path| open(name(&path), path));
    Page::new("Open a file", as_pack.into_iter().chain(up).chain(folders).chain(files).chain([Row::back()]))
        .saying(path.display().to_string())
}
