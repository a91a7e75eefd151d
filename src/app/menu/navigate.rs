//! Keyboard, gamepad and mouse in the menus. Arrows, Enter and Escape always work, whatever is bound.

use std::time::Duration;

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;

use super::view::{Arrow, PAGE, Pager, RowNode};
use super::{Menu, back, rebuild};
use crate::app::audio::MenuCue;
use crate::app::display::Canvas;
use crate::app::input::{Action, Control, Devices};
use crate::app::storage::Settings;
use crate::app::{Screen, Step};

const REPEAT_AFTER: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(70);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.run_if(in_state(Screen::Menu)).in_set(Step::React));
}

pub fn mouse_plugin(app: &mut App) {
    app.add_systems(Update, read_mouse.run_if(in_state(Screen::Menu)).after(read_keys).in_set(Step::React));
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    /// By one row, going round.
    Cursor(isize),
    Scroll(isize),
    Point(usize),
    Adjust(i32),
    Confirm,
    Back,
    Type(char),
    Capture(Control),
}

fn meaning(control: Control, settings: &Settings, typing: bool) -> Option<Move> {
    use {GamepadButton as B, KeyCode as K};
    let action = match control {
        Control::Key(K::ArrowUp) | Control::Button(B::DPadUp) => Action::Up,
        Control::Key(K::ArrowDown) | Control::Button(B::DPadDown) => Action::Down,
        Control::Key(K::ArrowLeft) | Control::Button(B::DPadLeft) => Action::Left,
        Control::Key(K::ArrowRight) | Control::Button(B::DPadRight) => Action::Right,
        Control::Key(K::Enter | K::NumpadEnter) | Control::Button(B::South) => Action::Start,
        Control::Key(K::Escape) | Control::Button(B::East) => Action::Pause,
        Control::Key(K::PageUp) => return Some(Move::Scroll(-PAGE)),
        Control::Key(K::PageDown) => return Some(Move::Scroll(PAGE)),
        Control::Key(K::Backspace) if typing => return Some(Move::Type('←')),
        Control::Key(_) if typing => return None,
        _ => settings.bindings.actions(control).next()?,
    };
    Some(match action {
        Action::Up | Action::Right | Action::Down | Action::Left if typing => {
            Move::Type(['↑', '→', '↓', '←'][action as usize])
        }
        Action::Pause if typing => Move::Confirm,
        Action::Up => Move::Cursor(-1),
        Action::Down => Move::Cursor(1),
        Action::Left => Move::Adjust(-1),
        Action::Right => Move::Adjust(1),
        Action::Start | Action::Fire => Move::Confirm,
        Action::Pause => Move::Back,
        _ => return None,
    })
}

fn read_keys(
    mut commands: Commands,
    mut repeat: Local<Option<(Control, Duration)>>,
    menu: Res<Menu>,
    devices: Res<Devices>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let typing = menu.page.typing.is_some();
    let mut moves: Vec<Move> = devices.typed.chars().filter(|c| typing && !c.is_control()).map(Move::Type).collect();
    match devices.fresh.first() {
        Some(&control) if menu.page.capture.is_some() => moves.push(Move::Capture(control)),
        _ => moves.extend(devices.fresh.iter().filter_map(|&control| meaning(control, &settings, typing))),
    }
    if let Some(&control) = devices.fresh.last() {
        *repeat = menu.page.capture.is_none().then_some((control, time.elapsed() + REPEAT_AFTER));
    }
    repeat.take_if(|(control, _)| !devices.held.contains(control));
    if let Some((control, due)) = repeat.as_mut().filter(|(_, due)| *due <= time.elapsed()) {
        *due = time.elapsed() + REPEAT_EVERY;
        moves.extend(meaning(*control, &settings, typing).filter(|held| !matches!(held, Move::Confirm | Move::Back)));
    }
    moves.into_iter().for_each(|made| commands.queue(move |world: &mut World| make(world, made)));
}

fn read_mouse(
    mut commands: Commands,
    mut moved: MessageReader<CursorMoved>,
    rows: Query<(&RowNode, &ComputedNode, &UiGlobalTransform)>,
    arrows: Query<(&Arrow, &ComputedNode, &UiGlobalTransform)>,
    pagers: Query<(&Pager, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
    canvas: Res<Canvas>,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
) {
    let pointer = canvas.pointer(&window);
    let under = |node: &ComputedNode, transform: &UiGlobalTransform| {
        pointer.is_some_and(|pointer| node.contains_point(*transform, pointer))
    };
    let row = rows.iter().find(|(_, node, transform)| under(node, transform)).map(|(row, ..)| Move::Point(row.0));
    let arrow =
        arrows.iter().find(|(_, node, transform)| under(node, transform)).map(|(arrow, ..)| Move::Adjust(arrow.0));
    let pager =
        pagers.iter().find(|(_, node, transform)| under(node, transform)).map(|(pager, ..)| Move::Scroll(pager.0));
    let clicked = buttons.just_pressed(MouseButton::Left) && row.is_some();
    // A window that opens under a resting mouse is told of it once, and that is not a move.
    let stirred = moved.read().any(|event| event.delta.is_some_and(|delta| delta != Vec2::ZERO));
    let moves = [
        row.filter(|_| clicked || stirred),
        clicked.then_some(arrow.unwrap_or(Move::Confirm)),
        pager.filter(|_| buttons.just_pressed(MouseButton::Left)),
        buttons.just_pressed(MouseButton::Right).then_some(Move::Back),
        (scroll.delta.y != 0.0).then_some(Move::Scroll(-scroll.delta.y.signum() as isize)),
    ];
    moves.into_iter().flatten().for_each(|made| commands.queue(move |world: &mut World| make(world, made)));
}

fn make(world: &mut World, made: Move) {
    // An earlier move in this frame has left the menu.
    if matches!(world.resource::<NextState<Screen>>(), NextState::Pending(Screen::Game | Screen::Editor)) {
        return;
    }
    let menu = world.resource::<Menu>();
    let (cursor, page) = (menu.cursor(), &menu.page);
    let (row, rows) = (page.rows.get(cursor).cloned().unwrap_or_default(), page.rows.len().max(1));
    let (typing, capture) = (page.typing.clone(), page.capture.clone());
    let cue = match made {
        Move::Point(row) if row == cursor => return,
        Move::Point(row) => return point(world, row),
        Move::Cursor(by) => return point(world, (cursor + rows).saturating_add_signed(by) % rows),
        Move::Scroll(by) => return point(world, cursor.saturating_add_signed(by)),
        Move::Back => {
            back(world);
            world.write_message(MenuCue::Back);
            return;
        }
        Move::Adjust(by) => row.adjust.map(|adjust| adjust(world, by)).map(|()| MenuCue::Move),
        Move::Confirm if row.confirm.is_none() => return make(world, Move::Adjust(1)),
        Move::Confirm => row.confirm.map(|confirm| confirm(world, ())).map(|()| MenuCue::Choose),
        Move::Type(letter) => typing.map(|typing| typing(world, letter)).map(|()| MenuCue::Move),
        Move::Capture(control) => capture.map(|capture| capture(world, control)).map(|()| MenuCue::Choose),
    };
    if let Some(cue) = cue {
        world.write_message(cue);
        rebuild(world);
    }
}

fn point(world: &mut World, row: usize) {
    world.resource_mut::<Menu>().move_to(row);
    world.write_message(MenuCue::Move);
}
