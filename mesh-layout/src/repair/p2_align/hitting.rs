//! Minimum-cost hitting sets, by branch and bound with dual ascent.
//!
//! A *core* lists items of which at least one must give way, each with the price at which it does. A solution
//! pays each item something, and hits a core by paying one of its items that price or more. Cores that share
//! no item are solved apart, and only if they have changed.

use std::cmp::Reverse;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// Items with their prices.
pub(crate) type Core = Vec<(u32, u32)>;

/// The deepest that the search goes, which bounds its stack.
const MOST_DEPTH: u32 = 200;

pub(crate) struct HittingSet {
    cores: Vec<Core>,
    components: UnionFind<u32>,
    /// What each item is paid.
    paid: Vec<u32>,
    /// For each core, its part of the lower bound. One core holds that of a whole component.
    shares: Vec<u32>,
}

impl HittingSet {
    pub fn new(items: usize) -> Self {
        let components = UnionFind::new(items);
        Self { cores: Vec::new(), components, paid: vec![0; items], shares: Vec::new() }
    }

    pub fn paid(&self) -> &[u32] {
        &self.paid
    }

    /// What any solution costs at least, as of the last solve.
    pub fn lower_bound(&self) -> u64 {
        self.shares.iter().copied().map(u64::from).sum()
    }

    /// The most that any item asks, and so the most by which a gift of one could lower the bound.
    pub fn highest_price(&self) -> u32 {
        self.cores.iter().flatten().map(|(_, price)| *price).max().unwrap_or(0)
    }

    /// An empty core cannot be hit, and is left out.
    pub fn add(&mut self, mut core: Core) {
        core.sort_unstable();
        core.dedup_by_key(|(item, _)| *item);
        core.windows(2).for_each(|pair| _ = self.components.union(pair[0].0, pair[1].0));
        self.cores.extend((!core.is_empty()).then_some(core));
    }

    /// Hits every core, and returns the steps taken. A component is solved exactly if `effort` steps for
    /// each entry of its cores suffice, and otherwise keeps the best found, starting from a greedy choice.
    pub fn solve(&mut self, effort: u64) -> u64 {
        let known = self.shares.len();
        self.shares.resize(self.cores.len(), 0);
        let root = |index: usize| (self.components.find_mut(self.cores[index][0].0), index);
        let mut order: Vec<(u32, usize)> = (0..self.shares.len()).map(root).collect();
        order.sort_unstable();
        let mut steps = order.len() as u64;
        for component in order.chunk_by(|a, b| a.0 == b.0).filter(|cores| cores[cores.len() - 1].1 >= known) {
            let proven = component.iter().map(|(_, index)| std::mem::take(&mut self.shares[*index])).sum();
            let (mut search, items) = Search::new(component.iter().map(|(_, index)| &self.cores[*index]));
            self.shares[component[0].1] = search.run(proven, effort);
            items.into_iter().zip(search.best).for_each(|(item, paid)| self.paid[item as usize] = paid);
            steps += search.steps;
        }
        steps
    }
}

/// One component, with its items renumbered.
#[derive(Default)]
struct Search {
    /// Shortest first.
    cores: Vec<Core>,
    /// For each item, its cores with its price in each.
    uses: Vec<Vec<(u32, u32)>>,
    paid: Vec<u32>,
    /// For each item, the least price that an earlier branch has already tried.
    barred: Vec<u32>,
    /// For each item, what the dual solution has charged it.
    charged: Vec<u32>,
    best: Vec<u32>,
    best_cost: u32,
    steps: u64,
}

