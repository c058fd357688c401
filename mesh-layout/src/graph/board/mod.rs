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

use crate::graph::{Graph, Kind, Node, Port, Sides, Spot, Terms};
pub(crate) use congestion::Crowding;
pub(crate) use journal::Mark;
pub(crate) use occupancy::Seen;
use occupancy::Sight;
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
    pub terms: &'t Terms,
    graph: Graph,
    sight: Sight,
    pub crowding: Crowding,
    stage: Stage,
    tally: Tally,
    journal: Vec<(Spot, Node)>,
    listed: Vec<Listed>,
    lifted: Vec<Spot>,
    /// Slots that were spare when they were listed.
    spare: Vec<Spot>,
    /// Holds at least one node of every fault, among nodes that no longer have any.
    suspects: Vec<Spot>,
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
    pub fn new(graph: Graph, terms: &'t Terms, stage: Stage) -> Self {
        Self::with_crowding(graph, terms, stage, Crowding::default())
    }

    fn with_crowding(graph: Graph, terms: &'t Terms, stage: Stage, crowding: Crowding) -> Self {
        let mut board = Self {
            terms,
            sight: Sight::new(terms.gap, graph.len() + graph.len() / 4),
            crowding,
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
        self.lifted.extend((first..self.len()).map(Spot::new));
        self.settle();
        self.commit();
    }

    /// Makes room for this many more nodes.
    pub fn reserve(&mut self, slots: usize) {
        self.graph.reserve(slots);
        self.grow_sight(self.len() + slots);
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
        let (graph, crowding) = (std::mem::take(&mut self.graph), std::mem::take(&mut self.crowding));
        *self =
            Self { work: self.work, ..Self::with_crowding(graph, self.terms, stage, crowding.unloaded()) };
    }

    #[inline]
    pub fn tally(&self) -> Tally {
        self.tally
    }

    #[inline]
    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// The node, ready to be changed.
    #[inline]
    pub fn lift(&mut self, spot: Spot) -> &mut Node {
        if !self.listed[spot.index()].lifted {
            self.work += 1;
            self.journal.push((spot, self.graph[spot]));
            if self[spot].kind != Kind::Spare {
                self.hide(spot);
                self.tally = self.tally - self.share(spot, self.tally.clashes > 0);
            }
            self.listed[spot.index()].lifted = true;
            self.lifted.push(spot);
        }
        let node = &mut self.graph[spot];
        node.disturbed = true;
        node
    }

    /// Brings up to date which edges of the lifted nodes are tight.
    pub fn retie(&mut self) {
        let mut next = 0;
        while let Some(&spot) = self.lifted.get(next) {
            next += 1;
            for (near, far) in self.edges_at(spot) {
                let tight = self.is_straight(near, far, self.terms);
                if tight != self.is_tight(near) {
                    if !self.is_lifted(far.spot()) {
                        self.lift(far.spot());
                    }
                    self.graph.set_tight(near, far, tight);
                }
            }
        }
    }

    /// Puts back every lifted node, and brings the score up to date.
    pub fn settle(&mut self) {
        self.retie();
        if self.len() > self.sight.slots() {
            self.grow_sight(self.len());
        }
        for index in 0..self.lifted.len() {
            self.put_back(self.lifted[index]);
        }
        self.lifted.clear();
    }

    #[inline]
    fn put_back(&mut self, spot: Spot) {
        if self[spot].kind == Kind::Spare {
            self.list_spare(spot);
        } else {
            let share = self.share(spot, true);
            self.tally = self.tally + share;
            self.show(spot);
            if share.clashes + share.loose > 0 {
                self.graph[spot].disturbed = true;
                self.suspect(spot);
            }
        }
        self.listed[spot.index()].lifted = false;
    }

    #[inline]
    fn show(&mut self, spot: Spot) {
        self.sight.insert(spot, self[spot].cell, self.closed(spot), self[spot].heat);
        self.crowding.add_load(self[spot].cell, self[spot].load());
    }

    #[inline]
    fn hide(&mut self, spot: Spot) {
        self.sight.remove(spot);
        self.crowding.add_load(self[spot].cell, -self[spot].load());
    }

    fn grow_sight(&mut self, slots: usize) {
        self.sight = Sight::new(self.terms.gap, slots + slots / 2);
        for spot in self.graph.spots().filter(|spot| !self.listed[spot.index()].lifted) {
            self.sight.insert(spot, self.graph[spot].cell, self.closed(spot), self.graph[spot].heat);
        }
    }

    #[inline]
    fn list_spare(&mut self, spot: Spot) {
        if !std::mem::replace(&mut self.listed[spot.index()].spare, true) {
            self.spare.push(spot);
        }
    }

    /// A lifted junction with no edge.
    pub fn add_junction(&mut self, cell: Cell) -> Spot {
        let spot = loop {
            let Some(spot) = self.spare.pop() else {
                self.listed.push(Listed::default());
                break self.graph.add(Node::SPARE);
            };
            self.listed[spot.index()].spare = false;
            if self[spot].kind == Kind::Spare {
                break spot;
            }
        };
        *self.lift(spot) = Node { disturbed: true, ..Node::new(Kind::Junction, Some(cell)) };
        spot
    }

    #[inline]
    pub fn connect(&mut self, a: Port, b: Port, bridge: bool) {
        self.lift(a.spot());
        self.lift(b.spot());
        self.graph.connect(a, b, bridge);
    }

    #[inline]
    pub fn disconnect(&mut self, port: Port) {
        for end in self.far(port).into_iter().chain([port]) {
            self.lift(end.spot());
        }
        self.graph.disconnect(port);
    }

    /// The sides through which a node may see another.
    #[inline]
    pub fn closed(&self, spot: Spot) -> Sides {
        // A sketch has no junctions yet, so it keeps the view from a loose side clear for the first of them.
        if self.stage == Stage::Sketch { self[spot].tight } else { self[spot].linked }
    }
}
