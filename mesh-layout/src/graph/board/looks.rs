//! What makes one walkable map look better than another.

use mesh_core::{Cell, Side};

use super::Board;
use crate::graph::{Kind, NodeIndex};

impl Board<'_> {
    pub const CROSSING: i64 = 40;
    pub const BEND: i64 = 6;
    /// For each cell by which a link between places is off the best spacing.
    const UNEVEN: i64 = 3;

    /// A node's own ugliness, and that of its tight edges to nodes that are not lifted.
    pub fn looks(&self, vertex: NodeIndex) -> i64 {
        let node = &self[vertex];
        let bends = node.is_plain_junction() && !node.runs_straight();
        let mut looks = Self::BEND * i64::from(bends);
        for (near, far) in self.edges_at(vertex) {
            if self.is_tight(near) && !self.is_lifted(far.vertex()) {
                let length = near.side().along(self.offset(near, far));
                let on_road = node.kind == Kind::Junction || self[far.vertex()].kind == Kind::Junction;
                let off = i64::from(length - self.constraints.spacing());
                looks +=
                    if on_road { i64::from(length == 1) } else { Self::UNEVEN * off.abs() + (-off).max(0) };
                looks += Self::CROSSING * self.crossings(node.cell, near.side(), length);
            }
        }
        looks
    }

    /// How many tight edges a hop of this length would cross.
    pub fn crossings(&self, from: Cell, heading: Side, length: i32) -> i64 {
        let across = heading.axis().other();
        let onward = across.side(1);
        let mut count = 0;
        for cell in (1..length).map(|step| from + heading.offset(step)) {
            self.occupancy.scan(cell, across, |vertex, distance, _| {
                let far = self
                    .far(vertex.port(onward))
                    .filter(|_| distance < 0 && !self.is_lifted(vertex) && self[vertex].tight.has(onward));
                let spans = |far: NodeIndex| !self.is_lifted(far) && self[far].cell[across] > cell[across];
                count += i64::from(far.is_some_and(|far| spans(far.vertex())));
            });
        }
        count
    }
}
