//! What is shown over the view: a strip of news along its foot, the SPEED RUN banner and GAME OVER.

use bevy::prelude::*;

use super::moment::Moment;
use super::{Part, VIEW_SIDE};
use crate::app::nodes::{column, covering, set_text, show};
use crate::app::session::{Jumped, Session, Ticked};
use crate::app::skin::{CYAN, GOLD, INK, NIGHT, PLUM, RED, Skin};
use crate::app::storage::Settings;
use crate::game::Game;
use crate::pack::{ClipName, Phrase};
use crate::race::{Cue, Phase};

const NEWS_TICKS: u64 = 100;
const FADE_TICKS: f32 = 14.0;
const STREAKS: u32 = 14;
const VIEW: f32 = VIEW_SIDE as f32;

pub fn plugin(app: &mut App) {
    app.init_resource::<News>().add_observer(gather_news);
    app.add_systems(
        Update,
        (|mut news: ResMut<News>| *news = News::default()).run_if(on_message::<Jumped>).in_set(Part::Build),
    );
    app.add_systems(Update, (write_signs, draw_veil, run_banner).in_set(Part::Animate));
}

/// What has lately happened that the game's state does not show.
#[derive(Resource, Default)]
struct News {
    flash: Option<(Phrase, Color, u64)>,
    score_when_cleared: Option<u32>,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Sign {
    Strip,
    Banner,
    GameOver,
}

#[derive(Component, Clone, Copy)]
enum Line {
    Heading(Sign),
    Detail(Sign),
}

/// Darkens or tints the whole view.
#[derive(Component)]
struct Veil;

/// Something that crosses the banner.
#[derive(Component)]
enum Racer {
    Streak(u32),
    RedRat(u32),
    Words,
}

pub fn spawn(view: &mut ChildSpawnerCommands, skin: &Skin) {
    let lines = |sign, heading_size, detail_size| {
        (
            (Line::Heading(sign), skin.heading("", heading_size, GOLD)),
            (Line::Detail(sign), skin.heading("", detail_size, INK)),
        )
    };
    let at = |top: f32| Node { position_type: PositionType::Absolute, left: px(0), top: px(top), ..default() };
    view.spawn((Veil, covering(default()), BackgroundColor(Color::NONE)));

    let (heading, detail) = lines(Sign::Strip, 2, 1);
    let strip = Node {
        position_type: PositionType::Absolute,
        bottom: px(0),
        width: percent(100),
        padding: UiRect::vertical(px(4)),
        ..column(0)
    };
    view.spawn((Sign::Strip, strip, children![heading, detail]));

    let (heading, detail) = lines(Sign::GameOver, 3, 1);
    view.spawn((Sign::GameOver, covering(column(6)), children![skin.picture(ClipName::GameOver), heading, detail]));

    view.spawn((Sign::Banner, covering(default()), BackgroundColor(PLUM))).with_children(|banner| {
        for streak in 0..STREAKS {
            let node = Node { width: px(30 + streak * 37 % 50), height: px(2), ..at((10 + streak * 20) as f32) };
            banner.spawn((Racer::Streak(streak), node, BackgroundColor(INK.with_alpha(0.08))));
        }
        let (heading, detail) = lines(Sign::Banner, 4, 2);
        banner.spawn((
            Racer::Words,
            Node { padding: UiRect::bottom(px(50)), ..covering(column(0)) },
            children![heading, detail],
        ));
        for runner in 0..4 {
            banner.spawn((Racer::RedRat(runner), at(176.0 + (runner % 2 * 16) as f32), skin.image(ClipName::RedRat)));
        }
    });
}

fn gather_news(_: On<Ticked>, mut news: ResMut<News>, session: Res<Session>) {
    let game = session.game();
    let flash = |phrase, colour| Some((phrase, colour, game.ticks() + NEWS_TICKS));
    for cue in game.cues() {
        match cue {
            Cue::BonusRat => news.flash = flash(Phrase::BonusRat, CYAN),
            Cue::TimeLow if game.phase() == Phase::Play => news.flash = flash(Phrase::Hurry, RED),
            Cue::TimeSpent if game.phase() == Phase::Play && game.life().time == 0 => {
                news.flash = flash(Phrase::TimeOut, RED)
            }
            Cue::Entered(Phase::Cleared) => news.score_when_cleared = Some(game.standing().score),
            Cue::NewLife => *news = News::default(),
            _ => {}
        }
    }
}

/// The sign for this moment, with its heading, the heading's colour, and its detail.
fn sign(game: &Game, news: &News) -> Option<(Sign, String, Color, String)> {
    let (standing, book) = (game.standing(), game.rulebook());
    let text = |phrase| book.texts.get(phrase).split_whitespace().collect::<Vec<_>>().join(" ");
    let round = format!("{} {}", text(Phrase::Round), standing.round);
    let flash = news.flash.filter(|&(.., until)| game.ticks() < until);
    Some(match (game.phase(), flash) {
        (Phase::Over, _) => {
            let detail = format!("{} {}     {round}", text(Phrase::Score), standing.score);
            (Sign::GameOver, format!("{} {}", text(Phrase::Game), text(Phrase::Over)), RED, detail)
        }
        (Phase::Banner, _) => (
            Sign::Banner,
            text(Phrase::SpeedRun),
            GOLD,
            format!("{} {}", text(Phrase::Number), book.speed_runs_through(standing.round)),
        ),
        (Phase::FanfareEnd | Phase::Ready, _) => (Sign::Strip, text(Phrase::Ready), GOLD, round),
        (Phase::Caught, _) => return None,
        (_, Some((phrase, colour, _))) => (Sign::Strip, text(phrase), colour, String::new()),
        (Phase::Cleared, _) => (Sign::Strip, text(Phrase::Cleared), GOLD, round),
        (Phase::Bonus | Phase::Rest, _) => {
            let bonus = |before| {
                format!(
                    "{} +{}",
                    text(Phrase::Time).trim_end_matches([' ', ':']),
                    standing.score.saturating_sub(before)
                )
            };
            (Sign::Strip, text(Phrase::Cleared), GOLD, news.score_when_cleared.map_or(round, bonus))
        }
        _ => return None,
    })
}

fn write_signs(
    mut signs: Query<(&Sign, &mut Node, &mut BackgroundColor), Without<Line>>,
    mut lines: Query<(&Line, &mut Text, &mut TextColor, &mut Node)>,
    session: Res<Session>,
    news: Res<News>,
) {
    let wanted = sign(session.game(), &news);
    for (&sign, mut node, mut ground) in &mut signs {
        show(&mut node, wanted.as_ref().is_some_and(|wanted| wanted.0 == sign));
        if sign == Sign::Strip {
            // In play it must not hide a row of the maze.
            let alpha = if session.game().phase() == Phase::Play { 0.0 } else { 0.985 };
            ground.set_if_neq(BackgroundColor(NIGHT.with_alpha(alpha)));
        }
    }
    let Some((shown, heading, colour, detail)) = wanted else { return };
    for (line, mut text, mut text_colour, mut node) in &mut lines {
        // Each size of text that is written costs an atlas, even where it is hidden.
        let (words, colour) = match *line {
            Line::Heading(sign) if sign == shown => (&heading, colour),
            Line::Detail(sign) if sign == shown => (&detail, INK),
            _ => continue,
        };
        set_text(&mut text, words);
        text_colour.set_if_neq(TextColor(colour));
        show(&mut node, !words.is_empty());
    }
}

fn draw_veil(
    veil: Single<&mut BackgroundColor, With<Veil>>,
    session: Res<Session>,
    moment: Res<Moment>,
    settings: Res<Settings>,
) {
    let (game, ticks) = (session.game(), moment.phase_ticks);
    let (rules, tunes) = (&game.rulebook().rules, &game.rulebook().tunes);
    let fading_out = |length: u32| 1.0 - (length as f32 - ticks) / FADE_TICKS;
    let fading_in = 1.0 - ticks / FADE_TICKS;
    let (colour, alpha) = match game.phase() {
        Phase::Caught if ticks < FADE_TICKS && !settings.reduce_flashing => (RED, 0.4 * fading_in),
        Phase::Caught => (NIGHT, fading_out(tunes.length(crate::pack::Tune::Caught) + rules.caught_ticks)),
        Phase::Rest => (NIGHT, fading_out(rules.rest_ticks)),
        // After the fanfare the maze is on show already.
        Phase::Ready if game.ticks_into_round().is_some() || game.standing().round != game.start().round => {
            (NIGHT, fading_in)
        }
        Phase::FanfareEnd => (NIGHT, fading_in),
        Phase::Over => (NIGHT, 0.98),
        _ => (NIGHT, 0.0),
    };
    veil.into_inner().set_if_neq(BackgroundColor(colour.with_alpha(alpha.clamp(0.0, 1.0))));
}

fn run_banner(
    mut racers: Query<(&Racer, &mut UiTransform, Option<&mut ImageNode>)>,
    session: Res<Session>,
    moment: Res<Moment>,
    skin: Res<Skin>,
) {
    if session.game().phase() != Phase::Banner {
        return;
    }
    const FACING_LEFT: u32 = 6;
    let ticks = moment.phase_ticks;
    for (racer, mut transform, image) in &mut racers {
        let x = match *racer {
            Racer::Streak(streak) => (ticks * (5 + streak % 4) as f32 + (streak * 113) as f32) % (VIEW + 80.0) - 80.0,
            Racer::RedRat(runner) => VIEW - ticks * 3.0 + (runner * 44) as f32,
            Racer::Words => VIEW * (1.0 - ticks / 40.0).max(0.0).powi(3),
        };
        transform.translation = Val2::px(x.round(), 0);
        if let Some(mut image) = image {
            image.rect = Some(skin.clip(ClipName::RedRat).frame(moment.seconds, FACING_LEFT));
        }
    }
}
