//! Quick proofs that a world has no repair, tried before any search. Each is a sentence that a person can check.

use mesh_core::{Axis, Cell, ExitRule, NodeId, Side, World};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::{
    graph::{Constraints, Doors},
    grid::Rect,
    repair::p1_contract::{replaceable, target},
};

/// The places in conflict, and why: words that follow "because".
pub(super) type Proof = (Vec<NodeId>, String);

/// Looks for a proof. It takes time about in proportion to the world, and none if nothing constrains that.
pub(super) fn find(world: &World, constraints: &Constraints, prune: bool) -> Option<Proof> {
    let size = world.rules().size.filter(|size| *size > 0).map(u64::from);
    if size.is_none() && constraints.ranges.is_empty() {
        return None;
    }
    let probe = world.rules().exits == ExitRule::Probe;
    let junction = if probe { replaceable(world, prune) } else { vec![false; world.len()] };
    let mut prover = Prover { world, constraints, probe, junction, parts: Vec::new() };
    let mut parts = UnionFind::<u32>::new(world.len());
    for (id, _) in world.nodes() {
        prover.targets(id).for_each(|to| _ = parts.union(id.index() as u32, to.index() as u32));
    }
    prover.parts = parts.into_labeling();
    size.and_then(|size| prover.too_few_cells(size).or_else(|| prover.too_many_loops(size)))
        .or_else(|| prover.crowded_range())
        .or_else(|| prover.link_off_the_map())
        .or_else(|| prover.neighbours())
}

struct Prover<'a> {
    world: &'a World,
    constraints: &'a Constraints,
    probe: bool,
    /// Which nodes a repair may replace.
    junction: Vec<bool>,
    parts: Vec<u32>,
}

