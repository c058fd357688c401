//! Moving two points apart with all that they push and pull, by bidirectional Dijkstra on the arcs' slack.
//!
//! One search finds what must fall with the first point and the other what must rise with the second. They
//! take turns, so the work is about twice that of the smaller side, which is the one that moves.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Arc, AxisConstraints, END, Edit, FAR, UNLIMITED};

/// A chain of arcs between the two points, named by where the searches met. It lasts until the next shift.
#[derive(Clone, Copy)]
pub(super) struct Path(u32);

#[derive(Clone, Copy)]
struct Visit {
    /// How far the search's start can move before this point must follow.
    slack: i32,
    /// The arc that led here.
    arc: u32,
}

const UNSEEN: Visit = Visit { slack: FAR, arc: END };

#[derive(Clone)]
pub(super) struct Frontier {
    visits: Vec<Visit>,
    /// The points that have a visit, some of them more than once.
    seen: Vec<u32>,
    /// Slack and place in `seen`. Ties go first in, first out, which keeps cycles short.
    queue: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Frontier {
    pub fn new(points: usize) -> Self {
        Self { visits: vec![UNSEEN; points], seen: Vec::new(), queue: BinaryHeap::new() }
    }

    fn restart(&mut self, start: usize) {
        self.seen.drain(..).for_each(|point| self.visits[point as usize] = UNSEEN);
        self.queue.clear();
        self.visit(start as u32, Visit { slack: 0, arc: END });
    }

    fn visit(&mut self, point: u32, visit: Visit) {
        self.visits[point as usize] = visit;
        self.queue.push(Reverse((visit.slack, self.seen.len() as u32)));
        self.seen.push(point);
    }

    /// The nearest point that is not settled, and its slack.
    fn peek(&mut self) -> (u32, i32) {
        while let Some(&Reverse((slack, index))) = self.queue.peek() {
            let point = self.seen[index as usize];
            if self.visits[point as usize].slack == slack {
                return (point, slack);
            }
            self.queue.pop();
        }
        (END, FAR)
    }
}

impl Arc {
    /// The flow that holds it at the limit which it would leave by shrinking, or else by growing.
    fn held_by(&self, shrinks: bool) -> Option<i32> {
        Some(if shrinks { -self.flow } else { self.flow }).filter(|flow| *flow > 0 && self.min < self.max)
    }
}

impl AxisConstraints {
    /// Lowers `ends[0]` and raises `ends[1]` by `distance` in all, or as far as they go, and then returns the
    /// path that stops them. With `or_refute`, it moves nothing if it meets a path that no flow can loosen.
    pub(super) fn shift(&mut self, ends: [usize; 2], mut distance: i32, or_refute: bool) -> Option<Path> {
        let origin = self.origin() as u32;
        self.frontiers.iter_mut().zip(ends).for_each(|(frontier, start)| frontier.restart(start));
        let (mut path, mut settled) = (None, [0_u32; 2]);
        let radii = loop {
            let next = [self.frontiers[0].peek(), self.frontiers[1].peek()];
            // A turn each at least, so that a lone point is seen to be one before the other side is moved.
            let is_open = |way: usize| next[way].0 != origin && next[way].0 != END;
            let way = usize::from(!is_open(0) || is_open(1) && settled[1] <= settled[0]);
            if next[0].1 + next[1].1 >= distance && (settled[way] > 0 || !is_open(way)) {
                break next.map(|(_, slack)| slack);
            }
            settled[way] += 1;
            self.frontiers[way].queue.pop();
            let (point, reached) = next[way];
            for end in [0, 1] {
                let mut index = self.points[point as usize].first[end];
                while let Some(arc) = self.arcs.get(index as usize) {
                    self.steps += 1;
                    let (other, slack) = (arc.ends[1 - end], reached + self.slack(arc, end != way));
                    if slack < distance.min(self.frontiers[way].visits[other as usize].slack) {
                        self.frontiers[way].visit(other, Visit { slack, arc: index });
                        let whole = slack + self.frontiers[1 - way].visits[other as usize].slack;
                        if whole < distance {
                            (distance, path) = (whole, Some(Path(other)));
                            if or_refute && self.capacity(Path(other)) == UNLIMITED {
                                return path;
                            }
                        }
                    }
                    index = arc.next[end];
                }
            }
        };
        let freer = usize::from(radii[1] >= radii[0]);
        let share = radii[freer].min(distance);
        self.move_side(freer, share);
        self.move_side(1 - freer, distance - share);
        path
    }

    /// How far an arc can shrink, or else grow, at no cost.
    #[inline]
    fn slack(&self, arc: &Arc, shrinks: bool) -> i32 {
        let length = self.position(arc.ends[1] as usize) - self.position(arc.ends[0] as usize);
        match arc.held_by(shrinks) {
            Some(_) => 0,
            None if shrinks => length - arc.min,
            None => arc.max - length,
        }
    }

    fn move_side(&mut self, way: usize, distance: i32) {
        let Frontier { visits, seen, .. } = &mut self.frontiers[way];
        for &point in seen.iter().filter(|_| distance > 0) {
            // Spending the slack keeps a point that was seen twice from moving twice.
            let by = distance - std::mem::replace(&mut visits[point as usize].slack, FAR);
            if by > 0 {
                let (by, moved) = (if way == 0 { -by } else { by }, &mut self.points[point as usize]);
                moved.position += by;
                self.stretch += i64::from(by) * i64::from(moved.gradient);
                self.journal.push(Edit::Moved { point, by });
            }
        }
    }

    /// Each arc of a path, and whether the shift would shrink it.
    pub(super) fn arcs_on(&self, Path(meeting): Path) -> impl Iterator<Item = (u32, bool)> + '_ {
        [0, 1].into_iter().flat_map(move |way| {
            let mut point = meeting;
            std::iter::from_fn(move || {
                let index = self.frontiers[way].visits[point as usize].arc;
                let arc = self.arcs.get(index as usize)?;
                let end = usize::from(arc.ends[0] == point);
                point = arc.ends[end];
                Some((index, end != way))
            })
        })
    }

    /// The flow that a path can take before one of its arcs comes loose.
    pub(super) fn capacity(&self, path: Path) -> i32 {
        let held = self.arcs_on(path).filter_map(|(arc, shrinks)| self.arcs[arc as usize].held_by(shrinks));
        held.min().unwrap_or(UNLIMITED)
    }
}
