//! Difference constraints along one axis: positions that keep every distance asked of them, with the least
//! weighted length.
//!
//! That is the dual of a minimum-cost flow, kept optimal by the primal-dual method. An arc carries flow only
//! while it is at one of its limits, and each new arc is worked in by moving points or by sending flow round
//! a cycle. With no weights there is no flow, and this is incremental negative-cycle detection.
//!
//! Points held at distance 0 are a row or column class. Absolute bounds are arcs from an origin that never
//! moves. An edit takes time in proportion to the points that it moves, or that refute it.

mod shift;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use shift::{Frontier, Path};

/// A distance that stands for no limit.
pub(crate) const FAR: i32 = 1 << 29;
const END: u32 = u32::MAX;
const UNLIMITED: i32 = i32::MAX;

/// The labels of constraints that cannot all hold: a negative cycle, with the refused constraint first.
pub(crate) type Cycle = Vec<u32>;

/// `ends[1]` lies from `min` to `max` beyond `ends[0]`.
#[derive(Clone, Copy)]
struct Arc {
    ends: [u32; 2],
    /// The next arc that has the same point at that end.
    next: [u32; 2],
    min: i32,
    max: i32,
    weight: i32,
    /// Positive only at `min`, and negative only at `max`.
    flow: i32,
    /// The labels of `min` and `max`.
    labels: [u32; 2],
}

#[derive(Clone, Copy)]
struct Point {
    position: i32,
    /// What the stretch gains when this point rises by one.
    gradient: i32,
    /// The first arc that starts here and the first that ends here.
    first: [u32; 2],
}

#[derive(Clone, Copy)]
enum Edit {
    Moved { point: u32, by: i32 },
    Sent { arc: u32, flow: i32 },
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    edits: usize,
    arcs: usize,
    stretch: i64,
}

#[derive(Clone)]
pub(crate) struct AxisConstraints {
    /// The last is the origin.
    points: Vec<Point>,
    arcs: Vec<Arc>,
    journal: Vec<Edit>,
    stretch: i64,
    steps: u64,
    /// The searches for what falls and what rises, kept for their buffers.
    frontiers: [Frontier; 2],
}

impl AxisConstraints {
    /// Points at these positions, which they leave only when a constraint or a weight asks it.
    pub fn new(positions: impl IntoIterator<Item = i32>) -> Self {
        let point = |position| Point { position, gradient: 0, first: [END; 2] };
        let points: Vec<Point> = positions.into_iter().chain([0]).map(point).collect();
        let frontiers = [Frontier::new(points.len()), Frontier::new(points.len())];
        Self { points, arcs: Vec::new(), journal: Vec::new(), stretch: 0, steps: 0, frontiers }
    }

    /// The point that stays at 0. A distance from it is an absolute bound.
    pub fn origin(&self) -> usize {
        self.points.len() - 1
    }

    #[inline]
    pub fn position(&self, point: usize) -> i32 {
        self.points[point].position
    }

    /// The weighted length that the arcs have beyond their least.
    pub fn stretch(&self) -> i64 {
        self.stretch
    }

    /// The work done so far, in constraints offered and arcs looked at. Undoing does not lower it.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn mark(&self) -> Mark {
        Mark { edits: self.journal.len(), arcs: self.arcs.len(), stretch: self.stretch }
    }

    /// Takes back every constraint and move since the mark.
    pub fn undo(&mut self, mark: Mark) {
        for edit in self.journal.drain(mark.edits..) {
            match edit {
                Edit::Moved { point, by } => self.points[point as usize].position -= by,
                Edit::Sent { arc, flow } => self.arcs[arc as usize].flow -= flow,
            }
        }
        for arc in self.arcs.drain(mark.arcs..).rev() {
            for (end, gradient) in [(0, -arc.weight), (1, arc.weight)] {
                let point = &mut self.points[arc.ends[end] as usize];
                point.first[end] = arc.next[end];
                point.gradient -= gradient;
            }
        }
        self.stretch = mark.stretch;
    }

    /// Frees the journal. Earlier marks are of no more use.
    pub fn commit(&mut self) {
        self.journal.clear();
    }

    /// Keeps `high` this far beyond `low`, each step above the least costing `weight`.
    ///
    /// # Errors
    /// If the constraints so far forbid it. Nothing has changed then.
    pub fn require(
        &mut self,
        ends: [usize; 2],
        distance: RangeInclusive<i32>,
        weight: i32,
        label: u32,
    ) -> Result<(), Cycle> {
        self.require_limits(ends, distance, weight, [label; 2])
    }

    /// The same with a label for each limit, so that a cycle tells which of them is to blame.
    pub fn require_limits(
        &mut self,
        [low, high]: [usize; 2],
        distance: RangeInclusive<i32>,
        weight: i32,
        labels: [u32; 2],
    ) -> Result<(), Cycle> {
        let (min, max) = distance.into_inner();
        self.steps += 1;
        if min > max || low == high && (min > 0 || max < 0) {
            return Err(if labels[0] == labels[1] { vec![labels[0]] } else { labels.to_vec() });
        }
        let (start, mut flow) = (self.mark(), weight);
        loop {
            // First into range, whatever that costs. Then to the limit that its flow calls for.
            let length = self.position(high) - self.position(low);
            let (change, most) = match length.clamp(min, max) - length {
                0 if flow > 0 && low != high => (min - length, flow),
                0 if flow < 0 => (max - length, -flow),
                change => (change, UNLIMITED),
            };
            if change == 0 {
                break;
            }
            let ends = if change > 0 { [low, high] } else { [high, low] };
            let Some(path) = self.shift(ends, change.abs(), most == UNLIMITED) else { continue };
            let amount = self.capacity(path).min(most);
            if amount == UNLIMITED {
                let label =
                    |(arc, shrinks): (u32, bool)| self.arcs[arc as usize].labels[usize::from(!shrinks)];
                let refused = labels[usize::from(change < 0)];
                let cycle = [refused].into_iter().chain(self.arcs_on(path).map(label)).collect();
                self.undo(start);
                return Err(cycle);
            }
            self.send(path, amount);
            flow += amount * change.signum();
        }
        let next = [self.points[low].first[0], self.points[high].first[1]];
        for (end, point, gradient) in [(0, low, -weight), (1, high, weight)] {
            self.points[point].first[end] = self.arcs.len() as u32;
            self.points[point].gradient += gradient;
        }
        self.stretch += i64::from(weight) * i64::from(self.position(high) - self.position(low) - min);
        self.arcs.push(Arc { ends: [low as u32, high as u32], next, min, max, weight, flow, labels });
        Ok(())
    }

    /// Brings `high` as near to `distance` beyond `low` as it goes at no cost, and binds neither.
    pub fn approach(&mut self, [low, high]: [usize; 2], distance: i32) {
        let change = distance - (self.position(high) - self.position(low));
        if change != 0 && low != high {
            self.shift(if change > 0 { [low, high] } else { [high, low] }, change.abs(), false);
        }
    }

    fn send(&mut self, path: Path, amount: i32) {
        let start = self.journal.len();
        let mut journal = std::mem::take(&mut self.journal);
        let sent = |(arc, shrinks)| Edit::Sent { arc, flow: if shrinks { amount } else { -amount } };
        journal.extend(self.arcs_on(path).map(sent));
        for edit in &journal[start..] {
            if let Edit::Sent { arc, flow } = *edit {
                self.arcs[arc as usize].flow += flow;
            }
        }
        self.journal = journal;
    }
}
