//! The places that a change lets the player get to too early.

use std::cmp::Reverse;

use mesh_core::{Code, NodeId, OneWayRule, World};
use serde::Serialize;

use super::p1_contract::{
    depths::{Depths, exits, links, places_from},
    replaceable,
};

/// A place that the player gets to from the hub in fewer links than before. A road counts as one link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shortcut {
    /// The place.
    pub node: Code,
    /// The fewest links to it before.
    pub before: u32,
    /// The fewest after.
    pub after: u32,
    /// Where the new step starts that the way to it takes.
    pub from: Code,
    /// Where that step ends.
    pub to: Code,
    /// What makes that step possible.
    pub cause: ShortcutCause,
    /// How to prevent it, in a sentence.
    pub fix: String,
}

/// What makes a new step from one place to another possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ShortcutCause {
    /// It is the way back of a one-way link.
    WayBack,
    /// Roads of the two places share a T.
    SharedRoad,
    /// It is a bridge to a part whose portals lead on.
    Bridge,
    /// It is a new highway.
    Highway,
}

impl Shortcut {
    /// The new step in words.
    pub fn step(&self) -> String {
        let Self { from, to, .. } = self;
        match self.cause {
            ShortcutCause::WayBack => format!("the way back from {from} to {to}"),
            ShortcutCause::SharedRoad => format!("the T that joins {from} and {to}"),
            ShortcutCause::Bridge => format!("the bridge from {from} to {to}"),
            ShortcutCause::Highway => format!("the road from {from} to {to}"),
        }
    }
}

/// The shortcuts that `new` has over `old`, the worst first. `added` says whether a step from one place of `old`
/// to another is by a road that was added on purpose.
pub(crate) fn shortcuts(
    [old, new]: [&World; 2],
    prune: bool,
    added: impl Fn([NodeId; 2]) -> Option<ShortcutCause>,
) -> Vec<Shortcut> {
    let [old_junctions, new_junctions] = [old, new].map(|world| replaceable(world, prune));
    let was_junction = |id: NodeId| old_junctions[id.index()];
    let before = Depths::as_written(old, was_junction).links;
    let after = Depths::as_written(new, |id| new_junctions[id.index()]);
    let former =
        |id: NodeId| old.id(new[id].code()).filter(|was| !new_junctions[id.index()] && !was_junction(*was));
    let leads =
        |from: NodeId, to: NodeId| places_from(old, exits(old, from), &was_junction).any(|id| id == to);

    // For each node the last place of `old` on the way to it, what that saved, and the new step that it owes that to.
    let mut trail: Vec<Option<Passed>> = vec![None; new.len()];
    let mut found = Vec::new();
    for &(id, last) in &after.order {
        let passed = last.and_then(|last| trail[last.index()]);
        let Some(place) = former(id) else {
            trail[id.index()] = passed;
            continue;
        };
        let depths = before[place.index()].zip(after.links[id.index()]);
        let saved = depths.map(|(before, after)| before.saturating_sub(after));
        let step = passed.filter(|_| saved != Some(0)).and_then(|passed| {
            let gains = saved.zip(passed.saved).is_none_or(|(saved, earlier)| saved > earlier);
            if gains && !leads(passed.place, place) { Some([passed.place, place]) } else { passed.step }
        });
        trail[id.index()] = Some(Passed { place, saved, step });
        found.extend(depths.zip(step).map(|(depths, step)| (place, depths, step)));
    }

    found.sort_by_key(|(place, (before, after), _)| (Reverse(before - after), *after, *place));
    let describe = |(place, (before, after), step @ [from, to]): (NodeId, (u32, u32), [NodeId; 2])| {
        let is_way_back = || places_from(old, links(old, to), &was_junction).any(|id| id == from);
        let cause = added(step).unwrap_or_else(|| {
            if is_way_back() { ShortcutCause::WayBack } else { ShortcutCause::SharedRoad }
        });
        let [node, from, to] = [place, from, to].map(|id| old[id].code().clone());
        let fix = match cause {
            ShortcutCause::WayBack if old.rules().one_way == OneWayRule::TwoWay => {
                format!("Set the rule oneWay to portal, or make the link from {to} to {from} a portal.")
            }
            ShortcutCause::WayBack => format!("Make the link from {to} to {from} a portal."),
            ShortcutCause::SharedRoad => {
                format!("Free a side of the place that the roads of {from} and {to} lead to.")
            }
            ShortcutCause::Bridge => format!("Choose a later place for the bridge to {to}."),
            ShortcutCause::Highway => format!("Allow a longer detour, or cut the road from {from} to {to}."),
        };
        Shortcut { node, before, after, from, to, cause, fix }
    };
    found.into_iter().map(describe).collect()
}

#[derive(Clone, Copy)]
struct Passed {
    place: NodeId,
    /// `None` if nothing reached it before.
    saved: Option<u32>,
    step: Option<[NodeId; 2]>,
}
