//! Telling the caller how far a repair has come, and letting it stop one.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
};

use serde::Serialize;

use crate::repair::error::RepairError;

/// What a repair is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// Laying out each part on its own.
    Placing,
    /// Putting the parts together and routing the bridges.
    Joining,
    /// Writing the plan and checking its result.
    Verifying,
}

/// How far a repair has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub phase: Phase,
    /// The nodes of the parts that are laid out.
    pub done: usize,
    /// The nodes of all parts.
    pub total: usize,
}

/// Is told of progress, often and from any thread. It cancels the work by returning `Break`.
pub type Observer<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(crate) struct Watch<'a> {
    observer: Observer<'a>,
    phase: Phase,
    total: usize,
    done: AtomicUsize,
    cancelled: AtomicBool,
}

impl<'a> Watch<'a> {
    pub fn new(observer: Observer<'a>, phase: Phase, total: usize) -> Self {
        let done = if phase == Phase::Placing { 0 } else { total };
        Self { observer, phase, total, done: done.into(), cancelled: false.into() }
    }

    pub fn advance(&self, nodes: usize) {
        self.done.fetch_add(nodes, Relaxed);
    }

    /// Reports progress, and fails once the observer has asked to stop.
    pub fn check(&self) -> Result<(), RepairError> {
        let progress = Progress { phase: self.phase, done: self.done.load(Relaxed), total: self.total };
        if self.cancelled.load(Relaxed) || (self.observer)(progress).is_break() {
            self.cancelled.store(true, Relaxed);
            return Err(RepairError::Cancelled);
        }
        Ok(())
    }
}
