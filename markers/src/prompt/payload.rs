//! The user message, filled in order of need until the budget is spent.

use std::collections::{BTreeMap, BTreeSet};

use centroids::RegionContext;
use fnv::FnvHashMap;
use serde::Serialize;

use super::relevance::Relevance;
use crate::{GameState, MAX_NAME_CHARS, MarkerType, Mention, PromptError, ReplyError, TurnRequest, text};

/// More regions cost tokens and make a model choose worse.
const MOST_REGIONS: usize = 150;
const MOST_DROPPED: usize = 20;
/// The least room for the lists that makes a prompt worth sending.
const LEAST_ROOM: usize = 600;
/// The room that is kept for saying why a reply was rejected, so that a second prompt fits if the first did.
const REJECTION_ROOM: usize = 120;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Payload<'a> {
    turn: u64,
    pub nations: Vec<NationRow<'a>>,
    pub regions: Vec<RegionRow<'a>>,
    pub markers: Vec<MarkerRow<'a>>,
    markers_free: usize,
    dropped: Vec<String>,
    not_shown: NotShown,
    player: Option<&'a str>,
    orders: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rejected: Option<String>,
}

#[derive(Serialize)]
pub(super) struct NationRow<'a> {
    pub id: &'a str,
    name: String,
    regions: usize,
}

#[derive(Serialize)]
pub(super) struct RegionRow<'a> {
    pub key: &'a str,
    name: String,
    owner: Option<&'a str>,
    frontier: bool,
    coast: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    facing: Vec<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct MarkerRow<'a> {
    pub id: &'a str,
    #[serde(rename = "type")]
    kind: MarkerType,
    name: &'a str,
    region_key: &'a str,
    owner: Option<&'a str>,
}

#[derive(Serialize)]
struct NotShown {
    nations: usize,
    regions: usize,
    markers: usize,
    dropped: usize,
}

/// The bytes that are left.
struct Room(usize);

impl Room {
    /// Takes the room for a row and its comma, if there is that much.
    fn fits(&mut self, row: &impl Serialize) -> bool {
        self.0.checked_sub(text::json(row).len() + 1).map(|left| self.0 = left).is_some()
    }

    /// Takes a share of the room, given in hundredths.
    fn split_off(&mut self, share: usize) -> Self {
        let part = Self(self.0 / 100 * share);
        self.0 -= part.0;
        part
    }

    /// The first rows that fit in a share of the room.
    fn take<T: Serialize>(&mut self, share: usize, rows: impl Iterator<Item = T>) -> Vec<T> {
        let mut part = self.split_off(share);
        let rows = rows.take_while(|row| part.fits(row)).collect();
        self.0 += part.0;
        rows
    }
}