impl Search {
    fn new<'a>(cores: impl Iterator<Item = &'a Core>) -> (Self, Vec<u32>) {
        let mut cores: Vec<Core> = cores.cloned().collect();
        cores.sort_by_key(Vec::len);
        let (mut numbers, mut items, mut uses) = (FxHashMap::default(), Vec::new(), Vec::new());
        for (index, core) in cores.iter_mut().enumerate() {
            for (item, price) in core {
                *item = *numbers.entry(*item).or_insert_with(|| {
                    items.push(*item);
                    uses.push(Vec::new());
                    items.len() as u32 - 1
                });
                uses[*item as usize].push((index as u32, *price));
            }
        }
        // An item is of no use if another hits all its cores as cheaply. Of equals, the last stays.
        let mut useless = vec![false; items.len()];
        for (item, own) in uses.iter().enumerate() {
            let covers = |other: &Vec<(u32, u32)>| {
                let cheaper = |(core, price): &(u32, u32)| {
                    other.binary_search_by_key(core, |(core, _)| *core).is_ok_and(|at| other[at].1 <= *price)
                };
                own.iter().all(cheaper)
            };
            let rivals = cores[own[0].0 as usize].iter().map(|(other, _)| *other as usize);
            useless[item] =
                rivals.rev().any(|other| other != item && !useless[other] && covers(&uses[other]));
        }
        let steps = 4 * cores.iter().map(|core| core.len() as u64).sum::<u64>();
        cores.iter_mut().for_each(|core| core.retain(|(item, _)| !useless[*item as usize]));
        let (paid, barred) = (vec![0; items.len()], vec![u32::MAX; items.len()]);
        (Self { cores, uses, charged: paid.clone(), paid, barred, steps, ..Self::default() }, items)
    }

    /// Leaves the best solution found in `best`, and returns a lower bound that is no less than `proven`.
    fn run(&mut self, mut proven: u32, effort: u64) -> u32 {
        let limit = self.steps.saturating_mul(effort) / 4;
        self.best = self.greedy();
        self.best_cost = self.best.iter().sum();
        let open: Vec<u32> = (0..self.cores.len() as u32).collect();
        proven = proven.max(self.dual_ascent(&open).0);
        // Iterative deepening, so that a search cut short has still proved something.
        while proven < self.best_cost {
            let Some(next) = self.branch(&open, 0, proven, limit, 0) else { break };
            proven = next.min(self.best_cost);
        }
        proven
    }

    fn is_hit(&self, core: u32, paid: &[u32]) -> bool {
        self.cores[core as usize].iter().any(|(item, price)| paid[*item as usize] >= *price)
    }

    /// Pays for each core in turn the item that hits the most for its price, then takes back what is spare.
    fn greedy(&self) -> Vec<u32> {
        let (mut paid, mut hit) = (self.paid.clone(), vec![false; self.cores.len()]);
        for (index, core) in self.cores.iter().enumerate() {
            let worth = |&&(item, price): &&(u32, u32)| {
                let hits =
                    self.uses[item as usize].iter().filter(|used| used.1 <= price && !hit[used.0 as usize]);
                1024 * hits.count() as u64 / u64::from(price.saturating_sub(paid[item as usize]).max(1))
            };
            if let Some(&(item, price)) = core.iter().filter(|_| !hit[index]).max_by_key(worth) {
                paid[item as usize] = price;
                self.uses[item as usize].iter().for_each(|used| hit[used.0 as usize] |= used.1 <= price);
            }
        }
        for (item, uses) in self.uses.iter().enumerate() {
            let before = std::mem::take(&mut paid[item]);
            let needed = uses.iter().filter(|(core, price)| *price <= before && !self.is_hit(*core, &paid));
            paid[item] = needed.map(|(_, price)| *price).max().unwrap_or(0);
        }
        paid
    }

    /// What hitting these cores costs at least, and the one with the fewest items left to try.
    fn dual_ascent(&mut self, open: &[u32]) -> (u32, u32) {
        self.charged.copy_from_slice(&self.paid);
        let (mut bound, mut narrowest) = (0_u32, (usize::MAX, 0));
        for &index in open {
            let core = &self.cores[index as usize];
            let allowed = || core.iter().filter(|(item, price)| *price < self.barred[*item as usize]);
            let spare = allowed().map(|(item, price)| price.saturating_sub(self.charged[*item as usize]));
            let Some(charge) = spare.min() else { return (u32::MAX, index) };
            allowed().for_each(|(item, _)| self.charged[*item as usize] += charge);
            (bound, narrowest) = (bound + charge, narrowest.min((allowed().count(), index)));
            self.steps += core.len() as u64;
        }
        (bound, narrowest.1)
    }

    /// Looks for a solution that costs at most `goal`. Returns the least that one below here can cost, or
    /// nothing if the steps ran out.
    fn branch(&mut self, open: &[u32], cost: u32, goal: u32, limit: u64, depth: u32) -> Option<u32> {
        let (rest, narrowest) = self.dual_ascent(open);
        let bound = cost.saturating_add(rest);
        if open.is_empty() && cost < self.best_cost {
            (self.best, self.best_cost) = (self.paid.clone(), cost);
        }
        if open.is_empty() || bound > goal {
            return Some(bound);
        } else if self.steps > limit || depth > MOST_DEPTH {
            return None;
        }
        // Each choice with its reduced cost, which it adds to the bound at least.
        let choices = self.cores[narrowest as usize].iter().map(|&(item, price)| {
            let item = item as usize;
            (
                price.saturating_sub(self.charged[item]),
                Reverse(self.uses[item].len()),
                item,
                price,
                self.barred[item],
            )
        });
        let mut choices: Vec<_> = choices.filter(|(.., price, barred)| price < barred).collect();
        choices.sort_unstable();
        let mut least = Some(u32::MAX);
        for &(reduced, _, item, price, _) in &choices {
            let Some(so_far) = least.filter(|least| *least > goal) else { break };
            if bound + reduced > goal {
                least = Some(so_far.min(bound + reduced));
                break;
            }
            let before = std::mem::replace(&mut self.paid[item], price);
            let stays_open = |core: &u32| {
                let uses = &self.uses[item];
                !uses.binary_search_by_key(core, |(core, _)| *core).is_ok_and(|at| uses[at].1 <= price)
            };
            let open: Vec<u32> = open.iter().copied().filter(stays_open).collect();
            least = self
                .branch(&open, cost + price - before, goal, limit, depth + 1)
                .map(|found| found.min(so_far));
            (self.paid[item], self.barred[item]) = (before, price);
        }
        choices.into_iter().for_each(|(_, _, item, _, barred)| self.barred[item] = barred);
        least
    }
}

#[cfg(test)]
mod tests {
    use mesh_benches::for_all;
    use proptest::{collection::vec, sample::select};

    use super::*;

    #[test]
    fn it_agrees_with_trying_every_payment() {
        let cores = vec(vec((0..7_u32, 1..4_u32), 2..5), 14);
        for_all(200, (cores, select(&[0, 100_000][..])), |(cores, effort)| {
            let mut set = HittingSet::new(7);
            for batch in cores.chunks(3) {
                batch.iter().for_each(|core| set.add(core.clone()));
                set.solve(effort);
            }
            let cost = |paid: &[u32]| {
                let hit = |core: &Core| core.iter().any(|(item, price)| paid[*item as usize] >= *price);
                cores.iter().all(hit).then(|| u64::from(paid.iter().sum::<u32>()))
            };
            let payments = (0..1 << 14).map(|code| [0, 1, 2, 3, 4, 5, 6].map(|item| code >> (2 * item) & 3));
            let (least, found) =
                (payments.filter_map(|paid| cost(&paid)).min().unwrap(), cost(set.paid()).unwrap());
            assert!(set.lower_bound() <= least && (effort == 0 || set.lower_bound() == found));
        });
    }
}
