//! Which exits are probably mistakes, and which only look odd.
//!
//! ```
//! use mesh_core::{diagnosis, formats::json};
//!
//! // 101 - 102 - 103, but east from 102 leads to 130.
//! let world = json::read(r#"{"rules": {"exits": "declared"},
//!     "nodes": {"101": {"E": 102}, "102": {"W": 101, "E": 130}, "103": {"W": 102}}}"#)?;
//! let suspects = diagnosis::suspects(&world);
//! assert_eq!((suspects[0].node.as_str(), suspects[0].likely.as_deref()), ("102", Some("103")));
//! # Ok::<(), mesh_core::formats::ReadError>(())
//! ```

mod check;
mod cut_off;
mod dead_ends;
mod loops;
mod mazes;
mod nowhere;
mod prose;
mod remedy;
mod sarif;
mod sides;
mod suspect;
mod targets;
mod web;

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

pub(crate) use self::cut_off::store_rooms;
use self::web::Web;
pub use self::{
    check::Check,
    remedy::Choice,
    suspect::{Suspect, SuspectKind},
};
use crate::{ExitRule, World, Zone, health::Health};

/// A zone with more doubtful findings of one kind than this has a habit, and gets one finding for them all.
const HABIT: usize = 3;
/// Findings that score this much always stand alone.
const STANDS_ALONE: u8 = 40;

/// The suspects that no waiver silences, the most likely first.
///
/// It goes by links, portals, codes and descriptions, and never by coordinates. Where a world has coordinates
/// under probe rules, its faults already tell of dead ends and bent links, so only wrong targets are sought.
/// Time grows about in proportion to the number of exits.
pub fn suspects(world: &World) -> Vec<Suspect> {
    folded(world, unwaived(world))
}

/// The same for the rooms of one zone. The whole world is the evidence.
pub fn suspects_in(world: &World, zone: &Zone) -> Vec<Suspect> {
    let mut found = unwaived(world);
    found.retain(|suspect| {
        suspect
            .nodes
            .iter()
            .chain([&suspect.node])
            .filter_map(|code| world.id(code))
            .any(|id| world.is_in(id, zone))
    });
    folded(world, found)
}

fn folded(world: &World, found: Vec<Suspect>) -> Vec<Suspect> {
    let mut groups = FxHashMap::<_, Vec<Suspect>>::default();
    let mut suspects = Vec::new();
    for suspect in found {
        match world.id(&suspect.node).filter(|_| suspect.score < STANDS_ALONE && suspect.kind.folds()) {
            Some(id) => {
                // Most zones keep a room or two apart, and most games a few zones, so those are one finding for the world.
                let is_common = suspect.score <= cut_off::UNJOINED.max(dead_ends::SET_APART);
                groups
                    .entry((world.zone(id).filter(|_| !is_common), suspect.kind, is_common))
                    .or_default()
                    .push(suspect);
            }
            None => suspects.push(suspect),
        }
    }
    for group in groups.into_values() {
        if group.len() > HABIT { suspects.push(Suspect::for_all(group)) } else { suspects.extend(group) }
    }
    rank(world, &mut suspects);
    suspects
}

/// Each finding on its own.
fn unwaived(world: &World) -> Vec<Suspect> {
    let thorough = !world.has_cells() || world.rules().exits == ExitRule::Declared;
    let mut web = Web::of(world);
    let mut found = mazes::find(&mut web);
    found.extend(targets::find(&mut web));
    if thorough {
        found.extend(nowhere::find(&web));
        found.extend(sides::find(&web));
        found.extend(loops::find(&web));
        found.extend(dead_ends::find(&web));
    }
    let mut waivers = FxHashMap::<_, Vec<_>>::default();
    world.settings().waivers.iter().for_each(|waiver| waivers.entry(&waiver.node).or_default().push(waiver));
    found.retain(|suspect| {
        let members = suspect.nodes.iter().filter(|_| suspect.kind == SuspectKind::Maze);
        let mut relevant = members.chain([&suspect.node]).filter_map(|code| waivers.get(code)).flatten();
        !relevant.any(|waiver| suspect.is_waived_by(waiver))
    });
    let zone_of = |suspect: &Suspect| world.id(&suspect.node).and_then(|id| world.zone(id));
    let mut plain = FxHashSet::from_iter(found.iter().filter(|suspect| suspect.confident).map(zone_of));
    for (id, _) in world.nodes() {
        if !plain.is_empty() && plain.contains(&world.zone(id)) && prose::speaks_of_being_lost(world, id) {
            plain.remove(&world.zone(id));
        }
    }
    for suspect in &mut found {
        suspect.confident &= plain.contains(&zone_of(suspect));
        suspect.add_titles(world);
    }
    rank(world, &mut found);
    found
}

fn rank(world: &World, suspects: &mut [Suspect]) {
    suspects.sort_by_cached_key(|suspect| {
        (Reverse(suspect.score), world.id(&suspect.node), suspect.kind, suspect.side.clone())
    });
}

/// What a check comes to, faults and suspects together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Verdict {
    /// Whether nothing needs the author: no fault and, under declared rules, no suspect but mazes.
    pub passes: bool,
    /// Whether the world is under declared rules and has no coordinates. Its faults then say only that, and
    /// do not count against it.
    pub unmapped: bool,
}

impl Verdict {
    /// `health` and `suspects` must be those of `world`.
    pub fn new(world: &World, health: &Health, suspects: &[Suspect]) -> Self {
        let declared = world.rules().exits == ExitRule::Declared;
        let unmapped = world.is_unmapped();
        let doubted = declared && suspects.iter().any(|suspect| suspect.kind != SuspectKind::Maze);
        Self { passes: !doubted && (unmapped || health.is_walkable()), unmapped }
    }
}
