//! Setting a part down on the board: docked by a straight bridge, or parked on empty ground.

use std::ops::Range;

use mesh_core::{Axis, Cell, NodeId, Side};

use super::{Assembly, Map, Piece, Stray, Wish, cost_of_moving, places};
use crate::{
    graph::{Graph, Kind, NodeIndex, Sides, board::Board},
    grid::{Rect, Search, Shelves},
    repair::{error::RepairError, report::BridgeReason},
};

impl Assembly<'_> {
    /// Adds a part and its bridge, as near as it fits to where it belongs.
    pub(super) fn dock(&mut self, mut piece: Piece, mut wish: Wish) -> Result<(), RepairError> {
        let (part, sea) = (&piece.graph, self.board.sea);
        let home = part
            .vertices()
            .find_map(|vertex| part[vertex].home)
            .filter(|home| sea.is_none_or(|sea| !sea.covers(*home)));
        let (anchor, reason) = self.anchor(&mut wish, home).ok_or_else(|| self.refusal(&wish))?;
        let goal = home.filter(|_| reason == BridgeReason::Distance).unwrap_or(self.board[anchor].cell);
        let mut stray =
            Stray::new(part, cost_of_moving(part, self.job.constraints), sea).entered_at(wish.entrance);
        let (board, demand) = (&self.board, (&self.story, &wish));
        let at_chosen = wish.chosen.and_then(|_| self.bridger.dock_at(board, &mut stray, demand, anchor));
        let Some((offset, bridge)) =
            at_chosen.or_else(|| self.bridger.dock(board, &mut stray, demand, anchor, Some(goal)))
        else {
            let slots = self.park(piece, Some(self.board[anchor].cell));
            return self.link_island(slots, wish, Some((anchor, reason, None)));
        };
        piece.graph.translate(offset);
        let (slots, side) = (self.add(&piece), bridge.own.side());
        self.bridged(slots.clone(), bridge.host, &reason);
        let own = NodeIndex::new(slots.start + bridge.own.vertex().index());
        self.board.connect(own.port(side), bridge.host.port(side.opposite()), true);
        self.board.settle();
        self.board.commit();
        Ok(())
    }

    /// The host that a stray should be near.
    fn anchor(&mut self, wish: &mut Wish, home: Option<Cell>) -> Option<(NodeIndex, BridgeReason)> {
        let nearest = home.and_then(|home| self.nearest_host(home, wish));
        let distance = nearest.zip(home).map(|(host, home)| self.board[host].cell.manhattan(home));
        let by_story = self.story.anchor(wish, distance);
        let by_story = by_story.and_then(|(id, reason)| Some((self.vertices[id.index()]?, reason)));
        by_story.or_else(|| {
            let hub = self.job.world.hub().and_then(|id| self.vertices[id.index()])?;
            Some((nearest.or_else(|| self.nearest_host(self.board[hub].cell, wish))?, BridgeReason::Distance))
        })
    }

    pub(super) fn park_by_door(&mut self, piece: Piece) -> Range<usize> {
        let door = self.story.landmarks.doors(places(&piece.graph)).find_map(|id| self.vertices[id.index()]);
        self.park(piece, door.map(|vertex| self.board[vertex].cell))
    }

    /// Adds a part on empty ground: near a cell if one is given, and otherwise below the map.
    fn park(&mut self, mut piece: Piece, near: Option<Cell>) -> Range<usize> {
        if let (Some(own), Some(map)) = (piece.graph.extent(), self.extent) {
            let (mut bounds, gap) = (self.job.constraints.bounds, self.job.constraints.gap);
            // A game that has kept its coordinates positive may depend on that.
            let positive = piece.graph.len() < self.board.len()
                && self.job.world.nodes().next().is_some_and(|(_, node)| node.cell().is_some());
            for axis in Axis::ALL.into_iter().filter(|axis| positive && map.min[*axis] >= 0) {
                bounds.min[axis] = 0;
            }
            let near = near.unwrap_or_else(|| {
                let extents = self.afloat.iter().map(|extent| (*extent, 2 * gap));
                let shelves =
                    self.shelves.get_or_insert_with(|| Shelves::below(Some(map), 2 * gap, bounds, extents));
                own.centre() + shelves.put(own, 2 * gap)
            });
            let search = Search { stride: gap + 1, ..Search::new(near, bounds) };
            let offset = self.bridger.vacancy(&self.board, &mut Stray::new(&piece.graph, 0, None), search);
            piece.graph.translate(offset.unwrap_or_else(|| self.squeeze(&piece.graph, own)));
        }
        self.add(&piece)
    }

    /// On a full map, the offset within bounds that clashes least.
    fn squeeze(&self, part: &Graph, own: Rect) -> Cell {
        let bounds = self.job.constraints.bounds;
        let mut rng = fastrand::Rng::with_seed(self.job.seed(self.board.len() as u64));
        let mut any = |axis| rng.i32(bounds.min[axis] - own.min[axis]..=bounds.max[axis] - own.max[axis]);
        (0..200)
            .map(|_| Cell::from_fn(&mut any))
            .min_by_key(|offset| self.clashes(part, *offset))
            .unwrap_or_default()
    }
}

impl Map for Board<'_> {
    type Node = NodeIndex;

    fn cell(&self, node: NodeIndex) -> Cell {
        self[node].cell
    }

    fn is_place(&self, node: NodeIndex) -> bool {
        self[node].kind == Kind::Place
    }

    fn origin(&self, node: NodeIndex) -> Option<NodeId> {
        self[node].origin.filter(|_| self.is_place(node))
    }

    fn neighbours(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        self.edges_at(node).map(|(_, far)| far.vertex())
    }

    fn free(&self, node: NodeIndex) -> Sides {
        self[node].free()
    }

    fn admits(&self, cell: Cell, linked: Sides, host: Option<(Side, NodeIndex)>) -> bool {
        let mut clear = true;
        self.occupancy().around(cell, |mut seen| {
            seen.faces |= host.is_some_and(|(side, host)| (seen.towards, seen.vertex) == (Some(side), host));
            clear &= !seen.clashes(linked);
        });
        clear
    }

    /// Whether all nodes are out of sight of it, with some room to spare for roads.
    fn is_open(&self, ground: Rect) -> bool {
        let gap = self.constraints.gap;
        let ground = ground.grown(gap - 1);
        let (rows, last) = (ground.min.r - gap..=ground.max.r + gap, ground.max.c);
        let columns = (ground.min.c..last).step_by(2 * gap as usize + 1).chain([last]);
        columns.flat_map(|c| rows.clone().map(move |r| Cell::new(r, c))).all(|cell| {
            let mut empty = true;
            self.occupancy().scan(cell, Axis::Col, |_, _, _| empty = false);
            empty
        })
    }

    fn crossed(&self, from: Cell, side: Side, length: i32) -> i64 {
        self.crossings(from, side, length)
    }
}
