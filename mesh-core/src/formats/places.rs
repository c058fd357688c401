//! Fitting one system of coordinates into another.

use std::{borrow::Cow, collections::BTreeMap};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{ApplyError, Cell, Node, NodeId, World, limits};

/// The empty columns between two maps that lie side by side.
const MARGIN: i32 = 2;

/// An area that is moved aside starts on a multiple of this, so that few edits move it again.
const STRIDE: i32 = 16;

/// A cell on a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Place {
    pub r: i32,
    pub c: i32,
    #[serde(default, skip_serializing_if = "is_ground")]
    pub z: i32,
}

fn is_ground(level: &i32) -> bool {
    *level == 0
}

impl Place {
    pub fn of(node: &Node) -> Option<Self> {
        node.cell().map(|Cell { r, c }| Self { r, c, z: node.level() })
    }

    /// From coordinates that grow east, north and up.
    pub fn from_xyz([x, y, z]: [i32; 3]) -> Self {
        Self { r: -y, c: x, z }
    }

    pub fn xyz(self) -> [i32; 3] {
        [self.c, -self.r, self.z]
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.r, self.c)
    }

    pub fn east(self, columns: i32) -> Self {
        Self { c: self.c.saturating_add(columns), ..self }
    }
}

/// A number that is a row, a column or a level.
pub(super) fn coordinate(number: f64) -> Option<i32> {
    (number.fract() == 0.0 && number.abs() <= f64::from(limits::MAX_COORDINATE)).then_some(number as i32)
}

/// Areas that each have their own origin, brought onto one grid.
#[derive(Default)]
pub(super) struct Areas {
    taken: FxHashSet<Place>,
    east_edge: Option<i32>,
}

impl Areas {
    /// How many columns east an area must go so that none of its rooms stands on one of an earlier area.
    pub fn admit(&mut self, places: &[Place]) -> i32 {
        let shift = match (self.east_edge, places.iter().map(|place| place.c).min()) {
            (Some(edge), Some(west)) if places.iter().any(|place| self.taken.contains(place)) => {
                let least = edge.saturating_sub(west).saturating_add(MARGIN);
                (least / STRIDE * STRIDE).saturating_add(STRIDE)
            }
            _ => 0,
        };
        self.taken.extend(places.iter().map(|place| place.east(shift)));
        self.east_edge = self.east_edge.max(places.iter().map(|place| place.east(shift).c).max());
        shift
    }
}

/// `wanted` with each plane where `written` has it. A change in one area can alter how far aside the next is read.
pub(super) fn realigned<'a>(wanted: &'a World, written: &World) -> Result<Cow<'a, World>, ApplyError> {
    let shift = |world: &World, id: NodeId| {
        world.filed_zone(id).filter(|zone| zone.own_plane).map_or(0, |zone| zone.shift)
    };
    let offset = |id: NodeId| {
        let read = written
            .id(wanted[id].code())
            .filter(|got| written.filed_zone(*got).is_some_and(|zone| zone.own_plane));
        Cell::new(0, read.map_or(0, |got| shift(written, got) - shift(wanted, id)))
    };
    let is_aligned =
        written.zones.iter().all(|zone| !zone.own_plane) || wanted.nodes().all(|(id, _)| offset(id).c == 0);
    Ok(if is_aligned { Cow::Borrowed(wanted) } else { Cow::Owned(wanted.shifted(offset)?) })
}

/// Each node's place. Those that have none wait in rows below the map.
pub(super) fn everyone(world: &World) -> Vec<Place> {
    let below =
        world.nodes().filter_map(|(_, node)| node.cell()).map(|cell| cell.r + MARGIN).max().unwrap_or(0);
    let width = world.len().isqrt() as i32 + 1;
    let mut waiting = -1;
    let mut next = || {
        waiting += 1;
        Place { r: below + waiting / width, c: waiting % width, z: 0 }
    };
    world.nodes().map(|(_, node)| Place::of(node).unwrap_or_else(&mut next)).collect()
}

/// The same places on one sheet: the lowest level stays, and each of the others lies east of the one below.
pub(super) fn side_by_side(places: &[Place]) -> Vec<Cell> {
    east_of(None, places)
}

/// The same, but it is the level `first` that stays, if that is given.
pub(super) fn east_of(first: Option<i32>, places: &[Place]) -> Vec<Cell> {
    let mut levels = BTreeMap::<i32, [i32; 2]>::new();
    for place in places {
        let [west, east] = levels.entry(place.z).or_insert([place.c; 2]);
        (*west, *east) = (place.c.min(*west), place.c.max(*east));
    }
    let (mut levels, mut free) = (Vec::from_iter(levels), None);
    levels.sort_by_key(|(z, _)| Some(*z) != first);
    let shifts = BTreeMap::from_iter(levels.into_iter().map(|(z, [west, east])| {
        let shift = free.map_or(0, |free: i32| free.saturating_sub(west));
        free = Some(east.saturating_add(shift).saturating_add(MARGIN + 1));
        (z, shift)
    }));
    places.iter().map(|place| place.east(shifts[&place.z]).cell()).collect()
}
