//! The choices for a picture.

use std::{fmt, str::FromStr};

use mesh_core::Code;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, IntoDeserializer, MapAccess, Visitor},
};
use serde_json::Value;

/// What a map has a mark for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum MapView {
    /// Each room.
    Rooms,
    /// Each zone.
    Zones,
}

impl FromStr for MapView {
    type Err = de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

/// What [`render`](crate::render()) draws.
///
/// It reads from JSON, and from the query of an address, where `hide` repeats and an empty value is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RenderOptions {
    /// The title. Without one it is the zone's name.
    pub title: Option<String>,
    /// The only zone to draw: its name, or that of its file.
    pub zone: Option<String>,
    /// The room whose surroundings alone are drawn, up to 300 nodes of them.
    pub around: Option<Code>,
    /// How many exits from that room they reach. Without it that is 6.
    pub radius: Option<u32>,
    /// The only level to draw.
    pub level: Option<i32>,
    /// The rooms, zones and flags to leave out, with the exits to them.
    #[cfg_attr(feature = "schema", schemars(default))]
    pub hide: Vec<String>,
    /// Whether to draw rooms or zones. Without it a world of many zones is drawn as its zones.
    pub view: Option<MapView>,
    /// Whether each place's code is written before its title.
    #[cfg_attr(feature = "schema", schemars(default))]
    pub codes: bool,
    /// The most pixels on the longer side of a PNG.
    pub pixels: Option<u32>,
    /// Files of fonts, for the letters of a PNG that the built-in font lacks. They are never deserialized.
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub fonts: Vec<Vec<u8>>,
}

mesh_core::setters!(RenderOptions {
    title: Option<String>,
    zone: Option<String>,
    around: Option<Code>,
    radius: Option<u32>,
    codes: bool,
    pixels: Option<u32>,
    level: Option<i32>,
    hide: Vec<String>,
    view: Option<MapView>,
    fonts: Vec<Vec<u8>>,
});

// The derived reader would refuse a repeated key, and a number that comes as text.
impl<'de> Deserialize<'de> for RenderOptions {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(Members)
    }
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = RenderOptions;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the choices for a picture")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<RenderOptions, A::Error> {
        let mut options = RenderOptions::default();
        while let Some((key, value)) = members.next_entry::<String, Value>()? {
            options.read(&key, value).map_err(|error| de::Error::custom(format_args!("{key}: {error}")))?;
        }
        Ok(options)
    }
}

impl RenderOptions {
    fn read(&mut self, key: &str, value: Value) -> Result<(), serde_json::Error> {
        match (key, value) {
            (_, value) if value.is_null() || value == "" => {}
            ("title", value) => self.title = Deserialize::deserialize(value)?,
            ("zone", value) => self.zone = Deserialize::deserialize(value)?,
            ("view", value) => self.view = Deserialize::deserialize(value)?,
            ("around", value) => self.around = Deserialize::deserialize(value)?,
            ("level", value) => self.level = Some(scalar(value)?),
            ("radius", value) => self.radius = Some(scalar(value)?),
            ("codes", value) => self.codes = scalar(value)?,
            ("pixels", value) => self.pixels = Some(scalar(value)?),
            ("hide", Value::String(word)) => self.hide.push(word),
            ("hide", words) => self.hide.extend(Vec::<String>::deserialize(words)?),
            _ => {}
        }
        Ok(())
    }
}

/// In a query it comes as text.
fn scalar<T: DeserializeOwned + FromStr<Err: fmt::Display>>(value: Value) -> Result<T, serde_json::Error> {
    match value {
        Value::String(text) => text.parse().map_err(de::Error::custom),
        value => T::deserialize(value),
    }
}
