//! A real `App`, with no picture or sound, driven as a player would drive it.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowFocused;
use radar_rat_race::app::input::Action;
use radar_rat_race::app::storage::{Entry, Folders, Scribe, Settings, Speed, list_replays};
use radar_rat_race::app::{self, Ghost, Launch, Look, Notice, Notices, Opening, Purpose, Screen, Session};
use radar_rat_race::game::{Game, TraceLine};
use radar_rat_race::maze::Heading;
use radar_rat_race::pack::{self, Library};
use radar_rat_race::race::{Cue, Phase};

use crate::support::{User, maze_with, text_of};

struct Player(App);

impl Player {
    fn launch(user: &User, path: Option<&str>) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            bevy::state::app::StatesPlugin,
            bevy::input::InputPlugin,
            WindowPlugin::default(),
        ));
        app::add_game(&mut app, user.home());
        let opening = path
            .map(|path| Opening::of(&user.path(path), &Library::bundled()).unwrap_or_else(|report| panic!("{report}")));
        opening.map_or(Launch::Menu, |opening| Launch::Game(opening.into())).apply(app.world_mut());
        let mut player = Self(app).at_hz(60.0);
        player.frames(2);
        player
    }

    /// In play, on open floor with no red rat near.
    fn playing(user: &User) -> Self {
        user.write("open.txt", text_of(&maze_with(&[])));
        let mut player = Self::launch(user, Some("open.txt"));
        player.tap(KeyCode::F1);
        player.until(|game| game.phase() == Phase::Play && game.life().moves > 0);
        player
    }

    fn at_hz(mut self, hz: f64) -> Self {
        self.0.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / hz)));
        self
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.update());
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Game) -> bool) {
        assert!((0..20_000).any(|_| done(self.game()) || {
            self.0.update();
            false
        }));
    }

    fn get<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    fn game(&self) -> &Game {
        self.get::<Session>().game()
    }

    fn screen(&self) -> Screen {
        **self.get::<State<Screen>>()
    }

    fn settings(&mut self) -> Mut<'_, Settings> {
        self.0.world_mut().resource_mut()
    }

    /// The letter that the key stands for is always wrong, as on a foreign keyboard.
    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let event = KeyboardInput {
            key_code,
            logical_key: Key::Character("ж".into()),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        };
        self.0.world_mut().write_message(event);
    }

    /// Down and up within one frame.
    fn tap(&mut self, key: KeyCode) {
        self.key(key, ButtonState::Pressed);
        self.key(key, ButtonState::Released);
        self.frames(2);
    }

    fn plug_in(&mut self) -> Entity {
        let pad = self.0.world_mut().spawn_empty().id();
        let connection = GamepadConnection::Connected { name: "Pad".into(), vendor_id: None, product_id: None };
        self.0.world_mut().write_message(GamepadConnectionEvent::new(pad, connection));
        self.frames(1);
        pad
    }

    fn buttons(&mut self, pad: Entity, buttons: &[GamepadButton]) {
        for (&button, value) in buttons.iter().flat_map(|button| [(button, 1.0), (button, 0.0)]) {
            self.0
                .world_mut()
                .write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(pad, button, value)));
            self.frames(1);
        }
    }

    fn scores(&self) -> Vec<Entry> {
        self.get::<Folders>().scores(&pack::fingerprint(self.game().rulebook())).entries(|fault| panic!("{fault}"))
    }

    fn quit(mut self) {
        self.0.world_mut().write_message(AppExit::Success);
        self.frames(1);
    }
}

#[test]
fn the_game_runs_at_its_own_rate_on_any_display() {
    for hz in [30.0, 60.0, 144.0] {
        let user = User::new();
        let mut player = Player::playing(&user).at_hz(hz);
        let before = player.game().ticks();
        player.frames(10 * hz as usize);
        assert!((player.game().ticks() - before).abs_diff(591) <= 1, "{hz} Hz");
    }
}

