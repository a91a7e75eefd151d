//! A maze and its history.

use crate::maze::Maze;

pub struct Document {
    /// Every state, oldest first. A maze is small enough to keep whole.
    states: Vec<Maze>,
    present: usize,
    /// The present state, with the changes of a stroke that is not finished.
    working: Maze,
}

impl Document {
    pub fn new(maze: Maze) -> Self {
        Self { states: vec![maze.clone()], present: 0, working: maze }
    }

    pub fn maze(&self) -> &Maze {
        &self.working
    }

    /// All changes up to the next [`commit`](Self::commit) are one step to undo.
    pub fn edit(&mut self) -> &mut Maze {
        &mut self.working
    }

    /// Takes back what has not been committed.
    pub fn revert(&mut self) {
        self.working.clone_from(&self.states[self.present]);
    }

    pub fn commit(&mut self) {
        if self.working != self.states[self.present] {
            self.present += 1;
            self.states.truncate(self.present);
            self.states.push(self.working.clone());
        }
    }

    pub fn can_undo(&self) -> bool {
        self.present > 0
    }

    pub fn can_redo(&self) -> bool {
        self.present + 1 < self.states.len()
    }

    pub fn undo(&mut self) {
        self.commit();
        self.present = self.present.saturating_sub(1);
        self.revert();
    }

    pub fn redo(&mut self) {
        self.commit();
        self.present += usize::from(self.can_redo());
        self.revert();
    }
}
