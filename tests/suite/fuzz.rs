//! Seeded mutation of each reader's input, and long random play. `CONTRIBUTING.md` says how to run them for longer.

use std::ops::Range;
use std::panic::{RefUnwindSafe, catch_unwind};

use radar_rat_race::files::{Origin, Report, Text};
use radar_rat_race::game::{Game, Keys, Replay};
use radar_rat_race::maze::{self, Format, Layout, MazeFile, Needs, Style};
use radar_rat_race::pack::{self, Pack};
use radar_rat_race::race::Start;

use crate::cartridge::{cartridge, disk};
use crate::support::{User, effort, repo};

fn fuzz(sample: &[u8], hot: &[Range<usize>], read: impl Fn(&[u8]) + RefUnwindSafe) {
    mutate(effort("RATRACE_FUZZ_INPUTS", 400), sample, hot, read);
}

/// `hot` is where in the sample the bytes that steer the reader are.
fn mutate(inputs: u64, sample: &[u8], hot: &[Range<usize>], read: impl Fn(&[u8]) + RefUnwindSafe) {
    let oddities: [&[u8]; 10] =
        [b"\n", b"\r", b"\"", b"\\", b"-", b"0", b"4294967295", "é\u{FEFF}".as_bytes(), b"\xFF\xFE", b"(["];
    for seed in 0..inputs {
        let (mut rng, mut bytes) = (fastrand::Rng::with_seed(seed), sample.to_vec());
        for _ in 0..rng.u8(1..5) {
            let range = rng.choice(hot).filter(|_| rng.u8(..4) > 0).cloned().unwrap_or(0..bytes.len() + 1);
            let start = rng.usize(range).min(bytes.len());
            let end = (start + rng.usize(..12)).min(bytes.len());
            match rng.u8(..12) {
                0 => bytes.truncate(start),
                1 | 2 => drop(bytes.drain(start..end)),
                3 | 4 => drop(bytes.splice(start..start, rng.choice(oddities).unwrap().iter().copied())),
                5 => drop(bytes.splice(start..start, bytes[start..end].repeat(rng.usize(..9)))),
                6 => bytes[start..end].fill_with(|| rng.u8(..)),
                _ => bytes[start..end].iter_mut().take(1).for_each(|byte| *byte = sample[rng.usize(..sample.len())]),
            }
        }
        assert!(catch_unwind(|| read(&bytes)).is_ok(), "seed {seed}");
    }
}

fn fuzz_maze(format: Format) {
    let sample = format.write(Pack::classic().rulebook.mazes()[0].maze());
    fuzz(&sample, &[], |bytes| {
        let mut report = Report::default();
        let layout =
            MazeFile::read("fuzz", format, bytes, &mut report).and_then(|file| file.layout(Needs::STRICT, &mut report));
        assert!(layout.is_some() || report.to_string().contains("= help:"));
    });
}

#[test]
fn no_text_maze_panics() {
    fuzz_maze(Format::Text);
}

#[test]
fn no_ron_maze_or_tiled_map_panics() {
    fuzz_maze(Format::Ron);
    fuzz_maze(Format::Tiled);
}

/// The checksum is mended after each mutation, or little would get past it.
#[test]
fn no_share_code_panics() {
    use base64::prelude::{BASE64_STANDARD_NO_PAD as BASE64, Engine};
    fuzz_maze(Format::Code);
    let code = Format::Code.write(Pack::classic().rulebook.mazes()[0].maze());
    let payload = BASE64.decode(code[5..].trim_ascii()).unwrap();
    fuzz(&payload[..payload.len() - 4], std::slice::from_ref(&(224..payload.len())), |bytes| {
        let code = format!("RRR1-{}", BASE64.encode([bytes, &crc32fast::hash(bytes).to_be_bytes()].concat()));
        let mut report = Report::default();
        assert_eq!(MazeFile::read("fuzz", Format::Code, code.as_bytes(), &mut report).is_none(), report.errors() > 0);
    });
}

#[test]
fn no_keys_file_panics() {
    fuzz(Keys::random(1).take(400).collect::<Keys>().to_string().as_bytes(), &[], |bytes| {
        let mut report = Report::default();
        let keys = Keys::read(&Text::decode("fuzz", bytes), &mut report);
        assert!(keys.ticks() <= 100_000_000 || report.errors() > 0);
    });
}

