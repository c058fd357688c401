//! Worlds that are made from another: a part of it, or the same under other codes or on other cells.

use std::collections::BTreeMap;

use super::{
    Cell, Code, Fields, Json, NodeId, NodeRecord, Settings, World, WorldBuilder, WorldError, Zone,
    fields::as_text,
};

impl WorldBuilder {
    /// No node yet, with a world's zones.
    pub(crate) fn like(world: &World, settings: Settings) -> Self {
        let (zones, renaming) = (world.zones.clone(), world.renaming.clone());
        Self {
            world: World { settings, zones, renaming, last_number: world.last_number, ..World::default() },
            pending: Vec::new(),
        }
    }

    /// Adds a node of the world that this is [like](Self::like), as `record` has it.
    pub(crate) fn copy(&mut self, world: &World, id: NodeId, record: NodeRecord) -> Result<(), WorldError> {
        let (from, copy) = (&world[id], self.add(record)?);
        let to = &mut self.world.nodes[copy.index()];
        (to.line, to.arrival, self.world.arrivals) = (from.line, from.arrival, world.arrivals);
        if let Some(rare) = &from.rare {
            (to.rare_mut().source, to.rare_mut().zone) = (rare.source.clone(), rare.zone);
        }
        Ok(())
    }
}

impl World {
    /// Some of the nodes as a world of their own. Their exits to the others lead out of it.
    #[must_use]
    pub fn part(&self, keep: impl Fn(NodeId) -> bool) -> Self {
        self.part_of(&Vec::from_iter(self.nodes().map(|(id, _)| id).filter(|id| keep(*id))))
    }

    /// As [`Self::part`], for distinct nodes of this world, in this order.
    #[doc(hidden)]
    #[must_use]
    pub fn part_of(&self, ids: &[NodeId]) -> Self {
        let mut settings = self.settings.clone();
        settings.hub.take_if(|hub| !self.id(hub).is_some_and(|hub| ids.contains(&hub)));
        let mut builder = WorldBuilder::like(self, settings);
        let copied = ids.iter().try_for_each(|id| builder.copy(self, *id, self.record(*id)));
        // What was within the limits in the whole is so in a part.
        copied.and_then(|()| builder.build()).unwrap_or_default()
    }

    /// The rooms of one zone, as a [part](Self::part).
    #[must_use]
    pub fn of_zone(&self, zone: &Zone) -> Self {
        self.part(|id| self.is_in(id, zone))
    }

    /// The world with each node moved, and its pin and bends with it.
    ///
    /// # Errors
    /// If a cell is then past the limit.
    #[doc(hidden)]
    pub fn shifted(&self, offset: impl Fn(NodeId) -> Cell) -> Result<Self, WorldError> {
        self.rebuilt(self.settings.clone(), |id, record| {
            let cells =
                record.cell.iter_mut().chain(&mut record.pin).chain(record.bends.iter_mut().flatten());
            cells.for_each(|cell| *cell = *cell + offset(id));
        })
    }

    /// The world with new codes in place of old ones, wherever it mentions them. Its nodes keep their order.
    pub(crate) fn renamed(&self, codes: &BTreeMap<Code, Code>) -> Result<Self, WorldError> {
        let rename = |code: &mut Code| codes.get(code).into_iter().for_each(|new| code.clone_from(new));
        let mut settings = self.settings.clone();
        let waived =
            settings.waivers.iter_mut().flat_map(|waiver| waiver.target.iter_mut().chain([&mut waiver.node]));
        let chosen = (settings.bridges.iter_mut())
            .flat_map(|choice| choice.not.iter_mut().chain(&mut choice.near).chain([&mut choice.stray]));
        settings
            .hub
            .iter_mut()
            .chain(&mut settings.rules.entries)
            .chain(waived)
            .chain(chosen)
            .for_each(rename);
        for quest in &mut settings.quests {
            quest.fields = renamed_in(&quest.fields, |key| key.ends_with("Node"), codes);
        }
        settings.projection = settings.projection.map(|json| renamed_cities(&json, codes).unwrap_or(json));
        self.rebuilt(settings, |id, record| {
            let waiting = record.unresolved.iter_mut().map(|(_, code)| code);
            record.links.iter_mut().flatten().chain(waiting).chain([&mut record.code]).for_each(rename);
            let is_portal = |key: &str| self.portals_from(id).iter().any(|portal| portal.field == key);
            record.fields = renamed_in(&record.fields, is_portal, codes);
        })
    }

    pub(crate) fn rebuilt(
        &self,
        settings: Settings,
        edit: impl Fn(NodeId, &mut NodeRecord),
    ) -> Result<Self, WorldError> {
        let mut builder = WorldBuilder::like(self, settings);
        for (id, _) in self.nodes() {
            let mut record = self.record(id);
            edit(id, &mut record);
            builder.copy(self, id, record)?;
        }
        (builder.world.stray_cells, builder.world.stray_pins) =
            (self.stray_cells.clone(), self.stray_pins.clone());
        builder.build()
    }
}

/// A code that was a bare number stays one if it can.
fn renamed_in(fields: &Fields, names_node: impl Fn(&str) -> bool, codes: &BTreeMap<Code, Code>) -> Fields {
    let new = fields.iter().filter(|(key, _)| names_node(key)).filter_map(|(key, raw)| {
        Some((key, Json::code(codes.get(as_text(raw)?.as_ref())?, !raw.starts_with('"'))))
    });
    new.fold(fields.clone(), |fields, (key, code)| fields.with(&key, Some(&code)))
}

fn renamed_cities(projection: &Json, codes: &BTreeMap<Code, Code>) -> Option<Json> {
    let members = Fields::parse(projection.as_str()).ok()?;
    let cities = Fields::parse(members.raw("cities")?).ok()?;
    cities.iter().find(|(code, _)| codes.contains_key(code.as_ref()))?;
    let cities = Fields::join(
        cities
            .iter()
            .map(|(code, city)| (codes.get(code.as_ref()).map_or(code, |new| new.as_str().into()), city)),
    );
    Json::parse(&members.with("cities", Some(&Json::parse(&cities.to_string()).ok()?)).to_string()).ok()
}
