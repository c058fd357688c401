//! Telling a writer that a node is the same under a new code.

use crate::{NodeId, World};

impl World {
    /// The node that had a code before the [`Change::Rename`](crate::Change::Rename) that made this world, if one did.
    pub(super) fn successor(&self, code: &str) -> Option<NodeId> {
        self.id(self.new_code(code))
    }

    /// What that change made of a code.
    pub(super) fn new_code<'a>(&'a self, code: &'a str) -> &'a str {
        self.renaming.as_ref().filter(|[old, _]| *old == code).map_or(code, |[_, new]| new)
    }

    /// What a code was before that change.
    pub(super) fn old_code<'a>(&'a self, code: &'a str) -> &'a str {
        self.renaming.as_ref().filter(|[_, new]| *new == code).map_or(code, |[old, _]| old)
    }
}
