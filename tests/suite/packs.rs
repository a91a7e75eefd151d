use std::io::{Cursor, Write};

use radar_rat_race::c64::{Colour, Place};
use radar_rat_race::game::Game;
use radar_rat_race::pack::{self, Library, Phrase, Tune};
use radar_rat_race::race::Start;

use crate::support::{User, bundled, maze_with, text_of};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn every_bundled_pack_passes_check_with_no_warning() {
    let ids = Library::bundled().ids();
    assert_eq!(
        User::new().ok(&format!("check {}", ids.join(" "))).out,
        ids.iter().map(|id| format!("{id}: ok\n")).collect::<String>()
    );
    assert_eq!(bundled("campaign").rulebook.mazes().len(), 8);
}

#[test]
fn packs_stack_field_by_field_and_the_later_wins() {
    let user = User::new();
    user.write("a/pack.ron", "(rules: (lives: 5, cats: 2), texts: (footer: \"NO {RAT}S\"))");
    user.write("b/pack.ron", "(RULES:\u{A0}(Lives: 7), words: (rat: \"Vole\"), art: (rat: (fps: 3)))");
    let pack = user.load(&["a", "campaign", "b"]).unwrap();
    let (rules, texts) = (&pack.rulebook.rules, &pack.rulebook.texts);
    assert_eq!((rules.lives, rules.cats, rules.time, pack.rulebook.mazes().len()), (7, 2, 80, 8));
    assert_eq!((texts.get(Phrase::Footer), texts.get(Phrase::Title)), ("NO VoleS", "RADAR Vole RACE"));
    let rat = &pack.art.clips[pack::ClipName::Rat];
    assert_eq!((rat.frames_per_second, rat.frames), (3, 6));
    assert_eq!(user.load(&["b", "a"]).unwrap().rulebook.rules.lives, 5);
}

#[test]
fn a_pack_can_build_on_another_but_not_on_itself() {
    let user = User::new();
    user.write("a/pack.ron", "(builds_on: \"Campaign\")");
    assert_eq!(user.load(&["a"]).unwrap().rulebook.mazes().len(), 8);
    user.write("home/packs/x/pack.ron", "(builds_on: \"y\")");
    user.write("home/packs/y/pack.ron", "(builds_on: \"x\")");
    user.refused("check x", &["circle"]);
    user.write("b/pack.ron", "(builds_on: \"campain\")");
    user.refused("check b", &["did you mean `campaign`"]);
}

#[test]
fn check_finds_every_fault_of_a_pack_at_once() {
    let user = User::new();
    user.write("p/one.txt", text_of(&maze_with(&[])));
    user.write("p/tiny.png", include_bytes!("../../assets/tiles.png"));
    let lines = [
        "(",
        "  rules: (livse: 4, cats: 99, pace: \"fast\"),",
        "  mazes: [\"onw.txt\"],",
        "  words: (RAT: \"CAPYBARA ROBOT\"),",
        "  texts: (footer: \"HI!\"),",
        "  art: (rat: (sheet: \"tiny.png\")),",
        "  sounds: (munch: \"one.txt\"),",
        ")",
    ];
    user.write("p/pack.ron", lines.join("\r\n"));
    let words = [
        "pack.ron:2:11",
        "did you mean `lives`",
        "2:27",
        "from 0 to 16",
        "2:37",
        "3:11",
        "`one.txt`",
        "4:16",
        "shorten",
        "no `!`",
        "6:14",
        "cannot be played",
    ];
    user.refused("check p", &words);
    user.write("p/pack.ron", "(\n name: \"x\"\n rules: ())");
    user.refused("check p", &["pack.ron:3:", "comma"]);
}

#[test]
fn mazes_are_checked_against_the_stacked_rules() {
    let user = User::new();
    let walls: Vec<_> =
        (0..32).flat_map(|column| (4..48).map(move |row| (column, row, '#'))).filter(|wall| wall.0 != 15).collect();
    user.write("m.txt", text_of(&maze_with(&walls)));
    user.write("feast/pack.ron", "(rules: (cheeses: 50))");
    user.write("k.txt", "1 -");
    user.ok("trace --maze m.txt k.txt");
    user.refused("trace --pack feast --maze m.txt k.txt", &["no room for 50 cheeses"]);
}

#[test]
fn more_mazes_than_the_table_names_are_reached_when_it_repeats() {
    let user = User::new();
    user.write("p/m.txt", text_of(&maze_with(&[])));
    user.write("p/pack.ron", "(mazes: [\"m.txt\", \"m.txt\", \"m.txt\"])");
    let book = user.load(&["p"]).unwrap().rulebook;
    assert_eq!([1, 4, 16, 19].map(|round| book.round(round).maze), [0, 1, 2, 0]);
    assert!(user.ok("check p").err.contains("maze 3 is not played until"));
}

#[test]
fn a_pack_from_windows_loads_and_so_does_a_zip_with_a_folder_round_it() {
    let user = User::new();
    let maze = text_of(&maze_with(&[(3, 3, 'C')]));
    let manifest: Vec<u8> = "\u{FEFF}(mazes: [\"MAZES\\\\Été.TXT\", \"mazes\\two.txt\"])"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files = [("Pack.RON", &manifest[..]), ("Mazes/été.txt", maze.as_bytes()), ("Mazes/two.txt", maze.as_bytes())];
    files.iter().for_each(|(name, bytes)| _ = user.write(&format!("p/{name}"), bytes));
    let wrapped = files.map(|(name, bytes)| (format!("My pack\\{}", name.replace('/', "\\")), bytes));
    user.write("p.zip", zipped(&wrapped.each_ref().map(|(name, bytes)| (name.as_str(), *bytes))));
    for name in ["p", "p.zip", "p/Pack.RON"] {
        assert_eq!(user.load(&[name]).unwrap().rulebook.mazes()[1].posts().len(), 1);
    }
}

