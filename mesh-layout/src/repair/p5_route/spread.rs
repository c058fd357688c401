//! Making room by force: moving the nodes around a fault apart.

use std::collections::VecDeque;

use mesh_core::Cell;
use rustc_hash::FxHashMap;

use crate::{
    graph::{Kind, NodeIndex},
    grid::Rect,
    repair::search::Search,
};

/// How many nodes around a fault are spread at first, at least. Each round takes four times as many.
const FIRST_CROWD: usize = 1000;

/// For this many rounds, places without a fault stay on their authors' cells.
const ROUNDS_KEEPING_CELLS: u32 = 2;

impl Search<'_> {
    /// Doubles the rows and columns that hold some faults, for all the nodes around them.
    pub(crate) fn spread(&mut self, faulty: &[NodeIndex], round: u32) {
        let most = (FIRST_CROWD + 100 * faulty.len()) << (2 * round);
        let board = &self.board;
        let size = 2 * (board.constraints.gap + 1);
        let bin = |vertex: NodeIndex| Cell::from_fn(|axis| board[vertex].cell[axis].div_euclid(size));
        // Long roads would tie every town to every other, and they are simply routed again.
        let mut bins: FxHashMap<Cell, Vec<NodeIndex>> = FxHashMap::default();
        for vertex in board
            .vertices()
            .filter(|vertex| !board[*vertex].runs_straight() || faulty.binary_search(vertex).is_ok())
        {
            bins.entry(bin(vertex)).or_default().push(vertex);
        }
        let mut crowds = Vec::new();
        for &seed in faulty {
            let (mut crowd, mut queue) = (Vec::new(), VecDeque::from([bin(seed)]));
            while let Some(at) = queue.pop_front().filter(|_| crowd.len() < most) {
                let Some(vertices) = bins.remove(&at) else { continue };
                crowd.extend(vertices);
                queue.extend((0..9).map(|step| at + Cell::new(step / 3 - 1, step % 3 - 1)));
            }
            let trouble = crowd
                .iter()
                .filter(|vertex| faulty.binary_search(vertex).is_ok())
                .map(|vertex| Rect::around(board[*vertex].cell, 0));
            crowds.extend(
                trouble
                    .reduce(Rect::union)
                    .map(|band| (crowd, band.grown((board.constraints.gap * 2) << round))),
            );
        }
        for (crowd, band) in crowds {
            for vertex in crowd {
                let node = self.board[vertex];
                // The author's cells are given up last.
                let stays = round < ROUNDS_KEEPING_CELLS
                    && node.home == Some(node.cell)
                    && faulty.binary_search(&vertex).is_err();
                if node.kind != Kind::Spare && !stays {
                    let outward = band.clamp(node.cell) - band.centre();
                    self.board.lift(vertex).cell =
                        self.board.constraints.range(&node).clamp(node.cell + outward);
                    self.board.rip_around(vertex);
                }
            }
        }
        self.board.settle();
        self.board.commit();
    }
}
