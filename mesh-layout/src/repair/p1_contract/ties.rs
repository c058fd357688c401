//! What each exit asks of the map.

use std::{cmp::Reverse, collections::BinaryHeap};

use mesh_core::{Cell, NodeId, Side, World};

use crate::{grid::Rect, repair::p1_contract::sides::lines_from};

/// The portals that have a direction: their key, that of their way back, their step and their rise.
const POINTING: [(&str, &str, Cell, i32); 6] = [
    ("NE", "SW", Cell::new(-1, 1), 0),
    ("SW", "NE", Cell::new(1, -1), 0),
    ("NW", "SE", Cell::new(-1, -1), 0),
    ("SE", "NW", Cell::new(1, 1), 0),
    ("U", "D", Cell::new(0, 0), 1),
    ("D", "U", Cell::new(0, 0), -1),
];

/// From the most trusted down. Where ties contradict each other, the later one gives way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A straight two-way link on a loop of four.
    Square,
    /// Any other link whose way back is on the opposite side.
    Straight,
    Diagonal,
    /// A link whose way back is at a right angle.
    Elbow,
    /// A link without a way back, into a side that nothing else uses.
    OneWay,
    OneWayDiagonal,
    /// A link that cannot be straight.
    Loose,
    Stairs,
    /// A one-way exit up or down.
    Drop,
    /// A portal without a direction.
    Door,
}

impl Kind {
    pub fn is_straight(self) -> bool {
        matches!(self, Self::Square | Self::Straight | Self::OneWay)
    }

    /// Whether it says on which side of one end the other lies.
    pub fn gives_shape(self) -> bool {
        self < Self::Loose
    }

    /// Whether it needs a line, and so both ends on one level.
    pub fn is_link(self) -> bool {
        self.is_straight() || matches!(self, Self::Elbow | Self::Loose)
    }
}

/// An exit with its way back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tie {
    pub from: NodeId,
    pub to: NodeId,
    pub kind: Kind,
    /// Which way `to` lies, as -1, 0 or 1 on each axis.
    pub step: Cell,
    /// How many levels higher `to` is.
    pub rise: i32,
}

/// The ties of a world, the most trusted first.
pub(crate) struct Ties {
    pub all: Vec<Tie>,
    /// Each node's ties, turned so that they start there.
    of_node: Vec<Vec<Tie>>,
}

impl Ties {
    pub fn of(world: &World) -> Self {
        let mut all = links(world);
        all.extend(portals(world));
        all.retain(|tie| world.plane(tie.from) == world.plane(tie.to));
        // Rooms are mostly numbered along their corridors, so a jump in the numbers is where a loop should give.
        all.sort_by_key(|tie| (tie.kind, tie.from.index().abs_diff(tie.to.index())));
        let squares = all.partition_point(|tie| tie.kind == Kind::Square);
        sort_by_growth(&mut all[..squares], world.len());
        let mut of_node = vec![Vec::new(); world.len()];
        for &tie in &all {
            let Tie { from, to, kind, step, rise } = tie;
            of_node[from.index()].push(tie);
            of_node[to.index()].push(Tie { from: to, to: from, kind, step: -step, rise: -rise });
        }
        Self { all, of_node }
    }

    pub fn from(&self, id: NodeId) -> &[Tie] {
        &self.of_node[id.index()]
    }
}

/// Sorts ties by a maximum cardinality search, which closes every square that it can before it goes further, so a
/// grid grows as a rectangle. Where its neighbours disagree on a node's cell, it takes the one nearest to that
/// rectangle, and the other ties go last. So a grid that wraps round is cut along straight seams.
fn sort_by_growth(ties: &mut [Tie], nodes: usize) {
    let mut neighbours = vec![Vec::new(); nodes];
    for tie in &*ties {
        neighbours[tie.from.index()].push((tie.to.index(), tie.step));
        neighbours[tie.to.index()].push((tie.from.index(), -tie.step));
    }
    let (mut grown, mut met): (Vec<Option<(usize, Cell)>>, _) = (vec![None; nodes], vec![0; nodes]);
    let (mut rank, mut extent) = (0, Rect::around(Cell::default(), 0));
    let mut queue = BinaryHeap::from_iter(ties.iter().map(|tie| (0, Reverse(tie.from.index()))));
    while let Some((_, Reverse(node))) = queue.pop() {
        if grown[node].is_none() {
            let offered = neighbours[node].iter().filter_map(|&(other, step)| Some(grown[other]?.1 - step));
            let cell = offered.min_by_key(|cell| extent.clamp(*cell).manhattan(*cell));
            let own = Rect::around(cell.unwrap_or_default(), 0);
            extent = if cell.is_some() { extent.union(own) } else { own };
            (grown[node], rank) = (Some((rank, own.min)), rank + 1);
            for &(other, _) in &neighbours[node] {
                met[other] += 1;
                queue.push((met[other], Reverse(other)));
            }
        }
    }
    ties.sort_by_key(|tie| {
        let [from, to] = [tie.from, tie.to].map(|id| grown[id.index()].unwrap_or_default());
        (to.1 - from.1 != tie.step, from.0.max(to.0))
    });
}

fn links(world: &World) -> Vec<Tie> {
    let both_ways = |id: NodeId, side: Side| {
        world[id].target(side).filter(|to| world[*to].target(side.opposite()) == Some(id))
    };
    let mut entered = vec![[false; 4]; world.len()];
    let mut ties = Vec::new();
    for (from, _) in world.nodes() {
        for (side, to, back) in lines_from(world, from) {
            let mut step = side.offset(1);
            let closes = |turn: Side| {
                let corner = both_ways(from, turn).and_then(|beside| both_ways(beside, side));
                corner.is_some() && corner == both_ways(to, turn)
            };
            let kind = match back {
                Some(back) if back == side => Kind::Loose,
                Some(back) if back != side.opposite() => {
                    step = step - back.offset(1);
                    Kind::Elbow
                }
                Some(_) if closes(side.turned(1)) || closes(side.turned(3)) => Kind::Square,
                Some(_) => Kind::Straight,
                None if world[to].link(side.opposite()).is_some() => Kind::Loose,
                None if std::mem::replace(&mut entered[to.index()][side as usize], true) => Kind::Loose,
                None => Kind::OneWay,
            };
            ties.push(Tie { from, to, kind, step, rise: 0 });
        }
    }
    ties
}

fn portals(world: &World) -> impl Iterator<Item = Tie> {
    world.portals().iter().filter(|portal| portal.from != portal.to).filter_map(|portal| {
        let (from, to) = (portal.from, portal.to);
        let Some(&(_, back, step, rise)) = POINTING.iter().find(|(key, ..)| portal.key == *key) else {
            return Some(Tie { from, to, kind: Kind::Door, step: Cell::default(), rise: 0 });
        };
        let two_way = world.portals_from(to).iter().any(|other| other.key == back && other.to == from);
        let kind = match (rise, two_way) {
            (_, true) if to < from => return None,
            (0, true) => Kind::Diagonal,
            (0, false) => Kind::OneWayDiagonal,
            (_, true) => Kind::Stairs,
            (_, false) => Kind::Drop,
        };
        Some(Tie { from, to, kind, step, rise })
    })
}
