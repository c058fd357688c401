//! Making room: blank rows and columns cut in beside the nodes that have a fault.

use std::collections::VecDeque;

use mesh_core::{Axis, Cell};
use rustc_hash::FxHashMap;

use crate::{
    graph::{Kind, NodeIndex, board::Board},
    repair::search::Search,
};

/// How many nodes around a fault move apart when mending begins. Each round takes twice as many.
const MENDED_CROWD: usize = 300;

/// The same between pins. Those cannot follow, so a cut through a whole country would tear each from its district.
const HELD_CROWD: usize = 30;

/// The most junctions to rip up on each side of one that is at fault.
const LONGEST_RIP: usize = 64;

impl Search<'_> {
    /// Cuts each crowd that holds faults, more widely in each round, and rips up the hops that this overstretches.
    /// Mending moves no more than a quarter of the nodes. Says whether it made any room.
    pub(super) fn spread(&mut self, faulty: &[NodeIndex], round: u32) -> bool {
        let most = if self.job.mending {
            MENDED_CROWD << round
        } else if self.board.is_held() {
            HELD_CROWD << round
        } else {
            usize::MAX
        };
        let crowds = crowds(&self.board, faulty, most);
        if self.job.mending && 4 * crowds.iter().map(Vec::len).sum::<usize>() > self.board.len() {
            return false;
        }
        let radius = ((self.board.constraints.gap + 1) << round) / 2;
        let plans: Vec<_> =
            crowds.iter().map(|crowd| Axis::ALL.map(|axis| plan(&self.board, crowd, axis, radius))).collect();
        for (crowd, plans) in crowds.iter().zip(plans) {
            for &vertex in crowd {
                let node = self.board[vertex];
                let offset = Cell::from_fn(|axis| {
                    let (cuts, back) = &plans[axis as usize];
                    cuts.partition_point(|cut| *cut <= node.cell[axis]) as i32 - back
                });
                self.board.lift(vertex).cell = self.board.constraints.range(&node).clamp(node.cell + offset);
            }
        }
        self.board.retie();
        for vertex in crowds.into_iter().flatten() {
            for port in self.board[vertex].loose().iter().map(|side| vertex.port(side)) {
                self.board.rip(port, 2 + round as usize);
            }
        }
        // Two roads that run as one would still do so.
        for &vertex in faulty {
            if let Some((port, _)) =
                self.board.edges_at(vertex).next().filter(|_| self.board[vertex].is_plain_junction())
            {
                self.board.rip(port, LONGEST_RIP);
            }
        }
        self.board.settle();
        self.board.commit();
        true
    }
}

/// The nodes that stand around the faulty ones, in groups of about `most` that have empty ground between them.
fn crowds(board: &Board, faulty: &[NodeIndex], most: usize) -> Vec<Vec<NodeIndex>> {
    let size = 2 * (board.constraints.gap + 1);
    let bin = |vertex: NodeIndex| Cell::from_fn(|axis| board[vertex].cell[axis].div_euclid(size));
    let mut bins: FxHashMap<Cell, Vec<NodeIndex>> = FxHashMap::default();
    board.vertices().for_each(|vertex| bins.entry(bin(vertex)).or_default().push(vertex));
    let mut crowds = Vec::new();
    for &seed in faulty {
        let (mut crowd, mut queue) = (Vec::new(), VecDeque::from([bin(seed)]));
        while let Some(at) = queue.pop_front().filter(|_| crowd.len() < most) {
            let Some(vertices) = bins.remove(&at) else { continue };
            // A long road would tie every town to every other, so a crowd ends there.
            if at == bin(seed) || vertices.iter().any(|vertex| !board[*vertex].runs_straight()) {
                queue.extend((0..9).map(|step| at + Cell::new(step / 3 - 1, step % 3 - 1)));
            }
            crowd.extend(vertices);
        }
        crowds.extend((!crowd.is_empty()).then_some(crowd));
    }
    crowds
}

/// As many of a crowd's cuts as the bounds have room for, and how far its first line moves back.
fn plan(board: &Board, crowd: &[NodeIndex], axis: Axis, radius: i32) -> (Vec<i32>, i32) {
    let (bounds, lines) = (board.constraints.bounds, crowd.iter().map(|vertex| board[*vertex].cell[axis]));
    let before = lines.clone().min().map_or(0, |first| first - bounds.min[axis]);
    let after = lines.max().map_or(0, |last| bounds.max[axis] - last);
    let all = cuts(board, crowd, axis, radius);
    let count = all.len().min((before + after) as usize);
    let cuts = Vec::from_iter(
        (0..count as u64).map(|index| all[(index * all.len() as u64 / count as u64) as usize]),
    );
    // A crowd opens up around its pin, or else around its middle.
    let pinned = crowd.iter().find(|vertex| board[**vertex].confined);
    let back =
        pinned.map_or(count / 2, |vertex| cuts.partition_point(|cut| *cut <= board[*vertex].cell[axis]));
    (cuts, (back as i32).clamp(count as i32 - after, before))
}

/// The lines near a crowd's faults that get a blank one before them, in order. If a good share of them can do so
/// within the slack of the links between places, only those.
fn cuts(board: &Board, crowd: &[NodeIndex], axis: Axis, radius: i32) -> Vec<i32> {
    let faulty = crowd.iter().filter(|vertex| board.has_fault(**vertex));
    let mut lines = Vec::from_iter(faulty.map(|vertex| board[*vertex].cell[axis]));
    lines.sort_unstable();
    lines.dedup();
    let mut wanted: Vec<i32> = Vec::new();
    for line in lines {
        wanted.extend(
            wanted.last().map_or(i32::MIN, |last| last + 1).max(line + 1 - radius.max(1))
                ..=line + radius.max(1),
        );
    }

    let is_place = |vertex: NodeIndex| board[vertex].kind == Kind::Place;
    let link = |vertex: &NodeIndex| {
        let near = Some(vertex.port(axis.side(1))).filter(|near| board.is_tight(*near))?;
        let far = board.far(near).filter(|far| is_place(*vertex) && is_place(far.vertex()))?;
        let [low, high] = [near, far].map(|end| board[end.vertex()].cell[axis]);
        Some((low, high, board.constraints.gap - (high - low)))
    };
    let (mut ahead, mut crossed) = (Vec::from_iter(crowd.iter().filter_map(link)), Vec::new());
    ahead.sort_unstable_by(|a, b| b.cmp(a));
    let mut free = wanted.clone();
    free.retain(|cut| {
        crossed.extend(std::iter::from_fn(|| ahead.pop_if(|(low, ..)| *low < *cut)));
        crossed.retain(|(_, high, _)| high >= cut);
        let fits = crossed.iter().all(|(.., slack)| *slack > 0);
        crossed.iter_mut().for_each(|(.., slack)| *slack -= i32::from(fits));
        fits
    });
    if 8 * free.len() > wanted.len() { free } else { wanted }
}
