//! The layout round the view of the maze, and the figures in it.

use bevy::prelude::*;

use super::moment::Moment;
use super::{Part, VIEW_SIDE, radar, signs, title};
use crate::app::display::{Canvas, Shown};
use crate::app::nodes::{column, covering, row, set_text, show};
use crate::app::overlay::STATUS_HEIGHT;
use crate::app::session::{Opened, Purpose, Session};
use crate::app::skin::{CYAN, GOLD, INK, MUTED, NIGHT, RED, Skin};
use crate::app::storage::{PaletteChoice, Settings};
use crate::pack::{ClipName, Phrase, Texts};
use crate::race::Phase;

/// The thickness of the frame round the view and the radar.
pub const BEZEL: f32 = 6.0;
const GAP: i32 = 6;
const TOP_CARD_HEIGHT: i32 = 36;
/// From these widths of canvas there is room for a third column, and then for a larger radar.
const THREE_COLUMNS: u32 = 570;
const LARGE_RADAR: u32 = 632;
const MOST_LIFE_ICONS: u32 = 5;
const GREEN: Color = Color::srgb_u8(0x6F, 0xD6, 0x6A);

pub fn plugin(app: &mut App) {
    let outdated = resource_changed::<Skin>.or_eager(resource_changed::<Canvas>).or_eager(on_message::<Opened>);
    // The first frame of a menu or the editor does not wait for it.
    let wanted =
        |shown: Res<Shown>, roots: Query<(), With<Root>>| (shown.enhanced || shown.accurate) && roots.is_empty();
    app.add_systems(Update, (despawn.run_if(outdated), spawn.run_if(wanted), show_or_hide).chain().in_set(Part::Build));
    app.add_systems(Update, (write_figures, fill_time_bar, count_lives).in_set(Part::Animate));
}

#[derive(Component)]
struct Root;

#[derive(Component)]
struct Column;

#[derive(Component, Clone, Copy)]
pub enum Figure {
    Score,
    HighScore,
    NextMeal,
    Doubled,
    Round,
    Time,
    MoreLives,
}

#[derive(Component)]
struct TimeBar;

/// Shown while there are more spare rats than its number.
#[derive(Component)]
struct LifeIcon(u32);

struct Builder<'a> {
    skin: &'a Skin,
    texts: &'a Texts,
}

type Parent<'a> = ChildSpawnerCommands<'a>;

