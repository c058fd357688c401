//! The search for cores: backtracking with conflict-directed backjumping, over the ways of each guest and the
//! four separations of each clash.

use mesh_core::{Axis, Side};

use super::{
    hulls::{ANYWHERE, corners},
    links::slot,
    reason::{Reason, Refutation},
    trial::{Sight, Trial},
};
use crate::{
    graph::{NodeIndex, Port},
    repair::p2_align::{axis::FAR, hitting::Core},
};

/// The most choices that are open at once, which bounds the stack.
const MOST_DEPTH: usize = 300;

/// A part with more nodes has too many clashes to settle within that depth, so they are not looked for.
const MOST_NODES: usize = 500;

/// A guest with the ways that the junctions allow. Its index is the number of its choice.
struct Choice {
    from: Port,
    ways: Vec<(Port, Option<u32>)>,
    /// What would open another way.
    others: Core,
}

pub(super) struct Refuter<'a> {
    pub trial: Trial<'a>,
    choices: Vec<Choice>,
    /// The guests that have several ways.
    open: Vec<usize>,
    /// How often each node's clashes have led to a dead end of the search. The worst are tried first.
    activity: &'a mut [u32],
    limit: u64,
    /// The nodes by line and place along it.
    sorted: Vec<(i32, i32, NodeIndex)>,
}

impl<'a> Refuter<'a> {
    pub fn new(trial: Trial<'a>, activity: &'a mut [u32]) -> Self {
        Self { trial, choices: Vec::new(), open: Vec::new(), activity, limit: 0, sorted: Vec::new() }
    }

    pub fn steps(&self) -> u64 {
        self.trial.steps + self.trial.plane.steps()
    }

