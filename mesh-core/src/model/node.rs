//! A node as the world holds it, and as plain data.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Cell, Code, Fields, Side, Source, fields::is_truthy};

/// A node's position in its [`World`](super::World). It means nothing in another world, or after a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(std::num::NonZeroU32);

impl NodeId {
    /// The id of the node at this position in file order.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(std::num::NonZeroU32::MIN.saturating_add(u32::try_from(index).unwrap_or(u32::MAX)))
    }

    /// The node's position in file order, counted from zero.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The index plus one, or 0 for no node. A pass over all links goes by this, since asking whether each side has a
    /// link is a branch that cannot be predicted, and takes most of its time.
    #[doc(hidden)]
    #[inline]
    pub fn slot(id: Option<Self>) -> usize {
        id.map_or(0, |id| id.0.get()) as usize
    }
}

/// Where a link leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link<'a> {
    /// To a node of the world.
    To(NodeId),
    /// To a code that is no node.
    Dangling(&'a Code),
}

/// An exit that counts for reachability and needs no geometry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Portal {
    /// The node that has the exit.
    pub from: NodeId,
    /// The field that holds it, such as `U`. If that spells a direction in another way, it is that direction's key.
    pub key: Code,
    /// That field, as the file spells it.
    pub field: Code,
    /// The node that it leads to.
    pub to: NodeId,
}

/// What few nodes have, boxed so that the rest stay small.
#[derive(Clone, Debug, Default)]
pub(super) struct Rare {
    pub dangling: [Option<Code>; 4],
    pub unresolved: [Option<Code>; 4],
    pub pin: Option<Cell>,
    pub bends: [Vec<Cell>; 4],
    pub source: Option<Arc<Source>>,
    /// A position among the world's zones.
    pub zone: Option<u32>,
    /// Whether its fields are known to hold nothing that could be a portal. They can be long, so that spares reading them.
    pub lacks_portals: bool,
}

/// A place or a junction.
#[derive(Clone, Debug)]
pub struct Node {
    pub(super) code: Code,
    pub(super) links: [Option<NodeId>; 4],
    pub(super) cell: Option<Cell>,
    pub(super) level: i32,
    /// Where it starts in its file, or 0.
    pub(super) line: u32,
    /// When the node got its cell. Of the nodes that share a cell, the game finds the last to arrive.
    pub(crate) arrival: u32,
    pub(super) fields: Fields,
    pub(super) junction: bool,
    pub(super) generated: bool,
    pub(super) rare: Option<Box<Rare>>,
}

impl Node {
    /// The node's code.
    #[inline]
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The node that the link on this side leads to, if there is a link and its target exists.
    #[inline]
    pub fn target(&self, side: Side) -> Option<NodeId> {
        self.links[side as usize]
    }

