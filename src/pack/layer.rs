//! Reads one `pack.ron` over what the packs below it gave.

use enum_map::EnumMap;

use super::rules::MOST_MAZES;
use super::texts::Wording;
use super::{About, Art, Asset, Graphics, Program, Round, Rules, SoundName, Source, Tunes};
use crate::c64::{Font, Palette, Picture};
use crate::files::{Fault, Node, Record, Report, decode_png};
use crate::maze::{Format, MazeFile};

pub const FORMAT: u32 = 1;
/// The font of a game of its own, until its pack gives one.
const ASCII_FONT: &[u8] = include_bytes!("../../assets/ascii.png");

/// A stack of packs so far.
#[derive(Clone, Default)]
pub struct Layers {
    pub about: About,
    pub mazes: Vec<MazeFile>,
    /// No more than this many of a pack's mazes are read.
    pub maze_quota: Option<usize>,
    pub rounds: Vec<Round>,
    pub rules: Rules,
    pub wording: Wording,
    pub tunes: Tunes,
    pub mods: Vec<Program>,
    pub game: Option<Program>,
    pub graphics: Graphics,
    pub art: Art,
    pub sounds: EnumMap<SoundName, Option<Asset>>,
}

impl Layers {
    pub fn read(&mut self, record: &mut Record, source: &Source) {
        self.about = About {
            name: record.get("name", Node::string).unwrap_or_else(|| source.id.clone()),
            author: record.get("author", Node::string).unwrap_or_default(),
            description: record.get("description", Node::string).unwrap_or_default(),
        };
        if let Some(node) = record.take("mazes") {
            let nodes = record.report.note(node.list(1..=MOST_MAZES)).unwrap_or_default();
            let nodes = nodes.into_iter().take(self.maze_quota.unwrap_or(MOST_MAZES));
            self.mazes = nodes.filter_map(|node| maze(node, source, record.report)).collect();
        }
        if let Some(rounds) = record.take("rounds").and_then(|node| Round::read_table(node, record.report)) {
            self.rounds = rounds;
        }
        record.section("rules", |rules| self.rules.read(rules));
        if let Some(node) = record.take("words") {
            self.wording.read_words(node, record.report);
        }
        record.section("texts", |texts| self.wording.read_texts(texts));
        record.section("tunes", |tunes| self.tunes.read(tunes));
        self.read_programs(record, source);
        record.set("font", &mut self.graphics.font, |node| font(&source.asset(node)?));
        record.set("palette", &mut self.graphics.palette, palette);
        record.set("rat_blip", &mut self.graphics.rat_blip, shape);
        record.set("red_rat_blip", &mut self.graphics.red_rat_blip, shape);
        record.section("art", |art| self.art.read(art, source));
        record.section("sounds", |sounds| {
            for (name, sound) in &mut self.sounds {
                sounds.set(name.field(), sound, |node| source.asset(node).map(Some));
            }
        });
    }

    /// Mods add to those below, and a game of its own takes the place of the race and its mods.
    fn read_programs(&mut self, record: &mut Record, source: &Source) {
        let (scripts, game) = (record.take("scripts"), record.take("game"));
        if let Some(node) = scripts {
            self.mods.extend(Program::read(node, source, record.report));
            if game.is_some() || self.game.is_some() {
                let cure = "these scripts change the rat race; a game's own scripts are listed inside `game`";
                record.report.add(node.origin().error("there is no rat race here to change", cure));
            }
        }
        if let Some(node) = game {
            self.game = Program::read_game(node, source, record.report);
            self.mods.clear();
            let ascii = Asset { name: String::new(), bytes: ASCII_FONT.into() };
            self.graphics.font = font(&ascii).expect("the bundled font is whole");
        } else if let (None, Some(game)) = (scripts, &mut self.game) {
            game.read_data(source, record.report);
        }
    }
}

fn maze(node: Node, source: &Source, report: &mut Report) -> Option<MazeFile> {
    let path = report.note(node.path())?;
    let format = Format::of(path.trim().as_ref()).map_err(|fault| Fault { origin: node.origin(), ..fault });
    let format = report.note(format)?;
    let asset = report.note(source.read(&path, &node.origin(), format.size_limit()))?;
    MazeFile::read(&asset.name, format, &asset.bytes, report)
}

fn font(asset: &Asset) -> Result<Font, Fault> {
    let sheet = decode_png(&asset.bytes, &asset.origin(), 2048)?;
    Font::from_sheet(&sheet).ok_or_else(|| {
        let message = format!("this font is {}x{} pixels", sheet.width(), sheet.height());
        asset.origin().error(message, "make it 128x64, or 128x128 for 256 glyphs")
    })
}

fn palette(node: Node) -> Result<Palette, Fault> {
    let mut palette = Palette::default();
    for (node, colour) in node.list(16..=16)?.into_iter().zip(&mut palette.0) {
        let text = node.string()?;
        let digits = Some(text.trim().trim_start_matches('#')).filter(|digits| digits.len() == 6);
        let parsed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        *colour = parsed
            .ok_or_else(|| node.origin().error("this is not a colour", "write six hex digits, as in \"#2E2C9B\""))?;
    }
    Ok(palette)
}

fn shape(node: Node) -> Result<Picture, Fault> {
    let wanted = "a list of up to 21 rows of up to 24 `#` and `.`";
    let rows: Vec<String> = node.parse(wanted)?;
    let fits = rows.len() <= 21 && rows.iter().all(|row| row.len() <= 24);
    let picture = fits.then(|| Picture::from_rows(&rows)).flatten();
    picture.ok_or_else(|| node.origin().error("this is not a sprite", format!("write {wanted}")))
}
