//! Share codes: a whole maze in one line for a chat message.
//!
//! A code is `RRR`, its format number, `-`, and then unpadded base64 of: the wall bitmap; a
//! two-byte count of other marks; two bytes for each (its cell in the top 11 bits, its index in the
//! low 5); the name and the author, each after its two-byte length; and a CRC-32 of all that.
//! Numbers have their high byte first. The standard alphabet has no `_` or `*` for a chat to eat.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use super::{bitmap, short_name};
use crate::files::{Fault, Origin, Text, newer_format};
use crate::maze::{Cell, Mark, Maze};

const PREFIX: &str = "RRR";
const FORMAT: u32 = 1;
const MARK_BITS: u16 = 5;

pub fn write(maze: &Maze) -> String {
    let mut bytes = bitmap::write(maze);
    let furniture: Vec<_> = (0u16..).zip(maze.marks.iter()).filter(|(_, (_, mark))| mark.is_furniture()).collect();
    bytes.extend((furniture.len() as u16).to_be_bytes());
    for (index, (_, mark)) in furniture {
        bytes.extend((index << MARK_BITS | u16::from(mark.index())).to_be_bytes());
    }
    for name in [&maze.name, &maze.author] {
        bytes.extend((name.len() as u16).to_be_bytes());
        bytes.extend(name.bytes());
    }
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    format!("{PREFIX}{FORMAT}-{}", BASE64_STANDARD_NO_PAD.encode(bytes))
}

/// Finds the code among whatever was copied with it, even if it was wrapped over lines.
pub fn read(text: &Text) -> Result<Maze, Fault> {
    let body = text.body();
    let mut heads = body.match_indices(PREFIX).filter_map(|(offset, _)| {
        let rest = &body[offset + PREFIX.len()..];
        let (format, code) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        Some((text.origin_at(offset), format.parse::<u32>().ok()?, code.strip_prefix('-')?))
    });
    let Some((origin, format, code)) = heads.next() else {
        return Err(text.whole().error("there is no share code here", format!("a code begins with {PREFIX}{FORMAT}-")));
    };
    if format > FORMAT {
        return Err(newer_format(&origin, format, FORMAT));
    }
    // Words may follow the code, so it ends at the first break where its checksum holds.
    let is_digit = |c: char| c.is_ascii_alphanumeric() || "+/".contains(c);
    let mut digits = String::new();
    let maze = code.split(|c| !is_digit(c)).filter(|piece| !piece.is_empty()).take(256).find_map(|piece| {
        digits.push_str(piece);
        decode(&BASE64_STANDARD_NO_PAD.decode(&digits).ok()?, &origin)
    });
    maze.ok_or_else(|| origin.error("this share code is cut short or mistyped", "copy the whole of it again"))
}

fn decode(bytes: &[u8], origin: &Origin) -> Option<Maze> {
    let (bytes, crc) = bytes.split_last_chunk()?;
    let (walls, mut rest) = bytes.split_first_chunk().filter(|_| crc32fast::hash(bytes).to_be_bytes() == *crc)?;
    let mut counted = |item_size: usize| {
        let count = u16::from_be_bytes(rest.split_off(..2)?.try_into().ok()?);
        rest.split_off(..usize::from(count) * item_size)
    };
    let mut maze = bitmap::walls(walls);
    for word in counted(2)?.as_chunks().0.iter().map(|&word| usize::from(u16::from_be_bytes(word))) {
        maze.marks.set(Cell::from_index(word >> MARK_BITS), Mark::from_index(word % (1 << MARK_BITS))?);
    }
    for name in [&mut maze.name, &mut maze.author] {
        *name = short_name(String::from_utf8(counted(1)?.to_vec()).ok()?, origin).ok()?;
    }
    Some(maze)
}
