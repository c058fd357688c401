//! Loops that cannot close. A walk that goes east and never west cannot come home, however long its links are.

use rustc_hash::FxHashSet;

use super::{
    Suspect, SuspectKind, prose,
    suspect::listed,
    web::{Out, Web},
};
use crate::{Direction, Side, traverse};

/// How many nodes a search visits. A longer loop is the lie of the land, which nobody notices in play.
const REACH: usize = 40;

pub(super) fn find(web: &Web) -> Vec<Suspect> {
    let (mut blamed, mut suspects) = (FxHashSet::default(), Vec::new());
    let forward = Direction::compass().filter(|way| matches!(way.side(), Some(Side::E | Side::S)));
    for exit in web.world.nodes().flat_map(|(node, _)| forward.clone().map(move |way| Out { node, way })) {
        let Some(walk) = way_home(web, exit, &blamed) else { continue };
        let ends = |exit: &Out| web.target(*exit).map(|to| [*exit, exit.facing(to)]);
        let Some([culprit, back]) = walk.iter().filter_map(ends).max_by_key(|ends| doubt(web, *ends)) else {
            continue;
        };
        blamed.extend([culprit, back]);
        let nodes = Vec::from_iter(walk.iter().map(|exit| web.name(exit.node).clone()));
        let reason = format!(
            "The loop {} goes {} and never {}, so it cannot close. Its weakest link is {} {} to {}.",
            listed(&nodes, " → "),
            exit.way.word(),
            exit.way.opposite().word(),
            web.name(culprit.node),
            culprit.way.word(),
            web.name(back.node),
        );
        let score = 38 - 2 * walk.len().min(14) as i32;
        suspects.push(Suspect { nodes, ..Suspect::of_exit(web, SuspectKind::Loop, culprit, score, reason) });
    }
    suspects
}

/// The shortest walk over two-way links that starts with `first`, never goes the opposite way, and comes home.
fn way_home(web: &Web, first: Out, blamed: &FxHashSet<Out>) -> Option<Vec<Out>> {
    let step =
        |exit: Out| web.both_ways(exit).filter(|to| !blamed.contains(&exit) && !web.mazy.contains_key(to));
    let start = step(first).filter(|to| !web.closes_square(first, *to))?;
    let mut seen = FxHashSet::from_iter([start]);
    let onward = |node| {
        let exits =
            Direction::compass().filter(|way| *way != first.way.opposite()).map(|way| Out { node, way });
        let steps = exits.filter_map(|exit| Some((exit, step(exit).filter(|to| web.same_zone(node, *to))?)));
        let steps = if seen.len() < REACH { Vec::from_iter(steps) } else { Vec::new() };
        seen.extend(steps.iter().map(|(_, to)| *to));
        steps
    };
    let rest = traverse::shortest_walk([start, first.node], onward)?;
    Some([first].into_iter().chain(rest.into_iter().map(|(_, exit)| exit)).collect())
}

/// A link is doubtful if no square holds it, if its rooms do not speak of it, and if they lie far apart in the file.
fn doubt(web: &Web, [exit, back]: [Out; 2]) -> (bool, usize, usize) {
    let unspoken = [exit, back].iter().filter(|end| !prose::mentions(web.world, end.node, end.way)).count();
    (!web.closes_square(exit, back.node), unspoken, exit.node.index().abs_diff(back.node.index()))
}
