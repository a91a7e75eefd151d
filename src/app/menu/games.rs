//! Choosing packs and mazes.

use std::path::PathBuf;

use bevy::prelude::*;
use rayon::prelude::*;

use super::page::{Page, Row};
use super::preview::preview;
use super::{Choice, browser, home};
use crate::app::storage::Folders;
use crate::files::{Report, files_in};
use crate::maze::{Format, MazeFile, Needs};
use crate::pack::{self, Library, Pack, Selection};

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

pub fn load(world: &World, selection: &Selection) -> Result<Pack, Report> {
    Report::strictly(|report| pack::load(selection, &world.resource::<Folders>().library(), report))
}

pub fn page(world: &World) -> Page {
    let (folders, chosen) = (world.resource::<Folders>(), world.resource::<Choice>().selection.clone());
    let (library, needs) = (folders.library(), Pack::classic().rulebook.rules.needs());
    let packs = library.ids().into_par_iter().map(|id| Offer::pack(id, &library));
    let mazes = files_in(&folders.mazes()).into_par_iter().filter_map(|path| Offer::maze(path, needs));
    let mut offers: Vec<Offer> = packs.chain(mazes).collect();
    offers.sort_by_key(|offer| offer.kind);

    let stack = chosen.clone();
    let play = Row::button("Play", |world| home::play(world, 1))
        .value(chosen.title())
        .preview(move |world| preview(world, &stack));
    let browse = Row::link("Open a file…", |_: &World| browser::folder(&std::env::home_dir().unwrap_or(".".into())))
        .help("A maze, a pack, a replay or a dump of the cartridge. You can also drop one on the window");
    let offers = offers.into_iter().map(|offer| offer.row(&chosen));
    Page::new("Packs and mazes", [play, browse].into_iter().chain(offers).chain([Row::back()]))
}

/// One pack, or one maze.
struct Offer {
    name: String,
    kind: Kind,
    alone: Selection,
}

impl Offer {
    fn pack(id: String, library: &Library) -> Self {
        let pack = pack::load_id(&id, library);
        let kind = match &pack {
            Err(_) => Kind::Broken,
            Ok(pack) if pack.rulebook.game.is_some() => Kind::Game,
            Ok(pack) if pack.rulebook.is_scripted() => Kind::Mod,
            Ok(_) => Kind::Pack,
        };
        Self { alone: Selection::pack(&id), name: pack.map_or(id, |pack| pack.about.name), kind }
    }

    fn maze(path: PathBuf, needs: Needs) -> Option<Self> {
        let format = Format::of(&path).ok().filter(|format| !format.is_walls_only())?;
        let layout = Report::strictly(|report| MazeFile::open(&path, report)?.layout(needs, report)).ok();
        let kind = if layout.is_some() { Kind::Maze } else { Kind::Broken };
        let name = layout.map(|layout| layout.maze().name.clone()).filter(|name| !name.is_empty());
        let ending = if format == Format::Ron { "" } else { format.ending() };
        Some(Self {
            name: name.unwrap_or_else(|| Selection::maze(&path).title()) + ending,
            kind,
            alone: Selection::maze(path),
        })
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
