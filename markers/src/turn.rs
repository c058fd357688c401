//! What a turn asks for.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Dropped, MarkerType};

/// The outcome of a turn, as a model gives it. Read one with [`TurnResult::from_reply`], or build one:
///
/// ```
/// use markers::{MarkerType, TurnResult};
///
/// let turn = TurnResult::default().give("shzr", "mercia").place(MarkerType::Army, "Fen Guard", "shzr");
/// assert_eq!((turn.territory_changes.len(), turn.markers.add.len()), (1, 1));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields, description = "The outcome of one turn.")]
#[non_exhaustive]
pub struct TurnResult {
    /// What happened, in a sentence or two for the player.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub account: String,
    /// The regions that change hands.
    pub territory_changes: Vec<TerritoryChange>,
    /// The markers that come and go.
    pub markers: MarkerChanges,
    /// The entries of a reply that made no sense, which applying the turn reports.
    #[serde(skip)]
    pub(crate) unreadable: Vec<Dropped>,
}

/// A region changes hands.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct TerritoryChange {
    /// The key of the region.
    pub region_key: String,
    /// The id of its new owner, or null to release it.
    pub to_nation_id: Option<String>,
}

/// The markers that come and go in one turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct MarkerChanges {
    /// New markers.
    pub add: Vec<MarkerSpec>,
    /// The ids of markers to take away.
    pub remove: Vec<String>,
}

/// A marker to add.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct MarkerSpec {
    /// What it stands for.
    #[serde(rename = "type")]
    pub kind: MarkerType,
    /// A short label.
    pub name: String,
    /// The key of its region.
    pub region_key: String,
}

impl TurnResult {
    /// Also gives a region to a nation.
    #[must_use]
    pub fn give(self, region_key: impl Into<String>, nation_id: impl Into<String>) -> Self {
        self.change(region_key.into(), Some(nation_id.into()))
    }

    /// Also leaves a region with no owner.
    #[must_use]
    pub fn release(self, region_key: impl Into<String>) -> Self {
        self.change(region_key.into(), None)
    }

    /// Also adds a marker.
    #[must_use]
    pub fn place(mut self, kind: MarkerType, name: impl Into<String>, region_key: impl Into<String>) -> Self {
        self.markers.add.push(MarkerSpec { kind, name: name.into(), region_key: region_key.into() });
        self
    }

    /// Also removes a marker.
    #[must_use]
    pub fn remove(mut self, id: impl Into<String>) -> Self {
        self.markers.remove.push(id.into());
        self
    }

    /// Sets [`account`](Self::account).
    #[must_use]
    pub fn with_account(self, account: impl Into<String>) -> Self {
        Self { account: account.into(), ..self }
    }

    /// How many entries it has, counting those that made no sense.
    pub(crate) fn entry_count(&self) -> usize {
        self.territory_changes.len()
            + self.markers.add.len()
            + self.markers.remove.len()
            + self.unreadable.len()
    }

    /// Whether it has entries, and these are all of them.
    pub(crate) fn is_all_dropped(&self, dropped: &[Dropped]) -> bool {
        !dropped.is_empty() && dropped.len() == self.entry_count()
    }

    fn change(mut self, region_key: String, to_nation_id: Option<String>) -> Self {
        self.territory_changes.push(TerritoryChange { region_key, to_nation_id });
        self
    }
}