#[test]
fn no_cartridge_or_disk_image_panics() {
    let import = |bytes: &[u8]| assert!(pack::import(bytes, &Origin::default()).map_or(true, |files| files.len() == 4));
    fuzz(&cartridge(), std::slice::from_ref(&(0x1DF3..0x1E48)), import);
    let (directory, last_track) = (358 * 256, 395 * 256);
    fuzz(&disk(&cartridge()), &[directory..directory + 64, last_track..last_track + 19 * 256], import);
}

#[test]
fn no_replay_panics() {
    let sample = std::fs::read(repo("tests/samples/1/second-game.replay.ron")).unwrap();
    fuzz(&sample, std::slice::from_ref(&(0..900)), |bytes| {
        // Most of those that read differ only in their summary, so a sample of them is played.
        let replay =
            Replay::read(&Text::decode("fuzz", bytes)).ok().filter(|_| crc32fast::hash(bytes).is_multiple_of(8));
        if let Some(recording) = replay.and_then(|replay| replay.unpack("fuzz", None).ok()) {
            let mut game = Game::new(recording.pack.rulebook.clone(), recording.start);
            game.frame(&recording.pack.graphics);
            assert!(game.run(recording.keys.iter().take(600)).is_ok());
        }
    });
}

#[test]
fn no_pack_that_loads_panics_in_play() {
    let (user, sample) = (User::new(), std::fs::read_to_string(repo("levels/classic/pack.ron")).unwrap());
    let rules = sample[sample.find("rounds: [").unwrap()..sample.find("// The accurate look").unwrap()]
        .lines()
        .map(|line| line.split("//").next().unwrap().trim());
    let path = user.write("p/pack.ron", "");
    // Each input is written to disk and played, so a long run takes fewer of them.
    let inputs = (effort("RATRACE_FUZZ_INPUTS", 0) / 10).max(400);
    mutate(inputs, format!("({})", rules.collect::<String>()).as_bytes(), &[], |bytes| {
        std::fs::write(&path, bytes).unwrap();
        if let Ok(pack) = user.load(&["p"]) {
            assert!(Game::new(pack.rulebook, Start::default()).run(Keys::random(2).take(1500)).is_ok());
        }
    });
}

#[test]
fn every_rule_number_can_be_played_at_both_ends_of_its_range() {
    let (user, sample) = (User::new(), std::fs::read_to_string(repo("levels/classic/pack.ron")).unwrap());
    let rules = &sample[sample.find("rules: (").unwrap()..sample.find("words: (").unwrap()];
    let ranges = rules.lines().filter_map(|line| {
        Some((line.trim().split_once(':')?.0, line.strip_suffix(')')?.rsplit_once('(')?.1.split_once('-')?))
    });
    let ranges: Vec<(&str, [i64; 2])> =
        ranges.map(|(name, (low, high))| (name, [low, high].map(|end| end.parse().unwrap()))).collect();
    assert_eq!(ranges.len(), Pack::classic().rulebook.rules.numbers().len());
    let load = |fields: String| {
        user.write("p/pack.ron", format!("(rules: ({fields}), texts: (bonus_score: \"\"))"));
        user.load(&["p"])
    };
    for (name, [low, high]) in &ranges {
        assert!([low - 1, high + 1].iter().all(|number| load(format!("{name}: {number}")).is_err()), "{name}");
    }
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let pack =
            load(ranges.iter().map(|(name, ends)| format!("{name}: {},", ends[rng.usize(..2)])).collect()).unwrap();
        assert!(Game::new(pack.rulebook, Start::default()).run(Keys::random(seed).take(20_000)).is_ok());
    }
}

#[test]
fn random_play_in_generated_mazes_keeps_everyone_on_the_floor() {
    let classic = Pack::classic().rulebook;
    for (seed, style) in (0..20).zip([Style::Classic, Style::Arcade, Style::Rooms, Style::Caves].into_iter().cycle()) {
        let maze = maze::generate(style, seed);
        let layout = Layout::new(&maze, Needs::STRICT).0.unwrap();
        let mut game = Game::new(classic.in_maze(layout).into(), Start { round: seed as u32 + 1, ..Start::default() });
        for controls in Keys::random(seed).take(effort("RATRACE_PLAY_TICKS", 100_000) as usize / 20) {
            game.tick(controls);
            assert!(
                maze.is_floor(game.rat().0.cell())
                    && game.red_rats().iter().all(|(red_rat, _)| maze.is_floor(red_rat.position.cell()))
            );
        }
    }
}
