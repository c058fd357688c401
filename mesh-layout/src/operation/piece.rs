//! A world's parts, and one of them solved as if it were alone.

use fnv::FnvHashMap;
use mesh_core::{Cell, Code, NodeId, NodeRecord, Side, World, WorldBuilder};

use crate::{
    graph::{Graph, Kind, Node, Parts},
    grid::Rect,
    operation::{PlanError, site::Site},
    repair::{
        options::RepairOptions,
        p1_contract::{target, vertex_of},
        progress::Observer,
        repair_observed,
    },
};

/// The sets of nodes that links join, whether or not they can be walked, in the order of their first nodes.
pub fn parts(world: &World) -> Parts {
    let mut neighbours = vec![Vec::new(); world.len()];
    for (id, node) in world.nodes() {
        for other in Side::ALL.into_iter().filter_map(|side| target(world, node, side)) {
            neighbours[id.index()].push(vertex_of(other));
            neighbours[other.index()].push(vertex_of(id));
        }
    }
    Parts::new(world.len(), world.nodes().map(|(id, _)| vertex_of(id)), |vertex| {
        neighbours[vertex.index()].iter().copied()
    })
}

/// The nodes of each part, in the order of the world.
pub fn members(parts: &Parts) -> Vec<Vec<NodeId>> {
    let ids = |part| Vec::from_iter(parts.members(part).iter().map(|vertex| NodeId::new(vertex.index())));
    let mut members = Vec::from_iter((0..parts.len()).map(ids));
    members.iter_mut().for_each(|ids| ids.sort_unstable());
    members
}

/// Some nodes of a world, as a walkable world of their own.
pub struct Piece {
    pub members: Vec<NodeId>,
    before: World,
    pub solved: World,
}

impl Piece {
    /// `record` gives each member as the solver is to see it, and `anchored` those that it must not replace.
    /// A piece that is `held` stays within the world's size.
    pub fn solve(
        world: &World,
        members: &[NodeId],
        record: impl Fn(NodeId) -> NodeRecord,
        (anchored, held): (&[bool], bool),
        observer: Observer,
    ) -> Result<Self, PlanError> {
        let mut builder = WorldBuilder::new();
        let code = |id: &NodeId| world[*id].code().clone();
        let settings = builder.settings_mut();
        settings.hub =
            members.iter().find(|id| anchored[id.index()] || !world[**id].is_generated()).map(code);
        // Not a clone, which would copy all the world's entries for each piece.
        let (own, rules) = (&mut settings.rules, world.rules());
        (own.exits, own.max_gap, own.pin_slack) = (rules.exits, rules.max_gap, rules.pin_slack);
        (own.size, own.portals) = (rules.size.filter(|_| held), rules.portals.clone());
        own.entries = members.iter().filter(|id| anchored[id.index()]).map(code).collect();
        let added = members.iter().try_for_each(|id| builder.add(record(*id)).map(drop));
        let before = added.and_then(|()| builder.build()).map_err(mesh_core::ApplyError::from)?;
        let plan = repair_observed(&before, &RepairOptions::new().bridge(false), observer)?;
        Ok(Self { members: members.to_vec(), solved: before.apply(&plan.changes)?, before })
    }

    pub fn cell(&self, id: NodeId) -> Cell {
        self.solved[id].cell().unwrap_or_default()
    }

    pub fn extent(&self) -> Rect {
        Rect::enclosing(self.solved.nodes().map(|(id, _)| self.cell(id))).unwrap_or_default()
    }

    /// Its nodes and which of their sides are taken, as the docker reads them.
    pub fn outline(&self) -> Graph {
        let nodes = self.solved.nodes().map(|(_, source)| {
            let member = self.before.id(source.code()).map(|id| self.members[id.index()]);
            let kind = if source.is_generated() { Kind::Junction } else { Kind::Place };
            let mut node = Node { origin: member, ..Node::new(kind, source.cell()) };
            for side in Side::ALL {
                node.linked.set(side, source.target(side).is_some());
                node.reserved.set(side, source.link(side).is_some() || source.unresolved(side).is_some());
            }
            node
        });
        nodes.collect()
    }

    pub fn lift(&self, site: &mut Site) {
        self.members.iter().for_each(|id| site.draft.edit(*id, |record| record.cell = None));
    }

    /// Writes the piece into the world, moved by `offset`, and gives each of its nodes' ids there.
    pub fn put(&self, site: &mut Site, offset: Cell) -> Result<Vec<NodeId>, PlanError> {
        // The solver knew only the piece's own codes.
        let new =
            self.solved.nodes().map(|(_, node)| node.code()).filter(|code| self.before.id(code).is_none());
        let codes: FnvHashMap<&Code, Code> = new.map(|code| (code, site.next_code())).collect();
        for id in self.members.iter().filter(|id| self.solved.id(self.code_of(**id)).is_none()) {
            site.draft.remove(*id);
        }
        let mut ids = Vec::new();
        for (id, _) in self.solved.nodes() {
            let mut record = self.solved.record(id).at(self.cell(id) + offset);
            for code in record.links.iter_mut().flatten().chain([&mut record.code]) {
                codes.get(code).inspect(|new| code.clone_from(new));
            }
            ids.push(match site.draft.id(&record.code) {
                Some(id) => {
                    site.draft.edit(id, |old| *old = record);
                    id
                }
                None => site.draft.add(record)?,
            });
        }
        Ok(ids)
    }

    fn code_of(&self, member: NodeId) -> &Code {
        self.before[NodeId::new(self.members.partition_point(|id| *id < member))].code()
    }
}
