//! The docker: the cheapest offset at which a rigid piece has room.
//!
//! Offsets in line with the node that the piece is to join come first, and then the nearest vacancies. What
//! has room and what it costs is for the [`Ground`] to say, and is all that the two rule sets differ in.

use mesh_core::Cell;

use crate::grid::{Rect, Search, Vacancies};

/// A way to set a piece down: its offset, and the link that it gets there, if any.
#[derive(Clone, Copy, Debug)]
pub(super) struct Docking<J> {
    pub offset: Cell,
    pub joint: Option<J>,
}

impl<J> Docking<J> {
    pub fn at(offset: Cell) -> Self {
        Self { offset, joint: None }
    }
}

/// What is there already, as one piece sees it.
pub(super) trait Ground {
    /// What it has to know of each cell that the piece covers.
    type Cover: Copy;
    type Joint: Copy;

    /// Whether the piece may cover this cell.
    fn admits(&self, cell: Cell, cover: Self::Cover, docking: Docking<Self::Joint>) -> bool;

    /// Whether a docking might have room and cost less than `best`. A quick no spares the full test.
    fn is_promising(&self, _: Docking<Self::Joint>, _best: i64) -> bool {
        true
    }

    fn cost(&self, docking: Docking<Self::Joint>) -> i64;
}

/// The cells that a piece covers.
pub(super) struct Footprint<C> {
    cells: Vec<(Cell, C)>,
    pub extent: Rect,
}

impl<C: Copy> Footprint<C> {
    pub fn new(cells: impl Iterator<Item = (Cell, C)>) -> Self {
        let cells = Vec::from_iter(cells);
        Self { extent: Rect::enclosing(cells.iter().map(|(cell, _)| *cell)).unwrap_or_default(), cells }
    }

    /// Equal for pieces of about the same height and width, which find room in about the same places.
    pub fn class(&self) -> u32 {
        let Cell { r, c } = self.extent.span();
        r.leading_zeros() << 8 | c.leading_zeros()
    }

    pub fn fits<G: Ground<Cover = C>>(&mut self, ground: &G, docking: Docking<G::Joint>) -> bool {
        let taken = |(cell, cover): &(Cell, C)| !ground.admits(*cell + docking.offset, *cover, docking);
        // The cell that failed last is likely to fail again one step on, so it is asked first.
        self.cells.iter().position(taken).inspect(|index| self.cells.swap(0, *index)).is_none()
    }

    /// The cheapest of the first `choices` candidates that are promising and fit, with its cost.
    pub fn dock<G: Ground<Cover = C>>(
        &mut self,
        ground: &G,
        candidates: impl Iterator<Item = Docking<G::Joint>>,
        mut choices: usize,
    ) -> Option<(i64, Docking<G::Joint>)> {
        let (mut least, mut best) = (i64::MAX, None);
        for docking in candidates {
            if ground.is_promising(docking, least) && self.fits(ground, docking) {
                let cost = ground.cost(docking);
                if cost < least {
                    (least, best) = (cost, Some(docking));
                }
                choices -= 1;
                if choices == 0 || cost == 0 {
                    break;
                }
            }
        }
        Some((least, best?))
    }

    /// The cheapest of the `choices` nearest vacancies. The search is for the cell of the piece's centre.
    pub fn dock_near<G: Ground<Cover = C>>(
        &mut self,
        ground: &G,
        vacancies: &mut Vacancies,
        search: Search,
        choices: usize,
    ) -> Option<(i64, Docking<G::Joint>)> {
        let centre = self.extent.centre();
        let found = vacancies.nearest(Search { class: self.class(), ..search }, choices, |cell| {
            let docking = Docking::at(cell - centre);
            ground.is_promising(docking, i64::MAX) && self.fits(ground, docking)
        });
        let dockings = found.into_iter().map(|cell| Docking::at(cell - centre));
        dockings.map(|docking| (ground.cost(docking), docking)).min_by_key(|(cost, _)| *cost)
    }
}
