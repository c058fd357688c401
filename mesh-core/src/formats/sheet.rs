//! What a reader fills in: rooms with their exits, and warnings.

use std::{
    fmt::Display,
    hash::{Hash, Hasher},
    sync::Arc,
};

use rustc_hash::FxHasher;

use super::{
    Origin, Warning,
    text::{Read, Text},
    ways,
};
use crate::model::detail_of;
use crate::{
    Code, Direction, ExitDetail, ExitRule, ExitSource, Json, NodeRecord, Side, Source, World, WorldBuilder,
    Zone,
};

pub(super) struct Sheet<'a> {
    pub text: &'a Text,
    pub origin: &'a Origin,
    pub builder: WorldBuilder,
    /// The id of the zone that new rooms are in.
    zone: Option<Arc<str>>,
    exits: ExitRule,
    warnings: Vec<Warning>,
    /// The line of each room that has been added.
    lines: Vec<u32>,
    /// The kinds of record that have had their one warning.
    noted: Vec<char>,
}

/// A room that is being read.
pub(super) struct Room {
    pub record: NodeRecord,
    pub source: Source,
    /// Its fields, portals included. Setting each in the record would copy them all each time.
    pub fields: Vec<(Code, Json)>,
    at: usize,
}

impl Room {
    /// Sets a field, unless its text is empty.
    pub fn describe(&mut self, key: &str, text: &str) {
        if !text.trim().is_empty() {
            self.fields.push((key.into(), text.trim().into()));
        }
    }

    /// Sets what the player reads here.
    pub fn narrate(&mut self, text: String) {
        self.describe("text", &text);
        self.source.description = text;
    }

    /// Notes a part of the description of a thing in it.
    pub fn mention(&mut self, text: &str) {
        let mut hasher = FxHasher::default();
        self.source.things.hash(&mut hasher);
        text.lines().for_each(|line| line.trim().hash(&mut hasher));
        self.source.things = hasher.finish();
    }

    /// Gives a door and a description to the exit that was added last.
    pub fn detail(&mut self, detail: ExitDetail) {
        let Some(exit) = self.source.exits.last_mut() else { return };
        self.fields.extend(detail.fields(&exit.key));
        (exit.door, exit.description) = (detail.door.is_some(), detail.text);
    }

