//! The parts into which builders divide a game.

use std::{borrow::Cow, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Code, ExitRule, NodeId, World};
use crate::traverse;

/// Where no range is stated, a MUD deals out room numbers in blocks of this many.
const BLOCK: u32 = 100;

/// A zone, an area or a region.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// What [`World::zone`] gives for its rooms: the name of its file, or else its own.
    pub id: Arc<str>,
    /// What its builders call it.
    pub name: String,
    /// The first and the last number that its rooms may have, if its files say so.
    pub numbers: Option<[u32; 2]>,
    /// Whether it is drawn apart, as Mudlet's areas are. Then an exit to another zone needs no line.
    pub own_plane: bool,
    /// Whether it is one file of a MUD, whose rooms have numbers and whose resets shut its doors.
    pub has_resets: bool,
    /// Its file, in a world of several.
    pub(crate) file: Option<Arc<str>>,
    /// What the codes of its rooms start with.
    pub(crate) prefix: String,
    /// How many columns east of its own coordinates it lies.
    pub(crate) shift: i32,
}

impl Zone {
    pub(crate) fn named(name: &str) -> Self {
        Self { id: name.into(), name: name.into(), ..Self::default() }
    }

    /// Whether a room of this zone can have a code.
    pub fn admits(&self, code: &str) -> bool {
        let is_in_range = |number| self.numbers.is_none_or(|[first, last]| (first..=last).contains(&number));
        code.starts_with(&self.prefix) && (!self.has_resets || number(code).is_some_and(is_in_range))
    }

    /// The codes that it [admits](Self::admits), in words.
    pub(crate) fn codes(&self) -> String {
        match self.numbers {
            Some([first, last]) => format!("the numbers {first} to {last}"),
            None if self.has_resets => "numbers".into(),
            None => format!("codes that start with {:?}", self.prefix),
        }
    }
}

fn number(code: &str) -> Option<u32> {
    code.parse().ok().filter(|number: &u32| number.to_string() == code)
}

