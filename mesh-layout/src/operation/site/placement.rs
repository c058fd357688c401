//! Putting a place where its kind belongs.

use mesh_core::{NodeId, Side, query};

use super::{Site, highway::Gate};
use crate::{
    operation::{OperationError, ops::PlaceKind},
    repair::p4_join::Landmarks,
};

/// How many nodes around a city may be the host, when those that a kind asks for have no room.
const HOSTS: usize = 400;

impl Site<'_> {
    pub fn place(
        &mut self,
        id: NodeId,
        kind: PlaceKind,
        near: Option<NodeId>,
        toward: Option<NodeId>,
    ) -> Result<(), OperationError> {
        let (world, code) = (self.draft.world(), self.code(id));
        let city = near.or_else(|| {
            Landmarks::of(world).cities([id]).into_iter().find(|city| world[*city].cell().is_some())
        });
        let city = city.ok_or_else(|| {
            OperationError::invalid(format!("no quest ties {code} to a city; name one to be near"))
        })?;
        if city == id || toward == Some(id) {
            return Err(OperationError::invalid(format!("{code} cannot be placed near itself")));
        }
        self.draft.placed(city)?;
        let city_code = self.code(city);
        self.draft.adopt(id);
        self.draft.adopt(city);
        self.cut(id, None, &city_code)?;
        self.cut(city, None, &code)?;
        let needed = self.lift(id);

        let wanted = self.hosts(kind, city, toward)?;
        let others = self.around(city, true).take(HOSTS).filter(|_| kind != PlaceKind::Remote);
        let others: Vec<Gate> = others.map(|(host, _)| Gate::At(host)).collect();
        let settle = |site: &mut Self, gate| {
            Side::ALL.into_iter().find_map(|side| {
                site.attempt(|site| {
                    let host = site.enter(gate)?;
                    site.attach(host, side, id, kind)?;
                    site.rewire(id, needed)
                })
            })
        };
        let as_wanted = wanted.into_iter().find_map(|gate| settle(self, gate)).is_some();
        if !as_wanted && others.into_iter().find_map(|gate| settle(self, gate)).is_none() {
            let cause = format!("no room for {code} near {city_code} without breaking a link or a pin");
            return Err(self.no_room(&[id, city], cause));
        }
        let hops = self.around(city, true).find(|(other, _)| *other == id).map_or(0, |(_, hops)| hops);
        let why = if as_wanted { "" } else { ", as there is no room where its kind belongs" };
        self.note(format!("{code} is {hops} hop{} from {city_code}{why}.", if hops == 1 { "" } else { "s" }));
        Ok(())
    }

    fn attach(&mut self, host: NodeId, side: Side, id: NodeId, kind: PlaceKind) -> Option<()> {
        if self.draft.claim(host, side).or(self.draft.claim(id, side.opposite())).is_some() {
            None
        } else if kind == PlaceKind::Wilderness && !self.is_junction(host) {
            self.sprout_by_junction(host, side, id).map(drop)
        } else {
            self.sprout_by_rule(host, side, id)
        }
    }

    /// Where a kind of place may be attached, best first.
    fn hosts(
        &self,
        kind: PlaceKind,
        city: NodeId,
        toward: Option<NodeId>,
    ) -> Result<Vec<Gate>, OperationError> {
        let within = |most| self.around(city, true).take_while(move |(_, hops)| *hops <= most).take(HOSTS);
        let at = |(id, _)| Gate::At(id);
        let corridors = self.own_gates(city, city).into_iter();
        Ok(match kind {
            PlaceKind::Building | PlaceKind::QuestStart => corridors.collect(),
            PlaceKind::District => within(1).map(at).chain(corridors).collect(),
            PlaceKind::Dungeon => within(u32::MAX)
                .filter(|(id, _)| *id == city || self.is_junction(*id))
                .map(at)
                .chain(corridors)
                .collect(),
            PlaceKind::Wilderness => {
                // A place has a junction put before it, which is one hop more.
                let mut hosts: Vec<_> =
                    within(3).filter(|(id, hops)| *hops < 3 || self.is_junction(*id)).collect();
                hosts.sort_by_key(|(id, hops)| (!self.is_junction(*id), hops.abs_diff(2)));
                hosts.into_iter().map(at).collect()
            }
            PlaceKind::Remote => {
                let road = self.road_to_city(city, toward)?;
                let mut hosts: Vec<(usize, Gate)> = Vec::new();
                for (index, (id, side)) in road.iter().enumerate() {
                    hosts.extend(
                        self.is_junction(*id).then_some(((2 * index).abs_diff(road.len()), Gate::At(*id))),
                    );
                    hosts.push(((2 * index + 1).abs_diff(road.len()) + 2, Gate::Fork(*id, *side)));
                }
                hosts.sort_by_key(|(from_middle, _)| *from_middle);
                hosts.into_iter().map(|(_, gate)| gate).take(HOSTS).collect()
            }
        })
    }

    /// Each link of the walk to another city: the one given, the nearest pinned, or the end of the longest road.
    fn road_to_city(
        &self,
        city: NodeId,
        toward: Option<NodeId>,
    ) -> Result<Vec<(NodeId, Side)>, OperationError> {
        let world = self.draft.world();
        let others = || self.around(city, true).skip(1).map(|(id, _)| id);
        let longest =
            || Side::ALL.map(|side| self.draft.road_from(city, side)).into_iter().max_by_key(Vec::len);
        let other = toward
            .or_else(|| others().find(|id| world[*id].pin().is_some()))
            .or_else(|| Some(longest()?.last()?.1));
        let walk = other
            .and_then(|other| query::walk(&self.draft, city, other, false))
            .filter(|walk| !walk.is_empty());
        let links = walk
            .map(|walk| walk.into_iter().filter_map(|(id, exit)| Some((id, Side::parse(&exit)?))).collect());
        links.ok_or_else(|| {
            let goal = toward.map_or("another city".into(), |id| self.code(id));
            self.no_room(
                &[city],
                format!("no road leads from {} to {goal}; build one with highway", self.code(city)),
            )
        })
    }
}
