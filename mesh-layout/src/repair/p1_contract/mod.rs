//! Phase 1: from a world's links to a graph of two-way edges.
//!
//! Leaves true: every link that a place can follow is an edge, or a path of edges through junctions, that
//! starts at the author's side. The graph has no more loops than the world. Slot `i` is node `i` of the world.

mod debris;
pub(crate) mod depths;
pub(crate) mod levels;
pub(crate) mod one_way;
mod pairing;
pub(crate) mod sides;
pub(crate) mod ties;

use mesh_core::{Cell, ExitRule, Link, Node as WorldNode, NodeId, Side, World};
use rustc_hash::FxHashMap;

use crate::{
    graph::{Constraints, Graph, Kind, Node, NodeIndex},
    repair::options::RepairOptions,
};

/// This many nodes on one cell are no slip of the hand.
const HEAP: usize = 4;

/// The graph, and what making it changed.
#[derive(Debug)]
pub(crate) struct Contracted {
    pub graph: Graph,
    /// The links that had no way back.
    pub one_way: Vec<(NodeId, Side, NodeId)>,
}

pub(crate) fn contract(world: &World, options: &RepairOptions, constraints: &mut Constraints) -> Contracted {
    let mut kinds = classify(world, options.prune);
    // A junction that the caller holds on its cell cannot be replaced.
    constraints.ranges.keys().for_each(|id| {
        kinds[id.index()] = if kinds[id.index()] == Kind::Junction { Kind::Stub } else { kinds[id.index()] }
    });
    let nodes = world
        .nodes()
        .zip(kinds)
        .map(|((id, node), kind)| graph_node(world, id, node, kind, options, constraints));
    let mut graph: Graph = nodes.collect();
    let heaps = if options.fresh { FxHashMap::default() } else { heaps(world) };
    for vertex in (0..graph.len()).map(NodeIndex::new).filter(|_| !heaps.is_empty()) {
        let node = &mut graph[vertex];
        if node.placed && heaps.contains_key(&(0, node.cell)) {
            (node.placed, node.disturbed) = (false, true);
        }
    }
    let one_way = pairing::join(world, &mut graph, constraints);
    debris::clear(world, &mut graph, constraints, options);
    Contracted { graph, one_way }
}

pub(crate) fn vertex_of(id: NodeId) -> NodeIndex {
    NodeIndex::new(id.index())
}

/// Where a side leads: by its link, or else by an unresolved link whose target has appeared.
pub(crate) fn target(world: &World, node: &WorldNode, side: Side) -> Option<NodeId> {
    node.target(side).or_else(|| world.id(node.unresolved(side)?))
}

/// For each node, whether it is a junction that routing may replace.
pub(crate) fn replaceable(world: &World, prune: bool) -> Vec<bool> {
    let flagged = world.nodes().map(|(_, node)| node.is_generated() || (prune && node.is_junction()));
    flagged.zip(world.anchored()).map(|(flagged, anchored)| flagged && !anchored).collect()
}

/// The levels and cells that hold so many nodes that they are placeholders, with how many each holds.
pub(crate) fn heaps(world: &World) -> FxHashMap<(i32, Cell), usize> {
    let level = |node: &WorldNode| if world.rules().exits == ExitRule::Declared { node.level() } else { 0 };
    let mut cells = Vec::from_iter(world.nodes().filter_map(|(_, node)| Some((level(node), node.cell()?))));
    cells.sort_unstable();
    cells
        .chunk_by(|a, b| a == b)
        .filter(|heap| heap.len() >= HEAP)
        .map(|heap| (heap[0], heap.len()))
        .collect()
}

/// Places, junctions, and spare slots for the junctions that no place leads to.
fn classify(world: &World, prune: bool) -> Vec<Kind> {
    let kind = |replaceable| if replaceable { Kind::Spare } else { Kind::Place };
    let mut kinds: Vec<Kind> = replaceable(world, prune).into_iter().map(kind).collect();
    if !kinds.contains(&Kind::Spare) {
        return kinds;
    }
    let onward = |index| {
        let node = &world[NodeId::new(index)];
        let restored = Side::ALL.into_iter().filter_map(|side| world.id(node.unresolved(side)?));
        node.targets().map(|(_, next)| next).chain(restored).map(NodeId::index)
    };
    let places = Vec::from_iter((0..kinds.len()).filter(|index| kinds[*index] == Kind::Place));
    for index in mesh_core::traverse::flood(&mut vec![false; kinds.len()], places, onward) {
        if kinds[index] == Kind::Spare {
            // A junction that waits for a missing node has to stay, or the link would be lost.
            let waits = Side::ALL.into_iter().any(|side| waits(world, &world[NodeId::new(index)], side));
            kinds[index] = if waits { Kind::Stub } else { Kind::Junction };
        }
    }
    kinds
}

/// Whether this side is meant to lead to a code that no node has.
fn waits(world: &World, node: &WorldNode, side: Side) -> bool {
    matches!(node.link(side), Some(Link::Dangling(_)))
        || node.unresolved(side).is_some_and(|code| world.id(code).is_none())
}

fn graph_node(
    world: &World,
    id: NodeId,
    source: &WorldNode,
    kind: Kind,
    options: &RepairOptions,
    constraints: &Constraints,
) -> Node {
    if kind == Kind::Spare {
        return Node::SPARE;
    }
    let mut node =
        Node { origin: Some(id), confined: constraints.ranges.contains_key(&id), ..Node::new(kind, None) };
    let range = constraints.range(&node);
    if let Some(cell) = source.cell().filter(|cell| !options.fresh && range.contains(*cell)) {
        (node.cell, node.placed) = (cell, true);
        node.home = (kind == Kind::Place).then_some(cell);
    }
    node.sound = constraints.sound.get(id.index()).copied().unwrap_or_default();
    node.disturbed = !node.placed || options.tidy || (kind != Kind::Place && options.prune);
    for side in Side::ALL {
        node.fixed.set(side, kind == Kind::Place && target(world, source, side).is_some());
        node.reserved.set(side, waits(world, source, side));
    }
    node
}
