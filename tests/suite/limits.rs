//! Each stated limit, from both sides. On Linux the program runs under a cap on its memory and its time.

use std::process::Command;

use radar_rat_race::files::{KB, MB, Packed, encode_png};
use radar_rat_race::maze::Format;

use crate::support::{User, maze_with, text_of};

fn status(user: &User, line: &str) -> (i32, String) {
    let mut command = user.command(line);
    if cfg!(target_os = "linux") {
        command = Command::new("prlimit");
        command.args(["--data=2147483648", "--cpu=60", env!("CARGO_BIN_EXE_ratrace")]).args(line.split(' '));
        command.current_dir(user.path("")).env("RATRACE_HOME", user.path("home"));
    }
    let output = command.output().unwrap();
    (output.status.code().unwrap_or(-1), String::from_utf8_lossy(&output.stderr).chars().take(600).collect())
}

/// `make` writes an input of the given size.
#[track_caller]
fn assert_limit(line: &str, limit: u64, make: impl Fn(&User, usize)) {
    for (size, expected) in [(limit, 0), (limit + 1, 1)] {
        let user = User::new();
        user.write("m.txt", text_of(&maze_with(&[])));
        make(&user, size as usize);
        let (status, message) = status(&user, line);
        assert_eq!(status, expected, "{line} at {size}: {message}");
    }
}

fn padded(bytes: impl Into<Vec<u8>>, size: usize) -> Vec<u8> {
    let mut bytes = bytes.into();
    bytes.resize(size, b' ');
    bytes
}

fn grey(width: usize, height: usize) -> Vec<u8> {
    encode_png(image::GrayImage::new(width as u32, height as u32))
}

#[test]
fn files_of_mazes_keys_replays_and_dumps() {
    let maze = maze_with(&[]);
    for (format, limit) in [
        (Format::Text, 256 * KB),
        (Format::Ron, 256 * KB),
        (Format::Code, 256 * KB),
        (Format::Tiled, MB),
        (Format::Picture, 16 * MB),
    ] {
        let name = format!("big{}", format.ending());
        assert_limit(&format!("convert {name} out.txt"), limit, |user, size| {
            _ = user.write(&name, padded(format.write(&maze), size))
        });
    }
    assert_limit("convert p.png out.txt", 128, |user, scale| _ = user.write("p.png", grey(32 * scale, 56 * scale)));
    assert_limit("check n.maze.ron", 200, |user, length| {
        user.write(
            "n.maze.ron",
            Format::Ron.write(&radar_rat_race::maze::Maze { name: "ж".repeat(length), ..maze.clone() }),
        );
    });
    assert_limit("trace k.txt", 64 * MB, |user, size| _ = user.write("k.txt", padded("1 F", size)));
    assert_limit("render k.txt o.png --to 1", 100_000_000, |user, ticks| _ = user.write("k.txt", format!("{ticks} -")));
    assert_limit("import d.vsf", 64 * MB, |user, size| {
        _ = user.write("d.vsf", padded(crate::cartridge::cartridge(), size))
    });
    let replay = std::fs::read(crate::support::repo("tests/samples/1/unfinished.replay.ron")).unwrap();
    assert_limit("check r.replay.ron", 32 * MB, |user, size| {
        _ = user.write("r.replay.ron", padded(replay.clone(), size))
    });
}

#[test]
fn the_files_inside_a_replay_share_one_limit() {
    let replay = std::fs::read_to_string(crate::support::repo("tests/samples/1/unfinished.replay.ron")).unwrap();
    let megabyte = String::from(Packed(vec![0; MB as usize]));
    for (count, expected) in [(63, 0), (64, 1), (10_000, 1)] {
        let user = User::new();
        let files: String = (0..count).map(|name| format!("\"{name}\": \"{megabyte}\", ")).collect();
        user.write("r.replay.ron", replay.replace("{\"0.code\"", &format!("{{{files}\"0.code\"")));
        let (status, message) = status(&user, "check r.replay.ron");
        assert_eq!((status, message.contains("64 MB")), (expected, expected == 1), "{count}: {message}");
    }
}

