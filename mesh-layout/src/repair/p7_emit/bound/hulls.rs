//! The rectangle of offsets that a road can span with so many junctions.

use mesh_core::Side;

/// A road with this many junctions is taken to reach anywhere.
pub(super) const ANYWHERE: u32 = 7;

/// By a direction, a road's most junctions and its last heading: how far that way its end can be. Both count
/// quarter turns from its first heading.
pub(super) struct Hulls([[[i32; 4]; ANYWHERE as usize]; 4]);

const NOWHERE: i32 = i32::MIN / 2;

impl Hulls {
    /// Dynamic programming over the hops, each 1 to `gap` cells long and none of them straight back.
    pub fn new(gap: i32) -> Self {
        Self([0, 1, 2, 3].map(|direction| {
            let gain = |heading: usize| [gap, 0, -1, 0][(heading + 4 - direction) % 4];
            let (mut exactly, mut at_most) = ([gain(0), NOWHERE, NOWHERE, NOWHERE], [NOWHERE; 4]);
            std::array::from_fn(|_| {
                at_most = [0, 1, 2, 3].map(|heading| at_most[heading].max(exactly[heading]));
                let before = |heading: usize, turn: usize| exactly[(heading + turn) % 4];
                exactly =
                    [0, 1, 2, 3].map(|to| before(to, 0).max(before(to, 1)).max(before(to, 3)) + gain(to));
                at_most
            })
        }))
    }

    /// How far towards `direction` a road can end, and the junctions that it needs to end any farther.
    pub fn limit(&self, [from, to]: [Side; 2], junctions: u32, direction: Side) -> (i32, u32) {
        let reach =
            |junctions: u32| self.0[turns(from, direction)][junctions as usize][turns(from, to.opposite())];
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
