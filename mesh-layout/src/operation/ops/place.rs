//! `place`: putting a node where its kind belongs.

use mesh_core::{Code, NodeId, Side, query};
use serde::{Deserialize, Serialize};

use crate::{
    operation::{
        InvalidRequest, NoRoom, PlanError,
        declared::Redraw,
        planner::{Planned, Planner},
        request::{Request, request, yes},
        site::{Gate, Site},
    },
    repair::p4_join::Landmarks,
};

/// How many nodes around a city may be the host, when those that a kind asks for have no room.
const HOSTS: usize = 400;

request! {
    /// Puts a node where its kind belongs, and links it there.
    Place {
        /// The node.
        node: Code,
        /// What it is.
        kind: PlaceKind,
    } => {
        /// Its city. Without one, its quests decide.
        near: Option<Code>,
        /// For [`PlaceKind::Remote`], the city at the other end of the road.
        toward: Option<Code>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Request for Place {
    fn title(&self) -> String {
        match &self.near {
            Some(city) => format!("place {} --near {city}", self.node),
            None => format!("place {}", self.node),
        }
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let id = planner.find(&self.node)?;
        let find = |code: &Option<Code>| code.as_ref().map(|code| planner.find(code)).transpose();
        let near = find(&self.near)?;
        if planner.is_declared() {
            return planner.edit_and_redraw(|site| {
                // It is set down again beside its neighbours, of which `near` becomes one.
                site.draft.edit(id, |record| record.cell = None);
                if let Some(near) = near.filter(|near| !site.is_beside(id, *near)) {
                    site.link_facing(near, id)?;
                }
                Ok(Redraw { homeless: Some(self.node.clone()), ..Redraw::default() })
            });
        }
        planner.edit(|site| place(site.auto(self.auto_junction), id, self.kind, near, find(&self.toward)?))
    }
}

/// What a place is, which decides where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlaceKind {
    /// One hop from its city.
    Building,
    /// One or two hops from its city.
    District,
    /// Two to four hops from its city, off a junction.
    Wilderness,
    /// Off the junction halfway along a road between two cities.
    Remote,
    /// One hop from its city or from the nearest junction.
    Dungeon,
    /// Next to the city that its quest ties it to.
    QuestStart,
}

fn place(
    site: &mut Site,
    id: NodeId,
    kind: PlaceKind,
    near: Option<NodeId>,
    toward: Option<NodeId>,
) -> Result<(), PlanError> {
    let (world, code) = (site.draft.world(), site.code(id));
    let city = near
        .or_else(|| Landmarks::of(world).cities([id]).into_iter().find(|city| world[*city].cell().is_some()));
    let city = city.ok_or_else(|| InvalidRequest::NoCity(code.clone()))?;
    if city == id || toward == Some(id) {
        return Err(InvalidRequest::NearItself(code).into());
    }
    site.draft.placed(city)?;
    let city_code = site.code(city);
    site.draft.adopt(id);
    site.draft.adopt(city);
    site.cut(id, None, &city_code)?;
    site.cut(city, None, &code)?;
    let needed = site.lift(id);

    let wanted = hosts(site, kind, city, toward)?;
    let others = site.around(city, true).take(HOSTS).filter(|_| kind != PlaceKind::Remote);
    let others: Vec<Gate> = others.map(|(host, _)| Gate::At(host)).collect();
    let settle = |site: &mut Site, gate| {
        Side::ALL.into_iter().find_map(|side| {
            site.attempt(|site| {
                let host = site.enter(gate)?;
                attach(site, host, side, id, kind)?;
                site.rewire(id, needed)
            })
        })
    };
    let as_wanted = wanted.into_iter().find_map(|gate| settle(site, gate)).is_some();
    if !as_wanted && others.into_iter().find_map(|gate| settle(site, gate)).is_none() {
        return Err(NoRoom::NearCity { node: code, city: city_code }.into());
    }
    let hops = site.around(city, true).find(|(other, _)| *other == id).map_or(0, |(_, hops)| hops);
    let why = if as_wanted { "" } else { ", as there is no room where its kind belongs" };
    site.note(format!("{code} is {hops} hop{} from {city_code}{why}.", if hops == 1 { "" } else { "s" }));
    Ok(())
}

fn attach(site: &mut Site, host: NodeId, side: Side, id: NodeId, kind: PlaceKind) -> Option<()> {
    if site.draft.claim(host, side).or(site.draft.claim(id, side.opposite())).is_some() {
        None
    } else if kind == PlaceKind::Wilderness && !site.is_junction(host) {
        site.sprout_by_junction(host, side, id).map(drop)
    } else {
        site.sprout_by_rule(host, side, id)
    }
}

/// Where a kind of place may be attached, best first.
fn hosts(site: &Site, kind: PlaceKind, city: NodeId, toward: Option<NodeId>) -> Result<Vec<Gate>, PlanError> {
    let within = |most| site.around(city, true).take_while(move |(_, hops)| *hops <= most).take(HOSTS);
    let at = |(id, _)| Gate::At(id);
    let corridors = site.own_gates(city, city).into_iter();
    Ok(match kind {
        PlaceKind::Building | PlaceKind::QuestStart => corridors.collect(),
        PlaceKind::District => within(1).map(at).chain(corridors).collect(),
        PlaceKind::Dungeon => within(u32::MAX)
            .filter(|(id, _)| *id == city || site.is_junction(*id))
            .map(at)
            .chain(corridors)
            .collect(),
        PlaceKind::Wilderness => {
            // A place has a junction put before it, which is one hop more.
            let mut hosts: Vec<_> =
                within(3).filter(|(id, hops)| *hops < 3 || site.is_junction(*id)).collect();
            hosts.sort_by_key(|(id, hops)| (!site.is_junction(*id), hops.abs_diff(2)));
            hosts.into_iter().map(at).collect()
        }
        PlaceKind::Remote => {
            let road = road_to_city(site, city, toward)?;
            let mut hosts: Vec<(usize, Gate)> = Vec::new();
            for (index, (id, side)) in road.iter().enumerate() {
                hosts.extend(
                    site.is_junction(*id).then_some(((2 * index).abs_diff(road.len()), Gate::At(*id))),
                );
                hosts.push(((2 * index + 1).abs_diff(road.len()) + 2, Gate::Fork(*id, *side)));
            }
            hosts.sort_by_key(|(from_middle, _)| *from_middle);
            hosts.into_iter().map(|(_, gate)| gate).take(HOSTS).collect()
        }
    })
}

/// Each link of the walk to another city: the one given, the nearest pinned, or the end of the longest road.
fn road_to_city(site: &Site, city: NodeId, toward: Option<NodeId>) -> Result<Vec<(NodeId, Side)>, PlanError> {
    let world = site.draft.world();
    let others = || site.around(city, true).skip(1).map(|(id, _)| id);
    let longest = || Side::ALL.map(|side| site.draft.road_from(city, side)).into_iter().max_by_key(Vec::len);
    let other = toward
        .or_else(|| others().find(|id| world[*id].pin().is_some()))
        .or_else(|| Some(longest()?.last()?.1));
    let walk =
        other.and_then(|other| query::walk(&site.draft, city, other, false)).filter(|walk| !walk.is_empty());
    let links =
        walk.map(|walk| walk.into_iter().filter_map(|(id, exit)| Some((id, Side::parse(&exit)?))).collect());
    links.ok_or_else(|| {
        NoRoom::NoRoad { city: site.code(city), toward: toward.map(|id| site.code(id)) }.into()
    })
}
