//! Edges that two rings have in common, end for end.
//!
//! Edges are dealt into piles by their hash, and each pile is matched in a table that fits the processor's
//! cache. That takes linear time, and is quicker than sorting them or than one large table.

use geo::{Coord, CoordsIter, Line};

use super::{Border, comparable, join};
use crate::{Region, Space, shape::rings};

const EDGES_IN_A_PILE: usize = 8192;
const NONE: u32 = u32::MAX;

/// An edge, and where it belongs.
pub(super) struct Edge {
    pub ends: Line,
    pub region: u32,
    /// Counted through the whole map.
    pub part: u32,
}

/// An edge by its hash alone. Among 64 bits a chance match is remote. Packing saves a quarter of its size.
#[repr(Rust, packed(4))]
struct Mark {
    hash: u64,
    region: u32,
}

/// Joins the regions that have an edge in common, and returns the other edges in the order of their rings.
pub(super) fn pair(regions: &[Region], space: Space, borders: &mut [Border]) -> Vec<Edge> {
    let points: usize = regions.iter().map(|region| region.geometry.coords_count()).sum();
    let pile_count = points.div_ceil(EDGES_IN_A_PILE) as u64;
    let pile_of = |hash: u64| (((hash >> 32) * pile_count) >> 32) as usize;
    let mut piles = Vec::from_iter((0..pile_count).map(|_| Vec::with_capacity(EDGES_IN_A_PILE / 8 * 9)));
    each_edge(regions, space, |Edge { ends, region, .. }| {
        let hash = hash(ends);
        piles[pile_of(hash)].push(Mark { hash, region });
    });

    let mut across = Vec::from_iter(piles.into_iter().map(|pile| match_pile(&pile, borders).into_iter()));

    // Dealing the edges again finds each one's result on top of its pile.
    let (mut lone, mut last_joined) = (Vec::new(), [NONE; 2]);
    each_edge(regions, space, |edge| match across[pile_of(hash(edge.ends))].next().unwrap_or(NONE) {
        NONE => lone.push(edge),
        other if [edge.region, other] != last_joined => {
            last_joined = [edge.region, other];
            join(borders, edge.region as usize, other as usize);
        }
        _ => {}
    });
    lone
}

/// The region across each edge, if it has a twin. Any further regions on that edge are joined at once.
fn match_pile(pile: &[Mark], borders: &mut [Border]) -> Vec<u32> {
    let mask = (8 * pile.len()).next_power_of_two() - 1;
    let (mut table, mut across) = (vec![NONE; mask + 1], vec![NONE; pile.len()]);
    for (place, mark) in pile.iter().enumerate() {
        let mut slot = mark.hash as usize & mask;
        while let Some(other) = pile.get(table[slot] as usize) {
            if other.hash == mark.hash {
                for (own, twin) in [(place, other), (table[slot] as usize, mark)] {
                    match across[own] {
                        NONE => across[own] = twin.region,
                        _ => join(borders, mark.region as usize, other.region as usize),
                    }
                }
                // One mark for each region is enough, however often a ring retraces an edge.
                if other.region == mark.region {
                    break;
                }
            }
            slot = (slot + 1) & mask;
        }
        table[slot] = place as u32;
    }
    across
}

fn each_edge(regions: &[Region], space: Space, mut visit: impl FnMut(Edge)) {
    let parts =
        (0..).zip(regions).flat_map(|(index, region)| region.geometry.iter().map(move |part| (index, part)));
    for (part, (region, polygon)) in (0..).zip(parts) {
        for ring in rings(polygon) {
            for ends in ring.lines().filter_map(|edge| comparable(edge, space)) {
                visit(Edge { ends, region, part });
            }
        }
    }
}

/// The same in both directions.
fn hash(Line { start: a, end: b }: Line) -> u64 {
    let of_point = |Coord { x, y }: Coord| mix(mix(x.to_bits()) ^ y.to_bits());
    of_point(a).wrapping_add(of_point(b))
}

/// Whole numbers differ only in their top bits, so those must reach all the others.
fn mix(mut bits: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    for _ in 0..2 {
        bits = (bits ^ (bits >> 32)).wrapping_mul(GOLDEN_RATIO);
    }
    bits ^ (bits >> 32)
}
