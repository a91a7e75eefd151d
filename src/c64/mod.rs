//! The machine: a PAL Commodore 64's text screen, sprites, sound chip and joystick. It knows no game.

mod controls;
mod font;
mod frame;
mod palette;
mod screen;
pub mod sid;
mod sprite;

pub use controls::Controls;
pub use font::Font;
pub use frame::Frame;
pub use palette::{Colour, Palette};
pub use screen::{CharScreen, Glyph, Place};
pub use sprite::{Picture, Sprite};

pub const CYCLES_PER_SECOND: u32 = 985_248;
/// How wide a PAL pixel is for its height.
pub const PAL_PIXEL_ASPECT: f32 = 0.9365;
