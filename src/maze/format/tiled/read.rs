//! Reads a map, however Tiled has saved it.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{FORMAT, TILESET};
use crate::files::{self, Fault, KB, Origin, Report, Text, newer_format};
use crate::maze::format::short_name;
use crate::maze::{Cell, Mark, Maze};

/// The top four bits of a tile say how it is flipped.
const TILE_NUMBER: u32 = 0x0FFF_FFFF;
const MOST_UNPACKED: u64 = 64 * KB;
const MOST_TILES: usize = 100 * Cell::COUNT;

pub fn read(text: &Text, report: &mut Report) -> Option<Maze> {
    let mut map =
        Map { text, xml: Reader::from_str(text.body()), maze: Maze::default(), first_tile: None, tiles: Vec::new() };
    map.xml.config_mut().expand_empty_elements = true;
    let read = map.read(report);
    report.note(read)?;
    map.into_maze(report)
}

struct Map<'a> {
    text: &'a Text,
    xml: Reader<&'a [u8]>,
    maze: Maze,
    first_tile: Option<u32>,
    /// Every tile that is not empty, lowest layer first.
    tiles: Vec<(Cell, u32)>,
}

/// A layer's data, or one chunk of it in an infinite map.
#[derive(Default)]
struct Patch {
    corner: Cell,
    width: i32,
    filled: i32,
    encoding: String,
    compression: String,
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.unescape_value().ok()?.into_owned())
}

fn number<T: std::str::FromStr>(element: &BytesStart, name: &str) -> Option<T> {
    attribute(element, name)?.trim().parse().ok()
}

