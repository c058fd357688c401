//! Counting the cells where two links cross.

use std::collections::BTreeMap;

use crate::{World, views};

/// The number of cells that both an east-west and a north-south stretch of a sound link pass over, on one
/// level. A crossing is no fault.
///
/// One sweep down the rows takes O((n + crossings) log n) time for n nodes.
pub fn crossings(world: &World) -> usize {
    let mut events = Vec::new();
    for line in views::lines(world) {
        let level = (world.plane(line.from), world.level_in_play(line.from));
        for leg in line.course(world).windows(2).filter(|leg| leg[0].manhattan(leg[1]) > 1) {
            let (first, last) = (leg[0].min(leg[1]), leg[0].max(leg[1]));
            if first.c == last.c {
                events
                    .extend([(level, first.r, Event::Open(first.c)), (level, last.r, Event::Close(first.c))]);
            } else {
                events.push((level, first.r, Event::Cross(first.c, last.c)));
            }
        }
    }
    events.sort_unstable();

    // Lines may merge, so a column can be open several times and a cell passed over twice.
    let mut open_columns = BTreeMap::<i32, usize>::new();
    let mut count = 0;
    for row in events.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let mut counted_to = i32::MIN;
        for (.., event) in row {
            match *event {
                Event::Close(column) => {
                    let open = open_columns.remove(&column).filter(|open| *open > 1);
                    open_columns.extend(open.map(|open| (column, open - 1)));
                }
                Event::Cross(west, east) if east > counted_to => {
                    count += open_columns.range((west + 1).max(counted_to)..east).count();
                    counted_to = east;
                }
                Event::Cross(..) => {}
                Event::Open(column) => *open_columns.entry(column).or_default() += 1,
            }
        }
    }
    count
}

/// What the sweep meets in a row. They sort so that a link is not open in the rows of its own ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Close(i32),
    Cross(i32, i32),
    Open(i32),
}
