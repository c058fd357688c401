//! The shape of one piece: as many straight links as agree, short, and with no node in another's way.
//!
//! A side has at most one straight link, so the nodes that must share a row form one chain. Two chains can
//! always be told to keep apart, which is why every overlap has a remedy.

use mesh_core::{Axis, Cell, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    grid::between,
    repair::{
        p1_contract::ties::{Kind, Tie},
        p2_align::{
            axis::FAR,
            plane::{Link, Plane},
        },
    },
};

/// Costs. Stretching a straight link by one step costs 2.
const CROSSING: i32 = 14;
const OVERLAP: i32 = 12;
/// The most stretch that a one-way exit or an elbow may cause. Past that it bends instead.
const TOLERATED: i32 = 12;
/// How many overlaps the removal of one crossing may cause, one after another.
const KNOCK_ON: usize = 8;

/// A straight link from its north-west end to its south-east end, or a node twice.
type Stroke = [usize; 2];

/// Nodes with their cells, one step to a link where there is room.
pub(crate) struct Piece {
    pub cells: Vec<(NodeId, Cell)>,
    /// The cells that straight links pass over.
    pub strokes: Vec<[Cell; 2]>,
}

#[derive(Clone)]
struct Sketch {
    plane: Plane,
}

#[derive(Default)]
struct Clashes {
    overlaps: Vec<[Stroke; 2]>,
    crossings: Vec<[Stroke; 2]>,
    cost: i32,
}

struct Shaper {
    nodes: usize,
    strokes: Vec<Stroke>,
}

/// `members` are sorted, and `ties` join them all. `patience` is how many crossings to try to remove.
pub(crate) fn shape(members: &[NodeId], ties: &[Tie], patience: usize) -> Piece {
    let mut sketch = Sketch { plane: Plane::new(members.iter().map(|_| Cell::default())) };
    let mut shaper = Shaper { nodes: members.len(), strokes: Vec::new() };
    for tie in ties {
        let [from, to] = [tie.from, tie.to].map(|id| members.partition_point(|other| *other < id));
        let (mark, stretch) = (sketch.plane.mark(), sketch.stretch());
        let weight = if tie.kind <= Kind::Diagonal { 2 } else { 1 };
        let link = Link::towards([from, to], tie.step, FAR).weighing(weight);
        if sketch.plane.take(link, 0).is_err()
            || tie.kind > Kind::Diagonal && sketch.stretch() > stretch + TOLERATED
        {
            sketch.plane.undo(mark);
        } else {
            let stroke = if tie.step.r + tie.step.c > 0 { [from, to] } else { [to, from] };
            shaper.strokes.extend(tie.kind.is_straight().then_some(stroke));
        }
    }
    let clashes = shaper.clashes(&sketch);
    let sketch = shaper.uncross(shaper.clear((sketch, clashes), usize::MAX), patience);
    Piece {
        cells: members.iter().enumerate().map(|(index, id)| (*id, sketch.cell(index))).collect(),
        strokes: shaper.strokes.iter().map(|ends| ends.map(|end| sketch.cell(end))).collect(),
    }
}

impl Sketch {
    fn cell(&self, node: usize) -> Cell {
        self.plane.cell(node)
    }

    fn stretch(&self) -> i32 {
        self.plane.stretch() as i32
    }

    /// The up to four sketches in which one stroke lies wholly north, east, south or west of the other.
    fn partings(&self, [a, b]: [Stroke; 2]) -> impl Iterator<Item = Self> {
        [(1, a, b), (1, b, a), (0, a, b), (0, b, a)].into_iter().filter_map(|(axis, low, high)| {
            let mut next = self.clone();
            next.plane.commit();
            next.plane[Axis::ALL[axis]].require([low[1], high[0]], 1..=FAR, 0, 0).ok().map(|()| next)
        })
    }
}

impl Shaper {
    fn clashes(&self, sketch: &Sketch) -> Clashes {
        let mut taken = FxHashMap::with_capacity_and_hasher(2 * self.nodes, Default::default());
        let mut clashes = Clashes::default();
        let nodes = (0..self.nodes).map(|node| (sketch.cell(node), [node; 2]));
        let strokes = self.strokes.iter().flat_map(|&stroke| {
            between(sketch.cell(stroke[0]), sketch.cell(stroke[1])).map(move |cell| (cell, stroke))
        });
        let is_level = |[a, b]: Stroke| sketch.cell(a).r == sketch.cell(b).r;
        for (cell, stroke) in nodes.chain(strokes) {
            match *taken.entry(cell).or_insert(stroke) {
                other if other == stroke => {}
                other if other[0] == other[1] => clashes.overlaps.push([other, stroke]),
                other if is_level(other) != is_level(stroke) => clashes.crossings.push([other, stroke]),
                // Where two strokes run along each other, an end of one lies on the other too.
                _ => {}
            }
        }
        clashes.cost = sketch.stretch()
            + OVERLAP * clashes.overlaps.len() as i32
            + CROSSING * clashes.crossings.len() as i32;
        clashes
    }

    fn partings(&self, sketch: &Sketch, pair: [Stroke; 2]) -> impl Iterator<Item = (Sketch, Clashes)> {
        sketch.partings(pair).map(|next| (self.clashes(&next), next)).map(|(clashes, next)| (next, clashes))
    }

    /// Parts up to `most` overlaps, each in the cheapest way.
    fn clear(&self, mut state: (Sketch, Clashes), most: usize) -> (Sketch, Clashes) {
        for _ in 0..most {
            let Some(&pair) = state.1.overlaps.first() else { break };
            let Some(next) = self.partings(&state.0, pair).min_by_key(|(_, clashes)| clashes.cost) else {
                break;
            };
            state = next;
        }
        state
    }

    fn uncross(&self, mut state: (Sketch, Clashes), patience: usize) -> Sketch {
        let mut tried = FxHashSet::default();
        for _ in 0..patience {
            let Some(&pair) = state.1.crossings.iter().find(|pair| tried.insert(**pair)) else { break };
            let cleared = self.partings(&state.0, pair).map(|next| self.clear(next, KNOCK_ON));
            let valid =
                cleared.filter(|(_, clashes)| clashes.overlaps.is_empty() && clashes.cost < state.1.cost);
            if let Some(better) = valid.min_by_key(|(_, clashes)| clashes.cost) {
                state = better;
            }
        }
        state.0
    }
}