impl World {
    /// The [id](Zone::id) of the zone that a node's reader gave it, or else its field for zones.
    pub fn zone(&self, id: NodeId) -> Option<Cow<'_, str>> {
        let node = self.get(id)?;
        let read = || node.source().and_then(|source| source.zone.as_deref().or(source.file.as_deref()));
        let given = self.filed_zone(id).map(|zone| &*zone.id).or_else(read);
        given.map(Cow::from).or_else(|| node.fields().text(self.rules().zone_field()))
    }

    /// The zones that the world's files declare, and then those that its nodes name.
    pub fn zones(&self) -> Vec<Zone> {
        let mut seen = FxHashSet::from_iter(self.zones.iter().map(|zone| Cow::from(&*zone.id)));
        let named = self.nodes().filter_map(|(id, _)| self.zone(id)).filter(|name| seen.insert(name.clone()));
        self.zones.iter().cloned().chain(named.map(|name| Zone::named(&name))).collect()
    }

    /// A node's zone, if that is one which the world's files declare.
    pub fn filed_zone(&self, id: NodeId) -> Option<&Zone> {
        self.zones.get(self.get(id)?.rare.as_ref()?.zone? as usize)
    }

    /// Whether any node is in a zone that the world's files declare.
    #[doc(hidden)]
    pub fn is_filed(&self) -> bool {
        !self.zones.is_empty() && self.nodes().any(|(id, _)| self.filed_zone(id).is_some())
    }

    /// What the builders call a node's zone.
    pub fn zone_name(&self, id: NodeId) -> Option<Cow<'_, str>> {
        self.filed_zone(id).map(|zone| zone.name.as_str().into()).or_else(|| self.zone(id))
    }

    /// Whether a node belongs to a zone.
    pub fn is_in(&self, id: NodeId, zone: &Zone) -> bool {
        self.zone(id).is_some_and(|own| *own == *zone.id)
    }

    /// A number that is the same for the nodes which are drawn together. Nodes on two planes never collide, and a
    /// link between them has no line.
    pub fn plane(&self, id: NodeId) -> u32 {
        let zone = self.get(id).and_then(|node| node.rare.as_ref()?.zone);
        let is_apart =
            |zone: &u32| self.zones[*zone as usize].own_plane && self.rules().exits == ExitRule::Declared;
        zone.filter(is_apart).map_or(0, |zone| zone + 1)
    }

    /// This world with each zone of its files on a plane of its own.
    #[must_use]
    pub fn with_planes(mut self) -> Self {
        self.zones.iter_mut().for_each(|zone| zone.own_plane = true);
        self
    }

    /// The first number that a new room of a zone can take, as a code. There is none if its range is full.
    pub fn free_code(&self, zone: Option<&Zone>) -> Option<Code> {
        self.free_code_but(zone, &[])
    }

    /// As [`Self::free_code`], as if these codes were taken too.
    #[doc(hidden)]
    pub fn free_code_but(&self, zone: Option<&Zone>, reserved: &[Code]) -> Option<Code> {
        let prefix = zone.map_or("", |zone| &zone.prefix);
        let number_of = |code: &str| number(code.strip_prefix(prefix)?);
        let mut taken = FxHashSet::from_iter(self.mentioned_codes().filter_map(|code| number_of(&code)));
        taken.extend(reserved.iter().filter_map(|code| number_of(code)));
        let [first, last] = match zone.filter(|zone| zone.has_resets) {
            Some(zone) => zone.numbers.or_else(|| {
                let own = self.nodes().filter(|(id, _)| self.is_in(*id, zone));
                let blocks = own.filter_map(|(_, node)| Some(number(node.code())? / BLOCK * BLOCK));
                Some([blocks.clone().min()?, blocks.max()?.saturating_add(BLOCK - 1)])
            })?,
            None => [taken.iter().copied().fold(self.last_number, u32::max).checked_add(1)?, u32::MAX],
        };
        (first.max(1)..=last)
            .find(|number| !taken.contains(number))
            .map(|number| format!("{prefix}{number}").into())
    }

    /// Gives a zone of the files to each of these nodes that has none yet. One that no reader has seen goes by its field, or
    /// else by its code, or else with the rooms that it leads to.
    pub(super) fn assign_zones(&mut self, ids: impl Iterator<Item = NodeId>) {
        let by_id = FxHashMap::from_iter(
            self.zones.iter().zip(0_u32..).map(|(zone, index)| (zone.id.clone(), index)),
        );
        if by_id.is_empty() {
            return;
        }
        let mut new = Vec::new();
        for id in ids {
            let rare = self.nodes[id.index()].rare_mut();
            match &rare.source {
                _ if rare.zone.is_some() => {}
                Some(source) => rare.zone = source.zone.as_ref().and_then(|id| by_id.get(id).copied()),
                None => new.push(id),
            }
        }
        for id in &new {
            self.nodes[id.index()].rare_mut().zone = self.stated_zone(*id);
        }
        for id in new {
            let onward = |id| self.exits(id).filter_map(|exit| exit.to);
            let mut near = traverse::breadth_first([id], onward).map(|id| &self[id]);
            let settled = near.find_map(|node| {
                node.rare.as_ref().filter(|rare| rare.zone.is_some() || rare.source.is_some())
            });
            let zone = settled.map_or(Some(0), |rare| rare.zone);
            drop(near);
            self.nodes[id.index()].rare_mut().zone = zone;
        }
    }

    fn stated_zone(&self, id: NodeId) -> Option<u32> {
        let (node, zones) = (&self[id], || self.zones.iter().zip(0..));
        let field = node.fields().text(self.rules().zone_field());
        let named = field.and_then(|name| zones().find(|(zone, _)| *zone.id == *name || zone.name == name));
        let claims =
            |zone: &Zone| (zone.numbers.is_some() || !zone.prefix.is_empty()) && zone.admits(node.code());
        named.or_else(|| zones().find(|(zone, _)| claims(zone))).map(|(_, index)| index)
    }
}
