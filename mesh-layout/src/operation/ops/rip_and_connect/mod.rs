//! `rip-and-connect`: cells for the unplaced, and a link for each part that nothing leads to.

mod unplaced;

use mesh_core::{Cell, NodeId, Side, World};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::{
    graph::{Doors, Parts},
    operation::{
        NoRoom, PlanError,
        ops::Bridge,
        piece::{Piece, members, parts},
        planner::{Planned, Planner},
        request::{Request, request, yes},
        site::Site,
    },
    repair::{
        options::RepairOptions,
        p1_contract::vertex_of,
        p4_join::{Bridger, Map, Story, Stray, Wish},
        progress::Observer,
        report::{BridgeReason, Corridor},
    },
};

/// How many of the nearest nodes a pinned part tries to build its road to.
const ROAD_ENDS: usize = 8;

request! {
    /// Places each unplaced node, and joins each part that nothing leads to, where it belongs.
    RipAndConnect {} => {
        /// The most nodes and parts to deal with.
        limit: Option<usize>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
        /// Choices of bridges, which it obeys and the world keeps.
        choices: Vec<Bridge>,
    }
}

impl Request for RipAndConnect {
    fn title(&self) -> String {
        "rip-and-connect".into()
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        if !self.choices.is_empty() {
            let plain = self.clone().choices(Vec::new());
            return planner.then(Bridge::recorded(&self.choices, planner)?, |planner| plain.plan(planner));
        } else if planner.is_declared() {
            return planner.solve(&RepairOptions::new());
        }
        planner.edit(|site| {
            rip_and_connect(
                site.auto(self.auto_junction),
                self.limit.unwrap_or(usize::MAX),
                None,
                planner.observer,
            )
        })
    }
}

struct Rip<'a, 'w> {
    site: &'a mut Site<'w>,
    world: &'w World,
    parts: &'a Parts,
    members: &'a [Vec<NodeId>],
    doors: Doors,
    anchored: &'a [bool],
    story: Story<'w>,
    bridger: Bridger<NodeId>,
    /// For each part, whether links or portals lead to it from the hub or an entry.
    joined: Vec<bool>,
    /// How many more nodes and parts may be dealt with.
    allowance: usize,
    observer: Observer<'a>,
}

/// With `only`, it deals with the part of that node alone.
pub(super) fn rip_and_connect(
    site: &mut Site,
    limit: usize,
    only: Option<NodeId>,
    observer: Observer,
) -> Result<(), PlanError> {
    let world = site.draft.world();
    let (parts, anchored) = (&parts(world), &world.anchored()[..]);
    let (members, joined) = (&members(parts)[..], vec![false; parts.len()]);
    let doors = Doors::of(world, parts.len(), |id| parts.part_of(vertex_of(id)));
    let (story, bridger) = (Story::of(world), Bridger::new(world, 1));
    let mut rip = Rip {
        site,
        world,
        parts,
        members,
        doors,
        anchored,
        story,
        bridger,
        joined,
        allowance: limit,
        observer,
    };
    world.entries().for_each(|id| rip.join(rip.part_of(id), None));
    let only = only.map(|id| rip.part_of(id));

    // 1. What is joined gets its cells, since the strays will look for room beside it.
    let mut reached: Vec<usize> = (0..parts.len()).filter(|part| rip.joined[*part]).collect();
    reached.sort_by_key(|part| world.hub().map(|hub| rip.part_of(hub)) != Some(*part));
    reached.iter().filter(|_| only.is_none()).try_for_each(|part| rip.seat(*part))?;

    // 2. A pinned part stays where it is and gets a road. Any other moves, in one piece.
    let (strays, behind_portals) = only.map_or_else(|| rip.strays(), |part| (vec![part], Vec::new()));
    let (pinned, floating): (Vec<usize>, Vec<usize>) =
        strays.into_iter().partition(|part| rip.is_pinned(*part));
    let chosen = floating.into_iter().take(rip.allowance.saturating_sub(pinned.len())).collect::<Vec<_>>();
    let solve = |part: &usize| {
        Ok((*part, Piece::solve(world, &members[*part], |id| world.record(id), (anchored, false), observer)?))
    };
    let pieces: Vec<(usize, Piece)> = chosen.par_iter().map(solve).collect::<Result<_, PlanError>>()?;
    pieces.iter().for_each(|(_, piece)| piece.lift(rip.site));
    rip.allowance -= pieces.len();
    let waiting = rip.bridge_all(pinned)?;
    rip.dock_all(pieces)?;
    waiting.into_iter().for_each(|(city, wish)| rip.bridge(city, wish));

    // 3. Portals now lead to the rest.
    behind_portals.into_iter().try_for_each(|part| rip.seat(part))?;
    let left = (0..parts.len()).filter(|part| !rip.joined[*part] && rip.has_place(*part)).count();
    if rip.allowance == 0
        && only.is_none()
        && (left > 0 || rip.site.draft.ids().any(|id| rip.site.draft.cell(id).is_none()))
    {
        rip.site.note(format!("It stopped at the limit of {limit}."));
    }
    if left > 0 && only.is_none() {
        rip.site.note(format!("Parts that are still not joined: {left}."));
    }
    Ok(())
}

