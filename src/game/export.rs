//! A stretch of a game as a GIF or a WAV, in memory that does not grow with its length.

use std::borrow::Cow;
use std::io::{self, Seek, Write};

use super::Game;
use crate::c64::sid::Sid;
use crate::c64::{CYCLES_PER_SECOND, Controls, Frame};
use crate::pack::Graphics;

pub const SAMPLE_RATE: u32 = 48_000;
/// A GIF counts time in hundredths of a second, and browsers slow down any frame shorter than two.
const SHORTEST_GIF_DELAY: u64 = 2;
/// The index after the sixteen colours marks a pixel that has not changed.
const UNCHANGED: u8 = 16;

/// How many of `per_second` have passed after so many ticks.
fn elapsed(game: &Game, ticks: u64, per_second: u32) -> u64 {
    ticks * u64::from(game.cycles_per_tick()) * u64::from(per_second) / u64::from(CYCLES_PER_SECOND)
}

/// Shows `visit` the game as it stands, and after each further tick, with the count of ticks shown before.
fn each_tick(
    game: &mut Game,
    controls: impl Iterator<Item = Controls>,
    mut visit: impl FnMut(u64, &Game) -> io::Result<()>,
) -> io::Result<()> {
    visit(0, game)?;
    (1..).zip(controls).try_for_each(|(count, controls)| {
        game.run([controls]).map_err(|fault| io::Error::other(fault.message))?;
        visit(count, game)
    })
}

/// Each tick's writes fall on that tick's first sample.
pub fn wav(game: &mut Game, controls: impl Iterator<Item = Controls>, out: impl Write + Seek) -> io::Result<()> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::new(out, spec).map_err(io::Error::other)?;
    let mut sid = Sid::new(SAMPLE_RATE);
    // The chip is given a moment to settle, so that a stretch from the middle of a game begins without a thump.
    game.sid().all_registers().for_each(|write| sid.write(write));
    (0..SAMPLE_RATE / 10).for_each(|_| _ = sid.sample());
    each_tick(game, controls, |count, game| {
        game.sid().writes().iter().for_each(|&write| sid.write(write));
        let length = elapsed(game, count + 1, SAMPLE_RATE) - elapsed(game, count, SAMPLE_RATE);
        let mut samples = wav.get_i16_writer(length as u32);
        (0..length).for_each(|_| samples.write_sample((sid.sample() * f32::from(i16::MAX)) as i16));
        samples.flush().map_err(io::Error::other)
    })?;
    wav.finalize().map_err(io::Error::other)
}

pub fn gif(
    game: &mut Game,
    controls: impl Iterator<Item = Controls>,
    graphics: &Graphics,
    out: impl Write,
) -> io::Result<()> {
    let mut palette = graphics.palette.table().to_vec();
    palette.push([0; 3]);
    let mut gif = gif::Encoder::new(out, Frame::WIDTH as u16, Frame::HEIGHT as u16, palette.as_flattened())
        .map_err(io::Error::other)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;

    // A frame is held back until the next one says how long it lasts.
    let mut seen = (game.screen().clone(), game.sprites(graphics));
    let (mut written, mut held, mut held_since, mut end) = (None, game.frame(graphics), 0, 0);
    let mut write = |frame: Frame, delay: u64| {
        let patch = changes(written.as_ref(), &frame, delay.max(SHORTEST_GIF_DELAY) as u16);
        written = Some(frame);
        gif.write_frame(&patch).map_err(io::Error::other)
    };
    each_tick(game, controls, |count, game| {
        let (now, sprites) = (elapsed(game, count, 100), game.sprites(graphics));
        end = elapsed(game, count + 1, 100);
        if (game.screen(), &sprites) != (&seen.0, &seen.1) || end - held_since > u16::MAX.into() {
            seen = (game.screen().clone(), sprites);
            let earlier = std::mem::replace(&mut held, game.frame(graphics));
            if now - held_since >= SHORTEST_GIF_DELAY {
                write(earlier, now - std::mem::replace(&mut held_since, now))?;
            }
        }
        Ok(())
    })?;
    write(held, end - held_since)?;
    gif.into_inner().map(drop).map_err(io::Error::other)
}

/// The rows that differ from the frame before.
fn changes(before: Option<&Frame>, frame: &Frame, delay: u16) -> gif::Frame<'static> {
    let rows = frame.rows();
    let differs = |&y: &usize| before.is_none_or(|before| before.rows()[y] != rows[y]);
    let (top, bottom) = ((0..rows.len()).find(differs).unwrap_or(0), (0..rows.len()).rfind(differs).unwrap_or(0));
    let mut pixels = rows[top..=bottom].as_flattened().to_vec();
    if let Some(before) = before {
        for (pixel, &old) in pixels.iter_mut().zip(before.rows()[top..].as_flattened()) {
            *pixel = if *pixel == old { UNCHANGED } else { *pixel };
        }
    }
    gif::Frame {
        delay,
        top: top as u16,
        width: Frame::WIDTH as u16,
        height: (bottom - top + 1) as u16,
        transparent: before.map(|_| UNCHANGED),
        buffer: Cow::Owned(pixels),
        ..gif::Frame::default()
    }
}
