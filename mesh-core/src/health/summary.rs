//! A world's health as a few numbers.

use serde::Serialize;

use super::{Fault, FaultKind};
use crate::{NodeId, Side, World};

/// A world's size and its faults, as counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Summary {
    /// Places and generated junctions together.
    pub nodes: usize,
    /// The nodes that an author made, or that the game depends on.
    pub places: usize,
    /// The generated junctions, which routing may replace.
    pub junctions: usize,
    /// The sides that have a link, so a two-way pair counts twice.
    pub links: usize,
    /// The nodes that the player can get to.
    pub reachable: usize,
    /// How many faults there are of each kind.
    pub faults: FaultCounts,
}

/// How many faults there are of each [`FaultKind`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub struct FaultCounts {
    /// Nodes without coordinates.
    pub unplaced: usize,
    /// Nodes that share a cell.
    pub collision: usize,
    /// Nodes beyond `rules.size`.
    pub outside: usize,
    /// Nodes too far from their pins.
    pub off_pin: usize,
    /// Links that are not what the probe finds.
    pub broken: usize,
    /// Sides without a link on which the probe finds a node.
    pub phantom: usize,
    /// Nodes that the player cannot get to.
    pub unreachable: usize,
}

impl FaultCounts {
    /// Each kind with its count, in the order of [`FaultKind::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (FaultKind, usize)> + use<> {
        let Self { unplaced, collision, outside, off_pin, broken, phantom, unreachable } = *self;
        FaultKind::SEVEN.into_iter().zip([
            unplaced,
            collision,
            outside,
            off_pin,
            broken,
            phantom,
            unreachable,
        ])
    }

    /// The number of faults of all kinds.
    pub fn total(&self) -> usize {
        self.iter().map(|(_, count)| count).sum()
    }
}

impl Summary {
    /// `faults` are sorted by kind.
    pub(super) fn new(world: &World, faults: &[Fault], unreached: &[bool]) -> Self {
        Self::among(world, faults, unreached, |_| true)
    }

    pub(super) fn among(
        world: &World,
        faults: &[Fault],
        unreached: &[bool],
        keep: impl Fn(NodeId) -> bool,
    ) -> Self {
        let [unplaced, collision, outside, off_pin, broken, phantom, unreachable] =
            FaultKind::SEVEN.map(|kind| {
                faults.partition_point(|fault| fault.kind <= kind)
                    - faults.partition_point(|fault| fault.kind < kind)
            });
        let (mut nodes, mut reachable, mut junctions, mut links) = (0, 0, 0, 0);
        for ((id, node), anchored) in world.nodes().zip(world.anchored()).filter(|((id, _), _)| keep(*id)) {
            nodes += 1;
            reachable += usize::from(unreached.get(id.index()) == Some(&false));
            junctions += usize::from(node.is_generated() && !anchored);
            links += Side::ALL.into_iter().filter(|side| node.link(*side).is_some()).count();
        }
        Self {
            nodes,
            places: nodes - junctions,
            junctions,
            links,
            reachable,
            faults: FaultCounts { unplaced, collision, outside, off_pin, broken, phantom, unreachable },
        }
    }
}
