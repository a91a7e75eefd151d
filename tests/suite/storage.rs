use std::path::PathBuf;

use radar_rat_race::app::Look;
use radar_rat_race::app::input::{Action, Preset};
use radar_rat_race::app::storage::{Folders, Settings, Speed};
use radar_rat_race::files::files_in;
use radar_rat_race::game::{Keys, Replay, Summary};
use radar_rat_race::pack::Pack;
use radar_rat_race::race::Start;

use crate::support::{User, repo};

fn scoring(score: u32) -> Replay {
    Replay::new(
        &Pack::classic(),
        Vec::new(),
        &Start::default(),
        &Keys::default(),
        Summary { score, ..Summary::default() },
    )
}

fn damaged_files(folder: PathBuf) -> Vec<String> {
    files_in(&folder)
        .iter()
        .filter(|path| path.extension().unwrap() == "damaged")
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect()
}

#[test]
fn a_sample_of_every_stored_format_opens() {
    let user = User::new();
    for entry in
        walkdir::WalkDir::new(repo("tests/samples")).into_iter().flatten().filter(|entry| entry.path().is_file())
    {
        user.write(
            entry.path().strip_prefix(repo("tests/samples")).unwrap().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    let checked = user.ok("check 1/sample.maze.ron 1/sample.tmx 1/sample.code 1/pack.zip 1/second-game.replay.ron 1/unfinished.replay.ron 1/scripted.replay.ron").out;
    assert_eq!(checked.matches(": ok").count(), 7);
    assert!(Summary::open(&user.path("1/unfinished.replay.ron")).unwrap().unfinished);

    let folders = Folders(radar_rat_race::files::Home::under(user.path("1")));
    let (settings, fault) = folders.settings().load();
    assert_eq!(
        (settings.look, settings.speed, settings.player.as_str(), fault),
        (Look::Accurate, Speed::Half, "Zoë", None)
    );
    assert_eq!(settings.bindings, Preset::Wasd.into());
    let scores = folders
        .scores(&radar_rat_race::pack::fingerprint(&Pack::classic().rulebook))
        .entries(|fault| panic!("{fault}"));
    assert_eq!(scores[0].summary.player, "Zoë");
}

#[test]
fn one_bad_setting_does_not_reset_the_rest_and_the_file_is_set_aside() {
    let user = User::new();
    let text = "(format: 1, look: Accurate, game_volume: 99, crt: true, bindings: {Fire: [Key(KeyZ)]})";
    user.write("home/settings.ron", text);
    let file = Folders(user.home()).settings();
    let (settings, fault) = file.load();
    assert_eq!(
        (settings.look, settings.crt, settings.game_volume),
        (Look::Accurate, true, Settings::default().game_volume)
    );
    assert_eq!([Action::Fire, Action::Up].map(|action| settings.bindings.hint(action, false)), ["Z", "↑"]);
    assert!(fault.unwrap().cure.contains("set aside"));
    assert_eq!((damaged_files(user.path("home")), file.load()), (vec![text.to_owned()], (settings, None)));
}

#[test]
fn settings_from_a_newer_version_are_never_touched() {
    let user = User::new();
    user.write("home/settings.ron", "(format: 2, hats: true)");
    let file = Folders(user.home()).settings();
    assert!(file.load().1.unwrap().message.contains("format 2"));
    assert!(file.save(&Settings::default(), &Settings { crt: true, ..Settings::default() }).is_err());
    assert_eq!(user.read("home/settings.ron"), "(format: 2, hats: true)");
}

#[test]
fn two_copies_of_the_game_lose_nothing_of_each_others() {
    let user = User::new();
    let (folders, usual) = (Folders(user.home()), Settings::default());
    std::thread::scope(|threads| {
        for (first, changed) in
            [(1, Settings { crt: true, ..usual.clone() }), (2, Settings { ghost: true, ..usual.clone() })]
        {
            let (folders, usual) = (&folders, &usual);
            threads.spawn(move || {
                folders.settings().save(usual, &changed).unwrap();
                (first..=30).step_by(2).for_each(|score| _ = folders.scores("t").enter(&scoring(score)).unwrap());
            });
        }
    });
    assert_eq!(folders.settings().load(), (Settings { crt: true, ghost: true, ..usual }, None));
    let scores: Vec<u32> =
        folders.scores("t").entries(|fault| panic!("{fault}")).iter().map(|entry| entry.summary.score).collect();
    assert_eq!(scores, (21..=30).rev().collect::<Vec<_>>());
    assert!(folders.scores("t").enter(&scoring(21)).unwrap().is_none(), "a tie for last place is not enough");
}

#[test]
fn a_damaged_score_is_set_aside_and_a_half_written_one_is_ignored() {
    let user = User::new();
    let table = Folders(user.home()).scores("t");
    table.enter(&scoring(500)).unwrap();
    user.write("home/scores/t/cut.replay.ron", "(format: 1, summ");
    user.write("home/scores/t/.killed.replay.ron.Ab12Cd", "(format: 1, summ");
    user.write("home/scores/t/newer.replay.ron", "(format: 2)");
    let mut complaints = Vec::new();
    assert_eq!(table.entries(|fault| complaints.push(fault)).len(), 1);
    assert_eq!((complaints.len(), damaged_files(table.0)), (2, vec!["(format: 1, summ".to_owned()]));
    assert_eq!(user.read("home/scores/t/newer.replay.ron"), "(format: 2)");
}

#[test]
fn a_home_that_cannot_be_written_gives_a_message() {
    let user = User::new();
    user.write("home", "a file, where a folder should be");
    let folders = Folders(user.home());
    assert_eq!(folders.settings().load(), (Settings::default(), None));
    assert!(
        folders
            .settings()
            .save(&Settings::default(), &Settings::default())
            .unwrap_err()
            .message
            .contains("cannot be written")
    );
    assert!(folders.scores("t").enter(&scoring(1)).unwrap_err().message.contains("cannot be written"));
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_whole() {
    use radar_rat_race::files::{Overwrite, write_with};
    use std::io::{ErrorKind, Write};
    let user = User::new();
    let path = user.write("folder/file", "old");
    let failed = write_with(&path, Overwrite::Allowed, |file| {
        file.write_all(&[0; 100_000]).and(Err(ErrorKind::StorageFull.into()))
    });
    assert!(failed.is_err());
    assert_eq!(
        (user.read("folder/file").as_str(), std::fs::read_dir(user.path("folder")).unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn settings_may_be_typed_in_either_letter_case() {
    let user = User::new();
    user.write("home/settings.ron", "(LOOK: accurate, crt: True, speed: threequarters, player: \"true\")");
    let wanted = Settings {
        look: Look::Accurate,
        crt: true,
        speed: Speed::ThreeQuarters,
        player: "true".into(),
        ..Settings::default()
    };
    assert_eq!(Folders(user.home()).settings().load(), (wanted, None));
}