#[test]
fn half_speed_and_slowdown_change_only_when_ticks_run() {
    for (speed, slowdown, ticks) in [(Speed::Half, false, 294..=297), (Speed::Full, true, 495..=550)] {
        let user = User::new();
        let mut player = Player::playing(&user);
        (player.settings().speed, player.settings().slowdown) = (speed, slowdown);
        let before = player.game().ticks();
        player.frames(600);
        assert!(ticks.contains(&(player.game().ticks() - before)), "{}", player.game().ticks() - before);
        assert!(matches!(&player.get::<Session>().purpose, Purpose::Play(record) if record.assisted));
    }
}

#[test]
fn a_tap_between_readings_turns_the_rat_once_and_drops_one_burst() {
    let user = User::new();
    let mut player = Player::playing(&user).at_hz(144.0);
    player.until(|game| !game.rat().0.is_aligned());
    player.tap(KeyCode::KeyL);
    player.tap(KeyCode::Space);
    player.frames(200);
    assert_eq!(
        (player.game().rat().1.heading, player.game().stars().len()),
        (Heading::Left, 0),
        "a turn cannot drop a star, and fire is read anew"
    );
    player.tap(KeyCode::KeyS);
    player.frames(200);
    assert_eq!(player.game().stars().len(), 3);
}

#[test]
fn a_key_press_reaches_the_next_tick_in_the_same_frame() {
    let user = User::new();
    let mut player = Player::playing(&user).at_hz(59.0);
    player.until(|game| game.rat().0.is_aligned() && game.life().rat.0 == 1);
    player.key(KeyCode::ArrowRight, ButtonState::Pressed);
    player.frames(1);
    assert_eq!(player.game().rat().1.heading, Heading::Right);
}

#[test]
fn of_two_directions_held_the_later_wins_until_it_is_let_go() {
    let user = User::new();
    let mut player = Player::playing(&user);
    let steps = [
        (KeyCode::ArrowUp, ButtonState::Pressed, Heading::Up),
        (KeyCode::ArrowLeft, ButtonState::Pressed, Heading::Left),
        (KeyCode::ArrowLeft, ButtonState::Released, Heading::Up),
    ];
    for (key, state, heading) in steps {
        player.key(key, state);
        player.frames(30);
        assert_eq!(player.game().rat().1.heading, heading);
    }
}

#[test]
fn losing_focus_pauses_and_no_key_sticks() {
    let user = User::new();
    let mut player = Player::playing(&user);
    player.key(KeyCode::ArrowLeft, ButtonState::Pressed);
    player.frames(20);
    for focused in [true, false] {
        player.0.world_mut().write_message(WindowFocused { window: Entity::PLACEHOLDER, focused });
    }
    player.0.world_mut().write_message(KeyboardFocusLost);
    player.frames(3);
    let paused_at = player.game().ticks();
    player.frames(30);
    assert_eq!((player.screen(), player.game().ticks()), (Screen::Menu, paused_at));
    player.tap(KeyCode::Space);
    player.frames(30);
    assert_eq!(player.get::<Session>().timeline.keys().at(player.game().ticks() - 1).map(|held| held.bits()), Some(0));
    assert!(player.game().stars().is_empty(), "the key that resumed does not fire");
}

#[test]
fn switching_the_look_is_remembered_and_leaves_the_game_alone() {
    let user = User::new();
    let traces = [KeyCode::F2, KeyCode::F4].map(|key| {
        let mut player = Player::playing(&user);
        player.tap(key);
        player.frames(100);
        let trace = TraceLine(player.game()).to_string();
        player.quit();
        trace
    });
    assert_eq!(traces[0], traces[1]);
    assert_eq!(Player::launch(&user, None).settings().look, Look::Accurate);
}

