//! Finding a host for each stray, in time that grows with their number and not with its square.
//!
//! Hosts are tried breadth first from an anchor, a window at a time. A map only fills up, so a search that
//! had to go far is kept, and the next for the same anchor and size of stray resumes it. All these searches
//! share a budget of one window for each node of the world, past which a stray takes any host that has room.

use std::hash::Hash;

use mesh_core::{Cell, World};
use rstar::{RTree, primitives::GeomWithData};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Story, Wish,
    dock::Docking,
    stray::{Bridge, Map, Stray},
};
use crate::grid::{Rect, Search, Vacancies, link_lengths};

/// How many hosts are compared with each other.
const WINDOW: usize = 32;
/// A search that finds room among this many hosts is not kept.
const SHORT: usize = 2 * WINDOW;
/// How many windows that have room only across other links are compared.
const CROSSED: usize = 6;
/// After this many strays have found no room at all, the bounds count as full.
const FAILURES: usize = 8;

/// What a stray asks of its host.
type Demand<'a> = (&'a Story<'a>, &'a Wish);

type Priced<N> = (i64, Cell, Bridge<N>);

pub(crate) struct Bridger<N> {
    gap: i32,
    bounds: Rect,
    /// How many dockings that fit are compared.
    choices: usize,
    hosts: Vec<(N, Cell)>,
    /// The first so many hosts. It catches up when it is asked, which in many worlds is never.
    tree: RTree<GeomWithData<[f64; 2], usize>>,
    frontiers: FxHashMap<(N, u32), Frontier<N>>,
    /// How many more windows the searches from anchors may pass.
    patience: usize,
    /// For each class of stray, how many windows of all hosts had no room.
    passed: FxHashMap<u32, usize>,
    failures: usize,
    vacancies: Vacancies,
}

impl<N: Copy + Eq + Hash> Bridger<N> {
    pub fn new(world: &World, choices: usize) -> Self {
        let (gap, bounds) = (world.rules().max_gap as i32, Rect::sized(world.rules().size));
        let (hosts, tree, frontiers, passed, failures, vacancies) = Default::default();
        Self {
            gap,
            bounds,
            choices,
            hosts,
            tree,
            frontiers,
            patience: world.len(),
            passed,
            failures,
            vacancies,
        }
    }

    pub fn add_host(&mut self, node: N, cell: Cell) {
        self.hosts.push((node, cell));
    }

