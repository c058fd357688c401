//! Cells for the unplaced nodes of one part.

use std::collections::BTreeSet;

use mesh_core::{Cell, NodeId, Side};
use rustc_hash::FxHashMap;

use super::Rip;
use crate::{
    grid::{Rect, Search},
    operation::{PlanError, piece::Piece},
    repair::{error::RepairError, p4_join::Stray},
};

impl Rip<'_, '_> {
    /// Gives cells to the nodes of a part that have none, and moves no other if it can.
    pub(super) fn seat(&mut self, part: usize) -> Result<(), PlanError> {
        let (world, members) = (self.world, &self.members[part]);
        let mut unplaced: BTreeSet<NodeId> =
            members.iter().copied().filter(|id| world[*id].cell().is_none()).collect();
        if unplaced.is_empty() || self.allowance == 0 {
            return Ok(());
        }
        let doors = self.story.landmarks.doors(members.iter().copied());
        let mut landmarks = self.cities(part).into_iter().chain(doors).chain(world.hub());
        let near = landmarks.find_map(|id| self.site.draft.cell(id)).unwrap_or_default();
        drop(landmarks);
        if 2 * unplaced.len() > members.len() && self.seat_whole(part, near)?.is_some() {
            self.allowance -= 1;
            unplaced.clear();
        }
        // Outwards from the placed nodes, so that each has a neighbour to line up with.
        let (mut ready, mut waiting) = (BTreeSet::new(), FxHashMap::<NodeId, Vec<NodeId>>::default());
        for (id, (_, to)) in unplaced.iter().flat_map(|id| world[*id].targets().map(move |link| (*id, link)))
        {
            match self.site.draft.cell(to) {
                Some(_) => _ = ready.insert(id),
                None => waiting.entry(to).or_default().push(id),
            }
        }
        let mut in_part = members.iter().find_map(|id| self.site.draft.cell(*id));
        while let Some(id) = ready.pop_first().or(unplaced.first().copied()).filter(|_| self.allowance > 0) {
            unplaced.remove(&id);
            let draft = &self.site.draft;
            let beside = Side::ALL.into_iter().find_map(|side| draft.cell(draft.target(id, side)?));
            let city = || self.story.landmarks.cities([id]).into_iter().find_map(|city| draft.cell(city));
            let near = world[id].pin().or(beside).or_else(city).or(in_part).unwrap_or(near);
            self.allowance -= 1;
            if self.site.reseat(id, near).is_some() {
                ready.extend(waiting.remove(&id).into_iter().flatten().filter(|id| unplaced.contains(id)));
                in_part = in_part.or(self.site.draft.cell(id));
            } else {
                self.site.note(format!("There is no room for {} near {near}.", world[id].code()));
            }
        }
        self.offer(part);
        Ok(())
    }

    /// Has the solver lay out a part that is mostly unplaced, if the result has room.
    fn seat_whole(&mut self, part: usize, near: Cell) -> Result<Option<()>, PlanError> {
        let (world, members) = (self.world, &self.members[part]);
        let held = members.iter().any(|id| world[*id].cell().or(world[*id].pin()).is_some());
        let piece = match Piece::solve(
            world,
            members,
            |id| self.site.draft.record(id),
            (self.anchored, held),
            self.observer,
        ) {
            Err(PlanError::Repair(RepairError::Conflict { .. })) => return Ok(None),
            piece => piece?,
        };
        let (outline, search) = (piece.outline(), Search::new(near, Rect::sized(world.rules().size)));
        Ok(self.site.attempt(|site| {
            piece.lift(site);
            let mut stray = Stray::new(&outline, 0, None);
            let offset = match held {
                true => stray.fits(&site.draft, search.range).then_some(Cell::default()),
                false => self.bridger.vacancy(&site.draft, &mut stray, search),
            };
            piece.put(site, offset?).ok().map(drop)
        }))
    }
}
