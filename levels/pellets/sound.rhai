// Music uses all three voices. In play, the lead is the pellets' and the echo is the effects'.

const TUNES = data("tunes.ron");
const LEAD = 1;
const BASS = 2;
const ECHO = 3;

// Pellets pop like bubbles, up and down a scale that fits the bass.
const BLIPS = ["A4 D5", "C5 F5", "D5 G5", "E5 A5", "D5 G5", "C5 F5"];
const BLIP_TICKS = 3;

fn silence() {
    for voice in LEAD..=ECHO {
        stop_tune(voice);
    }
}

fn tune_up() {
    instrument(LEAD, "pulse", 0, 9, 6, 8);
    instrument(BASS, "saw", 0, 8, 5, 5);
    instrument(ECHO, "triangle", 0, 8, 8, 6);
}

fn play_piece(name) {
    let piece = TUNES[name];
    tune_up();
    play_tune(LEAD, piece.lead, piece.ticks);
    play_tune(BASS, piece.bass, piece.ticks);
    play_tune(ECHO, piece.echo, piece.ticks);
}

fn loop_piece(name) {
    let piece = TUNES[name];
    tune_up();
    loop_tune(LEAD, piece.lead, piece.ticks);
    loop_tune(BASS, piece.bass, piece.ticks);
    loop_tune(ECHO, piece.echo, piece.ticks);
}

fn start_play_sounds() {
    instrument(LEAD, "triangle", 0, 5, 9, 3);
    instrument(BASS, "saw", 0, 7, 3, 4);
    instrument(ECHO, "pulse", 0, 6, 9, 6);
    loop_bass("swim");
}

fn loop_bass(name) {
    let tune = TUNES[name];
    loop_tune(BASS, tune.notes, tune.ticks);
}

fn play_effect(name) {
    let tune = TUNES[name];
    play_tune(ECHO, tune.notes, tune.ticks);
}

fn blip(count) {
    play_tune(LEAD, BLIPS[count % BLIPS.len()], BLIP_TICKS);
}
