//! Sprites: small one-colour pictures that the video chip shows in front of the text.

use super::Colour;

/// 24 x 21 pixels, a word for each row, lowest bit leftmost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape([u32; Shape::HEIGHT as usize]);

impl Shape {
    pub const WIDTH: u32 = 24;
    pub const HEIGHT: u32 = 21;

    /// Reads a text picture of `#` and `.`, which is laid in the top left corner.
    pub fn from_picture(picture: &[impl AsRef<str>]) -> Option<Self> {
        let mut shape = Self::default();
        for (y, row) in picture.iter().enumerate() {
            for (x, pixel) in (0..).zip(row.as_ref().chars()) {
                match pixel {
                    '#' if x < Self::WIDTH => *shape.0.get_mut(y)? |= 1 << x,
                    '.' => {}
                    _ => return None,
                }
            }
        }
        Some(shape)
    }

    /// The x and y of each set pixel.
    pub fn pixels(self) -> impl Iterator<Item = (u32, u32)> {
        (0..).zip(self.0).flat_map(|(y, row)| (0..Self::WIDTH).filter(move |x| row >> x & 1 == 1).map(move |x| (x, y)))
    }
}

/// In a list of sprites, the earlier is in front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// In pixels from the top left corner of the text screen.
    pub x: i32,
    pub y: i32,
    pub shape: Shape,
    pub colour: Colour,
}
