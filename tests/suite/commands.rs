use std::io::{BufRead, BufReader};
use std::process::Stdio;

use radar_rat_race::c64::Palette;

use crate::support::{User, maze_with, text_of};

#[test]
fn keys_read_the_same_however_they_were_typed() {
    let user = User::new();
    user.write("clean.txt", "1 F\n400 -\n30 RF\n9 UL\n3 G\n");
    user.write("messy.txt", "\u{FEFF}# my run\r\n\r\n 1\tf \r\n0 U\r\n400 -  # wait\r\n30 f r\r\n9LU\r\n3 g");
    assert_eq!(user.ok("trace messy.txt").out, user.ok("trace clean.txt").out);
}

#[test]
fn bad_keys_are_all_pointed_at() {
    let user = User::new();
    user.write("k.txt", "1 F\nR 10\n5 UX\n-3 U\n99999999999999 -\n");
    user.refused(
        "trace k.txt",
        &["k.txt:2:1", "COUNT KEYS", "k.txt:3:4", "`X` is not a key", "k.txt:4:1", "k.txt:5:1", "100000000 ticks"],
    );
    user.refused("trace none.txt", &["none.txt", "no such file"]);
}

#[test]
fn an_unplayable_maze_is_refused_by_every_command_that_plays() {
    let user = User::new();
    user.write("m.txt", text_of(&maze_with(&[(30, 0, '#'), (31, 1, '#')])));
    user.write("k.txt", "1 F");
    for line in [
        "m.txt",
        "play --maze m.txt",
        "trace --maze m.txt k.txt",
        "render --maze m.txt k.txt o.png",
        "solve --maze m.txt o.txt",
    ] {
        user.refused(line, &["m.txt:1:32", "sealed pocket"]);
    }
}

#[test]
fn every_command_takes_every_form_of_maze() {
    let user = User::new();
    user.write("k.txt", "1 F\n500 -");
    let traces = ["m.maze.ron", "M.TXT", "m.tmx", "m.code"].map(|name| {
        user.ok(&format!("new maze {name} --seed 5 --style rooms"));
        user.ok(&format!("trace --maze {name} k.txt")).out
    });
    assert!(traces.iter().all(|trace| *trace == traces[0]) && traces[0] != user.ok("trace k.txt").out);
    user.ok("convert m.tmx m.bin");
    user.refused("trace --maze m.bin k.txt", &["no start", "--furnish"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_says_so_in_a_sentence() {
    for line in ["", "play", "edit"] {
        let ran = User::new().run(line);
        assert!(ran.status == 1 && ran.err.lines().count() == 1 && ran.err.contains("no display"), "{}", ran.err);
    }
}

#[test]
fn wrong_usage_exits_with_two() {
    let user = User::new();
    user.write("k.txt", "9 -");
    for line in [
        "trace",
        "play --round 0",
        "play --look shiny",
        "render k.txt o.bmp",
        "render k.txt o.gif --from 5 --to 2",
        "new maze m.doc",
        "solve --pack pellets o.txt",
    ] {
        assert_eq!(user.run(line).status, 2, "{line}");
    }
}

#[test]
fn nothing_is_overwritten_without_force() {
    let user = User::new();
    user.write("k.txt", "9 -");
    user.ok("new maze m.txt");
    let lines = [
        ("render k.txt", "o.png"),
        ("render k.txt", "o.gif"),
        ("render k.txt", "o.wav"),
        ("new maze", "o.tmx"),
        ("convert m.txt", "o.code"),
        ("convert k.txt", "o.replay.ron"),
        ("solve --rounds 1", "o.txt"),
        ("pack zip midnight", "o.zip"),
    ];
    for (line, out) in lines {
        user.write(out, "precious");
        user.refused(&format!("{line} {out}"), &["already exists", "--force"]);
        assert_eq!(user.read(out), "precious");
        user.ok(&format!("{line} {out} --force"));
        assert_ne!(std::fs::read(user.path(out)).unwrap(), b"precious");
    }
}

#[test]
fn a_closed_pipe_ends_a_trace_quietly() {
    let user = User::new();
    user.write("k.txt", "90000000 -");
    let mut child = user.command("trace k.txt").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().starts_with("0 title"));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn users_text_cannot_command_the_terminal() {
    let user = User::new();
    user.write("home/packs/p/pack.ron", "(name: \"\u{1b}[2J\")");
    user.write("k.txt", "1 \u{1b}[31m");
    assert!(!user.ok("pack list").out.contains('\u{1b}') && !user.run("trace k.txt").err.contains('\u{1b}'));
}

#[test]
fn a_gif_lasts_as_long_as_its_ticks_and_ends_on_the_same_picture_as_a_png() {
    let user = User::new();
    user.write("k.txt", "1 F\n700 -");
    user.ok("render k.txt o.gif --from 300 --to 600");
    user.ok("render k.txt o.png --to 600");
    let png = image::open(user.path("o.png")).unwrap().into_rgb8();
    assert_eq!((png.dimensions(), png[(0, 0)].0), ((384, 272), [0x2E, 0x2C, 0x9B]));

    let mut gif = gif::DecodeOptions::new().read_info(std::fs::File::open(user.path("o.gif")).unwrap()).unwrap();
    let (mut picture, mut hundredths) = (vec![0; 384 * 272], 0);
    while let Some(frame) = gif.read_next_frame().unwrap() {
        let pixels = picture[usize::from(frame.top) * 384..].iter_mut().zip(frame.buffer.iter());
        pixels.filter(|(_, new)| Some(**new) != frame.transparent).for_each(|(old, &new)| *old = new);
        assert!(frame.delay >= 2);
        hundredths += frame.delay;
    }
    assert!(hundredths.abs_diff(509) <= 1);
    assert!(
        picture
            .iter()
            .map(|&colour| Palette::COLODORE.table()[usize::from(colour)])
            .eq(png.pixels().map(|pixel| pixel.0))
    );
    user.refused("render k.txt late.png --to 702", &["no tick 702"]);
}

#[test]
fn what_solve_writes_really_clears_its_rounds() {
    let user = User::new();
    let report = user.ok("solve k.txt --rounds 3").out;
    let last = user.ok("trace k.txt").out.lines().last().unwrap().to_owned();
    let score = last.split(' ').find_map(|field| field.strip_prefix("score=")).unwrap();
    assert!(
        last.contains("round=4") && report.lines().nth(2).unwrap().contains(score) && report.contains("TIME to spare"),
        "{report}"
    );
}

#[test]
fn solve_says_where_it_failed() {
    let user = User::new();
    user.write(
        "p/pack.ron",
        "(rules: (pace: 60, head_start_ticks: 1, burst: 0), rounds: [(red_rats: 7, red_rat_pace: 1)])",
    );
    user.refused("solve --pack p k.txt", &["failed in round 1", "caught at row", "cheese left"]);
    assert!(user.ok("trace --pack p k.txt").out.lines().last().unwrap().contains(" over "));
}

#[test]
fn a_near_miss_on_the_command_line_is_told_what_was_meant() {
    let user = User::new();
    user.refused("chekc", &["`ratrace check`"]);
    let ran = user.run("play campaign");
    assert!(ran.status == 2 && ran.err.contains("`ratrace play --pack campaign`"), "{}", ran.err);
    user.ok("new maze m.txt");
    user.write("k.txt", "1 -");
    assert!(user.ok("trace --pack pellets --maze m.txt k.txt").err.contains("--maze does nothing"));
    user.refused("play --pack pellets --round 2", &["--round does nothing"]);
}
