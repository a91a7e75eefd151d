//! What pressing, dragging and releasing do to a document.

use super::Document;
use super::patch::Patch;
use super::selection::Selection;
use crate::maze::{self, Area, Cell, Grid, MOST_POSTS, MOST_SPAWNS, Mark, Maze};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter)]
pub enum Tool {
    #[default]
    Pencil,
    Line,
    Rectangle,
    Fill,
    Select,
    Start,
    Spawn,
    Post,
}

/// Open floor, with the start and the spawns where the original has them.
pub fn blank() -> Maze {
    let mut maze = Maze::default();
    maze.marks[Cell::new(15, 50)] = Mark::Start;
    for (number, (column, row)) in (1..).zip([(13, 52), (15, 52), (17, 52), (19, 52), (11, 52), (15, 3), (19, 3)]) {
        maze.marks[Cell::new(column, row)] = Mark::Spawn(number);
    }
    maze
}

enum Gesture {
    Draw {
        from: Cell,
        last: Cell,
        paint: Mark,
    },
    /// A marker, and the maze as it is without it.
    Carry {
        mark: Mark,
        without: Grid<Mark>,
    },
    Marquee {
        from: Cell,
    },
    /// Where the pointer holds the selection, from its corner.
    Shift {
        grip: (i32, i32),
    },
}

pub struct Workbench {
    pub document: Document,
    pub tool: Tool,
    pub mirror_left_right: bool,
    pub mirror_top_bottom: bool,
    gesture: Option<Gesture>,
    pub(super) selection: Option<Selection>,
    pub(super) clipboard: Option<Patch>,
}

impl Workbench {
    pub fn new(maze: Maze) -> Self {
        Self {
            document: Document::new(maze),
            tool: Tool::default(),
            mirror_left_right: false,
            mirror_top_bottom: false,
            gesture: None,
            selection: None,
            clipboard: None,
        }
    }

