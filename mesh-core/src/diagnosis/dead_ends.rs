//! Nodes with no way in, and nodes with no way out.

use super::{
    Suspect, SuspectKind, cut_off, prose,
    web::{Out, Web},
};
use crate::{Direction, NodeId};

/// The score of a node that has no exit and no entrance.
pub(super) const SET_APART: u8 = 5;

#[derive(Clone, Copy, Default)]
struct Entrances {
    any: bool,
    /// Whether one of them is anything but a fall.
    on_foot: bool,
}

pub(super) fn find(web: &Web) -> Vec<Suspect> {
    let world = web.world;
    let mut entrances = vec![Entrances::default(); world.len()];
    let (mut exits, mut gates) = (vec![0; world.len()], Vec::new());
    for (id, _) in world.nodes() {
        for exit in world.exits(id).filter(|exit| exit.to != Some(id)) {
            exits[id.index()] += 1;
            // What leaves the file probably has its way back out there.
            gates.extend(exit.to.is_none().then_some(id));
            let entered = &mut entrances[exit.to.unwrap_or(id).index()];
            entered.any = true;
            entered.on_foot |= exit.key != Direction::DOWN.key();
        }
    }
    let quest_starts = world.quests().iter().filter_map(|quest| world.id(&quest.start()?));
    gates.extend(world.entries().chain(quest_starts).chain(web.explained.values().flatten().copied()));
    gates.iter().for_each(|id| entrances[id.index()].any = true);

    let mut reached = vec![false; world.len()];
    cut_off::flood(world, &mut reached, &gates);

    // A zone's first room is where builders arrive, and often only describes the zone.
    let is_first = |id: NodeId| id.index() == 0 || !web.same_zone(id, NodeId::new(id.index() - 1));
    let judge = |id: NodeId| {
        let (node, Entrances { any, on_foot }) = (web.name(id), entrances[id.index()]);
        let of_node = |kind, score, reason| Some(Suspect::of_node(web, kind, id, score, reason));
        match (any, exits[id.index()]) {
            (false, _) if is_first(id) || web.mazy.contains_key(&id) || prose::is_store_room(world, id) => {
                None
            }
            (false, 0) => of_node(
                SuspectKind::NoWayIn,
                SET_APART.into(),
                format!("Nothing leads to {node}, and it has no exit."),
            ),
            (false, _) => {
                let reason = format!("Nothing leads to {node}.");
                cut_off::missing_exit(web, SuspectKind::NoWayIn, &[id], &reached, &reason)
                    .or_else(|| of_node(SuspectKind::NoWayIn, 25, reason))
            }
            (true, 0) if on_foot && !prose::is_death_trap(world, id) => self_loop(web, id).or_else(|| {
                of_node(
                    SuspectKind::NoWayOut,
                    30,
                    format!("{node} can be entered but has no exit, and is no death trap."),
                )
            }),
            (true, 1) => misdescribed(web, id),
            (true, _) => None,
        }
    };
    world.nodes().filter_map(|(id, _)| judge(id)).chain(cut_off::find(web, &reached)).collect()
}

/// A room whose exits all lead to itself, with the way back that it lacks.
fn self_loop(web: &Web, id: NodeId) -> Option<Suspect> {
    let entrance = web.unanswered_at(id).first();
    let ways = || web.loose_from(id).iter().map(|(exit, _)| *exit);
    let exit = ways().find(|exit| entrance.is_some_and(|(back, _)| back == exit)).or(ways().next())?;
    let reason =
        format!("{} can be entered but not left: it leads {} to itself.", web.name(id), exit.way.word());
    Some(Suspect {
        likely: entrance.map(|(_, from)| web.name(*from).clone()),
        likely_side: entrance.filter(|(back, _)| *back != exit).map(|(back, _)| back.way.key().into()),
        ..Suspect::of_exit(web, SuspectKind::NoWayOut, exit, 30, reason)
    })
}

/// A room with one exit, whose description sends the player another way.
fn misdescribed(web: &Web, id: NodeId) -> Option<Suspect> {
    let mut exits = Direction::compass().map(|way| Out { node: id, way });
    let exit = exits.find(|exit| web.both_ways(*exit).is_some())?;
    let told = prose::only_way_out(web.world, id).filter(|told| *told != exit.way)?;
    let reason = format!(
        "The description of {} leads {}, and its only exit {}.",
        web.name(id),
        told.word(),
        exit.way.word()
    );
    Some(Suspect::of_exit(web, SuspectKind::TextDisagrees, exit, 8, reason))
}
