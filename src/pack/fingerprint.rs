//! The name of one combination of rules, mazes and scripts, and so of one table of scores.

use super::embed::rules_and_rounds;
use super::{Data, Program, Rulebook};
use crate::files::Text;
use crate::maze::Format;

/// Words, art and sound are left out.
pub fn fingerprint(book: &Rulebook) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |bytes: &[u8]| _ = hasher.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
    if book.game.is_none() {
        add(rules_and_rounds(book).as_bytes());
        book.mazes().iter().for_each(|layout| add(&Format::Text.write(layout.maze())));
    }
    for Program { scripts, data, ticks_per_second } in book.mods.iter().chain(&book.game) {
        add(&ticks_per_second.to_le_bytes());
        scripts.iter().for_each(|script| add(Text::decode("", &script.bytes).body().as_bytes()));
        for (name, (asset, data)) in data {
            add(name.as_bytes());
            add(if let Data::Text(text) = data { text.body().as_bytes() } else { &asset.bytes });
        }
    }
    hasher.finalize().to_hex()[..16].to_owned()
}
