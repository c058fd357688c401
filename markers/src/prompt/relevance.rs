//! Which regions matter to a turn.

use std::collections::BTreeSet;

use centroids::{RegionContext, RegionKeys, fnv1a};
use fnv::{FnvHashMap, FnvHashSet};

use crate::{GameState, Mention, Orders, PlaceKind};

/// So many regions of each nation that is named come before the neighbours of the regions that are.
const REGIONS_OF_NAMED_NATION: usize = 4;

/// Why a region matters, with the strongest reason first. A nation is involved if it gives the orders, is named
/// in them, or holds a region that is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Claim {
    Named,
    OfNamedNation,
    BesideNamed,
    BetweenInvolved,
    InvolvedWithMarker,
    InvolvedEdge,
    InvolvedInterior,
    FacingInvolved,
    WithMarker,
    Edge,
    Interior,
}

pub(super) struct Relevance<'a> {
    pub owners: Owners<'a>,
    /// The nations that are named.
    pub named_nations: BTreeSet<&'a str>,
    /// The nations that are involved.
    pub nations: BTreeSet<&'a str>,
    /// Every region, with those that matter most first.
    pub regions: Vec<(&'a str, &'a RegionContext)>,
    /// So many come first because each is the best of a nation or country that is named.
    pub required: usize,
    /// So many are required or named.
    pub named: usize,
}

/// The owner of each region. A prompt asks for every neighbour's, which the state's ordered map is slow to give.
pub(super) struct Owners<'a>(FnvHashMap<&'a str, &'a str>);

impl<'a> Owners<'a> {
    pub fn of(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).copied()
    }

    /// The owners of the neighbours that a region's own owner does not hold.
    pub fn across(
        &self,
        owner: Option<&str>,
        region: &RegionContext,
    ) -> impl Iterator<Item = Option<&'a str>> {
        region.neighbours.iter().map(|other| self.of(other)).filter(move |other| *other != owner)
    }
}

impl<'a> Relevance<'a> {
    pub fn of(state: &'a GameState, keys: &'a RegionKeys, orders: &'a Orders, places: &[Mention]) -> Self {
        let owners = Owners(state.owners.iter().map(|(key, owner)| (key.as_str(), owner.as_str())).collect());
        let ids = |kind| places.iter().filter(move |place| place.kind == kind).map(|place| place.id.as_str());
        let named: FnvHashSet<&str> = places.iter().filter_map(|place| place.region_key.as_deref()).collect();
        let countries: FnvHashSet<&str> = ids(PlaceKind::Country).collect();
        let named_nations: BTreeSet<&str> = ids(PlaceKind::Nation)
            .filter_map(|id| Some(state.nations.get_key_value(id)?.0.as_str()))
            .collect();
        let nations: BTreeSet<&str> = (named_nations.iter().copied())
            .chain(orders.nation.as_deref())
            .chain(named.iter().filter_map(|key| owners.of(key)))
            .collect();
        let marked: FnvHashSet<&str> =
            state.markers.iter().map(|marker| marker.region_key.as_str()).collect();

        // The land that a nation began with still goes by its name.
        let homelands: FnvHashMap<&str, &str> =
            named_nations.iter().map(|id| (state.nations[*id].name.as_str(), *id)).collect();
        let named_as = |owner: Option<&'a str>, region: &'a RegionContext| {
            let country = region.country.as_deref();
            let homeland = country.filter(|name| homelands.get(name).is_some_and(|id| Some(*id) != owner));
            let land = homeland.or(country.filter(|name| countries.contains(name)));
            let nation = owner.filter(|id| named_nations.contains(id));
            [nation.map(|id| (PlaceKind::Nation, id)), land.map(|name| (PlaceKind::Country, name))]
        };
        let is_involved = |nation: Option<&str>| nation.is_some_and(|id| nations.contains(id));
        let claim = |key: &str, owner, region: &'a RegionContext| {
            let own = is_involved(owner) || named_as(owner, region)[1].is_some();
            let faces = owners.across(owner, region).any(is_involved);
            let edge = region.coast || owners.across(owner, region).next().is_some();
            match () {
                () if named.contains(key) => Claim::Named,
                () if region.neighbours.iter().any(|other| named.contains(other.as_str())) => {
                    Claim::BesideNamed
                }
                () if own && faces => Claim::BetweenInvolved,
                () if own && marked.contains(key) => Claim::InvolvedWithMarker,
                () if own && edge => Claim::InvolvedEdge,
                () if own => Claim::InvolvedInterior,
                () if faces => Claim::FacingInvolved,
                () if marked.contains(key) => Claim::WithMarker,
                () if edge => Claim::Edge,
                () => Claim::Interior,
            }
        };

        // Among equals, each turn sees others first, and nations take turns so that a large one crowds none out.
        let mut regions = Vec::from_iter(keys.iter());
        regions.sort_by_cached_key(|(key, _)| fnv1a(format!("{}{key}", state.turn).as_bytes()));
        let mut rounds = FnvHashMap::default();
        let mut ranked = Vec::from_iter(regions.into_iter().map(|(key, region)| {
            let owner = owners.of(key);
            let claim = claim(key, owner, region);
            let round = rounds.entry((claim, owner)).and_modify(|round| *round += 1).or_insert(0);
            (Rank { is_optional: true, claim, round: *round }, (key, region))
        }));
        ranked.sort_by_key(|(rank, _)| *rank);

        let mut counts = FnvHashMap::default();
        for (rank, (key, region)) in &mut ranked {
            for place in named_as(owners.of(key), region).into_iter().flatten() {
                let count = *counts.entry(place).and_modify(|count| *count += 1).or_insert(0);
                rank.is_optional &= count > 0;
                if count < REGIONS_OF_NAMED_NATION && rank.claim > Claim::OfNamedNation {
                    (rank.claim, rank.round) = (Claim::OfNamedNation, count);
                }
            }
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        Self {
            required: ranked.partition_point(|(rank, _)| !rank.is_optional),
            named: ranked.partition_point(|(rank, _)| !rank.is_optional || rank.claim == Claim::Named),
            regions: ranked.into_iter().map(|(_, region)| region).collect(),
            owners,
            named_nations,
            nations,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_optional: bool,
    claim: Claim,
    round: usize,
}
