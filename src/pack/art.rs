//! The enhanced look's sprite sheets and their animation table.

use std::collections::BTreeMap;

use enum_map::{Enum, EnumMap};
use image::RgbaImage;
use strum::IntoEnumIterator;

use super::{Asset, Source};
use crate::files::{Fault, Node, Origin, Record, Report, decode_png};

pub const TILE_SIDE: u32 = 32;
pub const THEME_COLUMNS: u32 = 16;
pub const THEME_ROWS: u32 = 6;
const MOST_THEMES: usize = 64;
const LONGEST_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ClipName {
    Rat,
    RatCaught,
    RedRat,
    Cat,
    CatBlink,
    CatPounce,
    Cheese,
    DoubleCheese,
    Star,
    Dizzy,
    Dust,
    Crumb,
    Sparkle,
    Confetti,
    RatBlip,
    RedRatBlip,
    CheeseBlip,
    Life,
    Meal,
    Clock,
    Trophy,
    Card,
    Frame,
    Backdrop,
    Logo,
    Hero,
    Eeek,
    GameOver,
}

impl ClipName {
    /// A clip that faces has a row for each of eight directions, clockwise from up.
    pub fn rows(self) -> u32 {
        if matches!(self, Self::Rat | Self::RedRat | Self::Cat) { 8 } else { 1 }
    }
}

/// An animation: frames side by side in a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    pub sheet: Asset,
    /// Of one frame. Without it the whole sheet is the frame.
    pub size: Option<(u32, u32)>,
    /// Where the first frame is, in frames from the top left.
    pub row: u32,
    pub column: u32,
    pub frames: u32,
    pub frames_per_second: u32,
    origin: Origin,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            sheet: Asset::default(),
            size: None,
            row: 0,
            column: 0,
            frames: 1,
            frames_per_second: 10,
            origin: Origin::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Art {
    pub font: Asset,
    /// The mazes take these in turn.
    pub themes: Vec<Asset>,
    pub clips: EnumMap<ClipName, Clip>,
}

/// Decoded pictures, by the name of their file.
pub type Sheets = BTreeMap<String, RgbaImage>;

impl Art {
    pub(super) fn read(&mut self, record: &mut Record, source: &Source) {
        record.set("font", &mut self.font, |node| source.asset(node));
        let themes = record.take("themes");
        let read_theme = |node, report: &mut Report| report.note(source.asset(node));
        if let Some(themes) = themes.and_then(|node| node.each(1..=MOST_THEMES, record.report, read_theme)) {
            self.themes = themes;
        }
        for name in ClipName::iter() {
            if let Some(node) = record.take(name.into()) {
                self.clips[name].read(node, source, record.report);
            }
        }
    }

    pub fn decode(&self, report: &mut Report) -> Sheets {
        if read_fonts::FontRef::new(&self.font.bytes).is_err() {
            report.add(self.font.origin().error("this is not a font", "give a TrueType or OpenType file"));
        }
        let assets = self.themes.iter().chain(self.clips.values().map(|clip| &clip.sheet));
        let assets: BTreeMap<&String, &Asset> = assets.map(|asset| (&asset.name, asset)).collect();
        let decode = |asset: &Asset| {
            Some((asset.name.clone(), report.note(decode_png(&asset.bytes, &asset.origin(), LONGEST_SIDE))?))
        };
        let sheets: Sheets = assets.into_values().filter_map(decode).collect();

        let wanted = (THEME_COLUMNS * TILE_SIDE, THEME_ROWS * TILE_SIDE);
        for theme in &self.themes {
            if let Some((width, height)) =
                sheets.get(&theme.name).map(RgbaImage::dimensions).filter(|&size| size != wanted)
            {
                let cure = format!("make it {}x{}", wanted.0, wanted.1);
                report.add(theme.origin().error(format!("this theme is {width}x{height} pixels"), cure));
            }
        }
        for (name, clip) in &self.clips {
            sheets.get(&clip.sheet.name).and_then(|sheet| report.note(clip.fits(name, sheet)));
        }
        sheets
    }
}

impl Clip {
    fn read(&mut self, node: Node, source: &Source, report: &mut Report) {
        self.origin = node.origin();
        node.record(report, |record| {
            record.set("sheet", &mut self.sheet, |node| source.asset(node));
            record.set("size", &mut self.size, |node| {
                let wanted = format!("(width, height), each from 1 to {LONGEST_SIDE}");
                match node.parse(&wanted)? {
                    size @ (1..=LONGEST_SIDE, 1..=LONGEST_SIDE) => Ok(Some(size)),
                    _ => Err(node.origin().error("this size is out of range", format!("write {wanted}"))),
                }
            });
            record.set("row", &mut self.row, |node| node.number(0..=255));
            record.set("column", &mut self.column, |node| node.number(0..=255));
            record.set("frames", &mut self.frames, |node| node.number(1..=256));
            record.set("fps", &mut self.frames_per_second, |node| node.number(1..=120));
            Some(())
        });
    }

    fn fits(&self, name: ClipName, sheet: &RgbaImage) -> Result<(), Fault> {
        let (width, height) = self.size.unwrap_or(sheet.dimensions());
        let needed = ((self.column + self.frames) * width, (self.row + name.rows()) * height);
        if needed.0 > sheet.width() || needed.1 > sheet.height() {
            let message = format!(
                "these frames need {}x{} pixels, and the sheet has {}x{}",
                needed.0,
                needed.1,
                sheet.width(),
                sheet.height()
            );
            return Err(self.origin.error(message, "give the `size`, `row`, `column` and `frames` of this sheet"));
        }
        Ok(())
    }
}
