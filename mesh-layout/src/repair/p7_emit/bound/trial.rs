//! A trial layout in which each root has so many junctions, with a reason for every constraint.
//!
//! It asks less than a real layout, so whatever refutes it refutes them all. A road is only a rectangle of
//! offsets, unless it is straight or its network has just one junction, which is then a node here.

use mesh_core::{Axis, Cell, Side};

use super::{
    hulls::{ANYWHERE, Hulls},
    links::slot,
    model::{Model, Root},
    reason::{Reason, Refutation},
};
use crate::{
    graph::{NodeIndex, Port},
    repair::p2_align::plane::{self, Plane},
};

/// What the probe finds through one side, among the nodes of the trial.
#[derive(Clone, Copy)]
pub(super) enum Sight {
    Unknown,
    Nothing(Reason),
    Node(NodeIndex, Reason),
}

/// A side that is known to be in a network.
#[derive(Clone, Copy)]
struct Claim {
    port: Port,
    /// A root, or for a link with no junction a number above them all.
    network: u32,
    choice: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark(plane::Mark, [usize; 4]);

pub(super) struct Trial<'a> {
    pub model: &'a Model,
    pub gap: i32,
    /// The most junctions that each root has.
    pub junctions: &'a [u32],
    /// The nodes of the graph, and after them a junction for each root.
    pub plane: Plane,
    /// The nodes that exist.
    pub nodes: Vec<NodeIndex>,
    pub sights: Vec<Sight>,
    hulls: &'a Hulls,
    /// Indexed by the plane's labels. Label 0 needs no reason.
    reasons: Vec<Reason>,
    old_sights: Vec<(Port, Sight)>,
    claims: Vec<Claim>,
    /// Work that the plane does not count.
    pub steps: u64,
}

impl<'a> Trial<'a> {
    pub fn new(
        model: &'a Model,
        hulls: &'a Hulls,
        gap: i32,
        junctions: &'a [u32],
        plane: Plane,
        nodes: Vec<NodeIndex>,
    ) -> Self {
        let mut sights = vec![Sight::Unknown; 4 * (model.walls.len() + model.roots.len())];
        for (index, walls) in model.walls.iter().enumerate() {
            walls
                .iter()
                .for_each(|side| sights[4 * index + side as usize] = Sight::Nothing(Reason::default()));
        }
        let (reasons, old_sights, claims) = (vec![Reason::default()], Vec::new(), Vec::new());
        let mut trial = Self {
            model,
            gap,
            junctions,
            plane,
            nodes,
            sights,
            hulls,
            reasons,
            old_sights,
            claims,
            steps: 0,
        };
        for (root, kind) in (0..).zip(&model.roots) {
            let nothing =
                |more| Sight::Nothing(Reason { unless: Some((root, more)), choice: None, separation: None });
            match (kind, junctions[root as usize]) {
                (Root::FreeSide(port), 0) => trial.sights[slot(*port)] = nothing(1),
                (_, 1) => (!model.approaches[root as usize]).iter().for_each(|side| {
                    let port = trial.junction(root).port(side);
                    trial.sights[slot(port)] = nothing(2);
                }),
                _ => {}
            }
        }
        model
            .guests
            .iter()
            .filter_map(|guest| guest.facing)
            .for_each(|port| trial.sights[slot(port)] = Sight::Unknown);
        trial
    }

    fn junction(&self, root: u32) -> NodeIndex {
        NodeIndex::new(self.model.walls.len() + root as usize)
    }

    pub fn cell(&self, node: NodeIndex) -> Cell {
        self.plane.cell(node.index())
    }

    pub fn mark(&self) -> Mark {
        Mark(
            self.plane.mark(),
            [self.nodes.len(), self.reasons.len(), self.old_sights.len(), self.claims.len()],
        )
    }

    pub fn undo(&mut self, Mark(plane, [nodes, reasons, sights, claims]): Mark) {
        self.plane.undo(plane);
        self.nodes.truncate(nodes);
        self.reasons.truncate(reasons);
        self.old_sights.drain(sights..).rev().for_each(|(port, sight)| self.sights[slot(port)] = sight);
        self.claims.truncate(claims);
    }

    /// Keeps `to` from `least` to `most` cells beyond `from` towards a side, each limit with its reason.
    pub fn keep(
        &mut self,
        [from, to]: [NodeIndex; 2],
        side: Side,
        limits: [(i32, Reason); 2],
    ) -> Result<(), Refutation> {
        let ends = if side == side.axis().side(1) { [from, to] } else { [to, from] };
        let label = self.reasons.len() as u32;
        self.reasons.extend(limits.map(|(_, reason)| reason));
        let axis = &mut self.plane[side.axis()];
        axis.require_limits(ends.map(NodeIndex::index), limits[0].0..=limits[1].0, 0, [label, label + 1])
            .map_err(|cycle| {
                let mut refutation = Refutation::default();
                refutation.extend(cycle.into_iter().map(|label| self.reasons[label as usize]));
                refutation
            })
    }

