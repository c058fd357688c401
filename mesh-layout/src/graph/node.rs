//! A node of the graph, and the small types that name nodes and their sides.

use std::{
    num::NonZeroU32,
    ops::{BitAnd, BitOr, Not},
};

use mesh_core::{Cell, NodeId, Side};

/// What a junction costs. Every other cost is measured against it.
pub(super) const JUNCTION_COST: i64 = 300;

/// A node's slot in one graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeIndex(u32);

impl NodeIndex {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn port(self, side: Side) -> Port {
        Port(NonZeroU32::MIN.saturating_add(self.0 << 2 | side as u32))
    }
}

/// One side of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Port(NonZeroU32);

impl Port {
    #[inline]
    pub const fn vertex(self) -> NodeIndex {
        NodeIndex((self.0.get() - 1) >> 2)
    }

    #[inline]
    pub const fn side(self) -> Side {
        Side::ALL[(self.0.get() as usize - 1) % 4]
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn only(side: Side) -> Self {
        Self(1 << side as u8)
    }

    #[inline]
    pub const fn has(self, side: Side) -> bool {
        self.0 & Self::only(side).0 != 0
    }

    #[inline]
    pub fn set(&mut self, side: Side, present: bool) {
        self.0 = self.0 & !Self::only(side).0 | u8::from(present) << side as u8;
    }

    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Side> + Clone {
        std::iter::from_fn(move || {
            let side = *Side::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(side)
        })
    }
}

impl BitOr for Sides {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Sides {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Sides {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0 & 0b1111)
    }
}

/// What the solver may do with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An author's node. It may move, and never goes.
    Place,
    /// A junction that must exist: the end of a link that leads nowhere else.
    Stub,
    /// A junction that routing may replace. With three or four edges it is a fork.
    Junction,
    /// An unused slot.
    Spare,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub cell: Cell,
    /// Whether `cell` means anything yet.
    pub placed: bool,
    /// The cell that a place can keep at no cost.
    pub home: Option<Cell>,
    /// The node of the world that a place or stub stands for.
    pub origin: Option<NodeId>,
    /// Whether [`Constraints`](super::Constraints) holds it to a range of cells.
    pub confined: bool,
    /// Whether the repair has touched it or found fault with it. The rest is left in peace.
    pub disturbed: bool,
    /// What each of its clashes costs beyond the usual, for having been hard to clear.
    pub clash_weight: u16,
    pub links: [Option<Port>; 4],
    pub linked: Sides,
    pub tight: Sides,
    pub bridges: Sides,
    /// Sides that the author chose. An edge at any other side may move to a free one.
    pub fixed: Sides,
    /// Sides kept free for an unresolved link.
    pub reserved: Sides,
    /// See [`Constraints::sound`](super::Constraints::sound).
    pub sound: Sides,
}

impl Node {
    pub const SPARE: Self = Self {
        kind: Kind::Spare,
        cell: Cell::new(0, 0),
        placed: false,
        home: None,
        origin: None,
        confined: false,
        disturbed: false,
        clash_weight: 0,
        links: [None; 4],
        linked: Sides::NONE,
        tight: Sides::NONE,
        bridges: Sides::NONE,
        fixed: Sides::NONE,
        reserved: Sides::NONE,
        sound: Sides::NONE,
    };

    pub fn new(kind: Kind, cell: Option<Cell>) -> Self {
        Self { kind, cell: cell.unwrap_or_default(), placed: cell.is_some(), ..Self::SPARE }
    }

    /// The sides that a new edge may take.
    #[inline]
    pub fn free(&self) -> Sides {
        !(self.linked | self.fixed | self.reserved)
    }

    #[inline]
    pub fn loose(&self) -> Sides {
        self.linked & !self.tight
    }

    /// The sides that the edge now at `side` may use.
    #[inline]
    pub fn choices(&self, side: Side) -> Sides {
        if self.fixed.has(side) { Sides::only(side) } else { Sides::only(side) | self.free() }
    }

    /// Whether it is a junction in the middle of a road.
    #[inline]
    pub fn is_plain_junction(&self) -> bool {
        self.kind == Kind::Junction && self.linked.len() == 2
    }

    /// Whether it is a junction that a road passes without turning.
    #[inline]
    pub fn runs_straight(&self) -> bool {
        self.is_plain_junction() && self.linked.has(Side::N) == self.linked.has(Side::S)
    }

    /// Whether it is a junction that only bridges need.
    #[inline]
    pub fn is_on_bridge(&self) -> bool {
        self.kind == Kind::Junction && self.bridges == self.linked
    }

    #[inline]
    pub fn is_displaced(&self) -> bool {
        self.home.is_some_and(|home| home != self.cell)
    }

    pub(super) fn renumbered(&self, position: impl Fn(NodeIndex) -> NodeIndex) -> Self {
        Self {
            links: self.links.map(|link| link.map(|far| position(far.vertex()).port(far.side()))),
            ..*self
        }
    }
}
