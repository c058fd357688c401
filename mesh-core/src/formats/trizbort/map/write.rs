//! Moving, changing, adding and removing rooms in place.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{
    Trizbort,
    create::{self, Canvas},
    lattice::{Frame, Lattice},
    write_lines,
    xml::{self, Patcher},
};
use crate::{
    Cell, NodeId, World,
    formats::{
        places::{self, Place},
        text::{Edits, Text},
        ways,
    },
};

pub(super) fn write(map: &Trizbort, text: &Text, old: &World, new: &World) -> Option<Edits> {
    let source = text.body().trim_start();
    let document = roxmltree::Document::parse(source).ok()?;
    let mut patcher = Patcher { text, offset: text.span(source).start, edits: Edits::new() };
    let (frames, cells) = arrange(map, old, new);
    let canvas = Canvas { world: new, lattice: Lattice::of(&frames), cells };

    let mut seen = FxHashSet::default();
    for room in xml::elements(&document).filter(|element| element.has_tag_name("room")) {
        let Some(was) = room.attribute("id").and_then(|code| old.id(code)).filter(|was| seen.insert(*was))
        else {
            continue;
        };
        let Some(is) = new.successor(old[was].code()) else {
            patcher.remove(room);
            continue;
        };
        if is_number(new, is) {
            patcher.set(room, "id", Some(new[is].code()));
        }
        for (name, key) in [("name", "label"), ("description", "text")] {
            let value = ways::field(&new[is], key);
            if value != ways::field(&old[was], key) {
                patcher.set(room, name, Some(&value));
            }
        }
        for ((name, from), to) in
            ["x", "y"].into_iter().zip(map.frames[was.index()].corner).zip(frames[is.index()].corner)
        {
            if from != to {
                patcher.set(room, name, Some(&to.to_string()));
            }
        }
    }
    let rooms = ways::added(old, new).filter(|id| is_number(new, *id));
    let rooms = rooms.map(|id| create::room(new, id, frames[id.index()], new.zone(id).as_deref()));
    let added = Vec::from_iter(rooms.chain(write_lines::revise(&mut patcher, &document, old, &canvas)));
    if let Some(last) = xml::elements(&document).last().filter(|_| !added.is_empty()) {
        let own = patcher.span(last.range());
        let (at, lines) =
            (text.own_lines(own.clone()).end, patcher.beside(last, &format!("\n{}", added.join("\n"))));
        let whole_lines = lines
            .strip_prefix(text.newline())
            .filter(|_| at > own.end)
            .map(|lines| lines.to_owned() + text.newline());
        patcher.edits.push((at..at, whole_lines.unwrap_or(lines)));
    }
    Some(patcher.edits)
}

fn is_number(world: &World, id: NodeId) -> bool {
    world[id].code().parse::<i32>().is_ok_and(|number| number > 0)
}

/// The box and the cell of each node of `new`. Only the rooms that move are touched, unless the others would then
/// be read on other cells or lie under them. Then all are set out evenly.
fn arrange(map: &Trizbort, old: &World, new: &World) -> (Vec<Frame>, Vec<Cell>) {
    let before = Vec::from_iter(new.nodes().map(|(_, node)| old.id(new.old_code(node.code()))));
    let places = new.nodes().zip(&before).zip(places::everyone(new)).map(|(((_, node), was), waiting)| {
        Place::of(node).or_else(|| Place::of(&old[(*was)?])).unwrap_or(waiting)
    });
    let places = Vec::from_iter(places);
    let mut staying = BTreeMap::<i32, usize>::new();
    for (place, _) in places
        .iter()
        .zip(&before)
        .filter(|(place, was)| was.and_then(|was| old[was].cell()) == Some(place.cell()))
    {
        *staying.entry(place.z).or_default() += 1;
    }
    let cells =
        places::east_of(staying.into_iter().max_by_key(|(_, rooms)| *rooms).map(|(level, _)| level), &places);
    let moved = Vec::from_iter(
        (0..cells.len()).filter(|room| before[*room].and_then(|was| old[was].cell()) != Some(cells[*room])),
    );

    let lattice = Lattice::of(&map.frames);
    let usual = Frame { corner: [0.0; 2], size: lattice.room };
    let mut frames =
        Vec::from_iter(before.iter().map(|was| was.map_or(usual, |was| map.frames[was.index()])));
    moved.iter().for_each(|&room| frames[room] = lattice.put(frames[room], cells[room]));

    let read_back = Lattice::of(&frames);
    let covers = |&room: &usize| {
        (0..cells.len()).any(|other| cells[other] != cells[room] && frames[other].overlaps(frames[room]))
    };
    if frames.iter().zip(&cells).any(|(frame, cell)| read_back.cell(*frame) != *cell)
        || moved.iter().any(covers)
    {
        let roomy = Lattice::roomy(&frames);
        frames.iter_mut().zip(&cells).for_each(|(frame, cell)| *frame = roomy.put(*frame, *cell));
    }
    (frames, cells)
}
