//! What a layout does to the author's links, beyond the junctions that it adds.

use mesh_core::Side;

use super::{Constraints, Graph, Kind, NodeIndex};

/// What each end of a sound link costs, beside the junctions, once the link needs any.
const STRETCH: i64 = 2 * Constraints::JUNCTION;

impl Constraints {
    /// What the sound links of a node cost that are no longer straight.
    #[inline]
    pub fn stretch(&self, graph: &Graph, vertex: NodeIndex) -> i64 {
        let is_stretched = |side: &Side| {
            let near = vertex.port(*side);
            !graph.is_tight(near)
                || graph.far(near).is_some_and(|far| graph[far.vertex()].kind != Kind::Place)
        };
        STRETCH * graph[vertex].sound.iter().filter(is_stretched).count() as i64
    }

    /// Whether one road that serves the places at all these nodes would let the player skip a link.
    pub fn is_shortcut(&self, graph: &Graph, ends: [NodeIndex; 2]) -> bool {
        const SURVEY: usize = 32;
        let through_junctions =
            |end| graph.survey(end, SURVEY, |near| graph[near.vertex()].kind != Kind::Place);
        let depths = |end| {
            let places =
                through_junctions(end).into_iter().filter(|vertex| graph[*vertex].kind == Kind::Place);
            Vec::from_iter(places.filter_map(|vertex| *self.depths.get(graph[vertex].origin?.index())?))
        };
        let [near, far] = ends.map(depths);
        near.iter().any(|near| far.iter().any(|far| near.abs_diff(*far) > 1))
    }
}