#[test]
fn a_pack_can_reach_nothing_outside_itself() {
    let user = User::new();
    let outside = user.write("outside.txt", text_of(&maze_with(&[])));
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut paths = vec![
        "../outside.txt".into(),
        "a/../../outside.txt".into(),
        "..\\\\outside.txt".into(),
        "C:/outside.txt".into(),
        outside.display().to_string(),
    ];
    user.write("p/pack.ron", "()");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, user.path("p/link.txt")).unwrap();
        std::os::unix::fs::symlink(user.path(""), user.path("p/up")).unwrap();
        paths.extend(["link.txt".into(), "up/outside.txt".into()]);
    }
    for path in paths {
        user.write("p/pack.ron", format!("(mazes: [\"{path}\"])"));
        user.refused("check p", &["outside the pack"]);
    }
    user.write("p.zip", zipped(&[("pack.ron", b"()"), ("../escape.txt", b"")]));
    user.refused("pack install p.zip", &["outside the pack"]);
}

#[test]
fn an_archive_past_the_size_limit_is_refused_without_being_unpacked() {
    let user = User::new();
    let mut zip = zipped(&[("pack.ron", b"()"), ("big", &[0; 1000])]);
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&(257u32 << 20).to_le_bytes());
    user.write("p.zip", zip);
    user.refused("check p.zip", &["size limit", "256 MB"]);
}

#[test]
fn a_pack_goes_from_new_through_zip_and_install_to_remove() {
    let user = User::new();
    user.ok("new pack мой");
    assert_eq!(user.ok("check мой").out, "мой: ok\n");
    user.refused("new pack мой", &["--force"]);
    user.ok("pack zip мой");
    std::fs::remove_dir_all(user.path("мой")).unwrap();
    user.ok("pack install мой.zip");
    user.refused("pack install мой.zip", &["--force"]);
    assert!(user.ok("pack list").out.lines().any(|line| line.starts_with("мой") && line.contains("installed")));
    user.write("k.txt", "");
    assert!(user.ok("trace --pack мой k.txt").out.contains("lives=4"));
    user.refused("pack install home/packs/мой.zip --force", &["installed pack itself"]);
    user.ok("pack remove мой");
    user.refused("pack remove classic", &["only packs that you installed"]);
    user.refused("pack remove ..", &["no pack"]);
    user.refused("trace --pack мой k.txt", &["no pack"]);
}

#[test]
fn a_copy_of_classic_is_classic() {
    let user = User::new();
    user.ok("new pack copy --from classic");
    assert_eq!(user.load(&["copy"]).unwrap().rulebook, bundled("classic").rulebook);
    assert_eq!(user.ok("check copy").out, "copy: ok\n");
}

#[test]
fn a_recording_silences_its_tune_and_changes_no_timing() {
    let user = User::new();
    user.write("k.txt", "1 F\n20 -");
    user.write("p/pack.ron", "(sounds: (fanfare: \"s.wav\"))");
    user.ok("render k.txt p/s.wav");
    user.ok("check p");
    let tunes = user.load(&["p"]).unwrap().rulebook_under_recordings().tunes.clone();
    assert_eq!((tunes.notes(Tune::Fanfare), tunes.pitch(Tune::Munch, 0)), (&[0; 47][..], 68));
}

#[test]
fn a_packs_numbers_and_words_fit_the_panel() {
    let user = User::new();
    user.write(
        "p/pack.ron",
        "(rules: (lives: 9, time: 999, cheese_points: 999, cheeses: 50), words: (RAT: \"HAMSTER\"))",
    );
    let game = Game::new(user.load(&["p"]).unwrap().rulebook, Start::default());
    let glyph = |row, column| game.screen().glyph(Place::new(row, column)).0;
    assert_eq!([glyph(1, 19), glyph(16, 39), glyph(12, 3), glyph(12, 20)], [0x7E, 0x67, 18, 5]);
    assert_eq!(game.screen().colour(Place::new(12, 21)), Colour::BLUE);
}

#[test]
fn only_rules_mazes_and_scripts_part_one_table_of_scores_from_another() {
    let user = User::new();
    user.write("skin/pack.ron", "(name: \"Skin\", words: (RAT: \"MOLE\"), tunes: (music: [9]))");
    let key = |packs: &[&str]| pack::fingerprint(&user.load(packs).unwrap().rulebook);
    // Stored scores are filed under this, so it must never change.
    assert_eq!([key(&[]), key(&["skin"])], ["03b0701f8e76876b"; 2]);
    let keys = std::collections::BTreeSet::from(
        ["classic", "campaign", "midnight", "shortest-way", "pellets"].map(|id| key(&[id])),
    );
    assert_eq!(keys.len(), 5);
}

#[test]
fn a_sound_with_no_sample_rate_is_refused_in_plain_words() {
    let user = User::new();
    user.write(
        "p/s.wav",
        b"RIFF(\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\0\0\0\0\0\0\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0",
    );
    user.write("p/pack.ron", "(sounds: (munch: \"s.wav\"))");
    user.refused("check p", &["s.wav", "its header is damaged"]);
}
