//! Local search on a board. Every improvement is one small move that is scored, then kept or undone.

pub(crate) mod anneal;
pub(crate) mod moves;
mod regraft;
pub(crate) mod schedule;
mod untangle;

use fastrand::Rng;

use crate::{
    graph::{
        Constraints, NodeIndex, Port, Pusher,
        board::{Board, Mark, Stage, Tally},
        router::{Budget, Router},
    },
    random::Draw,
    repair::job::Job,
};

/// How far along a road a move may rip up junctions, on each side of where it strikes.
const REACH: usize = 7;

/// How hard the router tries within one move. Many quick moves beat a few thorough ones.
const PATIENCE: usize = 8;

/// An edge without a road counts as this many clashes.
const UNROUTED: i64 = 4;

/// How much worse a move may make the board and still be kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    /// The most by which the whole score may rise.
    pub rise: i64,
    /// The price of one clash.
    pub clash: i64,
    /// The highest cost, clashes aside, that the board may reach.
    pub ceiling: i64,
}

impl Tolerance {
    #[inline]
    fn score(self, tally: Tally, stage: Stage) -> i64 {
        let unrouted = tally.faults(stage) - tally.clashes;
        tally.cost + tally.looks + tally.clash_weight + self.clash * (tally.clashes + UNROUTED * unrouted)
    }
}

pub(crate) struct Search<'t> {
    pub board: Board<'t>,
    pub job: Job<'t>,
    pub rng: Rng,
    /// Includes every node that the search in hand might improve.
    focus: Vec<NodeIndex>,
    /// How far the move in hand rips up roads. Short stretches are quick to route, and long ones have slack.
    reach: usize,
    /// Refuses any move that loosens an edge other than a bridge.
    pub only_bridges: bool,
    pusher: Pusher,
    pub router: Router,
    /// Edges that the move in hand has loosened.
    loosened: Vec<Port>,
    /// The nodes that the move in hand has shifted.
    shifted: Vec<NodeIndex>,
}

impl<'t> Search<'t> {
    pub fn new(job: Job<'t>, board: Board<'t>, seed: u64) -> Self {
        Self {
            board,
            job,
            focus: Vec::new(),
            rng: Rng::with_seed(seed),
            reach: REACH,
            only_bridges: false,
            pusher: Pusher::default(),
            router: Router::default(),
            loosened: Vec::new(),
            shifted: Vec::new(),
        }
    }

    /// Steps taken so far. Budgets count these and not time, so that results repeat.
    pub fn work(&self) -> u64 {
        self.board.work / 2 + self.router.work + self.pusher.work / 4
    }

    /// Makes a move, mends the edges that it loosened, and undoes it all unless the result is tolerable.
    #[inline]
    pub fn attempt(&mut self, tolerance: Tolerance, make_move: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let mark = self.board.mark();
        self.board.work += 2;
        self.reach = if self.board.stage() == Stage::Sketch {
            usize::MAX
        } else {
            [1, 2, 3, REACH][self.rng.index(4)]
        };
        self.loosened.clear();
        self.shifted.clear();
        let kept = make_move(self).is_some() && self.mend(mark, tolerance);
        if !kept {
            self.board.undo(mark);
        }
        kept
    }

    fn mend(&mut self, mark: Mark, tolerance: Tolerance) -> bool {
        for vertex in &self.shifted {
            self.loosened.extend(self.board[*vertex].loose().iter().map(|side| vertex.port(side)));
        }
        let authored = |port: &Port| {
            !self.board.is_bridge(*port) && !self.board.is_tight(*port) && self.board.far(*port).is_some()
        };
        if self.only_bridges && self.loosened.iter().any(authored) {
            return false;
        }
        self.rng.permute(&mut self.loosened);
        for index in 0..self.loosened.len() {
            let port = self.loosened[index];
            if let Some(near) = Some(port)
                .filter(|port| !self.board.is_tight(*port))
                .and_then(|port| self.board.rip(port, self.reach))
            {
                self.loosened[index] = self.board.reseat(near);
            }
        }
        let stage = self.board.stage();
        let limit = tolerance.score(mark.tally, stage) + tolerance.rise;
        // What the score may still rise by, if each loosened edge gets a road at its least price.
        let room = |tally: Tally, unrouted: usize| {
            let hoped = Tally { loose: (tally.loose - unrouted as i64).max(0), ..tally };
            if tally.cost > tolerance.ceiling { -1 } else { limit - tolerance.score(hoped, stage) }
        };
        if stage == Stage::Sketch {
            self.loosened.clear();
        }
        loop {
            let unrouted = self.loosened.len();
            if !self.board.settle_if(|tally| room(tally, unrouted) >= 0) {
                return false;
            }
            let Some(near) = self.loosened.pop() else { return true };
            let Some(far) = self.board.far(near).filter(|_| !self.board.is_tight(near)) else { continue };
            let priced =
                self.board.constraints.junctions(near.side(), self.board.offset(near, far), far.side());
            let cost = room(self.board.tally(), unrouted) + Constraints::JUNCTION * i64::from(priced);
            let budget = Budget { cost, clash: tolerance.clash, patience: PATIENCE };
            let Some(road) = self.router.route(&self.board, near, budget, &mut self.rng) else {
                return false;
            };
            self.board.lay(near, &road);
        }
    }

    /// A random rise in score to tolerate, so that a move is kept with the Metropolis probability.
    #[inline]
    pub fn thermal(&mut self, temperature: i64) -> i64 {
        // Integer logarithms give the same answer on every platform. 177 / 256 is ln 2.
        let draw = self.rng.u32(1..);
        let halvings = draw.leading_zeros();
        let log2_in_256ths = i64::from(halvings) * 256 + i64::from(!(draw << halvings) >> 23);
        (temperature * log2_in_256ths * 177) >> 16
    }

    #[inline]
    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }
}
