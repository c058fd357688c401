//! The shortest walk between two nodes.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::NodeRow;
use crate::{
    Code, ExitRule, Json, NodeId, Side, World,
    edit::{self, Draft, EditError},
    traverse,
};

/// A walk with the fewest hops, over sound links and portals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Route {
    /// Whether there is one. If not, the lists are empty.
    pub found: bool,
    /// How many steps it takes.
    pub hops: usize,
    /// Its nodes, both ends included.
    pub path: Vec<Hop>,
    /// Each terrain with its number of nodes, in the order in which they are met.
    pub terrains: Vec<(String, usize)>,
    /// The nodes that have a `battle`.
    pub battles: Vec<Code>,
}

/// One node of a route.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Hop {
    /// The node.
    #[serde(flatten)]
    pub node: NodeRow,
    /// Its `battle`.
    pub battle: Option<Json>,
    /// The side or the portal by which the route leaves it.
    pub exit: Option<Code>,
}

/// The shortest walk from one node to another. In a world with no coordinates it follows the links.
///
/// # Errors
/// If a code is no node.
pub fn route(world: &World, from: &str, to: &str) -> Result<Route, EditError> {
    let (from, to) = (edit::find(world, from)?, edit::find(world, to)?);
    let by_links = (!world.has_cells()).then(|| world.clone().with_exits(ExitRule::Declared));
    let steps = walk(&Draft::new(by_links.as_ref().unwrap_or(world)), from, to, true);
    let nodes = steps
        .iter()
        .flat_map(|steps| steps.iter().map(|(id, exit)| (*id, Some(exit.clone()))).chain([(to, None)]));
    let path: Vec<Hop> = nodes
        .map(|(id, exit)| {
            let fields = world[id].fields();
            Hop {
                node: NodeRow::of(world, id),
                battle: fields.get("battle").filter(|_| fields.flag("battle")),
                exit,
            }
        })
        .collect();
    let (mut terrains, mut positions) = (Vec::<(String, usize)>::new(), FxHashMap::default());
    for terrain in path.iter().filter_map(|hop| hop.node.terrain.as_ref()) {
        let position = *positions.entry(terrain).or_insert(terrains.len());
        match terrains.get_mut(position) {
            Some((_, count)) => *count += 1,
            None => terrains.push((terrain.clone(), 1)),
        }
    }
    let battles = path.iter().filter(|hop| hop.battle.is_some()).map(|hop| hop.node.code.clone()).collect();
    Ok(Route { found: steps.is_some(), hops: path.len().saturating_sub(1), path, terrains, battles })
}

/// Each node but the last of a shortest walk, with the side or portal by which it is left.
#[doc(hidden)]
pub fn walk(draft: &Draft<'_>, from: NodeId, to: NodeId, portals: bool) -> Option<Vec<(NodeId, Code)>> {
    let exits = |id| {
        let by_link =
            Side::ALL.into_iter().filter_map(move |side| Some((side.letter(), draft.walks_to(id, side)?)));
        let by_portal = draft.world().portals_from(id).iter().filter(move |_| portals);
        by_link.chain(by_portal.map(|portal| (portal.key.as_str(), portal.to)))
    };
    let steps = traverse::shortest_walk([from, to], exits)?;
    Some(steps.into_iter().map(|(id, exit)| (id, exit.into())).collect())
}
