//! The rules of one repair, in the form that the solver asks about them.

use std::sync::Arc;

use mesh_core::{Cell, NodeId, Side};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, Sea, Sides, hops::Hops, node::JUNCTION_COST};
use crate::grid::Rect;

#[derive(Clone, Debug)]
pub(crate) struct Constraints {
    /// `rules.maxGap`.
    pub gap: i32,
    /// Where any node may stand.
    pub bounds: Rect,
    /// Whether `rules.size` sets the bounds.
    pub has_size: bool,
    /// Where each pinned or kept place may stand.
    pub ranges: FxHashMap<NodeId, Rect>,
    /// The target of each one-way link between places. Its road may end at any side or corridor of that place.
    pub one_way: FxHashMap<(NodeId, Side), NodeId>,
    /// The targets of all other one-way links. One of those may end on any road of its target, which must then stay.
    pub other_targets: FxHashSet<NodeId>,
    /// Whether one-way links lead round in a circle anywhere, which weakens the lower bound.
    pub one_way_circuit: bool,
    /// What moving a place costs, beside [`Constraints::JUNCTION`].
    pub move_cost: i64,
    /// The water, if the world has land.
    pub sea: Option<Arc<Sea>>,
    /// Between pins, the sides of each node whose links were sound, and are the last to be stretched.
    pub sound: Vec<Sides>,
    /// If there are one-way links, how many links lie between the hub and each node once they have ways back.
    pub depths: Vec<Option<u32>>,
    hops: Hops,
}

impl Constraints {
    pub const JUNCTION: i64 = JUNCTION_COST;

    pub fn new(gap: u32, size: Option<u32>, moves_per_junction: u32) -> Self {
        let gap = gap as i32;
        Self {
            has_size: size.is_some_and(|size| size > 0),
            gap,
            bounds: Rect::sized(size),
            ranges: FxHashMap::default(),
            one_way: FxHashMap::default(),
            other_targets: FxHashSet::default(),
            one_way_circuit: false,
            move_cost: (Self::JUNCTION / i64::from(moves_per_junction.max(1))).max(1),
            sea: None,
            sound: Vec::new(),
            depths: Vec::new(),
            hops: Hops::new(gap),
        }
    }

    pub fn without_sea(&self) -> Self {
        Self { sea: None, ..self.clone() }
    }

    /// The length of link that looks best. At twice this, rooms with a gap between them are out of sight.
    pub fn spacing(&self) -> i32 {
        self.gap / 2 + 1
    }

    /// Whether a step through `side` reaches a node at this offset.
    #[inline]
    pub fn in_reach(&self, side: Side, offset: Cell) -> bool {
        offset[side.axis().other()] == 0 && (1..=self.gap).contains(&side.along(offset))
    }

    /// How far a node at this offset is from the nearest cell that a step through `side` reaches.
    pub fn misalignment(&self, side: Side, offset: Cell) -> Cell {
        offset - side.offset(side.along(offset).clamp(1, self.gap))
    }

    /// Where this node may stand.
    #[inline]
    pub fn range(&self, node: &Node) -> Rect {
        let own_range = node.origin.filter(|_| node.confined).and_then(|id| self.ranges.get(&id));
        *own_range.unwrap_or(&self.bounds)
    }

    /// The fewest junctions on a road that leaves by `from` and enters a node at `offset` by its side `to`.
    #[inline]
    pub fn junctions(&self, from: Side, offset: Cell, to: Side) -> i32 {
        self.hops.junctions(from, offset, to)
    }

    /// The same with a choice of sides, and the sides that achieve it.
    #[inline]
    pub fn fewest_junctions(&self, from: Sides, offset: Cell, to: Sides) -> (i32, Side, Side) {
        let mut best = (i32::MAX, Side::N, Side::N);
        for out in from.iter() {
            for arrival in to.iter() {
                let junctions = self.junctions(out, offset, arrival);
                if junctions < best.0 {
                    best = (junctions, out, arrival);
                }
            }
        }
        best
    }
}
