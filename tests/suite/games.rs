//! The bundled games. The tests of their rules are scripts, in `tests/games`.

use std::fs;

use radar_rat_race::game::{Game, Keys, Replay};
use radar_rat_race::pack::{self, Library};
use radar_rat_race::race::Start;

use crate::support::{User, bundled, effort, repo};

/// Each game, and a score that shows its replay to be played well. The dungeon's is that of a win.
const GAMES: [(&str, u32); 4] = [("rabbit-raid", 1500), ("pellets", 25_000), ("delivery", 3000), ("dungeon", 13_000)];
const EXPECT: &str = "fn expect(got, wanted) { if got != wanted { throw `got ${got}, wanted ${wanted}`; } }";

/// Each `fn test_...` is called on `this` just after the game's own `on_start`.
#[test]
fn each_game_keeps_its_rules() {
    for (id, _) in GAMES {
        let tests = fs::read_to_string(repo(&format!("tests/games/{id}.rhai"))).unwrap();
        let names: Vec<&str> = tests
            .lines()
            .filter_map(|line| line.strip_prefix("fn ")?.split('(').next())
            .filter(|name| name.starts_with("test_"))
            .collect();
        assert!(names.len() >= 10, "{id}");
        let pack = bundled(id);
        for name in names {
            let mut book = (*pack.rulebook).clone();
            for script in &mut book.game.as_mut().unwrap().scripts {
                let source = String::from_utf8(script.bytes.to_vec()).unwrap();
                if source.contains("fn on_start(") {
                    let start = format!("fn on_start() {{ this.game_start(); this.{name}(); }}");
                    script.bytes = [&source.replace("fn on_start(", "fn game_start("), &tests, EXPECT, &start]
                        .join("\n")
                        .into_bytes()
                        .into();
                }
            }
            Game::new(book.into(), Start::default()).health().unwrap_or_else(|fault| panic!("{id}, {name}: {fault}"));
        }
    }
}

#[test]
fn each_game_has_a_replay_that_plays_it_well() {
    for (id, good_score) in GAMES {
        let replay = Replay::open(&repo(&format!("tests/games/{id}.replay.ron"))).unwrap();
        let recording = replay.unpack(id, None).unwrap();
        assert_eq!(
            pack::fingerprint(&recording.pack.rulebook),
            pack::fingerprint(&bundled(id).rulebook),
            "{id} has changed since its replay was made"
        );
        let score = recording.summarise().unwrap().score;
        assert!(score == replay.summary.score && score >= good_score, "{id} scores {score}");
    }
}

#[test]
fn random_controls_raise_no_script_error_in_any_bundled_pack() {
    for id in Library::bundled().ids() {
        let mut game = Game::new(bundled(&id).rulebook, Start { seed: 7, ..Start::default() });
        game.run(Keys::random(9).take(effort("RATRACE_PACK_TICKS", 4000) as usize))
            .unwrap_or_else(|fault| panic!("{id}: {fault}"));
    }
}

#[test]
fn one_word_turns_packages_into_pancakes() {
    let words = |id| bundled(id).rulebook.texts.words.clone();
    let changed: Vec<_> =
        words("pancakes").into_iter().filter(|(name, word)| words("delivery")[name] != *word).collect();
    assert_eq!(changed, [("PACKAGE".into(), "PANCAKE".into())]);
    let user = User::new();
    user.write("k.txt", "5 -");
    assert_ne!(user.ok("trace --pack pancakes k.txt").out, user.ok("trace --pack delivery k.txt").out);
}

#[test]
fn no_rust_code_knows_any_of_them() {
    for entry in walkdir::WalkDir::new(repo("src")).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let source = fs::read_to_string(entry.path()).unwrap().to_lowercase();
        assert!(
            ["rabbit", "pellet", "delivery", "pancake", "dungeon"].iter().all(|name| !source.contains(name)),
            "{}",
            entry.path().display()
        );
    }
}
