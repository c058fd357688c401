//! petgraph's traversals, on graphs that are given by a function from a node to its successors.

use std::{
    cell::RefCell,
    hash::{Hash, Hasher},
    marker::PhantomData,
};

use petgraph::visit::{Bfs, GraphBase, IntoNeighbors, VisitMap};
use rustc_hash::{FxHashMap, FxHashSet};

/// The function may keep state of its own, such as a count of steps.
struct Successors<N, F>(RefCell<F>, PhantomData<N>);

impl<N: Copy + PartialEq, F> GraphBase for Successors<N, F> {
    type NodeId = N;
    type EdgeId = ();
}

impl<N: Copy + PartialEq, I: IntoIterator<Item = N>, F: FnMut(N) -> I> IntoNeighbors for &Successors<N, F> {
    type Neighbors = I::IntoIter;

    fn neighbors(self, node: N) -> I::IntoIter {
        self.0.borrow_mut()(node).into_iter()
    }
}

fn search<N: Copy + PartialEq, I: IntoIterator<Item = N>>(
    mut discovered: impl VisitMap<N>,
    starts: impl IntoIterator<Item = N>,
    successors: impl FnMut(N) -> I,
) -> impl Iterator<Item = N> {
    let stack = starts.into_iter().filter(|start| discovered.visit(*start)).collect();
    let (mut bfs, graph) = (Bfs { stack, discovered }, Successors(RefCell::new(successors), PhantomData));
    std::iter::from_fn(move || bfs.next(&graph))
}

/// Each node that the starts lead to, once, nearest first. It takes time only for the nodes that are asked for.
pub fn breadth_first<N: Copy + Eq + Hash, I: IntoIterator<Item = N>>(
    starts: impl IntoIterator<Item = N>,
    successors: impl FnMut(N) -> I,
) -> impl Iterator<Item = N> {
    search(FxHashSet::default(), starts, successors)
}

struct Marks<'a>(&'a mut [bool]);

impl VisitMap<usize> for Marks<'_> {
    fn visit(&mut self, node: usize) -> bool {
        !std::mem::replace(&mut self.0[node], true)
    }

    fn is_visited(&self, node: &usize) -> bool {
        self.0[*node]
    }

    fn unvisit(&mut self, node: usize) -> bool {
        std::mem::take(&mut self.0[node])
    }
}

/// The same for numbered nodes. It marks each that it finds, and does not enter those that were marked before.
pub fn flood<I: IntoIterator<Item = usize>>(
    marked: &mut [bool],
    starts: impl IntoIterator<Item = usize>,
    successors: impl FnMut(usize) -> I,
) -> impl Iterator<Item = usize> {
    search(Marks(marked), starts, successors)
}

/// A node with a label that takes no part in telling nodes apart.
#[derive(Clone, Copy)]
struct Labelled<N, L>(N, L);

impl<N: Eq, L> PartialEq for Labelled<N, L> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<N: Eq, L> Eq for Labelled<N, L> {}

impl<N: Hash, L> Hash for Labelled<N, L> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

/// As [`breadth_first`], and each node keeps the label with which it was first found, such as its depth.
pub fn labelled<N: Copy + Eq + Hash, L: Copy, I: IntoIterator<Item = (N, L)>>(
    starts: impl IntoIterator<Item = (N, L)>,
    mut successors: impl FnMut(N, L) -> I,
) -> impl Iterator<Item = (N, L)> {
    let join = |(node, label)| Labelled(node, label);
    let successors = move |Labelled(node, label)| successors(node, label).into_iter().map(join);
    breadth_first(starts.into_iter().map(join), successors).map(|Labelled(node, label)| (node, label))
}

/// Each node but the last of a walk with the fewest steps, and the edge by which the walk leaves it. Of two such
/// walks, the one by the earlier edges wins.
pub fn shortest_walk<N: Copy + Eq + Hash, E: Copy, I: IntoIterator<Item = (E, N)>>(
    [from, to]: [N; 2],
    mut edges: impl FnMut(N) -> I,
) -> Option<Vec<(N, E)>> {
    let onward = |node, _| edges(node).into_iter().map(move |(edge, next)| (next, Some((node, edge))));
    let mut came_by = FxHashMap::default();
    labelled([(from, None)], onward).find(|&(node, step)| {
        came_by.insert(node, step);
        node == to
    })?;
    let mut steps = Vec::from_iter(std::iter::successors(came_by[&to], |(node, _)| came_by[node]));
    steps.reverse();
    Some(steps)
}
