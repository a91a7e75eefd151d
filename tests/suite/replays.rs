use proptest::prelude::*;
use radar_rat_race::c64::Controls;
use radar_rat_race::files::Text;
use radar_rat_race::game::{Game, Keys, Replay, Summary, Timeline, TraceLine};
use radar_rat_race::pack::Pack;
use radar_rat_race::race::Start;

use crate::support::{User, bundled, seeded};

#[test]
fn a_replay_still_plays_after_its_maze_and_pack_are_gone() {
    let user = User::new();
    user.ok("new maze m.txt --seed 3");
    user.ok("new pack p --from prowling-cats");
    user.write("k.txt", Keys::random(4).take(1500).collect::<Keys>().to_string());
    let game = "--pack midnight --pack p --maze m.txt";
    let trace = user.ok(&format!("trace {game} k.txt")).out;
    user.ok(&format!("convert k.txt r.replay.ron {game}"));

    let friend = User::new();
    friend.write("r.replay(1).ron", user.read("r.replay.ron").replace('\n', "\r\n"));
    assert_eq!(friend.ok("trace r.replay(1).ron").out, trace);
    assert!(friend.ok("convert r.replay(1).ron k.txt").err.contains("dropped the mazes and rules"));
    assert_eq!(friend.read("k.txt"), user.read("k.txt"));
    assert!(!user.read("r.replay.ron").contains(user.path("").to_str().unwrap()));
}

#[test]
fn check_confirms_a_replays_score_and_catches_a_forged_or_damaged_one() {
    let user = User::new();
    user.ok("solve r.replay.ron --rounds 1");
    let (text, score) = (user.read("r.replay.ron"), Summary::open(&user.path("r.replay.ron")).unwrap().score);
    assert!(score > 5000 && user.ok("check r.replay.ron").out.contains(&format!("score {score} confirmed")));
    let changes = [
        (format!("score: {score}"), "score: 999999", "claims a score of 999999"),
        ("format: 1".into(), "format: 2", "format 2"),
        ("keys: \"".into(), "keys: \"AAAA", "damaged"),
        ("round: 1,\n        cell".into(), "round: 0,\n        cell", "damaged"),
    ];
    for (old, new, words) in changes {
        user.write("x.replay.ron", text.replace(&old, new));
        user.refused("check x.replay.ron", &[words]);
    }
}

#[test]
fn an_hour_of_busy_play_takes_under_fifty_kilobytes() {
    let (pack, keys): (_, Keys) = (Pack::classic(), Keys::random(1).take(3600 * 59).collect());
    assert!(keys.to_string().lines().count() > 3 * 3600);
    assert!(Replay::new(&pack, Vec::new(), &Start::default(), &keys, Summary::default()).to_text().len() < 50_000);
}

/// All of a trace line but its tick, which each recording counts afresh.
fn state(game: &Game) -> String {
    TraceLine(game).to_string().split_once(' ').unwrap().1.to_owned()
}

fn through_a_file(timeline: &Timeline, pack: &Pack) -> Timeline {
    let text = Replay::new(pack, Vec::new(), timeline.start(), timeline.keys(), Summary::default()).to_text();
    let mut resumed =
        Replay::read(&Text::decode("test", text.as_bytes())).unwrap().unpack("test", None).unwrap().timeline();
    resumed.seek(u64::MAX);
    resumed
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn recording_rewinding_restarting_and_resuming_give_the_trace_of_an_unbroken_game(
        id in prop::sample::select(vec!["classic", "classic", "midnight", "power-cheese", "rabbit-raid"]),
        seed: u64,
    ) {
        let (pack, mut rng) = (bundled(id), fastrand::Rng::with_seed(seed));
        let mut unbroken = Game::new(pack.rulebook.clone(), Start::default());
        let mut broken = Timeline::new(pack.rulebook.clone(), Start::default(), Keys::default());
        for controls in Keys::random(seed).take(5000) {
            match rng.u32(..600) {
                0 => {
                    let now = broken.game().ticks();
                    Keys::random(now).take(rng.usize(..300)).for_each(|controls| broken.play(controls));
                    broken.seek(rng.u64(..=now));
                    broken.seek(now);
                    broken.forget_future();
                }
                1 => broken = through_a_file(&broken, &pack),
                2 if rng.u8(..4) == 0 => {
                    unbroken.begin_next();
                    broken.next_game();
                    broken = through_a_file(&broken, &pack);
                }
                _ => {}
            }
            unbroken.tick(controls);
            if broken.game().is_over() {
                broken.next_game();
                broken = through_a_file(&broken, &pack);
            } else {
                broken.play(controls);
            }
            prop_assert_eq!(state(broken.game()), state(&unbroken));
        }
    }

    #[test]
    fn seeking_with_a_scout_ahead_gives_the_same_game_even_after_taking_over(
        id in prop::sample::select(vec!["classic", "power-cheese"]),
        seed: u64,
    ) {
        let (book, keys): (_, Keys) = (bundled(id).rulebook, Keys::random(seed).take(4000).collect());
        let [mut scouted, mut plain] = [(); 2].map(|()| Timeline::new(book.clone(), Start::default(), keys.clone()));
        scouted.scout_ahead();
        let mut rng = fastrand::Rng::with_seed(seed);
        for step in 0..12 {
            let tick = rng.u64(..5000);
            for timeline in [&mut plain, &mut scouted] {
                timeline.seek(tick);
                if step == 6 {
                    Keys::random(tick).take(2000).for_each(|controls| timeline.play(controls));
                }
            }
            prop_assert_eq!(TraceLine(scouted.game()).to_string(), TraceLine(plain.game()).to_string());
        }
    }

    #[test]
    fn keys_survive_text_and_bytes_and_can_be_cut_anywhere(seed: u64, length in 0..2000usize, cut in 0..2000usize) {
        let controls: Vec<Controls> = Keys::random(seed).take(length).chain([Controls::UP; 600]).collect();
        let mut keys: Keys = controls.iter().copied().collect();
        prop_assert_eq!(&Keys::from_bytes(&keys.to_bytes()).unwrap(), &keys);
        prop_assert_eq!(&Keys::read(&Text::decode("", keys.to_string().as_bytes()), &mut Default::default()), &keys);
        prop_assert_eq!(keys.at(cut as u64), controls.get(cut).copied());
        keys.truncate(cut as u64);
        prop_assert_eq!(keys, controls.into_iter().take(cut).collect());
    }
}
