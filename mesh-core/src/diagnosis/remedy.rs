//! Acting on the suspects: correcting them, or accepting them all.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Suspect, SuspectKind, unwaived};
use crate::{
    Code, Direction, Zone,
    edit::{self, Draft, EditError},
};

/// A room whose suspects are to be corrected, or one of its exits. As text it is `ROOM` or `ROOM:SIDE`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Choice {
    /// The room.
    pub node: Code,
    /// Its exit.
    #[serde(default)]
    pub side: Option<Direction>,
}

impl Choice {
    fn names(&self, suspect: &Suspect) -> bool {
        self.node == suspect.node && self.side.is_none_or(|side| suspect.side.as_deref() == Some(side.key()))
    }
}

impl FromStr for Choice {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let split = text.rsplit_once(':').and_then(|(node, side)| Some((node, Direction::parse(side)?)));
        Ok(Self { node: split.map_or(text, |(node, _)| node).into(), side: split.map(|(_, side)| side) })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.node)?;
        self.side.map_or(Ok(()), |side| write!(f, ":{side}"))
    }
}

impl Draft<'_> {
    /// Makes the [confident](Suspect::confident) corrections for the draft's world, and returns those suspects.
    pub fn correct_exits(&mut self) -> Vec<Suspect> {
        self.correct_exits_in(None)
    }

    /// The same, within one zone if that is given.
    pub fn correct_exits_in(&mut self, zone: Option<&Zone>) -> Vec<Suspect> {
        let (world, mut corrected) = (self.world(), unwaived(self.world()));
        let is_inside = |code: &Code| zone.zip(world.id(code)).is_none_or(|(zone, id)| world.is_in(id, zone));
        corrected.retain(|suspect| {
            suspect.confident && is_inside(&suspect.node) && self.correct(suspect).is_some()
        });
        corrected
    }

    /// Makes the chosen corrections, confident or not, and returns those suspects.
    ///
    /// # Errors
    /// If a choice names no node, or nothing for which a correction is proposed.
    pub fn correct_chosen(&mut self, choices: &[Choice]) -> Result<Vec<Suspect>, EditError> {
        let mut chosen = unwaived(self.world());
        chosen.retain(|suspect| {
            suspect.advice().is_some() && choices.iter().any(|choice| choice.names(suspect))
        });
        if let Some(choice) =
            choices.iter().find(|choice| !chosen.iter().any(|suspect| choice.names(suspect)))
        {
            edit::find(self.world(), &choice.node)?;
            return Err(EditError::Invalid(format!("no correction is proposed for {choice}")));
        }
        chosen.retain(|suspect| self.correct(suspect).is_some());
        Ok(chosen)
    }

    fn correct(&mut self, suspect: &Suspect) -> Option<()> {
        let (id, mut way) = (self.id(&suspect.node)?, Direction::of_key(suspect.side.as_ref()?)?);
        let target = self.id(suspect.likely.as_ref().or(suspect.target.as_ref())?)?;
        if let Some(right) = suspect.likely_side.as_deref().and_then(Direction::of_key) {
            self.set_exit(id, way, None);
            self.turn_details(id, way, right);
            way = right;
        }
        self.set_exit(id, way, Some(target));
        Some(())
    }

    /// Waives the chosen suspects, or only those of one [kind](SuspectKind::name), and returns how many they are.
    ///
    /// # Errors
    /// If there are none.
    pub fn waive_chosen(
        &mut self,
        choices: &[Choice],
        kind: Option<&str>,
        reason: &str,
    ) -> Result<usize, EditError> {
        let mut chosen = unwaived(self.world());
        chosen.retain(|suspect| {
            kind.is_none_or(|kind| kind == suspect.kind.name())
                && choices.iter().any(|choice| choice.names(suspect))
        });
        if let Some(choice) = choices.first().filter(|_| chosen.is_empty()) {
            edit::find(self.world(), &choice.node)?;
            return Err(EditError::Invalid(format!("nothing is suspect at {choice}")));
        }
        chosen.iter().for_each(|suspect| self.waive(suspect.waiver(reason)));
        Ok(chosen.len())
    }

    /// Waives every suspect of the draft's world, each by itself, and returns how many waivers that takes. A
    /// maze needs none.
    pub fn waive_suspects(&mut self, reason: &str) -> usize {
        let mut suspects = unwaived(self.world());
        suspects.retain(|suspect| suspect.kind != SuspectKind::Maze);
        suspects.sort_by_key(|suspect| self.id(&suspect.node));
        suspects.iter().for_each(|suspect| self.waive(suspect.waiver(reason)));
        suspects.len()
    }
}