    pub fn has_exit(&self, key: &str) -> bool {
        self.source.exit(key).is_some()
    }
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a Text, origin: &'a Origin, exits: ExitRule) -> Self {
        let mut builder = WorldBuilder::new();
        builder.settings_mut().rules.exits = exits;
        Self {
            text,
            origin,
            builder,
            zone: None,
            exits,
            warnings: Vec::new(),
            lines: Vec::new(),
            noted: Vec::new(),
        }
    }

    /// A sheet for another attempt at the same text.
    pub fn blank(&self) -> Self {
        Self::new(self.text, self.origin, self.exits)
    }

    pub fn warn(&mut self, at: usize, message: impl Display) {
        let file = self.origin.file.as_deref().map(str::to_owned);
        self.warnings.push(Warning { file, line: self.text.line(at), message: message.to_string() });
    }

    /// Whether this kind of record is met for the first time.
    pub fn first_time(&mut self, kind: char) -> bool {
        let is_new = !self.noted.contains(&kind);
        self.noted.extend(is_new.then_some(kind));
        is_new
    }

    /// Declares that the file is one zone. What `zone` lacks of a name comes from the file's.
    pub fn file_is(&mut self, zone: Zone) {
        let id: Arc<str> =
            self.origin.file.clone().or(self.origin.name.clone()).unwrap_or_else(|| "zone".into());
        let name = if zone.name.is_empty() { id.to_string() } else { zone.name };
        self.zone = Some(id.clone());
        *self.builder.zones_mut() = vec![Zone { id, name, file: self.origin.file.clone(), ..zone }];
    }

    /// The key for an exit that a game calls by a word.
    pub fn key(&self, command: &str) -> Code {
        self.origin.directions.get(command).map_or_else(|| ways::of_command(command), |way| way.key().into())
    }

    /// Starts the room that stands at this offset.
    pub fn room(&self, code: impl Into<Code>, at: usize) -> Room {
        let mut source = Source::at(self.text.line(at) as u32);
        source.file.clone_from(&self.origin.file);
        source.zone.clone_from(&self.zone);
        Room { record: NodeRecord::new(code), source, fields: Vec::new(), at }
    }

    /// Gives a room an exit, in place of an earlier one with that key. One without a target leads nowhere.
    pub fn exit<'r>(
        &mut self,
        room: &'r mut Room,
        key: &str,
        target: Option<&str>,
        at: usize,
    ) -> &'r mut ExitSource {
        if room.has_exit(key) {
            let (code, word) = (&room.record.code, ways::word(key));
            self.warn(at, format_args!("room {code} has a second exit {word}, which replaces the first"));
            room.fields.retain(|(name, _)| detail_of(name).map_or(name.as_str(), |(exit, _)| exit) != key);
            room.source.exits.retain(|exit| *exit.key != *key);
        }
        match Side::parse(key) {
            Some(side) => room.record.links[side as usize] = target.map(Code::from),
            None => {
                let rules = &mut self.builder.settings_mut().rules;
                if !rules.is_portal(key) {
                    rules.portals.push(key.to_owned());
                }
                room.fields.extend(target.map(|target| (key.into(), target.into())));
            }
        }
        let index = room.source.exits.len();
        room.source.exits.push(ExitSource::new(key, self.text.line(at) as u32));
        &mut room.source.exits[index]
    }

    /// Warns of an exit that is read as a command of its own, though it was more likely meant as a direction.
    pub fn check_command(&mut self, command: &str, key: &str, at: usize) {
        if let Some(word) = ways::lookalike(command).filter(|word| ways::word(key) != *word) {
            self.warn(
                at,
                format_args!("{command:?} is not spelled {word:?}, so it is read as a special exit"),
            );
        }
    }

    /// Adds a room, and says whether it could: of two with one code, the first stays.
    pub fn add(&mut self, Room { mut record, source, fields, at }: Room) -> Read<bool> {
        if let Some(first) = self.builder.id(&record.code) {
            let (code, line) = (record.code, self.lines[first.index()]);
            self.warn(at, format_args!("room {code} is also on line {line}, so this one is left out"));
            return Ok(false);
        }
        record.fields = fields.iter().map(|(key, value)| (key.as_str(), value)).collect();
        let id = self.builder.add(record).map_err(|error| self.text.error(at, error))?;
        self.lines.push(source.line);
        self.builder.set_source(id, source);
        Ok(true)
    }

    pub fn finish(mut self) -> Read<(World, Vec<Warning>)> {
        let world = std::mem::take(&mut self.builder).build().map_err(|error| self.text.error(0, error))?;
        self.check_links(&world);
        self.warnings.sort_by_key(|warning| warning.line);
        Ok((world, self.warnings))
    }

    /// Warns of a world whose links are probably there, under names that mean nothing to us.
    fn check_links(&mut self, world: &World) {
        let mut exits = world.nodes().flat_map(|(id, _)| world.exits(id));
        if world.len() < 2 || exits.any(|exit| Direction::of_key(&exit.key).is_some()) {
            return;
        }
        let found = match (world.rules().portals.first(), self.exits) {
            (Some(word), _) => {
                format!("no exit has a known direction, so {word:?} and the like are read as portals")
            }
            (None, ExitRule::Probe) => "no node has a link".into(),
            (None, _) => return,
        };
        self.warn(
            self.text.start,
            format_args!(
                "{found}; if the game has its own words for directions, name them in the rule `directions`"
            ),
        );
    }
}
