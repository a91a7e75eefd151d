//! The images here are built from our own mazes and font.

use radar_rat_race::c64::{Glyph, Place};
use radar_rat_race::game::Game;
use radar_rat_race::maze::{Cell, Format, Mark};
use radar_rat_race::pack::Pack;
use radar_rat_race::race::Start;

use crate::support::User;

const FOOTER: [u8; 4] = [0x28, 0x03, 0x29, 0x7F];

pub fn cartridge() -> Vec<u8> {
    let (pack, mut image) = (Pack::classic(), vec![0xEA; 0x2000]);
    let mut put = |address: usize, bytes: &[u8]| image[address - 0xE000..][..bytes.len()].copy_from_slice(bytes);
    let table = |cells: &[Cell]| {
        cells
            .iter()
            .map(|cell| cell.column as u8 * 2)
            .chain(cells.iter().map(|cell| cell.row as u8 * 2))
            .collect::<Vec<_>>()
    };
    put(0xFD7C, &[3, 15, 13, 13, 15, 4, 15, 18, 5, 32, 22, 46, 48, 50]);
    put(0xFFFC, &[0x37, 0xE0]);
    put(0xFCFB, &FOOTER.into_iter().cycle().take(35).collect::<Vec<_>>());
    put(
        0xF800,
        &(0..128).flat_map(|code| pack.graphics.font.rows(Glyph(code)).map(u8::reverse_bits)).collect::<Vec<_>>(),
    );
    for (layout, (walls, posts)) in pack.rulebook.mazes().iter().zip([(0xF370, 0xFE08), (0xF450, 0xFE28)]) {
        let mut maze = layout.maze().clone();
        // As in the original, one spawn is inside a wall.
        maze.marks[Cell::new(19, 3)] = Mark::Wall;
        put(walls, &Format::Bitmap.write(&maze));
        put(posts, &table(layout.posts()));
        put(0xFDF3, &table(layout.spawns()));
    }
    image
}

/// A 1541 image whose second file is spread backwards over two tracks.
pub fn disk(file: &[u8]) -> Vec<u8> {
    let mut image = vec![0; 174_848];
    let offset = |(track, sector): (u8, u8)| {
        256 * (usize::from(sector)
            + if track <= 18 { 21 * usize::from(track - 1) } else { 376 + 19 * usize::from(track - 19) })
    };
    let sectors: Vec<(u8, u8)> =
        [20, 3].into_iter().flat_map(|track| (0..19).rev().map(move |sector| (track, sector))).collect();
    image[offset((18, 1)) + 32 + 2..][..3].copy_from_slice(&[0x82, sectors[0].0, sectors[0].1]);
    for (index, data) in file.chunks(254).enumerate() {
        let next = if data.len() < 254 { (0, data.len() as u8 + 1) } else { sectors[index + 1] };
        image[offset(sectors[index])..][..2 + data.len()].copy_from_slice(&[&[next.0, next.1], data].concat());
    }
    image
}

#[test]
fn the_cartridge_is_found_in_every_container() {
    let prg = [&[0x00, 0xE0][..], &cartridge()].concat();
    let containers = [
        ("raw.bin", cartridge()),
        ("game.crt", [&b"C64 CARTRIDGE   "[..], &[0; 64], &cartridge()].concat()),
        ("game.t64", [&b"C64S tape image file"[..], &[0; 1004], &cartridge()].concat()),
        ("game.vsf", [&b"VICE Snapshot File"[..], &[0xFF; 60_001], &cartridge(), &[7; 9000]].concat()),
        ("game.d64", disk(&prg)),
        ("game.prg", prg),
    ];
    let classic = Pack::classic();
    for (name, bytes) in containers {
        let user = User::new();
        user.write(name, bytes);
        user.ok(&format!("import {name}"));
        let original = user.load(&["original"]).unwrap();
        for (imported, own) in original.rulebook.mazes().iter().zip(classic.rulebook.mazes()) {
            let mut marks = own.maze().marks.clone();
            marks[Cell::new(19, 3)] = Mark::HiddenSpawn(7);
            assert_eq!(imported.maze().marks, marks, "{name}");
        }
        assert_eq!(
            original.graphics.font.rows(Glyph(0x44)),
            classic.graphics.font.rows(Glyph(0x44)).map(u8::reverse_bits)
        );
        let game = Game::new(original.rulebook, Start::default());
        assert_eq!([3, 4, 5, 6].map(|column| game.screen().glyph(Place::new(23, column)).0), FOOTER);
        user.refused(&format!("import {name}"), &["--force"]);
    }
}

#[test]
fn any_other_file_is_refused_with_a_word_on_snapshots() {
    let user = User::new();
    for bytes in [Vec::new(), cartridge()[1..].to_vec(), disk(&[1; 9000])] {
        user.write("other.prg", bytes);
        user.refused("import other.prg --out here", &["not in this file", "packed copy", "snapshot"]);
        assert!(!user.path("here").exists());
    }
}
