//! Choosing the two ends of one bridge.

use mesh_core::Cell;

use super::Assembly;
use crate::graph::{NodeIndex, Port, Sides};

/// How many nodes around each end are considered.
const SURVEY: usize = 40;

/// How many of their free sides are, nearest first.
const PORTS: usize = 10;

impl Assembly<'_> {
    /// Joins the parts of two nodes by an edge between the best free sides near them.
    pub(super) fn link(&mut self, a: NodeIndex, b: NodeIndex) {
        let [from, to] = [(a, b), (b, a)].map(|(here, there)| self.exits(here, self.board[there].cell));
        let pairs = from.iter().flat_map(|near| to.iter().map(move |far| (*near, *far)));
        let best = pairs.min_by_key(|&(near, far)| {
            let offset = self.board.offset(near, far);
            (
                self.job.constraints.junctions(near.side(), offset, far.side()),
                offset.manhattan(Cell::default()),
            )
        });
        if let Some((near, far)) = best {
            self.board.connect(near, far, true);
            self.board.settle();
            self.board.commit();
        }
    }

    /// Free sides near `start` from which a road could set out for `goal`. There is always one.
    fn exits(&mut self, start: NodeIndex, goal: Cell) -> Vec<Port> {
        let board = &self.board;
        let nodes = board.survey(start, SURVEY, |_| true);
        let mut ports: Vec<Port> = nodes
            .iter()
            .flat_map(|vertex| board[*vertex].free().iter().map(|side| vertex.port(side)))
            .collect();
        ports.sort_by_cached_key(|port| {
            (board[port.vertex()].cell + port.side().offset(board.constraints.gap)).manhattan(goal)
        });
        let clear: Vec<Port> =
            ports.iter().copied().filter(|port| self.has_way_out(*port)).take(PORTS).collect();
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
            self.hosts.resize(self.board.len(), true);
            self.hosts[fork.index()] = true;
            fork
        });
        (!self.board[end].linked).iter().map(|side| end.port(side)).collect()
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
