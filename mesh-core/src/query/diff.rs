//! What differs between two worlds, in terms of places and the ways between them.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{Cell, Change, Code, Link, Side, Source, World, edit::changes_between, traverse};

/// What differs between two worlds. A road that only takes another course is no difference.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    /// Whether the worlds are equal in every respect, junctions included.
    pub same: bool,
    /// The places that only the new world has.
    pub added: Vec<Code>,
    /// The places that only the old world has.
    pub removed: Vec<Code>,
    /// The places that stand elsewhere.
    pub moved: Vec<PlaceMove>,
    /// The changes to the fields, flags, pins and unresolved links of places, and to the hub and the rules.
    pub edited: Vec<PlaceEdit>,
    /// The ways that only the new world has.
    pub linked: Vec<Way>,
    /// The ways that only the old world has.
    pub unlinked: Vec<Way>,
    /// The ids of the quests that are new, gone or changed.
    pub quests: Vec<String>,
    /// The places that the player can no longer get to, and new ones that nothing leads to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreachable: Vec<Code>,
    /// The places that now kill the player, or have no way back to the start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traps: Vec<Code>,
    /// The number of generated junctions in the old world and in the new.
    pub junctions: [usize; 2],
}

/// A place that stands elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlaceMove {
    /// The place.
    pub node: Code,
    /// Its old cell.
    pub from: Option<Cell>,
    /// Its new cell.
    pub to: Option<Cell>,
}

/// Any other change to a place, or one to the settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlaceEdit {
    /// The place.
    pub node: Option<Code>,
    /// The change, in words.
    pub change: String,
}

/// A side of a place, and a place that it leads to directly or through generated junctions alone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Way {
    /// The place that has the link.
    pub from: Code,
    /// Its side.
    pub side: Side,
    /// Where it leads.
    pub to: Code,
}

/// What differs between two worlds. Nodes are matched by code.
pub fn diff(old: &World, new: &World) -> Diff {
    let [was_place, is_place] = [old, new].map(places);
    let was = |code: &Code| old.id(code).is_some_and(|id| was_place[id.index()]);
    let is = |code: &Code| new.id(code).is_some_and(|id| is_place[id.index()]);
    let codes = |world: &World, keep: &dyn Fn(&Code) -> bool| {
        world.nodes().map(|(_, node)| node.code()).filter(|code| keep(code)).cloned().collect()
    };
    let (old_ways, new_ways) = (ways(old, &was_place), ways(new, &is_place));
    let [old_quests, new_quests] = [old, new].map(|world| {
        BTreeSet::from_iter(
            world.quests().iter().map(|quest| (&quest.id, Vec::from_iter(quest.fields.iter()))),
        )
    });
    let quests: BTreeSet<&String> = old_quests.symmetric_difference(&new_quests).map(|(id, _)| *id).collect();
    let changes = changes_between(old, new);
    let (flags, [unreachable, traps]) = (flags(old, new), super::play::regressions(old, new));
    let mut diff = Diff {
        unreachable,
        traps,
        same: changes.is_empty() && quests.is_empty() && flags.is_empty(),
        added: codes(new, &|code| is(code) && !was(code)),
        removed: codes(old, &|code| was(code) && !is(code)),
        linked: new_ways.difference(&old_ways).cloned().collect(),
        unlinked: old_ways.difference(&new_ways).cloned().collect(),
        quests: quests.into_iter().cloned().collect(),
        junctions: [&was_place, &is_place].map(|places| places.iter().filter(|place| !**place).count()),
        ..Diff::default()
    };
    for change in changes {
        match change {
            Change::Setup { .. } => diff.edited.push(PlaceEdit { node: None, change: change.to_string() }),
            Change::Link { .. } | Change::Bends { .. } => {}
            _ if !(was(change.subject()) && is(change.subject())) => {}
            Change::Move { node, from, to } => diff.moved.push(PlaceMove { node, from, to }),
            _ => diff
                .edited
                .push(PlaceEdit { node: Some(change.subject().clone()), change: change.to_string() }),
        }
    }
    diff.edited.extend(flags);
    diff
}

/// The changes to what only a MUD's files have: flags, keywords and the descriptions of things.
fn flags(old: &World, new: &World) -> Vec<PlaceEdit> {
    fn source<'a>(world: &'a World, code: &Code) -> Option<&'a Source> {
        let id = world.id(code)?;
        world.filed_zone(id).filter(|zone| zone.has_resets).and(world[id].source())
    }
    let mut edits = Vec::new();
    for code in new.nodes().map(|(_, node)| node.code()) {
        let Some((was, is)) = source(old, code).zip(source(new, code)) else { continue };
        let set = |what: &str, exit: &str, from: &str, to: &str| {
            (from != to).then(|| {
                format!(
                    "set the {what} of {code}{}{exit} to {to:?}, was {from:?}",
                    if exit.is_empty() { "" } else { " " }
                )
            })
        };
        let death = match (was.death_trap, is.death_trap) {
            (false, true) => ": it is now a death trap",
            (true, false) => ": it is no longer a death trap",
            _ => "",
        };
        let own = [
            set("flags", "", &was.flags, &is.flags).map(|change| change + death),
            (was.things != is.things).then(|| format!("change the descriptions of the things in {code}")),
        ];
        let exits =
            is.exits.iter().filter_map(|exit| Some((was.exit(&exit.key)?, exit))).flat_map(|(from, to)| {
                [
                    set("flags", &to.key, &from.flags, &to.flags),
                    set("keywords", &to.key, &from.keywords, &to.keywords),
                ]
            });
        edits.extend(
            own.into_iter()
                .chain(exits)
                .flatten()
                .map(|change| PlaceEdit { node: Some(code.clone()), change }),
        );
    }
    edits
}

fn places(world: &World) -> Vec<bool> {
    world
        .nodes()
        .zip(world.anchored())
        .map(|((_, node), anchored)| anchored || !node.is_generated())
        .collect()
}

fn ways(world: &World, is_place: &[bool]) -> BTreeSet<Way> {
    let mut ways = BTreeSet::new();
    for (id, node) in world.nodes().filter(|(id, _)| is_place[id.index()]) {
        for side in Side::ALL {
            let junction = |link| match link {
                Link::To(next) if !is_place[next.index()] => Some(next),
                _ => None,
            };
            let links = |id| Side::ALL.into_iter().filter_map(move |side| world[id].link(side));
            let first = node.link(side);
            let road = traverse::breadth_first(first.and_then(junction), |id| links(id).filter_map(junction));
            let beyond = road.flat_map(links).filter(|link| *link != Link::To(id));
            for link in first.into_iter().chain(beyond).filter(|link| junction(*link).is_none()) {
                let to = match link {
                    Link::Dangling(code) => code,
                    Link::To(next) => world[next].code(),
                };
                ways.insert(Way { from: node.code().clone(), side, to: to.clone() });
            }
        }
    }
    ways
}
