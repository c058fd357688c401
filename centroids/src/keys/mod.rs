//! A key for each region: the one it had, or else the code of its properties, or else the next that is free.

mod naming;
mod recall;

use std::{
    cmp::Ordering,
    collections::{HashMap, HashSet},
};

use fnv::FnvHashSet;
pub(crate) use naming::{NAME_PROPERTIES, Naming};

use crate::{
    KeyRule, MapError, Region, RegionContext, RegionKeys, Report, Warning,
    code::{CODE_LENGTH, CODES},
    key_of,
};

/// With more of the codes in use, finding a free one takes many tries.
const MOST_KEYS: usize = CODES as usize / 8 * 7;

/// The keys, in the order of the regions.
pub(crate) fn assign(
    regions: &[Region],
    contexts: &[RegionContext],
    rule: &KeyRule,
    earlier: &RegionKeys,
    report: &mut Report,
) -> Result<Vec<String>, MapError> {
    let keys = match rule {
        KeyRule::Adopt(property) => adopt(regions, property)?,
        _ => hash(regions, contexts, earlier, report)?,
    };
    let in_use = HashSet::<&str>::from_iter(keys.iter().map(String::as_str));
    for (key, context) in earlier.iter() {
        if in_use.contains(key) {
            report.kept += 1;
        } else {
            report.warnings.push(Warning::KeyDropped { key: key.into(), name: context.name.clone() });
        }
    }
    Ok(keys)
}

fn adopt(regions: &[Region], property: &str) -> Result<Vec<String>, MapError> {
    let mut holders = HashMap::new();
    let mut keys = Vec::new();
    for region in regions {
        let missing = || MapError::MissingKey { feature: region.label(), property: property.into() };
        let key = region.property(property).ok_or_else(missing)?;
        if let Some(first) = holders.insert(key, region) {
            return Err(MapError::RepeatedKey {
                first: first.label(),
                second: region.label(),
                key: key.into(),
            });
        }
        keys.push(key.to_owned());
    }
    Ok(keys)
}

fn hash(
    regions: &[Region],
    contexts: &[RegionContext],
    earlier: &RegionKeys,
    report: &mut Report,
) -> Result<Vec<String>, MapError> {
    // Every choice is made in this order, which the order of the features has no part in.
    let mut order = Vec::from_iter(0..regions.len());
    order.sort_by(|&a, &b| {
        let by_shape = || regions[a].polygons().partial_cmp(regions[b].polygons()).unwrap_or(Ordering::Equal);
        compare(&contexts[a], &contexts[b])
            .then_with(by_shape)
            .then_with(|| regions[a].properties.cmp(&regions[b].properties))
    });

    let mut keys = recall::earlier_keys(regions, contexts, &order, earlier, &mut report.warnings);
    let mut waiting = Vec::from_iter(order.iter().copied().filter(|&index| keys[index].is_empty()));
    let needed = earlier.len() + waiting.len();
    if !waiting.is_empty() && needed > MOST_KEYS {
        return Err(MapError::TooManyRegions { needed, most: MOST_KEYS });
    }

    // The key of a region that has gone stays taken, so that a saved game does not find it somewhere else.
    // Adopted keys may be any text, and only those as short as a code can be in the way.
    let codes = earlier.iter().map(|(key, _)| key).filter(|key| key.len() == CODE_LENGTH);
    let mut taken = FnvHashSet::from_iter(codes.map(str::to_owned));
    let mut claim = |index: usize, text: &str| {
        let key = key_of(text);
        taken.insert(key.clone()).then(|| keys[index] = key).is_some()
    };
    let text = |index: usize| values(&contexts[index]).join("|");
    // All first choices come before any second, so that one collision does not cause another.
    waiting.retain(|&index| !claim(index, &text(index)));
    report.rehashed = waiting.len();
    for namesakes in waiting.chunk_by(|&a, &b| contexts[a].key_from == contexts[b].key_from) {
        let (text, mut attempt) = (text(namesakes[0]), 2_u64);
        for &index in namesakes {
            while !claim(index, &format!("{text}|{attempt}")) {
                attempt += 1;
            }
        }
    }

    // A rerun cannot tell these apart by the keys file, so they always take their keys in one order.
    for alike in order.chunk_by(|&a, &b| contexts[a] == contexts[b]).filter(|alike| alike.len() > 1) {
        let mut shared = Vec::from_iter(alike.iter().map(|&index| keys[index].clone()));
        shared.sort();
        alike.iter().zip(shared).for_each(|(&index, key)| keys[index] = key);
    }
    Ok(keys)
}

fn values(context: &RegionContext) -> Vec<&str> {
    context.key_from.iter().map(|(_, value)| value.as_str()).collect()
}

fn compare(a: &RegionContext, b: &RegionContext) -> Ordering {
    fn rank(context: &RegionContext) -> impl PartialOrd {
        let RegionContext { key_from, anchor, name, country, .. } = context;
        (key_from, [anchor.lon, anchor.lat, anchor.spread], name, country)
    }
    rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal)
}
