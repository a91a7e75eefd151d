//! Small helpers for laying out and changing the nodes of the canvas.

use bevy::prelude::*;

/// Text in any script, spelt with the letters that the font has.
pub fn legible(text: &str) -> String {
    let spell = |c: char| match c {
        ' '..='~' | '\n' | '×' | '←'..='↓' | '…' => c.to_string(),
        _ => deunicode::deunicode_char(c).unwrap_or("?").to_owned(),
    };
    text.chars().map(spell).collect()
}

/// Changes a text only if it differs, since each change lays it out again.
pub fn set_text(text: &mut Mut<Text>, wanted: &str) {
    text.reborrow().map_unchanged(|text| &mut text.0).set_if_neq(legible(wanted));
}

pub fn show(node: &mut Mut<Node>, shown: bool) {
    node.reborrow().map_unchanged(|node| &mut node.display).set_if_neq(if shown {
        Display::Flex
    } else {
        Display::None
    });
}

pub fn column(gap: i32) -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        row_gap: px(gap),
        ..default()
    }
}

pub fn row(gap: i32) -> Node {
    Node { flex_direction: FlexDirection::Row, column_gap: px(gap), ..column(0) }
}

/// Over the whole of its parent.
pub fn covering(node: Node) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(0),
        top: px(0),
        width: percent(100),
        height: percent(100),
        ..node
    }
}
