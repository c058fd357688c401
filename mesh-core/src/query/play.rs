//! What a change does to the player: the rooms that it cuts off, and those that it makes a trap.

use crate::{Code, ExitRule, NodeId, World, health, traverse};

/// The rooms of `new` that have become unreachable, and those that have become a trap.
pub(super) fn regressions(old: &World, new: &World) -> [Vec<Code>; 2] {
    let start = old.hub().map(|hub| old[hub].code()).filter(|code| new.id(code).is_some());
    let [before, after] = [old, new].map(|world| {
        let given = world.settings().hub.is_some();
        hazards(world, start.filter(|_| !given).and_then(|code| world.id(code)).or(world.hub()))
    });
    [0, 1].map(|hazard| {
        let is_new = |(id, code): &(NodeId, &Code)| {
            after[id.index()][hazard] && old.id(code).is_none_or(|was| !before[was.index()][hazard])
        };
        let places = new.nodes().filter(|(_, node)| !node.is_generated()).map(|(id, node)| (id, node.code()));
        places.filter(is_new).map(|(_, code)| code.clone()).collect()
    })
}

/// For each node, whether nothing leads to it, and whether it kills or has no way back to the start.
fn hazards(world: &World, start: Option<NodeId>) -> Vec<[bool; 2]> {
    let ids = || world.nodes().map(|(id, _)| id);
    // What leaves the file may come back there.
    let leaves = |id: &NodeId| world.exits(*id).any(|exit| exit.to.is_none());
    let entries = world.rules().entries.iter().filter_map(|code| world.id(code));
    let is_declared = world.rules().exits == ExitRule::Declared;
    let gates = Vec::from_iter(
        entries.chain(start).chain(ids().filter(|id| is_declared && leaves(id))).map(NodeId::index),
    );

    let mut reached = vec![false; world.len()];
    if is_declared || !world.has_cells() {
        traverse::flood(&mut reached, gates.clone(), |index| {
            world.onward(NodeId::new(index)).map(NodeId::index)
        })
        .for_each(drop);
    } else {
        reached = health::check(world).unreached().iter().map(|unreached| !unreached).collect();
    }
    let (mut sources, mut returns) = (vec![Vec::new(); world.len()], vec![false; world.len()]);
    ids().for_each(|id| world.onward(id).for_each(|to| sources[to.index()].push(id.index())));
    traverse::flood(&mut returns, gates, |index| sources[index].iter().copied()).for_each(drop);

    let kills = |id: NodeId| {
        world[id].source().is_some_and(|source| source.death_trap) || world[id].fields().flag("deathTrap")
    };
    ids().map(|id| [!reached[id.index()], kills(id) || reached[id.index()] && !returns[id.index()]]).collect()
}
