//! Phase 2: first cells for the nodes that have none, with as many edges straight as their loops allow.
//!
//! Nodes may still clash afterwards. The modules here are the engine of difference constraints that both rule
//! sets share.

pub(crate) mod axis;
pub(crate) mod bends;
pub(crate) mod hitting;
pub(crate) mod plane;
mod relax;

use mesh_core::{Cell, Side};

use self::plane::{Link, Plane};
use crate::{
    graph::{Constraints, Graph, NodeIndex, Port},
    grid::Rect,
};

/// The steps that improving the choice of bends may take for each edge.
const STEPS_PER_EDGE: u64 = 200;

/// The label of a constraint that holds a node to some cells.
const HELD: u32 = u32::MAX;

/// Places every node of a connected graph. Nodes that are placed already stay where they are.
pub(crate) fn align(graph: &mut Graph, constraints: &Constraints, rng: &mut fastrand::Rng) {
    let vertices: Vec<NodeIndex> = graph.vertices().collect();
    if vertices.iter().all(|vertex| graph[*vertex].placed) {
        return;
    }
    let mut edges = by_trust(graph, vertices[rng.u32(..vertices.len() as u32) as usize]);
    let link = |(near, far): (Port, Port)| {
        Link::straight([near, far].map(|end| end.vertex().index()), near.side(), constraints.gap)
    };

    // 1. Lay out a spanning forest.
    span(graph, constraints, &edges);
    edges.retain(|(near, far)| far.side() == near.side().opposite());

    // 2. Choose the edges that bend. A one-way link needs one junction for that, and any other two.
    if !vertices.iter().any(|vertex| graph[*vertex].placed) {
        let priced = |&(near, far): &(Port, Port)| {
            (link((near, far)), if is_guessed(graph, near, far) { 1 } else { 2 })
        };
        let links: Vec<_> = edges.iter().map(priced).collect();
        let bends = bends::choose_bends(&mut plane_of(graph), &links, STEPS_PER_EDGE * links.len() as u64);
        let mut bent = bends.bent.into_iter();
        edges.retain(|_| bent.next() == Some(false));
    }

    // 3. Even out the lengths, unless more holds the nodes than one pin.
    let mut confined = vertices.iter().copied().filter(|vertex| graph[*vertex].confined);
    let (pin, second_pin) = (confined.next(), confined.next());
    if second_pin.is_none() && !vertices.iter().any(|vertex| graph[*vertex].placed) {
        relax::relax(graph, &edges, constraints);
        edges.sort_by_key(|(near, far)| !graph.is_straight(*near, *far, constraints));
        if let Some(pin) = pin {
            graph.translate(constraints.range(&graph[pin]).centre() - graph[pin].cell);
        }
    }

    // 4. Push the ends of each edge into line.
    let mut plane = plane_of(graph);
    for (index, node) in vertices.iter().map(|vertex| (vertex.index(), &graph[*vertex])) {
        if node.placed || node.confined || constraints.has_size {
            let range = if node.placed { Rect::around(node.cell, 0) } else { constraints.range(node) };
            _ = plane.confine(index, range, HELD);
        }
    }
    for link in edges.into_iter().map(link) {
        // Between pins, every cell gained shortens a road. Elsewhere a failed pull only distorts the map.
        if plane.take(link, 0).is_err_and(|cycle| cycle.contains(&HELD)) {
            plane
                .approach(link.ends, link.offsets.clamp(plane.cell(link.ends[1]) - plane.cell(link.ends[0])));
        }
        plane.commit();
    }
    for vertex in vertices {
        graph[vertex].cell = constraints.range(&graph[vertex]).clamp(plane.cell(vertex.index()));
        graph[vertex].placed = true;
    }
}

/// Rough cells for the nodes that have none, from a spanning forest alone.
pub(crate) fn rough_out(graph: &mut Graph, constraints: &Constraints) {
    let edges = by_trust(graph, NodeIndex::new(0));
    span(graph, constraints, &edges);
}

