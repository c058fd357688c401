//! Mazes: knots of exits that contradict each other too often for that to be a slip.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{
    Suspect, SuspectKind,
    suspect::listed,
    web::{Out, Web},
};
use crate::{Direction, NodeId, traverse};

/// How many twisted exits make a maze, and how many if its rooms share one title.
const TWISTS: usize = 6;
const TWISTS_IF_ALIKE: usize = 3;

pub(super) fn find(web: &mut Web) -> Vec<Suspect> {
    let mut neighbours = FxHashMap::<NodeId, Vec<NodeId>>::default();
    for exits in web.loose.chunk_by(|a, b| a.0.node == b.0.node) {
        let node = exits[0].0.node;
        let is_alike = |other: &NodeId| web.world[*other].label() == web.world[node].label();
        let alike = Direction::all().filter_map(|way| web.both_ways(Out { node, way })).filter(is_alike);
        let others = exits.iter().map(|(_, to)| *to).chain(alike);
        for other in others.filter(|other| !web.loose_from(*other).is_empty() && web.same_zone(node, *other))
        {
            neighbours.entry(node).or_default().push(other);
            neighbours.entry(other).or_default().push(node);
        }
    }

    let (mut seen, mut by_title) = (vec![false; web.world.len()], BTreeMap::<_, (Vec<NodeId>, usize)>::new());
    for &(Out { node: first, .. }, _) in &web.loose {
        let onward = |index| neighbours.get(&NodeId::new(index)).into_iter().flatten().map(|id| id.index());
        let knot = Vec::from_iter(traverse::flood(&mut seen, [first.index()], onward).map(NodeId::new));
        // A one-way exit into a blank wall is a drop or a current, and twists nothing.
        let is_twisted = |(exit, to): &&(Out, NodeId)| {
            web.target(exit.facing(*to)).is_some() || *to == exit.node || web.loose_from(exit.node).len() > 1
        };
        let twists = knot.iter().flat_map(|id| web.loose_from(*id)).filter(is_twisted).count();
        let alike = knot.iter().all(|id| web.world[*id].label() == web.world[first].label());
        if twists >= TWISTS || (alike && twists >= TWISTS_IF_ALIKE && twists > knot.len()) {
            // Two-way passages may cut one maze into several knots.
            let maze = by_title.entry((web.world.zone(first), web.world[first].label())).or_default();
            maze.0.extend(knot);
            maze.1 += twists;
        }
    }
    let mut mazes = Vec::new();
    for (mut rooms, twists) in by_title.into_values() {
        rooms.sort_unstable();
        let nodes = Vec::from_iter(rooms.iter().map(|id| web.name(*id).clone()));
        let named = listed(&nodes, ", ");
        let reason =
            format!("{twists} exits of {named} do not lead straight back, which is taken to be meant.");
        web.mazy.extend(rooms.iter().map(|id| (*id, mazes.len())));
        mazes.push(Suspect { nodes, ..Suspect::of_node(web, SuspectKind::Maze, rooms[0], 0, reason) });
    }
    mazes
}
