//! Where the nodes stand while they are being moved, and which cells are taken.

use mesh_core::{Cell, Change, Node, NodeId, Side, World, views};
use rustc_hash::FxHashMap;

use crate::{
    grid::{Rect, between, scaled},
    repair::p1_contract::ties::{Tie, Ties},
};

/// Longer lines are not looked along. Whatever then lands on one makes it bend.
const LONGEST_LINE: u32 = 400;
/// Costs, in cells of length.
const BENT: u32 = 16;
const CROSSING: u32 = 6;

pub(crate) struct Plot<'a> {
    pub world: &'a World,
    pub ties: &'a Ties,
    pub levels: Vec<i32>,
    cells: Vec<Option<Cell>>,
    nodes: FxHashMap<(i32, Cell), NodeId>,
    /// The cells that lines pass over, with the ends of one such line.
    lines: FxHashMap<(i32, Cell), [NodeId; 2]>,
}

impl<'a> Plot<'a> {
    pub fn new(world: &'a World, ties: &'a Ties, levels: Vec<i32>) -> Self {
        let (nodes, lines) = Default::default();
        Self { world, ties, levels, cells: vec![None; world.len()], nodes, lines }
    }

    /// The world's nodes where they stand. Of those that share a cell, the first is its occupant.
    pub fn of(world: &'a World, ties: &'a Ties, levels: Vec<i32>) -> Self {
        let mut plot = Self::new(world, ties, levels);
        world
            .nodes()
            .filter_map(|(id, node)| Some((id, node.cell()?)))
            .for_each(|(id, cell)| plot.put(id, cell));
        plot.paint_sound_lines();
        plot
    }

    pub fn paint_sound_lines(&mut self) {
        for line in views::lines(self.world) {
            let ends = [line.from, line.to.unwrap_or(line.from)];
            if ends.iter().all(|id| self.stays(*id)) {
                line.course(self.world).windows(2).for_each(|leg| self.paint(ends, [leg[0], leg[1]]));
                self.lines.extend(
                    line.corners.iter().map(|corner| ((self.levels[line.from.index()], *corner), ends)),
                );
            }
        }
    }

    fn stays(&self, id: NodeId) -> bool {
        (self.cell(id), self.levels[id.index()]) == (self.world[id].cell(), self.world[id].level())
    }

    pub fn cell(&self, id: NodeId) -> Option<Cell> {
        self.cells[id.index()]
    }

    pub fn extent(&self) -> Option<Rect> {
        Rect::enclosing(self.cells.iter().flatten().copied())
    }

    /// The node in a cell of the level that `beside` is on.
    pub fn occupant(&self, beside: NodeId, cell: Cell) -> Option<NodeId> {
        self.nodes.get(&(self.levels[beside.index()], cell)).copied()
    }

    /// Whether a cell holds no node, and no line but those of `id`.
    pub fn is_free(&self, id: NodeId, cell: Cell) -> bool {
        let line = || self.lines.get(&(self.levels[id.index()], cell));
        self.occupant(id, cell).is_none() && line().is_none_or(|ends| ends.contains(&id))
    }

    pub fn put(&mut self, id: NodeId, cell: Cell) {
        self.lift(id);
        self.cells[id.index()] = Some(cell);
        self.nodes.entry((self.levels[id.index()], cell)).or_insert(id);
    }

    pub fn lift(&mut self, id: NodeId) {
        if let Some(cell) = self.cells[id.index()].take().filter(|cell| self.occupant(id, *cell) == Some(id))
        {
            self.nodes.remove(&(self.levels[id.index()], cell));
        }
    }

    pub fn paint(&mut self, ends: [NodeId; 2], [from, to]: [Cell; 2]) {
        let level = self.levels[ends[0].index()];
        if from.manhattan(to) <= LONGEST_LINE {
            self.lines.extend(between(from, to).map(|cell| ((level, cell), ends)));
        }
    }

    /// Forgets which cells are taken, so that an island can be built on empty ground.
    pub fn clear_ground(&mut self) {
        (self.nodes, self.lines) = Default::default();
    }

    /// Whether a tie that starts at `from` runs straight to its other end, past no node.
    pub fn is_straight(&self, tie: &Tie, from: Cell) -> bool {
        self.cell(tie.to).is_some_and(|to| {
            let is_clear = || between(from, to).all(|cell| self.occupant(tie.from, cell).is_none());
            Side::towards(to - from).is_some_and(|side| side.offset(1) == tie.step)
                && (from.manhattan(to) > LONGEST_LINE || is_clear())
        })
    }

    /// What a tie costs if it starts at `from`, and should be `pitch` cells long. It is free until both ends stand.
    pub fn cost(&self, tie: &Tie, from: Cell, pitch: i32) -> u32 {
        let Some(to) = self.cell(tie.to) else { return 0 };
        let detour = (from + scaled(tie.step, pitch)).manhattan(to);
        if !tie.kind.is_straight() {
            detour
        } else if detour <= LONGEST_LINE && self.is_straight(tie, from) {
            detour + CROSSING * between(from, to).filter(|cell| !self.is_free(tie.from, *cell)).count() as u32
        } else {
            detour + BENT
        }
    }

    /// The moves that this plot stands for. A line loses its bends when one of its ends moves.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (id, node) in self.world.nodes() {
            let bends = |side| {
                let stays = self.stays(id) && node.target(side).is_none_or(|to| self.stays(to));
                if stays { node.bends(side).to_vec() } else { Vec::new() }
            };
            let level = self.cell(id).map_or(0, |_| self.levels[id.index()]);
            restate(node, (self.cell(id), level), bends, &mut changes);
        }
        changes
    }
}

/// Adds the changes that give a node this cell, level and bends.
pub(crate) fn restate(
    old: &Node,
    (cell, level): (Option<Cell>, i32),
    bends: impl Fn(Side) -> Vec<Cell>,
    changes: &mut Vec<Change>,
) {
    let node = || old.code().clone();
    changes.extend((old.cell() != cell).then(|| Change::Move { node: node(), from: old.cell(), to: cell }));
    changes.extend((old.level() != level).then(|| Change::Level {
        node: node(),
        from: old.level(),
        to: level,
    }));
    for (side, to) in Side::ALL.map(|side| (side, bends(side))) {
        if old.bends(side) != to {
            changes.push(Change::Bends { node: node(), side, from: old.bends(side).to_vec(), to });
        }
    }
}
