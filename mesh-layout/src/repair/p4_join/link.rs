//! Choosing the two ends of one bridge.

use std::ops::Range;

use mesh_core::Cell;

use super::{Assembly, Map, Wish};
use crate::{
    graph::{Kind, NodeIndex, Port, Sides},
    repair::{error::RepairError, report::BridgeReason},
};

/// How many nodes around each end are considered.
const SURVEY: usize = 40;

/// How many of their free sides are, nearest first.
const PORTS: usize = 10;

/// For a host that is named, how many nodes around it are.
const CLOSE: usize = 8;

/// What a host's act may cost to be worth one more junction.
pub(super) const OBJECTION_PER_JUNCTION: i64 = 40;

/// A host, the reason for it, and the node of the stray that is nearest to it if that is known.
pub(super) type Approach = (NodeIndex, BridgeReason, Option<NodeIndex>);

impl Assembly<'_> {
    /// Gives a part that is on the board its bridge: by this approach, or else from where it belongs.
    pub(super) fn link_island(
        &mut self,
        slots: Range<usize>,
        mut wish: Wish,
        approach: Option<Approach>,
    ) -> Result<(), RepairError> {
        let mut vertices =
            slots.clone().map(NodeIndex::new).filter(|vertex| self.board[*vertex].kind != Kind::Spare);
        let Some(first) = vertices.next() else { return Ok(()) };
        let named = || {
            self.story
                .named_anchor(&mut wish)
                .and_then(|(id, reason)| Some((self.vertices[id.index()]?, reason, None)))
        };
        let (host, reason, own) = match approach.or_else(named) {
            Some(approach) => approach,
            None => {
                let nearest = self.nearest_host(self.board[first].cell, &wish);
                (nearest.ok_or_else(|| self.refusal(&wish))?, BridgeReason::Distance, None)
            }
        };
        let entrance = wish.entrance.and_then(|id| self.vertices[id.index()]);
        let nearest = || {
            let vertices = slots.clone().map(NodeIndex::new).filter(|vertex| self.board.is_place(*vertex));
            vertices.min_by_key(|vertex| self.board[*vertex].cell.manhattan(self.board[host].cell))
        };
        let own = entrance.or(own).or_else(nearest).unwrap_or(first);

        let around =
            self.board.survey(host, if reason == BridgeReason::Distance { SURVEY } else { CLOSE }, |_| true);
        let objection = |vertex| {
            Some((vertex, self.board.objection(&self.story, &wish, vertex)? / OBJECTION_PER_JUNCTION))
        };
        let mut hosts = Vec::from_iter(around.into_iter().filter_map(objection));
        if wish.chosen.is_some() && !self.board[host].free().is_empty() {
            hosts.truncate(1);
        }
        let mut ends = self.board.survey(own, if entrance.is_some() { 1 } else { SURVEY }, |_| true);
        // A bridge that ends at a place can be told from the part's own roads.
        ends.retain(|vertex| self.board.is_place(*vertex));
        let ends = Vec::from_iter(ends.into_iter().map(|vertex| (vertex, 0)));
        let from = self.exits(host, &hosts, self.board[own].cell);
        let to = self.exits(own, &ends, self.board[host].cell);
        let pairs = from.iter().flat_map(|near| to.iter().map(move |far| (*near, far.0)));
        let best = pairs.min_by_key(|&((near, objection), far)| {
            let offset = self.board.offset(near, far);
            let junctions = self.job.constraints.junctions(near.side(), offset, far.side());
            (i64::from(junctions) + objection, offset.manhattan(Cell::default()))
        });
        if let Some(((near, _), far)) = best {
            self.bridged(slots, near.vertex(), &reason);
            self.board.connect(near, far, true);
            self.board.settle();
            self.board.commit();
        }
        Ok(())
    }

    /// Free sides of these nodes from which a road could set out for `goal`, each with its node's cost in junctions.
    /// If they have none, `start` is given one.
    fn exits(&mut self, start: NodeIndex, nodes: &[(NodeIndex, i64)], goal: Cell) -> Vec<(Port, i64)> {
        let (board, gap) = (&self.board, self.job.constraints.gap);
        let sides = nodes.iter().flat_map(|&(vertex, cost)| {
            board[vertex].free().iter().map(move |side| (vertex.port(side), cost))
        });
        let mut ports = Vec::from_iter(sides);
        ports.sort_by_cached_key(|(port, cost)| {
            i64::from((board[port.vertex()].cell + port.side().offset(gap)).manhattan(goal))
                + cost * i64::from(gap)
        });
        let clear: Vec<_> =
            ports.iter().copied().filter(|(port, _)| self.has_way_out(*port)).take(PORTS).collect();
        ports.truncate(PORTS);
        if !ports.is_empty() {
            return if clear.is_empty() { ports } else { clear };
        }
        // With no free side, a corridor gets a T. With no corridor either, a reserved side has to serve.
        let corridor = board.edges_at(start).next();
        let end = corridor.map_or(start, |(near, far)| {
            let (bridge, middle) =
                (self.board.is_bridge(near), self.board[start].cell + near.side().offset(1));
            let fork = self.board.add_junction(self.job.constraints.bounds.clamp(middle));
            self.board.connect(near, fork.port(near.side().opposite()), bridge);
            self.board.connect(fork.port(near.side()), far, bridge);
            fork
        });
        (!self.board[end].linked).iter().map(|side| (end.port(side), 0)).collect()
    }

    /// Whether a first junction could stand somewhere in front of this port.
    fn has_way_out(&self, port: Port) -> bool {
        let (start, heading) = (self.board[port.vertex()].cell, port.side());
        let cells = (1..=self.job.constraints.gap.min(8)).map(|length| start + heading.offset(length));
        cells.filter(|cell| self.job.constraints.bounds.contains(*cell)).any(|cell| {
            let mut seen_on = Sides::NONE;
            self.board.occupancy().around(cell, |seen| match seen.towards {
                Some(side) => seen_on.set(side, true),
                None => seen_on = !Sides::NONE,
            });
            seen_on == Sides::only(heading.opposite())
        })
    }
}
