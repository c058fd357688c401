//! The exits that have a direction, and which of them nothing answers.

use rustc_hash::FxHashMap;

use crate::{Code, Direction, NodeId, World};

/// One way out of one node, whether or not there is an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Out {
    pub node: NodeId,
    pub way: Direction,
}

impl Out {
    /// Where its way back belongs, if it leads to `target`.
    pub fn facing(self, target: NodeId) -> Self {
        Self { node: target, way: self.way.opposite() }
    }
}

pub(super) struct Web<'w> {
    pub world: &'w World,
    /// The exits whose target does not lead back by the opposite way, with that target. Sorted.
    pub loose: Vec<(Out, NodeId)>,
    /// Where the way back of each would be, with the node that it would lead to. Sorted, and without self-links.
    pub unanswered: Vec<(Out, NodeId)>,
    /// The nodes of the mazes, with the number of their maze.
    pub mazy: FxHashMap<NodeId, usize>,
    /// The exits that a finding has dealt with, and for a wrong one the node that it should lead to.
    pub explained: FxHashMap<Out, Option<NodeId>>,
}

impl<'w> Web<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut web = Self {
            world,
            loose: Vec::new(),
            unanswered: Vec::new(),
            mazy: Default::default(),
            explained: Default::default(),
        };
        let links =
            world.nodes().flat_map(|(node, _)| Direction::compass().map(move |way| Out { node, way }));
        let portals = world
            .portals()
            .iter()
            .filter_map(|portal| Some(Out { node: portal.from, way: Direction::of_key(&portal.key)? }));
        let exits = links.chain(portals).filter_map(|exit| Some((exit, web.target(exit)?)));
        let mut loose = Vec::from_iter(exits.filter(|(exit, _)| web.both_ways(*exit).is_none()));
        loose.sort_unstable();
        loose.dedup();
        let leaving = loose.iter().filter(|(exit, to)| *to != exit.node);
        web.unanswered = leaving.map(|(exit, to)| (exit.facing(*to), exit.node)).collect();
        web.unanswered.sort_unstable();
        web.loose = loose;
        web
    }

    pub fn target(&self, Out { node, way }: Out) -> Option<NodeId> {
        match way.side() {
            Some(side) => self.world[node].target(side),
            None => self
                .world
                .portals_from(node)
                .iter()
                .rfind(|portal| portal.key == way.key())
                .map(|portal| portal.to),
        }
    }

    /// The code that an exit names, whether or not a node has it.
    pub fn code(&self, exit: Out) -> Option<Code> {
        self.world.exit(exit.node, exit.way.key()).map(|exit| exit.code)
    }

    pub fn name(&self, id: NodeId) -> &'w Code {
        self.world[id].code()
    }

    /// The target of an exit, if that is another node and leads straight back.
    pub fn both_ways(&self, exit: Out) -> Option<NodeId> {
        self.target(exit).filter(|to| *to != exit.node && self.target(exit.facing(*to)) == Some(exit.node))
    }

    pub fn loose_from(&self, id: NodeId) -> &[(Out, NodeId)] {
        of_node(&self.loose, id)
    }

    /// The ways back that a node lacks, each with the node that it would lead to.
    pub fn unanswered_at(&self, id: NodeId) -> &[(Out, NodeId)] {
        of_node(&self.unanswered, id)
    }

    /// How many exits lead to a node without a straight way back.
    pub fn loose_into(&self, id: NodeId) -> usize {
        self.unanswered_at(id).len()
    }

    /// The loose exit by which the target of a loose exit leads back.
    pub fn bent_back(&self, exit: Out, target: NodeId) -> Option<Out> {
        self.loose_from(target)
            .iter()
            .find(|(back, to)| *to == exit.node && back.node != *to)
            .map(|(back, _)| *back)
    }

    /// Whether a step aside, a step this way and a step back in line end at `target`.
    pub fn closes_square(&self, exit: Out, target: NodeId) -> bool {
        let step = |node, way| self.both_ways(Out { node, way });
        Direction::compass().filter(|way| *way != exit.way && *way != exit.way.opposite()).any(|aside| {
            let corner = step(exit.node, aside).and_then(|beside| step(beside, exit.way));
            corner.and_then(|corner| step(corner, aside.opposite())) == Some(target)
        })
    }

    pub fn same_zone(&self, a: NodeId, b: NodeId) -> bool {
        self.world.zone(a) == self.world.zone(b)
    }
}

fn of_node(sorted: &[(Out, NodeId)], id: NodeId) -> &[(Out, NodeId)] {
    let rest = &sorted[sorted.partition_point(|(exit, _)| exit.node < id)..];
    &rest[..rest.partition_point(|(exit, _)| exit.node == id)]
}
