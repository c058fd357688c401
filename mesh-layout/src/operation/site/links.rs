//! One link, from a side that the author chose: making it, routing it and cutting it.

use mesh_core::{Code, NodeId, Side, edit::EditError};

use super::{Site, roads::End};
use crate::{
    graph::Sides,
    operation::{Laying, NoRoom, Obstacle, PlanError},
};

impl Site<'_> {
    /// Links two nodes without routing.
    pub fn connect(&mut self, from: NodeId, side: Side, to: NodeId) -> Result<(), PlanError> {
        let ends = [(from, side), (to, side.opposite())];
        let last_sides = ends.map(|(id, side)| self.is_last_side(id) && self.draft.link(id, side).is_none());
        self.draft.connect(from, side, to)?;
        for ((id, side), _) in ends.into_iter().zip(last_sides).filter(|(_, last)| *last) {
            self.cushion(id, side);
        }
        Ok(())
    }

    /// Links two nodes by the free pair of opposite sides that points most nearly from one to the other.
    pub fn link_facing(&mut self, from: NodeId, to: NodeId) -> Result<(), PlanError> {
        let draft = &mut self.draft;
        let offset = draft.cell(to).zip(draft.cell(from)).map(|(to, from)| to - from).unwrap_or_default();
        let is_free = |side: &Side| draft.claim(from, *side).or(draft.claim(to, side.opposite())).is_none();
        let side = Side::ALL.into_iter().filter(is_free).min_by_key(|side| -side.along(offset));
        let side =
            side.ok_or_else(|| NoRoom::NoFreeSides(draft.code(from).clone(), draft.code(to).clone()))?;
        Ok(draft.connect(from, side, to)?)
    }

    /// Cuts each link of a node that leads to a code, by itself or by a road, and says whether there was one.
    pub fn cut(&mut self, from: NodeId, only: Option<Side>, to: &Code) -> Result<bool, PlanError> {
        let mut cut = false;
        for side in Side::ALL.into_iter().filter(|side| only.is_none_or(|only| only == *side)) {
            let by_road = self.draft.road_from(from, side).iter().any(|(_, id)| self.draft.code(*id) == to);
            if self.draft.exists(from) && (by_road || self.draft.claim(from, side) == Some(to)) {
                self.draft.disconnect(from, side)?;
                cut = true;
            }
        }
        Ok(cut)
    }

    /// Makes the way from a side to a node walkable, whether it is a link, a road or not there yet.
    pub fn route(&mut self, from: NodeId, side: Side, to: NodeId) -> Result<(), PlanError> {
        if from == to {
            return Err(EditError::SelfLink(self.code(from)).into());
        }
        self.draft.placed(from).and(self.draft.placed(to))?;
        let road = self.draft.road_from(from, side);
        let Some(last) = road.iter().position(|(_, id)| *id == to) else {
            self.draft.check_side(from, side, Some(to))?;
            let laid = self.new_road(from, side, to);
            laid.ok_or_else(|| self.no_road(from, side, to))?;
            [from, to].into_iter().for_each(|id| self.draft.adopt(id));
            return Ok(());
        };
        let mut at = from;
        for &(side, next) in &road[..=last] {
            self.draft.placed(next)?;
            self.mend(at, side, true).ok_or_else(|| self.no_road(at, side, next))?;
            at = next;
        }
        Ok(())
    }

    /// A link that is not there yet. It takes the place of a way back that the target has already.
    fn new_road(&mut self, from: NodeId, side: Side, to: NodeId) -> Option<()> {
        self.attempt(|site| {
            site.draft.edit(from, |record| record.unresolved.retain(|(kept, _)| *kept != side));
            let last_side = site.is_last_side(from);
            let answered = site.attempt(|site| {
                site.draft.set_link(from, side, Some(to));
                site.draft.way_back(from, side)?;
                site.mend(from, side, true)
            });
            match answered {
                Some(()) if last_side => site.cushion(from, side),
                Some(()) => {}
                None => site.reach(End { id: from, sides: Sides::only(side) }, to)?,
            }
            Some(())
        })
    }

    /// Routes an existing link if it is not walkable both ways. With `turn`, its way back may move to the side
    /// that a plain elbow arrives by.
    pub fn mend(&mut self, from: NodeId, side: Side, turn: bool) -> Option<()> {
        let to = self.draft.target(from, side).filter(|to| *to != from)?;
        if self.both_ways(from, side).is_some() {
            return Some(());
        }
        let (back, signposts) = (self.draft.way_back(from, side), self.signposts([from, to], None));
        self.attempt(|site| {
            site.draft.set_link(from, side, None);
            let start = End { id: from, sides: Sides::only(side) };
            let Some(back) = back else { return site.reach(start, to) };
            site.draft.set_link(to, back, None);
            let kept = End { id: to, sides: Sides::only(back) };
            // A side that sees a node would be a phantom once it is given up.
            let may_turn = turn && site.draft.probe(site.draft.cell(to)?, back).is_none();
            let any = if may_turn { site.end(to) } else { kept };
            let [_, arrival] = (site.lay_plain([start, any], &signposts))
                .or_else(|| site.lay_detour([start, kept], &signposts))
                .or_else(|| site.lay_detour([start, any], &signposts))?;
            if arrival != back {
                let (from, to) = (site.code(from), site.code(to));
                site.note(format!(
                    "The way from {to} to {from} now leaves {}, not {}.",
                    arrival.word(),
                    back.word()
                ));
            }
            Some(())
        })
    }

    fn no_road(&self, from: NodeId, side: Side, to: NodeId) -> PlanError {
        self.blocked(from, side, Laying::Road(self.code(to)))
    }

    /// The error for something that found no room on a side, with the likeliest culprit.
    pub fn blocked(&self, id: NodeId, side: Side, laying: Laying) -> PlanError {
        let cell = self.draft.cell(id).unwrap_or_default();
        let beside = |length| {
            [0, 1, 3]
                .into_iter()
                .find_map(|turns| self.draft.probe(cell + side.offset(length), side.turned(turns)))
        };
        let obstacle =
            match (self.draft.occupants(cell).find(|other| *other != id), self.draft.probe(cell, side)) {
                (Some(other), _) => Obstacle::SharesCell(self.code(other)),
                (_, Some(seen)) => Obstacle::Ahead(self.code(seen)),
                _ => beside(1)
                    .filter(|_| (1..=self.gap).all(|length| beside(length).is_some()))
                    .map_or(Obstacle::Crowding, |seen| Obstacle::Beside(self.code(seen))),
            };
        NoRoom::Blocked { node: self.code(id), side, laying, obstacle }.into()
    }
}
