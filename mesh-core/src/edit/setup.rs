//! Starting a world, and setting its hub and rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Draft, EditError};
use crate::{
    BridgeChoice, Cell, Code, Direction, ExitRule, Fields, Json, NodeRecord, OneWayRule, Waiver, World,
    WorldBuilder, limits,
};

/// New values for the hub and the rules. What is `None` stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct RulesEdit {
    /// Where the player starts.
    pub hub: Option<Code>,
    /// How the game finds where an exit leads.
    pub exits: Option<ExitRule>,
    /// How many cells a step looks ahead.
    pub max_gap: Option<u32>,
    /// How far a pinned node may stand from its pin.
    pub pin_slack: Option<u32>,
    /// The number of rows and of columns, or 0 for no limit.
    pub size: Option<u32>,
    /// Nodes that the game reaches by its own means.
    pub entries: Option<Vec<Code>>,
    /// Further fields that are portals.
    pub portals: Option<Vec<String>>,
    /// What a repair does with a link that has no way back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_way: Option<OneWayRule>,
    /// The world's own words for directions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub directions: Option<BTreeMap<String, Direction>>,
    /// The field that holds a node's zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone_field: Option<String>,
}

crate::setters!(RulesEdit {
    hub: Option<Code>,
    exits: Option<ExitRule>,
    max_gap: Option<u32>,
    pin_slack: Option<u32>,
    size: Option<u32>,
    entries: Option<Vec<Code>>,
    portals: Option<Vec<String>>,
    one_way: Option<OneWayRule>,
    directions: Option<BTreeMap<String, Direction>>,
    zone_field: Option<String>,
});

impl Draft<'_> {
    /// Changes the hub and the rules. The draft's own probe keeps the world's rules.
    ///
    /// # Errors
    /// If a code is no node, or a number is out of range.
    pub fn set_rules(&mut self, edit: &RulesEdit) -> Result<(), EditError> {
        let far = limits::MAX_COORDINATE.unsigned_abs();
        let numbers = [
            ("maxGap", edit.max_gap, 1, limits::MAX_GAP),
            ("pinSlack", edit.pin_slack, 0, far),
            ("size", edit.size, 0, far),
        ];
        for (rule, value, least, most) in numbers {
            if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
                return Err(EditError::RuleOutOfRange { rule, value, least, most });
            }
        }
        edit.hub
            .iter()
            .chain(edit.entries.iter().flatten())
            .try_for_each(|code| self.find(code).map(drop))?;
        edit.directions.iter().try_for_each(check_numbers)?;
        let rules = &mut self.setup.rules;
        rules.exits = edit.exits.unwrap_or(rules.exits);
        rules.one_way = edit.one_way.unwrap_or(rules.one_way);
        rules.max_gap = edit.max_gap.unwrap_or(rules.max_gap);
        rules.pin_slack = edit.pin_slack.unwrap_or(rules.pin_slack);
        rules.size = edit.size.or(rules.size).filter(|size| *size > 0);
        edit.entries.iter().for_each(|entries| rules.entries.clone_from(entries));
        edit.portals.iter().for_each(|portals| rules.portals.clone_from(portals));
        edit.directions.iter().for_each(|directions| rules.directions.clone_from(directions));
        rules.zone_field =
            edit.zone_field.clone().or(rules.zone_field.take()).filter(|field| field != "zone");
        self.setup.hub = edit.hub.clone().or(self.setup.hub.take());
        Ok(())
    }

    /// Adds a waiver.
    pub fn waive(&mut self, waiver: Waiver) {
        self.setup.waivers.push(waiver);
    }

    /// The author's choices of bridges.
    pub fn bridge_choices(&self) -> &[BridgeChoice] {
        &self.setup.bridges
    }

    /// Changes the choice for one stray. A choice that ends empty is dropped.
    pub fn choose_bridge(&mut self, stray: &Code, change: impl FnOnce(&mut BridgeChoice)) {
        let choices = &mut self.setup.bridges;
        let at = choices.iter().position(|choice| choice.stray == *stray).unwrap_or_else(|| {
            choices.push(BridgeChoice { stray: stray.clone(), ..BridgeChoice::default() });
            choices.len() - 1
        });
        change(&mut choices[at]);
        choices.retain(|choice| choice.near.is_some() || !choice.not.is_empty());
    }

    /// Records how geo-seeding maps latitude and longitude to cells.
    pub fn set_projection(&mut self, projection: Json) {
        self.setup.projection = Some(projection);
    }
}

/// A MUD's first six exits are the same in every server, and no two others lead one way.
fn check_numbers(directions: &BTreeMap<String, Direction>) -> Result<(), EditError> {
    let mut taken = Vec::from_iter(Direction::all().take(6));
    for (word, direction) in directions {
        let Some(number) = word.strip_prefix('D').and_then(|number| number.parse::<u32>().ok()) else {
            continue;
        };
        if !(6..=11).contains(&number) || taken.contains(direction) {
            let rule = "only D6 to D11 can be named, each as another of the diagonals, in and out";
            return Err(EditError::Invalid(format!("{word} cannot be {direction}: {rule}")));
        }
        taken.push(*direction);
    }
    Ok(())
}

/// A world of one place, which is its hub and stands at row and column 0.
///
/// # Errors
/// If the code is empty.
pub fn first_world(code: Code, fields: Fields) -> Result<World, EditError> {
    if code.trim().is_empty() {
        return Err(EditError::EmptyCode);
    }
    let mut builder = WorldBuilder::new();
    builder.settings_mut().hub = Some(code.clone());
    let added = builder.add(NodeRecord { fields, ..NodeRecord::new(code).at(Cell::default()) });
    added.and_then(|_| builder.build()).map_err(|error| EditError::Invalid(error.to_string()))
}
