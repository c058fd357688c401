//! `NAME.mesh.json`: what a world has beyond what its own files can hold.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Cause, Warning,
    places::Place,
    text::{Read, Text},
};
use crate::{
    ApplyError, BridgeChoice, Cell, Change, Code, Direction, ExitRule, Json, OneWayRule, Setup, Side, Waiver,
    World,
};

/// How its name ends.
pub(crate) const SUFFIX: &str = ".mesh.json";

/// The newest `formatVersion` that this version reads.
const VERSION: i32 = 1;

/// Each table holds only what differs from the world's own files. A null takes away what they give.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Sidecar {
    format_version: Option<i32>,
    /// The extension of the file that it belongs to, which tells `zone.wld` from `zone.trizbort`.
    #[serde(rename = "for")]
    owner: Option<String>,
    hub: Option<Code>,
    rules: Overrides,
    geo_projection: Option<Json>,
    coords: BTreeMap<Code, Option<Place>>,
    /// Where the file had a node when `coords` overrode it. Once the file's own editor moves it, the file wins.
    file_coords: BTreeMap<Code, Place>,
    bends: BTreeMap<Code, BTreeMap<Side, Vec<Cell>>>,
    pins: BTreeMap<Code, Cell>,
    unresolved: BTreeMap<Code, BTreeMap<Side, Code>>,
    waivers: Vec<Waiver>,
    mesh_bridges: Vec<BridgeChoice>,
}

/// What every version of a sidecar starts with.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Heading {
    format_version: Option<i32>,
    #[serde(rename = "for")]
    pub owner: Option<String>,
}

impl Heading {
    pub fn of(bytes: &[u8]) -> Self {
        serde_json::from_str(Text::decode(bytes.to_vec(), None).body()).unwrap_or_default()
    }
}

