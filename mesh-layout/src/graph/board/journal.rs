//! Taking edits back.

use super::{Board, Tally};
use crate::graph::{Kind, Spot};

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
    pub fn touched(&self, mark: Mark) -> impl ExactSizeIterator<Item = Spot> + '_ {
        self.journal[mark.journal..].iter().map(|(spot, _)| *spot)
    }

    /// How many places are on other cells than at a mark.
    pub fn moved_since(&self, mark: Mark) -> usize {
        self.journal[mark.journal..]
            .iter()
            .filter(|(spot, old)| old.kind == Kind::Place && old.cell != self[*spot].cell)
            .count()
    }

    pub fn undo(&mut self, mark: Mark) {
        for index in mark.journal..self.journal.len() {
            let spot = self.journal[index].0;
            if !self.listed[spot.index()].lifted {
                self.listed[spot.index()].lifted = true;
                self.lifted.push(spot);
                if self[spot].kind != Kind::Spare {
                    self.hide(spot);
                }
            }
        }
        for (spot, node) in self.journal.drain(mark.journal..).rev() {
            self.graph[spot] = node;
        }
        while let Some(spot) = self.lifted.pop() {
            self.listed[spot.index()].lifted = false;
            match self[spot].kind {
                Kind::Spare => self.list_spare(spot),
                _ => self.show(spot),
            }
        }
        self.tally = mark.tally;
    }
}
