use radar_rat_race::c64::{Colour, Controls, Place};
use radar_rat_race::game::Game;
use radar_rat_race::maze::{Cell, Heading};
use radar_rat_race::race::{Phase, Start};

use crate::support::{Drive, User, game_of, maze_with};

const NONE: Controls = Controls::empty();

fn modded(marks: &[(i32, i32, char)], script: &str) -> Game {
    game_of(&maze_with(marks), "rounds: [(red_rats: 1)]", script)
}

fn own_game(user: &User, script: &str) -> Game {
    user.write("g/pack.ron", "(game: (scripts: [\"g.rhai\"], ticks_per_second: 8), words: (FOOD: \"PIE\"))");
    user.write("g/g.rhai", script);
    Game::new(user.load(&["g"]).unwrap().rulebook, Start::default())
}

#[test]
fn hooks_are_called_when_their_names_say() {
    let script = r#"
        fn on_start() { print("start") }
        fn on_round() { print("round"); add_cheese(15, 47); }
        fn on_life() { print("life") }
        fn on_star(star) { print(`star ${star.row}`) }
        fn on_eat(column, row, points) { print(`eat ${column} ${row} ${points}`) }
        fn on_caught() { print(`caught ${ticks()}`) }"#;
    let mut game = modded(&[(15, 45, 'C')], script).begin();
    game.hold(Controls::FIRE, 1);
    game.wait_for(Phase::Ready);
    let printed: Vec<String> = game.take_printed().collect();
    assert_eq!(
        printed,
        ["start", "round", "life", "life", "star 50", "star 49", "eat 15 47 100", "star 48", "caught 54", "life"]
    );
}

#[test]
fn a_mod_moves_adds_and_removes_real_entities_and_the_screen_shows_it() {
    let script = "fn on_tick() { if ticks() == 0 {
        rat().move_to(5, 5); cats()[0].remove(); add_cat(7, 5).step(\"down\"); add_red_rat(20, 20); add_cheese(31, 55);
        set_time(9); set_lives(5); add_score(1500); add_score(-1000);
    } }";
    let mut game = modded(&[(9, 9, 'C')], script).begin();
    game.hold(NONE, 1);
    assert_eq!((game.rat().0, game.red_rats().len(), game.cheeses().len()), (Cell::new(5, 5).position(), 2, 11));
    assert_eq!((game.life().time, game.standing().lives, game.standing().score), (9, 5, 500));
    let glyph = |row, column| game.screen().glyph(Place::new(row, column)).0;
    assert_eq!(
        [glyph(21, 30), glyph(1, 11), glyph(13, 38), glyph(5, 27), glyph(5, 28)],
        [0x63, 0x78, 0x64, 0x20, b'5']
    );
    game.hold(NONE, 6);
    assert_eq!(game.screen().glyph(Place::new(13, 15)).0, 0x58);
}

#[test]
fn mods_stack_each_with_its_own_memory_and_the_wish_is_passed_along() {
    let user = User::new();
    for (name, wish) in [("a", "\"down\""), ("b", "turn(heading, 1)")] {
        user.write(&format!("{name}/pack.ron"), "(scripts: [\"s.rhai\"])");
        user.write(
            &format!("{name}/s.rhai"),
            format!("fn on_start() {{ print(this.len()); this.x = 1; }} fn on_wish(red_rat, heading) {{ {wish} }}"),
        );
    }
    let mut game = Game::new(user.load(&["a", "b"]).unwrap().rulebook, Start::default()).begin();
    game.hold(NONE, 79);
    assert_eq!((game.red_rats()[1].1.heading, game.take_printed().collect::<String>().as_str()), (Heading::Left, "00"));
}

#[test]
fn a_mod_can_spare_the_rat() {
    let mut game = modded(&[(15, 48, 'C')], "fn on_caught() { false }").begin();
    game.hold(NONE, 100);
    assert!(game.phase() == Phase::Play && game.rat().0.y < 90);
}

