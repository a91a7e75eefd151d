use std::io::Write;

use base64::Engine;
use clap::ValueEnum;
use proptest::prelude::*;
use radar_rat_race::files::Report;
use radar_rat_race::game::{Game, Keys, autopilot};
use radar_rat_race::maze::{self, Cell, Format, Grid, Layout, Mark, Maze, MazeFile, Needs, Style};
use radar_rat_race::pack::{Library, Pack};
use radar_rat_race::race::Start;
use serde_json::Value;

use crate::support::{User, bundled, maze_with, seeded, text_of};

fn maze_a() -> Maze {
    Pack::classic().rulebook.mazes()[0].maze().clone()
}

fn read(format: Format, bytes: impl AsRef<[u8]>) -> Result<Maze, Report> {
    Report::strictly(|report| MazeFile::read("test", format, bytes.as_ref(), report)).map(|file| file.maze)
}

/// The severity, line, column and message of each fault.
fn faults(text: &str) -> Vec<(String, u64, u64, String)> {
    let user = User::new();
    user.write("m.txt", text);
    let ran = user.run("check m.txt --json");
    let json: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(json["ok"] == true, ran.status == 0);
    let fault = |fault: &Value| {
        let (text, number) =
            (|key: &str| fault[key].as_str().unwrap().to_owned(), |key: &str| fault[key].as_u64().unwrap_or(0));
        assert!(!text("cure").is_empty() && text("file") == "m.txt");
        (text("severity"), number("line"), number("column"), text("message"))
    };
    json["faults"].as_array().unwrap().iter().map(fault).collect()
}

#[track_caller]
fn assert_faults(marks: &[(i32, i32, char)], expected: &[(&str, u64, u64, &str)]) {
    let found = faults(&text_of(&maze_with(marks)));
    assert_eq!(found.len(), expected.len(), "{found:?}");
    for (found, &(severity, line, column, words)) in found.iter().zip(expected) {
        assert!(
            (found.0.as_str(), found.1, found.2) == (severity, line, column) && found.3.contains(words),
            "{found:?}"
        );
    }
}

#[test]
fn check_finds_each_way_of_being_unplayable_and_points_at_it() {
    assert_faults(&[], &[]);
    assert_faults(&[(30, 0, '#'), (31, 1, '#')], &[("error", 1, 32, "sealed pocket")]);
    assert_faults(&[(30, 0, 'C'), (31, 1, '#')], &[("error", 1, 31, "cat plugs"), ("warning", 1, 32, "dead end")]);
    assert_faults(&[(5, 5, 'P'), (9, 9, 'P')], &[("error", 10, 10, "start already")]);
    assert_faults(
        &[(5, 5, '1'), (9, 9, '3'), (9, 12, 'J')],
        &[("error", 10, 10, "spawn 2 is missing"), ("error", 13, 10, "spawn 3 already")],
    );
    assert_faults(&(0..17).map(|row| (20, row * 2, 'C')).collect::<Vec<_>>(), &[("error", 33, 21, "17 cat posts")]);
    let cramped: Vec<_> = Cell::all()
        .filter(|cell| cell.row < 52)
        .map(|cell| (cell.column, cell.row, '#'))
        .chain([(0, 55, '1'), (9, 54, 'P')])
        .collect();
    assert_faults(&cramped, &[("error", 0, 0, "no room for 10 cheeses, only for 7")]);
    assert_eq!(faults(&text_of(&Maze::default())).len(), 2, "no start, and no spawn");
}

#[test]
fn what_cannot_spoil_a_game_is_only_advice() {
    assert_faults(&[(14, 50, '1')], &[("warning", 51, 15, "next to the start")]);
    assert_faults(&[(15, 49, 'C')], &[("warning", 50, 16, "straight into this cat")]);
    assert_faults(&[(2, 2, '1'), (1, 0, '#'), (0, 1, '#')], &[("warning", 1, 1, "cannot reach")]);
}

#[test]
fn check_reports_typing_faults_and_maze_faults_together_as_a_compiler_would() {
    let user = User::new();
    let mut rows: Vec<String> = maze_with(&[(30, 0, '#'), (31, 1, '#')]).rows().collect();
    rows[4].replace_range(6..7, "x");
    rows[9].pop();
    user.write("m.txt", format!("My maze\n\n{}", rows.join("\n")));
    let quoted = "   7 | ......x.........................\n     |       ^\n";
    user.refused(
        "check m.txt",
        &["m.txt:7:7", "`x` is not a mark", quoted, "m.txt:12:32", "this has 31", "m.txt:3:32", "sealed pocket"],
    );
}

