//! Taking edits back.

use super::{Board, Tally, occupancy::Occupant};
use crate::graph::{Kind, NodeIndex};

/// A state to which [`Board::undo`] can return.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    journal: usize,
    index_journal: usize,
    pub tally: Tally,
}

/// A change to the occupancy index.
#[derive(Clone, Copy, Debug)]
pub(super) enum IndexEdit {
    Inserted(NodeIndex),
    Removed(NodeIndex, Occupant),
    /// Two nodes gained this many clashes with each other.
    Clashed([NodeIndex; 2], i32),
}

impl Board<'_> {
    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { journal: self.journal.len(), index_journal: self.index_journal.len(), tally: self.tally }
    }

    /// Forgets the way back.
    #[inline]
    pub fn commit(&mut self) {
        self.journal.clear();
        self.index_journal.clear();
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
        for vertex in self.lifted.drain(..).chain(self.dirty.drain(..)) {
            let listed = &mut self.listed[vertex.index()];
            (listed.lifted, listed.dirty) = (false, false);
        }
        for index in (mark.journal..self.journal.len()).rev() {
            let (vertex, node) = self.journal[index];
            self.graph[vertex] = node;
            self.list(vertex);
        }
        self.journal.truncate(mark.journal);
        for index in (mark.index_journal..self.index_journal.len()).rev() {
            match self.index_journal[index] {
                IndexEdit::Inserted(vertex) => self.occupancy.remove(vertex),
                IndexEdit::Removed(vertex, occupant) => self.occupancy.insert(vertex, occupant),
                IndexEdit::Clashed(pair, change) => {
                    pair.into_iter().for_each(|vertex| self.occupancy.add_clashes(vertex, -change));
                    pair.into_iter().filter(|_| change < 0).for_each(|vertex| self.suspect(vertex));
                }
            }
        }
        self.index_journal.truncate(mark.index_journal);
        self.tally = mark.tally;
    }
}
