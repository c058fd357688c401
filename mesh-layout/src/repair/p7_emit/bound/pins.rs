//! The junctions that paths between pins need: a node every `maxGap` cells on each axis.

use mesh_core::Axis;

use super::{links::slot, model::Root};
use crate::graph::{Constraints, Graph, NodeIndex, Port};

/// The way from a node to its nearest pin.
#[derive(Clone, Copy)]
struct Way {
    pin: NodeIndex,
    corridors: i32,
    /// The first corridor, and the node that it leads to.
    first: Option<(usize, NodeIndex)>,
}

/// How often the corridors that are left are searched for more paths.
const PASSES: usize = 4;

/// Paths of corridors that share none, each as the junctions that it needs and its roots.
pub(super) fn paths(graph: &Graph, constraints: &Constraints, roots: &[Root]) -> Vec<(u32, Vec<usize>)> {
    let mut taken = vec![false; roots.len()];
    let passes = (0..PASSES).map(|_| pass(graph, constraints, roots, &mut taken));
    passes.take_while(|paths| !paths.is_empty()).flatten().collect()
}

fn pass(
    graph: &Graph,
    constraints: &Constraints,
    roots: &[Root],
    taken: &mut [bool],
) -> Vec<(u32, Vec<usize>)> {
    let pins: Vec<NodeIndex> = graph.vertices().filter(|vertex| graph[*vertex].confined).collect();
    if pins.len() < 2 {
        return Vec::new();
    }
    let corridor = |(index, root): (usize, &Root)| match root {
        Root::Corridor(ports) if !taken[index] => Some((index, *ports)),
        _ => None,
    };
    let corridors: Vec<(usize, [Port; 2])> = roots.iter().enumerate().filter_map(corridor).collect();
    let mut at = vec![None; 4 * graph.len()];
    for &(root, [a, b]) in &corridors {
        (at[slot(a)], at[slot(b)]) = (Some((root, b.vertex())), Some((root, a.vertex())));
    }
    // Breadth first from all pins at once.
    let mut ways: Vec<Option<Way>> = vec![None; graph.len()];
    let onward = |vertex: NodeIndex, way: Way| {
        let further = move |root| Way { corridors: way.corridors + 1, first: Some((root, vertex)), ..way };
        at[4 * vertex.index()..][..4].iter().flatten().map(move |&(root, next)| (next, further(root)))
    };
    let starts = pins.into_iter().map(|pin| (pin, Way { pin, corridors: 0, first: None }));
    mesh_core::traverse::labelled(starts, onward).for_each(|(vertex, way)| ways[vertex.index()] = Some(way));
    let shortfall = |&(root, ports): &(usize, [Port; 2])| {
        let (out, back) = (ways[ports[0].vertex().index()]?, ways[ports[1].vertex().index()]?);
        let [first, second] = [out, back].map(|way| constraints.range(&graph[way.pin]));
        let hops = Axis::ALL.map(|axis| {
            let apart = (first.min[axis] - second.max[axis]).max(second.min[axis] - first.max[axis]).max(0);
            (apart + constraints.gap - 1) / constraints.gap
        });
        let junctions = hops[0] + hops[1] - (out.corridors + 1 + back.corridors);
        (junctions > 0).then_some((junctions.unsigned_abs(), root, [out, back]))
    };
    let mut meetings: Vec<_> = corridors.iter().filter_map(shortfall).collect();
    meetings.sort_unstable_by_key(|(junctions, root, _)| std::cmp::Reverse((*junctions, *root)));
    let mut paths = Vec::new();
    for (junctions, root, ends) in meetings {
        let onward = |way: Way| std::iter::successors(way.first, |(_, next)| ways[next.index()]?.first);
        let path = || ends.into_iter().flat_map(onward).map(|(root, _)| root).chain([root]);
        if path().all(|root| !taken[root]) && junctions > path().map(|root| roots[root].least()).sum() {
            path().for_each(|root| taken[root] = true);
            paths.push((junctions, path().collect()));
        }
    }
    paths
}
