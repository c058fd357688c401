//! A world's parts, and one of them solved as if it were alone.

use mesh_core::{Cell, Code, NodeId, NodeRecord, Side, World, WorldBuilder};
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use crate::{
    grid::Rect,
    operation::{OperationError, site::Site},
    repair::{options::RepairOptions, p1_contract::target, progress::Observer, repair_observed},
};

/// The sets of nodes that links join, whether or not they can be walked.
pub(super) struct Split {
    /// In the order of their first nodes.
    pub parts: Vec<Vec<NodeId>>,
    part_of: Vec<usize>,
}

impl Split {
    pub fn of(world: &World) -> Self {
        let mut sets = UnionFind::<usize>::new(world.len());
        for (id, node) in world.nodes() {
            let targets = Side::ALL.into_iter().filter_map(|side| target(world, node, side));
            targets.for_each(|target| _ = sets.union(id.index(), target.index()));
        }
        let mut split = Self { parts: Vec::new(), part_of: Vec::new() };
        let mut numbers = vec![None; world.len()];
        for (id, _) in world.nodes() {
            let part = *numbers[sets.find_mut(id.index())].get_or_insert(split.parts.len());
            split.parts.resize_with(split.parts.len().max(part + 1), Vec::new);
            split.parts[part].push(id);
            split.part_of.push(part);
        }
        split
    }

    pub fn part_of(&self, id: NodeId) -> usize {
        self.part_of[id.index()]
    }
}

/// Some nodes of a world, as a walkable world of their own.
pub(super) struct Piece {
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
    ) -> Result<Self, OperationError> {
        let mut builder = WorldBuilder::new();
        let code = |id: &NodeId| world[*id].code().clone();
        let settings = builder.settings_mut();
        settings.hub =
            members.iter().find(|id| anchored[id.index()] || !world[**id].is_generated()).map(code);
        settings.rules.clone_from(world.rules());
        settings.rules.size = settings.rules.size.filter(|_| held);
        settings.rules.entries = members.iter().filter(|id| anchored[id.index()]).map(code).collect();
        let added = members.iter().try_for_each(|id| builder.add(record(*id)).map(drop));
        let before = added.and_then(|()| builder.build()).map_err(mesh_core::ApplyError::from)?;
        let plan = repair_observed(&before, &RepairOptions::new().bridge(false), observer)?;
        Ok(Self { members: members.to_vec(), solved: before.apply(&plan.changes)?, before })
    }

    pub fn cell(&self, id: NodeId) -> Cell {
        self.solved[id].cell().unwrap_or_default()
    }

    pub fn extent(&self) -> Rect {
        let cells = self.solved.nodes().map(|(id, _)| Rect::around(self.cell(id), 0));
        cells.reduce(Rect::union).unwrap_or(Rect::around(Cell::default(), 0))
    }

    pub fn lift(&self, site: &mut Site) {
        self.members.iter().for_each(|id| site.draft.edit(*id, |record| record.cell = None));
    }

    /// Writes the piece into the world, moved by `offset`, and gives each of its nodes' ids there.
    pub fn put(&self, site: &mut Site, offset: Cell) -> Result<Vec<NodeId>, OperationError> {
        // The solver knew only the piece's own codes.
        let new =
            self.solved.nodes().map(|(_, node)| node.code()).filter(|code| self.before.id(code).is_none());
        let codes: FxHashMap<&Code, Code> = new.map(|code| (code, site.next_code())).collect();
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