impl Map<'_> {
    fn here(&self) -> Origin {
        self.text.origin_at(self.xml.buffer_position() as usize)
    }

    fn damaged(&self, why: impl std::fmt::Display) -> Fault {
        self.here().error(format!("this is not a whole Tiled map: {why}"), "open it in Tiled and save it again")
    }

    fn read(&mut self, report: &mut Report) -> Result<(), Fault> {
        let (mut open, mut patch) = (Vec::<Vec<u8>>::new(), Patch::default());
        loop {
            match self.xml.read_event().map_err(|error| self.damaged(error))? {
                Event::Start(element) if self.enter(&element, open.len(), &mut patch, report)? => {
                    open.push(element.name().as_ref().to_vec());
                }
                Event::Start(element) => {
                    self.xml.read_to_end(element.name()).map_err(|error| self.damaged(error))?;
                }
                Event::Text(data) if open.last().is_some_and(|name| name == b"data" || name == b"chunk") => {
                    let numbers = patch.unpack(&String::from_utf8_lossy(&data)).map_err(|why| self.damaged(why))?;
                    numbers.into_iter().try_for_each(|number| self.lay(&mut patch, number))?;
                }
                Event::End(_) if open.pop().is_some() && open.is_empty() => return Ok(()),
                Event::Eof => return Err(self.damaged("it ends too soon")),
                _ => {}
            }
        }
    }

    /// Takes what an element's attributes say, and tells whether its content is wanted.
    fn enter(
        &mut self,
        element: &BytesStart,
        depth: usize,
        patch: &mut Patch,
        report: &mut Report,
    ) -> Result<bool, Fault> {
        let coordinate = |name| number::<i16>(element, name).map_or(0, i32::from);
        match element.name().as_ref() {
            b"map" => {
                let size = (coordinate("width"), coordinate("height"));
                if size != (Cell::COLUMNS, Cell::ROWS) && number(element, "infinite") != Some(1) {
                    let cure = format!("resize it to {}x{} (Map > Resize Map)", Cell::COLUMNS, Cell::ROWS);
                    return Err(self.here().error(format!("this map is {}x{} tiles", size.0, size.1), cure));
                }
            }
            _ if depth == 0 => return Err(self.damaged("it does not begin with <map>")),
            b"properties" => return Ok(depth == 1),
            b"property" => self.property(element, report)?,
            b"tileset" => {
                if self.first_tile.is_none() || attribute(element, "name").as_deref() == Some(TILESET) {
                    self.first_tile = number(element, "firstgid");
                }
                return Ok(false);
            }
            b"layer" | b"group" if number(element, "visible") == Some(0) => {
                report.add(
                    self.here().warning("a hidden layer is left out", "show it in Tiled if it is part of the maze"),
                );
                return Ok(false);
            }
            b"layer" => *patch = Patch { width: coordinate("width"), ..Patch::default() },
            b"data" => {
                patch.encoding = attribute(element, "encoding").unwrap_or_default();
                patch.compression = attribute(element, "compression").unwrap_or_default();
            }
            b"chunk" => {
                (patch.corner, patch.width, patch.filled) =
                    (Cell::new(coordinate("x"), coordinate("y")), coordinate("width"), 0)
            }
            b"tile" => self.lay(patch, number(element, "gid").unwrap_or(0))?,
            b"objectgroup" | b"imagelayer" => {
                report.add(
                    self.here().warning("a layer of objects or a picture is left out", "paint markers on a tile layer"),
                );
                return Ok(false);
            }
            _ => {}
        }
        Ok(true)
    }

    fn property(&mut self, element: &BytesStart, report: &mut Report) -> Result<(), Fault> {
        let name = attribute(element, "name").unwrap_or_default().to_lowercase();
        match (name.as_str(), attribute(element, "value")) {
            ("name", Some(value)) => self.maze.name = short_name(value, &self.here())?,
            ("author", Some(value)) => self.maze.author = short_name(value, &self.here())?,
            ("format", _) => match number(element, "value") {
                Some(format) if format > FORMAT => return Err(newer_format(&self.here(), format, FORMAT)),
                _ => {}
            },
            _ => report.add(
                self.here().warning("this property is left out", "a maze keeps `name` and `author`, one line each"),
            ),
        }
        Ok(())
    }

    fn lay(&mut self, patch: &mut Patch, number: u32) -> Result<(), Fault> {
        if self.tiles.len() >= MOST_TILES {
            return Err(self.here().error(format!("this map has over {MOST_TILES} tiles"), "merge its layers"));
        }
        let width = patch.width.max(1);
        if number & TILE_NUMBER != 0 {
            self.tiles.push((patch.corner.offset(patch.filled % width, patch.filled / width), number & TILE_NUMBER));
        }
        patch.filled += 1;
        Ok(())
    }

    fn into_maze(mut self, report: &mut Report) -> Option<Maze> {
        let whole = self.text.whole();
        let cells = || self.tiles.iter().map(|&(cell, _)| cell);
        // An infinite map may have been drawn anywhere.
        let corner = if cells().all(|cell| cell.index().is_some()) {
            Cell::default()
        } else {
            Cell::new(cells().map(|cell| cell.column).min()?, cells().map(|cell| cell.row).min()?)
        };
        for &(place, number) in &self.tiles {
            let cell = place.offset(-corner.column, -corner.row);
            let mark =
                number.checked_sub(self.first_tile.unwrap_or(1)).and_then(|index| Mark::from_index(index as usize));
            let fault =
                |what, cure| whole.error(format!("the tile at {}, {} is {what}", place.column, place.row), cure);
            match (cell.index(), mark) {
                (Some(_), Some(mark)) => self.maze.marks[cell] = mark,
                (Some(_), None) => {
                    report.add(fault("not a mark", "paint with the tiles of a map that `ratrace convert` wrote"))
                }
                (None, _) => {
                    return report.note(Err(fault("outside the maze", "keep all tiles within 32 columns and 56 rows")));
                }
            }
        }
        Some(self.maze)
    }
}

impl Patch {
    fn unpack(&self, data: &str) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
        if self.encoding != "base64" {
            let numbers = data.split(|c: char| c == ',' || c.is_whitespace()).filter(|number| !number.is_empty());
            return Ok(numbers.map(str::parse).collect::<Result<_, _>>()?);
        }
        let packed = BASE64_STANDARD.decode(data.split_whitespace().collect::<String>())?;
        let stream: Box<dyn Read> = match self.compression.as_str() {
            _ if packed.is_empty() => return Ok(Vec::new()),
            "" => Box::new(&packed[..]),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
            other => return Err(format!("unknown compression `{other}`").into()),
        };
        let bytes = files::read_stream(stream, &Origin::default(), MOST_UNPACKED).map_err(|fault| fault.message)?;
        Ok(bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect())
    }
}
