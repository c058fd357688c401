//! Which places the orders name.
//!
//! Every name of every place is compared with the orders. Then the longest and closest fits are kept.

mod english;
mod iso;
mod matcher;
mod words;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::Range,
};

use centroids::RegionKeys;
use fnv::{FnvHashMap, FnvHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::matcher::{Fit, Found, Matcher};
use crate::{GameState, MAX_NAME_CHARS, Orders, text};

/// A word that is only part of more names than this tells none of them apart.
const MOST_PARTIAL_FITS: usize = 3;

/// Other names for nations and regions, such as a map's properties give. One in capitals of up to three
/// letters is a code, which counts only if it is typed so.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Aliases {
    /// By the nation's id.
    pub nations: BTreeMap<String, BTreeSet<String>>,
    /// By the region's key.
    pub regions: BTreeMap<String, BTreeSet<String>>,
    /// Each nation's ISO 3166 code, by its id. By default a real country is known by its name.
    pub iso_codes: BTreeMap<String, String>,
}

/// A place that some words of the orders were taken to mean.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Mention {
    /// The words, as the player wrote them.
    pub words: String,
    /// What sort of place it is.
    pub kind: PlaceKind,
    /// The id of a nation or a marker, the key of a region, or the name of a country.
    pub id: String,
    /// Its name in the game.
    pub name: String,
    /// A region's country or else its owner, or a marker's region.
    pub within: Option<String>,
    /// The key of the region, or of the marker's region.
    pub region_key: Option<String>,
}

/// What orders can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PlaceKind {
    /// A side in the game.
    Nation,
    /// A country of the map that is no side in the game.
    Country,
    /// A region.
    Region,
    /// A marker.
    Marker,
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.within.iter().try_for_each(|within| write!(f, " ({within})"))
    }
}

struct Candidate<'a> {
    words: Range<usize>,
    fit: Fit,
    kind: PlaceKind,
    id: &'a str,
}

impl Candidate<'_> {
    fn is_land(&self) -> bool {
        self.kind <= PlaceKind::Country
    }
}

/// The places in the order in which they are named, each once.
pub(crate) fn find(
    orders: &Orders,
    state: &GameState,
    keys: &RegionKeys,
    aliases: Option<&Aliases>,
) -> Vec<Mention> {
    let matcher = Matcher::new(&orders.text);
    if matcher.words.is_empty() {
        return Vec::new();
    }
    let mut candidates = candidates(&matcher, state, keys, aliases.unwrap_or(&Aliases::default()));
    keep_best(&mut candidates, matcher.words.len());
    keep_likely_regions(&mut candidates, &matcher, state, orders);
    candidates.sort_by_key(|candidate| (candidate.words.start, candidate.kind));
    let mut seen = FnvHashSet::default();
    candidates.retain(|candidate| seen.insert((candidate.kind, candidate.id)));
    candidates.iter().map(|candidate| describe(candidate, &matcher, state, keys)).collect()
}

fn candidates<'a>(
    matcher: &Matcher,
    state: &'a GameState,
    keys: &'a RegionKeys,
    aliases: &Aliases,
) -> Vec<Candidate<'a>> {
    let (mut candidates, mut found) = (Vec::new(), Vec::new());
    let mut keep = |kind, id, found: &mut Vec<Found>| {
        candidates.extend(found.drain(..).map(|(words, fit)| Candidate { words, fit, kind, id }));
    };
    let by_id = |id: &str, found: &mut Vec<Found>| {
        let mut said = Vec::new();
        matcher.whole(&words::plain(id), &mut said);
        let is_meant = |(words, fit): &Found| {
            *fit == Fit::Whole
                && (words.len() > 1 || english::is_distinctive(&matcher.words[words.start].plain))
        };
        found.extend(said.into_iter().filter(is_meant));
    };

    for (id, nation) in &state.nations {
        let code = aliases.iso_codes.get(id).map(String::as_str);
        match_land(matcher, &nation.name, aliases.nations.get(id), code, &mut found);
        by_id(id, &mut found);
        keep(PlaceKind::Nation, id.as_str(), &mut found);
    }
    let mut lands: FnvHashSet<&str> = state.nations.values().map(|nation| nation.name.as_str()).collect();
    for (key, region) in keys.iter() {
        if let Some(country) = region.country.as_deref().filter(|country| lands.insert(country)) {
            match_land(matcher, country, None, None, &mut found);
            keep(PlaceKind::Country, country, &mut found);
        }
        for name in [&region.name].into_iter().chain(aliases.regions.get(key).into_iter().flatten()) {
            let name = words::plain(name);
            matcher.whole(&name, &mut found);
            matcher.part(&name, &mut found);
        }
        // Among thousands of regions, some part or stem fits most ordinary words.
        found.retain(|(words, fit)| *fit == Fit::Whole || matcher.is_proper_noun(words.end - 1));
        by_id(key, &mut found);
        keep(PlaceKind::Region, key, &mut found);
    }
    for marker in &state.markers {
        matcher.whole(&words::plain(&marker.name), &mut found);
        found.retain(|(_, fit)| *fit == Fit::Whole);
        by_id(&marker.id, &mut found);
        keep(PlaceKind::Marker, &marker.id, &mut found);
    }
    candidates
}

