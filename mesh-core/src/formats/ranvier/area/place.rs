//! Writing coordinates, but only those that leave every exit as it is.

use rustc_hash::FxHashMap;

use super::{NEIGHBOURS, Ranvier, Slot, step};
use crate::{
    World,
    formats::{places::Place, text::Edits},
};

type Layout = Vec<Option<[i32; 3]>>;

pub(super) fn write(file: &Ranvier, old: &World, new: &World) -> Edits {
    let was = Layout::from_iter(old.nodes().map(|(_, node)| Place::of(node).map(Place::xyz)));
    let mut is = Layout::from_iter(old.nodes().zip(&file.rooms).map(|((id, node), room)| {
        let wanted = new.successor(node.code()).and_then(|id| Place::of(&new[id])).map(Place::xyz);
        wanted.filter(|_| !matches!(room.coordinates, Slot::Closed)).or(was[id.index()])
    }));
    while let culprits = file.culprits(&was, &is)
        && !culprits.is_empty()
    {
        culprits.into_iter().for_each(|room| is[room] = was[room]);
    }

    let mut edits = Edits::new();
    for (index, room) in file.rooms.iter().enumerate() {
        match (&room.coordinates, is[index].filter(|_| is[index] != was[index])) {
            (Slot::Own(spans), Some(xyz)) => {
                edits.extend(spans.iter().cloned().zip(xyz.map(|axis| axis.to_string())))
            }
            (Slot::Free(at, lead), Some([x, y, z])) => {
                edits.push((*at..*at, format!("{lead}coordinates: [{x}, {y}, {z}]")))
            }
            _ => {}
        }
    }
    edits
}

impl Ranvier {
    /// The rooms whose new coordinates would open or close an exit, or be inherited by another room.
    fn culprits(&self, was: &Layout, is: &Layout) -> Vec<usize> {
        let mut culprits = Vec::new();
        let [before, after] = [was, is].map(|layout| {
            FxHashMap::from_iter(layout.iter().enumerate().filter_map(|(room, xyz)| Some(((*xyz)?, room))))
        });
        // A room that gives no coordinates of its own passes on those that it inherits.
        let mut inherited = vec![false; self.rooms.len()];
        for (index, room) in self.rooms.iter().enumerate().rev() {
            if inherited[index] || was[index] == is[index] && !matches!(room.coordinates, Slot::Own(_)) {
                room.parents.iter().for_each(|parent| inherited[*parent] = true);
            }
            culprits.extend(inherited[index].then_some(index));
            if let Some(&other) = is[index].and_then(|xyz| after.get(&xyz)).filter(|other| **other != index) {
                culprits.extend([index, other]);
            }
            for (_, by) in NEIGHBOURS
                .into_iter()
                .filter(|(key, _)| room.declared.iter().all(|(declared, _)| declared != key))
            {
                let [old, new] = [(was, &before), (is, &after)]
                    .map(|(layout, rooms)| rooms.get(&step(layout[index]?, by)).copied());
                if old != new {
                    // A room that stays off the grid is enough to keep two apart.
                    let parties =
                        [old, new, Some(index)].into_iter().flatten().filter(|room| was[*room] != is[*room]);
                    culprits.extend(parties.max());
                }
            }
        }
        culprits.retain(|room| was[*room] != is[*room]);
        culprits
    }
}
