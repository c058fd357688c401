//! What a caller can ask of a repair.

use mesh_core::Code;
use serde::{Deserialize, Serialize};

/// How long the solver searches. Each level is a budget of steps, so results repeat on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Effort {
    /// Quick enough for a click in an editor.
    Fast,
    /// Near the best answer on most worlds.
    #[default]
    Normal,
    /// Up to twenty times as long as `Normal`.
    Best,
}

/// The places around one node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Neighbourhood {
    pub node: Code,
    pub radius: u32,
}

/// Options for [`repair`](crate::repair). The default disturbs the world as little as it can.
///
/// ```
/// use mesh_layout::{Effort, RepairOptions};
///
/// let options = RepairOptions::new().fresh(true).effort(Effort::Best).keep(["INN"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[must_use]
pub struct RepairOptions {
    pub(crate) fresh: bool,
    pub(crate) prune: bool,
    pub(crate) bridge: bool,
    pub(crate) tidy: bool,
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
    pub(crate) keep: Vec<Code>,
    pub(crate) only: Option<Neighbourhood>,
    pub(crate) junction_cost: u32,
}

impl Default for RepairOptions {
    fn default() -> Self {
        Self {
            fresh: false,
            prune: false,
            bridge: true,
            tidy: false,
            seed: 0,
            effort: Effort::Normal,
            keep: Vec::new(),
            only: None,
            junction_cost: Self::DEFAULT_JUNCTION_COST,
        }
    }
}

impl RepairOptions {
    /// See [`Self::junction_cost`].
    pub const DEFAULT_JUNCTION_COST: u32 = 3;
    /// The highest cost that makes a difference. See [`Self::junction_cost`].
    pub const MAX_JUNCTION_COST: u32 = 300;

    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ignores existing coordinates, except those of places that must not move.
    pub fn fresh(self, fresh: bool) -> Self {
        Self { fresh, ..self }
    }

    /// Treats every `"junction": true` node that the game does not depend on as generated.
    pub fn prune(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Whether to join the parts that nothing reaches. Without that they stay unreachable.
    pub fn bridge(self, bridge: bool) -> Self {
        Self { bridge, ..self }
    }

    /// Also tightens the roads that have no fault. A walkable world never gets worse by it.
    pub fn tidy(self, tidy: bool) -> Self {
        Self { tidy, ..self }
    }

    /// Seeds the search. The same world, options and seed give the same plan.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How long to search.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Nodes that must stay on their cells.
    pub fn keep(self, codes: impl IntoIterator<Item = impl Into<Code>>) -> Self {
        Self { keep: codes.into_iter().map(Into::into).collect(), ..self }
    }

    /// Lets only the places within `radius` links of `node` move. A road of junctions counts as one link.
    pub fn only(self, node: impl Into<Code>, radius: u32) -> Self {
        Self { only: Some(Neighbourhood { node: node.into(), radius }), ..self }
    }

    /// How many moved places are as bad as one junction, from 1 to 300. The default is 3, and a number past
    /// either end counts as that end.
    pub fn junction_cost(self, moves: u32) -> Self {
        Self { junction_cost: moves, ..self }
    }
}