macro_rules! overrides {
    ($($rule:ident: $kind:ty),*) => {
        /// The rules that are not as the files give them.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "camelCase", deny_unknown_fields)]
        struct Overrides {
            $(#[serde(skip_serializing_if = "Option::is_none")] $rule: Option<$kind>),*
        }

        impl Overrides {
            fn between(from: &Setup, to: &Setup) -> Self {
                Self { $($rule: (from.rules.$rule != to.rules.$rule).then(|| to.rules.$rule.clone())),* }
            }

            fn apply(self, setup: &mut Setup) {
                $(if let Some(value) = self.$rule { setup.rules.$rule = value })*
            }
        }
    };
}

overrides!(exits: ExitRule, max_gap: u32, pin_slack: u32, size: Option<u32>, entries: Vec<Code>, portals: Vec<String>, one_way: OneWayRule, directions: BTreeMap<String, Direction>, zone_field: Option<String>);

impl Sidecar {
    /// No bytes are a sidecar with nothing in it.
    pub fn read(bytes: &[u8]) -> Read<Self> {
        let text = Text::decode(bytes.to_vec(), None);
        if text.body().trim().is_empty() {
            return Ok(Self::default());
        }
        let read = serde_json::from_str::<Self>(text.body());
        let version =
            read.as_ref().map_or_else(|_| Heading::of(bytes).format_version, |read| read.format_version);
        if let Some(newer) = version.filter(|version| *version > VERSION) {
            return Err(
                text.error(text.all.find("\"formatVersion\"").unwrap_or(0), Cause::NewerVersion(newer))
            );
        }
        let read = read.map_err(|error| text.json_error(text.start, &error))?;
        Ok(Self { format_version: None, owner: None, ..read })
    }

    /// The sidecar that makes `wanted` of `written`, and those of the changes between them that it cannot hold.
    pub(super) fn holding(written: &World, wanted: &World, old: Option<&World>) -> (Self, Vec<Change>) {
        let mut sidecar = Self::default();
        let mut rest = Vec::new();
        for change in super::shortfall::shortfall(written, wanted, old) {
            match (
                change.subject().clone(),
                written.id(change.subject()).zip(wanted.id(change.subject())),
                change,
            ) {
                (code, Some((was, is)), Change::Move { .. } | Change::Level { .. }) => {
                    sidecar.file_coords.extend(Place::of(&written[was]).map(|place| (code.clone(), place)));
                    sidecar.coords.insert(code, Place::of(&wanted[is]));
                }
                (code, _, Change::Pin { to: Some(pin), .. }) => _ = sidecar.pins.insert(code, pin),
                (code, _, Change::Unresolved { side, to: Some(to), .. }) => {
                    _ = sidecar.unresolved.entry(code).or_default().insert(side, to)
                }
                (code, _, Change::Bends { side, to, .. }) => {
                    _ = sidecar.bends.entry(code).or_default().insert(side, to)
                }
                (_, _, Change::Setup { from, to }) => {
                    sidecar.rules = Overrides::between(&from, &to);
                    let first = || wanted.hub().map(|hub| wanted[hub].code().clone());
                    sidecar.hub = (from.hub != to.hub).then(first).flatten();
                    (sidecar.geo_projection, sidecar.waivers) = (to.projection, to.waivers);
                    sidecar.mesh_bridges = to.bridges;
                }
                (_, _, change) => rest.push(change),
            }
        }
        (sidecar, rest)
    }

    /// Takes over what `old` says of nodes that are absent for now, such as those of a zone that is moved away.
    pub(super) fn keep_absent(&mut self, old: &Self, absent: impl Fn(&Code) -> bool) {
        fn keep<T: Clone>(
            new: &mut BTreeMap<Code, T>,
            old: &BTreeMap<Code, T>,
            absent: impl Fn(&Code) -> bool,
        ) {
            new.extend(
                old.iter()
                    .filter(|(code, _)| absent(code))
                    .map(|(code, value)| (code.clone(), value.clone())),
            );
        }
        keep(&mut self.coords, &old.coords, &absent);
        keep(&mut self.file_coords, &old.file_coords, &absent);
        keep(&mut self.bends, &old.bends, &absent);
        keep(&mut self.pins, &old.pins, &absent);
        keep(&mut self.unresolved, &old.unresolved, &absent);
        self.hub = self.hub.take().or(old.hub.clone().filter(absent));
    }

    /// The world that the files and this sidecar make together.
    pub(super) fn over(&self, world: &World) -> Result<World, ApplyError> {
        let from = world.settings().setup();
        let mut to = Setup {
            projection: self.geo_projection.clone(),
            waivers: self.waivers.clone(),
            bridges: self.mesh_bridges.clone(),
            ..from.clone()
        };
        to.hub = self.hub.clone().filter(|hub| world.id(hub).is_some()).or(to.hub);
        self.rules.clone().apply(&mut to);
        let mut changes = vec![Change::Setup { from: Box::new(from), to: Box::new(to) }];
        let find = |code: &Code| world.id(code).map(|id| &world[id]);
        for (code, place) in &self.coords {
            let Some(node) = find(code) else { continue };
            if Place::of(node).is_none_or(|own| self.file_coords.get(code) == Some(&own)) {
                changes.push(Change::Move {
                    node: code.clone(),
                    from: node.cell(),
                    to: place.map(Place::cell),
                });
                changes.push(Change::Level {
                    node: code.clone(),
                    from: node.level(),
                    to: place.map_or(0, |place| place.z),
                });
            }
        }
        for (code, sides) in &self.bends {
            let Some(node) = find(code) else { continue };
            changes.extend(sides.iter().map(|(&side, to)| Change::Bends {
                node: code.clone(),
                side,
                from: node.bends(side).to_vec(),
                to: to.clone(),
            }));
        }
        for (code, sides) in &self.unresolved {
            let Some(node) = find(code) else { continue };
            let free = sides
                .iter()
                .filter(|(side, _)| node.link(**side).is_none() && node.unresolved(**side).is_none());
            changes.extend(free.map(|(&side, to)| Change::Unresolved {
                node: code.clone(),
                side,
                from: None,
                to: Some(to.clone()),
            }));
        }
        let pins = self.pins.iter().filter(|(code, _)| find(code).is_some());
        changes.extend(pins.map(|(code, pin)| Change::Pin {
            node: code.clone(),
            from: None,
            to: Some(*pin),
        }));
        world.apply(&changes)
    }

    pub(super) fn warning(&self, world: &World, file: &str) -> Option<Warning> {
        let hub = self.hub.as_ref().filter(|hub| world.id(hub).is_none())?;
        let message = format!("the hub {hub} is no room, so it is passed over");
        Some(Warning { file: Some(file.to_owned()), line: 1, message })
    }

    /// The words for directions, which the world's files are read with.
    pub fn directions(&self) -> BTreeMap<String, Direction> {
        self.rules.directions.clone().unwrap_or_default()
    }

    /// Adds words for directions, unless it has them.
    pub(super) fn name_directions(&mut self, words: impl Iterator<Item = (String, Direction)>) {
        words.for_each(|(word, direction)| {
            _ = self.rules.directions.get_or_insert_default().entry(word).or_insert(direction)
        });
    }

    /// What it holds, in words.
    pub fn contents(&self) -> Vec<String> {
        let on_levels = self.coords.values().flatten().any(|place| place.z != 0);
        let parts = [
            ("the hub", self.hub.is_some()),
            ("the rules", self.rules != Overrides::default()),
            ("the projection", self.geo_projection.is_some()),
            (
                if on_levels { "coordinates with their levels" } else { "coordinates" },
                !self.coords.is_empty(),
            ),
            ("bends", !self.bends.is_empty()),
            ("pins", !self.pins.is_empty()),
            ("unresolved links", !self.unresolved.is_empty()),
            ("waivers", !self.waivers.is_empty()),
            ("the choices of bridges", !self.mesh_bridges.is_empty()),
        ];
        parts.into_iter().filter(|(_, held)| *held).map(|(name, _)| name.to_owned()).collect()
    }

    /// Its text, with a line for each node so that a change reads well in a diff.
    pub fn print(&self, owner: &str) -> Vec<u8> {
        let members = [
            ("formatVersion", Some(json(&VERSION))),
            ("for", Some(json(&owner))),
            ("hub", self.hub.as_ref().map(json)),
            ("rules", Some(json(&self.rules)).filter(|rules| rules != "{}")),
            ("geoProjection", self.geo_projection.as_ref().map(json)),
            ("coords", table(&self.coords)),
            ("fileCoords", table(&self.file_coords)),
            ("bends", table(&self.bends)),
            ("pins", table(&self.pins)),
            ("unresolved", table(&self.unresolved)),
            ("waivers", block("[", self.waivers.iter().map(json), "]")),
            ("meshBridges", block("[", self.mesh_bridges.iter().map(json), "]")),
        ];
        let lines = Vec::from_iter(
            members.into_iter().filter_map(|(key, value)| Some(format!("  \"{key}\": {}", value?))),
        );
        format!("{{\n{}\n}}\n", lines.join(",\n")).into_bytes()
    }
}

fn json(value: &impl Serialize) -> String {
    // Every key here is text, so this cannot fail.
    serde_json::to_string(value).unwrap_or_default()
}

fn table(entries: &BTreeMap<Code, impl Serialize>) -> Option<String> {
    block("{", entries.iter().map(|(code, value)| format!("{}: {}", json(code), json(value))), "}")
}

fn block(open: &str, lines: impl Iterator<Item = String>, close: &str) -> Option<String> {
    let lines = Vec::from_iter(lines);
    (!lines.is_empty()).then(|| format!("{open}\n    {}\n  {close}", lines.join(",\n    ")))
}
