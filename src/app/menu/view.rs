//! Draws the page on show.

use bevy::prelude::*;

use super::Menu;
use super::page::{MOST_ROWS, Page, Preview, Row};
use crate::app::display::{Redraw, Shown, to_image};
use crate::app::input::Devices;
use crate::app::nodes::{column, covering, legible, row};
use crate::app::overlay::Tier;
use crate::app::session::{Purpose, Session};
use crate::app::skin::{GOLD, INK, MUTED, NIGHT, PLUM, RED, Skin};
use crate::app::{Screen, Step};
use crate::pack::ClipName;
use crate::race::Phase;

const ROW_HEIGHT: i32 = 16;
const FOOT_HEIGHT: i32 = 32;
pub const PAGE: isize = 10;
const PREVIEW_WIDTH: i32 = 184;

pub fn plugin(app: &mut App) {
    let outdated = resource_changed::<Menu>
        .or_eager(resource_changed::<Skin>)
        .or_eager(state_changed::<Screen>)
        .or_eager(resource_changed::<Shown>)
        .or_eager(device_changed);
    app.add_systems(Update, draw.run_if(outdated).in_set(Step::Draw));
}

/// It remembers the first row in view, so that a long list scrolls only when it must.
#[derive(Component)]
struct Root(usize);

#[derive(Component)]
pub struct RowNode(pub usize);

#[derive(Component)]
pub struct Arrow(pub i32);

/// It moves the cursor by so many rows.
#[derive(Component)]
pub struct Pager(pub isize);

fn device_changed(devices: Res<Devices>, mut before: Local<bool>) -> bool {
    std::mem::replace(&mut *before, devices.on_gamepad) != devices.on_gamepad
}

fn draw(world: &mut World) {
    let old = world.query::<(Entity, &Root)>().single(world).map(|(entity, root)| (entity, root.0)).ok();
    if let Some((entity, _)) = old {
        world.despawn(entity);
    }
    world.resource_mut::<Redraw>().request();
    if *world.resource::<State<Screen>>() != Screen::Menu {
        return;
    }
    let menu = world.resource::<Menu>();
    let (page, cursor) = (menu.page.clone(), menu.cursor());
    let first = old
        .map_or(0, |(_, first)| first)
        .clamp((cursor + 1).saturating_sub(MOST_ROWS), cursor)
        .min(page.rows.len().saturating_sub(MOST_ROWS));
    let has_previews = page.rows.iter().any(|row| row.preview.is_some());
    let preview =
        has_previews.then(|| page.rows[cursor].preview.as_ref().map(|preview| preview(world)).unwrap_or_default());
    let preview = preview.map(|Preview { picture, lines }| {
        (picture.map(|picture| world.resource_mut::<Assets<Image>>().add(to_image(picture))), lines)
    });
    let session = world.resource::<Session>();
    // The enhanced title is words too, which would show through.
    let on_title = session.game().phase() == Phase::Title && !world.resource::<Shown>().accurate;
    let over_a_game = !matches!(session.purpose, Purpose::Idle) && !on_title;
    let keys = match world.resource::<Devices>() {
        Devices { claimed: true, .. } => "",
        Devices { on_gamepad: true, .. } => "D-pad choose    (A) select    (B) back",
        _ => "↑↓ choose    ←→ change    Enter select    Esc back",
    };

    // Lending it through `resource_scope` would mark it as changed, and so draw this again for ever.
    let skin = world.resource::<Skin>().clone();
    let mut root = world.spawn((
        Root(first),
        Tier::Menu.root(Node { padding: UiRect::bottom(px(FOOT_HEIGHT)), ..covering(column(5)) }),
    ));
    if over_a_game {
        root.insert(BackgroundColor(NIGHT.with_alpha(0.8)));
    } else {
        root.insert(skin.backdrop());
    }
    root.with_children(|root| {
        if page.title.is_empty() {
            root.spawn(skin.picture(ClipName::Logo));
        }
        let card = Node { padding: UiRect::axes(px(10), px(9)), ..column(4) };
        root.spawn((card, skin.sliced(ClipName::Card))).with_children(|card| {
            spawn_heading(card, &skin, &page);
            card.spawn(Node { align_items: AlignItems::Start, ..row(8) }).with_children(|body| {
                spawn_rows(body, &skin, &page, first, cursor, has_previews);
                if let Some((picture, lines)) = preview {
                    spawn_preview(body, &skin, picture, &lines);
                }
            });
        });
        let chosen = page.rows.get(cursor).cloned().unwrap_or_default();
        let foot = Node {
            position_type: PositionType::Absolute,
            bottom: px(0),
            width: percent(100),
            padding: UiRect::axes(px(8), px(3)),
            ..column(1)
        };
        let help = skin.heading(&clipped(&chosen.help, 130), 1, if chosen.warning { RED } else { INK });
        root.spawn((foot, BackgroundColor(NIGHT), children![help, skin.heading(keys, 1, MUTED)]));
    });
}

