//! A line for every link under declared rules, with as few bends and crossings as the budget finds.

use fastrand::Rng;
use mesh_core::{Cell, Change, NodeId, World};

use crate::{
    graph::Constraints,
    repair::{
        error::RepairError,
        options::{Effort, RepairOptions},
        p1_contract::ties::Ties,
        p5_route::{
            bends::{apply, redraw},
            drawing::Drawing,
            gaps,
        },
        p6_improve::shift::Shifter,
        progress::Watch,
        scope,
    },
};

/// The steps of a search at the default effort: for each flawed line, and at most for a level and each of its rooms.
const STEPS_A_FLAW: u64 = 8_000;
const MOST_STEPS: [u64; 2] = [1_000_000, 500];
/// The steps that rip-up and reroute gets in any case.
const LEAST_REROUTE_STEPS: u64 = 100_000;

pub(crate) struct Lines<'a> {
    pub ties: &'a Ties,
    pub constraints: &'a Constraints,
    pub options: &'a RepairOptions,
    /// The cells from one node to the next.
    pub pitch: i32,
    pub watch: &'a Watch<'a>,
}

impl Lines<'_> {
    /// Routes every link that is not sound, and improves on that. Each node has a cell of its own already.
    pub fn draw(
        &self,
        world: World,
        home: impl Fn(NodeId) -> Option<Cell> + Sync,
    ) -> Result<World, RepairError> {
        let need = |drawing: &Drawing| {
            drawing.wires.iter().any(|wire| wire.is_ours)
                || drawing.rooms.iter().any(|room| room.home.is_none())
        };
        let routing = redraw(&world, |_| true, &home, need, |drawing| self.improve(drawing))?;
        let mut stuck = routing.stuck;
        let mut world = apply(&world, &routing.changes)?;
        // An empty row or column beside both ends lets any line through, so one more pass is enough.
        if !stuck.is_empty() {
            let moves = gaps::open(&world, self.constraints, &stuck)
                .unwrap_or_else(|| gaps::spread(&world, self.constraints));
            world = apply(&world, &moves)?;
            let routing = redraw(&world, |_| true, &home, need, |drawing| self.improve(drawing))?;
            (world, stuck) = (apply(&world, &routing.changes)?, routing.stuck);
        }
        if stuck.is_empty() {
            return Ok(world);
        }
        Err(scope::conflict(&world, self.options, stuck.into_iter().map(|(id, _)| id).collect()))
    }

    /// The world with nodes that share a cell pushed apart, if any can be.
    pub fn part_collisions(&self, world: &World) -> Result<Option<World>, RepairError> {
        let need = |drawing: &Drawing| {
            let mut cells = Vec::from_iter(drawing.rooms.iter().map(|room| room.cell));
            cells.sort_unstable();
            cells.windows(2).any(|pair| pair[0] == pair[1])
        };
        let work = |drawing: &mut Drawing| {
            let budget = self.budget(drawing, usize::MAX);
            drawing.route(self.watch)?;
            Shifter::new(drawing, self.ties, self.constraints).part_collisions(budget, self.watch)
        };
        let mut changes = redraw(world, |_| true, |id| world[id].cell(), need, work)?.changes;
        changes.retain(|change| matches!(change, Change::Move { .. }));
        (!changes.is_empty()).then(|| apply(world, &changes)).transpose()
    }

    fn improve(&self, drawing: &mut Drawing) -> Result<(), RepairError> {
        drawing.route(self.watch)?;
        let most = self.budget(drawing, usize::MAX);
        let mut shifter = Shifter::new(drawing, self.ties, self.constraints);
        shifter.descend(self.pitch, most, self.watch)?;
        let flawed = shifter.flawed();
        let budget = self.budget(shifter.drawing, flawed.len());
        shifter.anneal(flawed, self.pitch, budget, &mut Rng::with_seed(self.options.seed), self.watch)?;
        drawing.reroute(budget / 4 + LEAST_REROUTE_STEPS, self.watch)
    }

    fn budget(&self, drawing: &Drawing, flaws: usize) -> u64 {
        let steps = STEPS_A_FLAW
            .saturating_mul(flaws as u64)
            .min(MOST_STEPS[0] + MOST_STEPS[1] * drawing.rooms.len() as u64);
        match self.options.effort {
            Effort::Fast => steps / 8,
            Effort::Normal => steps,
            Effort::Best => steps * 16,
        }
    }
}
