//! What every phase of one repair shares: its inputs, its budgets and its ways to fail.

use mesh_core::{NodeId, World, limits};

use crate::{
    graph::{Constraints, Graph, NodeIndex},
    repair::{
        error::RepairError,
        options::{Effort, RepairOptions},
        progress::Watch,
        scope,
    },
};

/// The steps of each kind of search, for each node that could gain from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    pub sketch: u64,
    pub route: u64,
    pub tighten: u64,
    pub polish: u64,
    /// Not for each node but for the whole world: the steps up to which a part is tried from further starts.
    pub waves: u64,
}

impl Steps {
    pub fn scaled(self, times: u64, by: u64) -> Self {
        let [sketch, route, tighten, polish] =
            [self.sketch, self.route, self.tighten, self.polish].map(|steps| steps * times / by);
        Self { sketch, route, tighten, polish, ..self }
    }

    /// The steps for the bridges between this many parts. With thousands, each bridge gets few.
    pub fn for_joining(self, parts: usize) -> Self {
        self.scaled(30, parts.max(200) as u64)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub world: &'a World,
    pub options: &'a RepairOptions,
    pub constraints: &'a Constraints,
    pub watch: &'a Watch<'a>,
    /// Whether the search starts from the author's cells, with a fresh layout to fall back on.
    pub mending: bool,
}

impl Job<'_> {
    pub fn steps(&self) -> Steps {
        let normal = Steps { sketch: 12_000, route: 7000, tighten: 9000, polish: 200, waves: 3_200_000 };
        match self.options.effort {
            Effort::Fast => Steps { waves: 0, ..normal.scaled(1, 12) },
            // A fresh layout may have to follow.
            Effort::Normal if self.mending => Steps { polish: normal.polish, ..normal.scaled(2, 3) },
            Effort::Normal => normal,
            Effort::Best => Steps { waves: 8 * normal.waves, ..normal.scaled(4, 1) },
        }
    }

    /// A seed for one search, so that no result depends on which thread ran what.
    pub fn seed(&self, stream: u64) -> u64 {
        fastrand::Rng::with_seed(self.options.seed).u64(..) ^ stream.wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    pub fn junction_limit(&self) -> usize {
        limits::MAX_NEW_JUNCTIONS + limits::JUNCTIONS_PER_NODE * self.world.len()
    }

    /// Refuses a graph whose loose edges need more than `limit` junctions, before any is laid.
    pub fn afford(&self, graph: &Graph, limit: usize) -> Result<usize, RepairError> {
        let needs = || {
            graph.edges().map(|(a, b)| {
                (self.constraints.junctions(a.side(), graph.offset(a, b), b.side()) as usize, a, b)
            })
        };
        let total = needs().map(|(junctions, ..)| junctions).sum();
        match needs().filter(|_| total > limit).max() {
            None => Ok(total),
            Some((_, a, b)) => {
                let ends = [a, b].into_iter().filter_map(|end| graph.nearest_place(end.vertex()));
                let nodes = ends.map(|id| self.world[id].code().clone()).collect();
                Err(RepairError::TooManyJunctions { limit: self.junction_limit(), nodes })
            }
        }
    }

    pub fn conflict(&self, graph: &Graph, faulty: &[NodeIndex]) -> RepairError {
        let nodes: Vec<NodeId> = faulty.iter().filter_map(|vertex| graph.nearest_place(*vertex)).collect();
        scope::conflict(self.world, self.options, nodes)
    }
}
