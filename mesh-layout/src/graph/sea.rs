//! What it costs to stand on water.

use mesh_core::{Cell, Land, Side, World};

use super::{Kind, Node, node::JUNCTION_COST};
use crate::grid::Rect;

/// So a road goes round water if that takes fewer than four junctions for every three.
const JUNCTION: i64 = JUNCTION_COST / 3;

/// What a place costs in the cell next to the shore, and further out. It grows with the distance, which leads the
/// search to land.
const SHALLOWS: i64 = JUNCTION_COST / 2;
const OFFSHORE: i64 = JUNCTION_COST * 3 / 2;
const PER_CELL: i64 = JUNCTION_COST / 10;
const FURTHEST: i32 = 40;

#[derive(Debug)]
pub(crate) struct Sea {
    land: Land,
    /// For each sample of the mask, the rows and columns of samples to the nearest land.
    distances: Vec<u16>,
    /// For each node of the world, whether it keeps to land. A junction made by hand may be a sea crossing.
    keeps_to_land: Vec<bool>,
}

impl Sea {
    /// The sea of a world that has land. Land is only a preference, so a damaged mask counts as none.
    pub fn of(world: &World) -> Option<Self> {
        let mut geography = world.geography().ok()?;
        let land = geography.land.take()?;
        let samples = Rect { min: Cell::default(), max: land.size() - Cell::new(1, 1) };
        let mut distances =
            Vec::from_iter(samples.cells().map(|at| if land.is_land_at(at) { 0 } else { u16::MAX }));
        // The two passes of a city-block distance transform. The second is the first on the reversed mask.
        let columns = land.size().c as usize;
        for _ in 0..2 {
            for at in 0..distances.len() {
                let earlier = [at.checked_sub(columns), (at % columns > 0).then(|| at - 1)];
                let nearest = earlier.into_iter().flatten().map(|other| distances[other].saturating_add(1));
                distances[at] = nearest.fold(distances[at], u16::min);
            }
            distances.reverse();
        }
        let keeps_to_land =
            world.nodes().map(|(_, node)| !node.is_junction() && !geography.is_of_the_sea(node)).collect();
        Some(Self { land, distances, keeps_to_land })
    }

    /// About how many cells it is to land.
    #[inline]
    pub fn distance(&self, cell: Cell) -> i32 {
        let Cell { r, c } = self.land.sample(cell);
        i32::from(self.distances[(r * self.land.size().c + c) as usize]).saturating_mul(self.land.step())
    }

    pub fn covers(&self, cell: Cell) -> bool {
        self.distance(cell) > 0
    }

    #[inline]
    pub fn junction_cost(&self, cell: Cell) -> i64 {
        JUNCTION * i64::from(self.covers(cell))
    }

    /// What a node would cost on this cell. A pinned place has no choice.
    #[inline]
    pub fn cost(&self, node: &Node, cell: Cell) -> i64 {
        let keeps_to_land = || node.origin.is_some_and(|id| self.keeps_to_land[id.index()]);
        match node.kind {
            Kind::Junction | Kind::Stub => self.junction_cost(cell),
            Kind::Place if !node.confined && keeps_to_land() => match self.distance(cell) {
                0 => 0,
                1 => SHALLOWS,
                cells => OFFSHORE + PER_CELL * i64::from(cells.min(FURTHEST)),
            },
            _ => 0,
        }
    }

    /// The nearest land, or as far towards it as the mask leads.
    pub fn shore(&self, cell: Cell) -> Cell {
        let nearer = |at: &Cell| {
            let around = Side::ALL.map(|side| *at + side.offset(self.land.step()));
            around.into_iter().find(|next| self.distance(*next) < self.distance(*at))
        };
        std::iter::successors(Some(cell), nearer).last().unwrap_or(cell)
    }
}