impl Builder<'_> {
    fn card<'p>(&self, parent: &'p mut Parent, node: Node) -> EntityCommands<'p> {
        parent.spawn((Node { padding: UiRect::horizontal(px(9)), ..node }, self.skin.sliced(ClipName::Card)))
    }

    fn label(&self, phrases: &[Phrase]) -> impl Bundle + use<> {
        let words: Vec<_> = phrases.iter().map(|&phrase| self.texts.get(phrase).trim_end_matches([' ', ':'])).collect();
        self.skin.text(&words.join(" "), 1, MUTED)
    }

    fn figure(&self, figure: Figure, size: u8, colour: Color) -> impl Bundle + use<> {
        (figure, self.skin.text("", size, colour), TextLayout::no_wrap())
    }

    fn time(&self, parent: &mut Parent) {
        let track = Node { flex_grow: 1.0, height: px(16), padding: UiRect::all(px(2)), ..default() };
        let shine =
            (Node { width: percent(100), height: px(3), ..default() }, BackgroundColor(Color::WHITE.with_alpha(0.25)));
        self.card(parent, Node { height: px(TOP_CARD_HEIGHT), width: percent(100), ..row(5) }).insert(children![
            self.skin.picture(ClipName::Clock),
            self.label(&[Phrase::Time]),
            (
                track,
                BackgroundColor(NIGHT),
                children![(TimeBar, Node::default(), BackgroundColor(GREEN), children![shine])]
            ),
            (
                Node { min_width: px(28), justify_content: JustifyContent::End, ..row(0) },
                children![self.figure(Figure::Time, 2, INK)]
            ),
        ]);
    }

    fn meal(&self, size: u8) -> impl Bundle + use<> {
        (
            row(3),
            children![
                self.skin.picture(ClipName::Meal),
                self.figure(Figure::NextMeal, size, GOLD),
                self.figure(Figure::Doubled, 1, CYAN)
            ],
        )
    }

    fn lives(&self) -> impl Bundle + use<> {
        let icons: Vec<_> =
            (0..MOST_LIFE_ICONS).map(|spare| (LifeIcon(spare), self.skin.picture(ClipName::Life))).collect();
        (
            Node { min_height: px(16), ..row(1) },
            Children::spawn((SpawnIter(icons.into_iter()), Spawn(self.figure(Figure::MoreLives, 1, INK)))),
        )
    }

    /// A column of large figures.
    fn scores(&self, parent: &mut Parent) {
        let tall = || Node { flex_grow: 1.0, width: percent(100), ..column(3) };
        self.card(parent, tall()).insert(children![self.label(&[Phrase::Score]), self.figure(Figure::Score, 2, INK)]);
        self.card(parent, tall()).insert(children![
            (row(3), children![self.skin.picture(ClipName::Trophy), self.label(&[Phrase::HighScore])]),
            self.figure(Figure::HighScore, 2, MUTED),
        ]);
        self.card(parent, tall()).insert(children![self.label(&[Phrase::Next, Phrase::Meal]), self.meal(2)]);
        self.card(parent, tall()).insert(children![self.label(&[Phrase::Spare]), self.lives()]);
    }

    fn line(&self, left: impl Bundle, right: impl Bundle) -> impl Bundle {
        (Node { width: percent(100), justify_content: JustifyContent::SpaceBetween, ..row(4) }, children![left, right])
    }

    /// Everything in one narrow column, for 4:3.
    fn compact(&self, parent: &mut Parent) {
        let short = || Node { flex_grow: 1.0, width: percent(100), ..column(0) };
        let (score, high_score) = (self.figure(Figure::Score, 2, INK), self.figure(Figure::HighScore, 1, MUTED));
        self.card(parent, short())
            .with_child(self.line(self.label(&[Phrase::Score]), score))
            .with_child(self.line(self.label(&[Phrase::HighScore]), high_score));
        radar::spawn(parent, self.skin, 4.0);
        let round = (row(4), children![self.label(&[Phrase::Round]), self.figure(Figure::Round, 1, INK)]);
        self.card(parent, short())
            .with_child(self.line(self.label(&[Phrase::Meal]), self.meal(1)))
            .with_child(self.line(round, self.lives()));
    }
}

fn despawn(mut commands: Commands, root: Single<Entity, With<Root>>) {
    commands.entity(*root).despawn();
}

fn spawn(mut commands: Commands, skin: Res<Skin>, canvas: Res<Canvas>, session: Res<Session>) {
    let (skin, width) = (&*skin, canvas.size.x);
    let builder = Builder { skin, texts: &session.pack.rulebook.texts };
    let framed_view = VIEW_SIDE as f32 + 2.0 * BEZEL;
    let side = |width: Val| {
        let height = px(framed_view + (GAP + TOP_CARD_HEIGHT) as f32);
        (Column, Node { width, height, flex_shrink: 0.0, ..column(GAP) })
    };

    commands.spawn((Root, covering(row(GAP)), skin.backdrop())).with_children(|root| {
        let radar_cell = if width >= LARGE_RADAR { 5.0 } else { 4.0 };
        let radar_width = radar::size(radar_cell).x;
        let spare_width = width as f32 - framed_view - 3.0 * GAP as f32;
        if width >= THREE_COLUMNS {
            root.spawn(side(px((spare_width - radar_width - GAP as f32).min(radar_width))))
                .with_children(|left| builder.scores(left));
        }
        root.spawn(side(px(framed_view))).with_children(|middle| {
            builder.time(middle);
            middle
                .spawn(Node { width: px(framed_view), height: px(framed_view), flex_shrink: 0.0, ..row(0) })
                .with_children(|frame| {
                    let view =
                        Node { width: px(VIEW_SIDE), height: px(VIEW_SIDE), overflow: Overflow::clip(), ..default() };
                    frame
                        .spawn((view, ImageNode::new(canvas.stage.clone())))
                        .with_children(|view| signs::spawn(view, skin));
                    frame.spawn((covering(default()), skin.sliced(ClipName::Frame)));
                });
        });
        if width >= THREE_COLUMNS {
            root.spawn(side(px(radar_width))).with_children(|right| {
                let card = Node {
                    flex_grow: 1.0,
                    width: percent(100),
                    ..if width >= LARGE_RADAR { row(8) } else { column(3) }
                };
                builder
                    .card(right, card)
                    .insert(children![builder.label(&[Phrase::Round]), builder.figure(Figure::Round, 2, INK)]);
                radar::spawn(right, skin, radar_cell);
            });
        } else {
            root.spawn(side(px(spare_width.min(200.0)))).with_children(|right| builder.compact(right));
        }
        title::spawn(root, skin, builder.texts);
    });
}

