//! The editor's widgets.

mod browser;
mod canvas;
mod commands;
mod dialogs;
mod menu_bar;
mod painting;
mod pictures;
mod side;
mod toolbox;

use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, LayerId, RichText, Ui, UiBuilder};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, EguiTextureHandle};
use bevy_egui::{EguiInput, EguiInputSet, EguiPreUpdateSet};

use super::Editor;
use super::orders::Order;
use crate::app::Screen;
use crate::app::display::Redraw;
use crate::app::overlay::Notices;
use crate::app::skin::{self, Skin};
use crate::app::storage::{Folders, Scribe, Settings};
use canvas::View;
use pictures::Pictures;

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());
    let mut egui = app.world_mut().resource_mut::<EguiGlobalSettings>();
    // The game itself never pays for a context.
    egui.auto_create_primary_context = false;
    egui.input_system_settings.run_write_modifiers_keys_state_system = false;
    app.add_systems(
        PreUpdate,
        drop_repeated_modifiers.after(EguiInputSet::WriteEguiEvents).in_set(EguiPreUpdateSet::ProcessInput),
    );
    app.add_systems(PreUpdate, read_modifiers.after(bevy::input::InputSystems).in_set(EguiInputSet::InitReading));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Editor)).run_if(resource_exists::<Editor>));
}

/// bevy_egui's own system misses a modifier that is let go in the same frame as its key is pressed.
fn read_modifiers(mut modifiers: ResMut<ModifierKeysState>, keys: Res<ButtonInput<Key>>) {
    let down = |key: Key| keys.pressed(key.clone()) || keys.just_released(key);
    (modifiers.shift, modifiers.ctrl) = (down(Key::Shift), down(Key::Control));
    (modifiers.alt, modifiers.win) = (down(Key::Alt), down(Key::Super));
}

/// bevy_egui reports the modifiers in every frame, and egui takes any event as a reason to draw again.
fn drop_repeated_modifiers(mut inputs: Query<&mut EguiInput>, mut before: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *before, *now) == *now));
    }
}

/// All that the widgets work with.
struct Desk<'a> {
    editor: &'a mut Editor,
    view: &'a mut View,
    settings: &'a mut Settings,
    folders: &'a Folders,
    notices: &'a Notices,
    scribe: &'a Scribe,
    pictures: Pictures<'a>,
    orders: Vec<Order>,
}

fn paint(colour: Color) -> Color32 {
    let [red, green, blue, _] = colour.to_srgba().to_u8_array();
    Color32::from_rgb(red, green, blue)
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong().size(15.0).color(paint(skin::GOLD)));
}

fn set_style(style: &mut egui::Style) {
    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::dark();
    (visuals.panel_fill, visuals.window_fill) =
        (Color32::from_rgb(0x24, 0x1D, 0x33), Color32::from_rgb(0x2C, 0x24, 0x3F));
    (visuals.extreme_bg_color, visuals.selection.bg_fill) = (paint(skin::NIGHT), Color32::from_rgb(0x63, 0x45, 0xA8));
    visuals.selection.stroke.color = Color32::WHITE;
    (visuals.widgets.inactive.weak_bg_fill, visuals.widgets.inactive.bg_fill) =
        (Color32::from_rgb(0x3A, 0x2F, 0x54), paint(skin::PLUM));
    (visuals.widgets.noninteractive.fg_stroke.color, visuals.widgets.inactive.fg_stroke.color) =
        (Color32::from_rgb(0xD0, 0xC8, 0xE0), paint(skin::INK));
    visuals.weak_text_color = Some(paint(skin::MUTED));
    // A blinking caret would keep the window drawing.
    visuals.text_cursor.blink = false;
    (style.spacing.button_padding, style.spacing.item_spacing) = (egui::vec2(8.0, 3.0), egui::vec2(6.0, 4.0));
    (style.interaction.selectable_labels, style.interaction.tooltip_delay) = (false, 0.3);
}

fn draw(
    mut orders: MessageWriter<Order>,
    mut contexts: EguiContexts,
    mut view: Local<View>,
    mut editor: ResMut<Editor>,
    mut settings: ResMut<Settings>,
    mut redraw: ResMut<Redraw>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    scribe: Res<Scribe>,
    skin: Res<Skin>,
    mut last_notice: Local<Option<crate::app::overlay::Notice>>,
) -> Result {
    let pictures = Pictures::new(&skin, |image| contexts.add_image(EguiTextureHandle::Weak(image.id())));
    let context = contexts.ctx_mut()?.clone();
    if editor.is_added() {
        context.all_styles_mut(set_style);
        *view = View::default();
    }
    let mut chosen = settings.clone();
    let mut desk = Desk {
        editor: &mut editor,
        view: &mut view,
        settings: &mut chosen,
        folders: &folders,
        notices: &notices,
        scribe: &scribe,
        pictures,
        orders: Vec::new(),
    };

    let ui = &mut Ui::new(
        context.clone(),
        "editor".into(),
        UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect()),
    );
    desk.read_shortcuts(&context);
    egui::Panel::top("menus").show(ui, |ui| desk.menu_bar(ui));
    egui::Panel::bottom("status").show(ui, |ui| desk.status_bar(ui));
    egui::Panel::left("tools")
        .exact_size(230.0)
        .resizable(false)
        .show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| desk.toolbox(ui)));
    egui::Panel::right("side")
        .exact_size(320.0)
        .resizable(false)
        .show(ui, |ui| egui::ScrollArea::vertical().show(ui, |ui| desk.side(ui)));
    egui::CentralPanel::default().frame(egui::Frame::new().fill(paint(skin::NIGHT))).show(ui, |ui| desk.canvas(ui));
    desk.dialog(&context);
    desk.editor.review();

    if !desk.orders.is_empty() {
        desk.view.spotlight = None;
        orders.write_batch(desk.orders);
        redraw.request();
    }
    settings.set_if_neq(chosen);
    if context.has_requested_repaint() || std::mem::replace(&mut *last_notice, notices.current()) != *last_notice {
        redraw.request();
    }
    Ok(())
}

impl Desk<'_> {
    fn status_bar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            let place = self
                .view
                .hovered
                .map_or(String::new(), |cell| format!("column {}, row {}", cell.column + 1, cell.row + 1));
            ui.add_sized([130.0, 18.0], egui::Label::new(place));
            ui.separator();
            match self.notices.current() {
                Some(notice) => {
                    for (line, colour) in notice.lines() {
                        ui.colored_label(paint(colour), line);
                    }
                }
                None if self.view.picking_start => {
                    _ = ui.colored_label(paint(skin::GOLD), "Click the cell to play from.")
                }
                None => _ = ui.label(toolbox::about(self.editor.bench.tool).2),
            }
        });
    }
}
