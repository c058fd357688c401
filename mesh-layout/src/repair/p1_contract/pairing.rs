//! Pairing each link with its way back, and finding one for each link that has none.

use mesh_core::{NodeId, Side, World};

use super::{depths, target, vertex_of};
use crate::graph::{Constraints, Graph, Kind, Node, NodeIndex, Port, Sides};

/// A link that still needs somewhere to end.
#[derive(Clone, Copy, Debug)]
struct Guest {
    from: Port,
    host: NodeIndex,
}

/// Makes an edge of every link, and returns those that were one-way.
pub(super) fn join(
    world: &World,
    graph: &mut Graph,
    constraints: &mut Constraints,
) -> Vec<(NodeId, Side, NodeId)> {
    let links: Vec<(NodeId, Side, NodeId)> = world
        .nodes()
        .filter(|(id, _)| graph[vertex_of(*id)].kind != Kind::Spare)
        .flat_map(|(id, node)| {
            Side::ALL.into_iter().filter_map(move |side| Some((id, side, target(world, node, side)?)))
        })
        .collect();
    let mut unpaired = links;
    // Straight ways back are paired first, then those at a right angle, which need one junction and not two.
    for turns in [2, 1, 3, 0] {
        unpaired.retain(|&(id, side, to)| {
            let (near, far) = (vertex_of(id).port(side), vertex_of(to).port(side.turned(turns)));
            let leads_back = || id != to && target(world, &world[to], far.side()) == Some(id);
            if graph.far(near).is_none() && graph.far(far).is_none() && leads_back() {
                graph.connect(near, far, false);
            }
            graph.far(near).is_none()
        });
    }
    unpaired.retain(|&(id, side, to)| {
        let port = vertex_of(id).port(side);
        if id == to && graph[port.vertex()].kind == Kind::Place {
            dead_end(graph, port);
        }
        id != to && graph.far(port).is_none()
    });

    let mut restored = Vec::new();
    for link @ (id, _, to) in restored_beside_links(world, graph) {
        let back = unpaired.iter().position(|back| (back.0, back.2) == (to, id));
        restored.push((link, back.map(|back| vertex_of(to).port(unpaired.remove(back).1))));
    }

    if !unpaired.is_empty() {
        constraints.depths = depths::both_ways(world, |id| graph[vertex_of(id)].kind != Kind::Place);
    }
    let mut guests = Vec::new();
    for &(id, side, to) in &unpaired {
        guests.push(Guest { from: vertex_of(id).port(side), host: vertex_of(to) });
        if [id, to].iter().all(|end| graph[vertex_of(*end)].kind == Kind::Place) {
            constraints.one_way.insert((id, side), to);
        } else {
            constraints.other_targets.insert(to);
        }
    }
    seat(graph, constraints, guests, restored.iter().filter_map(|(_, way_back)| *way_back).collect());
    fork_off(graph, constraints, restored);
    unpaired
}

/// Ends each guest at the side that faces it, or else at another free side, or else at a T. No guest
/// takes a side that is `promised`.
fn seat(graph: &mut Graph, constraints: &Constraints, mut guests: Vec<Guest>, promised: Vec<Port>) {
    // A guest's own side is taken from the start, though it has no edge yet.
    let borrowed: Vec<Port> = guests
        .iter()
        .map(|guest| guest.from)
        .chain(promised)
        .filter(|port| !graph[port.vertex()].fixed.has(port.side()))
        .collect();
    borrowed.iter().for_each(|port| graph[port.vertex()].fixed.set(port.side(), true));
    let lined_up = |graph: &Graph, guest: &Guest| {
        let [from, host] = [guest.from.vertex(), guest.host].map(|vertex| &graph[vertex]);
        let (side, offset) = (guest.from.side(), host.cell - from.cell);
        (
            !(from.placed && host.placed && offset[side.axis().other()] == 0 && side.along(offset) > 0),
            side.along(offset),
        )
    };
    guests.sort_by_key(|guest| lined_up(graph, guest));
    for turns in [2, 1, 3, 0] {
        guests.retain(|guest| {
            let side = guest.from.side().turned(turns);
            let free = graph[guest.host].free().has(side);
            if free {
                graph.connect(guest.from, guest.host.port(side), false);
            }
            !free
        });
    }
    while let Some(guest) = guests.pop() {
        // A host whose every exit is itself waiting has no corridor yet. A fork on one of them serves both.
        if graph[guest.host].linked.is_empty()
            && let Some(waiting) = guests.iter_mut().find(|other| other.from.vertex() == guest.host)
        {
            let fork = graph.add(Node { disturbed: true, ..Node::new(Kind::Stub, None) });
            graph.connect(waiting.from, fork.port(waiting.from.side().opposite()), false);
            waiting.from = fork.port(waiting.from.side());
            graph[fork].fixed.set(waiting.from.side(), true);
        }
        join_corridor(graph, constraints, guest);
    }
    borrowed.iter().for_each(|port| graph[port.vertex()].fixed.set(port.side(), false));
    for index in 0..graph.len() {
        let node = &mut graph[NodeIndex::new(index)];
        if node.kind == Kind::Stub && node.origin.is_none() && !node.fixed.is_empty() {
            (node.kind, node.fixed) = (Kind::Junction, Sides::NONE);
        }
    }
}

