//! The junctions of a graph, grouped into the networks that they form between places.

use crate::graph::{Graph, Kind, NodeIndex, Port};

/// Junctions that are joined to each other with no place in between. Most are one plain road.
#[derive(Debug, Default)]
pub(crate) struct Network {
    pub junctions: Vec<NodeIndex>,
    /// The ports by which places enter it, in the order of the file.
    pub gates: Vec<Port>,
}

impl Network {
    pub fn all(graph: &Graph) -> Vec<Self> {
        let mut seen = vec![false; graph.len()];
        let mut networks = Vec::new();
        // Starting at places lists each road from one end to the other.
        for (_, start) in graph
            .vertices()
            .filter(|vertex| graph[*vertex].kind == Kind::Place)
            .flat_map(|vertex| graph.edges_at(vertex))
        {
            let mut network = Self::default();
            let mut todo = vec![start];
            while let Some(port) = todo.pop().filter(|_| graph[start.vertex()].kind != Kind::Place) {
                if graph[port.vertex()].kind == Kind::Place {
                    network.gates.push(port);
                } else if !std::mem::replace(&mut seen[port.vertex().index()], true) {
                    network.junctions.push(port.vertex());
                    todo.extend(graph.edges_at(port.vertex()).map(|(_, far)| far));
                }
            }
            network.gates.sort_unstable_by_key(|gate| (graph[gate.vertex()].origin, gate.side()));
            networks.extend((!network.junctions.is_empty()).then_some(network));
        }
        networks
    }
}
