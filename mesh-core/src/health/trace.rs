//! Following the line of a link under declared rules.

use super::{Breakage, Fault, FaultKind};
use crate::{Axis, Cell, NodeId, Side, World};

/// A plane and a level on it.
type Floor = (u32, i32);

/// A floor, a row or column on it, and a position along that.
type Stop = (Floor, i32, i32);

/// The placed nodes of a world, sorted along each axis.
pub(crate) struct Tracer<'w> {
    world: &'w World,
    stops: [Vec<(Stop, NodeId)>; 2],
}

/// Why a line is no good, and the node that is in its way.
type Snag = (Breakage, Option<NodeId>);

impl<'w> Tracer<'w> {
    pub fn new(world: &'w World) -> Self {
        let stops = Axis::ALL.map(|axis| {
            let placed = world.nodes().filter_map(|(id, node)| {
                Some((stop(axis, (world.plane(id), node.level()), node.cell()?), id))
            });
            let mut stops: Vec<_> = placed.collect();
            stops.sort_unstable();
            stops
        });
        Self { world, stops }
    }

    /// Follows a link through its own bends, and gives the side by which it enters its target.
    pub fn arrival(&self, id: NodeId, side: Side, target: NodeId) -> Result<Side, Snag> {
        let (node, other) = (&self.world[id], &self.world[target]);
        let (mut at, end) = node.cell().zip(other.cell()).ok_or((Breakage::EndUnplaced, None))?;
        if node.level() != other.level() {
            return Err((Breakage::OtherLevel, None));
        }
        let corners = node.bends(side);
        let askew = match corners {
            [] if side.along(end - at) > 0 => Breakage::Diagonal,
            [] => Breakage::WrongSide,
            _ => Breakage::BadBends,
        };
        let mut heading = side;
        for (leg, &to) in corners.iter().chain([&end]).enumerate() {
            heading = Side::towards(to - at).filter(|way| leg > 0 || *way == side).ok_or((askew, None))?;
            let last = if leg == corners.len() { to - heading.offset(1) } else { to };
            if let Some(blocker) = self.first_after((self.world.plane(id), node.level()), at, heading, last) {
                return Err((Breakage::Blocked, Some(blocker)));
            }
            at = to;
        }
        Ok(heading.opposite())
    }

    /// The first node that a walk meets after `from`, up to and including `last`.
    fn first_after(&self, floor: Floor, from: Cell, heading: Side, last: Cell) -> Option<NodeId> {
        let (axis, stops) = (heading.axis(), &self.stops[heading.axis() as usize]);
        let [from, last] = [from, last].map(|cell| stop(axis, floor, cell));
        let found = if heading == axis.side(1) {
            stops.get(stops.partition_point(|(stop, _)| *stop <= from)).filter(|(stop, _)| *stop <= last)
        } else {
            stops[..stops.partition_point(|(stop, _)| *stop < from)].last().filter(|(stop, _)| *stop >= last)
        };
        found.map(|(_, id)| *id)
    }

    /// The fault of a link that has no line: neither its own, nor that of a way back which enters by its side.
    pub fn fault(&self, id: NodeId, side: Side) -> Option<Fault> {
        let target = self.world[id].target(side).filter(|target| *target != id)?;
        if self.world.plane(id) != self.world.plane(target) {
            return None;
        }
        let (breakage, found) = self.arrival(id, side, target).err()?;
        let shares = |(back, to)| to == id && self.arrival(target, back, id) == Ok(side);
        (!self.world[target].targets().any(shares)).then(|| Fault {
            side: Some(side),
            other: Some(target),
            breakage: Some(breakage),
            found,
            ..Fault::new(FaultKind::Broken, id)
        })
    }

    /// Each node that shares its cell and level, with another node there. Sorted.
    pub fn collisions(&self) -> Vec<(NodeId, NodeId)> {
        let crowds = self.stops[0].chunk_by(|a, b| a.0 == b.0).filter(|crowd| crowd.len() > 1);
        let mut pairs: Vec<_> = crowds
            .flat_map(|crowd| {
                crowd.iter().enumerate().map(move |(index, (_, id))| (*id, crowd[usize::from(index == 0)].1))
            })
            .collect();
        pairs.sort_unstable();
        pairs
    }
}

fn stop(axis: Axis, floor: Floor, cell: Cell) -> Stop {
    (floor, cell[axis.other()], cell[axis])
}