#[test]
fn a_gamepad_plugged_in_late_has_a_dead_zone_and_reaches_the_menus_and_the_name_entry() {
    use GamepadButton::{DPadDown as Down, DPadRight as Right, DPadUp as Up, East, South, Start};
    let user = User::new();
    let mut player = Player::launch(&user, None);
    let pad = player.plug_in();
    player.buttons(pad, &[Up, Up, Up, South, Down, Down, Down, Right]);
    assert!(player.settings().reduce_flashing);
    player.buttons(
        pad,
        &[Down, Down, Down, Down, South, Down, Down, Down, Down, Down, South, GamepadButton::LeftTrigger2],
    );
    assert_eq!(player.settings().bindings.hint(Action::Fire, true), "(LT)");
    player.buttons(pad, &[East, East, Down, Down, Down, South]);
    player.until(|game| game.phase() == Phase::Play);

    for (lean, wish) in [(-0.3, None), (-0.9, Some(Heading::Left)), (0.0, None)] {
        player.0.world_mut().write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(
            pad,
            GamepadAxis::LeftStickX,
            lean,
        )));
        player.frames(20);
        assert_eq!(player.game().rat().1.wish, wish);
    }
    player.buttons(pad, &[Start, Down, South]);
    assert_eq!((player.screen(), player.game().phase()), (Screen::Game, Phase::Ready), "a restart is at once");

    let user = User::new();
    let mut player = Player::launch(&user, None).at_hz(5.0);
    let pad = player.plug_in();
    player.buttons(pad, &[South]);
    player.until(|game| game.phase() == Phase::Title);
    player.frames(2);
    player.buttons(pad, &[Up, Up, Right, Right, GamepadButton::DPadLeft, South]);
    assert_eq!(player.scores()[0].summary.player, "BA");
}

#[test]
fn a_finished_game_enters_the_table_with_its_replay_and_sets_the_next_high_score() {
    let user = User::new();
    user.write("p/pack.ron", "(rules: (high_score: 0, lives: 1))");
    let mut player = Player::launch(&user, Some("p")).at_hz(10.0);
    player.tap(KeyCode::Space);
    player.until(|game| game.phase() == Phase::Over);
    player.frames(1);
    let (entry, score) = (player.scores().remove(0), player.game().standing().score);
    assert!(entry.summary.score == score && score > 0 && !entry.summary.assisted);
    assert!(user.ok(&format!("check {}", entry.path.display())).out.contains("confirmed"));
    player.quit();

    let mut player = Player::launch(&user, Some("p"));
    assert_eq!(player.game().high_score(), score);
    player.settings().ghost = true;
    player.tap(KeyCode::Space);
    player.until(|game| game.life().moves == 9);
    assert_eq!(player.get::<Ghost>().game().unwrap().rat().0, player.game().rat().0);
    assert!(Player::launch(&user, None).scores().is_empty(), "other rules have another table");
}

#[test]
fn continue_goes_on_from_the_very_tick_even_with_the_maze_deleted() {
    let user = User::new();
    let mut player = Player::playing(&user);
    player.tap(KeyCode::ArrowLeft);
    player.frames(77);
    player.tap(KeyCode::Escape);
    let left_at = TraceLine(player.game()).to_string();
    player.quit();
    std::fs::remove_file(user.path("open.txt")).unwrap();

    let mut player = Player::launch(&user, None);
    player.tap(KeyCode::ArrowDown);
    player.tap(KeyCode::Enter);
    assert_eq!(TraceLine(player.game()).to_string(), left_at);
    player.tap(KeyCode::Enter);
    player.frames(5);
    assert_ne!(TraceLine(player.game()).to_string(), left_at);
    player.quit();
    assert_eq!(list_replays(&user.path("home/replays")).len(), 1);
}

#[test]
fn a_game_that_is_killed_loses_under_five_seconds() {
    let user = User::new();
    let mut player = Player::playing(&user);
    for _ in 0..8 {
        player.frames(50);
        player.get::<Scribe>().finish();
        let saved = radar_rat_race::game::Summary::open(&list_replays(&user.path("home/replays"))[0]).unwrap();
        assert!(saved.unfinished && player.game().ticks() - saved.ticks < 5 * 59);
    }
}

#[test]
fn rewinding_goes_back_and_marks_the_game_as_assisted() {
    let user = User::new();
    let mut player = Player::playing(&user);
    player.frames(200);
    let before = player.game().ticks();
    player.key(KeyCode::Backspace, ButtonState::Pressed);
    player.frames(60);
    assert!((before - player.game().ticks()).abs_diff(118) <= 2);
    assert!(matches!(&player.get::<Session>().purpose, Purpose::Play(record) if record.assisted));
}

