//! The character set: 256 glyphs of 8 x 8 pixels, kept by people as a sheet 16 glyphs wide.

use image::{GrayImage, Luma, Pixel, RgbaImage};

use super::Glyph;

const GLYPHS_ACROSS: u32 = 16;

/// A byte for each row of each glyph, top bit leftmost.
#[derive(Clone, Debug, PartialEq)]
pub struct Font(Box<[[u8; 8]; 256]>);

impl Default for Font {
    fn default() -> Self {
        Self(Box::new([[0; 8]; 256]))
    }
}

impl Font {
    /// Given only 128 glyphs, the rest are their inverses, as in the machine's own font.
    pub fn new(glyphs: &[[u8; 8]]) -> Self {
        let inverse = |code: usize| glyphs.get(code % 128).map_or([0; 8], |rows| rows.map(|row| !row));
        Self(Box::new(std::array::from_fn(|code| glyphs.get(code).copied().unwrap_or_else(|| inverse(code)))))
    }

    /// Reads a sheet of 128 x 64 or 128 x 128 pixels, in which light pixels are set.
    pub fn from_sheet(sheet: &RgbaImage) -> Option<Self> {
        let (128, 64 | 128) = sheet.dimensions() else { return None };
        let set = |x, y| sheet[(x, y)].to_luma_alpha().0.iter().all(|&level| level >= 128);
        let glyph = |code: u32| {
            let (left, top) = (code % GLYPHS_ACROSS * 8, code / GLYPHS_ACROSS * 8);
            std::array::from_fn(|y| (0..8).fold(0, |row, x| row << 1 | u8::from(set(left + x, top + y as u32))))
        };
        Some(Self::new(&(0..sheet.height() / 8 * GLYPHS_ACROSS).map(glyph).collect::<Vec<_>>()))
    }

    pub fn to_sheet(&self) -> GrayImage {
        GrayImage::from_fn(128, 128, |x, y| {
            let row = self.rows(Glyph((y / 8 * GLYPHS_ACROSS + x / 8) as u8))[y as usize % 8];
            Luma([if row << (x % 8) & 0x80 == 0 { 0 } else { 255 }])
        })
    }

    pub fn rows(&self, glyph: Glyph) -> [u8; 8] {
        self.0[usize::from(glyph.0)]
    }
}
