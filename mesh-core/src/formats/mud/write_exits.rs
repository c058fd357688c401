//! Changing a room's exits in place.

use super::{ExitSpans, RoomSpans, Rooms, exit::part, print, write::States};
use crate::{
    Code, ExitDetail,
    formats::{
        text::{Edits, Text},
        ways,
    },
};

impl Rooms {
    pub(super) fn mend_exits(&self, room: &RoomSpans, text: &Text, states: States<'_>) -> Edits {
        let directions = self.directions();
        let further = room.exits.iter().map(|exit| exit.key.as_str()).filter(|key| !directions.contains(key));
        let is_retold = states[0].0[states[0].1].fields() != states[1].0[states[1].1].fields();
        let (mut edits, mut added) = (Edits::new(), Vec::new());
        let mut cleared: Vec<(&ExitSpans, Code, Option<ExitDetail>)> = Vec::new();
        for key in directions.iter().copied().chain(further) {
            let [from, to] = states.map(|(world, id)| ways::target(world, id, key));
            let details = is_retold.then(|| states.map(|(world, id)| ways::detail(world, id, key)));
            let detail = details.and_then(|[old, new]| (old != new).then_some(new));
            match (room.exits.iter().rfind(|exit| exit.key == key), from, to) {
                (_, from, to) if from == to && detail.is_none() => {}
                (_, _, Some(to)) if to.parse::<u32>().is_err() => {}
                (Some(block), Some(from), None) => cleared.push((block, from, detail)),
                (Some(block), from, to) => {
                    edits.extend(
                        to.filter(|to| Some(to) != from.as_ref())
                            .map(|to| (block.target.clone(), to.to_string())),
                    );
                    edits
                        .extend(detail.into_iter().flat_map(|detail| self.mend_detail(block, text, &detail)));
                }
                (None, _, to) => added.push((key, to, detail)),
            }
        }
        for (key, to, detail) in added {
            // An exit that only changes its direction keeps its door and its description.
            if let Some(moved) = cleared.iter().position(|(_, from, _)| Some(from) == to.as_ref()) {
                let (block, ..) = cleared.remove(moved);
                edits.push((block.direction.clone(), self.direction(key)));
                edits.extend(detail.into_iter().flat_map(|detail| self.mend_detail(block, text, &detail)));
                continue;
            }
            // It goes after the exits with lower numbers.
            let before = room.exits.iter().rfind(|exit| self.number(&exit.key) < self.number(key));
            let at = before.map_or(room.body, |exit| exit.whole.end);
            let block = self.new_exit(text, key, to.as_deref(), &detail.unwrap_or_default());
            edits.extend(block.map(|block| (at..at, block.replace('\n', text.newline()))));
        }
        for (block, _, detail) in cleared {
            let detail = detail.unwrap_or_else(|| block.detail(text, self.dialect));
            // A reset may name the door, and players may still look that way.
            if detail == ExitDetail::default() && ["", print::DOOR].contains(&part(text, &block.keywords)) {
                edits.push((block.whole.clone(), String::new()));
            } else {
                edits.push((block.target.clone(), "-1".into()));
                edits.extend(self.mend_detail(block, text, &detail));
            }
        }
        edits
    }

    fn mend_detail(&self, block: &ExitSpans, text: &Text, new: &ExitDetail) -> Edits {
        let old = block.detail(text, self.dialect);
        let at = block.whole.start + text.all[block.whole.clone()].rfind("#ENDEXIT").unwrap_or(0);
        let is_rehung = (old.door, &old.key) != (new.door, &new.key);
        let key = new.key.as_deref().map_or(Some(-1), |key| key.parse::<u32>().ok().map(i64::from));
        let lacks_name = old.door.is_none() && new.door.is_some() && part(text, &block.keywords).is_empty();
        let parts = [
            (
                "Desc",
                &block.description,
                print::lines(&new.text, text.newline()).filter(|_| old.text != new.text),
                "~",
            ),
            ("Keywords", &block.keywords, lacks_name.then(|| print::DOOR.into()), "~"),
            ("Flags", &block.flags, is_rehung.then(|| self.door_flags(part(text, &block.flags), new)), "~"),
            ("Key", &block.door_key, key.filter(|_| is_rehung).map(|key| key.to_string()), ""),
        ];
        parts
            .into_iter()
            .filter_map(|(name, span, value, end)| self.set(text, (name, span, at), value?, end))
            .collect()
    }
}
