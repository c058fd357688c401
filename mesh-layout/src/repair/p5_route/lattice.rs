//! A layout that is walkable by construction, for any graph and any `maxGap` of 2 or more.
//!
//! It is an orthogonal drawing on a coarse lattice, with crossings. Nodes stand on lattice points and never on
//! each other's edges, and two on one line that have no link are out of sight. The junctions along an edge
//! stand between lattice points, so none is on a crossing or in line with a node of another edge.
//!
//! It spends far more junctions than a search does, and is for the graphs on which the search fails.

use std::collections::BTreeMap;

use mesh_core::{Axis, Cell, Side};

use crate::{
    graph::{Constraints, Graph, NodeIndex, Port},
    grid::scaled,
    repair::p2_align::axis::{AxisConstraints, FAR},
};

/// The old cells are drawn this far apart, which leaves two free lines on each side of every node.
const ZOOM: i32 = 5;

/// The steps for each node after which compaction stops shortening edges.
const STEPS_PER_NODE: u64 = 4_000;

/// Moves the nodes to the lattice, in their old order as far as it goes. Edges are left straight, and long.
pub(super) fn draw(graph: &mut Graph, constraints: &Constraints) {
    for vertex in (0..graph.len()).map(NodeIndex::new) {
        graph.splice_out(vertex);
        graph[vertex].cell = scaled(graph[vertex].cell, ZOOM);
    }
    for (near, far) in Vec::from_iter(graph.edges()) {
        let corners = corners(near.side(), [near, far].map(|end| graph[end.vertex()].cell), far.side());
        subdivide(graph, near, corners);
    }
    // With a line of its own for each class, no two overlap. Compaction then keeps it so.
    for (column, class) in graph.classes(Axis::Col, |_| true).into_iter().enumerate() {
        class.into_iter().for_each(|vertex| graph[vertex].cell.c = column as i32);
    }
    compact(graph, Axis::Row, false);
    compact(graph, Axis::Col, true);
    for vertex in (0..graph.len()).map(NodeIndex::new) {
        graph[vertex].cell = scaled(graph[vertex].cell, pitch(constraints));
    }
}

/// Puts junctions along the long edges of a drawing.
pub(super) fn add_junctions(graph: &mut Graph, constraints: &Constraints) {
    let pitch = pitch(constraints);
    for (near, far) in Vec::from_iter(graph.edges()) {
        let (start, side) = (graph[near.vertex()].cell, near.side());
        let (length, axis) = (side.along(graph.offset(near, far)), side.axis());
        // Neighbouring lines are in sight of each other, so their junctions are staggered.
        let stagger = 1 + start[axis.other()].div_euclid(pitch).rem_euclid(2);
        let offsets = if constraints.gap < pitch { 1..=2 } else { stagger..=stagger };
        let mut steps = Vec::from_iter((0..length / pitch).flat_map(|step| {
            offsets.clone().map(move |by| step * pitch + if side == axis.side(1) { by } else { pitch - by })
        }));
        steps.sort_unstable();
        if length > constraints.gap {
            subdivide(graph, near, steps.into_iter().map(|step| start + side.offset(step)).collect());
        }
    }
}

/// Two staggered junctions need a pitch of 3, and any less than `maxGap` would show more than the next line.
fn pitch(constraints: &Constraints) -> i32 {
    constraints.gap.max(3)
}

/// The fewest corners of a line between two cells that leaves by `out` and enters by `arrival`. Four suffice.
fn corners(out: Side, [from, to]: [Cell; 2], arrival: Side) -> Vec<Cell> {
    let mut lines = vec![vec![from]];
    for axis in [out.axis(), out.axis().other()].into_iter().cycle() {
        let leg = |line: &[Cell], end: i32| {
            let mut corner = line[line.len() - 1];
            let heading =
                Some(end - corner[axis]).filter(|length| *length != 0).map(|length| axis.side(length))?;
            corner[axis] = end;
            (line.len() > 1 || heading == out).then(|| ([line, &[corner]].concat(), heading))
        };
        let arrived = lines.iter().filter_map(|line| leg(line, to[axis]));
        let arrived =
            arrived.filter(|(line, heading)| line.ends_with(&[to]) && *heading == arrival.opposite());
        let length =
            |line: &[Cell]| line.windows(2).map(|leg| u64::from(leg[0].manhattan(leg[1]))).sum::<u64>();
        if let Some((line, _)) = arrived.min_by_key(|(line, _)| length(line)) {
            return line[1..line.len() - 1].to_vec();
        }
        let ends =
            [0, -1, 1, -2, 2].map(|by| to[axis] + by).into_iter().chain([from[axis] - 1, from[axis] + 1]);
        let longer = lines.iter().flat_map(|line| ends.clone().filter_map(|end| Some(leg(line, end)?.0)));
        lines = longer.collect();
    }
    unreachable!("the axes cycle for ever")
}

