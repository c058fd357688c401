//! Changing, adding and removing rooms, exits and doors in place.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Ranvier, RoomSpans, doors,
    patch::{self, Entry, Patcher, quoted},
    place,
};
use crate::{
    Code, Direction, NodeId, World,
    formats::{
        text::{Edits, Text},
        ways,
    },
};

struct Writer<'a> {
    file: &'a Ranvier,
    old: &'a World,
    new: &'a World,
    patcher: Patcher<'a>,
    /// The pairs of rooms whose door has been dealt with.
    hung: BTreeSet<[Code; 2]>,
    /// For each room's value, the positions of the doors that go.
    unhung: BTreeMap<usize, Vec<usize>>,
}

pub(super) fn write(file: &Ranvier, text: &Text, old: &World, new: &World) -> Edits {
    let patcher = Patcher { text, yaml: &file.yaml, edits: place::write(file, old, new), is_ended: false };
    let mut writer = Writer { file, old, new, patcher, hung: BTreeSet::new(), unhung: BTreeMap::new() };
    let pairs = Vec::from_iter(
        old.nodes().zip(&file.rooms).map(|((was, node), room)| (room, was, new.successor(node.code()))),
    );
    let staying = Vec::from_iter(pairs.iter().filter_map(|(room, was, is)| Some((*room, *was, (*is)?))));
    let new_doors = Vec::from_iter(staying.iter().map(|(_, was, is)| writer.hang_doors(Some(*was), *is)));
    for ((room, was, is), doors) in staying.into_iter().zip(new_doors) {
        writer.revise(room, [was, is], &doors);
    }
    let added = Vec::from_iter(ways::added(old, new).filter_map(|id| writer.new_room(id)));
    let lists = Vec::from_iter(
        file.yaml.roots.iter().filter_map(|root| Some((*root, file.yaml.values[*root].items.as_ref()?))),
    );
    for (position, (root, items)) in lists.iter().enumerate() {
        let gone = pairs
            .iter()
            .filter(|(.., is)| is.is_none())
            .filter_map(|(room, ..)| items.iter().position(|item| *item == room.index));
        writer.patcher.revise(
            *root,
            &Vec::from_iter(gone),
            if position + 1 == lists.len() { &added } else { &[] },
        );
    }
    writer.patcher.edits
}