    /// Takes every root, and every guest that has just one way. Each that is refused gives a core.
    pub fn propagate(&mut self) -> Vec<Core> {
        let (model, junctions, mut cores) = (self.trial.model, self.trial.junctions, Vec::new());
        for root in 0..model.roots.len() as u32 {
            cores.extend(self.attempt(|trial| trial.take_root(root)));
        }
        for guest in &model.guests {
            self.trial.steps += guest.ways.len() as u64 / 4;
            if guest.ways.is_empty()
                || guest.ways.iter().any(|(_, root)| junctions[*root as usize] >= ANYWHERE)
            {
                continue;
            }
            let (from, index) = (guest.from, self.choices.len());
            let mut choice = Choice {
                from,
                ways: Vec::from_iter(guest.facing.map(|port| (port, None))),
                others: Vec::new(),
            };
            for &(port, root) in &guest.ways {
                let kind = &model.roots[root as usize];
                let alike = kind.ports().iter().chain((!kind.ports().contains(&port)).then_some(&port));
                let alike = alike.filter(|port| port.side() == from.side()).count() as u32;
                match corners(from.side(), port.side()).max(1 + alike) {
                    needed if needed > junctions[root as usize] => choice.others.push((root, needed)),
                    _ => choice.ways.push((port, Some(root))),
                }
            }
            let ways = choice.ways.clone();
            self.choices.push(choice);
            match ways[..] {
                [] => cores.push(self.choices[index].others.clone()),
                [(port, root)] => {
                    cores.extend(self.attempt(|trial| trial.take_guest([from, port], root, index as u32)))
                }
                _ => self.open.push(index),
            }
        }
        cores
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut Trial) -> Result<(), Refutation>) -> Option<Core> {
        let mark = self.trial.mark();
        let refutation = edit(&mut self.trial).err()?;
        self.trial.undo(mark);
        Some(self.core(refutation))
    }

    /// The choices that are left in a final refutation were forced, for want of junctions.
    fn core(&self, Refutation { mut core, choices }: Refutation) -> Core {
        core.extend(choices.into_iter().flat_map(|choice| &self.choices[choice as usize].others));
        core
    }

    /// Looks for a core among the choices. Finding none proves nothing.
    pub fn search(&mut self, steps: u64) -> Option<Core> {
        self.limit = self.steps() + steps;
        self.descend(0).map(|refutation| self.core(refutation))
    }

    fn descend(&mut self, depth: usize) -> Option<Refutation> {
        if self.steps() > self.limit || depth > MOST_DEPTH {
            return None;
        }
        if let Some(&index) = self.open.get(depth) {
            let (Choice { from, ways, others }, choice) = (&self.choices[index], index as u32);
            let (from, ways, others) =
                (*from, ways.clone(), Refutation { core: others.clone(), choices: Vec::new() });
            let take = |trial: &mut Trial, (port, root)| trial.take_guest([from, port], root, choice);
            return self.branch(depth, choice, ways, others, take).map(|(refutation, _)| refutation);
        }
        if self.trial.nodes.len() > MOST_NODES {
            return None;
        }
        let ((pair, ahead), choice) = (self.worst_clash()?, (self.choices.len() + depth) as u32);
        let sides = [1, 3, 0, 2].map(|turns| ahead.turned(turns));
        let separate =
            |trial: &mut Trial, side: Side| separate(trial, pair, side, side.axis() == ahead.axis(), choice);
        let (refutation, mattered) = self.branch(depth, choice, sides, Refutation::default(), separate)?;
        pair.iter().for_each(|node| self.activity[node.index()] += u32::from(mattered));
        Some(refutation)
    }

    /// Refutes each way of making a choice, or jumps back as soon as one fails for other reasons. Also says
    /// whether the choice mattered.
    fn branch<Way>(
        &mut self,
        depth: usize,
        choice: u32,
        ways: impl IntoIterator<Item = Way>,
        mut all: Refutation,
        take: impl Fn(&mut Trial, Way) -> Result<(), Refutation>,
    ) -> Option<(Refutation, bool)> {
        for way in ways {
            let mark = self.trial.mark();
            let refutation = take(&mut self.trial, way).err().or_else(|| self.descend(depth + 1))?;
            self.trial.undo(mark);
            self.trial.steps += refutation.core.len() as u64;
            if !refutation.choices.contains(&choice) {
                return Some((refutation, false));
            }
            all.absorb(refutation);
        }
        all.choices.retain(|other| *other != choice);
        Some((all, true))
    }

    /// Two nodes on one cell, or of which one sees the other and must not, with the side where it does.
    fn worst_clash(&mut self) -> Option<([NodeIndex; 2], Side)> {
        let (trial, mut worst) = (&mut self.trial, None);
        trial.steps += 4 * trial.nodes.len() as u64;
        for axis in Axis::ALL {
            self.sorted.clear();
            let key = |node: &NodeIndex| (trial.cell(*node)[axis.other()], trial.cell(*node)[axis], *node);
            self.sorted.extend(trial.nodes.iter().map(key));
            self.sorted.sort_unstable();
            for pair in self.sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
                let (a, b, distance) = (pair[0].2, pair[1].2, pair[1].1 - pair[0].1);
                let objects = |port: Port, seen: NodeIndex| match trial.sights[slot(port)] {
                    Sight::Unknown => false,
                    Sight::Nothing(_) => distance <= trial.gap,
                    Sight::Node(node, _) => node != seen,
                };
                if distance == 0 || objects(a.port(axis.side(1)), b) || objects(b.port(axis.side(-1)), a) {
                    worst = worst.max(Some((
                        self.activity[a.index()] + self.activity[b.index()],
                        [a, b],
                        axis.side(1),
                    )));
                }
            }
        }
        worst.map(|(_, pair, side)| (pair, side))
    }
}

/// Puts the second node to one side of the first. If they stay in line, neither may see the other unless it
/// should.
fn separate(
    trial: &mut Trial,
    [a, b]: [NodeIndex; 2],
    side: Side,
    in_line: bool,
    choice: u32,
) -> Result<(), Refutation> {
    let chosen = Reason { separation: Some(choice), ..Reason::default() };
    let beyond = |least: i32, reason: Reason| {
        [least, FAR].map(|limit| (limit, Reason { separation: Some(choice), ..reason }))
    };
    if in_line {
        trial.keep([a, b], side.turned(1), [(0, chosen); 2])?;
        for (port, other) in [(a.port(side), b), (b.port(side.opposite()), a)] {
            match trial.sights[slot(port)] {
                Sight::Nothing(reason) => trial.keep([a, b], side, beyond(trial.gap + 1, reason))?,
                Sight::Node(node, reason) if node != other => {
                    trial.keep([node, other], port.side(), beyond(1, reason))?
                }
                _ => {}
            }
        }
    }
    trial.keep([a, b], side, beyond(1, chosen))
}
