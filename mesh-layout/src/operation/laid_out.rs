//! A world that is ready to be drawn.

use std::borrow::Cow;

use mesh_core::{ExitRule, Plan, World, edit, formats::Format, health};

use crate::{
    operation::declared,
    repair::{error::RepairError, options::RepairOptions, repair},
};

/// The world as a map should show it. Nothing is planned or written.
///
/// Under declared rules, nodes without coordinates get some and links get their lines. If placed nodes collide
/// or break a limit, they stay where they are and the map shows that. Under probe rules a world with no
/// coordinates at all is repaired, and any other is shown as it is.
///
/// ```
/// use mesh_core::{ExitRule, formats::json, health};
///
/// let world = json::read(r#"{"nodes": {"HALL": {"U": "LOFT", "E": "YARD"}, "LOFT": {}, "YARD": {}}}"#)?;
/// let world = world.with_exits(ExitRule::Declared);
/// let map = mesh_layout::laid_out(&world)?;
/// assert!(health::check(&map).is_walkable());
/// assert_eq!(map[map.id("LOFT").unwrap()].level(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Only if the solver has a bug.
pub fn laid_out(world: &World) -> Result<Cow<'_, World>, RepairError> {
    let faults = health::check(world).summary().faults;
    let is_declared = world.rules().exits == ExitRule::Declared;
    if faults.total() == 0 || (!is_declared && faults.unplaced < world.len()) {
        return Ok(Cow::Borrowed(world));
    }
    let mended = (faults.collision + faults.outside + faults.off_pin == 0)
        .then(|| world.apply(&repair(world, &RepairOptions::new().bridge(false)).ok()?.changes).ok());
    match mended.flatten() {
        Some(mended) => Ok(Cow::Owned(mended)),
        None if is_declared => declared::complete(world).map(Cow::Owned),
        None => Ok(Cow::Borrowed(world)),
    }
}

/// The world as a chart in a terminal should show it: as it is, or drawn by its links if it has no coordinates.
///
/// # Errors
/// As [`laid_out`].
pub fn charted(world: World) -> Result<World, RepairError> {
    if world.has_cells() {
        return Ok(world);
    }
    Ok(laid_out(&world.with_exits(ExitRule::Declared))?.into_owned())
}

/// A world as a new file of this format wants it: [laid out](laid_out) if the format is a drawing and a node has
/// no cell, and otherwise as it is.
///
/// # Errors
/// As [`laid_out`].
pub fn laid_out_for(world: &World, format: Format) -> Result<Cow<'_, World>, RepairError> {
    let lacks_cells = format.needs_cells() && world.nodes().any(|(_, node)| node.cell().is_none());
    if lacks_cells { laid_out(world) } else { Ok(Cow::Borrowed(world)) }
}

/// What [`plan_conversion`] makes of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ConversionReport {
    /// How many nodes it then has, with any new junctions.
    pub nodes: usize,
    /// Whether nodes without a cell got one.
    pub laid_out: bool,
}

/// What to change in a world that was read as `from` before it is saved as `to`: its rule for exits, if another is
/// given, and its layout if it goes to another format that [wants one](laid_out_for).
///
/// # Errors
/// As [`laid_out`].
pub fn plan_conversion(
    world: &World,
    from: Format,
    to: Format,
    exits: Option<ExitRule>,
) -> Result<Plan<ConversionReport>, RepairError> {
    let ruled = exits.map_or(Cow::Borrowed(world), |exits| Cow::Owned(world.clone().with_exits(exits)));
    // Mudlet draws each area by itself.
    let ruled = if to == Format::Mudlet && !ruled.has_cells() {
        Cow::Owned(ruled.into_owned().with_planes())
    } else {
        ruled
    };
    let wanted = if to == from { Cow::Borrowed(&*ruled) } else { laid_out_for(&ruled, to)? };
    let is_placed = |world: &World| world.nodes().all(|(_, node)| node.cell().is_some());
    let report = ConversionReport { nodes: wanted.len(), laid_out: !is_placed(world) && is_placed(&wanted) };
    Ok(Plan { changes: edit::changes_between(world, &wanted), report })
}
