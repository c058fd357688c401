//! A world as a [`petgraph`] graph.
//!
//! `&World` is a directed graph whose nodes are [`NodeId`]s. Its edges are the links and portals that lead to a
//! node, whether or not the grid agrees with them. A two-way link is two edges.
//!
//! ```
//! use mesh_core::{formats::json, graph::petgraph::algo};
//!
//! // INN ↔ ROAD → PIT, and a ladder from the pit up to the inn.
//! let world = json::read(r#"{"nodes": {"INN": {"E": "ROAD"}, "ROAD": {"W": "INN", "E": "PIT"}, "PIT": {"U": "INN"}}}"#)?;
//! let [inn, pit] = ["INN", "PIT"].map(|code| world.id(code).unwrap());
//!
//! let minutes = algo::dijkstra(&world, pit, None, |edge| if edge.key() == "U" { 10 } else { 1 });
//! assert_eq!(minutes[&inn], 10);
//! assert_eq!(algo::tarjan_scc(&world).len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A world does not know which edges arrive at a node. For an algorithm that asks, use [`World::to_graph`].

use std::collections::HashSet;

pub use petgraph;
use petgraph::{
    Directed,
    data::DataMap,
    graph::{DiGraph, NodeIndex},
    visit::{
        Data, EdgeCount, EdgeRef, GraphBase, GraphProp, IntoEdgeReferences, IntoEdges, IntoNeighbors,
        IntoNodeIdentifiers, IntoNodeReferences, NodeCompactIndexable, NodeCount, NodeIndexable, Visitable,
    },
};

use crate::{Node, NodeId, World};

/// A link or a portal, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge<'w> {
    id: EdgeId,
    to: NodeId,
    key: &'w str,
}

/// Which edge of its world an [`Edge`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(NodeId, usize);

impl<'w> Edge<'w> {
    /// `N`, `E`, `S`, `W`, or the portal's field, such as `U`.
    pub fn key(&self) -> &'w str {
        self.key
    }
}

impl EdgeRef for Edge<'_> {
    type NodeId = NodeId;
    type EdgeId = EdgeId;
    type Weight = ();

    fn source(&self) -> NodeId {
        self.id.0
    }

    fn target(&self) -> NodeId {
        self.to
    }

    fn weight(&self) -> &() {
        &()
    }

    fn id(&self) -> EdgeId {
        self.id
    }
}

impl World {
    /// The world as a graph of petgraph's own, with each exit's key on its edge. A node's index there is
    /// [`NodeId::index`].
    pub fn to_graph(&self) -> DiGraph<&Node, &str> {
        let mut graph = DiGraph::with_capacity(self.len(), 0);
        self.nodes().for_each(|(_, node)| _ = graph.add_node(node));
        for edge in self.edge_references() {
            let [from, to] = [edge.source(), edge.target()].map(|id| NodeIndex::new(id.index()));
            graph.add_edge(from, to, edge.key);
        }
        graph
    }
}

type Iter<'w, T> = Box<dyn Iterator<Item = T> + 'w>;

impl GraphBase for World {
    type NodeId = NodeId;
    type EdgeId = EdgeId;
}

impl GraphProp for World {
    type EdgeType = Directed;
}

impl Data for World {
    type NodeWeight = Node;
    type EdgeWeight = ();
}

impl DataMap for World {
    fn node_weight(&self, id: NodeId) -> Option<&Node> {
        self.get(id)
    }

    fn edge_weight(&self, EdgeId(from, position): EdgeId) -> Option<&()> {
        self.get(from).and_then(|_| self.edges(from).nth(position)).map(|_| &())
    }
}

impl NodeCount for World {
    fn node_count(&self) -> usize {
        self.len()
    }
}

impl EdgeCount for World {
    fn edge_count(&self) -> usize {
        self.edge_references().count()
    }
}

impl NodeIndexable for World {
    fn node_bound(&self) -> usize {
        self.len()
    }

    fn to_index(&self, id: NodeId) -> usize {
        id.index()
    }

    fn from_index(&self, index: usize) -> NodeId {
        NodeId::new(index)
    }
}

impl NodeCompactIndexable for World {}

impl Visitable for World {
    type Map = HashSet<NodeId>;

    fn visit_map(&self) -> Self::Map {
        HashSet::new()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl<'w> IntoNodeIdentifiers for &'w World {
    type NodeIdentifiers = Iter<'w, NodeId>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        Box::new(self.nodes().map(|(id, _)| id))
    }
}

impl<'w> IntoNodeReferences for &'w World {
    type NodeRef = (NodeId, &'w Node);
    type NodeReferences = Iter<'w, Self::NodeRef>;

    fn node_references(self) -> Self::NodeReferences {
        Box::new(self.nodes())
    }
}

impl<'w> IntoEdges for &'w World {
    type Edges = Iter<'w, Edge<'w>>;

    fn edges(self, from: NodeId) -> Self::Edges {
        let links = self[from].targets().map(|(side, to)| (side.letter(), to));
        let portals = self.portals_from(from).iter().map(|portal| (portal.key.as_str(), portal.to));
        let edge = move |(position, (key, to))| Edge { id: EdgeId(from, position), to, key };
        Box::new(links.chain(portals).enumerate().map(edge))
    }
}

impl<'w> IntoEdgeReferences for &'w World {
    type EdgeRef = Edge<'w>;
    type EdgeReferences = Iter<'w, Edge<'w>>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.nodes().flat_map(|(id, _)| self.edges(id)))
    }
}

impl<'w> IntoNeighbors for &'w World {
    type Neighbors = Iter<'w, NodeId>;

    fn neighbors(self, from: NodeId) -> Self::Neighbors {
        Box::new(self.edges(from).map(|edge| edge.to))
    }
}
