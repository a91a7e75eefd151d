//! Recorded sound, through bevy_kira_audio: the menus' cues, and what packs bring.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_kira_audio::prelude::{
    Audio, AudioApp, AudioChannel, AudioControl, AudioPlugin, AudioSource, Decibels, Frame, StaticSoundData,
};
use enum_map::{Enum, EnumMap};

use crate::app::Step;
use crate::app::session::{Jumped, Opened, Session, Ticked, is_running};
use crate::app::storage::{Settings, Volume};
use crate::c64::sid::{Sid, SidWrite, control, register};
use crate::files::Report;
use crate::game::export::SAMPLE_RATE;
use crate::pack::{self, Asset, SoundName, Tune};
use crate::race::{Cue, Phase};

pub fn plugin(app: &mut App) {
    app.add_plugins(AudioPlugin).add_audio_channel::<Music>();
    app.init_resource::<MenuSounds>().init_resource::<PackSounds>().add_observer(play_effects);
    app.add_systems(
        Update,
        (load_pack_sounds.run_if(on_message::<Opened>), is_running.pipe(play_music), play_menu_cues)
            .chain()
            .in_set(Step::Draw),
    );
}

#[derive(Message, Clone, Copy, Enum)]
pub enum MenuCue {
    Move,
    Choose,
    Back,
}

#[derive(Resource)]
struct Music;

#[derive(Resource)]
struct MenuSounds(EnumMap<MenuCue, Handle<AudioSource>>);

#[derive(Resource, Default)]
struct PackSounds {
    files: EnumMap<SoundName, Option<Asset>>,
    handles: EnumMap<SoundName, Option<Handle<AudioSource>>>,
}

impl FromWorld for MenuSounds {
    fn from_world(world: &mut World) -> Self {
        let mut sources = world.resource_mut::<Assets<AudioSource>>();
        Self(EnumMap::from_fn(|cue| {
            sources.add(chirp(match cue {
                MenuCue::Move => &[45],
                MenuCue::Choose => &[45, 68],
                MenuCue::Back => &[45, 34],
            }))
        }))
    }
}

/// A few notes, recorded from our own SID.
fn chirp(pitches: &[u8]) -> AudioSource {
    let (mut sid, mut frames) = (Sid::new(SAMPLE_RATE), Vec::new());
    let mut play = |writes: &[(u8, u8)], milliseconds: u32| {
        writes.iter().for_each(|&(register, value)| sid.write(SidWrite { register, value }));
        frames.extend((0..SAMPLE_RATE * milliseconds / 1000).map(|_| Frame::from_mono(2.0 * sid.sample())));
    };
    play(
        &[
            (register::MODE_VOLUME, 15),
            (register::SUSTAIN_RELEASE, 0xF2),
            (register::CONTROL, control::TRIANGLE | control::GATE),
        ],
        0,
    );
    pitches.iter().for_each(|&pitch| play(&[(register::FREQUENCY_HIGH, pitch)], 35));
    play(&[(register::CONTROL, control::TRIANGLE)], 70);
    AudioSource {
        sound: StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames: Arc::from(frames),
            settings: default(),
            slice: None,
        },
    }
}

fn decibels(volume: Volume) -> Decibels {
    Decibels((20.0 * volume.gain().log10()).max(Decibels::SILENCE.0))
}

fn play_menu_cues(
    mut cues: MessageReader<MenuCue>,
    sounds: Res<MenuSounds>,
    settings: Res<Settings>,
    audio: Res<Audio>,
) {
    if let Some(&cue) = cues.read().last() {
        audio.play(sounds.0[cue].clone()).with_volume(decibels(settings.menu_volume));
    }
}

fn load_pack_sounds(session: Res<Session>, mut sounds: ResMut<PackSounds>, mut sources: ResMut<Assets<AudioSource>>) {
    if sounds.files == session.pack.sounds {
        return;
    }
    sounds.files = session.pack.sounds.clone();
    let recordings = pack::decode_sounds(&session.pack.sounds, &mut Report::default());
    sounds.handles = recordings.map(|_, sound| sound.map(|sound| sources.add(AudioSource { sound })));
}

fn play_effects(
    _: On<Ticked>,
    session: Res<Session>,
    sounds: Res<PackSounds>,
    settings: Res<Settings>,
    audio: Res<Audio>,
) {
    let game = session.game();
    for cue in game.cues() {
        let names: &[SoundName] = match cue {
            Cue::Entered(Phase::Fanfare) => &[SoundName::For(Tune::Fanfare)],
            Cue::Entered(Phase::Banner) => &[SoundName::For(Tune::SpeedRun)],
            Cue::Entered(Phase::Cleared) => &[SoundName::For(Tune::Jingle)],
            Cue::Entered(Phase::Caught) => &[SoundName::For(Tune::Caught)],
            Cue::Entered(Phase::Over) => &[SoundName::GameOver],
            Cue::Eaten { double: true, .. } => &[SoundName::For(Tune::Munch), SoundName::For(Tune::Arpeggio)],
            Cue::Eaten { .. } => &[SoundName::For(Tune::Munch)],
            Cue::StarDropped(_) => &[SoundName::For(Tune::Star)],
            Cue::TimeLow if game.phase() == Phase::Play => &[SoundName::For(Tune::Beep)],
            Cue::TimeSpent if game.phase() == Phase::Bonus => &[SoundName::For(Tune::Tally)],
            Cue::BonusRat => &[SoundName::BonusRat],
            _ => &[],
        };
        for sound in names.iter().filter_map(|&name| sounds.handles[name].clone()) {
            audio.play(sound).with_volume(decibels(settings.game_volume));
        }
    }
}

#[derive(Default, Clone, Copy, PartialEq)]
enum MusicState {
    #[default]
    Stopped,
    Playing,
    Paused,
}

/// It plays during play, from its start in each life, and waits through a pause.
fn play_music(
    In(running): In<bool>,
    session: Res<Session>,
    sounds: Res<PackSounds>,
    settings: Res<Settings>,
    channel: Res<AudioChannel<Music>>,
    mut jumps: MessageReader<Jumped>,
    mut state: Local<MusicState>,
) {
    let in_play = session.game().phase() == Phase::Play || !session.game().is_race();
    let music = sounds.handles[SoundName::For(Tune::Music)].as_ref().filter(|_| in_play && !sounds.is_changed());
    let steady = running && jumps.read().count() == 0;
    let wanted = match (music, *state) {
        (None, _) => MusicState::Stopped,
        _ if steady => MusicState::Playing,
        (_, MusicState::Stopped) => MusicState::Stopped,
        _ => MusicState::Paused,
    };
    match (std::mem::replace(&mut *state, wanted), wanted, music) {
        (before, after, _) if before == after => {}
        (MusicState::Stopped, _, Some(music)) => _ = channel.play(music.clone()).looped(),
        (_, MusicState::Playing, _) => _ = channel.resume(),
        (_, MusicState::Paused, _) => _ = channel.pause(),
        _ => {
            channel.resume();
            channel.stop();
        }
    }
    if settings.is_changed() {
        channel.set_volume(decibels(settings.game_volume));
    }
}
