//! The title screen, which takes the panel's place until the fanfare shows the maze.

use bevy::prelude::*;

use super::Part;
use super::moment::Moment;
use super::panel::Figure;
use crate::app::input::{Action, Devices};
use crate::app::nodes::{column, covering, row, set_text, show};
use crate::app::session::Session;
use crate::app::skin::{GOLD, INK, MUTED, Skin};
use crate::app::storage::Settings;
use crate::pack::{ClipName, Phrase, Texts};
use crate::race::Phase;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (show_title, write_hints).in_set(Part::Animate));
}

#[derive(Component)]
struct Title;

#[derive(Component)]
struct Hero;

#[derive(Component)]
enum Hint {
    Start,
    Keys,
}

pub fn title_covers(phase: Phase) -> bool {
    matches!(phase, Phase::Title | Phase::Fanfare)
}

pub fn spawn(root: &mut ChildSpawnerCommands, skin: &Skin, texts: &Texts) {
    let bonus = format!("{} {}", texts.get(Phrase::BonusRat), texts.get(Phrase::BonusScore));
    root.spawn((
        Title,
        Node { overflow: Overflow::clip(), ..covering(column(7)) },
        children![
            skin.picture(ClipName::Logo),
            (Hero, skin.picture(ClipName::Hero)),
            skin.heading(texts.get(Phrase::Goal), 1, INK),
            (Hint::Start, skin.heading("", 2, GOLD)),
            (Hint::Keys, skin.heading("", 1, MUTED)),
            (
                row(4),
                children![
                    skin.picture(ClipName::Trophy),
                    (Figure::HighScore, skin.text("", 1, GOLD)),
                    Node { width: px(14), ..default() },
                    skin.picture(ClipName::Life),
                    skin.text(&bonus, 1, MUTED),
                ]
            ),
        ],
    ));
}

fn show_title(
    title: Single<&mut Node, With<Title>>,
    hero: Single<&mut UiTransform, With<Hero>>,
    session: Res<Session>,
    moment: Res<Moment>,
) {
    let phase = session.game().phase();
    show(&mut title.into_inner(), title_covers(phase));
    // They all run off as the fanfare plays.
    let run = if phase == Phase::Fanfare { (moment.phase_ticks / 160.0).powi(4) * 480.0 } else { 0.0 };
    hero.into_inner().set_if_neq(UiTransform::from_translation(Val2::px(run.round(), 0)));
}

fn write_hints(
    mut hints: Query<(&Hint, &mut Text)>,
    session: Res<Session>,
    settings: Res<Settings>,
    devices: Res<Devices>,
) {
    let (phase, texts) = (session.game().phase(), &session.pack.rulebook.texts);
    let key = |action| settings.bindings.hint(action, devices.on_gamepad);
    for (hint, mut text) in hints.iter_mut().filter(|_| title_covers(phase)) {
        let wanted = match hint {
            Hint::Start if phase == Phase::Fanfare => texts.get(Phrase::Ready).to_owned(),
            Hint::Start => format!("{} {}", texts.get(Phrase::Push), key(Action::Fire).to_uppercase()),
            Hint::Keys => format!(
                "{}  steer      {}  drop {}s\n{}  1982 look      {}  rewind      {}  menu",
                settings.bindings.steering_hint(devices.on_gamepad),
                key(Action::Fire),
                texts.get(Phrase::Star).to_lowercase(),
                key(Action::SwitchLook),
                key(Action::Rewind),
                key(Action::Pause),
            ),
        };
        set_text(&mut text, &wanted);
    }
}
