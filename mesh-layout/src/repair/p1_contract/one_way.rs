//! The rule `"oneWay": "portal"`: the links whose ways back would be shortcuts become portals.

use std::collections::{BTreeSet, BinaryHeap};

use mesh_core::{Change, NodeId, OneWayRule, Side, World, edit::Draft, traverse};

use super::{
    depths::{Depths, Sources, exits, links, places_from},
    replaceable,
};

/// A link that becomes a portal to each place that it leads to.
pub(crate) type Converted = (NodeId, Side, Vec<NodeId>);

/// The changes that make the portals, and the links that they replace.
pub(crate) fn to_portals(world: &World, prune: bool) -> (Vec<Change>, Vec<Converted>) {
    let junctions = replaceable(world, prune);
    let is_junction = |id: NodeId| junctions[id.index()];
    let (least, back) = (least_depths(world, &is_junction), Sources::one_way(world));
    let feeders = Sources::new(world, |id| links(world, id));
    let (mut draft, mut converted) = (Draft::new(world), Vec::new());
    // The search takes each way back that arrives no earlier than it may, so it also finds the true depths of the
    // places that only a way back reaches.
    Depths::search(world, is_junction, |id, depth| {
        let ways_back = back.of(id).filter(|source| {
            let is_harmless = depth + u32::from(!is_junction(*source)) >= least[source.index()];
            is_harmless
                || !convert(
                    &mut draft,
                    &mut converted,
                    &sides_into(world, &feeders, [*source, id], &is_junction),
                    &is_junction,
                )
        });
        Vec::from_iter(exits(world, id).chain(ways_back))
    });
    converted.sort_unstable();
    (draft.changes(), converted)
}

/// For each node the least depth at which the player may get to it, and still be early at no place beyond.
fn least_depths(world: &World, is_junction: &impl Fn(NodeId) -> bool) -> Vec<u32> {
    let (written, sources) =
        (Depths::as_written(world, is_junction), Sources::new(world, |id| exits(world, id)));
    let places = written.order.iter().map(|(id, _)| *id).filter(|id| !is_junction(*id));
    let mut deepest = BinaryHeap::from_iter(places.filter_map(|id| Some((written.links[id.index()]?, id))));
    let mut least = vec![0; world.len()];
    while let Some((depth, id)) = deepest.pop() {
        if depth > least[id.index()] {
            least[id.index()] = depth;
            deepest.extend(sources.of(id).map(|source| (depth - u32::from(!is_junction(id)), source)));
        }
    }
    least
}

/// The sides of places that lead to the link from `source` to `target`, by themselves or through junctions.
fn sides_into(
    world: &World,
    feeders: &Sources,
    [source, target]: [NodeId; 2],
    is_junction: &impl Fn(NodeId) -> bool,
) -> Vec<(NodeId, Side)> {
    let behind = |id| feeders.of(id).filter(move |_| is_junction(id));
    let nodes = BTreeSet::from_iter(traverse::breadth_first([source], behind));
    let leads_there =
        |to: NodeId| if is_junction(source) { is_junction(to) && nodes.contains(&to) } else { to == target };
    let places = nodes.iter().copied().filter(|id| !is_junction(*id));
    let sides = places.flat_map(|id| world[id].targets().map(move |(side, to)| (id, side, to)));
    sides.filter(|(.., to)| leads_there(*to)).map(|(id, side, _)| (id, side)).collect()
}

/// Converts all these links, or none if one has a way back or its place has too few fields left.
fn convert(
    draft: &mut Draft,
    converted: &mut Vec<Converted>,
    sides: &[(NodeId, Side)],
    is_junction: &impl Fn(NodeId) -> bool,
) -> bool {
    let (world, mark, count) = (draft.world(), draft.mark(), converted.len());
    let one = |&(id, side): &(NodeId, Side)| {
        if draft.link(id, side).is_none() {
            return Some(());
        }
        let targets =
            Vec::from_iter(places_from(world, world[id].target(side), is_junction).filter(|to| *to != id));
        for to in &targets {
            places_from(world, links(world, *to), is_junction).all(|back| back != id).then_some(())?;
            let key = OneWayRule::PORTALS.into_iter().find(|key| draft.fields(id).raw(key).is_none())?;
            let code = world[*to].code().as_str().into();
            draft.edit(id, |record| record.fields = record.fields.with(key, Some(&code)));
        }
        draft.set_link(id, side, None);
        converted.push((id, side, targets));
        Some(())
    };
    let is_done = !sides.is_empty() && sides.iter().try_for_each(one).is_some();
    if !is_done {
        draft.rewind(mark);
        converted.truncate(count);
    }
    is_done
}
