//! The video chip's text mode: 40 x 25 glyph codes, a colour for each, and one background colour
//! (Commodore 64 Programmer's Reference Guide, chapter 3).

use std::ops::Range;

use bevy::ecs::resource::Resource;

use super::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// A row and a column, from the top left. It may lie off the screen, where nothing is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: i32,
    pub column: i32,
}

impl Place {
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    pub const fn offset(self, rows: i32, columns: i32) -> Self {
        Self::new(self.row + rows, self.column + columns)
    }

    fn index(self) -> Option<usize> {
        let on_screen = (0..CharScreen::ROWS).contains(&self.row) && (0..CharScreen::COLUMNS).contains(&self.column);
        on_screen.then(|| (self.row * CharScreen::COLUMNS + self.column) as usize)
    }
}

const CELLS: usize = (CharScreen::ROWS * CharScreen::COLUMNS) as usize;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct CharScreen {
    glyphs: [Glyph; CELLS],
    colours: [Colour; CELLS],
    pub background: Colour,
    pub border: Colour,
}

impl Default for CharScreen {
    fn default() -> Self {
        Self {
            glyphs: [Glyph(0); CELLS],
            colours: [Colour::BLACK; CELLS],
            background: Colour::WHITE,
            border: Colour::BLUE,
        }
    }
}

impl CharScreen {
    pub const ROWS: i32 = 25;
    pub const COLUMNS: i32 = 40;

    /// Every place, in reading order.
    pub fn places() -> impl Iterator<Item = Place> {
        (0..Self::ROWS).flat_map(|row| (0..Self::COLUMNS).map(move |column| Place::new(row, column)))
    }

    pub fn glyph(&self, at: Place) -> Glyph {
        at.index().map_or_else(Glyph::default, |index| self.glyphs[index])
    }

    pub fn colour(&self, at: Place) -> Colour {
        at.index().map_or_else(Colour::default, |index| self.colours[index])
    }

    pub fn set_glyph(&mut self, at: Place, glyph: Glyph) {
        if let Some(index) = at.index() {
            self.glyphs[index] = glyph;
        }
    }

    pub fn set_colour(&mut self, at: Place, colour: Colour) {
        if let Some(index) = at.index() {
            self.colours[index] = colour;
        }
    }

    pub fn put(&mut self, at: Place, glyph: Glyph, colour: Colour) {
        self.set_glyph(at, glyph);
        self.set_colour(at, colour);
    }

    /// Glyphs and colours for the places from `at` on, in reading order.
    pub fn put_run(&mut self, at: Place, run: &[(Glyph, Colour)]) {
        let start = at.index().unwrap_or(CELLS);
        for ((glyph, colour), new) in self.glyphs[start..].iter_mut().zip(&mut self.colours[start..]).zip(run) {
            (*glyph, *colour) = *new;
        }
    }

    /// Writes along a row, leaving the colours.
    pub fn write(&mut self, at: Place, glyphs: impl IntoIterator<Item = Glyph>) {
        for (column, glyph) in (0..).zip(glyphs) {
            self.set_glyph(at.offset(0, column), glyph);
        }
    }

    /// Fills a rectangle from `corners.start` up to, but not including, `corners.end`.
    pub fn fill(&mut self, corners: Range<Place>, glyph: Glyph, colour: Colour) {
        for row in corners.start.row..corners.end.row {
            for column in corners.start.column..corners.end.column {
                self.put(Place::new(row, column), glyph, colour);
            }
        }
    }

    /// A code and a colour for each place, in reading order.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.glyphs.iter().zip(&self.colours).flat_map(|(glyph, colour)| [glyph.0, colour.number()]).collect()
    }

    pub fn load_bytes(&mut self, bytes: &[u8]) {
        for (place, &[glyph, colour]) in Self::places().zip(bytes.as_chunks().0) {
            self.put(place, Glyph(glyph), Colour::new(colour));
        }
    }

    /// CRC-32 of the codes, the colours and the background. Code 0 is empty, so its colour counts as 0.
    pub fn checksum(&self) -> u32 {
        let shown = |index: usize| if self.glyphs[index] == Glyph(0) { 0 } else { self.colours[index].number() };
        let mut crc = crc32fast::Hasher::new();
        crc.update(&self.glyphs.map(|glyph| glyph.0));
        crc.update(&std::array::from_fn::<u8, CELLS, _>(shown));
        crc.update(&[self.background.number()]);
        crc.finalize()
    }
}
