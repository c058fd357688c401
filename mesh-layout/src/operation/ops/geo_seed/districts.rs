//! Which city each node goes with.

use mesh_core::{NodeId, Side, World, edit::Draft, traverse};

use crate::repair::p1_contract::depths::{Sources, links};

/// Each node that links join to one of these cities, after the cities themselves, with the city that it is fewest
/// links from. A way by sound links wins over any other.
pub(super) fn districts(world: &World, cities: impl Iterator<Item = NodeId>) -> Vec<(NodeId, NodeId)> {
    let draft = &Draft::new(world);
    let sound = |id| Side::ALL.into_iter().filter_map(move |side| draft.walks_to(id, side));
    let (sound_sources, sources) = (Sources::new(world, sound), Sources::one_way(world));
    let starts = cities.map(|city| (city, city));
    let close = traverse::labelled(starts, |id, city| {
        sound(id).chain(sound_sources.of(id)).map(move |next| (next, city))
    });
    traverse::labelled(close, |id, city| links(world, id).chain(sources.of(id)).map(move |next| (next, city)))
        .collect()
}
