//! Which cells are land.

use serde::{Deserialize, Serialize};

use super::Cell;
use crate::limits;

/// A mask of the land under the grid, which [geo-seeding](super::Geography) keeps with a world.
///
/// It samples every `step`th row and column. A cell is as its nearest sample is, even beyond the mask's edge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Land {
    origin: Cell,
    step: i32,
    columns: u32,
    /// For each row, the columns at which sea turns to land or back, ascending. A row starts as sea.
    rows: Vec<Vec<u32>>,
}

/// The run lengths of each row, of sea and land in turn, as in `"3 2/0 5"`. The last run of a row is left out.
#[derive(Serialize, Deserialize)]
struct Stored {
    origin: Cell,
    step: i32,
    columns: u32,
    runs: String,
}

impl Land {
    /// The mask whose first sample is at `origin`, from its rows of samples. `true` is land.
    #[doc(hidden)]
    pub fn new(origin: Cell, step: i32, samples: &[Vec<bool>]) -> Self {
        let shores = |row: &Vec<bool>| {
            let turns = (0..).zip([&false].into_iter().chain(row).zip(row));
            turns.filter(|(_, (before, here))| before != here).map(|(column, _)| column).collect()
        };
        let columns = samples.first().map_or(0, Vec::len) as u32;
        Self { origin, step, columns, rows: samples.iter().map(shores).collect() }
    }

    /// Whether a cell is on land.
    pub fn contains(&self, cell: Cell) -> bool {
        self.is_land_at(self.sample(cell))
    }

    /// The cells of the first and the last sample.
    pub fn bounds(&self) -> [Cell; 2] {
        let size = self.size();
        [self.origin, self.origin + Cell::from_fn(|axis| (size[axis] - 1) * self.step)]
    }

    /// The rows or columns from one sample to the next.
    pub fn step(&self) -> i32 {
        self.step
    }

    /// How many rows and columns of samples there are.
    #[doc(hidden)]
    pub fn size(&self) -> Cell {
        Cell::new(self.rows.len() as i32, self.columns as i32)
    }

    /// The position among the samples of the one that is nearest to a cell.
    #[doc(hidden)]
    #[inline]
    pub fn sample(&self, cell: Cell) -> Cell {
        let size = self.size();
        Cell::from_fn(|axis| {
            let offset = cell[axis].saturating_sub(self.origin[axis]).saturating_add(self.step / 2);
            (offset / self.step).clamp(0, size[axis] - 1)
        })
    }

    #[doc(hidden)]
    pub fn is_land_at(&self, sample: Cell) -> bool {
        self.rows[sample.r as usize].partition_point(|shore| *shore <= sample.c as u32) % 2 == 1
    }
}

impl From<Land> for Stored {
    fn from(Land { origin, step, columns, rows }: Land) -> Self {
        let runs = |shores: &Vec<u32>| {
            let starts = [&0].into_iter().chain(shores);
            Vec::from_iter(starts.zip(shores).map(|(start, end)| (end - start).to_string())).join(" ")
        };
        Self { origin, step, columns, runs: Vec::from_iter(rows.iter().map(runs)).join("/") }
    }
}

impl TryFrom<Stored> for Land {
    type Error = &'static str;

    fn try_from(Stored { origin, step, columns, runs }: Stored) -> Result<Self, Self::Error> {
        let shores = |row: &str| {
            let mut column = 0_u32;
            let shore = |run: &str| {
                column = column.checked_add(run.parse().ok()?).filter(|column| *column <= columns)?;
                Some(column)
            };
            row.split_whitespace().map(shore).collect::<Option<Vec<u32>>>()
        };
        let rows = runs.split('/').map(shores).collect::<Option<Vec<_>>>();
        let rows = rows.ok_or("the land's runs are no lengths within its columns")?;
        let (samples, far) = (rows.len().max(columns as usize), limits::MAX_COORDINATE as u64);
        let fits = (1..=limits::MAX_LAND_SAMPLES).contains(&samples)
            && columns > 0
            && step > 0
            && samples as u64 * step as u64 <= 4 * far
            && u64::from(origin.chebyshev(Cell::default())) <= 2 * far;
        fits.then_some(Self { origin, step, columns, rows }).ok_or("the land's size is out of range")
    }
}
