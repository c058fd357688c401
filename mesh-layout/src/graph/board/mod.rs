//! A graph on the grid, with a running score and an undo journal.
//!
//! An edit *lifts* each node that it touches, which takes the node's share out of the score.
//! [`Board::settle`] puts them all back. So an edit costs time in proportion to what it touches.

mod faults;
mod journal;
mod looks;
mod occupancy;
mod roads;
mod settle;
mod tally;

use std::ops::Deref;

use mesh_core::Cell;

use crate::graph::{Constraints, Graph, Kind, Node, NodeIndex, Port, Sea, Sides};
use journal::IndexEdit;
pub(crate) use journal::Mark;
use occupancy::Occupancy;
pub(crate) use occupancy::Seen;
pub(crate) use roads::Road;
pub(crate) use tally::{Stage, Tally};

#[derive(Clone, Copy, Debug, Default)]
struct Listed {
    lifted: bool,
    dirty: bool,
    spare: bool,
    suspect: bool,
}

#[derive(Debug)]
pub(crate) struct Board<'t> {
    pub constraints: &'t Constraints,
    /// The water, if pins tie the board to the map. Any other board may yet be moved as a whole.
    pub sea: Option<&'t Sea>,
    graph: Graph,
    occupancy: Occupancy,
    stage: Stage,
    tally: Tally,
    journal: Vec<(NodeIndex, Node)>,
    index_journal: Vec<IndexEdit>,
    listed: Vec<Listed>,
    lifted: Vec<NodeIndex>,
    /// Lifted nodes whose edges may have become tight or loose.
    dirty: Vec<NodeIndex>,
    /// Slots that were spare when they were listed.
    spare: Vec<NodeIndex>,
    /// Every node that has a clash or a loose edge, among some that no longer do.
    suspects: Vec<NodeIndex>,
    /// Nodes lifted so far, for step budgets.
    pub work: u64,
}

impl Deref for Board<'_> {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}

impl<'t> Board<'t> {
    /// Scores a graph whose nodes are all placed.
    pub fn new(graph: Graph, constraints: &'t Constraints, stage: Stage) -> Self {
        let mut board = Self {
            constraints,
            sea: None,
            occupancy: Occupancy::new(constraints.gap),
            graph,
            stage,
            tally: Tally::default(),
            journal: Vec::new(),
            index_journal: Vec::new(),
            listed: Vec::new(),
            lifted: Vec::new(),
            dirty: Vec::new(),
            spare: Vec::new(),
            suspects: Vec::new(),
            work: 0,
        };
        board.admit(0);
        board
    }

    /// Adds a graph whose nodes are all placed, and returns the slot of its first. It cannot be undone.
    pub fn absorb(&mut self, other: &Graph) -> usize {
        let base = self.graph.append(other);
        self.admit(base);
        base
    }

    /// Scores the slots from `first` on, and marks the nodes at fault as disturbed.
    fn admit(&mut self, first: usize) {
        let slots = (first..self.len()).map(NodeIndex::new);
        if first == 0 && slots.clone().any(|vertex| self[vertex].confined) {
            self.sea = self.constraints.sea.as_deref();
        }
        self.listed.resize(self.len(), Listed { lifted: true, dirty: true, ..Listed::default() });
        self.lifted.extend(slots.clone());
        self.dirty.extend(slots.clone());
        self.settle();
        self.commit();
        self.index_journal.shrink_to(1024);
        for vertex in slots {
            let at_fault = self.occupancy.clash_count(vertex) > 0 || !self[vertex].loose().is_empty();
            self.graph[vertex].disturbed |= at_fault;
        }
    }

    /// Makes room for this many more nodes.
    pub fn reserve(&mut self, slots: usize) {
        self.graph.reserve(slots);
        self.occupancy.reserve(self.len() + slots);
    }

    pub fn into_graph(self) -> Graph {
        self.graph
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Scores the board by another stage's rules. Marks from before do not hold afterwards.
    pub fn enter(&mut self, stage: Stage) {
        if self.tally.loose > 0 && (stage == Stage::Sketch) != (self.stage == Stage::Sketch) {
            let graph = std::mem::take(&mut self.graph);
            *self = Self { work: self.work, ..Self::new(graph, self.constraints, stage) };
        }
        self.stage = stage;
    }

    #[inline]
    pub fn tally(&self) -> Tally {
        self.tally
    }

    #[inline]
    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// Has the score count the sea, or with `None` not. Marks from before do not hold afterwards.
    pub fn set_sea(&mut self, sea: Option<&'t Sea>) {
        let cost = |sea: Option<&Sea>| -> i64 {
            sea.map_or(0, |sea| {
                self.vertices().map(|vertex| sea.cost(&self[vertex], self[vertex].cell)).sum()
            })
        };
        self.tally.cost += cost(sea) - cost(self.sea);
        self.sea = sea;
    }

    /// The node, ready to be changed.
    #[inline]
    pub fn lift(&mut self, vertex: NodeIndex) -> &mut Node {
        self.record(vertex);
        if !std::mem::replace(&mut self.listed[vertex.index()].dirty, true) {
            self.dirty.push(vertex);
        }
        &mut self.graph[vertex]
    }

    /// Journals a node and takes its share out of the score, unless it is lifted already.
    #[inline]
    fn record(&mut self, vertex: NodeIndex) {
        if !self.is_lifted(vertex) {
            self.work += 1;
            self.journal.push((vertex, self.graph[vertex]));
            self.tally = self.tally - self.share(vertex, |far| !self.is_lifted(far));
            self.listed[vertex.index()].lifted = true;
            self.lifted.push(vertex);
            self.graph[vertex].disturbed = true;
            if self.stage == Stage::Polish {
                self.tally.looks -= self.looks(vertex);
            }
        }
    }

    /// Notes a slot that is spare, or a node that has a loose edge.
    #[inline]
    fn list(&mut self, vertex: NodeIndex) {
        if self[vertex].kind == Kind::Spare {
            if !std::mem::replace(&mut self.listed[vertex.index()].spare, true) {
                self.spare.push(vertex);
            }
        } else if self.stage != Stage::Sketch && !self[vertex].loose().is_empty() {
            self.suspect(vertex);
        }
    }

    /// A lifted junction with no edge.
    pub fn add_junction(&mut self, cell: Cell) -> NodeIndex {
        let vertex = loop {
            let Some(vertex) = self.spare.pop() else {
                self.listed.push(Listed::default());
                break self.graph.add(Node::SPARE);
            };
            self.listed[vertex.index()].spare = false;
            if self[vertex].kind == Kind::Spare {
                break vertex;
            }
        };
        *self.lift(vertex) = Node { disturbed: true, ..Node::new(Kind::Junction, Some(cell)) };
        vertex
    }

    #[inline]
    pub fn connect(&mut self, a: Port, b: Port, bridge: bool) {
        self.lift(a.vertex());
        self.lift(b.vertex());
        self.graph.connect(a, b, bridge);
    }

    #[inline]
    pub fn disconnect(&mut self, port: Port) {
        for end in self.far(port).into_iter().chain([port]) {
            self.lift(end.vertex());
        }
        self.graph.disconnect(port);
    }

    /// The sides through which a node may see another.
    #[inline]
    pub fn closed(&self, vertex: NodeIndex) -> Sides {
        // A sketch has no junctions yet, so it keeps the view from a loose side clear for the first of them.
        if self.stage == Stage::Sketch { self[vertex].tight } else { self[vertex].linked }
    }
}
