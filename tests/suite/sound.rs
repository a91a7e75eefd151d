use std::time::Duration;

use radar_rat_race::app::audio::Playout;
use radar_rat_race::c64::sid::{Sid, SidWrite, control, register};
use rustfft::FftPlanner;
use rustfft::num_complex::Complex;

use crate::support::User;

const RATE: usize = 48_000;
const POINTS: usize = 1 << 16;

fn hz(frequency: u16) -> f64 {
    f64::from(frequency) * 985_248.0 / 16_777_216.0
}

/// Voice 1 at full volume, with these further writes.
fn chip(frequency: u16, waveform: u8, writes: &[(u8, u8)]) -> Sid {
    let mut sid = Sid::new(RATE as u32);
    let [low, high] = frequency.to_le_bytes();
    let usual = [(0, low), (1, high), (3, 8), (6, 0xF0), (register::MODE_VOLUME, 15)];
    for &(register, value) in usual.iter().chain(writes).chain(&[(4, waveform | control::GATE)]) {
        sid.write(SidWrite { register, value });
    }
    sid
}

struct Spectrum(Vec<f64>);

impl Spectrum {
    fn of(mut sid: Sid) -> Self {
        (0..RATE / 5).for_each(|_| _ = sid.sample());
        let window = |index: usize| {
            let angle = std::f64::consts::TAU * index as f64 / POINTS as f64;
            0.35875 - 0.48829 * angle.cos() + 0.14128 * (2.0 * angle).cos() - 0.01168 * (3.0 * angle).cos()
        };
        let mut bins: Vec<_> =
            (0..POINTS).map(|index| Complex::from(f64::from(sid.sample()) * window(index))).collect();
        FftPlanner::new().plan_fft_forward(POINTS).process(&mut bins);
        Self(bins[..POINTS / 2].iter().map(Complex::norm_sqr).collect())
    }

    fn bins(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().enumerate().map(|(bin, &power)| (bin as f64 * RATE as f64 / POINTS as f64, power))
    }

    fn decibels(&self, wanted: impl Fn(f64) -> bool) -> f64 {
        10.0 * self.bins().filter(|&(hz, _)| wanted(hz)).map(|(_, power)| power).sum::<f64>().log10()
    }

    fn near(&self, centre: f64) -> f64 {
        self.decibels(|hz| (hz - centre).abs() < 5.0)
    }
}

#[test]
fn pitch_is_within_a_cent_and_aliasing_is_sixty_decibels_down() {
    for (waveform, width) in [(control::PULSE, 8), (control::PULSE, 2), (control::SAW, 0)] {
        for frequency in [0x0700, 0x10C4, 0x4400, 0xBC00, 0xFFFF] {
            let (spectrum, note) = (Spectrum::of(chip(frequency, waveform, &[(3, width)])), hz(frequency));
            let peak: Vec<_> = spectrum.bins().filter(|(hz, _)| (hz / note - 1.0).abs() < 0.2).collect();
            let heard = peak.iter().map(|(hz, power)| hz * power).sum::<f64>()
                / peak.iter().map(|(_, power)| power).sum::<f64>();
            assert!((1200.0 * (heard / note).log2()).abs() < 0.1, "{heard} Hz for {note}");
            let aliases = spectrum.decibels(|hz| (hz - (hz / note).round() * note).abs() > 5.0) - spectrum.near(note);
            assert!(aliases < -60.0, "all aliases together are at {aliases} dB for {note} Hz");
        }
    }
}

#[test]
fn each_waveform_has_its_own_harmonics() {
    for (waveform, second, third) in
        [(control::SAW, Some(-6.0), -9.5), (control::PULSE, None, -9.5), (control::TRIANGLE, None, -19.1)]
    {
        let (spectrum, note) = (Spectrum::of(chip(0x1D45, waveform, &[])), hz(0x1D45));
        let harmonic = |number: f64| spectrum.near(note * number) - spectrum.near(note);
        assert!((harmonic(3.0) - third).abs() < 0.2);
        assert!(second.map_or(harmonic(2.0) < -60.0, |second| (harmonic(2.0) - second).abs() < 0.2));
    }
    let noise = Spectrum::of(chip(0x8000, control::NOISE, &[]));
    assert!(
        (noise.decibels(|hz| (1000.0..2000.0).contains(&hz)) - noise.decibels(|hz| (3000.0..4000.0).contains(&hz)))
            .abs()
            < 2.0
    );
}

#[test]
fn sync_takes_the_pitch_of_the_voice_before_and_ring_modulation_gives_sum_and_difference() {
    let (own, other, voice_3) = (hz(0x3300), hz(0x1400), [(15, 0x14)]);
    let synced = Spectrum::of(chip(0x3300, control::SAW | control::SYNC, &voice_3));
    assert!(synced.near(other) > synced.near(own) + 40.0);
    let rung = Spectrum::of(chip(0x3300, control::TRIANGLE | control::RING, &voice_3));
    assert!(rung.near(own - other).min(rung.near(own + other)) > rung.near(own) + 40.0);
}

