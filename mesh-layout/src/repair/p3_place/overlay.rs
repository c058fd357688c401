//! Sliding a new layout as a whole to where it belongs.

use mesh_core::{Axis, Cell, World};
use rustc_hash::FxHashMap;

use crate::{
    graph::{Constraints, Graph, Kind, NodeIndex},
    grid::Rect,
};

/// Moves a layout that nothing ties to the grid so that it starts at row and column 0.
pub(crate) fn to_origin(world: &World, graph: &mut Graph) {
    let tied = world.rules().size.is_some() || graph.vertices().any(|vertex| graph[vertex].confined);
    if let Some(extent) = graph.extent().filter(|_| !tied) {
        graph.translate(-extent.min);
    }
}

/// Gives a fresh layout its places' old cells as homes, and slides it to where the most land on them.
pub(crate) fn overlay(world: &World, constraints: &Constraints, graph: &mut Graph) {
    to_origin(world, graph);
    let (Some(mut allowed), Some(extent)) = (constraints.slides(graph), graph.extent()) else { return };
    if constraints.sea.is_some() && graph.vertices().any(|vertex| graph[vertex].confined) {
        // It was laid out for the land where it stands.
        allowed = Rect::default();
    }
    let (mut votes, mut least) = (FxHashMap::<Cell, usize>::default(), Cell::default());
    for vertex in (0..graph.len()).map(NodeIndex::new) {
        let node = &mut graph[vertex];
        let old = node.origin.filter(|_| node.kind == Kind::Place).and_then(|id| world[id].cell());
        node.home = old.filter(|cell| constraints.range(node).contains(*cell));
        if let Some(home) = node.home {
            *votes.entry(home - node.cell).or_default() += 1;
            least = Cell::from_fn(|axis| least[axis].min(home[axis]));
        }
    }
    // A game that has kept its coordinates positive may depend on that.
    for axis in Axis::ALL.into_iter().filter(|axis| least[*axis] == 0) {
        allowed.min[axis] = allowed.min[axis].max((-extent.min[axis]).min(0));
    }
    let best =
        votes.iter().filter(|(offset, _)| allowed.contains(**offset)).map(|(offset, count)| (count, offset));
    let nearest = || votes.keys().min().map(|offset| allowed.clamp(*offset));
    graph.translate(best.max().map(|(_, offset)| *offset).or_else(nearest).unwrap_or_default());
}
