//! Cutting the nodes that have no cell into pieces, and shaping each on its own.

use mesh_core::{Cell, NodeId, World};
use rayon::prelude::*;

use crate::repair::{
    error::RepairError,
    options::Effort,
    p1_contract::ties::{Tie, Ties},
    p3_place::shape::{Piece, shape},
    progress::Watch,
};

/// The steps that shaping a piece may take: for any piece, and for each of its nodes.
const STEPS: [u64; 2] = [100_000, 2_000];
/// In a smaller world, each node gets its share of this many instead.
const WORLD_STEPS: u64 = 40_000_000;
/// A piece that takes more is cut into pieces this many times smaller.
const CUT: usize = 4;

/// A piece lies in one zone and on one level, and its exits say how its nodes lie to each other.
pub(crate) fn pieces(
    world: &World,
    ties: &Ties,
    (levels, waiting): (&[i32], Vec<bool>),
    effort: Effort,
    watch: &Watch,
) -> Result<Vec<Piece>, RepairError> {
    let (patience, times) = match effort {
        Effort::Fast => (4, 1),
        Effort::Normal => (30, 1),
        Effort::Best => (600, 16),
    };
    let count = waiting.iter().filter(|waiting| **waiting).count() as u64;
    let steps_a_node = STEPS[1].max(WORLD_STEPS / count.max(1));
    // The most nodes in the piece of each node that still waits for one.
    let mut largest = Vec::from_iter(waiting.into_iter().map(|waiting| waiting.then_some(usize::MAX)));
    let mut pieces = Vec::new();
    // A single node needs no shaping, so this ends within the logarithm of the world's size.
    while largest.iter().any(Option::is_some) {
        let groups = groups(world, ties, levels, &mut largest);
        let shaped = groups.par_iter().map(|(members, ties)| match members[..] {
            [id] => Ok(Some(Piece { cells: vec![(id, Cell::default())], strokes: Vec::new() })),
            _ => shape(
                members,
                ties,
                (patience, times * (STEPS[0] + steps_a_node * members.len() as u64)),
                watch,
            ),
        });
        for ((members, _), piece) in groups.iter().zip(shaped.collect::<Result<Vec<_>, _>>()?) {
            match piece {
                Some(_) => watch.advance(members.len()),
                None => members.iter().for_each(|id| largest[id.index()] = Some(members.len() / CUT)),
            }
            pieces.extend(piece);
        }
    }
    Ok(pieces)
}

/// Takes all waiting nodes into groups by breadth-first search, each with the ties inside it.
fn groups(
    world: &World,
    ties: &Ties,
    levels: &[i32],
    largest: &mut [Option<usize>],
) -> Vec<(Vec<NodeId>, Vec<Tie>)> {
    let mut group_of = vec![usize::MAX; world.len()];
    let mut groups: Vec<(Vec<NodeId>, Vec<Tie>)> = Vec::new();
    for (seed, _) in world.nodes() {
        let Some(most) = largest[seed.index()].take() else { continue };
        let zone = world.zone(seed);
        let belongs = |id: NodeId| levels[id.index()] == levels[seed.index()] && world.zone(id) == zone;
        let (mut members, mut done) = (vec![seed], 0);
        while let Some(&id) = members.get(done) {
            done += 1;
            for tie in ties.from(id).iter().filter(|tie| tie.kind.gives_shape()) {
                if members.len() < most && largest[tie.to.index()].take_if(|_| belongs(tie.to)).is_some() {
                    members.push(tie.to);
                }
            }
        }
        members.iter().for_each(|id| group_of[id.index()] = groups.len());
        members.sort_unstable();
        groups.push((members, Vec::new()));
    }
    for tie in ties.all.iter().filter(|tie| tie.kind.gives_shape()) {
        let group = group_of[tie.from.index()];
        if let Some((_, own)) = groups.get_mut(group).filter(|_| group == group_of[tie.to.index()]) {
            own.push(*tie);
        }
    }
    groups
}
