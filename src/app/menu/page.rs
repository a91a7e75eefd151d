//! What a page of a menu is made of.

use std::sync::Arc;

use bevy::prelude::*;
use image::RgbaImage;
use strum::IntoEnumIterator;

use crate::app::input::Control;
use crate::pack::ClipName;

/// In view at once.
pub const MOST_ROWS: usize = 14;

pub type Act<T> = Arc<dyn Fn(&mut World, T) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Page {
    /// With none, the logo is shown.
    pub title: String,
    /// Lines above the rows, each perhaps with a picture.
    pub intro: Vec<(Option<ClipName>, String)>,
    pub rows: Vec<Row>,
    /// Takes typed text, and the four directions as arrows.
    pub typing: Option<Act<char>>,
    /// Takes the next key or button, whatever it is.
    pub capture: Option<Act<Control>>,
    pub lists_replays: bool,
}

impl Page {
    /// Makes the rows that can be in view with this one.
    pub fn make_rows_near(&mut self, cursor: usize) {
        let near = cursor.saturating_sub(MOST_ROWS)..self.rows.len().min(cursor + MOST_ROWS);
        for row in &mut self.rows[near] {
            if let Some(make) = row.deferred.take() {
                *row = make();
            }
        }
    }

    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), ..default() }
    }

    pub fn saying(mut self, line: impl Into<String>) -> Self {
        self.intro.push((None, line.into()));
        self
    }
}

/// A picture and some lines about the chosen row, shown beside the list.
#[derive(Default)]
pub struct Preview {
    pub picture: Option<RgbaImage>,
    pub lines: Vec<(String, Color)>,
}

#[derive(Clone, Default)]
pub struct Row {
    pub label: String,
    pub value: String,
    /// Shown at the foot of the page while the row is chosen.
    pub help: String,
    pub warning: bool,
    pub confirm: Option<Act<()>>,
    /// Is given -1 for left and 1 for right.
    pub adjust: Option<Act<i32>>,
    pub preview: Option<Arc<dyn Fn(&World) -> Preview + Send + Sync>>,
    /// Makes the row that this one stands in for.
    pub deferred: Option<Arc<dyn Fn() -> Row + Send + Sync>>,
}

impl Row {
    pub fn button(label: impl Into<String>, confirm: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self { label: label.into(), confirm: Some(Arc::new(move |world, ()| confirm(world))), ..default() }
    }

    pub fn link(label: impl Into<String>, page: impl Fn(&World) -> Page + Clone + Send + Sync + 'static) -> Self {
        Self::button(label, move |world| super::push(world, page.clone()))
    }

    /// It is made only when the cursor comes near, so a long list of slow rows opens as quickly as a short one.
    pub fn deferred(make: impl Fn() -> Self + Send + Sync + 'static) -> Self {
        Self { deferred: Some(Arc::new(make)), ..default() }
    }

    pub fn back() -> Self {
        Self::button("Back", super::back)
    }

    pub fn dial(
        label: impl Into<String>,
        value: impl ToString,
        adjust: impl Fn(&mut World, i32) + Send + Sync + 'static,
    ) -> Self {
        Self { label: label.into(), value: value.to_string(), ..default() }.adjust(adjust)
    }

    pub fn adjust(self, adjust: impl Fn(&mut World, i32) + Send + Sync + 'static) -> Self {
        Self { adjust: Some(Arc::new(adjust)), ..self }
    }

    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn preview(self, preview: impl Fn(&World) -> Preview + Send + Sync + 'static) -> Self {
        Self { preview: Some(Arc::new(preview)), ..self }
    }
}

/// The choice `by` places on from `now`, going round.
pub fn cycle<T: IntoEnumIterator + PartialEq + Copy>(now: T, by: i32) -> T {
    let all: Vec<T> = T::iter().collect();
    let index = all.iter().position(|&choice| choice == now).unwrap_or(0) as i32;
    all[(index + by).rem_euclid(all.len() as i32) as usize]
}
