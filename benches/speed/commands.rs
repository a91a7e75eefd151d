//! Each command, from start to exit, on a small input and on a large one.

use radar_rat_race::game::Keys;

use crate::inputs::{Folder, TICKS_PER_MINUTE};
use crate::table::Target::{AtMost, None as NoTarget};
use crate::table::{row, seconds};

/// As much of a cartridge as `import` looks for, made of our own mazes.
fn cartridge() -> Vec<u8> {
    let mut image = vec![0; 0x2000];
    let mut put = |offset: usize, bytes: &[u8]| image[offset..][..bytes.len()].copy_from_slice(bytes);
    put(0x1D7C, &[3, 15, 13, 13, 15, 4, 15, 18, 5, 32, 22, 46, 48, 50]);
    put(0x1FFC, &[0x37, 0xE0]);
    put(0x1DF3, &[2, 4, 6, 8, 10, 12, 14]);
    [0x1E08, 0x1E28].into_iter().for_each(|posts| put(posts, &(16..32).map(|column| column * 2).collect::<Vec<u8>>()));
    image
}

pub fn small() {
    let folder = Folder::new();
    folder.write("second.txt", "1 F\n58 -");
    folder.write("dump.prg", cartridge());
    let run = |line: &str| assert!(folder.ratrace(line).status().unwrap().success(), "{line}");
    row("`--version`", 1e3 * seconds(21, || run("--version")), "ms", NoTarget, "the floor for the rest");
    let lines = [
        "new maze m.txt --seed 9 --force",
        "new pack mine --force",
        "check mine/first.maze.ron",
        "convert mine/first.maze.ron m.tmx --force",
        "convert m.tmx m.code --force",
        "pack list",
        "import dump.prg --force",
        "trace second.txt",
        "render second.txt o.png --force",
        "convert second.txt o.replay.ron --force",
        "check o.replay.ron",
        "check mine",
        "pack zip mine --force",
        "pack install mine.zip --force",
    ];
    for line in lines {
        row(&format!("`{}`", line.replace(" --force", "")), 1e3 * seconds(11, || run(line)), "ms", AtMost(20.0), "");
    }
    row("`pack remove mine`", 1e3 * seconds(1, || run("pack remove mine")), "ms", AtMost(20.0), "");
}

pub fn large() {
    let folder = Folder::full();
    folder.write("ten-hours.txt", Keys::random(3).take(600 * TICKS_PER_MINUTE as usize).collect::<Keys>().to_string());
    folder.write("dump.vsf", [vec![0x55; 16 << 20], cartridge()].concat());
    image::GrayImage::from_fn(3200, 5600, |x, y| image::Luma([if (x / 100) & (y / 100) & 1 == 1 { 0 } else { 255 }]))
        .save(folder.path("poster.png"))
        .unwrap();
    let mazes: String = (0..1000).map(|number| format!(" full/mazes/{number}.maze.ron")).collect();
    let minutes = |count: u64, out: &str| format!("render hour.txt {out} --to {} --force", count * TICKS_PER_MINUTE);
    let jobs = [
        ("`solve`, 15 rounds", "solve o.txt --force", AtMost(20_000.0)),
        ("`solve`, 150 rounds of the campaign", "solve --pack campaign o.txt --rounds 150 --force", AtMost(200_000.0)),
        ("`render`, a minute of GIF", &minutes(1, "o.gif"), AtMost(3000.0)),
        ("`render`, ten minutes of GIF", &minutes(10, "o.gif"), AtMost(30_000.0)),
        ("`render`, ten minutes of WAV", &minutes(10, "o.wav"), NoTarget),
        ("`trace`, an hour", "trace hour.txt", NoTarget),
        ("`check`, an hour's replay", "check hour.replay.ron", AtMost(500.0)),
        ("`convert`, ten hours of keys", "convert ten-hours.txt o.replay.ron --force", NoTarget),
        ("`check`, ten hours' replay", "check o.replay.ron", AtMost(5000.0)),
        ("`check`, 1,000 mazes", &format!("check {mazes}"), AtMost(500.0)),
        ("`convert --furnish`, a picture of 3,200 x 5,600", "convert poster.png o.txt --furnish --force", NoTarget),
        ("`new pack --from`, a pack of 100 mazes", "new pack copy --from big --force", NoTarget),
        ("`pack zip`, the same", "pack zip big --force", NoTarget),
        ("`pack install`, the same", "pack install big --force", NoTarget),
        ("`pack list`, 100 packs of ten mazes", "pack list", NoTarget),
        ("`import`, a 16 MB snapshot", "import dump.vsf --force", NoTarget),
    ];
    for (measure, line, target) in jobs {
        let run = || assert!(folder.ratrace(line).env("RATRACE_HOME", "packs").status().unwrap().success(), "{line}");
        row(measure, 1e3 * seconds(if line.contains("--rounds") { 1 } else { 3 }, run), "ms", target, "");
    }
}
