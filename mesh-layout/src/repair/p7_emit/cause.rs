//! Why a corridor bends, found by trying to straighten it on the finished board and seeing what objects.

use mesh_core::{Axis, Code, Side, World};

use crate::{
    graph::{Kind, NodeIndex, Port, Push, Pusher, Stop, board::Board},
    repair::{
        p7_emit::Network,
        report::{BendCause, Bent, Corridor},
    },
};

/// The most nodes that a trial moves at once, and the most cells that it moves them.
const LIMIT: usize = 2000;

/// Leaves the board as it was.
pub(crate) fn bent_corridors(world: &World, board: &mut Board, networks: &[&Network]) -> Vec<Bent> {
    let mut trial = Trial { world, board, pusher: Pusher::default() };
    let mut bent = Vec::new();
    for network in networks {
        let mut gates: Vec<Port> =
            network.gates.iter().copied().filter(|gate| !trial.board.is_bridge(*gate)).collect();
        gates.sort_by_key(|gate| !trial.board[gate.vertex()].fixed.has(gate.side()));
        let (Some(&from), Some(&to)) = (gates.first(), gates.last()) else { continue };
        let cause = if gates.iter().all(|gate| gate.vertex() == from.vertex()) {
            BendCause::DeadEnd
        } else if network.junctions.iter().any(|vertex| !trial.board[*vertex].is_plain_junction()) {
            BendCause::Shared { nodes: trial.codes(network.gates.iter().map(|gate| gate.vertex())) }
        } else {
            let mark = trial.board.mark();
            let cause = trial.straighten(from, to);
            trial.board.undo(mark);
            cause
        };
        let [start, end] = [from, to].map(|gate| trial.codes([gate.vertex()]).pop().unwrap_or_default());
        bent.push(Bent {
            corridor: Corridor {
                from: start,
                side: from.side(),
                to: end,
                junctions: network.junctions.len(),
                reason: None,
            },
            cause,
        });
    }
    bent
}

struct Trial<'a, 't> {
    world: &'a World,
    board: &'a mut Board<'t>,
    pusher: Pusher,
}

impl Trial<'_, '_> {
    fn straighten(&mut self, from: Port, to: Port) -> BendCause {
        let (ahead, start) = (from.side(), self.board.mark());
        if !self.board[to.vertex()].choices(to.side()).has(ahead.opposite()) {
            return BendCause::Sides { arrival: to.side() };
        }
        self.board.rip(from, usize::MAX);
        self.board.disconnect(from);
        let mut held = Vec::new();
        for axis in Axis::ALL {
            for _ in 0..LIMIT {
                let offset = self.board.offset(from, to);
                let error = self.board.constraints.misalignment(ahead, offset)[axis];
                if error == 0 {
                    break;
                }
                match self.nudge(from.vertex(), to.vertex(), axis.side(error)) {
                    Ok(()) => {}
                    Err(BendCause::Pin { nodes }) => {
                        held.extend(nodes);
                        break;
                    }
                    Err(cause) => return cause,
                }
            }
        }
        if !held.is_empty() {
            held.sort_unstable();
            held.dedup();
            return BendCause::Pin { nodes: held };
        }
        self.board.connect(from, to.vertex().port(ahead.opposite()), false);
        self.board.settle();
        let touched: Vec<NodeIndex> = self.board.touched(start).collect();
        let mut rng = fastrand::Rng::with_seed(0);
        let clash =
            touched.iter().find_map(|vertex| Some([*vertex, self.board.pick_clash(*vertex, &mut rng)?]));
        let ends = |vertex: &NodeIndex| {
            self.board[*vertex].loose().iter().next().and_then(|side| self.board.far(vertex.port(side)))
        };
        let strained = || touched.iter().find_map(|vertex| Some([*vertex, ends(vertex)?.vertex()]));
        match clash.or_else(strained) {
            Some(pair) => BendCause::Neighbour { nodes: self.codes(pair) },
            None => BendCause::Moves { places: self.board.moved_since(start) },
        }
    }

    /// Moves one end a cell closer to straight, dragging places but not other roads.
    fn nudge(&mut self, a: NodeIndex, b: NodeIndex, towards: Side) -> Result<(), BendCause> {
        let mut stuck = Vec::new();
        for (seed, held, towards) in [(a, b, towards), (b, a, towards.opposite())] {
            let board = &*self.board;
            let push = Push { seed, towards, distance: 1, held: Some(held), rigid: false, limit: LIMIT };
            let on_road =
                |near: Port, _| board.far(near).is_some_and(|far| board[far.vertex()].kind == Kind::Junction);
            match self.pusher.run(board, board.constraints, push, on_road) {
                Ok(()) => {
                    for (vertex, _) in self.pusher.moves() {
                        let node = self.board.lift(vertex);
                        node.cell = node.cell + towards.offset(1);
                    }
                    return Ok(());
                }
                Err(Stop::Loop(last)) => {
                    let trail: Vec<NodeIndex> = self.pusher.trail(last).map(Port::vertex).collect();
                    return Err(BendCause::Loop { nodes: self.codes([held].into_iter().chain(trail)) });
                }
                Err(Stop::Range(vertex)) => stuck.push(vertex),
                Err(Stop::TooLarge) => {}
            }
        }
        Err(if stuck.len() == 2 {
            BendCause::Pin { nodes: self.codes(stuck) }
        } else {
            BendCause::Moves { places: LIMIT }
        })
    }

    fn codes(&self, vertices: impl IntoIterator<Item = NodeIndex>) -> Vec<Code> {
        let mut ids: Vec<_> =
            vertices.into_iter().filter_map(|vertex| self.board.nearest_place(vertex)).collect();
        ids.dedup();
        ids.into_iter().map(|id| self.world[id].code().clone()).collect()
    }
}
