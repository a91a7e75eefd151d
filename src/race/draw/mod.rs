//! Writing the race into the [`CharScreen`](crate::c64::CharScreen). Nothing is erased except by drawing over it.

pub mod glyphs;
pub mod panel;
pub mod radar;
pub mod signs;
mod steady;
pub mod window;

pub use radar::blip_sprite;
pub use steady::steady;
