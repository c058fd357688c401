//! Why a constraint of a trial holds, and what follows when some of them cannot.

use crate::repair::p2_align::hitting::Core;

/// Why a constraint holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Reason {
    /// A root, and the junctions with which it would not hold.
    pub unless: Option<(u32, u32)>,
    /// The choice of a guest's way that brought it in.
    pub choice: Option<u32>,
    /// The choice of a separation that did.
    pub separation: Option<u32>,
}

/// No layout makes all these choices, unless one of these roots has more junctions.
#[derive(Default)]
pub(super) struct Refutation {
    pub core: Core,
    pub choices: Vec<u32>,
}

impl Extend<Reason> for Refutation {
    fn extend<I: IntoIterator<Item = Reason>>(&mut self, reasons: I) {
        for reason in reasons {
            self.core.extend(reason.unless);
            self.choices.extend(reason.choice.into_iter().chain(reason.separation));
        }
    }
}

impl Refutation {
    pub fn absorb(&mut self, other: Self) {
        self.core.extend(other.core);
        self.core.sort_unstable();
        self.core.dedup_by_key(|(root, _)| *root);
        self.choices.extend(other.choices);
        self.choices.sort_unstable();
        self.choices.dedup();
    }
}
