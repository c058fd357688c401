//! The shortest tree of roads over the pinned cities.

use mesh_core::{Cell, NodeId, Side};
use petgraph::{algo::min_spanning_tree_prim, data::Element, graph::UnGraph, unionfind::UnionFind};
use rustc_hash::FxHashMap;

use crate::operation::{InvalidRequest, PlanError, site::Site};

/// The pinned nodes, of which there must be two.
pub(super) fn cities(site: &Site) -> Result<Vec<(NodeId, Cell)>, PlanError> {
    let pinned = site.draft.world().nodes().filter(|(_, node)| node.pin().is_some());
    let cities =
        pinned.map(|(id, _)| Ok((id, site.draft.placed(id)?))).collect::<Result<Vec<_>, PlanError>>()?;
    if cities.len() < 2 { Err(InvalidRequest::TooFewPins.into()) } else { Ok(cities) }
}

/// The shortest tree of roads that joins the pinned cities which no links that `joins` gives join yet, by Prim's method.
pub(super) fn spine(
    site: &Site,
    joins: impl Fn(NodeId, Side) -> Option<NodeId>,
) -> Result<Vec<[NodeId; 2]>, PlanError> {
    let mut parts = UnionFind::<usize>::new(site.draft.ids().last().map_or(0, |id| id.index() + 1));
    for id in site.draft.ids() {
        let next = Side::ALL.into_iter().filter_map(|side| joins(id, side));
        next.for_each(|next| _ = parts.union(id.index(), next.index()));
    }
    let cities = cities(site)?;
    // Some shortest tree uses only each city's nearest in each octant (the Yao graph).
    let mut candidates = Vec::new();
    let mut first_in_part = FxHashMap::default();
    for (a, &(city, cell)) in (0_u32..).zip(&cities) {
        let first = *first_in_part.entry(parts.find(city.index())).or_insert(a);
        candidates.push((first, a, (0, first, a)));
        let mut nearest = [(u32::MAX, a, a); 8];
        for (b, (_, other)) in (0..).zip(&cities).filter(|(b, _)| *b != a) {
            let Cell { r, c } = *other - cell;
            let octant = 4 * usize::from(r < 0) + 2 * usize::from(c < 0) + usize::from(r.abs() < c.abs());
            nearest[octant] = nearest[octant].min((1 + cell.manhattan(*other), a.min(b), a.max(b)));
        }
        candidates.extend(nearest.map(|road| (road.1, road.2, road)));
    }
    let graph = UnGraph::<(), _>::from_edges(candidates);
    let roads = min_spanning_tree_prim(&graph).filter_map(|element| match element {
        Element::Edge { source, target, weight: (1.., ..) } => Some([cities[source].0, cities[target].0]),
        _ => None,
    });
    Ok(roads.collect())
}
