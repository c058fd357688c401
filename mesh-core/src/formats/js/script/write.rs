//! Writing into the tables, member by member.

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    Script,
    habit::{Habit, Updates},
    literal::{Kind, Member, Object},
};
use crate::{
    Code, NodeRecord, World,
    formats::{
        places::Place,
        text::{Edits, Text},
    },
    model::as_text,
};

pub(super) fn write(script: &Script, text: &Text, old: &World, new: &World) -> Edits {
    let mut writer = Writer { text, habit: Habit::of(script, text, new.rules()), edits: Edits::new() };
    let (nodes, cells) = (objects(&script.nodes), script.coords.as_ref().map(objects).unwrap_or_default());
    let last_cell =
        script.coords.iter().flat_map(|table| &table.members).rev().find_map(|cell| cell.value.object());
    let model = last_cell.map(|cell| &text.all[cell.span.clone()]);
    let gone = old.nodes().map(|(_, node)| node.code()).filter(|code| new.successor(code).is_none());
    let mut node_updates = Updates::from_iter(gone.map(|code| (code.to_string(), None)));
    let mut cell_updates = node_updates.clone();
    let strays = FnvHashSet::from_iter(new.stray_cells().iter().map(|(code, _)| code));
    let dropped = old.stray_cells().iter().filter(|(code, _)| !strays.contains(code));
    cell_updates.extend(
        dropped
            .filter(|(code, _)| new.id(code).is_none_or(|id| new[id].cell().is_none()))
            .map(|(code, _)| (code.to_string(), None)),
    );

    for (id, node) in new.nodes() {
        let (code, record) = (new.old_code(node.code()), new.record(id));
        if *node.code() != code {
            writer.rename(script, code, node.code());
        }
        match old.id(code).zip(nodes.get(code)) {
            Some((was, object)) => {
                writer.update(object, writer.habit.differences(&old.record(was), &record, Some(object)))
            }
            None => {
                let members = writer.habit.differences(&NodeRecord::default(), &record, None);
                node_updates.push((code.into(), Some(writer.habit.object(members))));
            }
        }
        let (was, is) = (old.id(code).and_then(|was| Place::of(&old[was])), Place::of(node));
        match (cells.get(code), is) {
            _ if was == is => {}
            (Some(object), Some(place)) => writer.update(object, axes(place)),
            (_, place) => cell_updates
                .push((code.into(), place.map(|place| writer.habit.object_like(axes(place), model)))),
        }
    }
    writer.update(&script.nodes, node_updates);
    if let Some(coords) = &script.coords {
        writer.update(coords, cell_updates);
    }
    writer.edits
}

fn objects(table: &Object) -> FnvHashMap<&str, &Object> {
    let last = FnvHashMap::from_iter(
        table.members.iter().filter_map(|member| Some((member.key.as_deref()?, &member.value))),
    );
    last.into_iter().filter_map(|(key, value)| Some((key, value.object()?))).collect()
}

fn axes(Place { r, c, z }: Place) -> Updates {
    let axes = [("r", Some(r)), ("c", Some(c)), ("z", Some(z).filter(|z| *z != 0))];
    axes.map(|(key, value)| (key.into(), value.map(|value| value.to_string()))).into()
}

struct Writer<'a> {
    text: &'a Text,
    habit: Habit,
    edits: Edits,
}

impl Writer<'_> {
    /// Changes a code in the keys of the tables, and in the quests.
    fn rename(&mut self, script: &Script, from: &str, to: &Code) {
        let entries = script.coords.iter().chain([&script.nodes]).flat_map(|table| &table.members);
        for entry in entries.filter(|entry| entry.key.as_deref() == Some(from)) {
            self.edits.push((entry.start..entry.value.span.start, self.habit.member(to, "")));
        }
        let quests = match script.quests.as_ref().map(|table| &table.kind) {
            Some(Kind::Object(table)) => table.members.iter().map(|quest| &quest.value).collect(),
            Some(Kind::List(items)) => items.iter().collect(),
            _ => Vec::new(),
        };
        for field in quests.into_iter().filter_map(|quest| quest.object()).flat_map(|quest| &quest.members) {
            if field.key.as_ref().is_some_and(|key| key.ends_with("Node"))
                && as_text(&field.value.json()).as_deref() == Some(from)
            {
                self.edits.push((field.value.span.clone(), self.habit.code(to)));
            }
        }
    }

    fn update(&mut self, object: &Object, updates: Updates) {
        if updates.is_empty() {
            return;
        }
        let last = FnvHashMap::from_iter(
            object.members.iter().filter_map(|member| Some((member.key.as_deref()?, member))),
        );
        let (mut removed, mut added) = (FnvHashSet::default(), Vec::new());
        for (key, value) in &updates {
            match (last.get(key.as_str()), value) {
                (_, None) => _ = removed.insert(key.as_str()),
                (Some(member), Some(value)) => self.edits.push((member.value.span.clone(), value.clone())),
                (None, Some(value)) => added.push(self.habit.member(key, value)),
            }
        }
        // Every repeat of a key goes, or an earlier one would come back to life.
        let goes = |member: &&Member| member.key.as_deref().is_some_and(|key| removed.contains(key));
        self.append(object, object.members.iter().rfind(|member| !goes(member)), &added);
        object.members.iter().filter(goes).for_each(|member| self.remove(member));
    }

    /// Comments beside it stay.
    fn remove(&mut self, member: &Member) {
        let (all, value_end) = (&self.text.all, member.value.span.end);
        let mut end = member.comma.unwrap_or(value_end);
        if all[value_end..end].contains('/') {
            self.edits.push((end - 1..end, String::new()));
            end = value_end;
        }
        let before = all[..member.start].trim_end_matches([' ', '\t']);
        let after = all[end..].trim_start_matches([' ', '\t']);
        let span = match (before.ends_with(['\n', '\r']), after.strip_prefix(self.text.newline())) {
            (true, Some(next_line)) => before.len()..all.len() - next_line.len(),
            _ => member.start..all.len() - after.len(),
        };
        self.edits.push((span, String::new()));
    }

    /// Adds members after `last`, each on a line of its own if that one is.
    fn append(&mut self, object: &Object, last: Option<&Member>, members: &[String]) {
        let all = &self.text.all;
        let Some(last) = last.filter(|_| !members.is_empty()) else {
            if !members.is_empty() {
                let at = object.span.start + 1;
                self.edits.push((at..at, format!(" {} ", members.join(", "))));
            }
            return;
        };
        let value_end = last.value.span.end;
        let mut at = last.comma.unwrap_or(value_end);
        let rest_of_line = all[at..].split(['\n', '\r']).next().unwrap_or_default();
        let ends_line = rest_of_line.trim().is_empty() || rest_of_line.trim_start().starts_with("//");
        let gap = if ends_line {
            at += rest_of_line.len();
            format!("{}{}", self.text.newline(), self.text.indent(last.start))
        } else {
            " ".to_owned()
        };
        if last.comma.is_none() {
            self.edits.push((value_end..value_end, ",".into()));
        }
        let trailing = if last.comma.is_some() { "," } else { "" };
        self.edits.push((at..at, format!("{gap}{}{trailing}", members.join(&format!(",{gap}")))));
    }
}
