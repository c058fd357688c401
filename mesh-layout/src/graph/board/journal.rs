//! Taking edits back.

use super::{Board, Tally};
use crate::graph::{Kind, NodeIndex};

/// A state to which [`Board::undo`] can return.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    journal: usize,
    pub tally: Tally,
}

impl Board<'_> {
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { journal: self.journal.len(), tally: self.tally }
    }

    /// Forgets the way back.
    #[inline]
    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// The nodes touched since a mark.
    pub fn touched(&self, mark: Mark) -> impl ExactSizeIterator<Item = NodeIndex> + '_ {
        self.journal[mark.journal..].iter().map(|(vertex, _)| *vertex)
    }

    /// How many places are on other cells than at a mark.
    pub fn moved_since(&self, mark: Mark) -> usize {
        self.journal[mark.journal..]
            .iter()
            .filter(|(vertex, old)| old.kind == Kind::Place && old.cell != self[*vertex].cell)
            .count()
    }

    pub fn undo(&mut self, mark: Mark) {
        for index in mark.journal..self.journal.len() {
            let vertex = self.journal[index].0;
            if !self.listed[vertex.index()].lifted {
                self.listed[vertex.index()].lifted = true;
                self.lifted.push(vertex);
                if self[vertex].kind != Kind::Spare {
                    self.hide(vertex);
                }
            }
        }
        for (vertex, node) in self.journal.drain(mark.journal..).rev() {
            self.graph[vertex] = node;
        }
        while let Some(vertex) = self.lifted.pop() {
            self.listed[vertex.index()].lifted = false;
            match self[vertex].kind {
                Kind::Spare => self.list_spare(vertex),
                _ => self.show(vertex),
            }
        }
        self.tally = mark.tally;
    }
}
