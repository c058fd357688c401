//! Rip and connect: cells for the unplaced, and a link for each part that nothing leads to.

use mesh_core::{Cell, NodeId, Side, World};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::piece::{Piece, Split};
use crate::{
    graph::Doors,
    operation::{
        OperationError,
        site::{Site, quest_ties},
    },
    repair::{error::RepairError, progress::Observer},
};

/// How many of the nearest nodes a pinned part tries to build its road to.
const ROAD_ENDS: usize = 8;

struct Rip<'a, 'w> {
    site: &'a mut Site<'w>,
    world: &'w World,
    split: &'a Split,
    doors: Doors,
    anchored: &'a [bool],
    ties: FxHashMap<NodeId, Vec<NodeId>>,
    /// For each part, whether links or portals lead to it from the hub or an entry.
    joined: Vec<bool>,
    /// How many more nodes and parts may be dealt with.
    allowance: usize,
    observer: Observer<'a>,
}

pub(crate) fn rip_and_connect(
    site: &mut Site,
    limit: usize,
    observer: Observer,
) -> Result<(), OperationError> {
    let world = site.draft.world();
    let (split, anchored) = (&Split::of(world), &world.anchored()[..]);
    let (ties, joined) = (quest_ties(world), vec![false; split.parts.len()]);
    let doors = Doors::of(world, split.parts.len(), |id| split.part_of(id));
    let mut rip = Rip { site, world, split, doors, anchored, ties, joined, allowance: limit, observer };
    world.entries().for_each(|id| rip.join(split.part_of(id)));

    // 1. What is joined gets its cells, since the strays will look for room beside it.
    let mut reached: Vec<usize> = (0..split.parts.len()).filter(|part| rip.joined[*part]).collect();
    reached.sort_by_key(|part| world.hub().map(|hub| split.part_of(hub)) != Some(*part));
    reached.iter().try_for_each(|part| rip.seat(*part))?;

    // 2. A pinned part stays where it is and gets a road. Any other moves, in one piece.
    let (strays, behind_portals) = rip.strays();
    let (pinned, floating): (Vec<usize>, Vec<usize>) =
        strays.into_iter().partition(|part| rip.is_pinned(*part));
    let chosen = floating.into_iter().take(rip.allowance.saturating_sub(pinned.len())).collect::<Vec<_>>();
    let solve = |part: &usize| {
        Ok((
            *part,
            Piece::solve(world, &split.parts[*part], |id| world.record(id), (anchored, false), observer)?,
        ))
    };
    let pieces: Vec<(usize, Piece)> = chosen.par_iter().map(solve).collect::<Result<_, OperationError>>()?;
    pieces.iter().for_each(|(_, piece)| piece.lift(rip.site));
    rip.allowance -= pieces.len();
    rip.bridge_all(pinned)?;
    rip.dock_all(pieces)?;

    // 3. Portals now lead to the rest.
    behind_portals.into_iter().try_for_each(|part| rip.seat(part))?;
    let left = (0..split.parts.len()).filter(|part| !rip.joined[*part] && rip.has_place(*part)).count();
    if left > 0 {
        rip.site.note(format!("Parts that are still not joined: {left}."));
    }
    Ok(())
}

impl Rip<'_, '_> {
    fn join(&mut self, part: usize) {
        self.doors.flood(&mut self.joined, part);
    }

    fn is_pinned(&self, part: usize) -> bool {
        self.split.parts[part].iter().any(|id| self.world[*id].pin().is_some())
    }

    fn has_place(&self, part: usize) -> bool {
        self.split.parts[part].iter().any(|id| self.anchored[id.index()] || !self.world[*id].is_generated())
    }

    /// The fewest parts that need a link, and those that portals reach from them.
    fn strays(&self) -> (Vec<usize>, Vec<usize>) {
        let apart = || (0..self.joined.len()).filter(|part| !self.joined[*part] && self.has_place(*part));
        let roots: FxHashSet<usize> = self.doors.fewest_roots(&self.joined, apart()).into_iter().collect();
        apart().partition(|part| roots.contains(part))
    }

    fn is_host(&self, id: NodeId) -> bool {
        id.index() < self.world.len()
            && self.joined[self.split.part_of(id)]
            && self.site.draft.cell(id).is_some()
    }

    fn quest_cities(&self, members: &[NodeId]) -> Vec<NodeId> {
        let mut cities: Vec<NodeId> =
            members.iter().filter_map(|id| self.ties.get(id)).flatten().copied().collect();
        cities.retain(|city| members.binary_search(city).is_err());
        cities.sort_by_key(|city| self.world[*city].pin().is_none());
        cities
    }

    /// The joined nodes that are nearest to a cell, nearest first.
    fn hosts_near(&self, cell: Cell) -> Vec<NodeId> {
        let draft = &self.site.draft;
        let mut radii = (3..=28).map(|power| Cell::new(1 << power, 1 << power));
        let found = radii.find_map(|radius| {
            let hosts: Vec<NodeId> =
                draft.within(cell - radius, cell + radius).filter(|id| self.is_host(*id)).collect();
            (hosts.len() >= ROAD_ENDS || radius.r == 1 << 28).then_some(hosts)
        });
        let mut hosts = found.unwrap_or_default();
        hosts.sort_by_key(|id| draft.cell(*id).map(|other| other.manhattan(cell)));
        hosts.truncate(ROAD_ENDS);
        hosts
    }

