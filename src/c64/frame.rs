//! The picture that the video chip makes of a screen, a font and sprites.

use image::{Rgb, RgbImage};

use super::{CharScreen, Font, Palette, Sprite};

/// A colour number for each pixel, border included, in reading order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Frame(Vec<u8>);

impl Frame {
    pub const WIDTH: u32 = 384;
    pub const HEIGHT: u32 = 272;
    /// The text screen, which lies in the middle.
    pub const SCREEN_WIDTH: u32 = 320;
    pub const SCREEN_HEIGHT: u32 = 200;

    pub fn draw(screen: &CharScreen, font: &Font, sprites: &[Sprite]) -> Self {
        let mut pixels = vec![screen.border.number(); (Self::WIDTH * Self::HEIGHT) as usize];
        for place in CharScreen::places() {
            let (ink, paper) = (screen.colour(place).number(), screen.background.number());
            for (y, bits) in (place.row as u32 * 8..).zip(font.rows(screen.glyph(place))) {
                let row: [u8; 8] = std::array::from_fn(|x| if bits << x & 0x80 == 0 { paper } else { ink });
                pixels[Self::index(place.column as u32 * 8, y)..][..8].copy_from_slice(&row);
            }
        }
        for sprite in sprites.iter().rev() {
            let (width, height) = sprite.size();
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let Some(colour) = sprite.picture.get(x / sprite.pixel_width, y) else { continue };
                let (x, y) = (x.wrapping_add_signed(sprite.x), y.wrapping_add_signed(sprite.y));
                // The border is in front of the sprites.
                if x < Self::SCREEN_WIDTH && y < Self::SCREEN_HEIGHT {
                    pixels[Self::index(x, y)] = colour.number();
                }
            }
        }
        Self(pixels)
    }

    fn index(x: u32, y: u32) -> usize {
        let (left, top) = ((Self::WIDTH - Self::SCREEN_WIDTH) / 2, (Self::HEIGHT - Self::SCREEN_HEIGHT) / 2);
        ((top + y) * Self::WIDTH + left + x) as usize
    }

    pub fn rows(&self) -> &[[u8; Self::WIDTH as usize]] {
        self.0.as_chunks().0
    }

    pub fn to_image(&self, palette: &Palette) -> RgbImage {
        let (table, rows) = (palette.table(), self.rows());
        RgbImage::from_fn(Self::WIDTH, Self::HEIGHT, |x, y| Rgb(table[usize::from(rows[y as usize][x as usize])]))
    }
}
