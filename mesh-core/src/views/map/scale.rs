//! Where each row or column falls on the sheet. The order of lines is kept, so straight links stay straight.

use crate::{Axis, Cell};

/// An empty band of more cells than this is cut short.
pub const LONGEST_BAND: u32 = 24;
/// The pixels for a cell in a map too large for any more.
const SMALLEST_CELL: f64 = 11.0;
/// A map keeps to about this many pixels, where crowding allows.
const COMFORTABLE_SPAN: f64 = 3200.0;
/// A map at a true scale is about this many pixels across, with no more than this many for a cell.
const EVEN_SPAN: f64 = 2000.0;
const LARGEST_EVEN_CELL: f64 = 32.0;
/// Places further apart than this many cells leave room for a label at any scale.
const NEIGHBOURLY: i32 = 8;

pub struct Scale {
    /// The coordinates in use, ascending.
    lines: Vec<i32>,
    pixels: Vec<f64>,
    is_even: bool,
}

impl Scale {
    /// Spaces the lines of `cells` evenly, then spreads them until neighbours among `labelled` are `room`
    /// pixels apart. The first line is at pixel zero.
    pub fn new(axis: Axis, cells: &[Cell], labelled: &[Cell], unit: f64, room: f64) -> Self {
        let lines = lines(axis, cells);
        let mut gaps: Vec<f64> = lines.windows(2).map(|pair| drawn_cells(pair) * unit).collect();
        let position = |line| lines.partition_point(|other| *other < line);
        for (from, to) in neighbours(axis, labelled) {
            let between = &mut gaps[position(from)..position(to)];
            let stretch = (room / between.iter().sum::<f64>()).max(1.0);
            between.iter_mut().for_each(|gap| *gap *= stretch);
        }
        let mut pixels = vec![0.0];
        for gap in gaps {
            pixels.push(pixels[pixels.len() - 1] + gap.round());
        }
        Self { lines, pixels, is_even: false }
    }

    /// Every line from `first` to `last` at the same distance.
    pub fn even([first, last]: [i32; 2], unit: f64) -> Self {
        Self { lines: vec![first, last], pixels: vec![0.0, f64::from(last - first) * unit], is_even: true }
    }

    /// The pixels for a cell of a map at a true scale that is this many cells across.
    pub fn even_unit(cells: i32) -> f64 {
        (EVEN_SPAN / f64::from(cells)).clamp(SMALLEST_CELL, LARGEST_EVEN_CELL).round()
    }

    /// The pixels for a cell that give typical neighbours `room`, or fewer if the map would be unwieldy.
    pub fn unit(axis: Axis, cells: &[Cell], labelled: &[Cell], room: f64) -> f64 {
        let pairs = neighbours(axis, labelled);
        let typical = pairs.get(pairs.len() / 2).map_or(4, |(from, to)| to - from);
        let span: f64 = lines(axis, cells).windows(2).map(drawn_cells).sum();
        (room / f64::from(typical)).min(COMFORTABLE_SPAN / span.max(1.0)).max(SMALLEST_CELL)
    }

    pub fn span(&self) -> f64 {
        self.pixels[self.pixels.len() - 1]
    }

    /// The pixel of a coordinate, which need not be in use. One off the map is taken to its edge.
    pub fn pixel(&self, line: i32) -> f64 {
        match self.lines.partition_point(|other| *other < line) {
            0 => 0.0,
            next if next == self.lines.len() => self.span(),
            next => {
                let share =
                    f64::from(self.lines[next] - line) / f64::from(self.lines[next] - self.lines[next - 1]);
                self.pixels[next] - share * (self.pixels[next] - self.pixels[next - 1])
            }
        }
    }

    /// The first and last coordinate of each stretch between the bands that are cut short.
    pub fn stretches(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        self.lines
            .chunk_by(|a, b| self.is_even || a.abs_diff(*b) <= LONGEST_BAND)
            .map(|run| (run[0], run[run.len() - 1]))
    }
}

fn lines(axis: Axis, cells: &[Cell]) -> Vec<i32> {
    let mut lines: Vec<i32> = cells.iter().map(|cell| cell[axis]).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}

fn drawn_cells(pair: &[i32]) -> f64 {
    let cells = pair[0].abs_diff(pair[1]);
    f64::from(if cells > LONGEST_BAND { LONGEST_BAND / 2 } else { cells })
}

/// The coordinates of cells that follow each other closely along `axis`, the closest first.
fn neighbours(axis: Axis, cells: &[Cell]) -> Vec<(i32, i32)> {
    let mut sorted: Vec<(i32, i32)> = cells.iter().map(|cell| (cell[axis.other()], cell[axis])).collect();
    sorted.sort_unstable();
    let in_line = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| (pair[0].1, pair[1].1));
    let mut pairs: Vec<_> = in_line.filter(|(from, to)| (1..=NEIGHBOURLY).contains(&(to - from))).collect();
    pairs.sort_by_key(|(from, to)| to - from);
    pairs
}
