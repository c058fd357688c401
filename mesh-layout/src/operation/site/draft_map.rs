//! A draft as the docker sees it.

use mesh_core::{Cell, NodeId, Side, edit::Draft};

use crate::{graph::Sides, repair::p4_join::Map};

impl Map for Draft<'_> {
    type Node = NodeId;

    fn cell(&self, id: NodeId) -> Cell {
        Draft::cell(self, id).unwrap_or_default()
    }

    fn is_place(&self, id: NodeId) -> bool {
        !self.fields(id).flag("generated")
    }

    fn origin(&self, id: NodeId) -> Option<NodeId> {
        self.world().get(id).filter(|node| !node.is_generated()).map(|_| id)
    }

    fn neighbours(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        Side::ALL.into_iter().filter_map(move |side| self.target(id, side))
    }

    fn free(&self, id: NodeId) -> Sides {
        let alone = Draft::cell(self, id).filter(|cell| self.occupants(*cell).nth(1).is_none());
        let is_free = |side: &Side| {
            self.claim(id, *side).is_none() && alone.is_some_and(|cell| self.probe(cell, *side).is_none())
        };
        Side::ALL.into_iter().filter(is_free).fold(Sides::NONE, |all, side| all | Sides::only(side))
    }

    fn admits(&self, cell: Cell, linked: Sides, host: Option<(Side, NodeId)>) -> bool {
        let is_harmless =
            |side| self.probe(cell, side).is_none_or(|seen| linked.has(side) && host == Some((side, seen)));
        Side::ALL.into_iter().all(is_harmless) && self.occupants(cell).next().is_none()
    }
}
