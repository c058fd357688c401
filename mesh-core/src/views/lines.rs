//! How to draw each link.

use serde::Serialize;

use crate::{
    Cell, ExitRule, NodeId, Side, World,
    health::{Probe, Tracer},
};

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LineState {
    /// It runs along rows and columns from its node, through its corners, to its target.
    Sound,
    /// It is a fault, and has no course.
    Broken,
    /// Under declared rules, it leads out of the file or to another [plane](World::plane).
    Stub,
    /// Under declared rules, it leads to its own node.
    SelfLink,
}

/// One link, or a link and its way back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The node that has the link.
    pub from: NodeId,
    /// The side by which it leaves.
    pub side: Side,
    /// Its target, if that is a node on its plane.
    pub to: Option<NodeId>,
    /// What it stands for.
    pub state: LineState,
    /// Where a sound line turns, in order.
    pub corners: Vec<Cell>,
    /// The target's side whose link shares this line. A line without one is one-way.
    pub back: Option<Side>,
}

impl Line {
    /// The cells where a sound line starts, turns and ends. Any other line has none.
    pub fn course(&self, world: &World) -> Vec<Cell> {
        let ends = self.to.filter(|_| self.state == LineState::Sound).map(|to| [self.from, to]);
        let Some([from, to]) = ends.map(|ends| ends.map(|id| world.get(id)?.cell())) else {
            return Vec::new();
        };
        from.into_iter().chain(self.corners.iter().copied()).chain(to).collect()
    }
}

/// The lines of a world under its own rule, in the order of their nodes. Every link is in exactly one.
///
/// ```
/// use mesh_core::{Cell, formats::json, views};
///
/// // TOP --.
/// //       v
/// //      PIT
/// let world = json::read(r#"{"rules": {"exits": "declared"}, "nodes": {"TOP": {"E": "PIT"}, "PIT": {}},
///     "coords": {"TOP": {"r": 0, "c": 0}, "PIT": {"r": 2, "c": 2}}, "bends": {"TOP": {"E": [{"r": 0, "c": 2}]}}}"#)?;
/// let line = &views::lines(&world)[0];
/// assert_eq!((line.state, &line.corners[..], line.back), (views::LineState::Sound, &[Cell::new(0, 2)][..], None));
/// # Ok::<(), mesh_core::formats::ReadError>(())
/// ```
pub fn lines(world: &World) -> Vec<Line> {
    let declared = world.rules().exits == ExitRule::Declared;
    let arrivals = arrivals(world);
    let arrival = |id: NodeId, side: Side| arrivals[id.index()][side as usize];
    let corners = |id: NodeId, side| if declared { world[id].bends(side) } else { &[] };
    // A line with corners chooses its partner first, as that partner's own line may be sound by chance.
    let turn = |&(id, side): &(NodeId, Side)| (arrival(id, side).is_none(), corners(id, side).is_empty());
    let sides = world.nodes().flat_map(|(id, _)| Side::ALL.map(|side| (id, side)));
    let mut links: Vec<_> = sides.filter(|(id, side)| world[*id].link(*side).is_some()).collect();
    links.sort_by_key(turn);

    let mut drawn = vec![[false; 4]; world.len()];
    let mut lines = Vec::new();
    for (from, side) in links {
        if std::mem::replace(&mut drawn[from.index()][side as usize], true) {
            continue;
        }
        let to = world[from].target(side).filter(|to| world.plane(*to) == world.plane(from));
        let state = match arrival(from, side) {
            Some(_) => LineState::Sound,
            _ if declared && to.is_none() => LineState::Stub,
            _ if declared && to == Some(from) => LineState::SelfLink,
            _ => LineState::Broken,
        };
        let other = to.filter(|to| *to != from);
        let back = other.and_then(|to| {
            let back = arrival(from, side).or_else(|| world.way_back(from, side))?;
            let is_free = world[to].target(back) == Some(from) && !drawn[to.index()][back as usize];
            let has_own = arrival(to, back).is_some_and(|by| by != side) && !corners(to, back).is_empty();
            (is_free && !has_own).then(|| {
                drawn[to.index()][back as usize] = true;
                back
            })
        });
        let corners = if state == LineState::Sound { corners(from, side).to_vec() } else { Vec::new() };
        lines.push(Line { from, side, to, state, corners, back });
    }
    lines.sort_by_key(|line| (line.from, line.side));
    lines
}

/// For each link whose own line is sound, the side by which it enters its target.
fn arrivals(world: &World) -> Vec<[Option<Side>; 4]> {
    let each = |arrival: &dyn Fn(NodeId, Side, NodeId) -> Option<Side>| {
        let of_side = |id: NodeId, side| arrival(id, side, world[id].target(side).filter(|to| *to != id)?);
        world.nodes().map(|(id, _)| Side::ALL.map(|side| of_side(id, side))).collect()
    };
    match world.rules().exits {
        ExitRule::Declared => {
            let tracer = Tracer::new(world);
            each(&|id, side, to| {
                tracer.arrival(id, side, to).ok().filter(|_| world.plane(id) == world.plane(to))
            })
        }
        ExitRule::Probe => {
            let probe = Probe::run(world);
            each(&|id, side, to| (probe.finds(id, side) == Some(to)).then_some(side.opposite()))
        }
    }
}
