use super::{AxisConstraints, FAR};

/// Ends, least and greatest distance, and weight. Point 4 is the origin.
type Wish = ([usize; 2], i32, i32, i32);

fn stretch(wishes: &[Wish], at: impl Fn(usize) -> i32) -> Option<i64> {
    let each = |&([low, high], min, max, weight): &Wish| {
        let length = at(high) - at(low);
        (min..=max).contains(&length).then(|| i64::from(weight * (length - min)))
    };
    wishes.iter().map(each).sum()
}

/// Some best answer has each point tied to the origin by at most four limits, none of them above 2.
fn least_stretch(wishes: &[Wish]) -> Option<i64> {
    let at = |code: i32, point: usize| if point == 4 { 0 } else { code / 17_i32.pow(point as u32) % 17 - 8 };
    (0..17_i32.pow(4)).filter_map(|code| stretch(wishes, |point| at(code, point))).min()
}

#[test]
fn it_finds_the_least_stretch_or_a_cycle_that_cannot_hold() {
    let mut refused = 0;
    for seed in 0..60 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut axis = AxisConstraints::new([0; 4].map(|_| rng.i32(-9..9)));
        let positions = |axis: &AxisConstraints| [0, 1, 2, 3, 4].map(|point| axis.position(point));
        let mut kept: Vec<Wish> = Vec::new();
        for _ in 0..10 {
            let (ends, min) = ([0; 2].map(|_| rng.u32(..5) as usize), rng.i32(0..2));
            let wish = (ends, min, [min, 2, 2, FAR][rng.u32(..4) as usize], rng.i32(0..4));
            let (mark, before) = (axis.mark(), positions(&axis));
            match axis.require(ends, min..=wish.2, wish.3, kept.len() as u32) {
                Ok(()) if rng.u32(..5) > 0 => kept.push(wish),
                Ok(()) => {
                    axis.undo(mark);
                    assert_eq!(positions(&axis), before, "seed {seed}");
                }
                Err(cycle) => {
                    let cycle = cycle.iter().map(|label| *kept.get(*label as usize).unwrap_or(&wish));
                    assert_eq!(least_stretch(&Vec::from_iter(cycle)), None, "seed {seed}");
                    assert_eq!(positions(&axis), before, "seed {seed}");
                    refused += 1;
                }
            }
            axis.approach([0; 2].map(|_| rng.u32(..5) as usize), rng.i32(-3..3));
            assert_eq!(axis.position(axis.origin()), 0);
            assert_eq!(stretch(&kept, |point| axis.position(point)), Some(axis.stretch()), "seed {seed}");
        }
        assert_eq!(Some(axis.stretch()), least_stretch(&kept), "seed {seed}");
    }
    assert!(refused > 60);
}

#[test]
fn an_edit_moves_the_smaller_side() {
    for ends in [[999, 1000], [1000, 999]] {
        let mut axis = AxisConstraints::new([0; 1001]);
        (0..999).for_each(|point| axis.require([point, point + 1], 1..=1, 0, 0).unwrap());
        let (start, steps) = (axis.position(0), axis.steps());
        axis.require(ends, 5..=5, 0, 0).unwrap();
        assert_eq!(axis.position(0), start);
        assert!(axis.steps() < steps + 5 && steps < 5000);
    }
}
