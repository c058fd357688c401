//! Scoring an edit, the cheap part first, so that most bad moves are refused before the index is touched.

use super::{Board, Stage, Tally, journal::IndexEdit, occupancy::Occupant};
use crate::graph::{Kind, NodeIndex};

impl Board<'_> {
    /// Brings up to date which edges of the lifted nodes are tight.
    #[inline]
    pub fn retie(&mut self) {
        while let Some(vertex) = self.dirty.pop() {
            self.listed[vertex.index()].dirty = false;
            for near in self[vertex].linked.iter().map(|side| vertex.port(side)) {
                let Some(far) = self.far(near) else { continue };
                let tight = self.is_straight(near, far, self.constraints);
                if tight != self.is_tight(near) {
                    self.record(far.vertex());
                    self.graph.set_tight(near, far, tight);
                }
            }
        }
    }

    /// Puts back every lifted node, and brings the score up to date.
    pub fn settle(&mut self) {
        self.settle_if(|_| true);
    }

    /// The same, but it stops as soon as `tolerable` refuses a tally that is no worse than the final one
    /// would be. The edit must then be undone.
    #[inline]
    pub fn settle_if(&mut self, tolerable: impl Fn(Tally) -> bool) -> bool {
        self.retie();
        self.occupancy.reserve(self.len());
        let mut cleared = 0;
        for &vertex in &self.lifted {
            self.tally = self.tally + self.share(vertex, |far| !self.is_lifted(far) || vertex < far);
            cleared += i64::from(self.occupancy.clash_count(vertex));
        }
        let clash_weight = if cleared > 0 { 0 } else { self.tally.clash_weight };
        if !tolerable(Tally { clashes: (self.tally.clashes - cleared).max(0), clash_weight, ..self.tally }) {
            return false;
        }

        self.work += self.lifted.len() as u64;
        for index in 0..self.lifted.len() {
            let vertex = self.lifted[index];
            if let Some(old) =
                self.occupancy.occupant(vertex).filter(|old| Some(*old) != self.occupant(vertex))
            {
                if self.occupancy.clash_count(vertex) > 0 {
                    self.count_clashes(vertex, old, -1);
                }
                self.occupancy.remove(vertex);
                self.index_journal.push(IndexEdit::Removed(vertex, old));
            }
        }
        for index in 0..self.lifted.len() {
            let vertex = self.lifted[index];
            if let Some(new) = self.occupant(vertex).filter(|_| self.occupancy.occupant(vertex).is_none()) {
                self.occupancy.insert(vertex, new);
                self.index_journal.push(IndexEdit::Inserted(vertex));
                if self.count_clashes(vertex, new, 1) && !tolerable(self.tally) {
                    return false;
                }
            }
        }
        while let Some(vertex) = self.lifted.pop() {
            if self.stage == Stage::Polish {
                self.tally.looks += self.looks(vertex);
            }
            self.listed[vertex.index()].lifted = false;
            self.list(vertex);
        }
        tolerable(self.tally)
    }

    /// The node as the index should hold it.
    #[inline]
    fn occupant(&self, vertex: NodeIndex) -> Option<Occupant> {
        let node = &self[vertex];
        let occupant =
            Occupant { cell: node.cell, closed: self.closed(vertex), clash_weight: node.clash_weight };
        (node.kind != Kind::Spare).then_some(occupant)
    }

    /// Adds a node's clashes to the counts, or with a `change` of -1 takes them out. Says whether it has any.
    #[inline]
    fn count_clashes(&mut self, vertex: NodeIndex, occupant: Occupant, change: i32) -> bool {
        let first = self.index_journal.len();
        let Self { occupancy, index_journal, tally, .. } = self;
        occupancy.around(occupant.cell, |seen| {
            if (seen.vertex != vertex) & seen.clashes(occupant.closed) {
                index_journal.push(IndexEdit::Clashed([vertex, seen.vertex], change));
                let weight = i64::from(seen.clash_weight) + i64::from(occupant.clash_weight);
                tally.clashes += i64::from(change);
                tally.clash_weight += i64::from(change) * weight;
            }
        });
        for index in first..self.index_journal.len() {
            if let IndexEdit::Clashed(pair, _) = self.index_journal[index] {
                pair.into_iter().for_each(|vertex| self.occupancy.add_clashes(vertex, change));
                pair.into_iter().for_each(|vertex| self.suspect(vertex));
            }
        }
        self.work += (self.index_journal.len() - first) as u64 / 4;
        self.index_journal.len() > first
    }
}
