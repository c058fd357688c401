//! The rows, or the columns, of an area: how many classes hold each cell, and what sharing it costs.

use std::ops::Range;

/// What sharing a cell costs before the search has raised it.
const WEIGHT: u16 = 2;

#[derive(Clone, Copy)]
struct Square {
    /// The exclusive or of the classes on it, which names one that is alone.
    holders: u32,
    count: u16,
    weight: u16,
}

pub(super) struct Lines {
    length: usize,
    squares: Vec<Square>,
    /// The squares that weigh more than at first.
    raised: Vec<usize>,
}

impl Lines {
    pub fn new(lines: i32, length: i32) -> Self {
        let empty = Square { holders: 0, count: 0, weight: WEIGHT };
        Self {
            length: length as usize,
            squares: vec![empty; lines as usize * length as usize],
            raised: Vec::new(),
        }
    }

    #[inline]
    fn slots(&self, line: i32, span: Range<i32>) -> Range<usize> {
        let start = line as usize * self.length;
        start + span.start as usize..start + span.end as usize
    }

    /// What a class pays for these cells, which it holds already or would enter.
    #[inline]
    pub fn price(&self, line: i32, span: Range<i32>, holds: bool) -> i32 {
        let price = |square: &Square| i32::from(square.weight) * (i32::from(square.count) - i32::from(holds));
        self.squares[self.slots(line, span)].iter().map(price).fold(0, i32::saturating_add)
    }

    /// Gives cells to a class, and calls `meet` for each that is taken, with its holder if it has only one.
    #[inline]
    pub fn enter(&mut self, class: u32, line: i32, span: Range<i32>, mut meet: impl FnMut(Option<u32>)) {
        let slots = self.slots(line, span);
        for square in &mut self.squares[slots] {
            if square.count > 0 {
                meet((square.count == 1).then_some(square.holders));
            }
            (square.holders, square.count) = (square.holders ^ class, square.count + 1);
        }
    }

    #[inline]
    pub fn leave(&mut self, class: u32, line: i32, span: Range<i32>) {
        let slots = self.slots(line, span);
        for square in &mut self.squares[slots] {
            (square.holders, square.count) = (square.holders ^ class, square.count - 1);
        }
    }

    /// Makes the shared cells among these dearer.
    #[inline]
    pub fn raise(&mut self, line: i32, span: Range<i32>) {
        for slot in self.slots(line, span) {
            let square = &mut self.squares[slot];
            if square.count > 1 && square.weight < 1 << 10 {
                self.raised.extend((square.weight == WEIGHT).then_some(slot));
                square.weight += 1;
            }
        }
    }

    pub fn decay(&mut self) {
        self.raised.retain(|slot| {
            let weight = &mut self.squares[*slot].weight;
            *weight -= (*weight - WEIGHT).div_ceil(4);
            *weight > WEIGHT
        });
    }
}
