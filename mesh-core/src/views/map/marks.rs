//! The health check's faults, sorted by node into what the map draws.

use rustc_hash::FxHashMap;

use crate::{
    ExitRule, Node, NodeId, Side, World,
    health::{self, Breakage, FaultKind},
};

/// A fault as the map tells them apart: a broken link with only one end on the map cannot be a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Broken,
    LooseEnd,
    Phantom,
    Collision,
    Outside,
    OffPin,
    Unreachable,
    Unplaced,
}

const MEANINGS: [(Flaw, &str); 8] = [
    (Flaw::Broken, "broken link"),
    (Flaw::LooseEnd, "link with a missing end"),
    (Flaw::Phantom, "phantom exit"),
    (Flaw::Collision, "collision"),
    (Flaw::Outside, "outside the grid"),
    (Flaw::OffPin, "off its pin"),
    (Flaw::Unreachable, "unreachable"),
    (Flaw::Unplaced, "unplaced"),
];

impl Flaw {
    /// Those that are drawn as an outline around the node.
    pub const OUTLINED: [Self; 3] = [Self::Collision, Self::Outside, Self::OffPin];

    pub fn meaning(self) -> &'static str {
        MEANINGS[self as usize].1
    }
}

#[derive(Clone, Copy, Default)]
struct NodeMarks {
    flaws: [bool; MEANINGS.len()],
    /// A side has a link or a phantom, never both.
    sides: [Option<Flaw>; 4],
}

pub struct Marks {
    nodes: Vec<NodeMarks>,
    counts: [usize; MEANINGS.len()],
    notes: FxHashMap<NodeId, String>,
}

impl Marks {
    pub fn new(world: &World, whole: &World, with_notes: bool) -> Self {
        // Checked alone, a part would have loose ends at its edge, and another start.
        let stands_in_whole =
            |node: &Node| whole.id(node.code()).is_some_and(|id| whole[id].cell() == node.cell());
        let is_cut_out = world.rules().exits == ExitRule::Probe
            && world.len() < whole.len()
            && world.nodes().all(|(_, node)| stands_in_whole(node));
        let checked = if is_cut_out { whole } else { world };
        let drawn = |id: NodeId| if is_cut_out { world.id(whole[id].code()) } else { Some(id) };
        let nodes = vec![NodeMarks::default(); world.len()];
        let mut marks = Self { nodes, counts: Default::default(), notes: FxHashMap::default() };
        for fault in health::check(checked).faults() {
            let Some(id) = drawn(fault.node) else { continue };
            let loose = matches!(fault.breakage, Some(Breakage::EndUnplaced | Breakage::NoSuchTarget))
                || fault.other.is_some_and(|other| drawn(other).is_none());
            let flaw = match fault.kind {
                FaultKind::Broken if loose => Flaw::LooseEnd,
                FaultKind::Broken => Flaw::Broken,
                FaultKind::Phantom => Flaw::Phantom,
                FaultKind::Collision => Flaw::Collision,
                FaultKind::Outside => Flaw::Outside,
                FaultKind::OffPin => Flaw::OffPin,
                FaultKind::Unreachable => Flaw::Unreachable,
                FaultKind::Unplaced => Flaw::Unplaced,
            };
            marks.counts[flaw as usize] += 1;
            let node = &mut marks.nodes[id.index()];
            node.flaws[flaw as usize] = true;
            if let Some(side) = fault.side {
                node.sides[side as usize] = Some(flaw);
            }
            if with_notes {
                let note = marks.notes.entry(id).or_default();
                *note += &format!("\nFault: {}", flaw.meaning());
                note.extend(fault.side.map(|side| format!(", {}", side.word())));
                note.extend(fault.other.map(|other| format!(" ({})", super::scene::label(checked, other))));
            }
        }
        marks
    }

    pub fn has(&self, id: NodeId, flaw: Flaw) -> bool {
        self.nodes[id.index()].flaws[flaw as usize]
    }

    pub fn on_side(&self, id: NodeId, side: Side) -> Option<Flaw> {
        self.nodes[id.index()].sides[side as usize]
    }

    /// Lines to append to the node's tooltip.
    pub fn notes(&self, id: NodeId) -> &str {
        self.notes.get(&id).map_or("", String::as_str)
    }

    /// The flaws that occur, and how often.
    pub fn tally(&self) -> impl Iterator<Item = (Flaw, usize)> {
        MEANINGS.into_iter().map(|(flaw, _)| flaw).zip(self.counts).filter(|(_, count)| *count > 0)
    }
}
