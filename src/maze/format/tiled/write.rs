//! Writes a map, with its tiles inside it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::escape::escape;

use super::{FORMAT, TILESET};
use crate::files;
use crate::maze::{Cell, Mark, Maze};

const TILE_PICTURES: &[u8] = include_bytes!("../../../../assets/tiles.png");
const TILE_SIDE: u32 = 16;

pub fn write(maze: &Maze) -> String {
    let pictures = image::load_from_memory(TILE_PICTURES).expect("the bundled tiles are a PNG");
    let tile = |(index, mark): (u32, Mark)| {
        let kind = match mark {
            Mark::Floor => "floor".into(),
            Mark::Wall => "wall".into(),
            Mark::Start => "start".into(),
            Mark::Post => "cat post".into(),
            Mark::Spawn(number) => format!("spawn {number}"),
            Mark::HiddenSpawn(number) => format!("spawn {number} in a wall"),
        };
        let png =
            BASE64_STANDARD.encode(files::encode_png(pictures.crop_imm(index * TILE_SIDE, 0, TILE_SIDE, TILE_SIDE)));
        let image = format!(r#"<image format="png" width="{TILE_SIDE}" height="{TILE_SIDE}">"#);
        format!("  <tile id=\"{index}\" type=\"{kind}\">{image}<data encoding=\"base64\">{png}</data></image></tile>\n")
    };
    let tiles: String = (0..).zip(Mark::LETTERS.chars().filter_map(Mark::from_letter)).map(tile).collect();
    let numbers: Vec<String> = maze.marks.iter().map(|(_, mark)| (mark.index() + 1).to_string()).collect();
    let rows: Vec<String> = numbers.chunks(Cell::COLUMNS as usize).map(|row| row.join(",")).collect();
    let (name, author, rows, count) =
        (attribute_text(&maze.name), attribute_text(&maze.author), rows.join(",\n"), Mark::LETTERS.len());
    let size = format!(r#"width="{}" height="{}""#, Cell::COLUMNS, Cell::ROWS);
    let tile_size = format!(r#"tilewidth="{TILE_SIDE}" tileheight="{TILE_SIDE}""#);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile_size} infinite="0" nextlayerid="2" nextobjectid="1">
 <properties>
  <property name="author" value="{author}"/>
  <property name="format" type="int" value="{FORMAT}"/>
  <property name="name" value="{name}"/>
 </properties>
 <tileset firstgid="1" name="{TILESET}" {tile_size} tilecount="{count}" columns="0">
{tiles} </tileset>
 <layer id="1" name="maze" {size}>
  <data encoding="csv">
{rows}
</data>
 </layer>
</map>
"#
    )
}

fn attribute_text(text: &str) -> String {
    escape(text).replace('\u{A0}', "&#160;")
}
