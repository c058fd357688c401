//! Making a world, from a file or in code.

use super::{Cell, Code, Fields, Node, NodeId, NodeRecord, Settings, Side, Source, World, Zone};
use crate::limits;

/// Why some nodes and settings make no world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// Two nodes have one code.
    #[error("two nodes have the code {0:?}")]
    DuplicateCode(Code),
    /// The hub is not among the nodes.
    #[error("the hub {0:?} is not a node")]
    UnknownHub(Code),
    /// A cell, pin or bend is past [`limits::MAX_COORDINATE`].
    #[error("{node:?} is at {cell}, past the limit of ±{}", limits::MAX_COORDINATE)]
    AbsurdCell {
        /// The node.
        node: Code,
        /// Its cell or pin.
        cell: Cell,
    },
    /// A level is past [`limits::MAX_COORDINATE`].
    #[error("{node:?} is on level {level}, past the limit of ±{}", limits::MAX_COORDINATE)]
    AbsurdLevel {
        /// The node.
        node: Code,
        /// Its level.
        level: i32,
    },
    /// `rules.maxGap` is 0 or past [`limits::MAX_GAP`].
    #[error("maxGap is {0}, but must be from 1 to {max}", max = limits::MAX_GAP)]
    BadMaxGap(u32),
    /// `rules.size` is 0 or past [`limits::MAX_COORDINATE`].
    #[error("size is {0}, but must be from 1 to {max}", max = limits::MAX_COORDINATE)]
    BadSize(u32),
    /// `rules.pinSlack` is past [`limits::MAX_COORDINATE`].
    #[error("pinSlack is {0}, but must be at most {max}", max = limits::MAX_COORDINATE)]
    BadPinSlack(u32),
    /// There are more than [`limits::MAX_NODES`] nodes.
    #[error("the world has more than {} nodes", limits::MAX_NODES)]
    TooManyNodes,
}

/// Collects nodes in any order, and resolves their links at the end. Its setters pass over an id that it has
/// not given out.
///
/// ```
/// use mesh_core::{Cell, NodeRecord, Side, WorldBuilder};
///
/// let mut builder = WorldBuilder::new();
/// builder.add(NodeRecord::new("INN").link(Side::E, "WELL").at(Cell::new(0, 0)))?;
/// let well = builder.add(NodeRecord::new("WELL").field("label", "The old well"))?;
/// let world = builder.build()?;
/// assert_eq!(world[world.hub().unwrap()].target(Side::E), Some(well));
/// # Ok::<(), mesh_core::WorldError>(())
/// ```
#[derive(Debug, Default)]
pub struct WorldBuilder {
    pub(super) world: World,
    pub(super) pending: Vec<(NodeId, Side, Code)>,
}

