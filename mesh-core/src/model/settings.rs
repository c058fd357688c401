//! What a world says about itself as a whole: its hub, rules and quests.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Code, Direction, Fields, Json, Side, UnknownName, fields::as_text};

/// The fields that are portals in every world.
const PORTALS: [&str; 9] = ["U", "D", "NE", "NW", "SE", "SW", "IN", "OUT", "portal"];

/// How the game finds where an exit leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ExitRule {
    /// A step goes to the first occupied cell in that direction, so links and coordinates must agree.
    #[default]
    Probe,
    /// The game follows its links, and coordinates only draw the map.
    Declared,
}

impl ExitRule {
    /// `probe` or `declared`.
    pub const fn name(self) -> &'static str {
        ["probe", "declared"][self as usize]
    }
}

impl std::str::FromStr for ExitRule {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = [Self::Probe, Self::Declared].into_iter().find(|exits| exits.name() == name);
        named.ok_or(UnknownName { expected: "probe or declared" })
    }
}

/// What a repair under probe rules does with a link that has no way back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum OneWayRule {
    /// It gets a way back.
    #[default]
    TwoWay,
    /// Where a way back would open a shortcut, it becomes a portal, in the first of [`Self::PORTALS`] that is free.
    Portal,
}

impl OneWayRule {
    /// The fields that hold one-way links under [`Self::Portal`].
    pub const PORTALS: [&str; 4] = ["portal", "portal2", "portal3", "portal4"];

    /// `two-way` or `portal`.
    pub const fn name(self) -> &'static str {
        ["two-way", "portal"][self as usize]
    }

    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl std::str::FromStr for OneWayRule {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = [Self::TwoWay, Self::Portal].into_iter().find(|rule| rule.name() == name);
        named.ok_or(UnknownName { expected: "two-way or portal" })
    }
}

/// How the game walks the grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rules {
    /// How the game finds where an exit leads.
    #[serde(default)]
    pub exits: ExitRule,
    /// How many cells a step looks ahead.
    pub max_gap: u32,
    /// How far a pinned node may stand from its pin, on each axis.
    pub pin_slack: u32,
    /// If set, rows and columns lie in `0..size`.
    pub size: Option<u32>,
    /// Nodes that the game reaches by its own means.
    pub entries: Vec<Code>,
    /// Further fields that are portals.
    pub portals: Vec<String>,
    /// What a repair does with a link that has no way back.
    #[serde(default, skip_serializing_if = "OneWayRule::is_default")]
    pub one_way: OneWayRule,
    /// The world's own words for directions. In a MUD's files, `D6` to `D11` stand for its numbered exits.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub directions: BTreeMap<String, Direction>,
    /// The field that holds a node's zone, if that is not `zone`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone_field: Option<String>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            exits: ExitRule::Probe,
            max_gap: 4,
            pin_slack: 2,
            size: None,
            entries: Vec::new(),
            portals: Vec::new(),
            one_way: OneWayRule::TwoWay,
            directions: BTreeMap::new(),
            zone_field: None,
        }
    }
}

impl Rules {
    /// The direction that a word stands for in this world.
    pub fn direction(&self, word: &str) -> Option<Direction> {
        self.directions.get(word).copied().or_else(|| Direction::parse(word))
    }

    /// The side that a node's field of this name is a link on.
    pub fn side(&self, key: &str) -> Option<Side> {
        Side::parse(key).or_else(|| self.directions.get(key)?.side())
    }

    /// The world's own word for a direction.
    pub fn own_word(&self, direction: Direction) -> Option<&str> {
        self.directions.iter().find(|(_, meant)| **meant == direction).map(|(word, _)| word.as_str())
    }

    /// The field that holds a node's zone.
    pub fn zone_field(&self) -> &str {
        self.zone_field.as_deref().unwrap_or("zone")
    }

    /// Whether a node's field of this name is a portal.
    pub fn is_portal(&self, key: &str) -> bool {
        PORTALS.contains(&key)
            || self.portals.iter().any(|portal| portal == key)
            || (self.one_way == OneWayRule::Portal && OneWayRule::PORTALS.contains(&key))
    }
}

/// A quest. Its fields belong to the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quest {
    /// Its key among the quests.
    pub id: String,
    /// All of its fields.
    pub fields: Fields,
}

impl Quest {
    /// A quest with these fields.
    pub fn new(id: impl Into<String>, fields: Fields) -> Self {
        Self { id: id.into(), fields }
    }

    /// The node where the quest starts: its `activateNode`.
    pub fn start(&self) -> Option<Code> {
        self.fields.text("activateNode").map(|code| code.as_ref().into())
    }

    /// The text of every field whose name ends in `Node`, such as `activateNode` and `waypointNode`.
    pub fn nodes(&self) -> impl Iterator<Item = Code> + '_ {
        let named = self.fields.iter().filter(|(key, _)| key.ends_with("Node"));
        named.filter_map(|(_, value)| Some(as_text(value)?.as_ref().into()))
    }
}

/// An author's word that something which looks like a mistake is meant. What it leaves out matches anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Waiver {
    /// The node that is suspected.
    pub node: Code,
    /// The exit that is suspected, such as `N` or `U`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// Where that exit leads. If it comes to lead elsewhere, the waiver no longer holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Code>,
    /// The kind of suspicion, such as `no-way-out`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Why it is no mistake.
    pub reason: String,
}

impl Waiver {
    /// Waives every suspicion of a node.
    pub fn new(node: impl Into<Code>, reason: impl Into<String>) -> Self {
        Self { node: node.into(), reason: reason.into(), ..Self::default() }
    }
}

/// An author's word on where the part that holds a place is to be joined, if nothing reaches it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BridgeChoice {
    /// The place.
    pub stray: Code,
    /// The place that its bridge is to start at or near.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near: Option<Code>,
    /// The places that its bridge must not start at.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub not: Vec<Code>,
}

/// Everything in a world that is not a node's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Where the player starts. [`World::hub`](super::World::hub) says where that is if it is not set.
    pub hub: Option<Code>,
    /// How the game walks the grid.
    pub rules: Rules,
    /// The quests, in file order.
    pub quests: Vec<Quest>,
    /// How geo-seeding maps latitude and longitude to cells, as the file's `geoProjection` has it.
    pub projection: Option<Json>,
    /// The suspects that the author has accepted.
    pub waivers: Vec<Waiver>,
    /// Where the author wants bridges, as the file's `meshBridges` has it.
    pub bridges: Vec<BridgeChoice>,
}

/// The settings that a plan can change, which are all but the quests.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Setup {
    /// See [`Settings::hub`].
    pub hub: Option<Code>,
    /// See [`Settings::rules`].
    pub rules: Rules,
    /// See [`Settings::projection`].
    pub projection: Option<Json>,
    /// See [`Settings::waivers`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waivers: Vec<Waiver>,
    /// See [`Settings::bridges`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bridges: Vec<BridgeChoice>,
}

impl Settings {
    /// The part that a plan can change.
    pub fn setup(&self) -> Setup {
        let Self { hub, rules, projection, waivers, bridges, quests: _ } = self;
        Setup {
            hub: hub.clone(),
            rules: rules.clone(),
            projection: projection.clone(),
            waivers: waivers.clone(),
            bridges: bridges.clone(),
        }
    }

    /// Replaces the part that a plan can change.
    pub(crate) fn set_setup(&mut self, setup: Setup) {
        Setup {
            hub: self.hub,
            rules: self.rules,
            projection: self.projection,
            waivers: self.waivers,
            bridges: self.bridges,
        } = setup;
    }
}
