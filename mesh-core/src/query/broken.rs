//! The links that cannot be walked, each with what would mend it.

use std::collections::BTreeSet;

use crate::{
    Cell, Code, Side, World,
    edit::Draft,
    health::{self, Breakage, Finding},
};

/// The broken links of a world. A link and its way back count once.
///
/// ```
/// use mesh_core::{Cell, formats::json, query::BrokenLinks};
///
/// let world = json::read(r#"{"nodes": {"INN": {"E": "WELL"}, "WELL": {"W": "INN"}},
///     "coords": {"INN": {"r": 0, "c": 0}, "WELL": {"r": 1, "c": 2}}}"#)?;
/// let broken = BrokenLinks::of(&world);
/// assert_eq!((broken.checked, broken.links.len()), (1, 1));
/// assert_eq!(broken.moves(&broken.links[0], 10).nearest, Some(Cell::new(0, 2)));
/// # Ok::<(), mesh_core::formats::ReadError>(())
/// ```
#[derive(Debug)]
pub struct BrokenLinks<'w> {
    /// How many pairs of nodes have a link.
    pub checked: usize,
    /// Those whose link is broken, in the order of the health check.
    pub links: Vec<BrokenLink<'w>>,
    grid: Draft<'w>,
}

/// A link that cannot be walked.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BrokenLink<'w> {
    /// The node that has it.
    pub from: &'w Code,
    /// Its side.
    pub side: Side,
    /// The code that it names.
    pub to: &'w Code,
    /// Why it is broken.
    pub breakage: Breakage,
    /// The fault, with its cause and its fix in words.
    pub finding: Finding<'w>,
    /// Where its ends stand, or else the first of them that has no cell.
    pub span: Result<Span, &'w Code>,
}

/// How the ends of a link lie to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The cell where it starts.
    pub start: Cell,
    /// The cell of its target.
    pub end: Cell,
    /// How far apart they are along the link's axis.
    pub along: u32,
    /// How far apart they are across it.
    pub across: u32,
    /// How many junctions a road with at most one turn needs, if nothing is in its way.
    pub junctions: u32,
}

/// Where a link's target could stand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moves {
    /// The free cells that the link's side can see, from its start outward.
    pub candidates: Vec<Cell>,
    /// The one of them that is nearest to where the target stands.
    pub nearest: Option<Cell>,
}

impl<'w> BrokenLinks<'w> {
    /// Checks a world.
    pub fn of(world: &'w World) -> Self {
        let pair = |a: &'w Code, b: &'w Code| (a.min(b), a.max(b));
        let mut pairs = BTreeSet::new();
        let health = health::check(world);
        let links =
            health.faults().iter().filter_map(|fault| BrokenLink::of(world, Finding::new(world, *fault)));
        let links = links.filter(|link| pairs.insert(pair(link.from, link.to))).collect();
        for (id, node) in world.nodes() {
            pairs.extend(
                Side::ALL.into_iter().filter_map(|side| Some(pair(node.code(), world.link_code(id, side)?))),
            );
        }
        Self { checked: pairs.len(), links, grid: Draft::new(world) }
    }

    /// Up to `most` cells to move a link's target to. There are none unless both ends have a cell.
    pub fn moves(&self, link: &BrokenLink<'_>, most: usize) -> Moves {
        let Ok(Span { start, end, .. }) = link.span else { return Moves::default() };
        let ahead =
            (1..=self.grid.world().rules().max_gap as i32).map(|length| start + link.side.offset(length));
        let candidates =
            Vec::from_iter(ahead.take(most).take_while(|cell| self.grid.occupants(*cell).next().is_none()));
        Moves { nearest: candidates.iter().copied().min_by_key(|cell| cell.manhattan(end)), candidates }
    }
}

impl<'w> BrokenLink<'w> {
    fn of(world: &'w World, finding: Finding<'w>) -> Option<Self> {
        let (from, side, to, breakage) =
            (finding.node(), finding.side()?, finding.other()?, finding.breakage()?);
        let cell = |code: &'w Code| world.id(code).and_then(|id| world[id].cell()).ok_or(code);
        let span = cell(from).and_then(|start| {
            let (end, max_gap) = (cell(to)?, world.rules().max_gap);
            let [along, across] =
                [side.axis(), side.axis().other()].map(|axis| start[axis].abs_diff(end[axis]));
            let junctions = (along.div_ceil(max_gap) + across.div_ceil(max_gap)).saturating_sub(1);
            Ok(Span { start, end, along, across, junctions })
        });
        Some(Self { from, side, to, breakage, finding, span })
    }
}
