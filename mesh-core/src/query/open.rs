//! Where near a node something new can be attached.

use serde::Serialize;

use crate::{
    Cell, Code, ExitRule, NodeId, Side, World,
    edit::{Draft, EditError},
    traverse,
};

/// How many hops [`find_open`] looks for a caller that has no wish of its own.
pub const DEFAULT_OPEN_RADIUS: u32 = 8;

/// The nodes with room around one node. Each list has the nearest and least crowded first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Openings {
    /// Nodes with up to two links, which take a new one directly.
    pub direct: Vec<OpenNode>,
    /// Nodes with three, where a new link goes through a junction.
    pub junction_needed: Vec<OpenNode>,
    /// Nodes with one link, other than the start.
    pub dead_ends: Vec<OpenNode>,
}

/// A node with room beside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OpenNode {
    /// Its code.
    pub code: Code,
    /// Its title.
    pub label: String,
    /// Where it stands.
    pub cell: Cell,
    /// How many links it has.
    pub degree: usize,
    /// How many hops it is from the start.
    pub depth: u32,
    /// How many of the four cells next to it are taken.
    pub density: usize,
    /// The sides on which a new node would add no fault.
    pub free_sides: Vec<Side>,
}

/// The nodes within `radius` walkable hops of one that have room for a new neighbour.
///
/// # Errors
/// If the code is no node, or the node has no cell.
pub fn find_open(world: &World, code: &str, radius: u32) -> Result<Openings, EditError> {
    let draft = Draft::new(world);
    let start = draft.find(code)?;
    draft.placed(start)?;
    let onward =
        |id, depth| Side::ALL.map(|side| Some((draft.walks_to(id, side)?, depth + 1))).into_iter().flatten();
    let near = traverse::labelled([(start, 0)], onward).take_while(|(_, depth)| *depth <= radius);
    let mut open = Vec::from_iter(near.filter_map(|(id, depth)| describe(&draft, id, depth)));
    open.retain(|node| !node.free_sides.is_empty());
    open.sort_by_key(|node| (node.depth, node.density));
    let dead_ends = open.iter().filter(|node| node.degree == 1 && node.depth > 0).cloned().collect();
    let (direct, junction_needed) = open.into_iter().partition(|node| node.degree < 3);
    Ok(Openings { direct, junction_needed, dead_ends })
}

fn describe(draft: &Draft<'_>, id: NodeId, depth: u32) -> Option<OpenNode> {
    let (cell, world) = (draft.cell(id)?, draft.world());
    let has_room = |side: &Side| {
        if world.rules().exits == ExitRule::Declared {
            let mut beside = draft.occupants(cell + side.offset(1));
            return draft.claim(id, *side).is_none()
                && beside.all(|other| draft.level(other) != draft.level(id));
        }
        let is_clear = |cell| {
            draft.in_bounds(cell)
                && [0, 1, 3].iter().all(|turns| draft.probe(cell, side.turned(*turns)).is_none())
        };
        draft.claim(id, *side).is_none()
            && draft.probe(cell, *side).is_none()
            && (1..=world.rules().max_gap as i32).any(|length| is_clear(cell + side.offset(length)))
    };
    Some(OpenNode {
        code: world[id].code().clone(),
        label: world[id].label().into_owned(),
        cell,
        degree: draft.degree(id),
        depth,
        density: Side::ALL
            .into_iter()
            .filter(|side| draft.occupants(cell + side.offset(1)).next().is_some())
            .count(),
        free_sides: Side::ALL.into_iter().filter(has_room).collect(),
    })
}
