//! The junctions of a graph, grouped into the networks that they form between places.

use crate::graph::{Graph, Kind, Port, Spot};

/// Junctions that are joined to each other with no place in between. Most are one plain road.
#[derive(Debug, Default)]
pub(crate) struct Network {
    pub junctions: Vec<Spot>,
    /// The ports by which places enter it, in the order of the file.
    pub gates: Vec<Port>,
}

impl Network {
    pub fn all(graph: &Graph) -> Vec<Self> {
        let mut seen = vec![false; graph.len()];
        let mut networks = Vec::new();
        // Starting at places lists each road from one end to the other.
        for (_, start) in graph
            .spots()
            .filter(|spot| graph[*spot].kind == Kind::Place)
            .flat_map(|spot| graph.edges_at(spot))
        {
            let mut network = Self::default();
            let mut todo = vec![start];
            while let Some(port) = todo.pop().filter(|_| graph[start.spot()].kind != Kind::Place) {
                if graph[port.spot()].kind == Kind::Place {
                    network.gates.push(port);
                } else if !std::mem::replace(&mut seen[port.spot().index()], true) {
                    network.junctions.push(port.spot());
                    todo.extend(graph.edges_at(port.spot()).map(|(_, far)| far));
                }
            }
            network.gates.sort_unstable_by_key(|gate| (graph[gate.spot()].origin, gate.side()));
            networks.extend((!network.junctions.is_empty()).then_some(network));
        }
        networks
    }
}