    /// Keeps two sides within the reach of a road through a root's junctions, or of a link with none.
    fn road(&mut self, ports: [Port; 2], root: Option<u32>, choice: Option<u32>) -> Result<(), Refutation> {
        let junctions = root.map_or(0, |root| self.junctions[root as usize]);
        Axis::ALL.into_iter().try_for_each(|axis| {
            let limits = [-1, 1].map(|sign| {
                let (limit, more) = self.hulls.limit(ports.map(Port::side), junctions, axis.side(sign));
                (sign * limit, Reason { unless: root.map(|root| (root, more)), choice, separation: None })
            });
            self.keep(ports.map(Port::vertex), axis.side(1), limits)
        })
    }

    fn face(&mut self, [a, b]: [Port; 2], reason: Reason) {
        for (near, far) in [(a, b), (b, a)] {
            let old = std::mem::replace(&mut self.sights[slot(near)], Sight::Node(far.vertex(), reason));
            self.old_sights.push((near, old));
        }
    }

    /// Adds what a root asks for by itself.
    pub fn take_root(&mut self, root: u32) -> Result<(), Refutation> {
        let (kind, junctions) = (self.model.roots[root as usize], self.junctions[root as usize]);
        if let (Root::Corridor(ports), ..ANYWHERE) = (kind, junctions) {
            self.road(ports, Some(root), None)?;
            if kind.least() == 0 && junctions < 2 {
                self.face(ports, Reason { unless: Some((root, 2)), choice: None, separation: None });
            }
        }
        let mut ports = kind.ports().iter().filter(|_| kind.least() == 1 && junctions == 1);
        ports.try_for_each(|port| self.attach(*port, root, None))
    }

    /// Leads a guest to a side of its target, through a root's junctions or else through none.
    pub fn take_guest(&mut self, ports: [Port; 2], root: Option<u32>, choice: u32) -> Result<(), Refutation> {
        let choice = Some(choice);
        self.road(ports, root, choice)?;
        let Some(root) = root else {
            self.face(ports, Reason { unless: None, choice, separation: None });
            let network = (self.model.roots.len() + slot(ports[0].min(ports[1]))) as u32;
            return ports
                .into_iter()
                .try_for_each(|port| self.claim(Claim { port, network, choice }).map(drop));
        };
        let mut ports = self.model.roots[root as usize].ports().iter().chain(&ports);
        ports.try_for_each(|port| self.attach(*port, root, choice))
    }

    /// Says whether the claim is new.
    fn claim(&mut self, claim: Claim) -> Result<bool, Refutation> {
        self.steps += self.claims.len() as u64 / 8;
        match self.claims.iter().find(|other| other.port == claim.port) {
            Some(other) if other.network == claim.network => return Ok(false),
            Some(other) => {
                return Err(Refutation {
                    core: Vec::new(),
                    choices: [other.choice, claim.choice].into_iter().flatten().collect(),
                });
            }
            None => self.claims.push(claim),
        }
        Ok(true)
    }

    /// Links a side to a junction of a root.
    fn attach(&mut self, port: Port, root: u32, choice: Option<u32>) -> Result<(), Refutation> {
        if !self.claim(Claim { port, network: root, choice })? {
            return Ok(());
        }
        // A junction has one side that faces each way, and a tree of `n` has `2n + 2` sides to spare.
        let junctions = self.junctions[root as usize];
        let all = self.claims.iter().filter(|claim| claim.network == root);
        let alike = all.clone().filter(|claim| claim.port.side() == port.side());
        let refuse = |claims: Vec<&Claim>| {
            Err(Refutation {
                core: vec![(root, junctions + 1)],
                choices: claims.iter().filter_map(|claim| claim.choice).collect(),
            })
        };
        let count = all.clone().count() as u32;
        if alike.clone().count() as u32 > junctions {
            return refuse(alike.collect());
        } else if count > 2 * junctions + 2 && self.model.roots[root as usize] != Root::Circuits {
            return refuse(all.collect());
        } else if junctions > 1 {
            return Ok(());
        }
        let (junction, reason) =
            (self.junction(root), Reason { unless: Some((root, 2)), choice, separation: None });
        self.nodes.extend((count == 1).then_some(junction));
        self.face([port, junction.port(port.side().opposite())], reason);
        self.keep([port.vertex(), junction], port.side().turned(1), [(0, reason); 2])?;
        self.keep([port.vertex(), junction], port.side(), [(1, reason), (self.gap, reason)])
    }
}
