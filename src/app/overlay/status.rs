//! A strip at the foot of the screen that says what is going on, when that is not plain play.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;

use super::{STATUS_HEIGHT, Tier};
use crate::app::display::Canvas;
use crate::app::input::{Action, Bindings, Devices};
use crate::app::nodes::{column, set_text, show};
use crate::app::session::{Jumped, Purpose, Session};
use crate::app::skin::{GOLD, INK, NIGHT, PLUM, Skin};
use crate::app::storage::{Look, Settings};
use crate::app::{Screen, Step};
use crate::race::Phase;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, scrub.run_if(in_state(Screen::Game)).in_set(Step::React));
    app.add_systems(
        Update,
        (spawn.run_if(resource_changed::<Skin>), write_status, fill_track).chain().in_set(Step::Draw),
    );
}

#[derive(Component)]
struct Strip;

#[derive(Component)]
struct Words;

/// A replay's timeline, and the part of it that has been played.
#[derive(Component)]
struct Track;

#[derive(Component)]
struct Played;

fn spawn(mut commands: Commands, old: Query<Entity, With<Strip>>, skin: Res<Skin>) {
    old.iter().for_each(|strip| commands.entity(strip).despawn());
    let strip = Node {
        bottom: px(0),
        width: percent(100),
        min_height: px(STATUS_HEIGHT),
        padding: UiRect::horizontal(px(6)),
        ..column(1)
    };
    let track = (Track, Node { width: percent(100), height: px(4), ..default() }, BackgroundColor(PLUM));
    commands.spawn((
        Strip,
        Tier::Status.root(strip),
        BackgroundColor(NIGHT),
        children![
            (track, children![(Played, Node::default(), BackgroundColor(GOLD))]),
            (Words, skin.text("", 1, INK), TextLayout::justify(Justify::Center))
        ],
    ));
}

fn status(session: &Session, settings: &Settings, devices: &Devices) -> Option<String> {
    let (game, bindings) = (session.game(), &settings.bindings);
    let key = |action| bindings.hint(action, devices.on_gamepad);
    let clock = |ticks: u64| {
        let seconds = game.tick_length().mul_f64(ticks as f64).as_secs();
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    let (fire, leave) = (key(Action::Fire), key(Action::Pause));
    Some(match &session.purpose {
        Purpose::Watch(_) if game.ticks() == session.timeline.keys().ticks() => format!(
            "The end, at {}    {fire} watch again    {} step back    {leave} back",
            clock(game.ticks()),
            key(Action::Left)
        ),
        Purpose::Watch(viewer) => {
            let (toggle, sideways) = if viewer.paused { ("play", "step") } else { ("pause", "seek") };
            let (now, end, speed) = (clock(game.ticks()), clock(session.timeline.keys().ticks()), viewer.speed());
            let [left, right, up, down, start] =
                [Action::Left, Action::Right, Action::Up, Action::Down, Action::Start].map(key);
            format!(
                "{now} / {end}  {fire} {toggle}  {left}/{right} {sideways}  {up}/{down} ×{speed}  {start} take over  {leave} back"
            )
        }
        Purpose::Demo => "The autopilot is playing. Press any key".into(),
        _ if devices.holds(Action::Rewind, bindings) && !game.has_ended() => {
            "Rewinding. The score will be marked as assisted".into()
        }
        Purpose::Test => format!(
            "Test play    {} switch look    {} rewind    {leave} back to the editor",
            key(Action::SwitchLook),
            key(Action::Rewind)
        ),
        _ if game.phase() == Phase::Ready
            && let Some(why) = settings.slowed_by() =>
        {
            format!("{why}: the score will be marked as assisted")
        }
        // The original's title names its own keys, and cannot be written on.
        _ if game.phase() == Phase::Title
            && session.look(settings) == Look::Accurate
            && (*bindings != Bindings::default() || devices.on_gamepad) =>
        {
            format!(
                "{} start    {} steer    {fire} stars    {leave} menu",
                key(Action::Start),
                bindings.steering_hint(devices.on_gamepad)
            )
        }
        _ if !game.is_race() && game.tick_length().mul_f64(game.ticks() as f64).as_secs() < 12 => {
            format!(
                "{} move    {fire} fire    {} second button    {leave} menu",
                bindings.steering_hint(devices.on_gamepad),
                key(Action::Second)
            )
        }
        _ => return None,
    })
}

fn write_status(
    strip: Single<&mut Node, With<Strip>>,
    words: Single<&mut Text, With<Words>>,
    session: Res<Session>,
    settings: Res<Settings>,
    devices: Res<Devices>,
    screen: Res<State<Screen>>,
) {
    let status = status(&session, &settings, &devices).filter(|_| *screen == Screen::Game);
    show(&mut strip.into_inner(), status.is_some());
    set_text(&mut words.into_inner(), &status.unwrap_or_default());
}

fn fill_track(
    track: Single<&mut Node, With<Track>>,
    played: Single<&mut Node, (With<Played>, Without<Track>)>,
    session: Res<Session>,
) {
    let watching = matches!(session.purpose, Purpose::Watch(_));
    show(&mut track.into_inner(), watching);
    if watching {
        let fraction = session.game().ticks() as f32 / session.timeline.keys().ticks().max(1) as f32;
        played.into_inner().map_unchanged(|node| &mut node.width).set_if_neq(percent(100.0 * fraction));
    }
}

/// Seeks to where the mouse is held on the strip.
fn scrub(
    strip: Single<(&ComputedNode, &UiGlobalTransform), With<Strip>>,
    track: Single<(&ComputedNode, &UiGlobalTransform), With<Track>>,
    window: Single<&Window>,
    canvas: Res<Canvas>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut session: ResMut<Session>,
    mut jumped: MessageWriter<Jumped>,
) {
    let down = mouse.pressed(MouseButton::Left) || mouse.just_pressed(MouseButton::Left);
    let pointer = canvas.pointer(&window).filter(|&pointer| down && strip.0.contains_point(*strip.1, pointer));
    if let (Purpose::Watch(_), Some(along)) =
        (&session.purpose, pointer.and_then(|pointer| track.0.normalize_point(*track.1, pointer)))
    {
        let tick = (f64::from(along.x) + 0.5) * session.timeline.keys().ticks() as f64;
        session.timeline.seek(tick as u64);
        jumped.write(Jumped);
    }
}
