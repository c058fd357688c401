//! A world with some of its nodes taken out, and no trace of them left.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Code, Fields, NodeId, NodeRecord, Settings, World, WorldBuilder, WorldError, detail_of};
use crate::traverse;

impl World {
    /// Unlike a [part](Self::part), it has no exit to the nodes that are `gone`, and no zone that had only those.
    pub(crate) fn without(&self, mut gone: Vec<bool>) -> Result<Self, WorldError> {
        let signposted = self.end_roads(&mut gone);
        let is_gone = |code: &Code| self.id(code).is_some_and(|id| gone[id.index()]);
        let labels = FxHashSet::from_iter(
            self.nodes().filter(|(id, _)| gone[id.index()]).map(|(_, node)| node.label()),
        );
        let mut builder = WorldBuilder::like(self, self.settings_without(is_gone));
        for (id, _) in self.nodes().filter(|(id, _)| !gone[id.index()]) {
            let lost = Vec::from_iter(self.exits(id).filter(|exit| is_gone(&exit.code)).map(|exit| exit.key));
            let mut record = self.record(id);
            record.unresolved.retain(|(_, code)| !is_gone(code));
            if !lost.is_empty() {
                self.cut(id, &mut record, &lost);
            }
            // A junction keeps its signpost when its road is cut, or a format drops its mark.
            if signposted[id.index()] || signposted_places(&self[id].label()).any(|end| labels.contains(end))
            {
                record.fields = record.fields.with("label", Some(&"Junction".into())).with("text", None);
            }
            builder.copy(self, id, record)?;
            let copy = builder.world.nodes.last_mut().filter(|_| !lost.is_empty());
            if let Some(source) = copy.and_then(|copy| copy.rare.as_mut()?.source.as_mut()) {
                Arc::make_mut(source).exits.retain(|exit| !lost.iter().any(|key| **key == *exit.key));
            }
        }
        builder.world.drop_empty_zones();
        builder.build()
    }

    /// Takes out the junctions of each road that then leads nowhere. Returns the junctions of all roads to what is
    /// gone, whose labels and signposts name it.
    fn end_roads(&self, gone: &mut [bool]) -> Vec<bool> {
        let around = |index| self[NodeId::new(index)].targets().map(|(_, to)| to.index());
        let is_junction = |index: &usize| self[NodeId::new(*index)].is_junction();
        let (mut on_road, anchored) = (vec![false; self.len()], self.anchored());
        let starts = Vec::from_iter((0..self.len()).filter(|index| gone[*index]));
        let mut open =
            Vec::from_iter(traverse::flood(&mut on_road, starts, |at| around(at).filter(is_junction)));
        while let Some(at) = open.pop() {
            let is_dead_end = around(at).filter(|next| !gone[*next]).count() < 2;
            if !gone[at] && is_dead_end && self[NodeId::new(at)].is_generated() && !anchored[at] {
                gone[at] = true;
                open.extend(around(at).filter(|next| on_road[*next]));
            }
        }
        on_road
    }

    /// Removes the exits with these keys, with their lines, doors and descriptions.
    fn cut(&self, id: NodeId, record: &mut NodeRecord, keys: &[Code]) {
        for side in keys.iter().filter_map(|key| super::Side::parse(key)) {
            (record.links[side as usize], record.bends[side as usize]) = (None, Vec::new());
        }
        let spelled =
            self.portal_fields(id).filter(|(_, exit)| keys.contains(&exit.key)).map(|(field, _)| field);
        let names = Vec::from_iter(spelled.chain(keys.iter().cloned()));
        let is_cut = |field: &str| {
            names
                .iter()
                .any(|name| **name == *field || detail_of(field).is_some_and(|(exit, _)| **name == *exit))
        };
        record.fields = Fields::join(self[id].fields().iter().filter(|(field, _)| !is_cut(field)));
    }

    fn settings_without(&self, is_gone: impl Fn(&Code) -> bool) -> Settings {
        let mut settings = Settings { waivers: Vec::new(), bridges: Vec::new(), ..self.settings.clone() };
        settings.hub.take_if(|hub| is_gone(hub));
        settings.rules.entries.retain(|code| !is_gone(code));
        settings.quests.retain(|quest| !quest.nodes().any(|code| is_gone(&code)));
        settings
    }

    fn drop_empty_zones(&mut self) {
        let mut own =
            Vec::from_iter(self.nodes.iter_mut().filter_map(|node| node.rare.as_mut()?.zone.as_mut()));
        let mut used = Vec::from_iter(own.iter().map(|zone| **zone));
        used.sort_unstable();
        used.dedup();
        own.iter_mut().for_each(|zone| **zone = used.partition_point(|other| other < *zone) as u32);
        self.zones = used.into_iter().map(|zone| self.zones[zone as usize].clone()).collect();
    }
}

/// The places that the label of a generated junction names. An encoding without the arrow spells it out.
fn signposted_places(label: &str) -> impl Iterator<Item = &str> {
    let ends = label.strip_suffix(" Junction").into_iter();
    ends.flat_map(|ends| ends.split(" ↔ ")).flat_map(|ends| ends.split(" <-> "))
}
