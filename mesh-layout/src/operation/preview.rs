//! What a link would take, asked while an author is still drawing it.

use mesh_core::{
    Cell, Change, ExitRule, Side, World, edit,
    views::{self, Line},
};
use serde::Serialize;

use crate::operation::{Operation, OperationError, ops};

/// What it takes to link two nodes so that the link can be walked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "verdict", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LinkPreview {
    /// One straight link does it.
    #[non_exhaustive]
    Direct {
        /// The operation that makes it.
        operation: Operation,
    },
    /// It needs junctions, or under declared rules bends.
    #[non_exhaustive]
    Road {
        /// The operation that makes it.
        operation: Operation,
        /// The cells of the junctions or bends, in order.
        junctions: Vec<Cell>,
    },
    /// It cannot be made.
    #[non_exhaustive]
    Refused {
        /// Why, as a sentence.
        reason: String,
    },
}

/// Tries a link. Without a side it leaves by the free side that best faces the target.
///
/// A target with four links is refused, though [`Operation::Connect`] would join one of its roads at a T.
///
/// # Errors
/// If a code is no node.
pub fn preview_link(
    world: &World,
    from: &str,
    side: Option<Side>,
    to: &str,
) -> Result<LinkPreview, OperationError> {
    let (start, end) = (&world[edit::find(world, from)?], &world[edit::find(world, to)?]);
    let full = |code| Ok(LinkPreview::Refused { reason: format!("{code} is full: it has four links") });
    if Side::ALL.into_iter().all(|side| end.link(side).is_some()) {
        return full(to);
    }
    let offset = end.cell().unwrap_or_default() - start.cell().unwrap_or_default();
    let free = Side::ALL.into_iter().filter(|side| start.link(*side).is_none());
    let Some(side) = side.or(free.max_by_key(|side| side.along(offset))) else { return full(from) };

    let operation = Operation::from(ops::Connect::new(from, side, to).route(true));
    let plan = match operation.plan(world) {
        Ok(plan) if plan.changes.is_empty() => {
            return Ok(LinkPreview::Refused { reason: format!("{from} already leads there") });
        }
        Ok(plan) => plan,
        Err(error) => return Ok(LinkPreview::Refused { reason: error.to_string() }),
    };
    let added = plan.changes.iter().filter_map(|change| match change {
        Change::Add(record) => record.cell,
        _ => None,
    });
    let mut junctions: Vec<Cell> = added.collect();
    if world.rules().exits == ExitRule::Declared {
        let next = world.apply(&plan.changes)?;
        let end = (edit::find(&next, from)?, side);
        let is_it = |line: &Line| (line.from, line.side) == end || line.to.zip(line.back) == Some(end);
        if let Some(line) =
            views::lines(&next).into_iter().find(is_it).filter(|line| !line.corners.is_empty())
        {
            junctions =
                if line.from == end.0 { line.corners } else { line.corners.into_iter().rev().collect() };
            return Ok(LinkPreview::Road { operation, junctions });
        }
    }
    if junctions.is_empty() {
        return Ok(LinkPreview::Direct { operation });
    }
    let next = world.apply(&plan.changes)?;
    let road = edit::Draft::new(&next).road_from(edit::find(&next, from)?, side);
    junctions.sort_by_key(|cell| road.iter().position(|(_, id)| next[*id].cell() == Some(*cell)));
    Ok(LinkPreview::Road { operation, junctions })
}
