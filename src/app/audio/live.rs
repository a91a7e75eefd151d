//! The SID, live. bevy_kira_audio cannot play a stream, so this is a kira sound on a manager of its own.

use std::convert::Infallible;

use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use kira::backend::cpal::CpalBackendSettings;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait};
use kira::backend::cpal::cpal::{self, BufferSize, StreamConfig};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{AudioManager, AudioManagerSettings, Frame};

use super::{Feed, Playout};
use crate::app::session::{Jumped, Purpose, Session, Ticked};
use crate::app::storage::Settings;
use crate::c64::sid::SidWrite;
use crate::game::export::SAMPLE_RATE;

/// About 5 ms. A device's usual buffer can be longer than the whole delay allowed.
const BUFFER_FRAMES: u32 = 256;

pub fn plugin(app: &mut App) {
    app.add_observer(send_tick).add_systems(PostUpdate, note_jump.run_if(on_message::<Jumped>));
}

pub struct Speaker {
    pub manager: AudioManager,
    pub feed: SidFeed,
}

#[derive(Resource)]
pub struct SidFeed {
    feed: SyncCell<Feed>,
    /// Whether the chip has heard every write so far.
    in_step: bool,
}

impl Speaker {
    pub fn open() -> Option<Self> {
        let usual = cpal::default_host().default_output_device()?.default_output_config().ok()?.config();
        let open = |config: Option<StreamConfig>| {
            let backend_settings = CpalBackendSettings { config, ..default() };
            AudioManager::new(AudioManagerSettings { backend_settings, ..default() }).ok()
        };
        let mut manager: AudioManager =
            open(Some(StreamConfig { buffer_size: BufferSize::Fixed(BUFFER_FRAMES), ..usual }))
                .or_else(|| open(None))?;
        let (feed, playout) = Playout::new(SAMPLE_RATE);
        manager.play(SidSound(playout)).ok()?;
        Some(Self { manager, feed: SidFeed { feed: SyncCell::new(feed), in_step: false } })
    }
}

fn note_jump(mut sid: ResMut<SidFeed>) {
    sid.in_step = false;
}

fn send_tick(tick: On<Ticked>, session: Res<Session>, settings: Res<Settings>, mut sid: ResMut<SidFeed>) {
    let game = session.game();
    let writes: Vec<SidWrite> =
        if sid.in_step { game.sid().writes().to_vec() } else { game.sid().all_registers().collect() };
    let hurried = matches!(&session.purpose, Purpose::Watch(viewer) if viewer.speed() > 2.0);
    sid.in_step = sid.feed.get().send(&writes, tick.length, if hurried { 0.0 } else { settings.game_volume.gain() });
}

struct SidSound(Playout);

impl SoundData for SidSound {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for SidSound {
    fn process(&mut self, out: &mut [Frame], seconds_per_frame: f64, _: &Info) {
        self.0.receive(seconds_per_frame.recip().round() as u32);
        out.fill_with(|| Frame::from_mono(self.0.sample()));
    }

    fn finished(&self) -> bool {
        false
    }
}
