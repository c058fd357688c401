//! The operations on one node.

use mesh_core::{
    Cell, Code, Fields, World,
    edit::{self, EditError},
};
use serde::{Deserialize, Serialize};

use super::yes;

requests! {
    /// Adds a place, and routes its links.
    Add {
        /// Its code.
        node: Code,
    } => {
        /// Its fields. `N`, `E`, `S` and `W` among them are links, which go both ways.
        fields: Fields,
        /// Its cell. Without one it goes beside the target of its first link.
        cell: Option<Cell>,
        /// A node whose terrain and act it takes, where its own fields do not give them.
        inherit_from: Option<Code>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }

    /// Sets fields, and removes those that are `null`.
    Set {
        /// The node.
        node: Code,
        /// The fields. `N`, `E`, `S` and `W` among them replace links both ways, and route nothing.
        fields: Fields,
    } => {
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }

    /// Removes a node, the links and portals to it, and the roads that then lead nowhere.
    Delete {
        /// The node.
        node: Code,
    }

    /// Moves a node, and leaves its links as they are. Under declared rules their lines follow it.
    Move {
        /// The node.
        node: Code,
        /// Its new cell.
        cell: Cell,
    } => {
        /// Its new level, if that changes.
        level: Option<i32>,
        /// Whether a node in that cell takes the old one.
        swap: bool,
    }

    /// Pins a node.
    Pin {
        /// The node.
        node: Code,
    } => {
        /// The pin, if it is not the node's cell.
        cell: Option<Cell>,
    }

    /// Removes a pin.
    Unpin {
        /// The node.
        node: Code,
    }

    /// Puts a node where its kind belongs, and links it there.
    Place {
        /// The node.
        node: Code,
        /// What it is.
        kind: PlaceKind,
    } => {
        /// Its city. Without one, its quests decide.
        near: Option<Code>,
        /// For [`PlaceKind::Remote`], the city at the other end of the road.
        toward: Option<Code>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Add {
    /// Its own fields, and then those that it inherits.
    pub(crate) fn all_fields(&self, world: &World) -> Result<Fields, EditError> {
        let Some(parent) = &self.inherit_from else { return Ok(self.fields.clone()) };
        let parent = world[edit::find(world, parent)?].fields();
        let lacking = ["name", "act"].into_iter().filter(|key| self.fields.raw(key).is_none());
        Ok(lacking.fold(self.fields.clone(), |fields, key| fields.with(key, parent.get(key).as_ref())))
    }
}

/// What a place is, which decides where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PlaceKind {
    /// One hop from its city.
    Building,
    /// One or two hops from its city.
    District,
    /// Two to four hops from its city, off a junction.
    Wilderness,
    /// Off the junction halfway along a road between two cities.
    Remote,
    /// One hop from its city or from the nearest junction.
    Dungeon,
    /// Next to the city that its quest ties it to.
    QuestStart,
}