impl Rip<'_, '_> {
    fn part_of(&self, id: NodeId) -> usize {
        self.parts.part_of(vertex_of(id))
    }

    fn join(&mut self, part: usize, host: Option<NodeId>) {
        for part in self.doors.flood(&mut self.joined, part) {
            self.story.join(self.members[part].iter().copied(), host);
            self.offer(part);
        }
    }

    /// Lets bridges end at the nodes of a part, if it is joined.
    fn offer(&mut self, part: usize) {
        for id in self.members[part].iter().filter(|_| self.joined[part]) {
            self.site.draft.cell(*id).inspect(|cell| self.bridger.add_host(*id, *cell));
        }
    }

    fn is_pinned(&self, part: usize) -> bool {
        self.members[part].iter().any(|id| self.world[*id].pin().is_some())
    }

    fn has_place(&self, part: usize) -> bool {
        self.members[part].iter().any(|id| self.anchored[id.index()] || !self.world[*id].is_generated())
    }

    /// The fewest parts that need a link, and those that portals reach from them.
    fn strays(&self) -> (Vec<usize>, Vec<usize>) {
        let apart = || (0..self.joined.len()).filter(|part| !self.joined[*part] && self.has_place(*part));
        let roots: FxHashSet<usize> = self.doors.fewest_roots(&self.joined, apart()).into_iter().collect();
        apart().partition(|part| roots.contains(part))
    }

    fn cities(&self, part: usize) -> Vec<NodeId> {
        self.story.landmarks.cities(self.members[part].iter().copied())
    }

    fn wish(&self, part: usize) -> Wish {
        let places = self.members[part]
            .iter()
            .copied()
            .filter(|id| !self.world[*id].is_generated() || self.anchored[id.index()]);
        self.story.wish(&Vec::from_iter(places))
    }

    /// The joined nodes that are nearest to a cell and not refused, those of a stray's own act first.
    fn hosts_near(&mut self, cell: Cell, wish: &Wish) -> Vec<NodeId> {
        let (draft, story) = (&self.site.draft, &self.story);
        let current = self.bridger.hosts_near(cell).filter(|(id, cell)| draft.cell(*id) == Some(*cell));
        let mut hosts = Vec::from_iter(
            current.filter_map(|(id, _)| Some((draft.objection(story, wish, id)?, id))).take(ROAD_ENDS),
        );
        hosts.sort_by_key(|(objection, _)| *objection);
        hosts.into_iter().map(|(_, id)| id).collect()
    }

    /// Joins a part by the road that was laid last, and reports that as its bridge.
    fn bridged(&mut self, part: usize, reason: BridgeReason) {
        let draft = &self.site.draft;
        let bridge = self.site.report.roads.last().and_then(|road| {
            let [from, to] = [&road.from, &road.to].map(|code| draft.id(code));
            let host = draft.places_at(from?).find(|place| self.story.chain(*place).is_some())?;
            let own = draft.places_at(to?).find(|place| self.part_of(*place) == part)?;
            let [from, to] = [host, own].map(|id| self.site.code(id));
            Some((
                host,
                Corridor { from, side: road.side, to, junctions: road.junctions.len(), reason: Some(reason) },
            ))
        });
        self.join(part, bridge.as_ref().map(|(host, _)| *host));
        self.site.report.bridges.extend(bridge.map(|(_, bridge)| bridge));
    }

