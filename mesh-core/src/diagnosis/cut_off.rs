//! Groups of rooms, and whole zones, that nothing leads into.

use rustc_hash::FxHashSet;

use super::{
    Suspect, SuspectKind, prose,
    suspect::listed,
    web::{Out, Web},
};
use crate::{NodeId, World, traverse};

/// The score of a zone that is joined to nothing. Games keep many such, for builders and for later.
pub(super) const UNJOINED: u8 = 10;

/// The nodes that some lead to, and that were not `reached` before.
pub(super) fn flood(world: &World, reached: &mut [bool], starts: &[NodeId]) -> Vec<NodeId> {
    let onward = |index| world.onward(NodeId::new(index)).map(NodeId::index);
    traverse::flood(reached, starts.iter().map(|id| id.index()), onward).map(NodeId::new).collect()
}

/// The rooms that builders keep for shops and scripts: their titles say so, and no other room leads to them.
pub(crate) fn store_rooms(world: &World) -> impl Iterator<Item = NodeId> {
    let ids = || world.nodes().map(|(id, _)| id);
    let open = Vec::from_iter(ids().filter(|id| !prose::is_store_room(world, *id)).chain(world.entries()));
    let mut reached = vec![false; world.len()];
    flood(world, &mut reached, &open);
    ids().filter(move |id| !reached[id.index()])
}

/// `reached` says which nodes the player can get to.
pub(super) fn find(web: &Web, reached: &[bool]) -> Vec<Suspect> {
    if !reached.contains(&false) {
        return Vec::new();
    }
    let (world, mut explained) = (web.world, reached.to_vec());
    let open_zones = FxHashSet::from_iter(
        world.nodes().filter(|(id, _)| reached[id.index()]).map(|(id, _)| world.zone(id)),
    );
    // A single room is for `dead_ends`.
    let parts = world.strong_parts().into_iter().filter(|part| part.len() > 1);
    let judge = |part: Vec<NodeId>| {
        let mut rooms = flood(world, &mut explained, &part);
        rooms.sort_unstable();
        let first = *rooms.first().map(|_| &part[0])?;
        let nodes = Vec::from_iter(rooms.iter().map(|id| web.name(*id).clone()));
        let zone = world.zone_name(first).filter(|_| !open_zones.contains(&world.zone(first)));
        let of_zone = zone.as_ref().map(|name| format!("the zone {name}, with ")).unwrap_or_default();
        let reason =
            format!("Nothing leads into {of_zone}the {} rooms {}.", nodes.len(), listed(&nodes, ", "));
        let suspect = match missing_exit(web, SuspectKind::CutOff, &part, reached, &reason) {
            Some(suspect) => suspect,
            None if part.iter().all(|id| prose::is_store_room(world, *id)) => return None,
            None => Suspect::of_node(
                web,
                SuspectKind::CutOff,
                first,
                if zone.is_some() { UNJOINED.into() } else { 25 },
                reason,
            ),
        };
        Some(Suspect { nodes, ..suspect })
    };
    parts.filter_map(judge).collect()
}

/// The way back of an exit that leaves these rooms for one that is `reached`, if that side is free. An exit up
/// or down is as likely to be a builder's way out.
pub(super) fn missing_exit(
    web: &Web,
    kind: SuspectKind,
    rooms: &[NodeId],
    reached: &[bool],
    reason: &str,
) -> Option<Suspect> {
    let leaving = rooms.iter().flat_map(|id| web.loose_from(*id)).filter(|(_, to)| reached[to.index()]);
    let is_spoken = |back: Out| prose::mentions(web.world, back.node, back.way);
    let free =
        leaving.map(|(exit, to)| (*exit, exit.facing(*to))).filter(|(_, back)| web.code(*back).is_none());
    let likely = free.filter(|(_, back)| back.way.side().is_some() || is_spoken(*back));
    let (exit, back) = likely.min_by_key(|(_, back)| !is_spoken(*back))?;
    let (inside, outside) = (web.name(exit.node), web.name(back.node));
    let reason = format!(
        "{reason} {inside} leads {} to {outside}, which has no exit {}.",
        exit.way.word(),
        back.way.word()
    );
    let score = 28 + 10 * i32::from(is_spoken(back));
    Some(Suspect { likely: Some(inside.clone()), ..Suspect::of_exit(web, kind, back, score, reason) })
}