impl WorldBuilder {
    /// An empty world under the default rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// The hub, rules and quests.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.world.settings
    }

    /// The node that has this code, among those added so far.
    pub fn id(&self, code: &str) -> Option<NodeId> {
        self.world.id(code)
    }

    /// Adds a node. Its links may name nodes that come later.
    ///
    /// # Errors
    /// If its code is taken, or a limit is passed.
    pub fn add(&mut self, record: NodeRecord) -> Result<NodeId, WorldError> {
        let NodeRecord { code, links, unresolved, cell, level, bends, pin, fields } = record;
        if self.world.len() >= limits::MAX_NODES {
            return Err(WorldError::TooManyNodes);
        }
        let Some(id) = self.world.by_code.claim(&self.world.nodes, &code) else {
            return Err(WorldError::DuplicateCode(code));
        };
        let mut node = Node {
            code,
            links: [None; 4],
            cell: None,
            level,
            line: 0,
            arrival: 0,
            fields: Fields::default(),
            junction: false,
            generated: false,
            rare: None,
        };
        node.set_fields(fields);
        for (side, target) in unresolved {
            node.rare_mut().unresolved[side as usize] = Some(target);
        }
        if pin.is_some() {
            node.rare_mut().pin = pin;
        }
        if bends.iter().any(|corners| !corners.is_empty()) {
            node.rare_mut().bends = bends;
        }
        self.world.nodes.push(node);
        self.world.set_cell(id, cell);
        self.pending
            .extend(Side::ALL.into_iter().zip(links).filter_map(|(side, target)| Some((id, side, target?))));
        Ok(id)
    }

    /// Places a node that has been added. A cell for any other code is kept as a stray.
    pub fn place(&mut self, code: &str, cell: Cell) {
        match self.id(code) {
            Some(id) => self.place_node(id, cell),
            None => self.world.stray_cells.push((code.into(), cell)),
        }
    }

    /// Pins a node that has been added. A pin for any other code holds nothing.
    pub fn pin(&mut self, code: &str, pin: Cell) {
        match self.id(code) {
            Some(id) => self.pin_node(id, pin),
            None => self.world.stray_pins.push(code.into()),
        }
    }

    /// Puts a node on a level, which counts only if it has a cell in the end.
    pub fn set_level(&mut self, id: NodeId, level: i32) {
        if let Some(node) = self.world.nodes.get_mut(id.index()) {
            node.level = level;
        }
    }

    /// Gives corners to the line that leaves a node by a side.
    pub fn set_bends(&mut self, id: NodeId, side: Side, corners: Vec<Cell>) {
        let node = self.world.nodes.get_mut(id.index());
        if let Some(node) = node.filter(|node| node.bends(side) != corners) {
            node.rare_mut().bends[side as usize] = corners;
        }
    }

    /// Notes where a node was read from.
    pub fn set_source(&mut self, id: NodeId, source: Source) {
        if let Some(node) = self.world.nodes.get_mut(id.index()) {
            node.line = source.line;
            node.rare_mut().source = Some(source.into());
        }
    }

    /// The zones that the [sources](Source::zone) of the nodes name.
    pub(crate) fn zones_mut(&mut self) -> &mut Vec<Zone> {
        &mut self.world.zones
    }

    /// Keeps new rooms from the numbers up to this one.
    #[cfg(feature = "trizbort")]
    pub(crate) fn reserve_numbers(&mut self, last: u32) {
        self.world.last_number = last;
    }

    /// Gives a node what the reader of its zone found out about it.
    pub(crate) fn share_source(&mut self, id: NodeId, read: &Node) {
        let node = &mut self.world.nodes[id.index()];
        node.line = read.line;
        if let Some(rare) = &read.rare {
            (node.rare_mut().source, node.rare_mut().lacks_portals) =
                (rare.source.clone(), rare.lacks_portals);
        }
    }

    /// Cheaper than a [`Source`] that has only a line.
    pub(crate) fn set_line(&mut self, id: NodeId, line: u32) {
        self.world.nodes[id.index()].line = line;
    }

    /// Like [`Self::id`], but spares the look-up if the node is at position `guess`.
    pub(crate) fn id_near(&self, code: &str, guess: usize) -> Option<NodeId> {
        let hit = self.world.nodes.get(guess).is_some_and(|node| node.code == code);
        if hit { Some(NodeId::new(guess)) } else { self.id(code) }
    }

    pub(crate) fn place_node(&mut self, id: NodeId, cell: Cell) {
        self.world.set_cell(id, Some(cell));
    }

    pub(crate) fn pin_node(&mut self, id: NodeId, pin: Cell) {
        self.world.nodes[id.index()].rare_mut().pin = Some(pin);
    }

    /// Resolves the links and portals.
    ///
    /// # Errors
    /// If the hub is no node, or a limit is passed.
    pub fn build(self) -> Result<World, WorldError> {
        let all = (0..self.world.len()).map(NodeId::new);
        self.build_among(all)
    }

    /// As [`Self::build`], when only these nodes, which are in order, have changed or are watchers.
    pub(super) fn build_among(self, ids: impl Iterator<Item = NodeId> + Clone) -> Result<World, WorldError> {
        let Self { mut world, pending } = self;
        let targets = world.by_code.get_all(&world.nodes, pending.iter().map(|(.., code)| code.as_str()));
        for ((id, side, code), target) in pending.into_iter().zip(targets) {
            match target {
                Some(target) => world.nodes[id.index()].links[side as usize] = Some(target),
                None => world.nodes[id.index()].rare_mut().dangling[side as usize] = Some(code),
            }
        }
        for id in ids.clone() {
            let node = &mut world.nodes[id.index()];
            node.level = if node.cell.is_some() { node.level } else { 0 };
        }
        world.start.take();
        world.find_portals(ids.clone());
        world.assign_zones(ids.clone());
        validate(&world, ids)?;
        Ok(world)
    }
}

fn validate(world: &World, ids: impl Iterator<Item = NodeId>) -> Result<(), WorldError> {
    if let Some(hub) = world.settings.hub.as_ref().filter(|hub| world.id(hub).is_none()) {
        return Err(WorldError::UnknownHub(hub.clone()));
    }
    if !(1..=limits::MAX_GAP).contains(&world.rules().max_gap) {
        return Err(WorldError::BadMaxGap(world.rules().max_gap));
    }
    let far = limits::MAX_COORDINATE.unsigned_abs();
    if let Some(size) = world.rules().size.filter(|size| !(1..=far).contains(size)) {
        return Err(WorldError::BadSize(size));
    }
    if world.rules().pin_slack > far {
        return Err(WorldError::BadPinSlack(world.rules().pin_slack));
    }
    ids.map(|id| &world[id]).try_for_each(|node| {
        let corners = node.rare.iter().flat_map(|rare| rare.bends.iter().flatten().copied());
        within_limits(&node.code, node.level, node.cell.into_iter().chain(node.pin()).chain(corners))
    })
}

pub(super) fn within_limits(
    node: &Code,
    level: i32,
    cells: impl IntoIterator<Item = Cell>,
) -> Result<(), WorldError> {
    if level.unsigned_abs() > limits::MAX_COORDINATE.unsigned_abs() {
        return Err(WorldError::AbsurdLevel { node: node.clone(), level });
    }
    let absurd = |cell: &Cell| cell.chebyshev(Cell::default()) > limits::MAX_COORDINATE.unsigned_abs();
    match cells.into_iter().find(absurd) {
        Some(cell) => Err(WorldError::AbsurdCell { node: node.clone(), cell }),
        None => Ok(()),
    }
}
