//! Messages for the player, from any system or thread.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use parking_lot::Mutex;

use super::{STATUS_HEIGHT, Tier};
use crate::app::Step;
use crate::app::display::Redraw;
use crate::app::nodes::column;
use crate::app::skin::{GOLD, INK, MUTED, RED, Skin};
use crate::files::{Report, printable};
use crate::pack::ClipName;

const NEWS_TIME: Duration = Duration::from_secs(3);
const FAULT_TIME: Duration = Duration::from_secs(10);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.in_set(Step::Draw));
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    News(String),
    Faults(Report),
}

#[derive(Default)]
struct Board {
    /// With the time at which it goes.
    passing: Option<(Notice, Instant)>,
    pinned: Option<Notice>,
}

#[derive(Resource, Clone, Default)]
pub struct Notices(Arc<Mutex<Board>>);

impl Notices {
    pub fn tell(&self, news: impl Into<String>) {
        self.0.lock().passing = Some((Notice::News(printable(&news.into())), Instant::now() + NEWS_TIME));
    }

    pub fn report(&self, report: impl Into<Report>) {
        self.0.lock().passing = Some((logged(report.into()), Instant::now() + FAULT_TIME));
    }

    /// Shows faults until they are mended, which `None` says.
    pub fn pin(&self, report: Option<Report>) {
        let mut board = self.0.lock();
        if report.is_some() {
            board.passing = None;
        }
        board.pinned = report.map(logged);
    }

    pub fn current(&self) -> Option<Notice> {
        let mut board = self.0.lock();
        board.passing.take_if(|(_, until)| *until < Instant::now());
        board.passing.as_ref().map(|(notice, _)| notice).or(board.pinned.as_ref()).cloned()
    }
}

/// The screen has room for one fault, so all of them go to the terminal too.
fn logged(report: Report) -> Notice {
    _ = write!(std::io::stderr(), "{report}");
    Notice::Faults(report)
}

impl Notice {
    /// Its lines, each with its colour.
    pub fn lines(&self) -> Vec<(String, Color)> {
        let report = match self {
            Self::News(news) => return vec![(news.clone(), INK)],
            Self::Faults(report) => report,
        };
        let mut lines = Vec::new();
        for fault in report.faults().iter().take(1) {
            lines.extend([(fault.message.clone(), RED), (fault.origin.to_string(), INK)]);
            lines.extend(fault.origin.quote().map(|quote| (quote.trim().to_owned(), MUTED)));
            lines.push((fault.cure.clone(), GOLD));
        }
        lines.extend(
            (report.errors() > 1)
                .then(|| (format!("and {} more; `ratrace check` lists them", report.errors() - 1), MUTED)),
        );
        lines.into_iter().map(|(line, colour)| (printable(&line).chars().take(300).collect(), colour)).collect()
    }
}

#[derive(Component)]
struct Toast(Notice);

fn draw(
    mut commands: Commands,
    shown: Query<(Entity, &Toast)>,
    notices: Res<Notices>,
    skin: Res<Skin>,
    mut redraw: ResMut<Redraw>,
) {
    let (notice, shown) = (notices.current(), shown.single().ok());
    if notice.as_ref() == shown.map(|(_, toast)| &toast.0) && !skin.is_changed() {
        return;
    }
    redraw.request();
    if let Some((toast, _)) = shown {
        commands.entity(toast).despawn();
    }
    let Some(notice) = notice else { return };
    let card = Node {
        max_width: percent(92),
        padding: UiRect::axes(px(12), px(9)),
        align_items: AlignItems::Start,
        ..column(2)
    };
    let wrap = TextLayout::linebreak(LineBreak::WordOrCharacter);
    let lines: Vec<_> = notice.lines().iter().map(|(line, colour)| (skin.text(line, 1, *colour), wrap)).collect();
    // At the foot, where it hides neither TIME nor a menu's first rows.
    let strip = Node { bottom: px(STATUS_HEIGHT), width: percent(100), ..column(0) };
    commands.spawn((
        Toast(notice),
        Tier::Notice.root(strip),
        children![(card, skin.sliced(ClipName::Card), Children::spawn(SpawnIter(lines.into_iter())))],
    ));
}
