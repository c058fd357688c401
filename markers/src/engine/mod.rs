//! Applying a turn.

mod position;

use centroids::{Manifest, key_of};
use fnv::{FnvHashMap, FnvHashSet};

use crate::{
    Dropped, EntryKind, Extra, GameRules, GameState, MAX_NAME_CHARS, MapMarker, MarkerSpec, MarkerType,
    Reason, ReplyError, TerritoryChange, TurnResult, text,
};

/// The id that a marker gets unless another has it: the four-letter code of `type + name + regionKey`.
///
/// If it is taken, the marker gets the first free code of that text with `|2`, `|3` and so on.
pub fn marker_id(kind: MarkerType, name: &str, region_key: &str) -> String {
    key_of(&identity(kind, name, region_key))
}

fn identity(kind: MarkerType, name: &str, region_key: &str) -> String {
    [kind.as_str(), name, region_key].concat()
}

impl GameState {
    /// Plays a turn, and returns the entries that had no effect. It never fails.
    ///
    /// Territory changes come first, then removals, then additions. Then each marker takes the owner of its
    /// region. `version` and `turn` go up by one.
    pub fn apply(&mut self, turn: &TurnResult, manifest: &Manifest, rules: &GameRules) -> &[Dropped] {
        self.version = self.version.saturating_add(1);
        self.turn = self.turn.saturating_add(1);
        let mut dropped = turn.unreadable.clone();

        for change in &turn.territory_changes {
            if let Err(reason) = self.change_territory(change, manifest) {
                dropped.push(Dropped::new(EntryKind::TerritoryChange, change, reason));
            }
        }

        let mut ids: FnvHashSet<String> = self.markers.iter().map(|marker| marker.id.clone()).collect();
        for id in &turn.markers.remove {
            if !ids.remove(id) {
                dropped.push(Dropped::new(EntryKind::Remove, id, Reason::UnknownMarker));
            }
        }
        self.markers.retain(|marker| ids.contains(&marker.id));

        let mut residents = self.residents(&turn.markers.add);
        for spec in &turn.markers.add {
            let others = residents.entry(&spec.region_key).or_default();
            match self.new_marker(spec, others, &mut ids, manifest, rules) {
                Ok(marker) => {
                    others.push(self.markers.len());
                    self.markers.push(marker);
                }
                Err(reason) => dropped.push(Dropped::new(EntryKind::Add, spec, reason)),
            }
        }

        for marker in &mut self.markers {
            let owner = self.owners.get(&marker.region_key);
            if marker.owner_nation_id.as_ref() != owner {
                marker.owner_nation_id = owner.cloned();
            }
        }

        dropped.sort_by_key(|entry| entry.operation);
        self.dropped_operations = dropped;
        &self.dropped_operations
    }

    /// As [`apply`](Self::apply), unless the turn has entries and none would have any effect.
    ///
    /// # Errors
    /// [`ReplyError::NothingApplies`], in which case the state is unchanged.
    pub fn try_apply(
        &mut self,
        turn: &TurnResult,
        manifest: &Manifest,
        rules: &GameRules,
    ) -> Result<&[Dropped], ReplyError> {
        let mut next = self.clone();
        if turn.is_all_dropped(next.apply(turn, manifest, rules)) {
            return Err(ReplyError::NothingApplies(next.dropped_operations));
        }
        *self = next;
        Ok(&self.dropped_operations)
    }

    fn change_territory(&mut self, change: &TerritoryChange, manifest: &Manifest) -> Result<(), Reason> {
        manifest.get(&change.region_key).ok_or(Reason::UnknownRegion)?;
        match &change.to_nation_id {
            Some(nation) if !self.nations.contains_key(nation) => return Err(Reason::UnknownNation),
            Some(nation) => self.owners.insert(change.region_key.clone(), nation.clone()),
            None => self.owners.remove(&change.region_key),
        };
        Ok(())
    }

    /// For each region that is to get a marker, where in the list its markers are.
    fn residents<'a>(&self, additions: &'a [MarkerSpec]) -> FnvHashMap<&'a str, Vec<usize>> {
        let mut residents =
            FnvHashMap::from_iter(additions.iter().map(|spec| (spec.region_key.as_str(), Vec::new())));
        for (index, marker) in self.markers.iter().enumerate() {
            if let Some(indices) = residents.get_mut(marker.region_key.as_str()) {
                indices.push(index);
            }
        }
        residents
    }

    fn new_marker(
        &self,
        MarkerSpec { kind, name, region_key }: &MarkerSpec,
        others: &[usize],
        ids: &mut FnvHashSet<String>,
        manifest: &Manifest,
        rules: &GameRules,
    ) -> Result<MapMarker, Reason> {
        let anchor = manifest.centroid_of(region_key).ok_or(Reason::UnknownRegion)?;
        let name = text::clean(name, MAX_NAME_CHARS);
        if name.is_empty() {
            return Err(Reason::EmptyName);
        }
        // Two markers can want one id, so a duplicate is known by what it is.
        let others = Vec::from_iter(others.iter().map(|&index| &self.markers[index]));
        if others.iter().any(|other| other.kind == *kind && other.name == name) {
            return Err(Reason::Duplicate);
        }
        if self.markers.len() >= rules.cap() {
            return Err(Reason::CapReached);
        }
        let identity = identity(*kind, &name, region_key);
        let [lon, lat] = position::choose(&identity, anchor, &others, rules.is_planar());
        Ok(MapMarker {
            id: claim_id(&identity, ids),
            kind: *kind,
            name,
            region_key: region_key.clone(),
            lat,
            lon,
            owner_nation_id: None,
            placed_turn: self.turn,
            extra: Extra::default(),
        })
    }
}

/// The cap leaves most codes free, so this ends soon.
fn claim_id(identity: &str, ids: &mut FnvHashSet<String>) -> String {
    let (mut id, mut attempt) = (key_of(identity), 1);
    while !ids.insert(id.clone()) {
        attempt += 1;
        id = key_of(&format!("{identity}|{attempt}"));
    }
    id
}
