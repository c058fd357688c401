//! The check of a result by `mesh-core`, which shares nothing with the solver.

use mesh_core::{
    World,
    health::{self, FaultKind, Summary},
};

use crate::repair::{error::RepairError, options::RepairOptions};

pub(crate) fn verify(after: &World, options: &RepairOptions) -> Result<Summary, RepairError> {
    let health = health::check(after);
    match health
        .report(after)
        .findings()
        .find(|finding| options.bridge || finding.kind() != FaultKind::Unreachable)
    {
        Some(finding) => Err(RepairError::Unverified(finding.cause().to_string())),
        None => Ok(health.summary()),
    }
}
