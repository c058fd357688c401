//! Listing nodes, and everything about one.

use fnv::FnvHashSet;
use serde::{Deserialize, Serialize};

use super::{QuestFilter, QuestRow, list_quests, mentions};
use crate::{
    Cell, Code, Fields, NodeId, Side, World,
    edit::{self, EditError},
    health::{self, Finding},
};

/// A node in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NodeRow {
    /// Its code.
    pub code: Code,
    /// Its title.
    pub label: String,
    /// Its terrain.
    pub terrain: Option<String>,
    /// Its act, as text.
    pub act: Option<String>,
    /// Where it stands.
    pub cell: Option<Cell>,
    /// Whether it is a junction.
    pub junction: bool,
    /// Its links.
    pub links: Vec<(Side, Code)>,
}

impl NodeRow {
    pub(super) fn of(world: &World, id: NodeId) -> Self {
        let node = &world[id];
        Self {
            code: node.code().clone(),
            label: node.label().into_owned(),
            terrain: node.terrain().map(Into::into),
            act: node.fields().text("act").map(Into::into),
            cell: node.cell(),
            junction: node.is_junction(),
            links: Side::ALL
                .into_iter()
                .filter_map(|side| Some((side, world.link_code(id, side)?.clone())))
                .collect(),
        }
    }
}

/// Which nodes to list. A node must pass every test that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct NodeFilter {
    /// It is this node, or has a link to or from it.
    pub node: Option<Code>,
    /// Its code or label holds this, in any case.
    pub search: Option<String>,
    /// Its description holds this, in any case.
    pub description: Option<String>,
    /// It has this terrain.
    pub terrain: Option<String>,
    /// It is in this act.
    pub act: Option<String>,
    /// It has this many links.
    pub degree: Option<usize>,
    /// Whether it is a junction.
    pub junction: Option<bool>,
    /// Whether it has coordinates.
    pub placed: Option<bool>,
    /// Whether it has a pin.
    pub pinned: Option<bool>,
    /// Whether a quest names it.
    pub has_quests: Option<bool>,
    /// Whether the player can get to it.
    pub reachable: Option<bool>,
    /// It is in this zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
}

crate::setters!(NodeFilter {
    node: Option<Code>,
    search: Option<String>,
    description: Option<String>,
    terrain: Option<String>,
    act: Option<String>,
    degree: Option<usize>,
    junction: Option<bool>,
    placed: Option<bool>,
    pinned: Option<bool>,
    has_quests: Option<bool>,
    reachable: Option<bool>,
    zone: Option<String>,
});

/// The nodes that pass a filter, in file order.
///
/// # Errors
/// If the filter names a code that is no node, or no zone.
pub fn list_nodes(world: &World, filter: &NodeFilter) -> Result<Vec<NodeRow>, EditError> {
    let centre = filter.node.as_ref().map(|code| edit::find(world, code)).transpose()?;
    let zone = filter.zone.as_ref().map(|name| edit::find_zone(world, name)).transpose()?;
    let in_quests: FnvHashSet<Code> = world.quests().iter().flat_map(|quest| quest.nodes()).collect();
    let health = filter.reachable.map(|_| health::check(world));
    let unreached = health.as_ref().map(health::Health::unreached).unwrap_or_default();
    let leads = |from: NodeId, to| world[from].targets().any(|(_, target)| target == to);
    let is = |wanted: Option<bool>, actual: bool| wanted.is_none_or(|wanted| wanted == actual);
    let passing = world.nodes().filter(|(id, node)| {
        let has = |key, wanted: &Option<String>| {
            wanted.as_ref().is_none_or(|wanted| {
                node.fields().text(key).is_some_and(|text| text.eq_ignore_ascii_case(wanted))
            })
        };
        centre.is_none_or(|centre| centre == *id || leads(centre, *id) || leads(*id, centre))
            && filter
                .search
                .as_ref()
                .is_none_or(|part| mentions(node.code(), part) || mentions(&node.label(), part))
            && filter.description.as_ref().is_none_or(|part| {
                // A MUD breaks its lines wherever they are full.
                mentions(&Vec::from_iter(world.description(*id).split_whitespace()).join(" "), part)
            })
            && zone.as_ref().is_none_or(|zone| world.is_in(*id, zone))
            && has("name", &filter.terrain)
            && has("act", &filter.act)
            && filter.degree.is_none_or(|degree| {
                Side::ALL.into_iter().filter_map(|side| node.link(side)).count() == degree
            })
            && is(filter.junction, node.is_junction())
            && is(filter.placed, node.cell().is_some())
            && is(filter.pinned, node.pin().is_some())
            && is(filter.has_quests, in_quests.contains(node.code()))
            && is(filter.reachable, unreached.get(id.index()) != Some(&true))
    });
    Ok(passing.map(|(id, _)| NodeRow::of(world, id)).collect())
}

/// Everything about one node.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NodeDetail {
    /// The node in brief.
    #[serde(flatten)]
    pub node: NodeRow,
    /// Its pin.
    pub pin: Option<Cell>,
    /// All of its fields but its links.
    pub fields: Fields,
    /// Its four sides.
    pub exits: Vec<SideDetail>,
    /// Each portal's field and target.
    pub portals: Vec<(Code, Code)>,
    /// The quests that name it.
    pub quests: Vec<QuestRow>,
    /// Whether the player can get to it.
    pub reachable: bool,
    /// The name of its zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// Its faults that concern no side, in sentences.
    pub faults: Vec<String>,
}

/// One side of a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SideDetail {
    /// The side.
    pub side: Side,
    /// The code that its link names.
    pub target: Option<Code>,
    /// The label of that node.
    pub label: Option<String>,
    /// If the link starts a road of junctions, the node where that ends and the hops to it.
    pub road_to: Option<(Code, usize)>,
    /// The missing code that the side is kept for.
    pub unresolved: Option<Code>,
    /// What is wrong with the side, as a sentence.
    pub fault: Option<String>,
}

/// Everything about one node.
///
/// # Errors
/// If the code is no node.
pub fn get_node(world: &World, code: &str) -> Result<NodeDetail, EditError> {
    let id = edit::find(world, code)?;
    let (node, health, draft) = (&world[id], health::check(world), edit::Draft::new(world));
    let is_unmapped = world.is_unmapped();
    let faults: Vec<Finding> = health
        .faults()
        .iter()
        .filter(|fault| fault.node == id && !is_unmapped)
        .map(|fault| Finding::new(world, *fault))
        .collect();
    let causes =
        |side| faults.iter().filter(move |fault| fault.side() == side).map(|fault| fault.cause().to_string());
    let exit = |side| {
        let road = draft.road_from(id, side);
        SideDetail {
            side,
            target: world.link_code(id, side).cloned(),
            label: node.target(side).map(|target| world[target].label().into_owned()),
            road_to: road
                .last()
                .filter(|_| road.len() > 1)
                .map(|(_, end)| (world[*end].code().clone(), road.len())),
            unresolved: node.unresolved(side).cloned(),
            fault: causes(Some(side)).next(),
        }
    };
    Ok(NodeDetail {
        node: NodeRow::of(world, id),
        pin: node.pin(),
        fields: node.fields().clone(),
        exits: Side::ALL.map(exit).into(),
        portals: world
            .portals_from(id)
            .iter()
            .map(|portal| (portal.key.clone(), world[portal.to].code().clone()))
            .collect(),
        quests: list_quests(world, &QuestFilter { node: Some(code.into()), ..QuestFilter::default() })?,
        reachable: !health.unreached()[id.index()],
        zone: world.zone_name(id).map(Into::into),
        faults: causes(None).collect(),
    })
}
