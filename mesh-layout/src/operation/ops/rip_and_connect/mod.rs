//! `rip-and-connect`: cells for the unplaced, and a link for each part that nothing leads to.

mod unplaced;

use mesh_core::{Cell, NodeId, Side, World};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::{
    graph::{Doors, Parts},
    operation::{
        NoRoom, PlanError,
        piece::{Piece, members, parts},
        planner::{Planned, Planner},
        request::{Request, request, yes},
        site::Site,
    },
    repair::{
        options::RepairOptions,
        p1_contract::vertex_of,
        p4_join::{Bridger, Landmarks, Stray, docking_order},
        progress::Observer,
    },
};

/// How many of the nearest nodes a pinned part tries to build its road to.
const ROAD_ENDS: usize = 8;

request! {
    /// Places each unplaced node, and joins each part that nothing leads to, near the city of its quests.
    RipAndConnect {} => {
        /// The most nodes and parts to deal with.
        limit: Option<usize>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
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
        if planner.is_declared() {
            return planner.solve(&RepairOptions::new());
        }
        planner.edit(|site| {
            rip_and_connect(site.auto(self.auto_junction), self.limit.unwrap_or(usize::MAX), planner.observer)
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
    landmarks: Landmarks<'w>,
    bridger: Bridger<NodeId>,
    /// For each part, whether links or portals lead to it from the hub or an entry.
    joined: Vec<bool>,
    /// How many more nodes and parts may be dealt with.
    allowance: usize,
    observer: Observer<'a>,
}

fn rip_and_connect(site: &mut Site, limit: usize, observer: Observer) -> Result<(), PlanError> {
    let world = site.draft.world();
    let (parts, anchored) = (&parts(world), &world.anchored()[..]);
    let (members, joined) = (&members(parts)[..], vec![false; parts.len()]);
    let doors = Doors::of(world, parts.len(), |id| parts.part_of(vertex_of(id)));
    let (landmarks, bridger) = (Landmarks::of(world), Bridger::new(world, 1));
    let mut rip = Rip {
        site,
        world,
        parts,
        members,
        doors,
        anchored,
        landmarks,
        bridger,
        joined,
        allowance: limit,
        observer,
    };
    world.entries().for_each(|id| rip.join(rip.part_of(id)));

    // 1. What is joined gets its cells, since the strays will look for room beside it.
    let mut reached: Vec<usize> = (0..parts.len()).filter(|part| rip.joined[*part]).collect();
    reached.sort_by_key(|part| world.hub().map(|hub| rip.part_of(hub)) != Some(*part));
    reached.iter().try_for_each(|part| rip.seat(*part))?;

    // 2. A pinned part stays where it is and gets a road. Any other moves, in one piece.
    let (strays, behind_portals) = rip.strays();
    let (pinned, floating): (Vec<usize>, Vec<usize>) =
        strays.into_iter().partition(|part| rip.is_pinned(*part));
    let chosen = floating.into_iter().take(rip.allowance.saturating_sub(pinned.len())).collect::<Vec<_>>();
    let solve = |part: &usize| {
        Ok((*part, Piece::solve(world, &members[*part], |id| world.record(id), (anchored, false), observer)?))
    };
    let pieces: Vec<(usize, Piece)> = chosen.par_iter().map(solve).collect::<Result<_, PlanError>>()?;
    pieces.iter().for_each(|(_, piece)| piece.lift(rip.site));
    rip.allowance -= pieces.len();
    rip.bridge_all(pinned)?;
    rip.dock_all(pieces)?;

    // 3. Portals now lead to the rest.
    behind_portals.into_iter().try_for_each(|part| rip.seat(part))?;
    let left = (0..parts.len()).filter(|part| !rip.joined[*part] && rip.has_place(*part)).count();
    if left > 0 {
        rip.site.note(format!("Parts that are still not joined: {left}."));
    }
    Ok(())
}

impl Rip<'_, '_> {
    fn part_of(&self, id: NodeId) -> usize {
        self.parts.part_of(vertex_of(id))
    }

    fn join(&mut self, part: usize) {
        for part in self.doors.flood(&mut self.joined, part) {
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

    fn is_host(&self, id: NodeId) -> bool {
        id.index() < self.world.len() && self.joined[self.part_of(id)] && self.site.draft.cell(id).is_some()
    }

    fn cities(&self, part: usize) -> Vec<NodeId> {
        self.landmarks.cities(self.members[part].iter().copied())
    }

    /// The joined nodes that are nearest to a cell, nearest first.
    fn hosts_near(&mut self, cell: Cell) -> Vec<NodeId> {
        let draft = &self.site.draft;
        let current = self.bridger.hosts_near(cell).filter(|(id, cell)| draft.cell(*id) == Some(*cell));
        current.map(|(id, _)| id).take(ROAD_ENDS).collect()
    }

    /// Builds a road to each pinned part, those nearest to the hub first.
    fn bridge_all(&mut self, parts: Vec<usize>) -> Result<(), PlanError> {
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
        for (_, city) in cities {
            let by_quest = self.cities(self.part_of(city)).into_iter().find(|id| self.is_host(*id));
            let nearest = self.site.draft.cell(city).map(|cell| self.hosts_near(cell)).unwrap_or_default();
            match by_quest
                .into_iter()
                .chain(nearest)
                .find_map(|host| self.site.road_between(host, city, None))
            {
                Some(()) => self.join(self.part_of(city)),
                None => self.site.note(format!("There is no room for a road to {}.", world[city].code())),
            }
        }
        Ok(())
    }

    fn dock_all(&mut self, mut pieces: Vec<(usize, Piece)>) -> Result<(), PlanError> {
        pieces.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.members.len()));
        let members = Vec::from_iter(pieces.iter().map(|(_, piece)| piece.members.clone()));
        let order = docking_order(&self.landmarks, &members, |id| self.is_host(id));
        order.into_iter().try_for_each(|index| self.dock(pieces[index].0, &pieces[index].1))
    }

    /// Joins a piece by the link that is fewest links from its city, which may get a T for that.
    fn dock(&mut self, part: usize, piece: &Piece) -> Result<(), PlanError> {
        let city = self.cities(part).into_iter().find(|city| self.is_host(*city));
        let home = piece.members.iter().find_map(|id| self.world[*id].cell()).filter(|_| city.is_none());
        let nearest = home.and_then(|home| self.hosts_near(home).first().copied());
        let anchor = city.or(nearest).or(self.world.hub());
        let (outline, site, bridger) = (piece.outline(), &mut *self.site, &mut self.bridger);
        let mut stray = Stray::new(&outline, 0);
        let at_city = city.and_then(|city| {
            bridger.dock_at(&site.draft, &mut stray, city).or_else(|| {
                Side::ALL.into_iter().find_map(|side| {
                    site.attempt(|site| {
                        let fork = site.split(city, side)?;
                        bridger.dock_at(&site.draft, &mut stray, fork)
                    })
                })
            })
        });
        let Some((offset, bridge)) = at_city.or_else(|| bridger.dock(&site.draft, &mut stray, anchor?, None))
        else {
            return Err(NoRoom::ForPart(self.site.code(piece.members[0])).into());
        };
        let (host, side) = (bridge.host, bridge.own.side().opposite());
        let own = piece.put(self.site, offset)?[bridge.own.vertex().index()];
        self.site.new_link([host, own], |site| {
            site.draft.join(host, side, own);
            Some(site.record_road([host, own], [side, side.opposite()], &[]))
        });
        self.join(part);
        Ok(())
    }
}
