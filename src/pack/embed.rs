//! A rulebook written out again as packs, so that a replay can carry all that decides play.

use strum::IntoEnumIterator;

use super::layer::FORMAT;
use super::program::DATA_FOLDER;
use super::source::MANIFEST;
use super::{Contents, Pack, Phrase, Rulebook, Texts, Tune};
use crate::files::{encode_png, quoted};
use crate::maze::Format;

fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

fn manifest(fields: &[String]) -> (String, Vec<u8>) {
    (MANIFEST.into(), format!("(format: {FORMAT},\n{})", fields.join(",\n")).into_bytes())
}

/// Layers that give every field, so that they mean the same over any later `classic`.
pub fn embed(pack: &Pack) -> Vec<Contents> {
    let book = &pack.rulebook;
    let mut race: Contents = book
        .mazes()
        .iter()
        .enumerate()
        .map(|(index, layout)| (format!("{index}.code"), Format::Code.write(layout.maze())))
        .collect();
    let spell = |c: char| Texts::raw_glyph(c).map_or(c.to_string(), |glyph| format!("{{${:02X}}}", glyph.0));
    let text = |phrase: Phrase| {
        format!(
            "{}: {}",
            <&str>::from(phrase),
            quoted(&book.texts.get(phrase).replace('{', "(").chars().map(spell).collect::<String>())
        )
    };
    race.push(manifest(&[
        format!("mazes: [{}]", joined(race.iter().map(|(name, _)| quoted(name)))),
        rules_and_rounds(book),
        format!(
            "words: ({})",
            joined(book.texts.words.iter().map(|(name, word)| format!("r#{name}: {}", quoted(word))))
        ),
        format!("texts: ({})", joined(Phrase::iter().map(text))),
        format!(
            "tunes: ({})",
            joined(Tune::iter().map(|tune| format!("{}: {:?}", <&str>::from(tune), book.tunes.notes(tune))))
        ),
    ]));

    let mut layers = vec![race];
    for program in book.mods.iter().chain(&book.game) {
        let mut files: Contents = (0..)
            .zip(&program.scripts)
            .map(|(index, script)| {
                let name = script.name.rsplit(['/', '\\']).next().unwrap_or_default();
                (format!("{index}/{name}"), script.bytes.to_vec())
            })
            .collect();
        let scripts = format!("scripts: [{}]", joined(files.iter().map(|(name, _)| format!("\"{name}\""))));
        files.extend(
            program.data.iter().map(|(name, (asset, _))| (format!("{DATA_FOLDER}{name}"), asset.bytes.to_vec())),
        );
        if book.game.is_some() {
            // Without its font, a game of its own could not be read.
            files.push(("font.png".into(), encode_png(pack.graphics.font.to_sheet())));
            files.push(manifest(&[
                format!("game: ({scripts}, ticks_per_second: {})", program.ticks_per_second),
                "font: \"font.png\"".into(),
            ]));
        } else {
            files.push(manifest(&[scripts]));
        }
        layers.push(files);
    }
    layers
}

pub fn rules_and_rounds(book: &Rulebook) -> String {
    let rules = joined(book.rules.numbers().into_iter().map(|(name, number)| format!("{name}: {number}")));
    let rounds = joined(book.table().iter().map(|round| {
        let (maze, red_rats, pace, speed_run) = (round.maze + 1, round.red_rats, round.red_rat_pace, round.speed_run);
        format!("(maze: {maze}, red_rats: {red_rats}, red_rat_pace: {pace}, speed_run: {speed_run})")
    }));
    format!("rules: ({rules}),\nrounds: [{rounds}]")
}