impl Prover<'_> {
    fn places(&self) -> impl Iterator<Item = NodeId> {
        self.world.nodes().map(|(id, _)| id).filter(|id| !self.junction[id.index()])
    }

    fn targets(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let node = &self.world[id];
        let leads = move |side| if self.probe { target(self.world, node, side) } else { node.target(side) };
        Side::ALL.into_iter().filter_map(leads)
    }

    fn count(&self, from: NodeId, to: NodeId) -> usize {
        self.targets(from).filter(|other| *other == to).count()
    }

    /// The place that a link leads to, if it needs the next cell on its side.
    fn exit(&self, id: NodeId, side: Side) -> Option<NodeId> {
        self.world[id].target(side).filter(|to| !self.junction[to.index()] && (self.probe || *to != id))
    }

    /// Places with the same number are sure to be on one level.
    fn level(&self, id: NodeId) -> u32 {
        if self.probe { 0 } else { self.parts[id.index()] }
    }

    /// The places with a range of their own, in order.
    fn confined(&self) -> impl Iterator<Item = (NodeId, Rect)> {
        self.places().filter_map(|id| Some((id, *self.constraints.ranges.get(&id)?)))
    }

    /// The pigeonhole principle. A place with a link to the north cannot be in the first row, and so on.
    fn too_few_cells(&self, size: u64) -> Option<Proof> {
        let inner = size.saturating_sub(2).pow(2);
        (0..16).filter(|_| inner < self.world.len() as u64).find_map(|set: usize| {
            let sides: Vec<Side> =
                Side::ALL.into_iter().filter(|side| set >> *side as usize & 1 == 1).collect();
            let lines =
                |axis| size.saturating_sub(sides.iter().filter(|side| side.axis() == axis).count() as u64);
            let cells = lines(Axis::Row) * lines(Axis::Col);
            let linked = self.places().filter(|id| sides.iter().all(|side| self.exit(*id, *side).is_some()));
            let crowd = first_crowd(linked.map(|id| (self.level(id), id)), |_| cells)?.1;
            let (places, words) =
                (crowd.len(), Vec::from_iter(sides.iter().map(|side| side.word())).join(" and "));
            let why = match set {
                0 => format!("they are {places}, and the map has {}", counted(cells, "cell")),
                _ => format!(
                    "links to the {words} leave {} for {}",
                    counted(cells, "cell"),
                    counted(places as u64, "place")
                ),
            };
            Some((crowd, why))
        })
    }

    /// Nodes on one line are linked unless they are more than `maxGap` apart, so a full map is full of loops.
    fn too_many_loops(&self, size: u64) -> Option<Proof> {
        let runs = size.div_ceil(u64::from(self.world.rules().max_gap) + 1);
        let places = self.places().count() as u64;
        // Each axis has a link for every node but the first of each run, and a tree has one for all but one.
        let forced = (places + 1).checked_sub(size.checked_mul(2 * runs)?).filter(|_| self.probe)?;
        let mut loops = 0_i64;
        for (id, node) in self.world.nodes() {
            let mut others: Vec<NodeId> = self.targets(id).filter(|to| *to != id).collect();
            others.sort_unstable();
            others.dedup();
            let links = others.into_iter().map(|to| (self.count(id, to), self.count(to, id), id < to));
            let own =
                links.filter(|(out, back, first)| out > back || out == back && *first).map(|(out, ..)| out);
            let waiting = Side::ALL.into_iter().filter(|side| node.unresolved(*side).is_some()).count();
            let is_first = self.parts[id.index()] as usize == id.index();
            loops += (own.sum::<usize>() + waiting + usize::from(is_first)) as i64 - 1;
        }
        let why = format!(
            "nodes in line are linked unless over {} cells apart, so {places} places on {size} rows and columns make at least {}, and the world has {loops}",
            self.constraints.gap,
            counted(forced, "loop"),
        );
        (forced as i64 > loops).then(|| (self.places().collect(), why))
    }

    fn crowded_range(&self) -> Option<Proof> {
        let area = |(_, min, max): (u32, Cell, Cell)| {
            Axis::ALL.into_iter().map(|axis| u64::from(max[axis].abs_diff(min[axis])) + 1).product()
        };
        let ranges = self.confined().map(|(id, range)| ((self.level(id), range.min, range.max), id));
        let (key @ (_, min, max), crowd) = first_crowd(ranges, area)?;
        let why = match area(key) {
            1 => format!("each must stand at {min}"),
            cells => {
                format!("they are {}, and must stand on the {cells} cells from {min} to {max}", crowd.len())
            }
        };
        Some((crowd, why))
    }

    fn link_off_the_map(&self) -> Option<Proof> {
        self.confined().find_map(|(id, range)| {
            let is_off =
                |side: &Side| range.shifted(side.offset(1)).intersection(self.constraints.bounds).is_none();
            let side = Side::ALL.into_iter().filter(is_off).find(|side| self.exit(id, *side).is_some())?;
            Some((vec![id], format!("it must stand on the {0} edge, and has a link to the {0}", side.word())))
        })
    }

    /// Two places that cannot move, of which one is in the other's way or sight.
    fn neighbours(&self) -> Option<Proof> {
        let mut fixed: Vec<(NodeId, Cell)> = self
            .confined()
            .filter(|(_, range)| range.min == range.max)
            .map(|(id, range)| (id, range.min))
            .collect();
        let mut in_sight = Vec::new();
        for axis in Axis::ALL {
            fixed.sort_unstable_by_key(|(id, cell)| (self.level(*id), cell[axis.other()], cell[axis]));
            for pair in fixed.windows(2).filter(|pair| self.level(pair[0].0) == self.level(pair[1].0)) {
                for ((a, here), (b, there), side) in
                    [(pair[0], pair[1], axis.side(1)), (pair[1], pair[0], axis.side(-1))]
                {
                    let blocked = self.exit(a, side).filter(|to| *to != b && there == here + side.offset(1));
                    if let Some(to) = blocked {
                        let [from, to, other] = [a, to, b].map(|id| self.world[id].code());
                        let why = format!(
                            "{from} at {here} has a link {} to {to}, and {other} must stand in the next cell",
                            side.word()
                        );
                        return Some((vec![a, b], why));
                    }
                    let sees = self.probe && self.constraints.in_reach(side, there - here);
                    in_sight.extend((sees && self.world[a].link(side).is_none()).then_some((a, side, b)));
                }
            }
        }
        self.phantom(&in_sight)
    }

    /// A side without a link that would see another place, where neither a bridge nor a way back could be.
    fn phantom(&self, in_sight: &[(NodeId, Side, NodeId)]) -> Option<Proof> {
        let waits =
            |node: &mesh_core::Node| Side::ALL.into_iter().any(|side| node.unresolved(side).is_some());
        // Old roads and restored links leave more ways to join two places than are worth telling apart.
        if in_sight.is_empty()
            || self.junction.contains(&true)
            || self.world.nodes().any(|(_, node)| waits(node))
        {
            return None;
        }
        let part = |id: NodeId| self.parts[id.index()] as usize;
        let (doors, mut reached) =
            (Doors::of(self.world, self.world.len(), part), vec![false; self.world.len()]);
        self.world.entries().for_each(|id| _ = doors.flood(&mut reached, part(id)));
        let mut one_way = vec![self.constraints.one_way_circuit; self.world.len()];
        for id in self.places() {
            for to in self.targets(id).filter(|to| self.count(id, *to) != self.count(*to, id)) {
                (one_way[id.index()], one_way[to.index()]) = (true, true);
            }
        }
        in_sight.iter().find_map(|&(a, side, b)| {
            let harm = if part(a) == part(b) {
                (!one_way[a.index()]).then_some("add a loop")
            } else {
                (reached[part(a)] && reached[part(b)])
                    .then_some("join two parts that the player reaches already")
            }?;
            let [from, to] = [a, b].map(|id| self.world[id].code());
            Some((
                vec![a, b],
                format!("{from} would see {to} to the {}, and a link there would {harm}", side.word()),
            ))
        })
    }
}

/// The first key that more places have than it has room for, with all of them.
fn first_crowd<K: Copy + Eq + std::hash::Hash>(
    places: impl Iterator<Item = (K, NodeId)>,
    room: impl Fn(K) -> u64,
) -> Option<(K, Vec<NodeId>)> {
    let (places, mut counts) = (Vec::from_iter(places), FxHashMap::<K, u64>::default());
    let (key, _) = *places.iter().find(|(key, _)| {
        let count = counts.entry(*key).or_default();
        *count += 1;
        *count > room(*key)
    })?;
    Some((key, places.into_iter().filter(|(other, _)| *other == key).map(|(_, id)| id).collect()))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
