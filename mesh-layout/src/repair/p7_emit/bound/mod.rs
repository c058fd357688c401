//! A proven lower bound on the junctions of any repair, by an implicit hitting-set search.
//!
//! Every junction belongs to one root (`model`). Each round gives the roots the fewest junctions that hit all
//! known cores, and tries to refute that (`refute`). A refutation is a new core: "one of these roots has at
//! least so many junctions". What the cheapest hitting set costs is a bound wherever the search stops.

mod counts;
mod hulls;
mod links;
mod model;
mod pins;
mod reason;
mod refute;
#[cfg(test)]
mod tests;
mod trial;

use mesh_core::{Cell, limits};

use self::{
    hulls::{ANYWHERE, Hulls},
    links::Links,
    model::Model,
    refute::Refuter,
    trial::Trial,
};
use crate::{
    graph::{Constraints, Graph, Kind, NodeIndex},
    repair::{
        p2_align::{hitting::HittingSet, plane::Plane, rough_out},
        p4_join::Reach,
    },
};

/// The steps for each place, which are all that a part gets while nothing shows that it needs a junction.
const STEPS_PER_PLACE: u64 = 500;
/// The further steps for each of the first [`SMALL`] places of any other part.
const MORE_STEPS: u64 = 20_000;
const SMALL: u64 = 100;
/// The steps for each place after which a search for a core starts again, with the worst clashes first.
const RESTART: u64 = 250;
/// The steps that a hitting set may take for each entry of its cores.
const EFFORT: u64 = 64;

#[derive(Clone, Copy, Default)]
struct Bound {
    junctions: usize,
    /// The most of them that are owed to any one network.
    largest: usize,
}

/// The bound for one part, as contraction left it.
pub(crate) fn lower_bound(graph: Graph, constraints: &Constraints) -> usize {
    bound(graph, constraints).junctions
}

/// The bound for a world, from that of each part.
///
/// Parts that the player reaches stay apart. Any other may be joined on at junctions that serve both, but only
/// in one of its networks, or there would be a new loop.
pub(crate) fn joint_bound(
    bounds: &[usize],
    reach: &[Reach],
    graph: impl Fn(usize) -> Graph,
    constraints: &Constraints,
) -> usize {
    let sum: usize = bounds.iter().sum();
    let (reached, unreached): (Vec<usize>, Vec<usize>) =
        (0..bounds.len()).partition(|part| reach[*part] == Reach::Already);
    if constraints.one_way_circuit {
        // The network of a circuit, which takes three links, can be shared too.
        let shares =
            |part: &usize| bounds[*part] > 0 || Links::of(&graph(*part), constraints).one_way.len() >= 3;
        return sum.saturating_sub(unreached.into_iter().filter(shares).count());
    }
    let shareable = |part: usize| match bounds[part] {
        junctions if junctions <= 1 || junctions == sum => junctions,
        junctions => bound(graph(part), constraints).largest.min(junctions),
    };
    let mut shared: Vec<usize> = unreached.into_iter().map(shareable).collect();
    // The part with the most to share needs another to share it with.
    let host = reached.into_iter().map(|part| bounds[part]).max().unwrap_or(0);
    shared.iter_mut().max().into_iter().for_each(|most| *most = host.min(*most));
    sum - shared.into_iter().sum::<usize>()
}

fn bound(mut graph: Graph, constraints: &Constraints) -> Bound {
    let links = Links::of(&graph, constraints);
    if constraints.one_way_circuit {
        return Bound { junctions: links.by_networks(), largest: 1 };
    }
    let model = Model::new(&graph, &links);
    let counted = counts::by_headings(&model).max(counts::by_arrivals(&graph, &links, &model));
    let mut least: Vec<u32> = model.roots.iter().map(|root| root.least()).collect();
    let paths = pins::paths(&graph, constraints, &model.roots);
    paths.iter().flat_map(|(_, roots)| roots).for_each(|root| least[*root] = ANYWHERE);
    rough_out(&mut graph, constraints);
    let mut bound = by_cores(&graph, constraints, &model, &least);
    for junctions in paths.into_iter().map(|(junctions, _)| junctions as usize) {
        bound = Bound { junctions: bound.junctions + junctions, largest: bound.largest.max(junctions) };
    }
    if counted > bound.junctions { Bound { junctions: counted, largest: counted } } else { bound }
}

/// Each root has `least` junctions or more. One that has [`ANYWHERE`] is paid for already.
fn by_cores(graph: &Graph, constraints: &Constraints, model: &Model, least: &[u32]) -> Bound {
    let hulls = Hulls::new(constraints.gap);
    let places: Vec<NodeIndex> =
        graph.vertices().filter(|vertex| graph[*vertex].kind == Kind::Place).collect();
    let has_size = constraints.bounds.min.r > -limits::MAX_COORDINATE;
    let mut cells: Vec<Cell> = (0..graph.len()).map(|index| graph[NodeIndex::new(index)].cell).collect();
    cells.resize(graph.len() + model.roots.len(), Cell::default());
    let mut activity = vec![0; cells.len()];

    let mut cores = HittingSet::new(least.len());
    let bent = (0..).zip(least.iter().copied()).filter(|(_, least)| (1..ANYWHERE).contains(least));
    bent.for_each(|root| cores.add(vec![root]));
    let size = places.len() as u64;
    let (mut spent, mut restart) = (0, RESTART * size.max(SMALL));
    loop {
        spent += cores.solve(EFFORT);
        let more = if cores.lower_bound() > 0 { MORE_STEPS * size.min(SMALL) } else { 0 };
        let Some(left) = (STEPS_PER_PLACE * size + more).checked_sub(spent) else { break };
        let junctions: Vec<u32> =
            cores.paid().iter().zip(least).map(|(paid, least)| *paid.max(least)).collect();
        let mut plane = Plane::new(cells.iter().copied());
        for &place in places.iter().filter(|place| has_size || graph[**place].confined) {
            _ = plane.confine(place.index(), constraints.range(&graph[place]), 0);
        }
        let trial = Trial::new(model, &hulls, constraints.gap, &junctions, plane, places.clone());
        let mut refuter = Refuter::new(trial, &mut activity);
        let mut found = refuter.propagate();
        cells.iter_mut().enumerate().for_each(|(node, cell)| *cell = refuter.trial.plane.cell(node));
        let before = refuter.steps();
        if found.is_empty() {
            found.extend(refuter.search(restart.min(left)));
        }
        spent += refuter.steps() + cells.len() as u64;
        if found.is_empty() && refuter.steps() > before + restart {
            restart += restart / 4;
        } else if found.is_empty() || found.iter().any(Vec::is_empty) {
            // Either the trial has a layout, or no number of junctions gives it one.
            break;
        }
        found.into_iter().for_each(|core| cores.add(core));
    }
    Bound { junctions: cores.lower_bound() as usize, largest: cores.highest_price() as usize }
}
