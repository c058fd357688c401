//! A road between two nodes: straight or with one elbow where that is free, and otherwise a detour.

use mesh_core::{Axis, Cell, Fields, NodeId, Side, limits};

use super::Site;
use crate::graph::{Sides, board::Road};

/// A node, and the sides by which a road may meet it.
#[derive(Clone, Copy)]
pub struct End {
    pub id: NodeId,
    pub sides: Sides,
}

impl Site<'_> {
    /// A node with all of its free sides.
    pub fn end(&self, id: NodeId) -> End {
        let free = Side::ALL.into_iter().filter(|side| self.draft.claim(id, *side).is_none());
        End { id, sides: free.map(Sides::only).fold(Sides::NONE, |all, side| all | side) }
    }

    /// The end with only the sides from which a road could set out for `partner`.
    pub fn open(&self, End { id, mut sides }: End, partner: NodeId) -> End {
        let Some(start) = self.draft.cell(id).filter(|_| self.is_alone(id)) else {
            return End { id, sides: Sides::NONE };
        };
        for side in sides.iter() {
            let clear = |cell: Cell| {
                let sees_stranger =
                    |turns| self.draft.probe(cell, side.turned(turns)).is_some_and(|seen| seen != partner);
                self.draft.in_bounds(cell) && ![0, 1, 3].into_iter().any(sees_stranger)
            };
            let open = match self.draft.probe(start, side) {
                Some(seen) => seen == partner,
                None => (1..=self.gap).any(|length| clear(start + side.offset(length))),
            };
            sides.set(side, open);
        }
        End { id, sides }
    }

    /// Lays a road between two ends whose sides have no link, and returns the sides that it takes.
    pub fn lay(&mut self, ends: [End; 2], signposts: &[Fields; 2]) -> Option<[Side; 2]> {
        let on_land =
            self.attempt(|site| site.lay_plain(ends, signposts).filter(|_| site.sea_crossings() == 0));
        let by_sea = |site: &mut Self| site.sea().is_some().then(|| site.lay_plain(ends, signposts))?;
        on_land.or_else(|| self.lay_detour(ends, signposts)).or_else(|| by_sea(self))
    }

    /// How many junctions of the road that was laid last are on water.
    pub fn sea_crossings(&self) -> usize {
        let junctions = self.report.roads.last().into_iter().flat_map(|road| &road.junctions);
        let cells = junctions.filter_map(|code| self.draft.cell(self.draft.id(code)?));
        cells.filter(|cell| self.sea().is_some_and(|sea| sea.covers(*cell))).count()
    }

    /// Along the row and then the column, or else the other way about, with a junction at every step.
    pub fn lay_plain(&mut self, [from, to]: [End; 2], signposts: &[Fields; 2]) -> Option<[Side; 2]> {
        let (start, goal) = self.within_limit(from.id, to.id)?;
        [Axis::Col, Axis::Row].into_iter().find_map(|axis| {
            let offset = goal - start;
            let out = axis.side(offset[axis]);
            let turn = (offset[axis.other()] != 0).then(|| axis.other().side(offset[axis.other()]));
            let arrival = turn.unwrap_or(out).opposite();
            if offset[axis] == 0 || !from.sides.has(out) || !to.sides.has(arrival) {
                return None;
            }
            let elbow = turn.map(|turn| (start + out.offset(offset[axis].abs()), turn));
            let road = self.spaced(start, goal, &Road { out, junctions: Vec::from_iter(elbow), arrival });
            self.build([from.id, to.id], &road, signposts)
        })
    }

    /// The cells of two nodes that are alone in them, unless a road between them is too long for one plan.
    pub fn within_limit(&self, from: NodeId, to: NodeId) -> Option<(Cell, Cell)> {
        let (start, goal) = self.draft.cell(from).zip(self.draft.cell(to))?;
        let junctions = (start.manhattan(goal) / self.step.unsigned_abs()) as usize;
        let limit = limits::MAX_NEW_JUNCTIONS + limits::JUNCTIONS_PER_NODE * self.draft.world().len();
        (self.codes_taken + junctions <= limit && self.is_alone(from) && self.is_alone(to))
            .then_some((start, goal))
    }

    /// The road with more junctions, so that no hop is longer than the step.
    pub fn spaced(&self, start: Cell, goal: Cell, road: &Road) -> Road {
        let (mut junctions, mut at, mut heading) = (Vec::new(), start, road.out);
        for (next, onward) in road.junctions.iter().copied().chain([(goal, road.arrival)]) {
            let lengths = (self.step..heading.along(next - at)).step_by(self.step as usize);
            junctions.extend(lengths.map(|length| (at + heading.offset(length), heading)));
            junctions.push((next, onward));
            (at, heading) = (next, onward);
        }
        junctions.pop();
        Road { junctions, ..*road }
    }

    /// Lays exactly this road, unless it would add a fault.
    pub fn build(
        &mut self,
        [from, to]: [NodeId; 2],
        road: &Road,
        signposts: &[Fields; 2],
    ) -> Option<[Side; 2]> {
        self.attempt(|site| {
            let (mut at, mut heading, mut junctions) = (from, road.out, Vec::new());
            for (index, (cell, onward)) in road.junctions.iter().enumerate() {
                let junction =
                    site.new_junction(&signposts[usize::from(2 * index >= road.junctions.len())])?;
                site.draft.edit(junction, |record| record.cell = Some(*cell));
                site.draft.join(at, heading, junction);
                junctions.push(junction);
                (at, heading) = (junction, *onward);
            }
            site.draft.join(at, heading, to);
            let sound = junctions.iter().all(|junction| site.fits(*junction))
                && site.both_ways(at, heading) == Some(to);
            sound.then(|| site.record_road([from, to], [road.out, road.arrival], &junctions))
        })
    }

    pub fn record_road(
        &mut self,
        [from, to]: [NodeId; 2],
        sides: [Side; 2],
        junctions: &[NodeId],
    ) -> [Side; 2] {
        let junctions = junctions.iter().map(|junction| self.code(*junction)).collect();
        let [side, arrival] = sides;
        self.report.roads.push(crate::Road {
            from: self.code(from),
            side,
            junctions,
            to: self.code(to),
            arrival,
        });
        sides
    }

    /// Runs `lay`, which makes one new link between two nodes, under the auto-junction rule.
    pub fn new_link(
        &mut self,
        ends: [NodeId; 2],
        lay: impl FnOnce(&mut Self) -> Option<[Side; 2]>,
    ) -> Option<()> {
        let last_sides = ends.map(|id| self.is_last_side(id));
        let sides = lay(self)?;
        for ((id, side), _) in ends.into_iter().zip(sides).zip(last_sides).filter(|(_, last)| *last) {
            self.cushion(id, side);
        }
        Some(())
    }
}
