//! A pack's scripts, and the files in its `data` folder that they may read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Asset, Source};
use crate::c64::Picture;
use crate::files::{Fault, MB, Node, Report, Text, decode_png};

pub const DATA_FOLDER: &str = "data/";
const MOST_SCRIPTS: usize = 100;
/// Of all a program's scripts and data. A replay carries a copy of them.
const LARGEST_PROGRAM: u64 = 4 * MB;
const LONGEST_SIDE: u32 = 1024;
const MOST_PIXELS: u32 = 1 << 24;

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Picture(Arc<Picture>),
    Text(Arc<Text>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// They share their functions and constants, as if they were one file.
    pub scripts: Vec<Asset>,
    /// By their names within the data folder, in lower case.
    pub data: BTreeMap<String, (Asset, Data)>,
    /// For a game of its own.
    pub ticks_per_second: u32,
}

impl Program {
    pub(super) fn read(scripts: Node, source: &Source, report: &mut Report) -> Option<Self> {
        let read = |node: Node, report: &mut Report| {
            report.note(node.path().and_then(|path| source.read(&path, &node.origin(), MB)))
        };
        let mut program = Self { scripts: scripts.each(1..=MOST_SCRIPTS, report, read)?, ..Self::default() };
        program.read_data(source, report);
        Some(program)
    }

    pub(super) fn read_game(node: Node, source: &Source, report: &mut Report) -> Option<Self> {
        node.record(report, |record| {
            let ticks_per_second = record.get("ticks_per_second", |node| node.number(1..=240)).unwrap_or(60);
            Some(Self { ticks_per_second, ..Self::read(record.require("scripts")?, source, record.report)? })
        })
    }

    pub(super) fn read_data(&mut self, source: &Source, report: &mut Report) {
        let mut bytes: usize =
            self.scripts.iter().chain(self.data.values().map(|(asset, _)| asset)).map(|asset| asset.bytes.len()).sum();
        let mut pixels = 0;
        for path in source.names() {
            let lower = path.to_lowercase();
            let Some(name) =
                lower.strip_prefix(DATA_FOLDER).filter(|name| !name.starts_with('.') && !name.ends_with('~'))
            else {
                continue;
            };
            let Some(asset) = report.note(source.read(path, &source.origin(), MB)) else { continue };
            let Some(data) = report.note(decode(name, &asset)) else { continue };
            bytes += asset.bytes.len();
            pixels += if let Data::Picture(picture) = &data { picture.pixels().len() as u32 } else { 0 };
            if bytes as u64 > LARGEST_PROGRAM || pixels > MOST_PIXELS {
                break;
            }
            self.data.insert(name.to_owned(), (asset, data));
        }
        if bytes as u64 > LARGEST_PROGRAM || pixels > MOST_PIXELS {
            let cure = format!("keep them to {} MB and {MOST_PIXELS} pixels", LARGEST_PROGRAM / MB);
            report.add(source.origin().error("the scripts and their data are past the size limit", cure));
        }
    }
}

fn decode(name: &str, asset: &Asset) -> Result<Data, Fault> {
    Ok(if name.ends_with(".png") {
        Data::Picture(Picture::from_image(&decode_png(&asset.bytes, &asset.origin(), LONGEST_SIDE)?).into())
    } else {
        Data::Text(Text::decode(&asset.name, &asset.bytes).into())
    })
}
