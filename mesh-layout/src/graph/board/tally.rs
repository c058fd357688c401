//! The score of a board.

use std::ops::{Add, Sub};

use mesh_core::Cell;

use super::Board;
use crate::graph::{Constraints, Kind, NodeIndex, Port};

/// What the board is scored on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Loose edges are priced at the junctions that they would need, and are not routed.
    Sketch,
    /// A loose edge is a fault.
    Routed,
    /// As `Routed`, and looks are counted too.
    Polish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Junctions, laid or still needed, and moved places.
    pub cost: i64,
    pub clashes: i64,
    /// The clash weights of both nodes of every clash.
    pub clash_weight: i64,
    pub loose: i64,
    /// Crossings, bends and uneven spacing, relative to when polishing began.
    pub looks: i64,
}

impl Tally {
    #[inline]
    pub fn faults(self, stage: Stage) -> i64 {
        self.clashes + if stage == Stage::Sketch { 0 } else { self.loose }
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            clashes: self.clashes + other.clashes,
            clash_weight: self.clash_weight + other.clash_weight,
            loose: self.loose + other.loose,
            looks: self.looks + other.looks,
        }
    }
}

impl Sub for Tally {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self {
            cost: -other.cost,
            clashes: -other.clashes,
            clash_weight: -other.clash_weight,
            loose: -other.loose,
            looks: -other.looks,
        }
    }
}

/// A junction costs a little less on a bridge, so that shortening one never stretches an author's own link.
#[inline]
fn junction_cost(on_bridge: bool) -> i64 {
    if on_bridge { Constraints::JUNCTION * 5 / 6 } else { Constraints::JUNCTION }
}

impl Board<'_> {
    /// What a node that is out of sight adds to the score, together with the nodes that are not lifted.
    #[inline]
    pub(super) fn share(&self, vertex: NodeIndex, may_clash: bool) -> Tally {
        let node = &self[vertex];
        let cost = match node.kind {
            Kind::Place => self.constraints.move_cost * i64::from(node.is_displaced()),
            _ => junction_cost(node.is_on_bridge()),
        };
        let (clashes, clash_weight) =
            if may_clash { self.occupancy.clashes(node.cell, self.closed(vertex)) } else { (0, 0) };
        let clash_weight = clash_weight
            + clashes * i64::from(node.clash_weight)
            + self.congestion.cost(node.cell, node.load());
        let mut share = Tally { cost, clashes, clash_weight, ..Tally::default() };
        for near in node.loose().iter().map(|side| vertex.port(side)) {
            if let Some(far) = self.far(near).filter(|far| !self.is_lifted(far.vertex())) {
                share.loose += 1;
                share.cost += self.price(near, far);
            }
        }
        if self.stage == Stage::Polish {
            share.looks = self.looks(vertex);
        }
        share
    }

    /// The cost, leaving out the junctions that the repair has not touched.
    pub fn disturbed_cost(&self) -> i64 {
        let calm =
            self.vertices().filter(|vertex| self[*vertex].kind != Kind::Place && !self[*vertex].disturbed);
        self.tally.cost - Constraints::JUNCTION * calm.count() as i64
    }

    /// Whether a node stands in a congested bin.
    pub fn is_congested(&self, vertex: NodeIndex) -> bool {
        self[vertex].kind != Kind::Spare && self.congestion.cost(self[vertex].cell, 1) > 0
    }

    /// Whether most places stand where their author put them.
    pub fn mostly_at_home(&self) -> bool {
        let places = self.vertices().map(|vertex| &self[vertex]).filter(|node| node.kind == Kind::Place);
        places.map(|node| if node.home == Some(node.cell) { 1 } else { -1 }).sum::<i64>() > 0
    }

    #[inline]
    pub(super) fn is_lifted(&self, vertex: NodeIndex) -> bool {
        self.listed[vertex.index()].lifted
    }

    /// The least that a loose edge will cost.
    #[inline]
    fn price(&self, a: Port, b: Port) -> i64 {
        let offset = self.offset(a, b);
        let junctions = junction_cost(self.is_bridge(a))
            * i64::from(self.constraints.junctions(a.side(), offset, b.side()));
        if self.stage != Stage::Sketch {
            return junctions;
        }
        // Junctions come in whole numbers. A pull on the length leads a sketch across the flats between them.
        junctions
            + i64::from(offset.manhattan(Cell::default())) * Constraints::JUNCTION
                / i64::from(12 * self.constraints.gap)
    }
}
