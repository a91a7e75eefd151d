// Music has voices 1 and 2, and effects have voice 3.

const EFFECT_VOICE = 3;

fn tune_up(voice, part) {
    let envelope = part.envelope;
    instrument(voice, part.wave, envelope[0], envelope[1], envelope[2], envelope[3]);
}

fn play_sound(name) {
    let sound = data("sounds.ron")[name];
    tune_up(EFFECT_VOICE, sound);
    play_tune(EFFECT_VOICE, sound.notes, sound.ticks);
}

fn play_music(name) {
    let music = data("music.ron")[name];
    for (part, number) in music.parts {
        let voice = number + 1;
        tune_up(voice, part);
        if music.loops {
            loop_tune(voice, part.notes, music.ticks);
        } else {
            play_tune(voice, part.notes, music.ticks);
        }
    }
}
