//! Everything that a check of a world has to say.

use std::{borrow::Cow, path::Path};

use serde::{Serialize, Serializer};

use super::{Suspect, Verdict};
use crate::{
    World, Zone,
    formats::{Encoding, Warning},
    health::{self, Health, Report, Summary},
};

/// A world's faults and suspect exits, and what they come to.
///
/// It serializes as the fields of [`Verdict`] and of [`Report`], with `suspects`, `waivers`, `warnings` and
/// `encodings`.
///
/// ```
/// use mesh_core::{diagnosis::Check, formats::json};
///
/// let world = json::read(r#"{"nodes": {"INN": {"E": "WELL"}}, "coords": {"INN": {"r": 0, "c": 0}}}"#)?;
/// let check = Check::of(&world);
/// assert!(!check.verdict().passes);
/// assert_eq!(check.faults().findings().count(), 1);
/// # Ok::<(), mesh_core::formats::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Check<'a> {
    pub(super) world: &'a World,
    health: Cow<'a, Health>,
    suspects: Cow<'a, [Suspect]>,
    pub(super) warnings: &'a [Warning],
    pub(super) unreadable: &'a [Warning],
    numbering: Option<&'a str>,
    encodings: &'a [Encoding],
    per_kind: usize,
}

impl<'a> Check<'a> {
    /// Checks a world.
    pub fn of(world: &'a World) -> Self {
        Self::new(world, Cow::Owned(health::check(world)), super::suspects(world).into())
    }

    /// Checks the rooms of one zone, with the whole world as evidence.
    pub fn of_zone(world: &'a World, zone: &Zone) -> Self {
        let health = health::check(world).among(world, |id| world.is_in(id, zone));
        Self::new(world, Cow::Owned(health), super::suspects_in(world, zone).into())
    }

    /// For a caller that keeps the `health` and the `suspects` of `world`.
    pub fn from_parts(world: &'a World, health: &'a Health, suspects: &'a [Suspect]) -> Self {
        Self::new(world, Cow::Borrowed(health), suspects.into())
    }

    fn new(world: &'a World, health: Cow<'a, Health>, suspects: Cow<'a, [Suspect]>) -> Self {
        Self {
            world,
            health,
            suspects,
            warnings: &[],
            unreadable: &[],
            numbering: None,
            encodings: &[],
            per_kind: usize::MAX,
        }
    }

    /// Adds what the readers of the world's files had to say, and the encodings that they read.
    #[must_use]
    pub fn with_reading(self, warnings: &'a [Warning], encodings: &'a [Encoding]) -> Self {
        Self { warnings, encodings, ..self }
    }

    /// Adds the files that could not be read, with which the check does not pass.
    #[must_use]
    pub fn with_unreadable(self, unreadable: &'a [Warning]) -> Self {
        Self { unreadable, ..self }
    }

    /// Adds how a MUD's numbered exits were read.
    #[must_use]
    pub fn with_numbering(self, numbering: Option<&'a str>) -> Self {
        Self { numbering, ..self }
    }

    /// Gives each suspect the path of its file, for a world that was read from this file or folder.
    #[must_use]
    pub fn at_path(mut self, path: &Path, is_folder: bool) -> Self {
        for suspect in self.suspects.to_mut() {
            let zone = suspect.file.take().filter(|_| is_folder);
            suspect.file =
                Some(zone.map_or_else(|| path.to_owned(), |zone| path.join(zone)).display().to_string());
        }
        self
    }

    /// Lists at most this many faults of each kind. The summary still counts them all.
    #[must_use]
    pub fn per_kind(self, most: usize) -> Self {
        Self { per_kind: most, ..self }
    }

    /// Whether the world passes.
    pub fn verdict(&self) -> Verdict {
        let verdict = Verdict::new(self.world, &self.health, &self.suspects);
        Verdict { passes: verdict.passes && self.unreadable.is_empty(), ..verdict }
    }

    /// The world's size and its faults, as counts.
    pub fn summary(&self) -> Summary {
        self.health.summary()
    }

    /// The faults, in words.
    pub fn faults(&self) -> Report<'_> {
        self.health.report(self.world).per_kind(self.per_kind)
    }

    /// The suspects that no waiver silences, the most likely first.
    pub fn suspects(&self) -> &[Suspect] {
        &self.suspects
    }

    /// How many waivers are in force.
    pub fn waivers(&self) -> usize {
        self.world.settings().waivers.len()
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Checked<'a> {
    #[serde(flatten)]
    verdict: Verdict,
    #[serde(flatten)]
    report: Report<'a>,
    suspects: &'a [Suspect],
    /// How many waivers are in force.
    waivers: usize,
    /// What the reader of the file had to say.
    warnings: &'a [Warning],
    /// The encodings that the files were read in.
    encodings: Vec<&'a str>,
    /// The files of a folder that could not be read.
    #[serde(skip_serializing_if = "<[Warning]>::is_empty")]
    unreadable: &'a [Warning],
    /// How a MUD's numbered exits were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    numbering: Option<&'a str>,
}

impl Serialize for Check<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Checked {
            verdict: self.verdict(),
            report: self.faults(),
            suspects: &self.suspects,
            waivers: self.waivers(),
            warnings: self.warnings,
            unreadable: self.unreadable,
            numbering: self.numbering,
            encodings: self.encodings.iter().map(|encoding| encoding.name()).collect(),
        }
        .serialize(serializer)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Check<'_> {
    fn schema_name() -> Cow<'static, str> {
        Checked::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Checked::json_schema(generator)
    }
}
