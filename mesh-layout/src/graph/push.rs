//! Constraint propagation: what else must move when one node does.
//!
//! A tight edge keeps its ends on one line, from 1 to `maxGap` cells apart. So a push drags along every
//! street at right angles to it, and travels down parallel links only once their slack is used up.

use mesh_core::{Cell, Side};

use super::{Constraints, Graph, NodeIndex, Port};

/// A request to move one node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Push {
    pub seed: NodeIndex,
    pub towards: Side,
    pub distance: i32,
    /// A node that must stay where it is.
    pub held: Option<NodeIndex>,
    /// Moves everything by the whole distance instead of using slack.
    pub rigid: bool,
    /// Gives up when more nodes than this would move.
    pub limit: usize,
}

/// Why a push failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It came round to the held node, through this port.
    Loop(Port),
    /// It reached a node that may go no further.
    Range(NodeIndex),
    TooLarge,
}

#[derive(Clone, Copy, Debug, Default)]
struct Reached {
    distance: i32,
    through: Option<Port>,
}

/// Works pushes out, reusing its memory.
#[derive(Debug, Default)]
pub(crate) struct Pusher {
    reached: Vec<Reached>,
    moved: Vec<NodeIndex>,
    queue: Vec<NodeIndex>,
    /// Edges followed so far, for step budgets.
    pub work: u64,
}

impl Pusher {
    /// Finds the least that each node must move. `snaps` may let the edge at a port go loose instead of
    /// passing the push on; its second argument says that the far node cannot move.
    #[inline]
    pub fn run(
        &mut self,
        graph: &Graph,
        constraints: &Constraints,
        push: Push,
        mut snaps: impl FnMut(Port, bool) -> bool,
    ) -> Result<(), Stop> {
        let fits = |vertex: NodeIndex, distance| {
            constraints.range(&graph[vertex]).contains(graph[vertex].cell + push.towards.offset(distance))
        };
        self.reset(graph.len());
        if !fits(push.seed, push.distance) {
            return Err(Stop::Range(push.seed));
        }
        self.reach(push.seed, Reached { distance: push.distance, through: None });
        let mut next = 0;
        while let Some(&vertex) = self.queue.get(next) {
            next += 1;
            self.work += 1;
            let pushed = self.reached[vertex.index()].distance;
            for side in graph[vertex].tight.iter() {
                let near = vertex.port(side);
                let Some(far) = graph.far(near) else { continue };
                let distance = pushed
                    - if push.rigid {
                        0
                    } else {
                        slack(constraints, side, graph.offset(near, far), push.towards)
                    };
                if distance <= self.reached[far.vertex().index()].distance {
                    continue;
                }
                let stop = match push.held {
                    Some(held) if held == far.vertex() => Some(Stop::Loop(near)),
                    _ => (!fits(far.vertex(), distance)).then_some(Stop::Range(far.vertex())),
                };
                if !snaps(near, stop.is_some()) {
                    stop.map_or(Ok(()), Err)?;
                    self.reach(far.vertex(), Reached { distance, through: Some(near) });
                }
            }
            if self.moved.len() > push.limit {
                return Err(Stop::TooLarge);
            }
        }
        Ok(())
    }

    /// The nodes that the last push moves, and how far.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = (NodeIndex, i32)> + '_ {
        self.moved.iter().map(|vertex| (*vertex, self.reached[vertex.index()].distance))
    }

    /// The ports through which the last push travelled to get to `last`, from there back to the seed.
    pub fn trail(&self, last: Port) -> impl Iterator<Item = Port> + '_ {
        std::iter::successors(Some(last), |port| self.reached[port.vertex().index()].through)
            .take(self.moved.len())
    }

    fn reset(&mut self, nodes: usize) {
        for vertex in self.moved.drain(..) {
            self.reached[vertex.index()] = Reached::default();
        }
        self.queue.clear();
        if self.reached.len() < nodes {
            self.reached.resize(nodes, Reached::default());
        }
    }

    #[inline]
    fn reach(&mut self, vertex: NodeIndex, how: Reached) {
        if std::mem::replace(&mut self.reached[vertex.index()], how).distance == 0 {
            self.moved.push(vertex);
        }
        self.queue.push(vertex);
    }
}

/// How far one end of a tight edge can go before the other must follow.
#[inline]
fn slack(constraints: &Constraints, side: Side, offset: Cell, towards: Side) -> i32 {
    let length = side.along(offset);
    match side {
        _ if side == towards => length - 1,
        _ if side == towards.opposite() => constraints.gap - length,
        _ => 0,
    }
}
