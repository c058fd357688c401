//! Moving the cities to their pins, and their districts with them.

use mesh_core::{Cell, NodeId, Side, edit::Draft};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{districts::districts, list, locate::Point};
use crate::{
    geography::Frame,
    grid::{Rect, Search, Vacancies},
    operation::site::Site,
};

/// `is_same_frame` says whether the world's pins were made in this frame.
pub(super) fn seat(site: &mut Site, cities: &[Point], frame: &Frame, is_same_frame: bool) {
    let world = site.draft.world();
    let (slack, range) = (world.rules().pin_slack, Rect::sized(world.rules().size));
    let nearest = |vacancies: &mut Vacancies, cell: Cell, is_free: &dyn Fn(Cell) -> bool| {
        if range.contains(cell) && is_free(cell) {
            cell
        } else {
            vacancies.first(Search::new(cell, range), is_free).unwrap_or(cell)
        }
    };
    let (mut for_pins, mut for_nodes, mut for_new) = Default::default();

    // 1. The pins. A city whose pin stays does too, so seeding a repaired world again changes nothing.
    let (mut pins, mut moving, mut beyond) = (FxHashSet::default(), Vec::new(), Vec::new());
    let is_crowded = |cell: Cell, id| {
        let around = Rect::around(cell, site.gap + slack.min(8) as i32);
        site.draft
            .within(around.min, around.max)
            .any(|other| other != id && world.get(other).is_some_and(|node| node.pin().is_some()))
    };
    for &(id, point) in cities {
        let (exact, within) = frame.cell(point);
        let pin = nearest(&mut for_pins, exact, &|cell| !pins.contains(&cell));
        let own = world.get(id).and_then(|node| node.pin().zip(node.cell()));
        // A city that was created in a crowd is pinned where it found room.
        let was_moved_aside =
            |own: Cell| is_same_frame && is_crowded(exact, id) && own.chebyshev(exact) as i32 <= 2 * site.gap;
        let stays =
            own.filter(|(own, cell)| (*own == pin || was_moved_aside(*own)) && own.chebyshev(*cell) <= slack);
        pins.insert(stays.map_or(pin, |(own, _)| own));
        moving.extend(stays.is_none().then_some((id, exact, pin)));
        beyond.extend((!within).then(|| site.code(id)));
    }

    // 2. All that moves leaves its cell.
    let movers = FxHashSet::from_iter(moving.iter().map(|(id, ..)| *id));
    let is_city = |id: NodeId| movers.contains(&id) || world[id].pin().is_some();
    let placed = world.nodes().filter(|(id, node)| is_city(*id) && node.cell().is_some()).map(|(id, _)| id);
    let mut carried = if moving.is_empty() { Vec::new() } else { districts(world, placed) };
    carried.retain(|(id, city)| movers.contains(city) && !is_city(*id) && world[*id].cell().is_some());
    for id in moving.iter().map(|(id, ..)| id).chain(carried.iter().map(|(id, _)| id)) {
        site.draft.edit(*id, |record| record.cell = None);
    }

    // 3. The cities. A new one has no link yet, and so stands out of sight and with room for its roads.
    let (mut offsets, mut parted) = (FxHashMap::default(), Vec::new());
    let is_empty = |draft: &Draft, cell| draft.occupants(cell).next().is_none();
    let (old, new): (Vec<_>, Vec<_>) = moving.into_iter().partition(|(id, ..)| world.get(*id).is_some());
    let mut put = |site: &mut Site, id, [exact, pin, cell]: [Cell; 3]| {
        site.draft.edit(id, |record| (record.pin, record.cell) = (Some(pin), Some(cell)));
        site.draft.adopt(id);
        parted.extend((cell != exact).then(|| site.code(id)));
    };
    for (id, exact, pin) in old {
        let cell = nearest(&mut for_nodes, pin, &|cell| is_empty(&site.draft, cell));
        offsets.extend(world[id].cell().map(|was| (id, cell - was)));
        put(site, id, [exact, pin, cell]);
    }
    for (id, city) in carried {
        let wanted = world[id].cell().unwrap_or_default() + offsets[&city];
        let cell = nearest(&mut for_nodes, wanted, &|cell| is_empty(&site.draft, cell));
        site.draft.edit(id, |record| record.cell = Some(cell));
    }
    for (id, exact, pin) in new {
        let has_room = |cell: Cell| {
            let around = Rect::around(cell, site.gap.min(4) / 2);
            site.draft.within(around.min, around.max).next().is_none()
                && Side::ALL.into_iter().all(|side| site.draft.probe(cell, side).is_none())
        };
        let cell = nearest(&mut for_new, pin, &has_room);
        put(site, id, [exact, if cell.chebyshev(pin) <= slack { pin } else { cell }, cell]);
    }
    list(site, "Beyond the bounds, and so on their edge", &beyond);
    list(site, "Moved aside, because their cell was taken", &parted);
}