    /// Builds a road to each pinned part, those nearest to the hub first. Returns those whose chosen place is
    /// not joined yet.
    fn bridge_all(&mut self, parts: Vec<usize>) -> Result<Vec<(NodeId, Wish)>, PlanError> {
        let world = self.world;
        let hub = world.hub().and_then(|hub| self.site.draft.cell(hub)).unwrap_or_default();
        let city = |part: usize| {
            self.members[part].iter().find_map(|id| Some((world[*id].pin()?.manhattan(hub), *id)))
        };
        let mut cities: Vec<_> = parts.into_iter().filter_map(city).collect();
        cities.sort_unstable();
        cities.truncate(self.allowance);
        self.allowance -= cities.len();
        cities.iter().try_for_each(|(_, city)| self.seat(self.part_of(*city)))?;
        let mut waiting = Vec::new();
        for (_, city) in cities {
            let wish = self.wish(self.part_of(city));
            match wish.chosen.is_some_and(|id| self.story.chain(id).is_none()) {
                true => waiting.push((city, wish)),
                false => self.bridge(city, wish),
            }
        }
        Ok(waiting)
    }

    fn bridge(&mut self, city: NodeId, mut wish: Wish) {
        let (own, named) = (wish.entrance.unwrap_or(city), self.story.named_anchor(&mut wish));
        let nearest = self.site.draft.cell(own).map(|cell| self.hosts_near(cell, &wish)).unwrap_or_default();
        let mut hosts =
            named.into_iter().chain(nearest.into_iter().map(|host| (host, BridgeReason::Distance)));
        let is_open =
            |site: &Site, gate| site.draft.places_at(gate).all(|place| !wish.refused.contains(&place));
        match hosts.find(|(host, _)| self.site.road_by_gates([*host, own], None, is_open).is_some()) {
            Some((_, reason)) => self.bridged(self.part_of(city), reason),
            None => self.site.note(format!("There is no room for a road to {}.", self.world[city].code())),
        }
    }

    fn dock_all(&mut self, pieces: Vec<(usize, Piece)>) -> Result<(), PlanError> {
        let wishes = Vec::from_iter(pieces.iter().map(|(part, _)| self.wish(*part)));
        let order = self.story.docking_order(&Vec::from_iter(
            pieces.iter().map(|(_, piece)| piece.members.clone()).zip(&wishes),
        ));
        let mut strays = Vec::from_iter(pieces.into_iter().zip(wishes).map(Some));
        let mut ordered = order.into_iter().filter_map(|index| strays[index].take());
        ordered.try_for_each(|((part, piece), wish)| self.dock(part, &piece, wish))
    }

    /// Joins a piece by the link that is fewest links from where it belongs. A place that is named may get a T for that.
    fn dock(&mut self, part: usize, piece: &Piece, mut wish: Wish) -> Result<(), PlanError> {
        let sea = self.site.sea().cloned();
        let home = piece.members.iter().find_map(|id| self.world[*id].cell());
        let home = home.filter(|home| sea.as_ref().is_none_or(|sea| !sea.covers(*home)));
        let nearest = home.and_then(|home| self.hosts_near(home, &wish).first().copied());
        let distance = nearest.and_then(|host| Some(self.site.draft.cell(host)?.manhattan(home?)));
        let by_story =
            self.story.anchor(&mut wish, distance).filter(|(id, _)| self.site.draft.cell(*id).is_some());
        let no_room = || NoRoom::ForPart(self.world[piece.members[0]].code().clone());
        let (anchor, reason) = by_story
            .or(nearest.or(self.world.hub()).map(|id| (id, BridgeReason::Distance)))
            .ok_or_else(no_room)?;

        let (outline, site, bridger, demand) =
            (piece.outline(), &mut *self.site, &mut self.bridger, (&self.story, &wish));
        let mut stray = Stray::new(&outline, 0, sea.as_deref()).entered_at(wish.entrance);
        let city = wish.named().any(|id| id == anchor).then_some(anchor);
        let at_city = city.and_then(|city| {
            bridger.dock_at(&site.draft, &mut stray, demand, city).or_else(|| {
                Side::ALL.into_iter().find_map(|side| {
                    site.attempt(|site| {
                        let fork = site.split(city, side)?;
                        bridger.dock_at(&site.draft, &mut stray, demand, fork)
                    })
                })
            })
        });
        let (offset, bridge) = at_city
            .or_else(|| bridger.dock(&site.draft, &mut stray, demand, anchor, None))
            .ok_or_else(no_room)?;
        let (host, side) = (bridge.host, bridge.own.side().opposite());
        let own = piece.put(self.site, offset)?[bridge.own.vertex().index()];
        self.site.new_link([host, own], |site| {
            site.draft.join(host, side, own);
            Some(site.record_road([host, own], [side, side.opposite()], &[]))
        });
        self.bridged(part, reason);
        Ok(())
    }
}
