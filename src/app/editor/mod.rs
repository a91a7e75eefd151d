//! The maze editor. The document, its tools and its files know no widget; `ui` is the widgets.

mod disk;
mod document;
mod orders;
mod patch;
mod prover;
mod selection;
mod tools;
mod trial;
mod ui;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use bevy_egui::PrimaryEguiContext;

pub use disk::{Draft, OnDisk, SaveError, Work};
pub use document::Document;
pub use tools::{Tool, Workbench};
pub use trial::come_back;

use super::display::Layer;
use super::storage::{Folders, Scribe};
use super::{Screen, Step, go_to, session};
use crate::files::Fault;
use crate::maze::{Finding, Format, Layout, Maze, Style};
use crate::pack::{Pack, Rulebook};
use orders::{Leaving, Order};
use prover::Prover;
use trial::Trail;

const AUTOSAVE_EVERY: Duration = Duration::from_secs(1);

pub fn plugin(app: &mut App) {
    app.add_plugins((ui::plugin, trial::plugin, orders::plugin));
    app.add_systems(
        Update,
        autosave.run_if(resource_exists::<Editor>).run_if(on_real_timer(AUTOSAVE_EVERY)).in_set(Step::React),
    );
    let last_autosave = (autosave, |scribe: Res<Scribe>| scribe.finish()).chain().run_if(resource_exists::<Editor>);
    app.add_systems(Last, last_autosave.run_if(on_message::<AppExit>));
}

/// It exists from when the editor is opened until it is left, and so through test play.
#[derive(Resource)]
pub struct Editor {
    bench: Workbench,
    file: Option<OnDisk>,
    /// The maze as it was last opened or saved, if it is kept anywhere.
    kept: Option<Maze>,
    draft: Draft,
    classic: Pack,
    review: Review,
    /// For test play and the overlay.
    round: u32,
    trail: Trail,
    prover: Option<Prover>,
    dialog: Option<Dialog>,
}

/// What the checks say of the maze.
struct Review {
    maze: Maze,
    findings: Vec<Finding>,
    /// The classic game in this maze, if it is playable.
    rulebook: Option<Arc<Rulebook>>,
}

enum Dialog {
    Unsaved(Leaving),
    Generate { style: Style, seed: u64 },
    Open { folder: PathBuf, name: String },
    SaveAs { folder: PathBuf, name: String, format: Format, then: Option<Leaving> },
    Replace { path: PathBuf, why: &'static str, then: Option<Leaving> },
    Recover(Draft, Work),
    NotSaved { fault: Fault, then: Option<Leaving> },
    Share(String),
    Paste(String),
}

impl Review {
    fn of(maze: &Maze, classic: &Rulebook) -> Self {
        let (layout, findings) = Layout::new(maze, classic.rules.needs());
        Self { maze: maze.clone(), findings, rulebook: layout.map(|layout| Arc::new(classic.in_maze(layout))) }
    }
}

impl Editor {
    fn maze(&self) -> &Maze {
        self.bench.document.maze()
    }

    fn is_unsaved(&self) -> bool {
        self.kept.as_ref() != Some(self.maze())
    }

    fn review(&mut self) {
        if self.review.maze != *self.maze() {
            self.review = Review::of(self.maze(), &self.classic.rulebook);
            let walls = &self.review.maze;
            self.trail.steps.retain(|(from, to)| walls.is_floor(from.cell()) && walls.is_floor(to.cell()));
        }
    }

    /// Begins on another maze, with no history.
    fn begin(&mut self, maze: Maze, file: Option<OnDisk>) {
        self.bench.begin(maze.clone());
        (self.kept, self.file, self.trail, self.prover) = (Some(maze), file, Trail::default(), None);
    }
}

pub fn open(world: &mut World, path: Option<PathBuf>) {
    let (classic, maze, drafts) = (Pack::classic(), tools::blank(), world.resource::<Folders>().drafts());
    session::replace(world, session::Opening::new(classic.clone(), default(), default(), session::Purpose::Idle));
    world.insert_resource(Editor {
        bench: Workbench::new(maze.clone()),
        file: None,
        draft: Draft::new(&drafts),
        review: Review::of(&maze, &classic.rulebook),
        kept: Some(maze),
        classic,
        round: 1,
        trail: Trail::default(),
        prover: None,
        dialog: Draft::abandoned(&drafts).map(|(draft, work)| Dialog::Recover(draft, work)),
    });
    if let Some(path) = path {
        Order::Go(Leaving::Open(path)).carry_out(world);
    }
    world.spawn((Layer::Editor.camera(), PrimaryEguiContext));
    go_to(world, Screen::Editor);
}

/// Whether a game is being played or watched on its behalf.
pub fn is_waiting(world: &World) -> bool {
    world.contains_resource::<Editor>()
}

fn close(world: &mut World) {
    if let Some(mut editor) = world.remove_resource::<Editor>() {
        world.resource::<Scribe>().write(editor.draft.update(None));
    }
    let cameras: Vec<Entity> = world.query_filtered::<Entity, With<PrimaryEguiContext>>().iter(world).collect();
    for camera in cameras {
        world.despawn(camera);
    }
}

fn autosave(mut editor: ResMut<Editor>, scribe: Res<Scribe>) {
    let unsaved = editor
        .is_unsaved()
        .then(|| Work { maze: editor.maze().clone(), path: editor.file.as_ref().map(|file| file.path.clone()) });
    scribe.write(editor.draft.update(unsaved));
}