    /// The tools and the clipboard stay as they are.
    pub fn begin(&mut self, maze: Maze) {
        (self.document, self.gesture, self.selection) = (Document::new(maze), None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// Ends whatever is in hand, and lets the selection go.
    pub fn put_down(&mut self) {
        self.release();
        self.selection = None;
    }

    /// `erase` is the right button.
    pub fn press(&mut self, cell: Cell, erase: bool) {
        self.release();
        let Some(under) = self.document.maze().marks.get(cell) else { return self.put_down() };
        let held = self.selection().filter(|area| self.tool == Tool::Select && !erase && area.contains(cell));
        if held.is_none() {
            self.selection = None;
        }
        self.gesture = match self.tool {
            Tool::Select if erase => None,
            Tool::Select => Some(held.map_or(Gesture::Marquee { from: cell }, |Area(corner, _)| Gesture::Shift {
                grip: (cell.column - corner.column, cell.row - corner.row),
            })),
            _ if erase && under.is_furniture() => return self.remove_marker(cell),
            _ if under.is_furniture() => Some(self.lift(under, Some(cell))),
            Tool::Start | Tool::Spawn | Tool::Post if !erase => self.new_marker(),
            _ => Some(Gesture::Draw { from: cell, last: cell, paint: if erase { Mark::Floor } else { Mark::Wall } }),
        };
        self.drag(cell);
    }

    /// A cell outside the maze counts as the nearest inside it.
    pub fn drag(&mut self, cell: Cell) {
        let to = Cell::new(cell.column.clamp(0, Cell::COLUMNS - 1), cell.row.clamp(0, Cell::ROWS - 1));
        match &mut self.gesture {
            Some(Gesture::Draw { from, last, paint }) => {
                let (from, last, paint) = (*from, std::mem::replace(last, to), *paint);
                self.draw(from, last, to, paint);
            }
            Some(Gesture::Carry { mark, without }) if !without[to].is_furniture() => {
                let marks = &mut self.document.edit().marks;
                marks.clone_from(without);
                marks[to] = match mark.spawn_number() {
                    Some(number) if marks[to].is_wall() => Mark::HiddenSpawn(number),
                    number => number.map_or(*mark, Mark::Spawn),
                };
            }
            Some(Gesture::Marquee { from }) => {
                let area = Area::between(*from, to);
                self.select(area);
            }
            Some(Gesture::Shift { grip }) => {
                let corner = to.offset(-grip.0, -grip.1);
                self.float(|patch| patch.move_to(corner));
            }
            _ => {}
        }
    }

    pub fn release(&mut self) {
        self.gesture = None;
        self.document.commit();
    }

    fn draw(&mut self, from: Cell, last: Cell, to: Cell, paint: Mark) {
        if matches!(self.tool, Tool::Line | Tool::Rectangle) {
            self.document.revert();
        }
        let maze = self.document.maze();
        let cells: Vec<Cell> = match self.tool {
            Tool::Line => line(from, to),
            Tool::Rectangle => Area::between(from, to).cells().collect(),
            Tool::Fill if to == from => {
                Grid::filled(None).flood([from], |cell| maze.is_floor(cell) == maze.is_floor(from))
            }
            Tool::Fill => Vec::new(),
            _ => line(last, to),
        };
        let marks = &mut self.document.edit().marks;
        for Cell { column, row } in cells {
            let columns = [column, if self.mirror_left_right { Cell::COLUMNS - 1 - column } else { column }];
            let rows = [row, if self.mirror_top_bottom { Cell::ROWS - 1 - row } else { row }];
            for cell in columns.into_iter().flat_map(|column| rows.map(|row| Cell::new(column, row))) {
                if !marks[cell].is_furniture() {
                    marks[cell] = paint;
                }
            }
        }
    }

    fn lift(&self, mark: Mark, from: Option<Cell>) -> Gesture {
        let mut without = self.document.maze().marks.clone();
        if let Some(cell) = from {
            without[cell] = without[cell].bare();
        }
        Gesture::Carry { mark, without }
    }

    /// Nothing, when there are as many as there can be.
    fn new_marker(&self) -> Option<Gesture> {
        let maze = self.document.maze();
        match self.tool {
            Tool::Start => Some(self.lift(Mark::Start, maze.find(Mark::Start).next())),
            Tool::Post => (maze.find(Mark::Post).count() < MOST_POSTS).then(|| self.lift(Mark::Post, None)),
            _ => {
                let free = (1..=MOST_SPAWNS).find(|&number| maze.spawns().iter().all(|&(taken, _)| taken != number));
                free.map(|number| self.lift(Mark::Spawn(number), None))
            }
        }
    }

    /// The spawns after a removed one move up, so that no gap is left.
    fn remove_marker(&mut self, cell: Cell) {
        self.change(|maze| {
            maze.marks[cell] = maze.marks[cell].bare();
            for (number, (_, cell)) in (1..=MOST_SPAWNS).zip(maze.spawns()) {
                maze.marks[cell] =
                    if maze.marks[cell].is_wall() { Mark::HiddenSpawn(number) } else { Mark::Spawn(number) };
            }
        });
    }

    /// One step that is not made with the pointer.
    pub fn change(&mut self, change: impl FnOnce(&mut Maze)) {
        self.put_down();
        change(self.document.edit());
        self.document.commit();
    }

    pub fn furnish(&mut self) {
        self.change(|maze| _ = maze::furnish(maze));
    }

    pub fn undo(&mut self) {
        self.put_down();
        self.document.undo();
    }

    pub fn redo(&mut self) {
        self.put_down();
        self.document.redo();
    }
}

/// Each cell shares a side with the next, so a corridor drawn at a slant can be walked, and a wall has no chinks.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let (across, down) = (to.column - from.column, to.row - from.row);
    let stray = |cell: &Cell| ((cell.column - from.column) * down - (cell.row - from.row) * across).abs();
    let next = |&cell: &Cell| {
        let steps = [cell.offset((to.column - cell.column).signum(), 0), cell.offset(0, (to.row - cell.row).signum())];
        steps.into_iter().filter(|&step| step != cell).min_by_key(stray)
    };
    std::iter::successors(Some(from), next).collect()
}
