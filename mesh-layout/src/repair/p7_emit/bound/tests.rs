//! The lower bound against brute force. Any set of cells is a walkable layout of the links that the probe finds
//! in it, so trying all small sets finds the true least number of junctions, Ts and shared junctions included.

use std::collections::{BTreeMap, BTreeSet};

use mesh_benches::for_all;
use mesh_core::formats::json;
use proptest::{array::uniform4, bool::weighted, collection::vec, prelude::any, sample::Index};
use serde_json::{Value, json};

use super::{joint_bound, lower_bound};
use crate::{
    RepairOptions,
    graph::Parts,
    repair::{p1_contract::contract, p4_join::reach, scope},
};

const STEPS: [(i8, i8); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const GAP: i8 = 2;

type Cells = Vec<(i8, i8)>;
/// For each place, where each side leads.
type Links = Vec<[Option<usize>; 4]>;

/// All that decides which worlds a layout repairs.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Meaning {
    /// For each place and side, the places that it reaches through junctions alone, as bits.
    reaches: Vec<[u32; 4]>,
    loops: usize,
}

fn probe(cells: &Cells) -> Links {
    let sees = |(r, c): (i8, i8), (down, right): (i8, i8)| {
        (1..=GAP).find_map(|far| cells.iter().position(|cell| *cell == (r + down * far, c + right * far)))
    };
    cells.iter().map(|cell| STEPS.map(|step| sees(*cell, step))).collect()
}

/// The meaning of a connected layout in which these nodes are the places.
fn meaning(sights: &Links, places: &[usize]) -> Meaning {
    let reached = |first: Option<usize>| {
        let (mut todo, mut seen, mut found) = (Vec::from_iter(first), 0_u32, 0);
        while let Some(node) = todo.pop() {
            match places.iter().position(|place| *place == node) {
                Some(place) => found |= 1 << place,
                None if seen >> node & 1 == 0 => todo.extend(sights[node].iter().flatten()),
                None => {}
            }
            seen |= 1 << node;
        }
        found
    };
    let loops = sights.iter().flatten().flatten().count() / 2 + 1 - sights.len();
    Meaning { reaches: places.iter().map(|place| sights[*place].map(reached)).collect(), loops }
}

fn loops(links: &Links) -> usize {
    let count = |a: usize, b: usize| links[a].iter().filter(|to| **to == Some(b)).count();
    let (mut part, mut loops) = (Vec::from_iter(0..links.len()), 0);
    for (a, b) in (0..links.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (edges, old, new) = (count(a, b).max(count(b, a)), part[a], part[b]);
        if edges > 0 {
            loops += edges - usize::from(old != new);
            part.iter_mut().filter(|part| **part == old).for_each(|part| *part = new);
        }
    }
    loops
}

fn keeps(meaning: &Meaning, links: &Links) -> bool {
    let mut sides = links.iter().flatten().zip(meaning.reaches.iter().flatten());
    sides.all(|(to, reaches)| to.is_none_or(|to| reaches >> to & 1 == 1))
}

/// The empty cells that see one of these.
fn free_cells(cells: &Cells) -> Cells {
    let near = |&(r, c): &(i8, i8)| {
        STEPS
            .into_iter()
            .flat_map(move |(down, right)| (1..=GAP).map(move |far| (r + down * far, c + right * far)))
    };
    cells.iter().flat_map(near).filter(|cell| !cells.contains(cell)).collect()
}

fn grown(cells: &Cells) -> impl Iterator<Item = Cells> {
    free_cells(cells).into_iter().map(|cell| {
        let mut more = [&cells[..], &[cell]].concat();
        more.sort_unstable();
        more.iter().map(|(r, c)| (r - more[0].0, c - more[0].1)).collect()
    })
}

/// Every meaning that so many places have among at most `nodes` nodes, with its fewest junctions.
fn catalogue(places: usize, nodes: usize) -> BTreeMap<Meaning, usize> {
    let (mut layouts, mut found) = (BTreeSet::from([vec![(0, 0)]]), BTreeMap::new());
    for size in 2..=nodes {
        layouts = layouts.iter().flat_map(grown).collect();
        let mut choices = vec![Vec::new()];
        for _ in 0..places {
            let longer = |some: Vec<usize>| {
                (0..size)
                    .filter(|node| !some.contains(node))
                    .map(|node| [&some[..], &[node]].concat())
                    .collect::<Vec<_>>()
            };
            choices = choices.into_iter().flat_map(longer).collect();
        }
        for sights in layouts.iter().map(probe).collect::<BTreeSet<_>>() {
            choices
                .iter()
                .for_each(|chosen| _ = found.entry(meaning(&sights, chosen)).or_insert(size - places));
        }
    }
    found
}

