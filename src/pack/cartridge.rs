//! Makes the pack `original` from an owner's dump of the 1982 cartridge.

use super::Texts;
use super::disk_image::disk_files;
use super::install::Contents;
use super::layer::FORMAT;
use super::source::MANIFEST;
use crate::c64::{Font, Glyph};
use crate::files::{Fault, MB, Origin, encode_png, quoted};
use crate::maze::{Cell, Format, MOST_POSTS, MOST_SPAWNS, Mark, Maze, Position, bitmap};

pub const ORIGINAL: &str = "original";
/// Larger than an emulator's snapshot with every memory expansion.
pub const LARGEST_DUMP: u64 = 64 * MB;

const BASE: usize = 0xE000;
const SIZE: usize = 0x2000;
/// `COMMODORE V.02` in screen codes, and where it stands.
const SIGNATURE: (usize, &[u8]) = (0xFD7C, &[3, 15, 13, 13, 15, 4, 15, 18, 5, 32, 22, 46, 48, 50]);
const RESET_VECTOR: (usize, &[u8]) = (0xFFFC, &[0x37, 0xE0]);
const FONT: usize = 0xF800;
const FOOTER: usize = 0xFCFB;
const SPAWNS: usize = 0xFDF3;
const START: Position = Position { x: 30, y: 100 };
/// Each maze's letter, walls and cat posts.
const MAZES: [(char, usize, usize); 2] = [('A', 0xF370, 0xFE08), ('B', 0xF450, 0xFE28)];

pub fn import(dump: &[u8], origin: &Origin) -> Result<Contents, Fault> {
    let Some(cartridge) = disk_files(dump).find_map(|file| Cartridge::find(&file)).or_else(|| Cartridge::find(dump))
    else {
        return Err(origin.error(
            "Radar Rat Race (Commodore 64, V.02) is not in this file",
            "give a raw dump, .prg, .crt, .t64, .d64 or .vsf of it. A packed copy can be imported from an \
             emulator's snapshot: start it in VICE and save a .vsf",
        ));
    };
    let footer: String = cartridge.at(FOOTER, 35).iter().map(|&code| Texts::spell(Glyph(code))).collect();
    let manifest = format!(
        "// Made from your own cartridge. It is for your use: do not share it.\n(\n    format: {FORMAT},\n    \
         name: \"Original\",\n    description: \"The mazes, font and footer of your own cartridge.\",\n    \
         mazes: [\"a.maze.ron\", \"b.maze.ron\"],\n    font: \"font.png\",\n    texts: (footer: {}),\n)\n",
        quoted(&footer)
    );
    let font = Font::new(cartridge.at(FONT, 128 * 8).as_chunks().0);
    let mut contents = vec![(MANIFEST.into(), manifest.into_bytes()), ("font.png".into(), encode_png(font.to_sheet()))];
    for (letter, walls, posts) in MAZES {
        let damaged = || origin.error(format!("maze {letter} is damaged in this dump"), "dump the cartridge again");
        let maze = Maze { name: format!("Maze {letter}"), ..cartridge.maze(walls, posts).ok_or_else(damaged)? };
        contents.push((format!("{}.maze.ron", letter.to_ascii_lowercase()), Format::Ron.write(&maze)));
    }
    Ok(contents)
}

struct Cartridge(Vec<u8>);

impl Cartridge {
    fn find(bytes: &[u8]) -> Option<Self> {
        let starts =
            memchr::memmem::find_iter(bytes, SIGNATURE.1).filter_map(|found| found.checked_sub(SIGNATURE.0 - BASE));
        let mut images = starts.filter_map(|start| bytes.get(start..start + SIZE));
        images
            .find(|image| image[RESET_VECTOR.0 - BASE..].starts_with(RESET_VECTOR.1))
            .map(|image| Self(image.to_vec()))
    }

    fn at(&self, address: usize, length: usize) -> &[u8] {
        &self.0[address - BASE..][..length]
    }

    /// A table of every x, then every y.
    fn cells(&self, address: usize, count: usize) -> impl Iterator<Item = Cell> {
        let (xs, ys) = self.at(address, 2 * count).split_at(count);
        xs.iter().zip(ys).map(|(&x, &y)| Position { x: x.into(), y: y.into() }.cell())
    }

    fn maze(&self, walls: usize, posts: usize) -> Option<Maze> {
        let mut maze = bitmap::walls(self.at(walls, bitmap::BYTES).try_into().ok()?);
        let posts = self.cells(posts, MOST_POSTS).map(|cell| (cell, Mark::Post));
        let spawns = self.cells(SPAWNS, MOST_SPAWNS.into()).zip((1..).map(Mark::Spawn));
        for (cell, mark) in posts.chain(spawns).chain([(START.cell(), Mark::Start)]) {
            maze.marks[cell] = match (maze.marks.get(cell)?, mark) {
                (Mark::Floor, mark) => mark,
                (Mark::Wall, Mark::Spawn(number)) => Mark::HiddenSpawn(number),
                _ => return None,
            };
        }
        Some(maze)
    }
}