/// Compares all the names of a nation or a country.
fn match_land(
    matcher: &Matcher,
    name: &str,
    aliases: Option<&BTreeSet<String>>,
    code: Option<&str>,
    found: &mut Vec<Found>,
) {
    let own = words::plain(name);
    let is_code = |alias: &&String| alias.len() <= 3 && alias.bytes().all(|byte| byte.is_ascii_uppercase());
    let (codes, others): (Vec<_>, Vec<_>) = aliases.into_iter().flatten().partition(is_code);
    let others = Vec::from_iter(others.into_iter().map(|alias| words::plain(alias)));
    let iso = iso::named(&own).or_else(|| iso::coded(code?));

    // `Congo` alone must fit both Congos alike, though one of them has it as an alias.
    let is_new = |alias: &&Vec<String>| !matches!(alias.as_slice(), [word] if own.contains(word));
    let iso_names = iso.iter().flat_map(|country| &country.names);
    for name in [&own].into_iter().chain(others.iter().chain(iso_names).filter(is_new)) {
        matcher.whole(name, found);
        matcher.part(name, found);
        matcher.initials(name, found);
    }
    codes.iter().for_each(|code| matcher.code(&code.to_ascii_lowercase(), found));
    iso.iter().for_each(|country| matcher.code(&country.alpha3, found));
}

/// `South Sudan` is not also Sudan. For the same words, only the closest fits count, though `Georgia` is both
/// a nation and a region.
fn keep_best(candidates: &mut Vec<Candidate>, word_count: usize) {
    let mut longest = vec![0; word_count];
    for candidate in candidates.iter() {
        let length = candidate.words.len();
        longest[candidate.words.clone()].iter_mut().for_each(|most| *most = length.max(*most));
    }
    candidates.retain(|each| longest[each.words.clone()].contains(&each.words.len()));

    let mut best: FnvHashMap<(Range<usize>, bool), Fit> = FnvHashMap::default();
    for each in candidates.iter() {
        let fit = best.entry((each.words.clone(), each.is_land())).or_insert(each.fit);
        *fit = each.fit.min(*fit);
    }
    candidates.retain(|each| {
        let rival = best.get(&(each.words.clone(), !each.is_land()));
        each.fit == best[&(each.words.clone(), each.is_land())]
            && match each.fit {
                Fit::Whole => true,
                _ if !each.is_land() => rival.is_none(),
                Fit::Adjective(_) | Fit::AdjectiveOfWord(_) => rival != Some(&Fit::Whole),
                _ => true,
            }
    });
}

/// Of namesakes, those of the player and of the nations that are named are meant. `North` is a region only there.
fn keep_likely_regions(
    candidates: &mut Vec<Candidate>,
    matcher: &Matcher,
    state: &GameState,
    orders: &Orders,
) {
    let named = candidates.iter().filter(|each| each.kind == PlaceKind::Nation).map(|each| each.id);
    let involved: FnvHashSet<&str> = named.chain(orders.nation.as_deref()).collect();
    let is_near = |each: &Candidate| state.owner_of(each.id).is_some_and(|owner| involved.contains(owner));
    let mut namesakes: FnvHashMap<Range<usize>, (FnvHashSet<&str>, bool)> = FnvHashMap::default();
    for each in candidates.iter().filter(|each| each.kind == PlaceKind::Region) {
        let (keys, any_near) = namesakes.entry(each.words.clone()).or_default();
        keys.insert(each.id);
        *any_near |= is_near(each);
    }
    candidates.retain(|each| {
        let Some((keys, any_near)) = namesakes.get(&each.words).filter(|_| each.kind == PlaceKind::Region)
        else {
            return true;
        };
        let word = &matcher.words[each.words.start].plain;
        let is_ordinary =
            each.words.len() == 1 && matcher.words.len() > 1 && !matcher.is_proper_noun(each.words.start);
        match () {
            () if is_ordinary && english::is_common(word) => false,
            () if *any_near => is_near(each),
            () if is_ordinary && !english::is_distinctive(word) => false,
            () => each.fit == Fit::Whole || keys.len() <= MOST_PARTIAL_FITS,
        }
    });
}

fn describe(candidate: &Candidate, matcher: &Matcher, state: &GameState, keys: &RegionKeys) -> Mention {
    let Candidate { kind, id, .. } = *candidate;
    let nation_name = |id: &str| state.nations.get(id).map(|nation| nation.name.as_str());
    let region_name =
        |key: &str| keys.get(key).map(|region| region.name.as_str()).filter(|name| !name.is_empty());
    let (name, within, region_key) = match kind {
        PlaceKind::Nation => (nation_name(id), None, None),
        PlaceKind::Country => (None, None, None),
        PlaceKind::Region => {
            let country = keys.get(id).and_then(|region| region.country.as_deref());
            (region_name(id), country.or_else(|| nation_name(state.owner_of(id)?)), Some(id))
        }
        PlaceKind::Marker => {
            let marker = state.markers.iter().find(|marker| marker.id == id);
            let key = marker.map(|marker| marker.region_key.as_str());
            (marker.map(|marker| marker.name.as_str()), key.and_then(region_name), key)
        }
    };
    let clean = |name| text::clean(name, MAX_NAME_CHARS);
    Mention {
        words: clean(matcher.quote(&candidate.words)),
        kind,
        id: id.into(),
        name: clean(name.unwrap_or(id)),
        within: within.map(clean),
        region_key: region_key.map(str::to_owned),
    }
}