fn file(links: &Links) -> Value {
    let mut file = json!({"hub": "P0", "rules": {"maxGap": GAP, "pinSlack": 0}});
    for (from, sides) in links.iter().enumerate() {
        let named = ["N", "E", "S", "W"].into_iter().zip(sides);
        file["nodes"][format!("P{from}")] =
            named.filter_map(|(side, to)| Some((side, format!("P{}", (*to)?)))).collect();
    }
    file
}

/// The bound of a world that has a repair, which no proof may deny.
fn bound(file: &Value) -> usize {
    let (world, options) = (json::read(&file.to_string()).unwrap(), RepairOptions::new());
    let mut constraints =
        scope::constraints(&world, &options).unwrap_or_else(|error| panic!("{error}: {file}"));
    let graph = contract(&world, &options, &mut constraints).graph;
    let parts = Parts::of(&graph);
    let part = |part: usize| parts.extract(&graph, part);
    let bounds: Vec<usize> = (0..parts.len()).map(|index| lower_bound(part(index), &constraints)).collect();
    joint_bound(&bounds, &reach(&world, &parts, true), part, &constraints)
}

#[test]
fn no_layout_of_a_small_world_beats_the_bound_and_most_meet_it() {
    let (mut needy, mut met) = (0, 0);
    for (places, nodes) in [(2, 6), (3, 5), (4, 5)] {
        let catalogue = catalogue(places, nodes);
        for_all(1000, vec([0..places, 0..places, 0..4, 0..8], 2..=5), |exits| {
            let mut links: Links = vec![[None; 4]; places];
            for [from, to, side, turns] in exits {
                links[from][side] = Some(to);
                if let Some(turns) = [2, 2, 2, 1].get(turns).filter(|_| from != to) {
                    links[to][(side + turns) % 4] = Some(from);
                }
            }
            let most = loops(&links);
            let repairs =
                catalogue.iter().filter(|(meaning, _)| meaning.loops <= most && keeps(meaning, &links));
            let Some(&least) = repairs.map(|(_, junctions)| junctions).min() else { return };
            let bound = bound(&file(&links));
            assert!(bound <= least, "{bound} > {least}: {}", file(&links));
            (needy, met) = (needy + u32::from(least > 0), met + u32::from(least > 0 && bound == least));
        });
    }
    assert!(needy > 1500 && 5 * met > 4 * needy, "{met} of {needy}");
}

#[test]
fn a_world_read_off_a_layout_has_a_bound_within_its_junctions() {
    let mut met = 0;
    // Which place a side leads to, whether that may be its own, and whether it has a link at all.
    let side = (any::<Index>(), weighted(1.0 / 6.0), weighted(7.0 / 8.0));
    // Where a node goes, whether it is a place, whether it may be pinned, and its sides.
    let node = (any::<Index>(), weighted(0.75), any::<bool>(), uniform4(side));
    for_all(3000, (vec(node, 6..17), weighted(0.25), weighted(1.0 / 3.0)), |(nodes, has_pins, has_size)| {
        let mut cells = vec![(0, 0)];
        for (cell, ..) in &nodes[1..] {
            cells.push(*cell.get(&free_cells(&cells)));
        }
        let places: Vec<usize> = (0..cells.len()).filter(|node| *node == 0 || nodes[*node].1).collect();
        let meaning = meaning(&probe(&cells), &places);
        let pick = |from: usize, side: usize| {
            let (reaches, (target, may_loop, is_linked)) =
                (meaning.reaches[from][side], nodes[places[from]].3[side]);
            let mut targets: Vec<usize> = (0..places.len()).filter(|to| reaches >> to & 1 == 1).collect();
            targets.retain(|to| *to != from || reaches == 1 << from || may_loop);
            (is_linked && !targets.is_empty()).then(|| *target.get(&targets))
        };
        let links: Links = (0..places.len()).map(|from| [0, 1, 2, 3].map(|side| pick(from, side))).collect();
        if meaning.loops > loops(&links) {
            return;
        }
        let mut world = file(&links);
        let (top, left) = cells.iter().fold((0, 0), |(top, left), (r, c)| (*r.min(&top), *c.min(&left)));
        for (place, node) in places.iter().enumerate().filter(|(_, node)| has_pins && nodes[**node].2) {
            world["pins"][format!("P{place}")] =
                json!({"r": cells[*node].0 - top, "c": cells[*node].1 - left});
        }
        if has_size {
            world["rules"]["size"] = cells.iter().map(|(r, c)| (r - top).max(c - left) + 1).max().into();
        }
        let (bound, junctions) = (bound(&world), cells.len() - places.len());
        assert!(bound <= junctions, "{bound} > {junctions} in {cells:?}: {world}");
        met += u32::from(junctions > 0 && bound == junctions);
    });
    assert!(met > 900, "{met}");
}