impl Writer<'_> {
    /// How an exit or a door names a room.
    fn reference(&self, code: &str) -> String {
        format!("{}{code}", if code.contains(':') { "" } else { &self.file.prefix })
    }

    fn revise(&mut self, room: &RoomSpans, [was, is]: [NodeId; 2], new_doors: &[Entry]) {
        let (old, new, yaml) = (self.old, self.new, &self.file.yaml);
        let mut gone = self.unhung.remove(&room.index).unwrap_or_default();
        for (position, [key, _]) in
            yaml.get(room.index, "doors").into_iter().flat_map(|doors| &doors.pairs).enumerate()
        {
            let named = yaml.values[*key].text.as_deref().unwrap_or_default();
            let code = named.strip_prefix(&self.file.prefix).unwrap_or(named);
            if new.new_code(code) != code {
                self.patcher.rename(*key, &self.reference(new.new_code(code)));
            } else if old.id(code).is_some() && new.id(code).is_none() && !gone.contains(&position) {
                gone.push(position);
            }
        }
        if let Some((member, id)) =
            yaml.member(room.index, "id").zip(self.id(is)).filter(|_| old[was].code() != new[is].code())
        {
            self.patcher.rename(member.value, &id);
        }
        // What is added within the last member goes before the members that are added after it.
        let (cut, added) = self.mend_exits(room, [was, is]);
        let mut lists = [("exits", &cut[..], &added[..]), ("doors", &gone[..], new_doors)];
        lists.sort_by_key(|(name, ..)| yaml.member(room.index, name).is_none_or(|member| !member.own));
        lists
            .into_iter()
            .for_each(|(name, gone, added)| self.patcher.revise_member(room.index, name, gone, added));
        for (name, key) in [("title", "label"), ("description", "text")] {
            let value = ways::field(&new[is], key);
            if value != ways::field(&old[was], key) {
                self.patcher.set(room.index, name, &quoted(&value));
            }
        }
    }

    /// Changes the exits that stay, and gives the positions of those that go, and the new ones.
    fn mend_exits(&mut self, room: &RoomSpans, [was, is]: [NodeId; 2]) -> (Vec<usize>, Vec<Entry>) {
        let (old, new) = (self.old, self.new);
        let is_declared = |key: &Code| room.declared.iter().any(|(own, _)| own == key);
        let is_as_it_was = |key: &str, to: &Code| {
            ways::target(old, was, key).is_some_and(|from| *to == new.new_code(&from))
                && ways::detail(old, was, key).text == ways::detail(new, is, key).text
        };
        let mut added = Vec::from_iter(
            new.exits(is).filter(|exit| !is_declared(&exit.key) && !is_as_it_was(&exit.key, &exit.code)),
        );
        let mut cut = Vec::new();
        for (position, (key, exit)) in room.declared.iter().enumerate() {
            let is_first = room.declared[..position].iter().all(|(own, _)| own != key);
            let (from, member) = (ways::target(old, was, key), |name| self.file.yaml.member(*exit, name));
            let Some(to) = ways::target(new, is, key) else {
                // An exit that only changes its direction keeps its message.
                match added
                    .iter()
                    .position(|exit| is_first && Some(&exit.code) == from.as_ref())
                    .zip(member("direction"))
                {
                    Some((turned, direction)) => {
                        self.patcher.rename(direction.value, &direction_word(new, &added.remove(turned).key))
                    }
                    None => cut.push(position),
                }
                continue;
            };
            if let Some(target) = member("roomId").filter(|_| is_first && Some(&to) != from.as_ref()) {
                self.patcher.rename(target.value, &self.reference(&to));
            }
            let text = ways::detail(new, is, key).text;
            if is_first && text != ways::detail(old, was, key).text {
                self.patcher.set(*exit, "description", &quoted(&text));
            }
        }
        (cut, added.iter().map(|exit| self.new_exit(is, &exit.key, &exit.code)).collect())
    }

    /// Changes the doors of a room's exits wherever they are listed, and gives those that it must list itself.
    fn hang_doors(&mut self, was: Option<NodeId>, is: NodeId) -> Vec<Entry> {
        let (old, new, yaml) = (self.old, self.new, &self.file.yaml);
        let mut added = Vec::new();
        for exit in new.exits(is) {
            let (before, detail) = (
                was.map(|was| ways::detail(old, was, &exit.key)).unwrap_or_default(),
                ways::detail(new, is, &exit.key),
            );
            let mut pair = [new[is].code().clone(), exit.code.clone()];
            pair.sort_unstable();
            if (before.door, &before.key) == (detail.door, &detail.key) || !self.hung.insert(pair.clone()) {
                continue;
            }
            let listed = [[&pair[0], &pair[1]], [&pair[1], &pair[0]]].map(|[room, other]| {
                let room = self.file.rooms[old.id(room)?.index()].index;
                Some((room, doors::find(yaml, room, &self.reference(other))?))
            });
            for (room, entry @ [_, door]) in listed.into_iter().flatten() {
                if detail.door.is_none() {
                    let position = yaml
                        .get(room, "doors")
                        .and_then(|doors| doors.pairs.iter().position(|pair| *pair == entry));
                    self.unhung.entry(room).or_default().extend(position);
                    continue;
                }
                let unlocked =
                    (before.key.is_some() && detail.key.is_none()).then(|| ("lockedBy", "null".into()));
                doors::members(&detail)
                    .into_iter()
                    .chain(unlocked)
                    .for_each(|(name, value)| self.patcher.set(door, name, &value));
            }
            if detail.door.is_some() && listed == [None; 2] {
                added.push(Entry { key: Some(self.reference(&exit.code)), members: doors::members(&detail) });
            }
        }
        added
    }

    fn id(&self, id: NodeId) -> Option<String> {
        self.new[id].code().strip_prefix(&self.file.in_code).filter(|id| !id.contains(':')).map(Into::into)
    }

    fn new_exit(&self, id: NodeId, key: &str, to: &str) -> Entry {
        let text = Some(ways::detail(self.new, id, key).text).filter(|text| !text.is_empty());
        let members = [
            ("roomId", quoted(&self.reference(to))),
            ("direction", patch::word(&direction_word(self.new, key))),
        ];
        Entry {
            key: None,
            members: members.into_iter().chain(text.map(|text| ("description", quoted(&text)))).collect(),
        }
    }

    /// It gets no coordinates, which could open exits. Ranvier refuses a room that lacks a title or a description.
    fn new_room(&mut self, id: NodeId) -> Option<Entry> {
        let [title, text] = ["label", "text"].map(|key| quoted(&ways::field(&self.new[id], key)));
        let exits = Vec::from_iter(self.new.exits(id).map(|exit| self.new_exit(id, &exit.key, &exit.code)));
        let lists = [("exits", exits), ("doors", self.hang_doors(None, id))]
            .into_iter()
            .filter(|(_, entries)| !entries.is_empty());
        let members = [("id", patch::word(&self.id(id)?)), ("title", title), ("description", text)];
        Some(Entry {
            key: None,
            members: members
                .into_iter()
                .chain(lists.map(|(name, entries)| (name, patch::block(&entries))))
                .collect(),
        })
    }
}

fn direction_word(world: &World, key: &str) -> String {
    Direction::of_key(key).and_then(|way| world.rules().own_word(way)).unwrap_or(ways::word(key)).into()
}