/// Ends a guest at a junction next to its host, making one if need be. It avoids a T that is a shortcut.
fn join_corridor(graph: &mut Graph, constraints: &Constraints, Guest { from, host }: Guest) {
    let usable = |vertex: NodeIndex| {
        vertex != from.vertex() && graph[vertex].kind != Kind::Place && !graph[vertex].free().is_empty()
    };
    // A corridor across the guest's heading can be met head on.
    let corridor = graph.edges_at(host).min_by_key(|(near, far)| {
        let is_new = !usable(far.vertex());
        let is_shortcut = constraints.is_shortcut(graph, [from.vertex(), far.vertex()]);
        (is_shortcut, is_new, is_new && near.side().axis() == from.side().axis())
    });
    let end = match corridor {
        Some((_, far)) if usable(far.vertex()) => far.vertex(),
        Some((near, _)) => fork_at(graph, near),
        None => host,
    };
    // Only a host with four unresolved links has to give one of their sides up.
    let free = Some(graph[end].free()).filter(|free| !free.is_empty()).unwrap_or(!graph[end].linked);
    if let Some(side) =
        [2, 1, 3, 0].map(|turns| from.side().turned(turns)).into_iter().find(|side| free.has(*side))
    {
        graph.connect(from, end.port(side), false);
    }
}

/// Splits the edge at `near` by a new junction that has no cell yet.
fn fork_at(graph: &mut Graph, near: Port) -> NodeIndex {
    let (far, bridge) = (graph.far(near), graph.is_bridge(near));
    let fork = graph.add(Node { disturbed: true, ..Node::new(Kind::Junction, None) });
    graph.connect(near, fork.port(near.side().opposite()), bridge);
    if let Some(far) = far {
        graph.connect(fork.port(near.side()), far, bridge);
    }
    fork
}

/// The unresolved links whose target has appeared, but whose side has been taken meanwhile.
fn restored_beside_links(world: &World, graph: &Graph) -> Vec<(NodeId, Side, NodeId)> {
    let live = world.nodes().filter(|(id, _)| graph[vertex_of(*id)].kind != Kind::Spare);
    let restored = |(id, node): (NodeId, &'_ mesh_core::Node)| {
        Side::ALL.map(|side| {
            let (linked, to) = (node.target(side)?, world.id(node.unresolved(side)?)?);
            (to != linked && (to != id || graph[vertex_of(id)].kind == Kind::Place)).then_some((id, side, to))
        })
    };
    live.flat_map(restored).flatten().collect()
}

/// Forks each restored link off the road that took its side, and ends it at its way back if it has one.
fn fork_off(
    graph: &mut Graph,
    constraints: &mut Constraints,
    restored: Vec<((NodeId, Side, NodeId), Option<Port>)>,
) {
    let mut waiting: Vec<(NodeId, NodeId, Port)> = Vec::new();
    for ((id, side, to), way_back) in restored {
        // The road now has more than one duty, so no branch of it may leave for another. Nor may the place's
        // other roads, on which the links to it rely.
        let settled = constraints.one_way.extract_if(|from, to| from.0 == id || *to == id);
        constraints.other_targets.extend(settled.map(|(_, to)| to).chain([to]));
        let from = fork_at(graph, vertex_of(id).port(side)).port(side.turned(1));
        let partner = waiting.iter().position(|back| (back.0, back.1) == (to, id));
        match way_back.or_else(|| Some(waiting.swap_remove(partner?).2)) {
            Some(port) => graph.connect(from, port, false),
            None if to == id => dead_end(graph, from),
            None => waiting.push((id, to, from)),
        }
    }
    seat(
        graph,
        constraints,
        waiting.into_iter().map(|(_, to, from)| Guest { from, host: vertex_of(to) }).collect(),
        Vec::new(),
    );
}

fn dead_end(graph: &mut Graph, port: Port) {
    let stub = graph.add(Node { disturbed: true, ..Node::new(Kind::Stub, None) });
    graph.connect(port, stub.port(port.side().opposite()), false);
}
