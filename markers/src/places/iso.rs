//! The other names that a real country has in ISO 3166 and in common use.

use std::sync::LazyLock;

use celes::{Country, LookupTable};
use fnv::FnvHashMap;

use super::words;

pub(super) struct IsoCountry {
    /// Each name as plain words.
    pub names: Vec<Vec<String>>,
    pub alpha3: String,
}

struct Index {
    countries: Vec<IsoCountry>,
    by_name: FnvHashMap<String, usize>,
    by_code: FnvHashMap<&'static str, usize>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index =
        Index { countries: Vec::new(), by_name: FnvHashMap::default(), by_code: FnvHashMap::default() };
    for (number, country) in Country::get_countries().iter().enumerate() {
        let aliases = country.aliases.iter().map(|alias| words::plain(&spaced(alias)));
        let names = Vec::from_iter(aliases.chain([words::plain(country.long_name)]));
        for name in &names {
            index.by_name.entry(name.concat()).or_insert(number);
        }
        // One country's own name may be another's alias, as Samoa's is.
        index.by_name.insert(words::plain(country.long_name).concat(), number);
        index.by_code.extend([(country.alpha2, number), (country.alpha3, number)]);
        index.countries.push(IsoCountry { names, alpha3: country.alpha3.to_ascii_lowercase() });
    }
    index
});

pub(super) fn named(name: &[String]) -> Option<&'static IsoCountry> {
    INDEX.by_name.get(&name.concat()).map(|&number| &INDEX.countries[number])
}

pub(super) fn coded(code: &str) -> Option<&'static IsoCountry> {
    INDEX.by_code.get(code).map(|&number| &INDEX.countries[number])
}

/// The aliases are written as `GreatBritain`.
fn spaced(alias: &str) -> String {
    alias.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain([c])).collect()
}