#[test]
fn a_text_maze_reads_the_same_however_it_was_saved() {
    let (maze, clean) = (Maze::unnamed(maze_a().marks), text_of(&maze_a()));
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{FEFF}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let texts = [
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n  "),
        clean.to_lowercase(),
        clean.trim_end().to_owned(),
        format!("### Лабиринт no. 1 ###\n========\n{clean}by me, 2027\n"),
        clean.chars().flat_map(|mark| [mark, ' ']).collect(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(read(Format::Text, bytes), Ok(maze.clone()));
    }
    assert!(read(Format::Text, clean.replace('.', " ")).unwrap_err().to_string().contains("never a space"));
}

#[test]
fn a_newer_format_is_refused_by_name_in_every_kind_of_maze() {
    let written = |format: Format| String::from_utf8(format.write(&maze_a())).unwrap();
    let newer = [
        (Format::Ron, "format: 1", "format: 7, lava: []"),
        (Format::Code, "RRR1", "RRR7"),
        (Format::Tiled, "\"int\" value=\"1", "\"int\" value=\"7"),
    ];
    for (format, old, new) in newer {
        let report = read(format, written(format).replace(old, new)).unwrap_err();
        assert!(report.errors() == 1 && report.to_string().contains("format 7"), "{report}");
    }
}

#[test]
fn a_share_code_fits_a_chat_message_and_survives_one() {
    let code = String::from_utf8(Format::Code.write(&maze_a())).unwrap();
    assert!(code.len() < 450 && code.lines().count() == 1);
    let (start, end) = code.trim().split_at(200);
    assert_eq!(read(Format::Code, format!("GRRR! Try `{start}\n{end}` and tell me")), Ok(maze_a()));
    assert!(read(Format::Code, start).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_tiled_map_comes_back_from_every_layer_encoding_with_flipped_tiles_and_as_an_infinite_map() {
    let tmx = String::from_utf8(Format::Tiled.write(&maze_a())).unwrap();
    let with_data = |data: String| format!("{}{data}</layer></map>", &tmx[..tmx.rfind("<data").unwrap()]);
    let tiles: Vec<u32> =
        maze_a().marks.iter().map(|(cell, mark)| (u32::from(mark.index()) + 1) | (cell.row as u32) << 29).collect();
    let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let packed = |compression: &str, bytes: &[u8]| {
        format!(
            "<data encoding=\"base64\" {compression}>\n {}\n</data>",
            base64::prelude::BASE64_STANDARD.encode(bytes)
        )
    };
    let (mut gzip, mut zlib) = (
        flate2::write::GzEncoder::new(Vec::new(), Default::default()),
        flate2::write::ZlibEncoder::new(Vec::new(), Default::default()),
    );
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let chunk = |(index, tiles): (usize, &[u32])| {
        format!(
            "<chunk x=\"-16\" y=\"{}\" width=\"32\" height=\"8\">{}</chunk>",
            index * 8 + 16,
            format!("{tiles:?}").trim_matches(['[', ']'])
        )
    };
    let encodings = [
        format!("<data>{}</data>", tiles.iter().map(|tile| format!("<tile gid=\"{tile}\"/>")).collect::<String>()),
        packed("", &bytes),
        packed("compression=\"gzip\"", &gzip.finish().unwrap()),
        packed("compression=\"zlib\"", &zlib.finish().unwrap()),
        packed(
            "compression=\"zstd\"",
            &ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest),
        ),
        format!("<data encoding=\"csv\">{}</data>", tiles.chunks(256).enumerate().map(chunk).collect::<String>()),
    ];
    for data in encodings {
        assert_eq!(read(Format::Tiled, with_data(data)), Ok(maze_a()));
    }
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    bomb.write_all(&vec![0; 1 << 20]).unwrap();
    assert!(
        read(Format::Tiled, with_data(packed("compression=\"zlib\"", &bomb.finish().unwrap())))
            .unwrap_err()
            .to_string()
            .contains("limit")
    );
}

#[test]
fn a_painted_picture_becomes_a_playable_maze_and_a_conversion_says_what_it_drops() {
    let user = User::new();
    user.write("a.maze.ron", Format::Ron.write(&maze_a()));
    assert!(
        user.ok("convert a.maze.ron a.png")
            .err
            .contains("dropped the name, the author, the start, the spawns, the cat posts")
    );
    assert_eq!(user.ok("convert a.maze.ron a.tmx").err, "");
    let small = image::open(user.path("a.png")).unwrap();
    small.resize(320, 560, image::imageops::FilterType::Triangle).into_rgb8().save(user.path("big.png")).unwrap();
    assert!(user.ok("convert big.png b.txt --furnish").err.contains("start 1, spawns 7, cat posts 16"));
    assert_eq!(user.ok("check b.txt").out, "b.txt: ok\n");
    assert_eq!(Format::Bitmap.write(&read(Format::Text, user.read("b.txt")).unwrap()), Format::Bitmap.write(&maze_a()));
    small.crop_imm(0, 0, 32, 50).save(user.path("short.png")).unwrap();
    user.refused("convert short.png c.txt", &["32x50", "32x56"]);
}

fn has_the_originals_feel(maze: &Maze) -> bool {
    let floor_with =
        |ways: fn(usize) -> bool| Cell::all().filter(|&cell| maze.is_floor(cell) && ways(maze.ways_out(cell))).count();
    let walls = maze.find(Mark::Wall).count() * 100 / Cell::COUNT;
    (46..=50).contains(&walls)
        && floor_with(|ways| ways == 1) <= 1
        && (270..=400).contains(&floor_with(|ways| ways >= 3))
}

#[test]
fn mazes_a_and_b_and_the_classic_style_have_the_originals_feel() {
    for layout in Pack::classic().rulebook.mazes() {
        assert!(has_the_originals_feel(layout.maze()));
        assert_eq!(layout.start(), Cell::new(15, 50));
        let spawns: Vec<_> = layout.spawns().iter().map(|cell| (cell.column, cell.row)).collect();
        assert_eq!(spawns, [(13, 52), (15, 52), (17, 52), (19, 52), (11, 52), (15, 3), (19, 3)]);
    }
    assert!((0..10).all(|seed| has_the_originals_feel(&maze::generate(Style::Classic, seed))));
}

#[test]
fn every_style_gives_faultless_mazes_that_depend_only_on_the_seed() {
    for &style in Style::value_variants() {
        let [first, again, other] = [1, 1, 2].map(|seed| maze::generate(style, seed));
        assert!(first == again && first.marks != other.marks);
        assert_eq!(faults(&text_of(&first)), []);
        for maze in (100..110).map(|seed| maze::generate(style, seed)) {
            let reached = Grid::distances(maze.find(Mark::Start), |cell| maze.marks[cell] == Mark::Floor);
            assert!(
                maze.find(Mark::Floor).all(|cell| reached[cell].is_some()),
                "{}: a SPEED RUN cuts floor off",
                maze.name
            );
        }
    }
}

#[test]
fn the_autopilot_clears_a_round_of_every_bundled_maze() {
    let classic = Pack::classic().rulebook;
    let mut mazes: Vec<Layout> =
        Library::bundled().ids().iter().flat_map(|id| bundled(id).rulebook.mazes().to_vec()).collect();
    mazes.sort_by_key(|layout| layout.maze().name.clone());
    mazes.dedup();
    assert_eq!(mazes.len(), 10);
    for layout in mazes {
        let name = layout.maze().name.clone();
        assert!(
            autopilot::fly(
                &classic.in_maze(layout).into(),
                Start { round: 14, ..Start::default() },
                1,
                &false.into(),
                |_| {}
            )
            .won(),
            "{name}"
        );
    }
}

/// Mostly walls and floor, in any proportion, with stray markers.
fn any_maze() -> impl Strategy<Value = Maze> {
    (any::<u64>(), 0..100u8, 0..4usize, "\\PC{0,20}", "[<>&\"' \\\\a-z]{0,9}").prop_map(
        |(seed, walls, markers, name, author)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut marks = Grid::from_fn(|_| if rng.u8(..100) < walls { Mark::Wall } else { Mark::Floor });
            (0..markers).for_each(|_| {
                marks[Cell::from_index(rng.usize(..Cell::COUNT))] = Mark::from_index(rng.usize(2..18)).unwrap()
            });
            Maze { name, author, marks }
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_format_gives_back_all_that_it_does_not_say_it_drops(maze in any_maze()) {
        for format in [Format::Ron, Format::Tiled, Format::Code, Format::Text, Format::Bitmap, Format::Picture] {
            let back = read(format, format.write(&maze)).unwrap();
            prop_assert_eq!(back == maze, format.drops(&maze).is_empty());
            let kept = |mark: Mark| if format.is_walls_only() { mark.bare() } else { mark };
            prop_assert_eq!(back.marks, Grid::from_fn(|cell| kept(maze.marks[cell])));
        }
    }

    #[test]
    fn furnishing_moves_nothing_and_what_check_then_accepts_never_hangs_or_crashes_the_game(maze in any_maze(), seed: u64, round in 1..16u32) {
        let mut furnished = maze.clone();
        maze::furnish(&mut furnished);
        prop_assert!(Cell::all().all(|cell| maze.marks[cell] == furnished.marks[cell] || maze.marks[cell] == Mark::Floor));
        // Filling what it complains of makes many more of them playable, down to the most cramped.
        for cell in maze::check(&furnished, Needs::STRICT).iter().filter(|finding| finding.problem.is_error()).flat_map(|finding| finding.cells.clone()) {
            furnished.marks[cell] = Mark::Wall;
        }
        let classic = Pack::classic().rulebook;
        if let (Some(layout), _) = Layout::new(&furnished, classic.rules.needs()) {
            let mut game = Game::new(classic.in_maze(layout).into(), Start { round, ..Start::default() });
            for controls in Keys::random(seed).take(4000) {
                game.tick(controls);
                prop_assert!(game.rat().0.cell().index().is_some() && game.cheeses().len() <= 10);
            }
        }
    }
}

#[test]
fn the_autopilot_goes_round_the_sleeping_red_rats_of_a_speed_run() {
    // The short way between the maze's halves is blocked by a spawn.
    let wall = (1..31).map(|column| (column, 28, if column == 15 { '1' } else { '#' })).chain([(0, 28, '#')]);
    let layout = Layout::new(&maze_with(&wall.collect::<Vec<_>>()), Needs::STRICT).0.unwrap();
    let book = Pack::classic().rulebook.in_maze(layout).into();
    let flight = autopilot::fly(&book, Start { round: 3, ..Start::default() }, 1, &false.into(), |_| {});
    assert!(flight.won() && flight.rounds[0].time_to_spare > 20);
}
