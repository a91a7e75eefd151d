//! Maps for the Tiled editor. A tile's number is its mark's index, and the tiles' pictures are
//! embedded, so that a `.tmx` is whole by itself. No path that a map names is ever opened.

mod read;
mod write;

pub use read::read;
pub use write::write;

const FORMAT: u32 = 1;
const TILESET: &str = "ratrace";