    /// The hosts with the cells that they were added at, nearest first.
    pub fn hosts_near(&mut self, cell: Cell) -> impl Iterator<Item = (N, Cell)> + '_ {
        let point = |cell: Cell| [cell.r, cell.c].map(f64::from);
        let new =
            (self.tree.size()..self.hosts.len()).map(|at| GeomWithData::new(point(self.hosts[at].1), at));
        match self.tree.size() {
            0 => self.tree = RTree::bulk_load(new.collect()),
            _ => new.for_each(|host| self.tree.insert(host)),
        }
        self.tree.nearest_neighbor_iter(&point(cell)).map(|host| self.hosts[host.data])
    }

    /// The offset that takes a stray to the nearest ground where it sees nothing.
    pub fn vacancy(&mut self, map: &impl Map, stray: &mut Stray, search: Search) -> Option<Cell> {
        let (ground, span) = (stray.on(map, search.range), stray.footprint.extent.span());
        // A power of two, so that it is the same for all strays of a class.
        let stride = search.stride.max(1 << (span.r.max(span.c) / 4).max(1).ilog2());
        let found = stray.footprint.dock_near(&ground, &mut self.vacancies, Search { stride, ..search }, 1);
        found.map(|(_, docking)| docking.offset)
    }

    /// The offset and the bridge that join a stray few links from the anchor and near to `goal`, or else
    /// wherever there is room.
    pub fn dock(
        &mut self,
        map: &impl Map<Node = N>,
        stray: &mut Stray,
        demand: Demand,
        anchor: N,
        goal: Option<Cell>,
    ) -> Option<(Cell, Bridge<N>)> {
        let key = (anchor, stray.footprint.class());
        // A host that one stray refuses may suit the next.
        let shares = demand.1.refused.is_empty() && demand.1.entrance.is_none();
        let mut frontier =
            shares.then(|| self.frontiers.remove(&key)).flatten().unwrap_or_else(|| Frontier::new(anchor));
        let mut found = Vec::new();
        // A window is passed if it has no room, or room only across other links, at sea or in another act.
        while found.len() < CROSSED {
            let hosts = frontier.window(map);
            found.extend(self.cheapest(map, stray, demand, hosts, goal));
            if hosts.is_empty()
                || found.last().is_some_and(|(cost, _, bridge)| *cost == bridge.plain - bridge.objection)
            {
                break;
            }
            frontier.start += hosts.len();
            let Some(patience) = self.patience.checked_sub(1) else { break };
            self.patience = patience;
        }
        if shares && frontier.start >= SHORT {
            self.frontiers.insert(key, frontier);
        }
        let best =
            found.into_iter().min_by_key(|(cost, ..)| *cost).or_else(|| self.anywhere(map, stray, demand));
        best.map(|(_, offset, bridge)| (offset, bridge))
    }

    /// The same for one host alone.
    pub fn dock_at(
        &self,
        map: &impl Map<Node = N>,
        stray: &mut Stray,
        demand: Demand,
        host: N,
    ) -> Option<(Cell, Bridge<N>)> {
        self.cheapest(map, stray, demand, &[host], None).map(|(_, offset, bridge)| (offset, bridge))
    }

    /// Next fit over all hosts. Unless bounds are in the way, there is room beyond the outermost.
    fn anywhere(&mut self, map: &impl Map<Node = N>, stray: &mut Stray, demand: Demand) -> Option<Priced<N>> {
        let (class, windows) = (stray.footprint.class(), self.hosts.len().div_ceil(WINDOW));
        let start = self.passed.get(&class).copied().unwrap_or(0);
        // What was full for one stray may have room for another of its class.
        let again = if self.failures < FAILURES { 0..start } else { 0..0 };
        let found = (start..windows).chain(again).find_map(|window| {
            let hosts = Vec::from_iter(self.hosts[window * WINDOW..].iter().take(WINDOW).map(|host| host.0));
            Some((window, self.cheapest(map, stray, demand, &hosts, None)?))
        });
        self.failures += usize::from(found.is_none());
        self.passed.insert(class, found.map_or(windows.saturating_sub(1), |(window, _)| window));
        found.map(|(_, docking)| docking)
    }

    /// The best docking at these hosts, of which the earlier are better.
    fn cheapest(
        &self,
        map: &impl Map<Node = N>,
        stray: &mut Stray,
        (story, wish): Demand,
        hosts: &[N],
        goal: Option<Cell>,
    ) -> Option<Priced<N>> {
        let (ground, gap) = (stray.on(map, self.bounds), self.gap);
        let (part, ports, moving) = (stray.graph, &stray.ports, stray.moving);
        let priced = |(rank, &host): (i64, &N)| {
            let free = Some(map.free(host)).filter(|free| !free.is_empty())?;
            let objection = map.objection(story, wish, host)?;
            let depth = map.places_at(host).next().map_or(0, |place| story.depth_cost(place));
            Some((objection + depth, objection, rank, host, free))
        };
        let mut hosts = Vec::from_iter((0..).zip(hosts).filter_map(priced));
        hosts.sort_by_key(|(cost, ..)| *cost);
        let sides = hosts.iter().flat_map(|host| host.4.iter().map(move |side| (*host, side)));
        let candidates = sides.flat_map(|((cost, objection, rank, host, _), side)| {
            let (start, at_host) = (map.cell(host), cost + rank / 2 + 8 * i64::from(!map.is_place(host)));
            let ends = ports[side.opposite() as usize].iter();
            ends.flat_map(move |own| link_lengths(gap).map(move |length| (*own, length))).map(
                move |(own, length)| {
                    let cell = start + side.offset(length);
                    let offset = cell - part[own.vertex()].cell;
                    let plain = at_host
                        + goal.map_or(0, |goal| 8 * i64::from(cell.manhattan(goal)) / i64::from(gap))
                        + 3 * i64::from((length - gap / 2 - 1).abs())
                        + moving * i64::from(offset != Cell::default());
                    Docking { offset, joint: Some(Bridge { own, host, length, plain, objection }) }
                },
            )
        });
        let (cost, Docking { offset, joint }) = stray.footprint.dock(&ground, candidates, self.choices)?;
        Some((cost, offset, joint?))
    }
}

/// A breadth-first search that can be resumed after the map has grown.
struct Frontier<N> {
    order: Vec<N>,
    seen: FxHashSet<N>,
    /// How many of them had no room.
    start: usize,
}

impl<N: Copy + Eq + Hash> Frontier<N> {
    fn new(anchor: N) -> Self {
        Self { order: vec![anchor], seen: FxHashSet::from_iter([anchor]), start: 0 }
    }

    /// The next hosts. They are expanded each time, since they may have gained neighbours.
    fn window(&mut self, map: &impl Map<Node = N>) -> &[N] {
        let mut end = self.start;
        while let Some(&node) = self.order.get(end).filter(|_| end < self.start + WINDOW) {
            self.order.extend(map.neighbours(node).filter(|next| self.seen.insert(*next)));
            end += 1;
        }
        &self.order[self.start..end]
    }
}