#[test]
fn the_bundled_mods_are_short_and_do_what_they_say() {
    for id in ["prowling-cats", "shortest-way", "power-cheese"] {
        let book = crate::support::bundled(id).rulebook;
        assert!(
            book.mods[0]
                .scripts
                .iter()
                .map(|script| script.bytes.iter().filter(|&&byte| byte == b'\n').count())
                .sum::<usize>()
                < 60,
            "{id}"
        );
    }
    let script = |id: &str| std::fs::read_to_string(crate::support::repo(&format!("levels/{id}/{id}.rhai"))).unwrap();
    let mut prowling = modded(&[(9, 30, 'C')], &script("prowling-cats")).begin();
    prowling.hold_until(NONE, |game| game.cats()[0].position != Cell::new(9, 30).position());

    // In a cup that opens away from the rat, the plain chase heads for the bottom.
    let cup: Vec<_> = (2..9)
        .flat_map(|row| [(13, row, '#'), (17, row, '#')])
        .chain((14..17).map(|column| (column, 8, '#')))
        .chain([(15, 6, '1')])
        .collect();
    let first_heading = |script: &str| {
        let mut game = modded(&cup, script).begin();
        game.hold(NONE, 79);
        game.red_rats()[0].1.heading
    };
    assert_eq!([first_heading(""), first_heading(&script("shortest-way"))], [Heading::Down, Heading::Up]);
}

#[test]
fn a_game_of_its_own_has_the_screen_sprites_bitmap_sound_words_and_data() {
    let user = User::new();
    user.write("g/data/Level.ron", "(rows: [1, 2, 3], name: \"x\")");
    let red_then_white = image::RgbImage::from_fn(2, 1, |x, _| image::Rgb([[0x81, 0x33, 0x38], [255; 3]][x as usize]));
    user.write("g/data/dots.png", radar_rat_race::files::encode_png(red_then_white));
    let script = r#"const DOTS = image("dots.png");
        fn on_start() {
            write(0, 0, word("food"), GREEN); add_score(data("level.ron").rows[2]);
            open_bitmap(100, 100, 8, 2); draw_image(DOTS, -4, 0, 16, 1); show_sprite(3, DOTS, 108, 100, CYAN);
            play_tune(2, "A4 - .", 1);
        }
        fn on_tick() { if pressed("second") { game_over(); } }"#;
    let mut game = own_game(&user, script);
    assert_eq!(
        (game.screen().glyph(Place::new(0, 1)).0, game.standing().score, game.tick_length().as_millis()),
        (b'I', 3, 125)
    );
    let frame = game.frame(&user.load(&["g"]).unwrap().graphics);
    let expected = [Colour::RED, Colour::RED, Colour::RED, Colour::CYAN, Colour::WHITE].map(Colour::number);
    assert_eq!(frame.rows()[36 + 100][32 + 106..][..5], expected);
    game.hold(NONE, 1);
    assert_eq!(game.sid().frequency(radar_rat_race::c64::sid::Voice::Two), 7493, "440 Hz");
    game.hold(Controls::SECOND, 1);
    assert!(game.is_over() && game.high_score() == 3);
}

#[test]
fn the_checksum_of_a_game_of_its_own_covers_its_sprites_and_bitmap() {
    let user = User::new();
    user.write("g/data/s.png", include_bytes!("../../assets/tiles.png"));
    let steps = "show_sprite(0, s, 0, 0), 1 => show_sprite(0, s, 1, 0), 2 => open_bitmap(0, 0, 9, 9), 3 => fill_bitmap(1, 1, 1, 1, RED)";
    own_game(
        &user,
        &format!("fn on_tick() {{ let s = image(\"s.png\").part(0, 0, 9, 9); switch ticks() {{ 0 => {steps} }} }}"),
    );
    user.write("k.txt", "5 -");
    let trace = user.ok("trace --pack g k.txt").out;
    assert!(trace.starts_with("0 score=0 screen="));
    assert_eq!(
        trace
            .lines()
            .map(|line| line.split_once("screen=").unwrap().1)
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        5
    );
}