impl<'a> Payload<'a> {
    pub fn new(
        request: &TurnRequest<'a>,
        places: &[Mention],
        rejected: Option<&ReplyError>,
    ) -> Result<Self, PromptError> {
        let TurnRequest { state, keys, orders, rules, .. } = *request;
        let mut payload = Self::without_lists(request);
        let relevance = Relevance::of(state, keys, orders, places);
        let mut unlisted = nation_rows(state);
        let rows = |&(key, region)| RegionRow::new(&relevance, key, region);

        // Each nation that is named has a region and its own row before anything else has room.
        payload.regions.extend(relevance.regions[..relevance.required].iter().map(rows));
        let owners = payload.regions.iter().filter_map(|row| row.owner);
        let required = owners.chain(relevance.named_nations.iter().copied());
        payload.nations.extend(required.filter_map(|id| unlisted.remove(id)));
        let budget = rules.budget();
        let frame = text::json(&Self::without_lists(request)).len();
        let needed = (frame + LEAST_ROOM).max(text::json(&payload).len() + REJECTION_ROOM);
        if budget < needed {
            return Err(PromptError::BudgetTooSmall { budget, needed });
        }

        let mut dropped = state.dropped_operations.as_slice();
        payload.rejected = rejected.map(|error| match error {
            ReplyError::NothingApplies(entries) => {
                dropped = entries;
                "none of its entries can be applied; see dropped".into()
            }
            error => error.to_string(),
        });
        payload.not_shown.dropped = dropped.len();
        let mut room = Room(budget.saturating_sub(text::json(&payload).len()));
        payload.dropped = room.take(20, dropped.iter().take(MOST_DROPPED).map(ToString::to_string));
        payload.nations.extend(room.take(20, relevance.nations.iter().filter_map(|id| unlisted.remove(id))));
        // The regions that the orders name get a share before the markers take most of the rest.
        let mut others = relevance.regions.iter().take(MOST_REGIONS).skip(relevance.required).peekable();
        let mut add_regions = |payload: &mut Self, room: &mut Room, most: usize| {
            while let Some(row) =
                others.peek().filter(|_| payload.regions.len() < most).map(|next| rows(next))
            {
                if !room.fits(&(&row, row.owner.and_then(|id| unlisted.get(id)))) {
                    break;
                }
                payload.nations.extend(row.owner.and_then(|id| unlisted.remove(id)));
                payload.regions.push(row);
                others.next();
            }
        };
        let mut share = room.split_off(50);
        add_regions(&mut payload, &mut share, relevance.named);
        room.0 += share.0;
        payload.markers = room.take(75, marker_rows(state, &relevance).into_iter());
        add_regions(&mut payload, &mut room, usize::MAX);
        payload.regions.sort_by_cached_key(|row| {
            places.iter().all(|place| place.region_key.as_deref() != Some(row.key))
        });
        if payload.regions.len() == keys.len() {
            payload.nations.extend(room.take(100, unlisted.into_values()));
        }

        payload.not_shown.nations -= payload.nations.len();
        payload.not_shown.regions -= payload.regions.len();
        payload.not_shown.markers -= payload.markers.len();
        payload.not_shown.dropped -= payload.dropped.len();
        Ok(payload)
    }

    /// Its counts only go down as the lists fill, so they never need more bytes than here.
    fn without_lists(&TurnRequest { state, keys, orders, rules, .. }: &TurnRequest<'a>) -> Self {
        Self {
            turn: state.turn.saturating_add(1),
            nations: Vec::new(),
            regions: Vec::new(),
            markers: Vec::new(),
            markers_free: rules.cap().saturating_sub(state.markers.len()),
            dropped: Vec::new(),
            not_shown: NotShown {
                nations: state.nations.len(),
                regions: keys.len(),
                markers: state.markers.len(),
                dropped: state.dropped_operations.len(),
            },
            player: orders.nation.as_deref(),
            orders: &orders.text,
            rejected: None,
        }
    }
}

impl<'a> RegionRow<'a> {
    fn new(relevance: &Relevance<'a>, key: &'a str, region: &RegionContext) -> Self {
        let owner = relevance.owners.of(key);
        let across = BTreeSet::from_iter(relevance.owners.across(owner, region));
        Self {
            key,
            name: text::clean(&region.name, MAX_NAME_CHARS),
            owner,
            frontier: !across.is_empty(),
            coast: region.coast,
            facing: across.into_iter().flatten().collect(),
        }
    }
}

fn nation_rows(state: &GameState) -> BTreeMap<&str, NationRow<'_>> {
    let counts = state.region_counts();
    let rows = state.nations.iter().map(|(id, nation)| NationRow {
        id,
        name: text::clean(&nation.name, MAX_NAME_CHARS),
        regions: counts[id.as_str()],
    });
    rows.map(|row| (row.id, row)).collect()
}

/// In the order of their regions, so that those which matter least are the ones left out.
fn marker_rows<'a>(state: &'a GameState, relevance: &Relevance) -> Vec<MarkerRow<'a>> {
    let ranks: FnvHashMap<&str, usize> = relevance.regions.iter().map(|(key, _)| *key).zip(0..).collect();
    let mut rows = Vec::from_iter(state.markers.iter().map(|marker| MarkerRow {
        id: &marker.id,
        kind: marker.kind,
        name: &marker.name,
        region_key: &marker.region_key,
        owner: state.owner_of(&marker.region_key),
    }));
    rows.sort_by_key(|row| ranks.get(row.region_key).unwrap_or(&usize::MAX));
    rows
}