    /// The sides whose links lead to a node, with that node.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = (Side, NodeId)> + '_ {
        Side::ALL.into_iter().filter_map(|side| Some((side, self.target(side)?)))
    }

    /// The link on this side.
    #[inline]
    pub fn link(&self, side: Side) -> Option<Link<'_>> {
        let dangling = || self.rare.as_ref()?.dangling[side as usize].as_ref().map(Link::Dangling);
        self.target(side).map(Link::To).or_else(dangling)
    }

    /// The code that this side was meant to lead to, set aside while no node has it.
    #[inline]
    pub fn unresolved(&self, side: Side) -> Option<&Code> {
        self.rare.as_ref()?.unresolved[side as usize].as_ref()
    }

    /// Where the node stands.
    #[inline]
    pub fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The level that it stands on, which grows upward. It is 0 without a cell, and the probe ignores it.
    #[inline]
    pub fn level(&self) -> i32 {
        self.level
    }

    /// The corners of the line that leaves by this side, in order. A two-way pair lists them at one end.
    #[inline]
    pub fn bends(&self, side: Side) -> &[Cell] {
        self.rare.as_ref().map_or(&[], |rare| &rare.bends[side as usize])
    }

    pub(crate) fn all_bends(&self) -> [Vec<Cell>; 4] {
        Side::ALL.map(|side| self.bends(side).to_vec())
    }

    /// What the reader of its file noted about it.
    pub fn source(&self) -> Option<&Source> {
        self.rare.as_ref()?.source.as_deref()
    }

    /// The line of its file that holds the exit with this key, or failing that the node itself.
    pub fn line(&self, exit: Option<&str>) -> Option<u32> {
        let of_exit = exit.and_then(|key| Some(self.source()?.exit(key)?.line));
        of_exit.into_iter().chain([self.line]).find(|line| *line > 0)
    }

    /// The cell that the node must stay near.
    #[inline]
    pub fn pin(&self) -> Option<Cell> {
        self.rare.as_ref()?.pin
    }

    /// Every field but the compass links and `unresolved`.
    pub fn fields(&self) -> &Fields {
        &self.fields
    }

    /// The node's title: its `label`, or else its code.
    pub fn label(&self) -> std::borrow::Cow<'_, str> {
        self.fields.text("label").unwrap_or(self.code.as_str().into())
    }

    /// The node's terrain, which the file calls `name`.
    pub fn terrain(&self) -> Option<std::borrow::Cow<'_, str>> {
        self.fields.text("name")
    }

    /// Whether it has `"junction": true`.
    #[inline]
    pub fn is_junction(&self) -> bool {
        self.junction
    }

    /// Whether it has `"generated": true`. See [`World::anchored`](super::World::anchored) for when that
    /// makes it replaceable.
    #[inline]
    pub fn is_generated(&self) -> bool {
        self.generated
    }

    pub(super) fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    pub(super) fn set_fields(&mut self, fields: Fields) {
        (self.junction, self.generated) = (false, false);
        for (key, value) in fields.iter() {
            match key.as_ref() {
                "junction" => self.junction = is_truthy(value),
                "generated" => self.generated = is_truthy(value),
                _ => {}
            }
        }
        self.rare.iter_mut().for_each(|rare| rare.lacks_portals = false);
        self.fields = fields;
    }
}

/// Everything about one node, by code and so independent of any world.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NodeRecord {
    /// The node's code.
    pub code: Code,
    /// The target of each side, in the order of [`Side::ALL`].
    pub links: [Option<Code>; 4],
    /// Links that are set aside until their target exists.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unresolved: Vec<(Side, Code)>,
    /// Where it stands.
    pub cell: Option<Cell>,
    /// The level that it stands on. It counts only with a cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: i32,
    /// The corners of each side's line, in the order of [`Side::ALL`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub bends: [Vec<Cell>; 4],
    /// Its pin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pin: Option<Cell>,
    /// Its other fields, portals included.
    pub fields: Fields,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl NodeRecord {
    /// A node with this code and nothing else.
    pub fn new(code: impl Into<Code>) -> Self {
        Self { code: code.into(), ..Self::default() }
    }

    /// Adds a link.
    pub fn link(mut self, side: Side, target: impl Into<Code>) -> Self {
        self.links[side as usize] = Some(target.into());
        self
    }

    /// Places the node.
    pub fn at(mut self, cell: Cell) -> Self {
        self.cell = Some(cell);
        self
    }

    /// Puts the node on a level.
    pub fn on_level(mut self, level: i32) -> Self {
        self.level = level;
        self
    }

    /// Gives corners to the line that leaves by a side.
    pub fn bent(mut self, side: Side, corners: impl Into<Vec<Cell>>) -> Self {
        self.bends[side as usize] = corners.into();
        self
    }

    /// Pins the node.
    pub fn pinned(mut self, pin: Cell) -> Self {
        self.pin = Some(pin);
        self
    }

    /// Sets a field, such as `label` or the portal `U`.
    pub fn field(mut self, key: &str, value: impl Into<super::Json>) -> Self {
        self.fields = self.fields.with(key, Some(&value.into()));
        self
    }
}
