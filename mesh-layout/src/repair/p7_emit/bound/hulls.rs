//! The rectangle of offsets that a road can span with so many junctions.

use mesh_core::Side;

/// A road with this many junctions is taken to reach anywhere.
pub(super) const ANYWHERE: u32 = 7;

/// By the side that a road enters, its most junctions and a direction: how far that way its end can be. Sides
/// count quarter turns from the road's first heading.
pub(super) struct Hulls([[[i32; 4]; ANYWHERE as usize]; 4]);

const NOWHERE: i32 = i32::MIN / 2;

impl Hulls {
    /// Dynamic programming over the hops, each 1 to `gap` cells long and none of them straight back.
    pub fn new(gap: i32) -> Self {
        let mut hulls = [[[NOWHERE; 4]; ANYWHERE as usize]; 4];
        for direction in 0..4 {
            let gain = |heading: usize| [gap, 0, -1, 0][(heading + 4 - direction) % 4];
            let mut by_heading = [gain(0), NOWHERE, NOWHERE, NOWHERE];
            let mut most = [NOWHERE; 4];
            for junctions in 0..ANYWHERE as usize {
                for heading in 0..4 {
                    most[heading] = most[heading].max(by_heading[heading]);
                    hulls[(heading + 2) % 4][junctions][direction] = most[heading];
                }
                let before = |heading: usize, turn: usize| by_heading[(heading + turn) % 4];
                by_heading =
                    [0, 1, 2, 3].map(|to| before(to, 0).max(before(to, 1)).max(before(to, 3)) + gain(to));
            }
        }
        Self(hulls)
    }

    /// How far towards `direction` a road can end, and the junctions that it needs to end any farther.
    pub fn limit(&self, [from, to]: [Side; 2], junctions: u32, direction: Side) -> (i32, u32) {
        let reach = |junctions: u32| self.0[turns(from, to)][junctions as usize][turns(from, direction)];
        let farther = (junctions..ANYWHERE).find(|more| reach(*more) > reach(junctions));
        (reach(junctions), farther.unwrap_or(ANYWHERE))
    }
}

fn turns(from: Side, to: Side) -> usize {
    (to as usize + 4 - from as usize) % 4
}

/// The junctions that a road needs just to leave by one side and enter by the other.
pub(super) fn corners(from: Side, to: Side) -> u32 {
    [2, 1, 0, 1][turns(from, to)]
}
