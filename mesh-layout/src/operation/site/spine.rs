//! Which cities to join, so that every pinned one is on the highway.

use mesh_core::{Cell, NodeId, Side};
use petgraph::unionfind::UnionFind;

use super::Site;
use crate::operation::OperationError;

impl Site<'_> {
    /// The shortest tree of roads that joins the pinned cities which no walk joins yet, by Prim's method.
    pub(super) fn spine(&self) -> Result<Vec<[NodeId; 2]>, OperationError> {
        let world = self.draft.world();
        let mut parts = UnionFind::<usize>::new(world.len());
        for (id, _) in world.nodes() {
            let next = [Side::E, Side::S].into_iter().filter_map(|side| self.both_ways(id, side));
            next.for_each(|next| _ = parts.union(id.index(), next.index()));
        }
        let pinned = world.nodes().filter(|(_, node)| node.pin().is_some());
        let cities = pinned.map(|(id, _)| Ok((u32::MAX, id, id, self.draft.placed(id)?)));
        let mut waiting: Vec<(u32, NodeId, NodeId, Cell)> = cities.collect::<Result<_, OperationError>>()?;
        if waiting.len() < 2 {
            return Err(OperationError::invalid(
                "a spine needs two pinned cities; pin them with geo-seed or pin",
            ));
        }
        let mut roads = Vec::new();
        while let Some(nearest) = (0..waiting.len()).min_by_key(|index| waiting[*index].0) {
            let (distance, from, city, cell) = waiting.swap_remove(nearest);
            roads.extend((distance > 0 && from != city).then_some([from, city]));
            for (least, from, other, other_cell) in &mut waiting {
                let distance = if parts.equiv(city.index(), other.index()) {
                    0
                } else {
                    1 + cell.manhattan(*other_cell)
                };
                (*least, *from) = (*least, *from).min((distance, city));
            }
        }
        Ok(roads)
    }
}
