//! A fault that an operation adds, and the command that mends it.

use mesh_core::{
    Code, Side,
    health::{Breakage, FaultKind, Finding},
};
use serde::Serialize;

/// A fault that the world did not have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Damage {
    /// What is wrong.
    pub kind: FaultKind,
    /// The node that has it.
    pub node: Code,
    /// The side of a broken link or a phantom.
    pub side: Option<Side>,
    /// What is wrong, as a sentence.
    pub cause: String,
    /// The command that mends it, as its words after `mesh`.
    pub mend: Vec<String>,
}

impl Damage {
    pub(super) fn cut_off(node: &Code) -> Self {
        let (cause, mend) =
            (format!("the player cannot get to {node}"), vec!["repair".into(), "--execute".into()]);
        Self { kind: FaultKind::Unreachable, node: node.clone(), side: None, cause, mend }
    }

    pub(super) fn of(finding: Finding<'_>) -> Self {
        let (kind, node, side) = (finding.kind(), finding.node(), finding.side());
        let link = |command| {
            [command, node.as_str(), side.map_or("", Side::letter), finding.other().map_or("", |code| code)]
        };
        let mend = match (kind, finding.breakage()) {
            (_, Some(Breakage::Diagonal | Breakage::DiagonalAndGap)) => link("elbow").to_vec(),
            (_, Some(Breakage::GapTooLarge)) => link("fill-gap").to_vec(),
            (FaultKind::Unplaced, _) => vec!["rip-and-connect"],
            (FaultKind::Unreachable, _) => vec!["repair"],
            _ => vec!["fix-all-broken"],
        };
        let mend = mend.into_iter().chain(["--execute"]).map(String::from).collect();
        Self { kind, node: node.clone(), side, cause: finding.cause().to_string(), mend }
    }
}
