//! Making room by force: moving the nodes around a fault apart.

use std::collections::VecDeque;

use mesh_core::Cell;
use rustc_hash::FxHashMap;

use crate::{
    graph::{Kind, Spot},
    grid::Rect,
    repair::search::Search,
};

/// How many nodes around a fault are spread at first, at least. Each round takes four times as many.
const FIRST_CROWD: usize = 1000;

/// For this many rounds, places without a fault stay on their authors' cells.
const HOMELY_ROUNDS: u32 = 2;

impl Search<'_> {
    /// Doubles the rows and columns that hold some faults, for all the nodes around them.
    pub(crate) fn spread(&mut self, faulty: &[Spot], round: u32) {
        let most = (FIRST_CROWD + 100 * faulty.len()) << (2 * round);
        let board = &self.board;
        let size = 2 * (board.terms.gap + 1);
        let lot = |spot: Spot| Cell::from_fn(|axis| board[spot].cell[axis].div_euclid(size));
        // Long roads would tie every town to every other, and they are simply routed again.
        let mut lots: FxHashMap<Cell, Vec<Spot>> = FxHashMap::default();
        for spot in
            board.spots().filter(|spot| !board[*spot].runs_straight() || faulty.binary_search(spot).is_ok())
        {
            lots.entry(lot(spot)).or_default().push(spot);
        }
        let mut crowds = Vec::new();
        for &seed in faulty {
            let (mut crowd, mut queue) = (Vec::new(), VecDeque::from([lot(seed)]));
            while let Some(at) = queue.pop_front().filter(|_| crowd.len() < most) {
                let Some(spots) = lots.remove(&at) else { continue };
                crowd.extend(spots);
                queue.extend((0..9).map(|step| at + Cell::new(step / 3 - 1, step % 3 - 1)));
            }
            let trouble = crowd
                .iter()
                .filter(|spot| faulty.binary_search(spot).is_ok())
                .map(|spot| Rect::around(board[*spot].cell, 0));
            crowds.extend(
                trouble.reduce(Rect::union).map(|band| (crowd, band.grown((board.terms.gap * 2) << round))),
            );
        }
        for (crowd, band) in crowds {
            for spot in crowd {
                let node = self.board[spot];
                // The author's cells are given up last.
                let stays = round < HOMELY_ROUNDS
                    && node.home == Some(node.cell)
                    && faulty.binary_search(&spot).is_err();
                if node.kind != Kind::Spare && !stays {
                    let outward = band.clamp(node.cell) - band.centre();
                    self.board.lift(spot).cell = self.board.terms.range(&node).clamp(node.cell + outward);
                    self.board.rip_around(spot);
                }
            }
        }
        self.board.settle();
        self.board.commit();
    }
}
