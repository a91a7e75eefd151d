//! Sound. With no device, or one that is unplugged, the game goes on in silence.

mod live;
mod playout;
mod recorded;

use bevy::prelude::*;

pub use playout::{Feed, Playout};
pub use recorded::MenuCue;

pub fn plugin(app: &mut App) {
    // bevy_kira_audio's queue never drains without a device, so it is added only with one.
    if let Some(speaker) = live::Speaker::open() {
        app.insert_non_send(speaker.manager)
            .insert_resource(speaker.feed)
            .add_plugins((live::plugin, recorded::plugin));
    }
}