#[test]
fn the_filter_passes_low_band_or_high_and_resonates() {
    let note = hz(0x0D00);
    let through = |mode: u8, resonance: u8| {
        // The cutoff is at the eighth harmonic.
        let writes = [
            (register::CUTOFF_HIGH, 33),
            (register::RESONANCE_ROUTING, resonance << 4 | 1),
            (register::MODE_VOLUME, mode << 4 | 15),
        ];
        let (plain, filtered) =
            (Spectrum::of(chip(0x0D00, control::SAW, &[])), Spectrum::of(chip(0x0D00, control::SAW, &writes)));
        [1.0, 8.0, 32.0].map(|harmonic| (filtered.near(note * harmonic) - plain.near(note * harmonic)).round() as i32)
    };
    assert!(matches!(through(1, 0), [0, -3, -27..=-23]), "{:?}", through(1, 0));
    assert!(matches!(through(2, 0), [-19..=-17, -3, -14..=-11]));
    assert!(matches!(through(4, 0), [-37..=-35, -3, 0]));
    assert!(through(1, 15)[1] >= 4);
}

#[test]
fn attack_and_release_take_the_data_sheets_times() {
    let loudness = |sid: &mut Sid| (0..48).map(|_| sid.sample().powi(2)).sum::<f32>().sqrt();
    for (rate, attack) in [(8u8, 100.0), (10, 500.0), (12, 1000.0)] {
        let mut sid = chip(34_057, control::TRIANGLE, &[(5, rate << 4), (6, 0xF0 | rate)]);
        let rise: Vec<f32> = (0..1200).map(|_| loudness(&mut sid)).collect();
        let half_way = rise.iter().position(|&level| level > rise[1199] / 2.0).unwrap() as f32;
        assert!((half_way / attack - 0.5).abs() < 0.03, "{half_way} ms for {attack}");
        sid.write(SidWrite { register: 4, value: control::TRIANGLE });
        let release = (0..5000).position(|_| loudness(&mut sid) < 1e-4).unwrap() as f32;
        assert!((release / attack - 3.0).abs() < 0.1, "{release} ms for {attack}");
    }
}

#[test]
fn a_rendered_wav_is_silent_on_the_title_and_then_plays_the_fanfare() {
    let user = User::new();
    user.write("keys.txt", "59 -\n1 F\n58 -");
    user.ok("render keys.txt out.wav");
    let mut wav = hound::WavReader::open(user.path("out.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().bits_per_sample), (48_000, 16));
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    assert_eq!(samples.len(), 119 * 16_667 * 48_000 / 985_248);
    let first_note = &samples[61 * 812..67 * 812];
    assert!(samples[..61 * 812].iter().all(|sample| sample.abs() < 2), "turning the volume up makes no click");
    let rises = first_note.windows(2).filter(|pair| pair[0] < 2000 && pair[1] >= 2000).count();
    assert!(rises.abs_diff((hz(21 << 8) * 6.0 / 59.11) as usize) <= 2);
}

/// Returns the longest delay from when a tick was due to when it sounded, and how many ticks in the last nine minutes were uneven.
fn ten_minutes_live(frames_per_second: f64, card_speed: f64, stall_at: f64) -> (f64, usize) {
    // A low rate keeps this quick, and the timing is the same.
    const RATE: f64 = 3000.0;
    const BLOCK: usize = 16;
    let tick = 16_667.0 / 985_248.0;
    let (mut feed, mut playout) = Playout::new(RATE as u32);
    let (mut sent, mut worst, mut uneven, mut last_start) = (0, 0.0_f64, 0, 0.0);
    for block in 0..(600.0 * RATE) as usize / BLOCK {
        let now = (block * BLOCK) as f64 / RATE / card_speed;
        let last_frame = (now * frames_per_second).floor() / frames_per_second;
        while f64::from(sent) * tick <= last_frame && !(stall_at..stall_at + 0.25).contains(&now) {
            assert!(feed.send(&[], Duration::from_secs_f64(tick), 1.0));
            sent += 1;
        }
        playout.receive(RATE as u32);
        for sample in 0..BLOCK {
            let (before, heard) = (playout.ticks, now + sample as f64 / RATE);
            playout.sample();
            if playout.ticks > before && !(stall_at..stall_at + 5.0).contains(&now) {
                worst = worst.max(heard - (playout.ticks - 1) as f64 * tick);
                uneven += usize::from(now > 60.0 && (heard - last_start - tick).abs() > 0.006);
            }
            last_start = if playout.ticks > before { heard } else { last_start };
        }
    }
    (worst, uneven)
}

#[test]
fn live_sound_is_even_and_within_sixty_milliseconds_of_its_tick_after_ten_minutes() {
    for (frames_per_second, card_speed) in [(30.0, 0.999), (60.0, 1.001), (144.0, 0.999)] {
        let (worst, uneven) = ten_minutes_live(frames_per_second, card_speed, 200.0);
        assert!(worst < 0.055 && uneven < 20, "{frames_per_second} Hz: {worst} s late, {uneven} uneven ticks");
    }
}

#[test]
fn a_pause_fades_the_sound_and_a_dead_device_never_blocks_the_game() {
    let (mut feed, mut playout) = Playout::new(RATE as u32);
    let note = [(1, 30), (6, 0xF0), (24, 15), (4, control::TRIANGLE | control::GATE)]
        .map(|(register, value)| SidWrite { register, value });
    feed.send(&note, Duration::from_millis(17), 1.0);
    playout.receive(RATE as u32);
    let samples: Vec<f32> = (0..RATE / 5).map(|_| playout.sample()).collect();
    assert!(samples[..2000].iter().any(|&sample| sample > 0.1) && samples[5000..].iter().all(|&sample| sample == 0.0));
    assert!(samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.01), "there is no click");
    assert!((0..100_000).any(|_| !feed.send(&note, Duration::from_millis(17), 1.0)));
}
