//! Positions along one axis that keep every order asked of them, with the least total length.
//!
//! That is the dual of a minimum-cost flow. An arc carries flow only while it is as short as it may be, and
//! each new arc is worked in by moving a set of points or by sending flow round a cycle.

const END: u32 = u32::MAX;

/// `ends[1]` lies at least `gap` beyond `ends[0]`.
#[derive(Clone, Copy)]
struct Arc {
    ends: [u32; 2],
    /// The next arc that has the same point at that end.
    next: [u32; 2],
    gap: i32,
    weight: i32,
    flow: i32,
}

#[derive(Clone)]
pub(crate) struct AxisConstraints {
    positions: Vec<i32>,
    /// For each point, the first arc that starts there and the first that ends there.
    first: Vec<[u32; 2]>,
    arcs: Vec<Arc>,
}

/// How a search came to a point: by which arc, and by which of its ends it entered that.
type Via = Option<(u32, usize)>;

impl AxisConstraints {
    pub fn new(points: usize) -> Self {
        Self { positions: vec![0; points], first: vec![[END; 2]; points], arcs: Vec::new() }
    }

    pub fn position(&self, point: usize) -> i32 {
        self.positions[point]
    }

    /// The weighted length that the arcs have beyond their least.
    pub fn stretch(&self) -> i32 {
        self.arcs.iter().map(|arc| arc.weight * self.slack(arc)).sum()
    }

    fn slack(&self, arc: &Arc) -> i32 {
        self.positions[arc.ends[1] as usize] - self.positions[arc.ends[0] as usize] - arc.gap
    }

    /// Puts `high` at least `gap` beyond `low`, each further step costing `weight`. If the arcs so far forbid
    /// that, it fails and the axis is of no more use.
    pub fn require(&mut self, low: usize, high: usize, gap: i32, weight: i32) -> Option<()> {
        let next = [self.first[low][0], self.first[high][1]];
        let mut arc = Arc { ends: [low as u32, high as u32], next, gap, weight, flow: 0 };
        while self.slack(&arc) < 0 {
            let sent = self.lower(low, high, -self.slack(&arc), i32::MAX);
            arc.flow += Some(sent).filter(|sent| *sent < i32::MAX)?;
        }
        arc.flow += weight;
        while self.slack(&arc) > 0 && arc.flow > 0 {
            arc.flow -= self.lower(high, low, self.slack(&arc), arc.flow);
        }
        (self.first[low][0], self.first[high][1]) = (self.arcs.len() as u32, self.arcs.len() as u32);
        self.arcs.push(arc);
        Some(())
    }

    /// Lowers `start` by up to `distance`, with all that it pushes and pulls. If `anchor` is among those, it
    /// instead sends up to `most` flow along the way there, and returns how much.
    fn lower(&mut self, start: usize, anchor: usize, distance: i32, most: i32) -> i32 {
        let mut via: Vec<Via> = vec![None; self.positions.len()];
        via[start] = Some((END, 0));
        let (mut moving, mut done, mut ahead) = (vec![start], 0, Vec::new());
        while let Some(&point) = moving.get(done) {
            done += 1;
            for end in [0, 1] {
                let mut index = self.first[point][end];
                while let Some(arc) = self.arcs.get(index as usize) {
                    let other = arc.ends[1 - end] as usize;
                    let follows = if end == 0 { arc.flow > 0 } else { self.slack(arc) == 0 };
                    if follows && via[other].is_none() {
                        via[other] = Some((index, end));
                        moving.push(other);
                    } else if end == 1 && !follows {
                        ahead.push((other, self.slack(arc)));
                    }
                    index = arc.next[end];
                }
            }
            if via[anchor].is_some() {
                return self.send(&via, anchor, most);
            }
        }
        let room = ahead.into_iter().filter(|(other, _)| via[*other].is_none()).map(|(_, slack)| slack);
        let distance = room.fold(distance, i32::min);
        moving.into_iter().for_each(|point| self.positions[point] -= distance);
        0
    }

    fn send(&mut self, via: &[Via], anchor: usize, most: i32) -> i32 {
        let step = |point: usize| via[point].filter(|(index, _)| *index != END);
        let back = |&(index, end): &(u32, usize)| step(self.arcs[index as usize].ends[end] as usize);
        let path: Vec<_> = std::iter::successors(step(anchor), back).collect();
        let pulled =
            path.iter().filter(|(_, end)| *end == 0).map(|(index, _)| self.arcs[*index as usize].flow);
        let amount = pulled.fold(most, i32::min);
        for (index, end) in path.into_iter().filter(|_| amount < i32::MAX) {
            self.arcs[index as usize].flow += if end == 0 { -amount } else { amount };
        }
        amount
    }
}

#[cfg(test)]
mod tests {
    use super::AxisConstraints;

    #[test]
    fn it_finds_the_least_stretch_or_that_there_is_none() {
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let arcs: Vec<_> =
                (0..6).map(|_| (rng.usize(..5), rng.usize(1..5), rng.i32(0..2), rng.i32(0..3))).collect();
            let arcs = Vec::from_iter(
                arcs.into_iter().map(|(low, by, gap, weight)| (low, (low + by) % 5, gap, weight)),
            );
            let stretch = |code: i32| {
                let at = |point: usize| code / 5_i32.pow(point as u32) % 5;
                let each = |&(low, high, gap, weight): &(usize, usize, i32, i32)| {
                    Some(at(high) - at(low) - gap).filter(|slack| *slack >= 0).map(|slack| slack * weight)
                };
                arcs.iter().map(each).sum::<Option<i32>>()
            };
            let mut line = AxisConstraints::new(5);
            let fits =
                arcs.iter().try_for_each(|&(low, high, gap, weight)| line.require(low, high, gap, weight));
            assert_eq!(
                fits.map(|()| line.stretch()),
                (0..5_i32.pow(5)).filter_map(stretch).min(),
                "seed {seed}"
            );
        }
    }
}
