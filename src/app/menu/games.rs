//! Choosing packs and mazes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use rayon::prelude::*;

use super::page::{Page, Row};
use super::preview::preview;
use super::{Choice, browser, home};
use crate::app::storage::Folders;
use crate::files::{Report, files_in};
use crate::maze::{Format, MazeFile, Needs};
use crate::pack::{self, Library, Pack, Selection};

/// The bundled packs are listed in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Pack,
    Maze,
    Mod,
    Game,
    Broken,
}

pub fn load(world: &World, selection: &Selection) -> Result<Pack, Report> {
    Report::strictly(|report| pack::load(selection, &world.resource::<Folders>().library(), report))
}

pub fn page(world: &World) -> Page {
    let (folders, chosen) = (world.resource::<Folders>(), world.resource::<Choice>().selection.clone());
    let (library, needs) = (Arc::new(folders.library()), Pack::classic().rulebook.rules.needs());
    let (bundled, installed): (Vec<_>, Vec<_>) = library.ids().into_iter().partition(|id| Library::is_bundled(id));
    let mut bundled: Vec<Offer> = bundled.par_iter().map(|id| Offer::pack(id, &library)).collect();
    bundled.sort_by_key(|offer| offer.kind);
    let installed = installed.into_iter().map(|id| {
        let (library, chosen) = (library.clone(), chosen.clone());
        Row::deferred(move || Offer::pack(&id, &library).row(&chosen))
    });
    let is_whole_maze = |path: &PathBuf| Format::of(path).is_ok_and(|format| !format.is_walls_only());
    let mazes = files_in(&folders.mazes()).into_iter().filter(is_whole_maze).map(|path| {
        let chosen = chosen.clone();
        Row::deferred(move || Offer::maze(&path, needs).row(&chosen))
    });

    let stack = chosen.clone();
    let play = Row::button("Play", |world| home::play(world, 1))
        .value(chosen.title())
        .preview(move |world| preview(world, &stack));
    let browse = Row::link("Open a file…", |_: &World| browser::folder(&std::env::home_dir().unwrap_or(".".into())))
        .help("A maze, a pack, a replay or a dump of the cartridge. You can also drop one on the window");
    let offers = bundled.into_iter().map(|offer| offer.row(&chosen)).chain(installed).chain(mazes);
    Page::new("Packs and mazes", [play, browse].into_iter().chain(offers).chain([Row::back()]))
}

/// One pack, or one maze.
struct Offer {
    name: String,
    kind: Kind,
    alone: Selection,
}

impl Offer {
    fn pack(id: &str, library: &Library) -> Self {
        let pack = pack::glance_at(id, library);
        let kind = match &pack {
            Err(_) => Kind::Broken,
            Ok(pack) if pack.rulebook.game.is_some() => Kind::Game,
            Ok(pack) if pack.rulebook.is_scripted() => Kind::Mod,
            Ok(_) => Kind::Pack,
        };
        Self { alone: Selection::pack(id), name: pack.map_or(id.to_owned(), |pack| pack.about.name), kind }
    }

    fn maze(path: &Path, needs: Needs) -> Self {
        let layout = Report::strictly(|report| MazeFile::open(path, report)?.layout(needs, report)).ok();
        let kind = if layout.is_some() { Kind::Maze } else { Kind::Broken };
        let name = layout.map(|layout| layout.maze().name.clone()).filter(|name| !name.is_empty());
        let ending = Format::of(path).ok().filter(|&format| format != Format::Ron).map_or("", Format::ending);
        let alone = Selection::maze(path);
        Self { name: name.unwrap_or_else(|| alone.title()) + ending, kind, alone }
    }

    /// Selecting it plays it alone. Left and right take it off the stack and put it on.
    fn row(self, chosen: &Selection) -> Row {
        let Self { name, kind, alone } = self;
        let place = chosen.paths().position(|path| alone.paths().eq([path]));
        let (shown, stacked) = (alone.clone(), alone.clone());
        let row = if kind == Kind::Broken && place.is_none() {
            Row { label: name, warning: true, ..default() }.help("`ratrace check` lists all its faults")
        } else {
            let play = move |world: &mut World| {
                world.resource_mut::<Choice>().selection = alone.clone();
                home::play(world, 1);
            };
            Row::button(name, play)
                .adjust(move |world, _| toggle(&mut world.resource_mut::<Choice>().selection, &stacked))
                .help("Select to play it alone, or ← → to stack it with others and then Play")
        };
        row.value(place.map_or(kind.to_string(), |place| format!("layer {}", place + 1)))
            .preview(move |world| preview(world, &shown))
    }
}

fn toggle(stack: &mut Selection, layer: &Selection) {
    for (list, paths) in [(&mut stack.packs, &layer.packs), (&mut stack.mazes, &layer.mazes)] {
        for path in paths {
            match list.iter().position(|other| other == path) {
                Some(place) => _ = list.remove(place),
                None => list.push(path.clone()),
            }
        }
    }
}
