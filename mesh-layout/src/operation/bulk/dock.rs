//! Finding room for a whole piece, which is off the grid meanwhile.

use mesh_core::{Cell, NodeId, Side};

use super::piece::Piece;
use crate::{grid::spiral, operation::site::Site};

/// How many of the piece's free sides are tried towards each direction, outermost first.
const PORTS: usize = 6;

/// How many offsets are tried for a piece that needs no link.
const OFFSETS: usize = 40_000;

/// A way to join a piece: move it by `offset`, and link this side of the host to its node `own`.
pub(super) struct Docking {
    pub host: NodeId,
    pub side: Side,
    pub own: NodeId,
    pub offset: Cell,
}

impl Piece {
    /// The docking that is fewest links from `city`. With `fork`, one of its links may get a T for that.
    pub fn docking(&self, site: &mut Site, city: NodeId, fork: bool) -> Option<Docking> {
        let ports = Side::ALL.map(|side| {
            let free = self
                .solved
                .nodes()
                .filter(|(_, node)| node.link(side).is_none() && node.unresolved(side).is_none());
            let mut free: Vec<NodeId> = free.map(|(id, _)| id).collect();
            free.sort_by_key(|id| (self.solved[*id].is_generated(), -side.along(self.cell(*id))));
            free.truncate(PORTS);
            free
        });
        let mut lengths: Vec<i32> = (1..=site.gap).collect();
        lengths.sort_by_key(|length| (length - site.gap / 2 - 1).abs());
        lengths.truncate(8);
        let at = |site: &Site, host: NodeId| {
            let start = site.draft.cell(host).filter(|_| site.is_alone(host))?;
            let is_free = |side: &Side| {
                site.draft.claim(host, *side).is_none() && site.draft.probe(start, *side).is_none()
            };
            Side::ALL.into_iter().filter(is_free).find_map(|side| {
                let ends = ports[side.opposite() as usize]
                    .iter()
                    .flat_map(|own| lengths.iter().map(move |length| (*own, *length)));
                ends.map(|(own, length)| Docking {
                    host,
                    side,
                    own,
                    offset: start + side.offset(length) - self.cell(own),
                })
                .find(|docking| self.fits(site, docking.offset, Some(docking)))
            })
        };
        let by_fork = |site: &mut Site, side| {
            site.attempt(|site| site.split(city, side).and_then(|fork| at(site, fork)))
        };
        at(site, city)
            .or_else(|| Side::ALL.into_iter().filter(|_| fork).find_map(|side| by_fork(site, side)))
            .or_else(|| site.around(city, false).find_map(|(host, _)| at(site, host)))
    }

    /// The offset that leaves the piece in sight of nothing, as near to a cell as it can.
    pub fn vacancy(&self, site: &Site, near: Cell) -> Option<Cell> {
        let extent = self.extent();
        let stride = (extent.min.chebyshev(extent.max) as i32 / 4).clamp(1, 100_000);
        let offsets =
            spiral(Cell::default()).take(OFFSETS).map(|step| Cell::from_fn(|axis| step[axis] * stride));
        offsets.map(|step| near - extent.centre() + step).find(|offset| self.fits(site, *offset, None))
    }

    /// Whether at this offset the piece's nodes see nothing of the world, but for the host of the docking.
    pub fn fits(&self, site: &Site, offset: Cell, docking: Option<&Docking>) -> bool {
        let ids = docking.map(|docking| docking.own).into_iter().chain(self.solved.nodes().map(|(id, _)| id));
        ids.into_iter().all(|id| {
            let cell = self.cell(id) + offset;
            let is_harmless = |side: Side, seen: NodeId| match self.solved[id].target(side) {
                Some(next) => {
                    site.draft.cell(seen).is_some_and(|seen| side.along(seen - self.cell(next) - offset) > 0)
                }
                None => docking.is_some_and(|docking| {
                    (docking.own, docking.side.opposite(), docking.host) == (id, side, seen)
                }),
            };
            site.draft.in_bounds(cell)
                && site.draft.occupants(cell).next().is_none()
                && Side::ALL
                    .into_iter()
                    .all(|side| site.draft.probe(cell, side).is_none_or(|seen| is_harmless(side, seen)))
        })
    }
}
