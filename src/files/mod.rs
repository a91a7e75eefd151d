//! Users' files: reading within limits, writing atomically, and saying what is wrong with one.

mod disk;
mod fault;
mod home;
mod image;
mod packed;
mod panics;
mod record;
mod text;

pub use disk::{
    Overwrite, files_in, folders_and_files, make_folder, read, read_stream, refuse_existing, write, write_folder,
    write_with,
};
pub use fault::{Fault, Origin, Report, Severity, near_miss, printable};
pub use home::Home;
pub use image::{decode_png, encode_png};
pub use packed::{MOST_UNPACKED, Packed};
pub use panics::unless_it_panics;
pub use record::{Node, Record, newer_format, quoted};
pub use text::Text;

pub const KB: u64 = 1 << 10;
pub const MB: u64 = 1 << 20;
