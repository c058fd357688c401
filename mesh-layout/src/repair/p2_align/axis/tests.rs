use mesh_benches::for_all;
use proptest::{
    array::{uniform2, uniform4},
    bool::weighted,
    collection::vec,
    sample::select,
};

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
    let ends = || uniform2(0..5_usize);
    let edit = ((ends(), 0..2, select(&[0, 2, 2, FAR][..]), 0..4), weighted(0.8), (ends(), -3..3));
    for_all(60, (uniform4(-9..9), vec(edit, 10)), |(start, edits)| {
        let mut axis = AxisConstraints::new(start);
        let positions = |axis: &AxisConstraints| [0, 1, 2, 3, 4].map(|point| axis.position(point));
        let mut kept: Vec<Wish> = Vec::new();
        for ((ends, min, max, weight), is_kept, (pulled, distance)) in edits {
            let wish = (ends, min, max.max(min), weight);
            let (mark, before) = (axis.mark(), positions(&axis));
            match axis.require(ends, min..=wish.2, wish.3, kept.len() as u32) {
                Ok(()) if is_kept => kept.push(wish),
                Ok(()) => {
                    axis.undo(mark);
                    assert_eq!(positions(&axis), before);
                }
                Err(cycle) => {
                    let cycle = cycle.iter().map(|label| *kept.get(*label as usize).unwrap_or(&wish));
                    assert_eq!(least_stretch(&Vec::from_iter(cycle)), None);
                    assert_eq!(positions(&axis), before);
                    refused += 1;
                }
            }
            axis.approach(pulled, distance);
            assert_eq!(axis.position(axis.origin()), 0);
            assert_eq!(stretch(&kept, |point| axis.position(point)), Some(axis.stretch()));
        }
        assert_eq!(Some(axis.stretch()), least_stretch(&kept));
    });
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
