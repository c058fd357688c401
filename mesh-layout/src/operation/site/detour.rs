//! Going round: the solver's router, on a board of only the nodes near a road.

use mesh_core::{Fields, NodeId, Side};
use rustc_hash::FxHashMap;

use super::{Site, roads::End};
use crate::{
    graph::{
        Constraints, Graph, Kind, Node, NodeIndex, Port,
        board::{Board, Stage},
        router::{Budget, Router},
    },
    grid::Rect,
};

/// How far a road may stray from the rectangle between its ends, in `maxGap`s.
const MARGIN: i32 = 12;

/// The router checks a junction against the last few only, so a winding road may need another try.
const TRIES: u64 = 3;

/// About how many cells one search may look at.
const PATIENCE: u32 = 20_000;

impl Site<'_> {
    pub fn lay_detour(&mut self, [from, to]: [End; 2], signposts: &[Fields; 2]) -> Option<[Side; 2]> {
        let (start, goal) = self.within_limit(from.id, to.id)?;
        let ends = [self.open(from, to.id), self.open(to, from.id)];
        let sides = [ends[0].sides.iter().next()?, ends[1].sides.iter().next()?];
        let rules = self.draft.world().rules();
        let mut constraints = Constraints::new(rules.max_gap, rules.size, 1);
        constraints.sea = self.sea().cloned();
        let area = Rect::around(start, 0).union(Rect::around(goal, 0)).grown(MARGIN * self.gap);
        constraints.bounds = constraints.bounds.intersection(area)?;
        let (graph, near) = self.neighbourhood(area.grown(self.gap), ends, sides)?;
        let mut board = Board::new(graph, &constraints, Stage::Polish);
        board.set_sea(constraints.sea.as_deref());

        // One clash costs more than the whole budget, so the road has none.
        let hops = start.manhattan(goal) / rules.max_gap + 2;
        let budget =
            Budget { cost: 1 << 40, clash: 1 << 41, patience: (PATIENCE / hops).clamp(4, 400) as usize };
        let mut router = Router::default();
        for seed in 0..TRIES {
            let road = router.route(&board, near, budget, &mut fastrand::Rng::with_seed(seed))?;
            let spaced = self.spaced(start, goal, &road);
            if let Some(sides) = self.build([from.id, to.id], &spaced, signposts) {
                return Some(sides);
            } else if self.step < self.gap && self.build([from.id, to.id], &road, signposts).is_some() {
                let [from, to] = [from.id, to.id].map(|id| self.code(id));
                self.note(format!(
                    "From {from} to {to} the hops are longer than the step, for lack of room."
                ));
                return Some([road.out, road.arrival]);
            }
        }
        None
    }

    /// The nodes in an area with their sound links, and the port of a loose edge between the two ends.
    fn neighbourhood(&self, area: Rect, ends: [End; 2], sides: [Side; 2]) -> Option<(Graph, Port)> {
        let ids: Vec<NodeId> = self.draft.within(area.min, area.max).collect();
        let vertices: FxHashMap<NodeId, NodeIndex> =
            ids.iter().enumerate().map(|(index, id)| (*id, NodeIndex::new(index))).collect();
        let mut graph: Graph = ids.iter().map(|id| Node::new(Kind::Place, self.draft.cell(*id))).collect();
        for (index, id) in ids.iter().enumerate() {
            for side in [Side::E, Side::S] {
                if let Some(far) = self.both_ways(*id, side).and_then(|target| vertices.get(&target)) {
                    graph.connect(NodeIndex::new(index).port(side), far.port(side.opposite()), false);
                }
            }
        }
        let [near, far] = [0, 1].map(|end| {
            let vertex = *vertices.get(&ends[end].id)?;
            graph[vertex].reserved = !ends[end].sides;
            Some(vertex.port(sides[end]))
        });
        graph.connect(near?, far?, false);
        Some((graph, near?))
    }
}
