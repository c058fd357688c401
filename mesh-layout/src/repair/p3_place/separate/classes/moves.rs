//! One step of the search: the best move against the faults of one class.

use fastrand::Rng;

use super::{Beyond, Class, Classes, LINK_WEIGHT, Link};

/// The most cells that a class moves at once.
const REACH: i32 = 3;

/// What each failure to mend a link adds to its weight.
const LINK_STEP: i32 = 5;

/// The weight at which a link that is too long gets a junction.
const JUNCTION_WEIGHT: i32 = 150;

/// Shorter classes overlap less, so a knot tends to draw itself tighter. Against that, each cell of a link earns
/// `OUTWARD`, and each node pays the square of its way from the start divided by `DRIFT`.
const OUTWARD: i32 = 2;
const DRIFT: i64 = 4;

/// Prices are multiplied by this, so that chance can break their ties.
const TIES: i64 = 16;

impl Classes {
    /// If a class is at fault, moves it or a class at one of its ends. If no move helps, raises the weights, and
    /// if it `may_split`, gives a junction to a link that has long been too long. Says whether it gave one.
    pub fn visit(&mut self, class: u32, may_split: bool, rng: &mut Rng) -> bool {
        self.is_active[class as usize] = false;
        let (&Class { axis, at, ends, .. }, span) = (&self.classes[class as usize], self.span(class));
        let sides = 0..2 * self.classes[class as usize].sides.len();
        if self.price(class, span.clone(), true) == 0
            && sides.clone().all(|side| self.strained(class, side).is_none())
        {
            return false;
        }
        self.wake(class);
        let mut best = self.best_move(class, rng);
        for (end, cell) in ends.into_iter().zip([span.start, span.end - 1]) {
            if self.price(class, cell..cell + 1, true) > 0 {
                best = best.min(self.best_move(end, rng));
            }
        }
        let (change, mover, to) = best;
        let mut stretched = None;
        if change >= 0 {
            self.lines[axis as usize].raise(at, span);
            for side in sides {
                let Some(link) = self.strained(class, side) else { continue };
                let weight = &mut self.links[link as usize].weight;
                self.raised.extend((*weight == LINK_WEIGHT).then_some(link));
                *weight += LINK_STEP;
                stretched = Some(link).filter(|_| may_split && *weight >= JUNCTION_WEIGHT).or(stretched);
            }
        }
        let stretched = stretched.filter(|link| self.length(*link) > self.gap);
        match stretched {
            Some(link) => self.add_junction(link),
            // Some moves that change nothing are made too, to wander over a plateau.
            None if change < TIES / 4 => self.shift(mover, to),
            None => {}
        }
        stretched.is_some()
    }

    /// What the best move of a class adds to the price, the class, and where it goes.
    fn best_move(&self, class: u32, rng: &mut Rng) -> (i64, u32, i32) {
        let (own, span, gap) = (&self.classes[class as usize], self.span(class), self.gap);
        let reach = REACH.min(gap);
        let (mut least, mut most) = ((own.range[0] - own.at).max(-reach), (own.range[1] - own.at).min(reach));
        let mut prices = [0_i64; 2 * REACH as usize + 1];
        let sides = || own.sides.iter().flat_map(|[low, high]| [(*low, 1), (*high, -1)]);
        // A step towards higher positions adds `sign` to the length of a link, and takes it from a crossing class.
        for (beyond, sign) in sides() {
            let Beyond::Link(link) = beyond else { continue };
            let (length, weight) = (self.length(link), self.links[link as usize].weight);
            let [a, b] = [-length * sign, (gap + 1 - length) * sign];
            (least, most) = (least.max(a.min(b)), most.min(a.max(b)));
            for (by, price) in (-REACH..).zip(&mut prices) {
                let length = length + by * sign;
                *price +=
                    i64::from(weight * i32::from(length < 1 || length > gap) - OUTWARD * length.min(gap));
            }
        }
        for (beyond, sign) in sides() {
            let Beyond::End(crossing) = beyond else { continue };
            let edge = own.at + if sign < 0 { gap + 1 } else { 0 };
            for (way, steps) in [(1, most), (-1, -least)] {
                let (leaves, mut sum) = (way == sign, 0);
                for step in 1..=steps {
                    let cell = edge + way * step - i32::from(way > 0);
                    let price = self.price(crossing, cell..cell + 1, leaves);
                    sum += i64::from(if leaves { -price } else { price });
                    prices[(REACH + way * step) as usize] += sum;
                }
            }
        }
        let lines = &self.lines[own.axis as usize];
        let drift = |by: i32| i64::from(own.at + by - own.start).pow(2) * own.sides.len() as i64 / DRIFT;
        let price = |by: i32| {
            prices[(REACH + by) as usize]
                + drift(by)
                + i64::from(lines.price(own.at + by, span.clone(), by == 0))
        };
        let (now, chance) = (price(0), rng.u32(..));
        let priced = |by: i32| {
            ((price(by) - now) * TIES + i64::from(chance >> (4 * (REACH + by))) % TIES, class, own.at + by)
        };
        (least..=most).filter(|by| *by != 0).map(priced).min().unwrap_or((i64::MAX, class, own.at))
    }

    fn shift(&mut self, class: u32, to: i32) {
        let (from, span) = (self.at(class), self.span(class));
        self.leave(class, span.clone());
        self.classes[class as usize].at = to;
        self.enter(class, span);
        for side in 0..2 * self.classes[class as usize].sides.len() {
            if let Beyond::End(crossing) = self.classes[class as usize].sides[side / 2][side % 2] {
                let (is_high, beyond) = (side % 2 == 1, (side % 2) as i32 * (self.gap + 1));
                let cells = from.min(to) + beyond..from.max(to) + beyond;
                if (to > from) == is_high { self.enter(crossing, cells) } else { self.leave(crossing, cells) }
            } else if let Some(link) = self.strained(class, side) {
                self.links[link as usize].ends.into_iter().for_each(|end| self.wake(end));
            }
        }
    }

    /// Splits a link in the middle, by a class of one node.
    fn add_junction(&mut self, link: u32) {
        let Link { ends: [low, high], along, vertex, .. } = self.links[link as usize];
        let (class, second, axis) =
            (self.classes.len() as u32, self.links.len() as u32, self.classes[low as usize].axis);
        // It stays on the list of raised links, which holds none of the first weight.
        self.links[link as usize] = Link { ends: [low, class], along, vertex, weight: LINK_WEIGHT + 1 };
        self.links.push(Link { ends: [class, high], along, vertex, weight: LINK_WEIGHT });
        for [below, _] in &mut self.classes[high as usize].sides {
            *below = if *below == Beyond::Link(link) { Beyond::Link(second) } else { *below };
        }
        self.classes[along as usize].sides.push([Beyond::End(class); 2]);
        let (at, sides) = (self.at(low).midpoint(self.at(high)), vec![[link, second].map(Beyond::Link)]);
        self.classes.push(Class {
            axis,
            at,
            range: self.room[axis as usize],
            ends: [along; 2],
            sides,
            start: at,
        });
        self.is_active.push(false);
        self.junctions.push((vertex, class));
        self.enter(class, self.span(class));
    }
}