    /// Gives cells to the nodes of a part that have none, and moves no other if it can.
    fn seat(&mut self, part: usize) -> Result<(), OperationError> {
        let (world, members) = (self.world, &self.split.parts[part]);
        let mut unplaced: Vec<NodeId> =
            members.iter().copied().filter(|id| world[*id].cell().is_none()).collect();
        let doors = world
            .portals()
            .iter()
            .filter(|portal| self.split.part_of(portal.to) == part)
            .map(|portal| portal.from);
        if unplaced.is_empty() || self.allowance == 0 {
            return Ok(());
        }
        let mut landmarks = self.quest_cities(members).into_iter().chain(doors).chain(world.hub());
        let near = landmarks.find_map(|id| self.site.draft.cell(id)).unwrap_or_default();
        if 2 * unplaced.len() > members.len() && self.seat_whole(part, near)?.is_some() {
            self.allowance -= 1;
            return Ok(());
        }
        // Outwards from the placed nodes, so that each has a neighbour to line up with.
        while !unplaced.is_empty() && self.allowance > 0 {
            let draft = &self.site.draft;
            let beside =
                |id: NodeId| Side::ALL.into_iter().find_map(|side| draft.cell(draft.target(id, side)?));
            let id = unplaced.remove(unplaced.iter().position(|id| beside(*id).is_some()).unwrap_or(0));
            let city = || self.quest_cities(&[id]).into_iter().find_map(|city| draft.cell(city));
            let in_part = || members.iter().find_map(|id| draft.cell(*id));
            let near = world[id].pin().or(beside(id)).or_else(city).or_else(in_part).unwrap_or(near);
            self.allowance -= 1;
            if self.site.reseat(id, near).is_none() {
                self.site.note(format!("There is no room for {} near {near}.", world[id].code()));
            }
        }
        Ok(())
    }

    /// Has the solver lay out a part that is mostly unplaced, if the result has room.
    fn seat_whole(&mut self, part: usize, near: Cell) -> Result<Option<()>, OperationError> {
        let (world, members) = (self.world, &self.split.parts[part]);
        let held = members.iter().any(|id| world[*id].cell().or(world[*id].pin()).is_some());
        let piece = match Piece::solve(
            world,
            members,
            |id| self.site.draft.record(id),
            (self.anchored, held),
            self.observer,
        ) {
            Err(OperationError::Repair(RepairError::Conflict { .. })) => return Ok(None),
            piece => piece?,
        };
        Ok(self.site.attempt(|site| {
            piece.lift(site);
            let stay = Some(Cell::default()).filter(|offset| piece.fits(site, *offset, None));
            let offset = if held { stay } else { piece.vacancy(site, near) };
            piece.put(site, offset?).ok().map(drop)
        }))
    }

    /// Builds a road to each pinned part, those nearest to the hub first.
    fn bridge_all(&mut self, parts: Vec<usize>) -> Result<(), OperationError> {
        let world = self.world;
        let hub = world.hub().and_then(|hub| self.site.draft.cell(hub)).unwrap_or_default();
        let city = |part: usize| {
            self.split.parts[part].iter().find_map(|id| Some((world[*id].pin()?.manhattan(hub), *id)))
        };
        let mut cities: Vec<_> = parts.into_iter().filter_map(city).collect();
        cities.sort_unstable();
        cities.truncate(self.allowance);
        self.allowance -= cities.len();
        cities.iter().try_for_each(|(_, city)| self.seat(self.split.part_of(*city)))?;
        for (_, city) in cities {
            let members = &self.split.parts[self.split.part_of(city)];
            let by_quest = self.quest_cities(members).into_iter().find(|id| self.is_host(*id));
            let nearest = self.site.draft.cell(city).map(|cell| self.hosts_near(cell)).unwrap_or_default();
            match by_quest
                .into_iter()
                .chain(nearest)
                .find_map(|host| self.site.road_between(host, city, None))
            {
                Some(()) => self.join(self.split.part_of(city)),
                None => self.site.note(format!("There is no room for a road to {}.", world[city].code())),
            }
        }
        Ok(())
    }

    /// A stray's city may be a stray too, so those that have to wait for theirs go last.
    fn dock_all(&mut self, mut pieces: Vec<(usize, Piece)>) -> Result<(), OperationError> {
        pieces.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.members.len()));
        let mut patient = true;
        while !pieces.is_empty() {
            let waiting = pieces.len();
            for (part, piece) in std::mem::take(&mut pieces) {
                let cities = self.quest_cities(&piece.members);
                match cities.iter().copied().find(|city| self.is_host(*city)) {
                    None if patient && !cities.is_empty() => pieces.push((part, piece)),
                    city => {
                        self.dock(part, &piece, city)?;
                        patient = true;
                    }
                }
            }
            patient = pieces.len() < waiting;
        }
        Ok(())
    }

    fn dock(&mut self, part: usize, piece: &Piece, city: Option<NodeId>) -> Result<(), OperationError> {
        let home = piece.members.iter().find_map(|id| self.world[*id].cell());
        let nearest = home.filter(|_| city.is_none()).map(|home| self.hosts_near(home)).unwrap_or_default();
        let mut anchors = city.into_iter().chain(nearest).chain(self.world.hub());
        let Some(docking) = anchors.find_map(|anchor| piece.docking(self.site, anchor, city == Some(anchor)))
        else {
            let cause = format!(
                "no free side has room for the part with {}; `repair` can move places aside",
                self.site.code(piece.members[0])
            );
            return Err(self.site.no_room(&piece.members[..1], cause));
        };
        let own = piece.put(self.site, docking.offset)?[docking.own.index()];
        self.site.new_link([docking.host, own], |site| {
            site.draft.join(docking.host, docking.side, own);
            Some(site.record_road([docking.host, own], [docking.side, docking.side.opposite()], &[]))
        });
        self.join(part);
        Ok(())
    }
}