#[test]
fn lists_and_files_of_a_pack() {
    let lists = [
        ("mazes: [", "\"m.txt\",", "]", 1000),
        ("rounds: [", "(maze: 1),", "]", 1000),
        ("tunes: (music: [", "0,", "])", 4096),
    ];
    for (open, item, close, limit) in lists {
        assert_limit("trace --pack . k.txt", limit, |user, count| {
            user.write("k.txt", "");
            user.write("pack.ron", format!("({open}{}{close})", item.repeat(count)));
        });
    }
    let pack = |limit, make: &dyn Fn(&User, usize) -> String| {
        assert_limit("check p", limit, |user, size| _ = user.write("p/pack.ron", make(user, size)))
    };
    pack(MB, &|_, size| "()".to_owned() + " ".repeat(size - 2).as_str());
    pack(1000, &|_, count| {
        format!("(words: ({}))", (0..count).map(|word| format!("W{word}: \"\",")).collect::<String>())
    });
    pack(64, &|user, count| {
        user.write("p/t.png", grey(512, 192));
        format!("(art: (themes: [{}]))", "\"t.png\",".repeat(count))
    });
    pack(2048, &|user, side| {
        user.write("p/l.png", grey(side, 9));
        "(art: (logo: (sheet: \"l.png\")))".into()
    });
    pack(64 * MB, &|user, size| {
        user.write("p/l.png", padded(grey(9, 9), size));
        "(art: (logo: (sheet: \"l.png\")))".into()
    });
    pack(10_000, &|user, count| {
        (1..count).for_each(|file| _ = user.write(&format!("p/{file}"), ""));
        "()".into()
    });
    pack(16, &|user, depth| {
        (1..=depth).for_each(|id| {
            _ = user.write(
                &format!("home/packs/{id}/pack.ron"),
                if id < depth { format!("(builds_on: \"{}\")", id + 1) } else { "()".into() },
            )
        });
        "(builds_on: \"1\")".into()
    });
    for (sound, limit) in [("munch", 30), ("music", 600)] {
        pack(limit, &|user, seconds| {
            user.write("p/s.wav", "");
            let spec = hound::WavSpec {
                channels: 1,
                sample_rate: 1000,
                bits_per_sample: 16,
                sample_format: hound::SampleFormat::Int,
            };
            let mut wav = hound::WavWriter::create(user.path("p/s.wav"), spec).unwrap();
            (0..seconds * 1000).for_each(|_| wav.write_sample(0).unwrap());
            format!("(sounds: ({sound}: \"s.wav\"))")
        });
    }
    pack(100, &|user, count| {
        user.write("p/s.rhai", "");
        format!("(scripts: [{}])", "\"s.rhai\",".repeat(count))
    });
    for (limit, filler) in [(60_000, "\n"), (MB, " ")] {
        pack(limit, &|user, size| {
            user.write("p/s.rhai", filler.repeat(size - usize::from(filler == "\n")));
            "(scripts: [\"s.rhai\"])".into()
        });
    }
}

#[test]
fn nesting_and_floods_of_faults_are_refused_within_the_caps() {
    let floods = [
        ("p/pack.ron", format!("(rules: {}", "[".repeat(900_000))),
        ("p/pack.ron", format!("(rules: {}1{})", "(a:".repeat(100), ")".repeat(100))),
        ("p/pack.ron", format!("({})", "x:1,".repeat(250_000))),
        ("p/pack.ron", format!("(tunes: (music: [{}]))", "1,".repeat(500_000))),
        ("m.maze.ron", format!("(rows: [{}])", "\"x\",".repeat(60_000))),
        ("m.txt", "########\n".repeat(29_000)),
        ("m.tmx", format!("<map width=\"32\" height=\"56\">{}", "<group>".repeat(140_000))),
        ("m.tmx", format!("<map width=\"32\" height=\"56\">{}", "<objectgroup/>".repeat(70_000))),
        ("m.code", format!("RRR1-{}", "AAAA ".repeat(50_000))),
    ];
    for (name, text) in floods {
        let user = User::new();
        user.write(name, &text);
        assert_eq!(status(&user, &format!("check {name}")).0, 1, "{}", &text[..40]);
    }
}
