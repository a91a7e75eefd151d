//! `NAME.replay.ron`: one game, with all that decides it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Game, Keys, Timeline};
use crate::files::{self, Fault, MB, MOST_UNPACKED, Node, Origin, Packed, Report, Text, newer_format};
use crate::pack::{self, Library, Pack, Selection};
use crate::race::Start;

const FORMAT: u32 = 1;
pub const REPLAY_ENDING: &str = ".replay.ron";
const LARGEST_FILE: u64 = 32 * MB;
const MOST_LAYERS: usize = 100;

/// What a replay says of its game, for lists. `ratrace check` confirms the score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub title: String,
    pub player: String,
    pub date: String,
    pub score: u32,
    pub round: u32,
    pub ticks: u64,
    /// By rewinding, a later round or a slower speed.
    pub assisted: bool,
    /// Whether it was begun by a reload, and so has no place in the table.
    pub unscored: bool,
    /// Whether it was left in the middle, and can be continued.
    pub unfinished: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    format: u32,
    pub summary: Summary,
    /// The packs whose art and sound it was played with. It plays the same without them.
    pub packs: Vec<String>,
    /// Where an unfinished game's packs and mazes were, on the player's own machine.
    #[serde(default)]
    pub sources: Option<Selection>,
    start: Start,
    keys: Packed,
    /// The files of each pack that [`pack::embed()`] made, each [`Packed`]. They are unpacked last, under one limit for all.
    layers: Vec<BTreeMap<String, String>>,
}

/// Only the parts that every format will have.
#[derive(Deserialize)]
struct Head {
    format: u32,
    #[serde(default)]
    summary: Summary,
}

/// A replay, unpacked.
pub struct Recording {
    pub pack: Pack,
    pub start: Start,
    pub keys: Keys,
}

impl Recording {
    pub fn timeline(&self) -> Timeline {
        Timeline::new(self.pack.rulebook.clone(), self.start.clone(), self.keys.clone())
    }

    /// Plays it through. Where its keys run on into more games, the best of them counts.
    pub fn summarise(&self) -> Result<Summary, Fault> {
        let mut game = Game::new(self.pack.rulebook.clone(), self.start.clone());
        let mut best = (0, 0);
        for controls in self.keys.iter() {
            game.run([controls])?;
            best = if game.has_ended() { best.max(game.result()) } else { best };
        }
        let (score, round) = best.max(game.result());
        game.health().map(|()| Summary { score, round, ..Summary::of(&game, &self.pack.about.name) })
    }
}

impl Summary {
    /// Of a game that has been played so far.
    pub fn of(game: &Game, title: &str) -> Self {
        let (score, round) = game.result();
        Self { title: title.to_owned(), score, round, ticks: game.ticks(), ..Self::default() }
    }

    /// Reads no more of a replay than a list needs.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        Ok(head(&Text::decode(path.display(), &files::read(path, LARGEST_FILE)?))?.summary)
    }
}

fn head(text: &Text) -> Result<Head, Fault> {
    let head: Head = Node::root(text)?.parse("it as ratrace saved it; this replay is damaged")?;
    if head.format > FORMAT { Err(newer_format(&text.whole(), head.format, FORMAT)) } else { Ok(head) }
}

impl Replay {
    pub fn new(pack: &Pack, packs: Vec<String>, start: &Start, keys: &Keys, summary: Summary) -> Self {
        let layer =
            |contents: pack::Contents| contents.into_iter().map(|(name, bytes)| (name, Packed(bytes).into())).collect();
        let layers = pack::embed(pack).into_iter().map(layer).collect();
        Self {
            format: FORMAT,
            summary,
            packs,
            sources: None,
            start: start.clone(),
            keys: Packed(keys.to_bytes()),
            layers,
        }
    }

    pub fn is_named(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        // A second download is called `a.replay (1).ron`.
        name.rsplit_once(".replay").is_some_and(|(_, rest)| rest.ends_with(".ron") && !rest.contains(".maze"))
    }

    /// Opens and unpacks it, with the art of the packs that it names.
    pub fn load(path: &Path, library: &Library) -> Result<Recording, Report> {
        let replay = Self::open(path)?;
        replay.unpack(&path.display().to_string(), replay.look(library))
    }

    pub fn open(path: &Path) -> Result<Self, Fault> {
        Self::read(&Text::decode(path.display(), &files::read(path, LARGEST_FILE)?))
    }

    /// Unlike one that is newer, or that cannot be opened just now.
    pub fn is_damaged(path: &Path) -> bool {
        files::read(path, LARGEST_FILE)
            .is_ok_and(|bytes| ron::from_str::<Head>(Text::decode("", &bytes).body()).is_err())
    }

    pub fn read(text: &Text) -> Result<Self, Fault> {
        head(text)?;
        Node::root(text)?.parse("it as ratrace saved it; this replay is damaged")
    }

    pub fn to_text(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        ron::ser::to_string_pretty(self, style).expect("a replay is plain data") + "\n"
    }

    /// `name` is the file's, for faults. Art and sound come from `look`, when that loads.
    pub fn unpack(&self, name: &str, look: Option<Pack>) -> Result<Recording, Report> {
        let damaged =
            |what: &str| Origin::file(name).error(format!("this replay's {what} damaged"), "get another copy of it");
        let keys = Keys::from_bytes(&self.keys.0).ok_or_else(|| damaged("keys are"))?;
        if self.layers.len() > MOST_LAYERS || self.start.round == 0 {
            return Err(damaged("rules are").into());
        }
        let too_large = format!("packs are past the limit of {} MB, or", MOST_UNPACKED / MB);
        let embedded = pack::load_embedded(name, self.unpack_layers().ok_or_else(|| damaged(&too_large))?)?;
        // A game of its own can wear only its own look: another's font would make nonsense of it.
        let suits = |look: &Pack| {
            let both_races = embedded.rulebook.game.is_none() && look.rulebook.game.is_none();
            both_races || pack::fingerprint(&look.rulebook) == pack::fingerprint(&embedded.rulebook)
        };
        let mut pack = match look.filter(suits) {
            Some(look) => Pack { rulebook: embedded.rulebook, ..look },
            None => embedded,
        };
        pack.about.name.clone_from(&self.summary.title);
        Ok(Recording { pack, start: self.start.clone(), keys })
    }

    fn unpack_layers(&self) -> Option<Vec<pack::Contents>> {
        let mut room = MOST_UNPACKED;
        let mut unpack = |(name, text): (&String, &String)| {
            let Packed(bytes) = Packed::unpack(text, room).ok()?;
            room -= bytes.len() as u64;
            Some((name.clone(), bytes))
        };
        self.layers.iter().map(|files| files.iter().map(&mut unpack).collect()).collect()
    }

    /// The packs that it names, if they are still there. A stranger's replay can name only ids, never a path.
    fn look(&self, library: &Library) -> Option<Pack> {
        let ids = library.ids();
        let packs = self.packs.iter().filter(|pack| ids.contains(pack)).take(MOST_LAYERS).map(Into::into).collect();
        pack::load(&Selection { packs, mazes: Vec::new() }, library, &mut Report::default())
    }
}
