//! Cutting the nodes that have no cell into pieces, and shaping each on its own.

use mesh_core::{NodeId, World};
use rayon::prelude::*;

use crate::repair::{
    error::RepairError,
    options::Effort,
    p1_contract::ties::Ties,
    p3_place::shape::{Piece, shape},
    progress::Watch,
};

/// Shaping takes time with the square of a piece's size, so the pieces of a large world are kept small.
const BUDGET: usize = 4_000_000;
const SIZES: std::ops::RangeInclusive<usize> = 200..=1000;

/// A piece lies in one zone and on one level, and its exits say how its nodes lie to each other.
pub(crate) fn pieces(
    world: &World,
    ties: &Ties,
    (levels, mut waiting): (&[i32], Vec<bool>),
    effort: Effort,
    watch: &Watch,
) -> Result<Vec<Piece>, RepairError> {
    let count = waiting.iter().filter(|waiting| **waiting).count();
    let largest = (BUDGET / count.max(1)).clamp(*SIZES.start(), *SIZES.end());
    let mut piece_of = vec![usize::MAX; world.len()];
    let mut groups: Vec<(Vec<NodeId>, Vec<_>)> = Vec::new();
    for (seed, _) in world.nodes() {
        if !std::mem::take(&mut waiting[seed.index()]) {
            continue;
        }
        let belongs =
            |id: NodeId| levels[id.index()] == levels[seed.index()] && world.zone(id) == world.zone(seed);
        let (mut members, mut done) = (vec![seed], 0);
        while let Some(&id) = members.get(done).filter(|_| members.len() < largest) {
            done += 1;
            let near = ties.from(id).iter().filter(|tie| tie.kind.gives_shape()).map(|tie| tie.to);
            members.extend(near.filter(|to| {
                waiting[to.index()] && belongs(*to) && std::mem::take(&mut waiting[to.index()])
            }));
        }
        members.iter().for_each(|id| piece_of[id.index()] = groups.len());
        members.sort_unstable();
        groups.push((members, Vec::new()));
    }
    for tie in ties.all.iter().filter(|tie| tie.kind.gives_shape()) {
        let piece = piece_of[tie.from.index()];
        if let Some((_, own)) = groups.get_mut(piece).filter(|_| piece == piece_of[tie.to.index()]) {
            own.push(*tie);
        }
    }
    let patience = match effort {
        Effort::Fast => 4,
        Effort::Normal => 30,
        Effort::Best => 600,
    };
    let shaped = groups.par_iter().map(|(members, ties)| {
        watch.check()?;
        let piece = shape(members, ties, patience);
        watch.advance(members.len());
        Ok(piece)
    });
    shaped.collect()
}
