// Voices 1 and 2 play the music. Voice 3 plays effects, and the engine between them.

const SOUNDS = data("sounds.ron");
const EFFECTS = 3;
const ENGINE_NOTES = ["C1", "F1", "A1", "C2", "D2", "F2", "G2", "A2"]; // from idling to top speed
const ENGINE_TICKS = 6; // between beats
const BEAT_TICKS = 4;

// Sets a voice up for a sound of sounds.ron, and returns the sound with its bars joined.
fn prepare(name) {
    let sound = SOUNDS[name];
    instrument(sound.voice, sound.wave, sound.envelope[0], sound.envelope[1], sound.envelope[2], sound.envelope[3]);
    sound.notes = "";
    for bars in sound.bars {
        sound.notes += bars + " ";
    }
    sound
}

fn play(name) {
    let sound = prepare(name);
    play_tune(sound.voice, sound.notes, sound.ticks);
}

fn start_music() {
    for name in ["melody", "bass"] {
        let sound = prepare(name);
        loop_tune(sound.voice, sound.notes, sound.ticks);
    }
}

fn run_engine(speed) {
    if !is_playing(EFFECTS) {
        instrument(EFFECTS, "saw", 0, 3, 2, 1);
        play_tune(EFFECTS, ENGINE_NOTES[speed * (ENGINE_NOTES.len() - 1) / TOP_SPEED], BEAT_TICKS);
    }
}