fn plane_of(graph: &Graph) -> Plane {
    Plane::new((0..graph.len()).map(|index| graph[NodeIndex::new(index)].cell))
}

/// Whether the solver chose one of the edge's sides.
fn is_guessed(graph: &Graph, near: Port, far: Port) -> bool {
    [near, far].iter().any(|end| !graph[end.vertex()].fixed.has(end.side()))
}

/// Gives each edge that joins two clusters its best-looking offset, by moving the smaller (Kruskal's
/// algorithm). A cluster with a placed or pinned node is grounded, and never moves.
fn span(graph: &mut Graph, constraints: &Constraints, edges: &[(Port, Port)]) {
    let mut cluster_of: Vec<usize> = (0..graph.len()).collect();
    let mut clusters: Vec<(bool, Vec<NodeIndex>)> = Vec::with_capacity(graph.len());
    for vertex in (0..graph.len()).map(NodeIndex::new) {
        let node = &mut graph[vertex];
        if node.confined && !node.placed {
            node.cell = constraints.range(node).centre();
        }
        clusters.push((node.placed || node.confined, vec![vertex]));
    }
    for &(near, far) in edges {
        let weight = |end: Port| {
            let (grounded, members) = &clusters[cluster_of[end.vertex().index()]];
            (*grounded, members.len())
        };
        let (stays, moves) = if weight(near) >= weight(far) { (near, far) } else { (far, near) };
        let [into, from] = [stays, moves].map(|end| cluster_of[end.vertex().index()]);
        if into == from || clusters[from].0 {
            continue;
        }
        let step = |side: Side| side.offset(constraints.spacing());
        let ideal: Cell = match moves.side() {
            side if side == stays.side().opposite() => step(stays.side()),
            side if side == stays.side() => step(side.turned(1)),
            side => step(stays.side()) - step(side),
        };
        let offset = ideal - graph.offset(stays, moves);
        for vertex in std::mem::take(&mut clusters[from].1) {
            graph[vertex].cell = graph[vertex].cell + offset;
            cluster_of[vertex.index()] = into;
            clusters[into].1.push(vertex);
        }
    }
}

/// The edges, from those that the rest of the map confirms to those that it cannot. Among equals the order
/// is breadth first, so that loops close while they are small.
fn by_trust(graph: &Graph, start: NodeIndex) -> Vec<(Port, Port)> {
    let mut seen = vec![false; graph.len()];
    let mut done = vec![false; graph.len()];
    let mut queue = Vec::new();
    let mut edges = Vec::new();
    let mut next = 0;
    for root in [start].into_iter().chain(graph.vertices()) {
        if !std::mem::replace(&mut seen[root.index()], true) {
            queue.push(root);
        }
        while let Some(&vertex) = queue.get(next) {
            next += 1;
            done[vertex.index()] = true;
            for (near, far) in graph.edges_at(vertex) {
                if !std::mem::replace(&mut seen[far.vertex().index()], true) {
                    queue.push(far.vertex());
                }
                edges.extend(done[far.vertex().index()].then_some((far, near)));
            }
        }
    }
    edges.sort_by_cached_key(|(near, far)| {
        let confirmed = [1, 3].into_iter().any(|turn| borders_a_block(graph, *near, turn));
        let was_sound = [near, far].iter().any(|end| graph[end.vertex()].sound.has(end.side()));
        (far.side() != near.side().opposite(), !was_sound, is_guessed(graph, *near, *far), !confirmed)
    });
    edges
}

/// Whether four straight links, each a `turn` from the last, lead round to this port again.
fn borders_a_block(graph: &Graph, start: Port, turn: usize) -> bool {
    let onward = |port: Port, _| {
        let far = graph.far(port).filter(|far| far.side() == port.side().opposite())?;
        Some(far.vertex().port(port.side().turned(turn)))
    };
    (0..4).try_fold(start, onward) == Some(start)
}
