//! The panel on the right: the rat's view, test play, the checks and the autopilot.

use bevy_egui::egui::{self, Button, Color32, DragValue, RichText, Sense, Ui, Vec2};
use strum::IntoEnumIterator;

use super::commands::Command;
use super::{Desk, heading, paint};
use crate::app::editor::orders::Order;
use crate::app::editor::prover::Prover;
use crate::app::enhanced::VIEW_SIDE;
use crate::app::skin;
use crate::app::storage::Look;
use crate::game::autopilot::RoundResult;

const GOOD: Color32 = Color32::from_rgb(0x6F, 0xD6, 0x6A);
const MOST_LISTED: usize = 50;

impl Desk<'_> {
    pub fn side(&mut self, ui: &mut Ui) {
        heading(ui, "What the rat sees");
        let (response, painter) = ui.allocate_painter(Vec2::splat(VIEW_SIDE as f32), Sense::hover());
        self.pictures.view(&painter, response.rect, self.editor.maze(), self.view.cursor);
        heading(ui, "Test");
        self.test(ui);
        heading(ui, "Checks");
        egui::ScrollArea::vertical().id_salt("checks").max_height(120.0).show(ui, |ui| self.checks(ui));
        heading(ui, "Can it be won?");
        self.proof(ui);
    }

    fn test(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.button(ui, Command::Play, true);
            self.button(ui, Command::PlayFromCursor, false);
        });
        ui.horizontal(|ui| {
            let round = &mut self.editor.round;
            ui.label("Round");
            if ui.small_button("-").clicked() && *round > 1 {
                *round -= 1;
            }
            ui.add(DragValue::new(round).range(1..=99).speed(0.1))
                .on_hover_text("Rounds 3, 7, 11 and 15 are SPEED RUNs, with a cat on every post");
            if ui.small_button("+").clicked() {
                *round += 1;
            }
            for look in Look::iter() {
                ui.selectable_value(&mut self.settings.look, look, look.to_string());
            }
        });
    }

    fn checks(&mut self, ui: &mut Ui) {
        let findings = &self.editor.review.findings;
        if self.editor.review.rulebook.is_some() {
            ui.colored_label(GOOD, if findings.is_empty() { "✔ Playable, with no faults" } else { "✔ Playable, but:" });
        }
        for finding in findings.iter().take(MOST_LISTED) {
            let (message, cure) = finding.explain();
            let colour =
                if finding.problem.is_error() { Color32::from_rgb(0xFF, 0xA0, 0xA0) } else { paint(skin::GOLD) };
            let place = finding
                .cells
                .first()
                .map_or(String::new(), |cell| format!(" (column {}, row {})", cell.column + 1, cell.row + 1));
            let clicked = ui
                .add(Button::new(RichText::new(message + place.as_str()).color(colour)).wrap())
                .on_hover_text(cure)
                .clicked();
            if clicked && let Some(&cell) = finding.cells.first() {
                self.view.go_to(cell);
            }
        }
        if findings.len() > MOST_LISTED {
            ui.label(format!("and {} more", findings.len() - MOST_LISTED));
        }
    }

    fn proof(&mut self, ui: &mut Ui) {
        let (rulebook, prover) = (&self.editor.review.rulebook, &mut self.editor.prover);
        let marks = |book: &crate::pack::Rulebook| book.mazes()[0].maze().marks.clone();
        prover.take_if(|prover| marks(&prover.rulebook) != self.editor.review.maze.marks);
        let Some((rounds, finished)) =
            prover.as_ref().map(|prover| prover.findings()).map(|found| (found.rounds.clone(), found.keys.is_some()))
        else {
            let asked = ui
                .add_enabled(rulebook.is_some(), Button::new("Ask the autopilot"))
                .on_hover_text("It plays all fifteen rounds, in the background");
            *prover = rulebook.clone().filter(|_| asked.clicked()).map(Prover::start);
            return;
        };
        ui.horizontal_wrapped(|ui| {
            match rounds.last().and_then(|round| Some((round.round, round.failure.as_ref()?))) {
                _ if !finished => {
                    ui.label(format!("Playing round {}…", rounds.len() + 1));
                    prover.take_if(|_| ui.button("Cancel").clicked());
                }
                None => _ = ui.colored_label(GOOD, "✔ Yes. Click a round to watch from there"),
                Some((round, failure)) => {
                    ui.colored_label(
                        paint(skin::RED),
                        format!("It failed in round {round}, with {} cheese left", failure.cheese_left),
                    );
                    if ui.button("Show where").clicked() {
                        self.view.go_to(failure.cell);
                    }
                }
            }
        });
        if std::mem::replace(&mut self.view.rounds_shown, (rounds.len(), finished)) != (rounds.len(), finished) {
            ui.ctx().request_repaint();
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for result in &rounds {
                let RoundResult { round, score, lives_lost, time_to_spare, .. } = result;
                let colour = if result.failure.is_some() {
                    paint(skin::RED)
                } else if *lives_lost > 0 {
                    paint(skin::GOLD)
                } else {
                    GOOD
                };
                let tip =
                    format!("Round {round}: score {score}, lives lost {lives_lost}, TIME to spare {time_to_spare}");
                if ui
                    .add(Button::new(RichText::new(round.to_string()).color(colour)).min_size(egui::vec2(33.0, 0.0)))
                    .on_hover_text(tip)
                    .clicked()
                    && finished
                {
                    self.orders.push(Order::Watch(result.first_tick));
                }
            }
        });
    }
}