#[test]
fn the_viewer_pauses_steps_speeds_up_seeks_and_hands_over() {
    let user = User::new();
    user.ok("solve r.replay.ron --rounds 1");
    let mut player = Player::launch(&user, Some("r.replay.ron"));
    player.tap(KeyCode::ArrowRight);
    player.tap(KeyCode::Space);
    let paused_at = player.game().ticks();
    [KeyCode::ArrowRight, KeyCode::ArrowRight, KeyCode::ArrowLeft].into_iter().for_each(|key| player.tap(key));
    assert!((278 + 295..278 + 305).contains(&paused_at) && player.game().ticks() == paused_at + 1);
    (0..9).for_each(|_| player.tap(KeyCode::ArrowUp));
    player.tap(KeyCode::Space);
    player.frames(60);
    assert!((player.game().ticks() - paused_at).abs_diff(16 * 59) < 40);
    player.tap(KeyCode::F1);
    assert!(matches!(&player.get::<Session>().purpose, Purpose::Play(record) if record.assisted));
    let taken_at = player.game().ticks() as usize;
    player.until(|game| game.cues().contains(&Cue::Entered(Phase::Caught)));
    let mut played = player.get::<Session>().timeline.keys().iter().skip(taken_at - 1);
    assert!(played.all(|controls| controls.is_empty()), "the viewer's keys reached the rat");
}

/// Frames pass in real time here, since the file watcher and the autopilot have threads of their own.
#[track_caller]
fn eventually(player: &mut Player, done: impl Fn(&Player) -> bool) {
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        player.frames(1);
        done(player)
    }));
}

#[test]
fn saving_a_pack_reloads_it_and_a_mistake_keeps_the_last_good_version() {
    let user = User::new();
    user.write("p/pack.ron", "(rules: (lives: 2))");
    let mut player = Player::launch(&user, Some("p"));
    user.write("p/pack.ron", "(rules: (lives: 50))");
    eventually(&mut player, |player| matches!(player.get::<Notices>().current(), Some(Notice::Faults(_))));
    assert_eq!(player.game().standing().lives, 2);
    user.write("p/pack.ron", "(rules: (lives: 5))");
    eventually(&mut player, |player| player.game().standing().lives == 5);
    assert!(matches!(&player.get::<Session>().purpose, Purpose::Play(record) if !record.scored));
    assert_eq!(player.get::<Notices>().current(), Some(Notice::News("Reloaded".into())));
}

#[test]
fn left_alone_the_main_menu_shows_the_autopilot_until_a_key_is_pressed() {
    let user = User::new();
    let mut player = Player::launch(&user, None);
    player.frames(16 * 60);
    eventually(&mut player, |player| {
        matches!(player.get::<Session>().purpose, Purpose::Demo) && player.game().standing().score > 0
    });
    player.tap(KeyCode::KeyQ);
    assert_eq!(player.screen(), Screen::Menu);
    assert!(list_replays(&user.path("home/replays")).is_empty());
}

#[test]
fn a_dropped_maze_pack_replay_or_cartridge_dump_is_opened() {
    let user = User::new();
    ["new maze m.tmx", "new pack p", "pack zip p", "solve r.replay.ron --rounds 1"]
        .iter()
        .for_each(|line| _ = user.ok(line));
    user.write("dump.bin", crate::cartridge::cartridge());
    let mut player = Player::launch(&user, None);
    for (file, title) in [("m.tmx", "Classic"), ("p.zip", "p"), ("r.replay.ron", "Classic"), ("dump.bin", "Original")] {
        app::open_file(player.0.world_mut(), &user.path(file));
        player.frames(2);
        assert_eq!((player.screen(), player.get::<Notices>().current()), (Screen::Game, None));
        assert!(player.get::<Session>().pack.about.name.starts_with(title), "{file}");
    }
}

#[test]
fn the_pack_list_stacks_and_unstacks_what_it_offers() {
    let user = User::new();
    let mut player = Player::launch(&user, None);
    let (up, down, right, enter) = (KeyCode::ArrowUp, KeyCode::ArrowDown, KeyCode::ArrowRight, KeyCode::Enter);
    // Under Play and "Open a file" come classic, campaign and midnight.
    for key in [down, enter, down, down, right, right, down, right, down, right, up, up, up, up, enter] {
        player.tap(key);
    }
    let Purpose::Play(record) = &player.get::<Session>().purpose else { panic!("nothing is being played") };
    assert_eq!(record.selection.packs, ["campaign", "midnight"].map(std::path::PathBuf::from));
}
