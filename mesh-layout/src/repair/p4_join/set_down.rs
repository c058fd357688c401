//! Setting a part down on the board: docked by a straight bridge, or parked on empty ground.

use std::ops::Range;

use mesh_core::{Axis, Cell, NodeId, Side};

use super::{Assembly, Map, Piece, Stray, cost_of_moving, places};
use crate::{
    graph::{Graph, Kind, NodeIndex, Sides, board::Board},
    grid::{Rect, Search, Shelves},
};

impl Assembly<'_> {
    /// Adds a part and its bridge, as near as it fits to its city, or else to where it seems to belong.
    pub(super) fn dock(&mut self, mut piece: Piece) {
        let part = &piece.graph;
        let city = self.landmarks.cities(places(part)).into_iter().find_map(|id| self.host_at(id));
        let home = part.vertices().find_map(|vertex| part[vertex].home);
        let hub = self.job.world.hub().and_then(|id| self.host_at(id));
        let Some(anchor) = city.or_else(|| self.anchor(part, home)).or(hub) else { return };
        // Strays that nothing ties down gather towards the hub, and do not trail off in a line.
        let goal = home.or(hub.map(|hub| self.board[hub].cell)).filter(|_| city.is_none());
        let goal = goal.unwrap_or(self.board[anchor].cell);
        let mut stray = Stray::new(part, cost_of_moving(part, self.job.constraints));
        let Some((offset, bridge)) = self.bridger.dock(&self.board, &mut stray, anchor, Some(goal)) else {
            let first = part.vertices().next().map_or(0, NodeIndex::index);
            let slots = self.park(piece, Some(self.board[anchor].cell));
            return self.link(NodeIndex::new(slots.start + first), anchor);
        };
        piece.graph.translate(offset);
        let (own, side) = (self.add(&piece).start + bridge.own.vertex().index(), bridge.own.side());
        self.board.connect(NodeIndex::new(own).port(side), bridge.host.port(side.opposite()), true);
        self.board.settle();
        self.board.commit();
    }

    /// The host nearest to where the author put the part, or else one written just before it in the file.
    fn anchor(&mut self, part: &Graph, home: Option<Cell>) -> Option<NodeIndex> {
        let nearest = home.and_then(|home| {
            self.bridger.hosts_near(home).take(4).min_by_key(|(_, cell)| cell.manhattan(home))
        });
        let earlier = places(part).min().into_iter().flat_map(|id| (0..id.index()).rev().take(32));
        nearest.map(|(host, _)| host).or_else(|| earlier.map(NodeId::new).find_map(|id| self.host_at(id)))
    }

    pub(super) fn park_by_door(&mut self, piece: Piece) -> Range<usize> {
        let door = self.landmarks.doors(places(&piece.graph)).find_map(|id| self.vertices[id.index()]);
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
            let offset = self.bridger.vacancy(&self.board, &mut Stray::new(&piece.graph, 0), search);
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
