//! Saving a screenshot, or the last ten seconds as a GIF.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::{Purpose, Session};
use crate::app::Step;
use crate::app::input::{Action, on_action};
use crate::app::overlay::Notices;
use crate::app::storage::{Folders, Scribe, Settings, fresh_name};
use crate::files::{self, Fault, Overwrite};
use crate::game::{Game, export};

const GIF_LENGTH: Duration = Duration::from_secs(10);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (take_screenshot.run_if(on_action(Action::Screenshot)), save_gif.run_if(on_action(Action::Gif)))
            .in_set(Step::React),
    );
}

#[derive(bevy::ecs::system::SystemParam)]
struct Album<'w> {
    folders: Res<'w, Folders>,
    scribe: Res<'w, Scribe>,
    notices: Res<'w, Notices>,
}

impl Album<'_> {
    fn add(&self, ending: &str, write: impl FnOnce(&std::path::Path) -> Result<(), Fault> + Send + 'static) {
        let (folder, notices) = (self.folders.pictures(), self.notices.clone());
        let path = folder.join(fresh_name() + ending);
        self.scribe.write(move || {
            files::make_folder(&folder).and_then(|()| write(&path))?;
            notices.tell(format!("Saved {}", path.display()));
            Ok(())
        });
    }
}

fn take_screenshot(mut commands: Commands) {
    commands.spawn(Screenshot::primary_window()).observe(|captured: On<ScreenshotCaptured>, album: Album| {
        if let Ok(picture) = captured.image.clone().try_into_dynamic() {
            album
                .add(".png", move |path| files::write(path, Overwrite::Never, &files::encode_png(picture.into_rgb8())));
        }
    });
}

fn save_gif(session: Res<Session>, settings: Res<Settings>, album: Album) {
    if matches!(session.purpose, Purpose::Idle) {
        return;
    }
    let (game, mut graphics) = (session.game(), session.pack.graphics.clone());
    graphics.palette = settings.palette.palette(graphics.palette);
    let (to, rulebook, keys) = (game.ticks(), game.rulebook().clone(), session.timeline.keys().clone());
    let from = to.saturating_sub(GIF_LENGTH.div_duration_f64(game.tick_length()) as u64);
    let snapshot = session.timeline.snapshot_before(from).clone();
    album.add(".gif", move |path| {
        let mut game = Game::new(rulebook, default());
        game.restore(&snapshot);
        game.run((snapshot.ticks()..from).filter_map(|tick| keys.at(tick)))?;
        files::write_with(path, Overwrite::Never, |file| {
            export::gif(&mut game, (from..to).filter_map(|tick| keys.at(tick)), &graphics, file)
        })
    });
}
