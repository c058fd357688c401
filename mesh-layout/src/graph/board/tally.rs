//! The score of a board.

use std::ops::{Add, Sub};

use mesh_core::Cell;

use super::Board;
use crate::graph::{Constraints, Kind, NodeIndex, Port};

/// Fewer nodes at fault than this are quick to mend, whatever their share.
const MANY_FAULTS: usize = 100;

/// What each junction after the first costs extra on a link that was sound, and how many of them do.
const TEARING: i64 = 4 * Constraints::JUNCTION;
const TORN: i64 = 6;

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
    /// Junctions, laid or still needed, moved places, stretched links and nodes at sea.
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
    /// What a node costs, with its loose edges to the nodes that `counts` allows.
    #[inline]
    pub(super) fn share(&self, vertex: NodeIndex, counts: impl Fn(NodeIndex) -> bool) -> Tally {
        let node = &self[vertex];
        let cost = match node.kind {
            Kind::Place => self.constraints.move_cost * i64::from(node.is_displaced()),
            Kind::Spare => 0,
            _ => junction_cost(node.is_on_bridge()),
        };
        let cost = cost
            + self.constraints.stretch(self, vertex)
            + self.sea.map_or(0, |sea| sea.cost(node, node.cell));
        let mut share = Tally { cost, ..Tally::default() };
        for near in node.loose().iter().map(|side| vertex.port(side)) {
            if let Some(far) = self.far(near).filter(|far| counts(far.vertex())) {
                share.loose += 1;
                share.cost += self.price(near, far);
            }
        }
        share
    }

    /// Whether this is a place that stands on water and should not.
    pub fn is_at_sea(&self, vertex: NodeIndex) -> bool {
        let node = &self[vertex];
        self.sea.is_some_and(|sea| node.kind == Kind::Place && sea.cost(node, node.cell) > 0)
    }

    /// Whether so many nodes have a clash or a loose edge that their cells are no guide.
    pub fn is_mostly_at_fault(&self) -> bool {
        let at_fault = |vertex: &NodeIndex| self.has_fault(*vertex) || !self[*vertex].loose().is_empty();
        self.vertices().filter(at_fault).count() > MANY_FAULTS.max(self.len() * 2 / 3)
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
        let needed = i64::from(self.constraints.junctions(a.side(), offset, b.side()));
        let junctions = junction_cost(self.is_bridge(a)) * needed;
        if self.stage != Stage::Sketch {
            return junctions;
        }
        // A sketch settles which links run between districts, so only here does a torn one cost more than a bent one.
        let was_sound = [a, b].iter().any(|end| self[end.vertex()].sound.has(end.side()));
        // Junctions come in whole numbers. A pull on the length leads a sketch across the flats between them.
        junctions
            + i64::from(was_sound) * TEARING * (needed - 1).clamp(0, TORN)
            + i64::from(offset.manhattan(Cell::default())) * Constraints::JUNCTION
                / (16 * i64::from(self.constraints.gap))
    }
}
