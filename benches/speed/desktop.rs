//! An X server with no screen, and what can be measured of a window from outside it.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::inputs::Folder;
use crate::table::seconds;

pub const PROBE: &str = "RATRACE_BENCH_PROBE";

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    folder: &'a Folder,
    display: String,
    _server: Process,
}

impl<'a> Desktop<'a> {
    /// Its screen is `scale` times 1280 x 720.
    pub fn new(folder: &'a Folder, scale: u32) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-screen", "0"]);
        xvfb.arg(format!("{}x{}x24", 1280 * scale, 720 * scale)).arg("-fbdir").arg(folder.path(""));
        let mut server = Process(xvfb.stdout(Stdio::piped()).spawn().expect("the window's figures need Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { folder, display: format!(":{number}"), _server: server }
    }

    pub fn probe(&self, arguments: &str) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.env(PROBE, arguments).current_dir(self.folder.path("")).stdout(Stdio::null());
        command
    }

    pub fn figures(&self, arguments: &str) -> HashMap<String, f64> {
        let output = self.probe(arguments).env("DISPLAY", &self.display).stdout(Stdio::piped()).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        let pairs = text.lines().filter_map(|line| line.split_once(' '));
        pairs.map(|(name, figure)| (name.to_owned(), figure.parse().unwrap())).collect()
    }

    /// From starting a program until its picture is on the screen.
    pub fn seconds_to_first_frame(&self, mut program: Command) -> f64 {
        self.wait_for_colours(|count| count == 1);
        let began = Instant::now();
        let _running = Process(program.env("DISPLAY", &self.display).stderr(Stdio::null()).spawn().unwrap());
        self.wait_for_colours(|count| count > 2);
        began.elapsed().as_secs_f64()
    }

    /// Counts them along the middle row of the X window dump that Xvfb keeps.
    fn wait_for_colours(&self, wanted: fn(usize) -> bool) {
        let (mut dump, mut row) = (File::open(self.folder.path("Xvfb_screen0")).unwrap(), [0; 1280 * 4]);
        for _ in 0..20_000 {
            dump.seek(SeekFrom::End(-360 * row.len() as i64)).and_then(|_| dump.read_exact(&mut row)).unwrap();
            if wanted(row.as_chunks::<4>().0.iter().collect::<HashSet<_>>().len()) {
                return;
            }
            sleep(Duration::from_millis(2));
        }
        panic!("the picture never changed");
    }

    /// The percentage of a core that the real program uses once it has settled, after some work by xdotool.
    pub fn idle_percent(&self, line: &str, xdotool: &str) -> f64 {
        let game = Process(self.folder.ratrace(line).env("DISPLAY", &self.display).spawn().unwrap());
        let script = format!("search --sync --onlyvisible --name Radar windowfocus --sync sleep 2 {xdotool} sleep 2");
        let mut xdotool = Command::new("xdotool");
        xdotool.args(script.split_whitespace()).env("DISPLAY", &self.display).stdout(Stdio::null());
        assert!(xdotool.status().expect("the window's figures need xdotool").success());
        let hundredths = || {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", game.0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().unwrap()).sum::<f64>()
        };
        let (before, waited) = (hundredths(), seconds(1, || sleep(Duration::from_secs(10))));
        (hundredths() - before) / waited
    }
}
