//! The real map behind a world, as geo-seeding leaves it in `geoProjection`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Code, JsonError, Land, Node, World};

/// A terrain that has one of these words is of the sea, unless the author lists others.
const SEA_WORDS: [&str; 12] = [
    "sea",
    "seas",
    "ocean",
    "ship",
    "boat",
    "island",
    "islands",
    "isle",
    "reef",
    "anchorage",
    "sunken",
    "underwater",
];

/// What `geoProjection` holds beside its bounds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Geography {
    /// Whether latitude and longitude are `y` and `x` on a flat map, and not degrees.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub planar: bool,
    /// The cities that tables have given, by the codes of their nodes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cities: BTreeMap<Code, Location>,
    /// The terrains whose places may stand in the sea. By default they are those with a word such as `ship`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sea_terrains: Option<Vec<String>>,
    /// The land.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub land: Option<Land>,
}

/// Where a city is, and what its table calls it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Location {
    /// Its name, which may be shorter than its node's label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its latitude.
    pub lat: f64,
    /// Its longitude.
    pub lon: f64,
}

impl Location {
    /// A city at this latitude and longitude.
    pub fn new(name: Option<String>, lat: f64, lon: f64) -> Self {
        Self { name, lat, lon }
    }
}

impl Geography {
    /// Whether a node's terrain is of the sea, so that it need not keep to land.
    pub fn is_of_the_sea(&self, node: &Node) -> bool {
        let Some(terrain) = node.terrain().map(|terrain| terrain.to_lowercase()) else { return false };
        match &self.sea_terrains {
            Some(listed) => listed.iter().any(|own| own.to_lowercase() == terrain),
            None => terrain.split(|c: char| !c.is_alphabetic()).any(|word| SEA_WORDS.contains(&word)),
        }
    }

    /// The name that a table gave to a node.
    pub fn name_of(&self, node: &Node) -> Option<&str> {
        self.cities.get(node.code())?.name.as_deref()
    }
}

impl World {
    /// The cities and the land that geo-seeding has kept. Each call reads them from the settings.
    ///
    /// # Errors
    /// If `geoProjection` is damaged.
    pub fn geography(&self) -> Result<Geography, JsonError> {
        let kept = self.settings().projection.as_ref();
        kept.map_or(Ok(Geography::default()), |json| serde_json::from_str(json.as_str()).map_err(JsonError))
    }
}