fn spawn_heading(card: &mut ChildSpawner, skin: &Skin, page: &Page) {
    if !page.title.is_empty() {
        card.spawn(skin.heading(&clipped(&page.title, 30), 2, GOLD));
    }
    for (picture, line) in &page.intro {
        let Some(clip) = picture else {
            card.spawn((Node { max_width: px(420), ..default() }, skin.heading(line, 1, INK)));
            continue;
        };
        let frame = Node { width: px(36), height: px(28), flex_shrink: 0.0, ..row(0) };
        card.spawn((
            Node { width: px(430), justify_content: JustifyContent::Start, ..row(8) },
            children![(frame, children![skin.picture(*clip)]), skin.text(line, 1, INK)],
        ));
    }
}

fn spawn_rows(body: &mut ChildSpawner, skin: &Skin, page: &Page, first: usize, cursor: usize, beside_preview: bool) {
    let longest =
        |row: &Row| row.label.chars().count() + row.value.chars().count() + if row.adjust.is_some() { 8 } else { 2 };
    let has_dials = page.rows.iter().any(|row| row.adjust.is_some());
    let letters = if beside_preview {
        34
    } else {
        page.rows.iter().map(longest).max().unwrap_or(0).clamp(if has_dials { 44 } else { 26 }, 58)
    };
    let width = letters * 7 + 10;
    body.spawn(Node { width: px(width as u32), ..column(0) }).with_children(|list| {
        for (index, item) in page.rows.iter().enumerate().skip(first).take(MOST_ROWS) {
            spawn_row(list, skin, index, item, index == cursor, letters);
        }
        if page.rows.len() > MOST_ROWS {
            let pager =
                |by: isize, sign| (Pager(by), Node { width: px(32), ..row(0) }, children![skin.text(sign, 1, MUTED)]);
            let place = skin.text(&format!("{} of {}", cursor + 1, page.rows.len()), 1, MUTED);
            list.spawn((row(0), children![pager(-PAGE, "↑"), place, pager(PAGE, "↓")]));
        }
    });
}

fn spawn_row(list: &mut ChildSpawner, skin: &Skin, index: usize, item: &Row, chosen: bool, letters: usize) {
    let node = Node {
        width: percent(100),
        height: px(ROW_HEIGHT),
        padding: UiRect::new(px(6), px(6), px(1), px(0)),
        ..row(0)
    };
    let (ground, label_ink, value_ink, arrow_ink) =
        if chosen { (PLUM, GOLD, INK, GOLD) } else { (Color::NONE, INK, MUTED, PLUM) };
    let label = clipped(&item.label, letters.saturating_sub(item.value.chars().count() + 1).max(12));
    let room = letters - item.label.chars().count().min(11) - 1;
    let value = skin.text(&clipped(&item.value, room), 1, if item.warning { RED } else { value_ink });
    let arrow = |by: i32, sign| (Arrow(by), Node { width: px(16), ..row(0) }, children![skin.text(sign, 1, arrow_ink)]);

    let mut line = list.spawn((RowNode(index), node, BackgroundColor(ground)));
    line.with_child((Node { flex_grow: 1.0, ..default() }, skin.text(&label, 1, label_ink), TextLayout::no_wrap()));
    if item.adjust.is_some() {
        line.with_child(arrow(-1, "←")).with_child((Arrow(1), value, TextLayout::no_wrap())).with_child(arrow(1, "→"));
    } else {
        line.with_child((value, TextLayout::no_wrap()));
    }
}

fn spawn_preview(body: &mut ChildSpawner, skin: &Skin, picture: Option<Handle<Image>>, lines: &[(String, Color)]) {
    let pane = Node {
        width: px(PREVIEW_WIDTH),
        height: px(ROW_HEIGHT * MOST_ROWS as i32 + 12),
        padding: UiRect::all(px(6)),
        overflow: Overflow::clip(),
        ..column(3)
    };
    body.spawn((Node { justify_content: JustifyContent::Start, ..pane }, BackgroundColor(NIGHT))).with_children(
        |pane| {
            if let Some(picture) = picture {
                pane.spawn((Node { flex_shrink: 0.0, ..default() }, ImageNode::new(picture)));
            }
            for (line, colour) in lines {
                let node = Node { width: percent(100), flex_shrink: 0.0, ..default() };
                pane.spawn((
                    node,
                    skin.text(line, 1, *colour),
                    TextLayout::new(Justify::Center, LineBreak::WordOrCharacter),
                ));
            }
        },
    );
}

fn clipped(text: &str, letters: usize) -> String {
    let text = legible(&text.replace('\n', " "));
    if text.chars().count() > letters { text.chars().take(letters - 1).chain(['…']).collect() } else { text }
}
