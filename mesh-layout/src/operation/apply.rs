//! Changing a world in memory, in one call.

use mesh_core::{Code, Side, World};

use super::{Operation, PlanError, ops};

/// The world after an operation. To see the changes and the report, [plan](Operation::try_plan) it instead.
///
/// ```
/// use mesh_core::{Side, formats::json};
/// use mesh_layout::{apply, ops::Add};
///
/// let world = json::read(r#"{"nodes": {"INN": {}}, "coords": {"INN": {"r": 0, "c": 0}}}"#)?;
/// let world = apply(&world, Add::dig("INN", Side::S, "WELL").label("Old Well").field("depth", 30))?;
/// assert_eq!(world[world.id("WELL").unwrap()].label(), "Old Well");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the request does not fit the world, or there is no room for it.
pub fn apply(world: &World, operation: impl Into<Operation>) -> Result<World, PlanError> {
    Ok(world.apply(&operation.into().try_plan(world)?.changes)?)
}

/// The world with a new room on one side of `from`, linked both ways. It moves nothing and adds no fault.
///
/// ```
/// use mesh_core::{Side, formats::json, query};
///
/// let world = json::read(r#"{"nodes": {"MOUTH": {}}, "coords": {"MOUTH": {"r": 0, "c": 0}}}"#)?;
/// let world = mesh_layout::dig(&world, "MOUTH", Side::E, "CAVE")?;
/// assert_eq!(query::step(&world, "CAVE", Side::W)?.arrives.unwrap().code, "MOUTH");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `from` is no node, the side or the code is taken, or there is [no room](PlanError::NoRoom).
pub fn dig(
    world: &World,
    from: impl Into<Code>,
    side: Side,
    room: impl Into<Code>,
) -> Result<World, PlanError> {
    apply(world, ops::Add::dig(from, side, room))
}
