//! A graph on the grid, with a running score and an undo journal.
//!
//! An edit *lifts* each node that it touches, which takes the node's share out of the score.
//! [`Board::settle`] puts them all back. So an edit costs time in proportion to what it touches.

mod congestion;
mod faults;
mod journal;
mod looks;
mod occupancy;
mod roads;
mod tally;

use std::ops::Deref;

use mesh_core::Cell;

use crate::graph::{Constraints, Graph, Kind, Node, NodeIndex, Port, Sides};
pub(crate) use congestion::Congestion;
pub(crate) use journal::Mark;
use occupancy::Occupancy;
pub(crate) use occupancy::Seen;
pub(crate) use roads::Road;
pub(crate) use tally::{Stage, Tally};

#[derive(Clone, Copy, Debug, Default)]
struct Listed {
    lifted: bool,
    spare: bool,
    suspect: bool,
}

#[derive(Debug)]
pub(crate) struct Board<'t> {
    pub constraints: &'t Constraints,
    graph: Graph,
    occupancy: Occupancy,
    pub congestion: Congestion,
    stage: Stage,
    tally: Tally,
    journal: Vec<(NodeIndex, Node)>,
    listed: Vec<Listed>,
    lifted: Vec<NodeIndex>,
    /// Slots that were spare when they were listed.
    spare: Vec<NodeIndex>,
    /// Holds at least one node of every fault, among nodes that no longer have any.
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
        Self::with_congestion(graph, constraints, stage, Congestion::default())
    }

    fn with_congestion(
        graph: Graph,
        constraints: &'t Constraints,
        stage: Stage,
        congestion: Congestion,
    ) -> Self {
        let mut board = Self {
            constraints,
            occupancy: Occupancy::new(constraints.gap, graph.len() + graph.len() / 4),
            congestion,
            graph,
            stage,
            tally: Tally::default(),
            journal: Vec::new(),
            listed: Vec::new(),
            lifted: Vec::new(),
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

    fn admit(&mut self, first: usize) {
        self.listed.resize(self.len(), Listed { lifted: true, ..Listed::default() });
        self.lifted.extend((first..self.len()).map(NodeIndex::new));
        self.settle();
        self.commit();
    }

    /// Makes room for this many more nodes.
    pub fn reserve(&mut self, slots: usize) {
        self.graph.reserve(slots);
        self.grow_occupancy(self.len() + slots);
    }

    pub fn into_graph(self) -> Graph {
        self.graph
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Scores the board by another stage's rules. Marks from before do not hold afterwards.
    pub fn enter(&mut self, stage: Stage) {
        let rescore = self.tally.loose > 0 && (stage == Stage::Sketch) != (self.stage == Stage::Sketch);
        if rescore {
            self.rescore(stage);
        }
        self.stage = stage;
    }

    /// Counts everything again, by the rules of a stage.
    pub fn rescore(&mut self, stage: Stage) {
        let (graph, congestion) = (std::mem::take(&mut self.graph), std::mem::take(&mut self.congestion));
        *self = Self {
            work: self.work,
            ..Self::with_congestion(graph, self.constraints, stage, congestion.unloaded())
        };
    }

    #[inline]
    pub fn tally(&self) -> Tally {
        self.tally
    }

    #[inline]
    pub fn occupancy(&self) -> &Occupancy {
        &self.occupancy
    }

    /// The node, ready to be changed.
    #[inline]
    pub fn lift(&mut self, vertex: NodeIndex) -> &mut Node {
        if !self.listed[vertex.index()].lifted {
            self.work += 1;
            self.journal.push((vertex, self.graph[vertex]));
            if self[vertex].kind != Kind::Spare {
                self.hide(vertex);
                self.tally = self.tally - self.share(vertex, self.tally.clashes > 0);
            }
            self.listed[vertex.index()].lifted = true;
            self.lifted.push(vertex);
        }
        let node = &mut self.graph[vertex];
        node.disturbed = true;
        node
    }

    /// Brings up to date which edges of the lifted nodes are tight.
    pub fn retie(&mut self) {
        let mut next = 0;
        while let Some(&vertex) = self.lifted.get(next) {
            next += 1;
            for (near, far) in self.edges_at(vertex) {
                let tight = self.is_straight(near, far, self.constraints);
                if tight != self.is_tight(near) {
                    if !self.is_lifted(far.vertex()) {
                        self.lift(far.vertex());
                    }
                    self.graph.set_tight(near, far, tight);
                }
            }
        }
    }

    /// Puts back every lifted node, and brings the score up to date.
    pub fn settle(&mut self) {
        self.retie();
        if self.len() > self.occupancy.slots() {
            self.grow_occupancy(self.len());
        }
        for index in 0..self.lifted.len() {
            self.put_back(self.lifted[index]);
        }
        self.lifted.clear();
    }

    #[inline]
    fn put_back(&mut self, vertex: NodeIndex) {
        if self[vertex].kind == Kind::Spare {
            self.list_spare(vertex);
        } else {
            let share = self.share(vertex, true);
            self.tally = self.tally + share;
            self.show(vertex);
            if share.clashes + share.loose > 0 {
                self.graph[vertex].disturbed = true;
                self.suspect(vertex);
            }
        }
        self.listed[vertex.index()].lifted = false;
    }

    #[inline]
    fn show(&mut self, vertex: NodeIndex) {
        self.occupancy.insert(vertex, self[vertex].cell, self.closed(vertex), self[vertex].clash_weight);
        self.congestion.add_load(self[vertex].cell, self[vertex].load());
    }

    #[inline]
    fn hide(&mut self, vertex: NodeIndex) {
        self.occupancy.remove(vertex);
        self.congestion.add_load(self[vertex].cell, -self[vertex].load());
    }

    fn grow_occupancy(&mut self, slots: usize) {
        self.occupancy = Occupancy::new(self.constraints.gap, slots + slots / 2);
        for vertex in self.graph.vertices().filter(|vertex| !self.listed[vertex.index()].lifted) {
            self.occupancy.insert(
                vertex,
                self.graph[vertex].cell,
                self.closed(vertex),
                self.graph[vertex].clash_weight,
            );
        }
    }

    #[inline]
    fn list_spare(&mut self, vertex: NodeIndex) {
        if !std::mem::replace(&mut self.listed[vertex.index()].spare, true) {
            self.spare.push(vertex);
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
