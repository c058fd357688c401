//! Which links must bend, by an implicit hitting-set search.
//!
//! Each round leaves out a cheapest set of links that hits every negative cycle found so far, and offers the
//! rest to the plane. A link that is refused gives a new cycle. A round without one has found the optimum.

use super::{
    hitting::HittingSet,
    plane::{Link, Plane},
};

/// The steps that solving a component of cycles may take for each of their links.
const EFFORT: u64 = 64;

/// The links that are left out, so that the rest agree.
pub(crate) struct Bends {
    pub bent: Vec<bool>,
    pub cost: u64,
    /// What any choice costs at least.
    pub lower_bound: u64,
}

/// Chooses among links, each with what bending it costs (at least 1), and leaves the plane as it was.
///
/// The first round is the greedy choice in the order given, and always runs. Further rounds start while fewer
/// than `budget` steps are spent, and each takes steps about in proportion to the links. It is quickest
/// without weights. What the plane holds already never bends, and must have labels from `links.len()` up.
pub(crate) fn choose_bends(plane: &mut Plane, links: &[(Link, u32)], budget: u64) -> Bends {
    let mut best = Bends { bent: Vec::new(), cost: u64::MAX, lower_bound: 0 };
    let mut cycles = HittingSet::new(links.len());
    let (start, limit, mut solving) = (plane.mark(), plane.steps().saturating_add(budget), 0);
    loop {
        // The links left out are offered last, because some of them may fit after all.
        let (first, last): (Vec<usize>, Vec<usize>) =
            (0..links.len()).partition(|index| cycles.paid()[*index] == 0);
        let (mut bent, mut cost, mut learned) = (vec![false; links.len()], 0, false);
        for index in first.into_iter().chain(last) {
            let Err(cycle) = plane.take(links[index].0, index as u32) else { continue };
            (bent[index], cost) = (true, cost + u64::from(links[index].1));
            if cycles.paid()[index] == 0 {
                let priced = |label: u32| Some((label, links.get(label as usize)?.1));
                cycles.add(cycle.into_iter().filter_map(priced).collect());
                learned = true;
            }
        }
        plane.undo(start);
        if cost < best.cost {
            (best.bent, best.cost) = (bent, cost);
        }
        let spent = plane.steps() + solving >= limit;
        solving += cycles.solve(if spent { 0 } else { EFFORT });
        best.lower_bound = cycles.lower_bound();
        if spent || !learned || best.lower_bound == best.cost {
            return best;
        }
    }
}

#[cfg(test)]
mod tests {
    use mesh_benches::for_all;
    use mesh_core::{Cell, Side};
    use proptest::{array::uniform2, collection::vec};

    use super::*;

    #[test]
    fn it_finds_and_proves_the_cheapest_bends() {
        let mut beats_greedy = 0;
        for_all(100, vec((uniform2(0..6_usize), 0..4_usize, 1..4_u32), 10), |links| {
            let link = |(ends, side, cost)| (Link::straight(ends, Side::N.turned(side), 2), cost);
            let links = Vec::from_iter(links.into_iter().map(link));
            let plane = || Plane::new([Cell::default(); 6].into_iter());
            let cost = |bends: &dyn Fn(usize) -> bool| {
                let mut plane = plane();
                let each = |(index, (link, cost)): (usize, &(Link, u32))| {
                    if bends(index) { Some(u64::from(*cost)) } else { plane.take(*link, 0).ok().map(|()| 0) }
                };
                links.iter().enumerate().map(each).sum::<Option<u64>>()
            };
            let least = (0..1 << 10).filter_map(|set| cost(&|index| set >> index & 1 == 1)).min().unwrap();
            let [greedy, best] = [0, 1_000_000].map(|budget| choose_bends(&mut plane(), &links, budget));
            assert_eq!((best.cost, best.lower_bound), (least, least));
            assert_eq!(cost(&|index| best.bent[index]), Some(least));
            assert!(greedy.lower_bound <= least);
            beats_greedy += u32::from(best.cost < greedy.cost);
        });
        assert!(beats_greedy > 20);
    }
}
