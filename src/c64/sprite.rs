//! Sprites: pictures that the video chip shows in front of the text, placed to the pixel.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::{Colour, Palette};

/// A colour for each pixel, or nothing where it is clear, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<Option<Colour>>,
}

impl Picture {
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Option<Colour>) -> Self {
        Self { width, height, pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect() }
    }

    /// Reads a text picture, in which `#` is white and `.` is clear.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Option<Self> {
        let rows: Vec<&[u8]> = rows.iter().map(|row| row.as_ref().as_bytes()).collect();
        let width = rows.iter().map(|row| row.len()).max()?;
        let pixel = |x: u32, y: u32| (rows[y as usize].get(x as usize) == Some(&b'#')).then_some(Colour::WHITE);
        let legible = width > 0 && rows.iter().copied().flatten().all(|mark| b"#.".contains(mark));
        legible.then(|| Self::from_fn(width as u32, rows.len() as u32, pixel))
    }

    /// Each pixel takes the nearest of the Colodore colours.
    pub fn from_image(image: &RgbaImage) -> Self {
        // A picture has few colours, and many pixels of each.
        let mut known = BTreeMap::new();
        Self::from_fn(image.width(), image.height(), |x, y| {
            let Rgba([rgb @ .., alpha]) = image[(x, y)];
            let key = u32::from_le_bytes(image[(x, y)].0);
            (alpha >= 128).then(|| *known.entry(key).or_insert_with(|| Palette::COLODORE.nearest(rgb)))
        })
    }

    pub fn to_image(&self, palette: &Palette) -> RgbaImage {
        let table = palette.table().map(|[red, green, blue]| Rgba([red, green, blue, u8::MAX]));
        RgbaImage::from_fn(self.width, self.height, |x, y| {
            self.get(x, y).map_or(Rgba([0; 4]), |colour| table[usize::from(colour.number())])
        })
    }

    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub fn pixels(&self) -> &[Option<Colour>] {
        &self.pixels
    }

    pub fn get(&self, x: u32, y: u32) -> Option<Colour> {
        if x < self.width && y < self.height { self.pixels[(y * self.width + x) as usize] } else { None }
    }

    pub fn set(&mut self, x: u32, y: u32, colour: Colour) {
        if x < self.width && y < self.height {
            self.pixels[(y * self.width + x) as usize] = Some(colour);
        }
    }

    /// With `colour` in place of white, as each of the machine's sprites has one colour of its own.
    pub fn tinted(&self, colour: Colour) -> Self {
        let tint = |pixel: &Option<Colour>| pixel.map(|own| if own == Colour::WHITE { colour } else { own });
        Self { pixels: self.pixels.iter().map(tint).collect(), ..*self }
    }
}

/// In a list of sprites, the earlier is in front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// In pixels from the top left corner of the text screen.
    pub x: i32,
    pub y: i32,
    pub picture: Arc<Picture>,
    /// How many of the screen's pixels each of its own is wide: 1, or 2 for a multicolour bitmap.
    pub pixel_width: u32,
}

impl Sprite {
    pub fn new(x: i32, y: i32, picture: impl Into<Arc<Picture>>) -> Self {
        Self { x, y, picture: picture.into(), pixel_width: 1 }
    }

    /// On the screen.
    pub fn size(&self) -> (u32, u32) {
        (self.picture.width * self.pixel_width, self.picture.height)
    }
}
