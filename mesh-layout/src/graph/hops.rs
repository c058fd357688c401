//! The fewest junctions that a road needs on an empty grid.
//!
//! This is exact for a road that may see itself, so it is a lower bound for any real one. It prices loose
//! edges and guides the router.

use mesh_core::{Cell, Side};

/// Offsets up to this are looked up, and the rest are worked out.
const TABLE_RADIUS: i32 = 20;
const TABLE_WIDTH: i32 = 2 * TABLE_RADIUS + 1;

/// How many legs of a road go each way along one axis.
type Legs = (i32, i32);

/// The shapes worth taking, as legs forward and back, and legs right and left, by the quarter turns from
/// the first heading to the last.
const SHAPES: [&[(Legs, Legs)]; 4] = [
    &[
        ((1, 0), (0, 0)),
        ((2, 0), (1, 0)),
        ((2, 0), (0, 1)),
        ((2, 1), (2, 0)),
        ((2, 1), (0, 2)),
        ((2, 1), (1, 1)),
    ],
    &[((1, 0), (1, 0)), ((2, 0), (1, 1)), ((1, 1), (1, 1)), ((1, 1), (2, 0))],
    &[((1, 1), (1, 0)), ((1, 1), (0, 1)), ((2, 1), (1, 1)), ((1, 2), (1, 1))],
    &[((1, 0), (0, 1)), ((2, 0), (1, 1)), ((1, 1), (1, 1)), ((1, 1), (0, 2))],
];

#[derive(Clone, Debug)]
pub(super) struct Hops {
    gap: i32,
    table: Vec<[u8; 4]>,
}

impl Hops {
    pub fn new(gap: i32) -> Self {
        let span = || -TABLE_RADIUS..=TABLE_RADIUS;
        let offsets = span().flat_map(|ahead| span().map(move |right| (ahead, right)));
        let table =
            offsets.map(|(ahead, right)| [0, 1, 2, 3].map(|turns| fewest(gap, ahead, right, turns) as u8));
        Self { gap, table: table.collect() }
    }

    #[inline]
    pub fn junctions(&self, from: Side, offset: Cell, to: Side) -> i32 {
        let (ahead, right) = (from.along(offset), from.turned(1).along(offset));
        let turns = (to.opposite() as usize + 4 - from as usize) % 4;
        // Far out, each further `maxGap` cells on an axis take one more hop.
        let [out, across] = [ahead, right].map(|cells| match cells.abs() - TABLE_RADIUS {
            beyond @ 1.. => (beyond + self.gap - 1) / self.gap * cells.signum(),
            _ => 0,
        });
        if out | across != 0 && 3 * self.gap > TABLE_RADIUS {
            return fewest(self.gap, ahead, right, turns);
        }
        let (ahead, right) = (ahead - out * self.gap, right - across * self.gap);
        let near = self.table[((ahead + TABLE_RADIUS) * TABLE_WIDTH + right + TABLE_RADIUS) as usize][turns];
        i32::from(near) + out.abs() + across.abs()
    }
}

fn fewest(gap: i32, ahead: i32, right: i32, turns: usize) -> i32 {
    let hops = |&(lengthwise, sideways): &(Legs, Legs)| {
        Some(hops_on_axis(gap, lengthwise, ahead)? + hops_on_axis(gap, sideways, right)?)
    };
    // Each list has a shape that goes both ways on both axes, and so reaches every offset.
    SHAPES[turns].iter().filter_map(hops).min().unwrap_or(1) - 1
}

/// The hops that cover `distance` with these legs, each of which is at least one cell long.
fn hops_on_axis(gap: i32, (out, back): Legs, distance: i32) -> Option<i32> {
    let backward = back.max(out - distance);
    let hops = |legs: i32, cells: i32| (legs > 0 || cells == 0).then(|| legs.max((cells + gap - 1) / gap));
    Some(hops(out, backward + distance)? + hops(back, backward)?)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use super::*;

    #[test]
    fn matches_a_breadth_first_search() {
        for gap in [1, 2, 4, 6, 7] {
            let mut fewest = HashMap::new();
            let mut queue: VecDeque<_> = (1..=gap).map(|hop| (Side::E.offset(hop), Side::E, 0)).collect();
            while let Some((cell, heading, junctions)) = queue.pop_front() {
                if cell.chebyshev(Cell::default()) > 48 || fewest.contains_key(&(cell, heading)) {
                    continue;
                }
                fewest.insert((cell, heading), junctions);
                for onward in [0, 1, 3].map(|turns| heading.turned(turns)) {
                    queue.extend((1..=gap).map(|hop| (cell + onward.offset(hop), onward, junctions + 1)));
                }
            }
            let hops = Hops::new(gap);
            for ((cell, heading), junctions) in fewest {
                if cell.chebyshev(Cell::default()) <= 40 {
                    assert_eq!(
                        hops.junctions(Side::E, cell, heading.opposite()),
                        junctions,
                        "{gap} {cell} {heading}"
                    );
                }
            }
        }
    }
}
