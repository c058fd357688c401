//! The shape of one piece: as many straight links as agree, short, and with no node in another's way.
//!
//! A side has at most one straight link, so the nodes that must share a row form one chain. Two chains can
//! always be told to keep apart, which is why every overlap has a remedy.

use mesh_core::{Axis, Cell, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    grid::between,
    repair::{
        error::RepairError,
        p1_contract::ties::{Kind, Tie},
        p2_align::{
            axis::FAR,
            plane::{Link, Plane},
        },
        progress::Watch,
    },
};

/// Costs. Stretching a straight link by one step costs 2.
const CROSSING: i64 = 14;
const OVERLAP: i64 = 12;
/// The most stretch that a one-way exit or an elbow may cause. Past that it bends instead.
const TOLERATED: i64 = 12;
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

/// On this axis, the first node lies before the second.
type Order = (Axis, [usize; 2]);

#[derive(Default)]
struct Clashes {
    overlaps: Vec<[Stroke; 2]>,
    crossings: Vec<[Stroke; 2]>,
    cost: i64,
}

struct Shaper<'a> {
    nodes: usize,
    plane: Plane,
    strokes: Vec<Stroke>,
    /// The stroke or node in each cell, kept for its buffer.
    taken: FxHashMap<Cell, Stroke>,
    /// The cells looked at for clashes.
    steps: u64,
    budget: u64,
    watch: &'a Watch<'a>,
}

/// `members` are sorted, and `ties` join them all. `patience` is how many crossings to try to remove. There is no
/// piece if holding the ties and parting the overlaps takes more than `budget` steps.
pub(crate) fn shape(
    members: &[NodeId],
    ties: &[Tie],
    (patience, budget): (usize, u64),
    watch: &Watch,
) -> Result<Option<Piece>, RepairError> {
    let (nodes, plane) = (members.len(), Plane::new(members.iter().map(|_| Cell::default())));
    let mut shaper =
        Shaper { nodes, plane, strokes: Vec::new(), taken: FxHashMap::default(), steps: 0, budget, watch };
    for batch in ties.chunks(256) {
        if !shaper.may_go_on()? {
            return Ok(None);
        }
        for tie in batch {
            shaper.hold([tie.from, tie.to].map(|id| members.partition_point(|other| *other < id)), tie);
        }
    }
    let clashes = shaper.clashes();
    // Each overlap will take about five more such looks at the whole.
    if 5 * shaper.steps * clashes.overlaps.len() as u64 > budget {
        return Ok(None);
    }
    let clashes = shaper.clear(clashes, usize::MAX, &mut Vec::new())?;
    if !clashes.overlaps.is_empty() {
        return Ok(None);
    }
    shaper.uncross(clashes, patience)?;
    Ok(Some(Piece {
        cells: members.iter().enumerate().map(|(index, id)| (*id, shaper.plane.cell(index))).collect(),
        strokes: shaper.strokes.iter().map(|ends| ends.map(|end| shaper.plane.cell(end))).collect(),
    }))
}

/// The four orders that put one stroke wholly north, east, south or west of the other.
fn partings([a, b]: [Stroke; 2]) -> [Order; 4] {
    [(Axis::Col, a, b), (Axis::Col, b, a), (Axis::Row, a, b), (Axis::Row, b, a)]
        .map(|(axis, low, high)| (axis, [low[1], high[0]]))
}

impl Shaper<'_> {
    fn may_go_on(&self) -> Result<bool, RepairError> {
        self.watch.check().map(|()| self.steps + self.plane.steps() < self.budget)
    }

    /// Holds a tie, unless those before it forbid that or it is not worth the stretch.
    fn hold(&mut self, [from, to]: [usize; 2], tie: &Tie) {
        let (mark, stretch) = (self.plane.mark(), self.plane.stretch());
        let is_sure = tie.kind <= Kind::Diagonal;
        let link = Link::towards([from, to], tie.step, FAR).weighing(1 + i32::from(is_sure));
        if self.plane.take(link, 0).is_err() || !is_sure && self.plane.stretch() > stretch + TOLERATED {
            self.plane.undo(mark);
        } else if tie.kind.is_straight() {
            self.strokes.push(if tie.step.r + tie.step.c > 0 { [from, to] } else { [to, from] });
        }
        self.plane.commit();
    }

    fn require(&mut self, (axis, ends): Order) -> bool {
        self.plane[axis].require(ends, 1..=FAR, 0, 0).is_ok()
    }

    fn clashes(&mut self) -> Clashes {
        let (plane, mut clashes) = (&self.plane, Clashes::default());
        let nodes = (0..self.nodes).map(|node| (plane.cell(node), [node; 2]));
        let strokes = self.strokes.iter().flat_map(|&stroke| {
            between(plane.cell(stroke[0]), plane.cell(stroke[1])).map(move |cell| (cell, stroke))
        });
        let is_level = |[a, b]: Stroke| plane.cell(a).r == plane.cell(b).r;
        self.taken.clear();
        nodes.chain(strokes).for_each(|(cell, stroke)| {
            self.steps += 1;
            match *self.taken.entry(cell).or_insert(stroke) {
                other if other == stroke => {}
                other if other[0] == other[1] => clashes.overlaps.push([other, stroke]),
                other if is_level(other) != is_level(stroke) => clashes.crossings.push([other, stroke]),
                // Where two strokes run along each other, an end of one lies on the other too.
                _ => {}
            }
        });
        clashes.cost = plane.stretch()
            + OVERLAP * clashes.overlaps.len() as i64
            + CROSSING * clashes.crossings.len() as i64;
        clashes
    }

    /// Parts up to `most` overlaps, each in the cheapest way, and adds the orders that it took to `orders`.
    fn clear(
        &mut self,
        mut clashes: Clashes,
        most: usize,
        orders: &mut Vec<Order>,
    ) -> Result<Clashes, RepairError> {
        for _ in 0..most {
            let Some(&pair) = clashes.overlaps.first() else { break };
            let mut best: Option<(Order, Clashes)> = None;
            for order in partings(pair) {
                let mark = self.plane.mark();
                let may_win = |stretch| best.as_ref().is_none_or(|(_, best)| stretch < best.cost);
                if self.require(order) && may_win(self.plane.stretch()) {
                    let next = self.clashes();
                    best = if may_win(next.cost) { Some((order, next)) } else { best };
                }
                self.plane.undo(mark);
            }
            let (Some((order, next)), true) = (best, self.may_go_on()?) else { break };
            self.require(order);
            orders.push(order);
            clashes = next;
        }
        Ok(clashes)
    }

    fn uncross(&mut self, mut clashes: Clashes, patience: usize) -> Result<(), RepairError> {
        let mut tried = FxHashSet::default();
        for _ in 0..patience {
            let Some(&pair) = clashes.crossings.iter().find(|pair| tried.insert(**pair)) else { break };
            let mut best = Vec::new();
            for order in partings(pair) {
                let (mark, mut orders) = (self.plane.mark(), vec![order]);
                if self.may_go_on()? && self.require(order) && self.plane.stretch() < clashes.cost {
                    let next = self.clashes();
                    let next = self.clear(next, KNOCK_ON, &mut orders)?;
                    if next.overlaps.is_empty() && next.cost < clashes.cost {
                        (best, clashes) = (orders, next);
                    }
                }
                self.plane.undo(mark);
            }
            best.into_iter().for_each(|order| _ = self.require(order));
        }
        Ok(())
    }
}