/// `body` is line 3 of the second of two scripts.
#[track_caller]
fn assert_stopped(kind: &str, body: &str, words: &[&str]) {
    let user = User::new();
    let scripts = "scripts: [\"first.rhai\", \"second.rhai\"]";
    user.write("p/pack.ron", if kind == "game" { format!("(game: ({scripts}))") } else { format!("({scripts})") });
    user.write("p/first.rhai", "fn on_start() {\n  this.list = [];\n}\nfn down(n) { down(n + 1) }\n");
    user.write("p/second.rhai", format!("\u{FEFF}// A comment\r\nfn on_tick() {{\r\n{body}\r\n}}"));
    user.refused("check p", words);
}

#[test]
fn every_error_names_the_scripts_file_and_line() {
    let cases = [
        ("mod", "let x = ;", "Unexpected"),
        ("mod", "let x = 1.5;", "numbers are whole"),
        ("mod", "write(0, 0, \"a\", 1);", "(number, number, text, number)"),
        ("game", "rat();", "other kind"),
        ("mod", "let a = 1; [1].map(|x| x + a);", "no variable `a`"),
        ("mod", "add_scor(1);", "did you mean `add_score`"),
        ("mod", "this.lsit.len();", "no field `lsit`"),
        ("mod", "this.list[3];", "out of bounds"),
        ("mod", "is_wall(32, 0);", "column 32 is out of range"),
        ("mod", "add_cat(-9223372036854775807, 0);", "out of range"),
        ("mod", "rat().remove();", "cannot be removed"),
        ("mod", "let c = cats()[0]; c.remove(); c.column;", "not in the maze"),
        ("mod", "loop { add_cat(15, 50); }", "at most 200"),
        ("mod", "random(0);", "out of range"),
        ("mod", "1 / (ticks() * 0);", "Division by zero"),
        ("game", "put(40, 0, 'x', RED);", "column 40"),
        ("game", "fill(30, 0, 11, 1, 'x', RED);", "width 11"),
        ("game", "show_sprite(0, image(\"../first.rhai\"), 0, 0);", "no file"),
        ("game", "table(3, 0)[3];", "index 3"),
        ("game", "play_tune(1, \"C4 H9\", 1);", "`H9` is not a note"),
        ("game", "loop { sid(0, 0); }", "1000 writes"),
    ];
    for (kind, body, words) in cases {
        assert_stopped(kind, body, &["second.rhai:3:", words]);
    }
    assert_stopped("mod", "} fn on_tik() {", &["second.rhai:3:", "did you mean `on_tick`"]);
}

#[test]
fn a_script_has_no_files_clock_or_eval() {
    for body in ["import \"/etc/passwd\";", "eval(\"1\");", "timestamp();", "sleep(9);", "Fn(\"on_start\").curry(1);"] {
        assert_stopped("mod", body, &["second.rhai:3:"]);
    }
}

#[test]
fn runaway_time_depth_and_memory_stop_the_script_and_not_the_program() {
    let megabyte = "let text = \"x\"; text.pad(900000, 'x');";
    let cases = [
        ("loop {}".to_owned(), "too long"),
        ("loop { try { loop {} } catch {} }".into(), "too long"),
        ("let a = []; a.pad(40000, 0); loop { let b = a; }".into(), "too long"),
        ("down(0);".into(), "too deeply"),
        ("for i in 0..999 { this.list.push(i); }".into(), "too l"),
        ("let s = \"x\"; loop { s += s; }".into(), "too large"),
        (format!("{megabyte} let m = #{{}}; for i in 0..9999 {{ m[text + i] = 0; }}"), "too much memory"),
        (format!("{megabyte} this[text + ticks()] = 0;"), "keeps too much"),
        (format!("{megabyte} text.replace(\"x\", text);"), "too long"),
        (format!("{megabyte} let m = #{{}}; m[text] = 0; [].pad(40000, m);"), "too large"),
        ("this.list.push(table(65536, 0));".into(), "keeps too much"),
        ("for i in 0..50 { this.list = [this.list]; }".into(), "nested too deeply"),
        ("let a = [[]]; loop { a.push([a.pop()]); if random(2000) == 0 { print(a == a); print(a); } }".into(), "error"),
    ];
    for (body, words) in cases {
        assert_stopped("mod", &body, &[".rhai:", words]);
    }
    assert_stopped("mod", "} const A = { loop {} }; fn unused() {", &["second.rhai:3:", "too long"]);
}
