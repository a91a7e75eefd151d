//! One binary for all the tests, since each binary that links Bevy costs seconds.

mod app;
mod cartridge;
mod commands;
mod docs;
mod editor;
mod fuzz;
mod games;
mod limits;
mod mazes;
mod packs;
mod recordings;
mod replays;
mod rules;
mod scripts;
mod sound;
mod storage;
mod support;
#[cfg(target_os = "linux")]
mod window;
