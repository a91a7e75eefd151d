//! Where the font keeps each picture and letter.

use crate::c64::Glyph;
use crate::maze::Heading;
use crate::pack::Texts;

pub const EMPTY: Glyph = Glyph(0x00);
/// Ordinary text is holes in a solid block, so its space is solid.
pub const SOLID: Glyph = Glyph(0x20);
pub const BORDER: Glyph = Glyph(0x2A);
pub const TWO_TIMES: Glyph = Glyph(0x53);
/// The first of four, each with its hole in another corner.
pub const CHEESE_BLIP: Glyph = Glyph(0x60);
/// An open cell of the TIME bar. The next seven are filled from the right by 7 down to 1 columns.
pub const BAR: Glyph = Glyph(0x77);
pub const WALL: Glyph = Glyph(0x7F);

/// A picture of 2 x 2 characters, by rows.
pub type Tile = [[Glyph; 2]; 2];

const fn tile(first: u8) -> Tile {
    [[Glyph(first), Glyph(first + 1)], [Glyph(first + 2), Glyph(first + 3)]]
}

pub const BLANK: Tile = [[EMPTY; 2]; 2];
pub const CHEESE: Tile = [[Glyph(0x50), Glyph(0x51)], [Glyph(0x52), EMPTY]];
pub const STAR: Tile = tile(0x54);
pub const CAT: Tile = tile(0x58);
pub const EEEK: Tile = tile(0x5C);
pub const SPARE_RAT: Tile = tile(0x64);

pub fn rat(facing: Heading) -> Tile {
    tile(0x40 + 4 * facing as u8)
}

fn ordinary(character: char) -> Glyph {
    Texts::raw_glyph(character).unwrap_or(Glyph(character.to_ascii_uppercase() as u8 % 64))
}

pub fn text(text: &str) -> impl Iterator<Item = Glyph> {
    text.chars().map(ordinary)
}

/// Text that is not inverted. The original has only the letters that it needs; a pack's others come from the font's upper half.
pub fn bright(text: &str) -> impl Iterator<Item = Glyph> {
    const RUNS: [(u8, &str); 5] = [(0x00, " "), (0x1B, "SPL;."), (0x21, "CEDRUN"), (0x2B, "O"), (0x3C, "GAMV")];
    text.chars().map(|character| {
        let own =
            RUNS.iter().find_map(|(first, run)| Some(Glyph(first + run.find(character.to_ascii_uppercase())? as u8)));
        own.or(Texts::raw_glyph(character)).unwrap_or(Glyph(ordinary(character).0 | 0x80))
    })
}
