//! The other names that a map's properties give its nations and regions.

use std::collections::{BTreeMap, BTreeSet};

use centroids::{Atlas, Region};

use crate::{Aliases, GameState, MAX_NAME_CHARS, text};

/// A property holds names if one of these is in its own name.
const NAME_WORDS: [&str; 12] = [
    "name",
    "title",
    "label",
    "alias",
    "abbrev",
    "formal",
    "geonunit",
    "geounit",
    "demonym",
    "adjective",
    "nationality",
    "admin",
];
const ISO_CODE_PROPERTIES: [&str; 8] =
    ["iso_a2", "iso_a3", "iso2", "iso3", "iso", "adm0_a3", "gid_0", "shapegroup"];

/// A name that most of a nation's regions share is the nation's. Any other is its region's.
pub(super) fn collect(atlas: &Atlas, state: &GameState) -> Aliases {
    let mut holders: BTreeMap<(Option<&str>, &str, bool), BTreeSet<&str>> = BTreeMap::new();
    for (key, region) in atlas.regions() {
        for (name, is_code) in names(region) {
            holders.entry((state.owner_of(key), name, is_code)).or_default().insert(key);
        }
    }

    let (mut aliases, sizes) = (Aliases::default(), state.region_counts());
    for ((owner, name, is_code), keys) in holders {
        let name = text::clean(name, MAX_NAME_CHARS);
        let is_own = |key: &str| {
            atlas.keys().get(key).is_some_and(|own| own.name == name || own.country.as_ref() == Some(&name))
        };
        let keys = Vec::from_iter(keys.into_iter().filter(|key| !is_own(key)));
        match owner.filter(|id| keys.len() * 2 > sizes[id]) {
            Some(id) if state.nations[id].name == name => {}
            Some(id) => {
                if is_code {
                    aliases.iso_codes.insert(id.into(), name.clone());
                }
                // Too many codes of two letters are also words or other abbreviations.
                if !is_code || name.len() > 2 {
                    aliases.nations.entry(id.into()).or_default().insert(name);
                }
            }
            None if is_code => {}
            None => {
                for key in keys {
                    aliases.regions.entry(key.into()).or_default().insert(name.clone());
                }
            }
        }
    }
    aliases
}

/// Each name, and whether it is an ISO 3166 code. Natural Earth and GADM put `|` between the names in one value.
fn names(region: &Region) -> impl Iterator<Item = (&str, bool)> {
    region.property_names().flat_map(|property| {
        let lower = property.to_lowercase();
        let is_code = ISO_CODE_PROPERTIES.contains(&lower.as_str());
        let value = region
            .property(property)
            .filter(|_| is_code || NAME_WORDS.iter().any(|word| lower.contains(word)));
        let names = value.into_iter().flat_map(|value| value.split(['|', ';'])).map(str::trim);
        // GADM writes NA where it has no name.
        let is_name = move |name: &&str| name.contains(char::is_alphabetic) && (is_code || *name != "NA");
        names.filter(is_name).map(move |name| (name, is_code))
    })
}
