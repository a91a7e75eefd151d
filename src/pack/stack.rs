//! Stacks the chosen packs over `classic`, and checks the whole.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::layer::{FORMAT, Layers};
use super::source::MANIFEST;
use super::{CLASSIC, Contents, Library, Pack, Rulebook, Selection, Source, decode_sounds};
use crate::files::{MB, Node, Origin, Report, Text};
use crate::maze::MazeFile;

/// How long a chain of `builds_on` may be.
const DEEPEST: usize = 16;
const MAZES_AT_A_GLANCE: usize = 32;

/// `classic`, which lies under every stack, and so is read only once.
static BASE: LazyLock<Layers> = LazyLock::new(|| {
    let library = Library::bundled();
    let mut stack = Stack { library: &library, layers: Layers::default(), laid: Vec::new(), paths: Vec::new() };
    let classic = library.by_id(CLASSIC, &Origin::default()).expect("classic is bundled");
    Report::strictly(|report| stack.lay(&classic, &[], report)).expect("classic is checked by a test");
    stack.layers
});

/// Gives a pack only if it found no error.
pub fn load(selection: &Selection, library: &Library, report: &mut Report) -> Option<Pack> {
    let errors = report.errors();
    Some(stack(selection, library, report)).filter(|_| report.errors() == errors)
}

/// One pack of the library, even if a folder here has the same name.
pub fn load_id(id: &str, library: &Library) -> Result<Pack, Report> {
    load_some(id, library, None)
}

/// Enough of it for a line in a list, and not to be played: only its first mazes are read.
pub fn glance_at(id: &str, library: &Library) -> Result<Pack, Report> {
    load_some(id, library, Some(MAZES_AT_A_GLANCE))
}

fn load_some(id: &str, library: &Library, maze_quota: Option<usize>) -> Result<Pack, Report> {
    Report::strictly(|report| {
        let mut stack = Stack::on_classic(library);
        stack.layers.maze_quota = maze_quota;
        stack.lay(&report.note(library.by_id(id, &Origin::file(id)))?, &[], report);
        Some(stack.finish(report))
    })
}

/// Also finds the faults of its pictures and sounds, which are otherwise decoded only by the window.
pub fn load_with_media(selection: &Selection, library: &Library, report: &mut Report) -> Option<Pack> {
    let errors = report.errors();
    let pack = stack(selection, library, report);
    if pack.art != BASE.art {
        pack.art.decode(report);
    }
    decode_sounds(&pack.sounds, report);
    (report.errors() == errors).then_some(pack)
}

/// Loads the layers that [`embed`](super::embed()) made. `name` is the file that held them.
pub fn load_embedded(name: &str, layers: Vec<Contents>) -> Result<Pack, Report> {
    let library = Library::bundled();
    Report::strictly(|report| {
        let mut stack = Stack::on_classic(&library);
        for contents in layers {
            stack.lay(&Source::in_memory(name, contents), &[], report);
        }
        Some(stack.finish(report))
    })
}

fn stack(selection: &Selection, library: &Library, report: &mut Report) -> Pack {
    let mut stack = Stack::on_classic(library);
    for name in &selection.packs {
        if let Some(source) = report.note(library.find(name)) {
            stack.lay(&source, &[], report);
        }
    }
    if !selection.mazes.is_empty() {
        stack.layers.mazes = selection.mazes.iter().filter_map(|path| MazeFile::open(path, report)).collect();
        stack.paths.extend_from_slice(&selection.mazes);
    }
    stack.finish(report)
}

struct Stack<'a> {
    library: &'a Library,
    layers: Layers,
    /// The ids of the packs that are in it.
    laid: Vec<String>,
    paths: Vec<PathBuf>,
}

impl<'a> Stack<'a> {
    fn on_classic(library: &'a Library) -> Self {
        Self { library, layers: BASE.clone(), laid: vec![CLASSIC.into()], paths: Vec::new() }
    }

    /// Mazes and texts are checked last, against the rules and words of the whole stack.
    fn finish(self, report: &mut Report) -> Pack {
        let Layers { about, mazes, rounds, rules, wording, tunes, mods, game, graphics, art, sounds, .. } = self.layers;
        let mazes = mazes.iter().filter_map(|file| file.layout(rules.needs(), report)).collect();
        let texts = wording.finish(&rules, game.is_some() || !mods.is_empty(), report);
        let rulebook = Arc::new(Rulebook { rules, rounds, mazes, texts, tunes, mods, game });
        Pack { about, rulebook, graphics, art, sounds, paths: self.paths }
    }

    /// `above` lists the packs that are waiting to be laid on this one.
    fn lay(&mut self, source: &Source, above: &[String], report: &mut Report) -> Option<()> {
        self.paths.extend(source.path.clone());
        let manifest = report.note(source.read(MANIFEST, &source.origin(), MB))?;
        let text = Text::decode(&manifest.name, &manifest.bytes);
        report.note(Node::root(&text))?.record(report, |record| {
            record.format(FORMAT)?;
            if let Some(node) = record.take("builds_on") {
                self.lay_base(node, &[above, &[source.id.to_lowercase()]].concat(), record.report);
            }
            self.layers.read(record, source);
            self.laid.push(source.id.to_lowercase());
            Some(())
        })
    }

    fn lay_base(&mut self, node: Node, above: &[String], report: &mut Report) -> Option<()> {
        let id = report.note(node.string())?.trim().to_lowercase();
        if self.laid.contains(&id) {
            return Some(());
        }
        if above.len() > DEEPEST || above[1..].contains(&id) {
            let message = format!("these packs build on each other in a circle, or over {DEEPEST} deep");
            return report.note(Err(node.origin().error(message, "remove this `builds_on`")));
        }
        self.lay(&report.note(self.library.by_id(&id, &node.origin()))?, above, report)
    }
}
