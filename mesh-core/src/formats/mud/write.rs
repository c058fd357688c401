//! Changing, adding and removing rooms in place.

use std::ops::Range;

use super::{Dialect, RoomSpans, Rooms, print};
use crate::{
    NodeId, World,
    formats::{
        text::{Edits, Text},
        ways,
    },
};

/// A node in the old world and in the new.
pub(super) type States<'a> = [(&'a World, NodeId); 2];

pub fn write(file: &Rooms, text: &Text, old: &World, new: &World) -> Edits {
    let (mut edits, mut arrivals) = (Edits::new(), Vec::new());
    let number = |id: NodeId| {
        let code = new[id].code();
        code.parse::<u32>()
            .ok()
            .filter(|number| *number > 0 && new.filed_zone(id).is_none_or(|zone| zone.admits(code)))
    };
    for room in &file.rooms {
        let Some(states @ [_, (_, is)]) =
            old.id(&room.code).zip(new.successor(&room.code)).map(|(was, is)| [(old, was), (new, is)])
        else {
            edits.push((room.whole.clone(), String::new()));
            continue;
        };
        let mut own = if old[states[0].1].fields() == new[is].fields() {
            Edits::new()
        } else {
            file.mend_texts(room, text, states)
        };
        own.extend(file.mend_exits(room, text, states));
        match number(is).filter(|_| *new[is].code() != room.code) {
            Some(number) => {
                own.push((room.number.clone(), number.to_string()));
                arrivals.push((number, text.edited(room.whole.clone(), own)));
                edits.push((room.whole.clone(), String::new()));
            }
            None => edits.extend(own),
        }
    }
    for (id, number) in ways::added(old, new).filter_map(|id| Some((id, number(id)?))) {
        arrivals.extend(
            file.new_room(text, new, id, file.before(number).or(file.rooms.first()))
                .map(|room| (number, room)),
        );
    }
    // CircleMUD finds a room by halving, so the numbers must rise.
    arrivals.sort_unstable();
    for (number, room) in arrivals {
        let at = file
            .before(number)
            .map(|room| room.whole.end)
            .or(file.rooms.first().map(|room| room.whole.start));
        edits.extend(at.or(file.end).map(|at| (at..at, room)));
    }
    edits
}

impl Rooms {
    /// The room with the highest number below this one.
    fn before(&self, number: u32) -> Option<&RoomSpans> {
        let numbered = self.rooms.iter().filter_map(|room| Some((room.code.parse::<u32>().ok()?, room)));
        numbered.filter(|(own, _)| *own < number).max_by_key(|(own, _)| *own).map(|(_, room)| room)
    }

    fn mend_texts(&self, room: &RoomSpans, text: &Text, states: States<'_>) -> Edits {
        let changed = |key| {
            let [from, to] = states.map(|(world, id)| ways::field(&world[id], key));
            (from != to).then_some(to)
        };
        let texts = [
            ("Name", &room.title, changed("label").and_then(print::title)),
            ("Sector", &room.sector, changed("name").and_then(|terrain| self.sector(&terrain))),
            ("Desc", &room.description, changed("text").and_then(|new| print::lines(&new, text.newline()))),
        ];
        texts
            .into_iter()
            .filter_map(|(name, span, value)| self.set(text, (name, span, room.body), value?, "~"))
            .collect()
    }

    /// Replaces a part. In the keyword form one that is missing gets a line at `at`, with `end` after its value.
    pub(super) fn set(
        &self,
        text: &Text,
        (name, span, at): (&str, &Option<Range<usize>>, usize),
        value: String,
        end: &str,
    ) -> Option<(Range<usize>, String)> {
        match span {
            Some(span) => Some((span.clone(), value)),
            None => (self.dialect == Dialect::Keywords)
                .then(|| (at..at, format!("{name:9} {value}{end}{}", text.newline()))),
        }
    }
}
