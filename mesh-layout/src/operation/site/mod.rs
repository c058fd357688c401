//! Laying nodes on a world that stays as it is, faults and all.
//!
//! Everything here rests on one test. The probe is symmetric, so a node that is alone in its cell and sees only
//! nodes that it is linked with both ways gives no fault to any other. Each step is tried on a draft, tested,
//! and taken back if it fails.

mod approaches;
mod detour;
mod draft_map;
mod faults;
mod fields;
mod gates;
mod junctions;
mod links;
mod roads;
mod seats;
mod signposts;

use std::{cell::OnceCell, sync::Arc};

use mesh_core::{Change, Code, NodeId, Side, World, edit::Draft};

use crate::{
    graph::Sea,
    operation::{InvalidRequest, OperationReport, PlanError},
    repair::p7_emit::free_codes,
};
pub(crate) use approaches::Approaches;
pub(crate) use faults::local_faults;
pub(crate) use gates::{Gate, PAIRS};

/// A draft, and what laying nodes on it needs.
pub(crate) struct Site<'w> {
    pub draft: Draft<'w>,
    pub report: OperationReport,
    /// `rules.maxGap`.
    pub gap: i32,
    /// The distance between the junctions of a road.
    step: i32,
    auto_junction: bool,
    /// Finding free codes reads the whole world, so it waits until one is needed.
    unused_codes: Option<Box<dyn Iterator<Item = Code> + 'w>>,
    codes: Vec<Code>,
    codes_taken: usize,
    sea: OnceCell<Option<Arc<Sea>>>,
}

/// A state to which a site can return.
pub(crate) struct Mark {
    edits: usize,
    codes: usize,
    reported: [usize; 3],
}

impl<'w> Site<'w> {
    pub fn new(world: &'w World) -> Self {
        let gap = world.rules().max_gap as i32;
        Self {
            draft: Draft::new(world),
            report: OperationReport::default(),
            gap,
            step: gap,
            auto_junction: false,
            unused_codes: None,
            codes: Vec::new(),
            codes_taken: 0,
            sea: OnceCell::new(),
        }
    }

    pub fn auto(&mut self, auto_junction: bool) -> &mut Self {
        self.auto_junction = auto_junction;
        self
    }

    pub fn step(&mut self, step: Option<u32>) -> Result<&mut Self, PlanError> {
        let gap = self.gap.unsigned_abs();
        match step.unwrap_or(gap) {
            step if (1..=gap).contains(&step) => self.step = step as i32,
            step => return Err(InvalidRequest::StepOutOfRange { step, max_gap: gap }.into()),
        }
        Ok(self)
    }

    pub fn sea(&self) -> Option<&Arc<Sea>> {
        self.sea.get_or_init(|| Sea::of(self.draft.world()).map(Arc::new)).as_ref()
    }

    pub fn finish(mut self) -> (Vec<Change>, OperationReport) {
        self.finish_signposts();
        (self.draft.changes(), self.report)
    }

    pub fn note(&mut self, note: String) {
        self.report.notes.push(note);
    }

    pub fn code(&self, id: NodeId) -> Code {
        self.draft.code(id).clone()
    }

    /// How many junctions have been given codes.
    pub fn codes_taken(&self) -> usize {
        self.codes_taken
    }

    pub fn mark(&self) -> Mark {
        let OperationReport { roads, auto_junctions, notes, .. } = &self.report;
        Mark {
            edits: self.draft.mark(),
            codes: self.codes_taken,
            reported: [roads.len(), auto_junctions.len(), notes.len()],
        }
    }

    /// Takes back all that was done since a mark.
    pub fn rewind(&mut self, Mark { edits, codes, reported: [roads, junctions, notes] }: Mark) {
        self.draft.rewind(edits);
        self.codes_taken = codes;
        self.report.roads.truncate(roads);
        self.report.auto_junctions.truncate(junctions);
        self.report.notes.truncate(notes);
    }

    /// Keeps what `work` does only if it succeeds.
    pub fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let result = work(self);
        if result.is_none() {
            self.rewind(mark);
        }
        result
    }

    /// What `work` would give, with nothing kept.
    pub fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let result = work(self);
        self.rewind(mark);
        result
    }

    /// The next code for a junction.
    pub fn next_code(&mut self) -> Code {
        loop {
            if self.codes_taken == self.codes.len() {
                let unused =
                    self.unused_codes.get_or_insert_with(|| Box::new(free_codes(self.draft.world())));
                self.codes.extend(unused.next());
            }
            self.codes_taken += 1;
            if let Some(code) =
                self.codes.get(self.codes_taken - 1).filter(|code| self.draft.id(code).is_none())
            {
                return code.clone();
            }
        }
    }

    /// Whether a node has a cell to itself.
    pub fn is_alone(&self, id: NodeId) -> bool {
        self.draft.cell(id).is_some_and(|cell| self.draft.occupants(cell).nth(1).is_none())
    }

    /// The node that a side leads to, if the player can walk there and back.
    pub fn both_ways(&self, id: NodeId, side: Side) -> Option<NodeId> {
        self.draft.walks_to(id, side).filter(|target| self.draft.target(*target, side.opposite()) == Some(id))
    }

    /// Whether a node may stand where it does, and sees only nodes that it is linked with both ways.
    pub fn fits(&self, id: NodeId) -> bool {
        let world = self.draft.world();
        let Some(cell) = self.draft.cell(id).filter(|cell| self.draft.in_bounds(*cell)) else { return false };
        let pin = (id.index() < world.len()).then(|| world[id].pin()).flatten();
        let agrees = |side| {
            self.draft
                .probe(cell, side)
                .is_none_or(|seen| self.both_ways(id, side) == Some(seen) && self.is_alone(seen))
        };
        pin.is_none_or(|pin| pin.chebyshev(cell) <= world.rules().pin_slack)
            && self.is_alone(id)
            && Side::ALL.into_iter().all(agrees)
    }

    pub fn is_junction(&self, id: NodeId) -> bool {
        self.draft.fields(id).flag("junction")
    }

    /// The nodes around one, nearest first with their distance in hops: by any link, or only by `sound` ones.
    pub fn around(&self, start: NodeId, sound: bool) -> impl Iterator<Item = (NodeId, u32)> + use<'_, 'w> {
        mesh_core::traverse::labelled([(start, 0)], move |id, hops| {
            let next = |side| if sound { self.draft.walks_to(id, side) } else { self.draft.target(id, side) };
            Side::ALL.map(next).into_iter().flatten().map(move |id| (id, hops + 1))
        })
    }
}