/// Leads the edge at `near` through new junctions on these cells.
fn subdivide(graph: &mut Graph, mut near: Port, cells: Vec<Cell>) {
    let Some(far) = graph.far(near) else { return };
    let next_cells = cells.iter().skip(1).copied().chain([graph[far.vertex()].cell]);
    for (&cell, next) in cells.iter().zip(next_cells) {
        let onward = Side::towards(next - cell).unwrap_or(near.side());
        near = graph.subdivide(near, cell, onward).port(onward);
    }
}

/// One-dimensional compaction: the classes of an axis get the positions with the shortest edges, while any two
/// that overlap across it keep their order. With `hidden`, those without a link also keep two steps apart.
fn compact(graph: &mut Graph, axis: Axis, hidden: bool) {
    let (classes, across, onward) = (graph.classes(axis, |_| true), axis.other(), axis.side(1));
    // From each line across on: the last class there so far, and how far the next must keep from it.
    let mut skyline = BTreeMap::<i32, Option<(usize, i32)>>::from([(i32::MIN, None)]);
    let (mut arcs, mut positions, mut class_of) = (Vec::new(), Vec::new(), vec![0; graph.len()]);
    for (class, members) in classes.iter().enumerate() {
        let lines = || members.iter().map(|vertex| graph[*vertex].cell[across]);
        let (first, end) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0) + 1);
        let at = |line: i32| skyline.range(..=line).next_back().and_then(|(_, last)| *last);
        let (inside, after) = (at(first), at(end));
        let beside =
            [at(first - 1), after].into_iter().flatten().filter(|_| hidden).map(|(last, _)| (last, 1));
        let mut before = Vec::from_iter(beside.chain(inside));
        let covered = Vec::from_iter(skyline.range(first..end).map(|(line, _)| *line));
        before.extend(covered.into_iter().filter_map(|line| skyline.remove(&line)?));
        positions.push(before.iter().map(|(last, gap)| positions[*last] + gap).max().unwrap_or(0));
        arcs.extend(before.into_iter().map(|(last, gap)| ([last, class], gap, 0)));

        skyline.extend([(first, Some((class, 1))), (end, after)]);
        for node in
            members.iter().map(|vertex| &graph[*vertex]).filter(|node| hidden && !node.linked.has(onward))
        {
            skyline.insert(node.cell[across], Some((class, 2)));
            skyline.entry(node.cell[across] + 1).or_insert(Some((class, 1)));
        }
        members.iter().for_each(|vertex| class_of[vertex.index()] = class);
    }
    let edges =
        graph.vertices().filter_map(|vertex| Some([vertex, graph.far(vertex.port(onward))?.vertex()]));
    arcs.extend(edges.map(|ends| (ends.map(|end| class_of[end.index()]), 1, 1)));

    let mut line = AxisConstraints::new(positions);
    for (ends, gap, weight) in arcs {
        // The arcs all run forward in one order, so none is refused.
        if weight == 0 || line.steps() < STEPS_PER_NODE * graph.len() as u64 {
            _ = line.require(ends, gap..=FAR, weight, 0);
            line.commit();
        }
    }
    for (class, members) in classes.into_iter().enumerate() {
        members.into_iter().for_each(|vertex| graph[vertex].cell[axis] = line.position(class));
    }
}

#[cfg(test)]
mod tests {
    use mesh_benches::for_all;
    use proptest::{array::uniform2, collection::vec, prelude::*};

    use super::*;
    use crate::graph::{
        Kind, Node,
        board::{Board, Stage},
    };

    #[test]
    fn any_graph_comes_out_without_a_fault() {
        let graphs = (1..40_usize, 1..8).prop_flat_map(|(nodes, width)| {
            let ports = Just(Vec::from_iter(0..4 * nodes)).prop_shuffle();
            (vec(uniform2(0..width), nodes), ports, 0..=4 * nodes)
        });
        for_all(400, (2..=7_u32, graphs), |(gap, (cells, ports, linked))| {
            let constraints = Constraints::new(gap, None, 3);
            let mut graph: Graph =
                cells.iter().map(|&[r, c]| Node::new(Kind::Place, Some(Cell::new(r, c)))).collect();
            let port = |slot: &usize| NodeIndex::new(slot / 4).port(Side::ALL[slot % 4]);
            let ports = Vec::from_iter(ports[..linked].iter().map(port));
            let pairs = ports.chunks_exact(2).filter(|pair| pair[0].vertex() != pair[1].vertex());
            pairs.clone().for_each(|pair| graph.connect(pair[0], pair[1], false));

            draw(&mut graph, &constraints);
            add_junctions(&mut graph, &constraints);
            let board = Board::new(graph, &constraints, Stage::Routed);
            assert_eq!(board.faults(), 0);
            for pair in pairs {
                let mut graph = Graph::clone(&board);
                board.vertices().for_each(|vertex| _ = graph.splice_out(vertex));
                assert_eq!(graph.far(pair[0]), Some(pair[1]));
            }
        });
    }
}
