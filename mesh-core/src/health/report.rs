//! Faults by code and in words, made one at a time as they are shown.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::{Breakage, Fault, FaultKind, Health, Summary, words};
use crate::{Code, Side, World};

/// A world's health for people and other programs.
///
/// It serializes as `walkable`, `summary` and `faults`, a list of [`Finding`]s that is never held in memory.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    health: &'a Health,
    world: &'a World,
    per_kind: usize,
}

impl<'a> Report<'a> {
    pub(super) fn new(health: &'a Health, world: &'a World) -> Self {
        Self { health, world, per_kind: usize::MAX }
    }

    /// Lists at most this many faults of each kind. The summary still counts them all.
    #[must_use]
    pub fn per_kind(self, most: usize) -> Self {
        Self { per_kind: most, ..self }
    }

    /// One finding for each fault, in the order of [`Health::faults`].
    pub fn findings(self) -> impl Iterator<Item = Finding<'a>> {
        let is_of_world = move |fault: &&Fault| {
            [Some(fault.node), fault.other, fault.found]
                .into_iter()
                .flatten()
                .all(|id| self.world.get(id).is_some())
        };
        let kinds = self.health.faults.chunk_by(|a, b| a.kind == b.kind);
        kinds
            .flat_map(move |faults| faults.iter().take(self.per_kind))
            .filter(is_of_world)
            .map(move |fault| Finding::new(self.world, *fault))
    }
}

/// One fault with the world that it is in.
///
/// It serializes as `kind`, `node`, `cause` and `fix`, with `side`, `other` and `breakage` where they apply.
#[derive(Clone, Copy, Debug)]
pub struct Finding<'a> {
    pub(super) world: &'a World,
    pub(super) fault: Fault,
}

impl<'a> Finding<'a> {
    /// `fault` must come from a check of `world`.
    #[doc(hidden)]
    pub fn new(world: &'a World, fault: Fault) -> Self {
        Self { world, fault }
    }

    /// What is wrong.
    pub fn kind(self) -> FaultKind {
        self.fault.kind
    }

    /// The node that has the fault.
    pub fn node(self) -> &'a Code {
        self.world[self.fault.node].code()
    }

    /// The node's title in words, such as `102 is "Yard"`, if it has one.
    pub fn glossary(self) -> Option<String> {
        self.world[self.fault.node]
            .fields()
            .text("label")
            .map(|title| format!("{} is \"{title}\"", self.node()))
    }

    /// The side of a broken link or a phantom.
    pub fn side(self) -> Option<Side> {
        self.fault.side
    }

    /// Why a link is broken.
    pub fn breakage(self) -> Option<Breakage> {
        self.fault.breakage
    }

    /// The code of [`Fault::other`], or the code that a dangling link names.
    pub fn other(self) -> Option<&'a Code> {
        let dangling = || self.world.link_code(self.fault.node, self.fault.side?);
        self.fault.other.map(|id| self.world[id].code()).or_else(dangling)
    }

    /// What is wrong, as a sentence. It holds codes as the file has them, unescaped.
    pub fn cause(self) -> impl Display + 'a {
        words::Cause(self)
    }

    /// What would mend it, as a sentence. It holds codes as the file has them, unescaped.
    pub fn fix(self) -> impl Display + 'a {
        words::Fix(self)
    }
}

/// One fault, in words.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Finding"))]
#[serde(bound = "C: Display, F: Display")]
struct Row<'a, C, F> {
    kind: FaultKind,
    node: &'a Code,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<&'a Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    breakage: Option<Breakage>,
    #[serde(serialize_with = "as_string")]
    cause: C,
    #[serde(serialize_with = "as_string")]
    fix: F,
}

fn as_string<S: Serializer>(text: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(text)
}

impl Serialize for Finding<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Fault { kind, side, breakage, .. } = self.fault;
        Row {
            kind,
            node: self.node(),
            side,
            other: self.other(),
            breakage,
            cause: self.cause(),
            fix: self.fix(),
        }
        .serialize(serializer)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Finding<'_> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Finding".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Row::<String, String>::json_schema(generator)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Whole<F> {
    walkable: bool,
    summary: Summary,
    faults: F,
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Report<'_> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "HealthReport".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Whole::<Vec<Finding<'_>>>::json_schema(generator)
    }
}

struct Findings<'a>(Report<'a>);

impl Serialize for Findings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.findings())
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Whole { walkable: self.health.is_walkable(), summary: self.health.summary, faults: Findings(*self) }
            .serialize(serializer)
    }
}
