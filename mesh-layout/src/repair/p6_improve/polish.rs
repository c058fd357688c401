//! Making a board look better at no cost: fewer crossings, even spacing and straighter roads.

use crate::{
    graph::{
        Kind, NodeIndex,
        board::{Board, Stage},
    },
    repair::{
        error::RepairError,
        search::{Search, Tolerance, moves::Give},
    },
};

/// About one cell of uneven spacing.
const START_TEMPERATURE: i64 = 4;

const TRIES_AT_A_CROSSING: u32 = 6;

/// Whether a node looks amiss and may move for free.
fn is_ugly(board: &Board, vertex: NodeIndex) -> bool {
    let node = &board[vertex];
    node.disturbed && node.kind != Kind::Spare && node.home != Some(node.cell) && board.looks(vertex) > 0
}

impl Search<'_> {
    /// Needs a board without faults, and leaves it so. Its cost never rises.
    pub fn polish(&mut self, steps: u64) -> Result<(), RepairError> {
        self.board.enter(Stage::Polish);
        let mut schedule = self.schedule(steps, is_ugly);
        while let Some(vertex) = schedule.next(self)? {
            let temperature = schedule.between(self, [START_TEMPERATURE, 0]);
            let tries = if self.board.looks(vertex) >= Board::CROSSING { TRIES_AT_A_CROSSING } else { 1 };
            (0..tries).for_each(|_| self.polish_at(vertex, temperature));
        }
        self.board.enter(Stage::Routed);
        Ok(())
    }

    fn polish_at(&mut self, vertex: NodeIndex, temperature: i64) {
        let start = self.board.mark();
        self.board.work += 1;
        let tolerance = Tolerance {
            rise: self.thermal(temperature),
            clash: i64::from(i32::MAX),
            ceiling: start.tally.cost,
        };
        self.attempt(tolerance, |search| {
            let port = search.board.pick_edge(vertex, &mut search.rng)?;
            let far = search.board.far(port)?;
            let too_long =
                port.side().along(search.board.offset(port, far)) - search.board.constraints.spacing();
            match search.rng.u32(..4) {
                0 if search.board[vertex].is_plain_junction() => search.reroute(port),
                1 if search.board[vertex].kind == Kind::Junction => search.improve(vertex),
                2.. if too_long != 0 => search.shift(
                    vertex,
                    port.side().offset(too_long.signum()),
                    Some(far.vertex()),
                    Give::ROADS,
                ),
                _ => search.wander(vertex, Give::ROADS),
            }
        });
        self.refocus(start);
        self.board.commit();
    }
}