fn show_or_hide(
    root: Single<&mut Node, With<Root>>,
    mut columns: Query<&mut Node, (With<Column>, Without<Root>)>,
    shown: Res<Shown>,
    session: Res<Session>,
) {
    for mut column in &mut columns {
        show(&mut column, !title::title_covers(session.game().phase()));
    }
    let mut root = root.into_inner();
    show(&mut root, shown.enhanced);
    let foot = if matches!(session.purpose, Purpose::Play(_)) { 0 } else { STATUS_HEIGHT };
    root.map_unchanged(|root| &mut root.padding.bottom).set_if_neq(px(foot));
}

fn write_figures(mut figures: Query<(&Figure, &mut Text)>, session: Res<Session>) {
    let game = session.game();
    let (book, standing, life) = (game.rulebook(), game.standing(), game.life());
    for (figure, mut text) in &mut figures {
        let wanted = match figure {
            Figure::Score => standing.score.to_string(),
            Figure::HighScore => game.high_score().to_string(),
            Figure::NextMeal => life.next_meal(&book.rules).to_string(),
            Figure::Doubled if life.doubling => book.texts.get(Phrase::Doubled).to_owned(),
            Figure::Round => standing.round.to_string(),
            Figure::Time => life.time.to_string(),
            Figure::MoreLives if standing.lives > MOST_LIFE_ICONS + 1 => format!("×{}", standing.lives - 1),
            Figure::Doubled | Figure::MoreLives => String::new(),
        };
        set_text(&mut text, &wanted);
    }
}

fn count_lives(mut icons: Query<(&LifeIcon, &mut Node)>, session: Res<Session>) {
    let spare = session.game().standing().lives.saturating_sub(1);
    let shown = if spare > MOST_LIFE_ICONS { 1 } else { spare };
    icons.iter_mut().for_each(|(icon, mut node)| show(&mut node, icon.0 < shown));
}

fn fill_time_bar(
    bar: Single<(&mut Node, &mut BackgroundColor), With<TimeBar>>,
    session: Res<Session>,
    settings: Res<Settings>,
    moment: Res<Moment>,
) {
    let (game, (node, mut colour)) = (session.game(), bar.into_inner());
    let (time, rules) = (game.life().time, &game.rulebook().rules);
    node.map_unchanged(|node| &mut node.width)
        .set_if_neq(percent((100.0 * time as f32 / rules.time as f32).min(100.0)));
    let pulse = if settings.reduce_flashing || game.phase() != Phase::Play {
        0.0
    } else {
        (moment.seconds * 7.0).sin().max(0.0) as f32
    };
    let plenty = if settings.palette == PaletteChoice::ColourBlindSafe { CYAN } else { GREEN };
    colour.set_if_neq(BackgroundColor(match time {
        _ if time <= rules.low_time => RED.mix(&INK, pulse * 0.7),
        _ if time <= 2 * rules.low_time => GOLD,
        _ => plenty,
    }));
}
