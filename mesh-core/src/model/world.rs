//! The world, and what can be asked of it.

use std::{
    borrow::Cow,
    ops::Index,
    sync::{Arc, OnceLock},
};

use super::{
    Cell, Code, ExitRule, Link, Node, NodeId, NodeRecord, Portal, Quest, Rules, Settings, Side, Stops, Zone,
    fields::as_text, index::CodeIndex,
};

/// Nodes, the links between them, where they stand, and the rules by which the game walks them.
///
/// A world does not change. [`World::apply`] gives the world that a [`Plan`](crate::Plan) leads to.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(super) nodes: Vec<Node>,
    pub(super) by_code: CodeIndex,
    pub(super) settings: Settings,
    pub(super) portals: Vec<Portal>,
    pub(super) stray_cells: Vec<(Code, Cell)>,
    pub(super) stray_pins: Vec<Code>,
    /// How many times a node has been given a cell.
    pub(super) arrivals: u32,
    /// The zones that its files declare.
    pub(crate) zones: Vec<Zone>,
    /// The highest number that its file has given to anything but a room, from the same range.
    pub(super) last_number: u32,
    /// The old and the new code, if a [`Change::Rename`](crate::Change::Rename) made it.
    pub(crate) renaming: Option<[Code; 2]>,
    /// Where the player starts under declared rules, if no hub is set.
    pub(super) start: OnceLock<Option<NodeId>>,
    /// In order, the nodes that a change to another can concern: they have a link that dangles, or a field that is
    /// or could be a portal.
    pub(super) watchers: Vec<NodeId>,
    /// Built when it is first needed, since many edits never look at the grid.
    pub(super) stops: OnceLock<Arc<Stops>>,
}

impl World {
    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there is no node.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Every node, in file order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> + Clone {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId::new(index), node))
    }

    /// The node that has this id. There is none if the id is past this world's last.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.index())
    }

    /// The node that has this code.
    pub fn id(&self, code: &str) -> Option<NodeId> {
        self.by_code.get(&self.nodes, code)
    }

    /// The hub, rules and quests, as the file gives them.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How the game walks the grid.
    pub fn rules(&self) -> &Rules {
        &self.settings.rules
    }

    /// This world under another rule for its exits. A plan made for it fits the original after
    /// [`Plan::keep_exits`](crate::Plan::keep_exits).
    #[must_use]
    pub fn with_exits(mut self, exits: ExitRule) -> Self {
        self.settings.rules.exits = exits;
        self
    }

    /// Whether any node has coordinates.
    pub fn has_cells(&self) -> bool {
        self.nodes.iter().any(|node| node.cell.is_some())
    }

    /// Whether it follows its links and has no coordinates, so that it has no map to be wrong.
    pub fn is_unmapped(&self) -> bool {
        self.rules().exits == ExitRule::Declared && !self.is_empty() && !self.has_cells()
    }

    /// The quests, in file order.
    pub fn quests(&self) -> &[Quest] {
        &self.settings.quests
    }

    /// Where the player starts. Only an empty world has no hub.
    ///
    /// If none is set it is the first node. Under declared rules that node must lead to the largest part of the
    /// world, or else it is the first node of that part.
    pub fn hub(&self) -> Option<NodeId> {
        match &self.settings.hub {
            Some(code) => self.id(code),
            None if self.rules().exits == ExitRule::Declared => {
                *self.start.get_or_init(|| self.likely_start())
            }
            None => self.nodes().next().map(|(id, _)| id),
        }
    }

    /// The nodes that count as reached: the hub, then `rules.entries`.
    pub fn entries(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.hub().into_iter().chain(self.rules().entries.iter().filter_map(|code| self.id(code)))
    }

    /// Every portal that leads to a node, sorted by the node that it leaves.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// The portals that leave one node.
    pub fn portals_from(&self, id: NodeId) -> &[Portal] {
        let rest = &self.portals[self.portals.partition_point(|portal| portal.from < id)..];
        &rest[..rest.partition_point(|portal| portal.from == id)]
    }

    /// Coordinates that the file gives for codes that are no node.
    pub fn stray_cells(&self) -> &[(Code, Cell)] {
        &self.stray_cells
    }

    /// What the player reads in a node: its file's description, or else its field `text`, `description` or `desc`.
    pub fn description(&self, id: NodeId) -> Cow<'_, str> {
        let Some(node) = self.get(id) else { return Cow::default() };
        let read = node.source().map(|source| source.description.as_str()).filter(|text| !text.is_empty());
        let field = || ["text", "description", "desc"].into_iter().find_map(|key| node.fields().text(key));
        read.map(Cow::from).or_else(field).unwrap_or_default()
    }

    /// The code that a node's link names, whether or not a node has it.
    pub fn link_code(&self, id: NodeId, side: Side) -> Option<&Code> {
        self.get(id)?.link(side).map(|link| match link {
            Link::To(target) => self[target].code(),
            Link::Dangling(code) => code,
        })
    }

    /// For each node, whether the game depends on it: it is the hub or an entry, or has a pin, a quest or
    /// either end of a portal. Such a node is a place even if it is flagged as generated.
    pub fn anchored(&self) -> Vec<bool> {
        let mut anchored: Vec<bool> = self.nodes.iter().map(|node| node.pin().is_some()).collect();
        let quest_starts = self.quests().iter().filter_map(|quest| self.id(&quest.start()?));
        let portal_ends = self.portals.iter().flat_map(|portal| [portal.from, portal.to]);
        for id in self.entries().chain(quest_starts).chain(portal_ends) {
            anchored[id.index()] = true;
        }
        anchored
    }

    /// Everything about the node that has this code, as plain data.
    pub fn record_of(&self, code: &str) -> Option<NodeRecord> {
        self.id(code).map(|id| self.record(id))
    }

    /// As [`Self::record_of`], for an id that is known to be this world's.
    #[doc(hidden)]
    pub fn record(&self, id: NodeId) -> NodeRecord {
        let node = &self[id];
        NodeRecord {
            code: node.code.clone(),
            links: Side::ALL.map(|side| self.link_code(id, side).cloned()),
            unresolved: Side::ALL
                .into_iter()
                .filter_map(|side| Some((side, node.unresolved(side)?.clone())))
                .collect(),
            cell: node.cell,
            level: node.level,
            bends: node.all_bends(),
            pin: node.pin(),
            fields: node.fields.clone(),
        }
    }

    pub(crate) fn stops(&self) -> &Stops {
        self.stops.get_or_init(|| Arc::new(Stops::of(&self.nodes)))
    }

    pub(crate) fn watchers(&self) -> &[NodeId] {
        &self.watchers
    }

    pub(crate) fn has_stops(&self) -> bool {
        self.stops.get().is_some()
    }

    pub(super) fn set_cell(&mut self, id: NodeId, cell: Option<Cell>) {
        let node = &mut self.nodes[id.index()];
        if let Some(stops) = self.stops.get_mut().and_then(Arc::get_mut) {
            stops.shift(id, node.cell, cell);
        }
        if std::mem::replace(&mut node.cell, cell).is_none() && cell.is_some() {
            self.arrivals = self.arrivals.saturating_add(1);
            node.arrival = self.arrivals;
        }
    }

    /// Every code that the world has or names anywhere, with repeats. A new node that took one of those that
    /// are no node would catch a link, portal, pin or quest that was waiting for another.
    #[doc(hidden)]
    pub fn mentioned_codes(&self) -> impl Iterator<Item = Code> + '_ {
        let of_nodes = self.nodes.iter().flat_map(|node| {
            let waiting =
                node.rare.iter().flat_map(|rare| rare.dangling.iter().chain(&rare.unresolved)).flatten();
            waiting.chain([&node.code])
        });
        let portals = self.watchers.iter().flat_map(|id| self[*id].fields.iter());
        let targets = (portals.filter(|(key, _)| self.rules().is_portal(key)))
            .filter_map(|(_, value)| Some(as_text(value)?.as_ref().into()));
        let strays = self.stray_cells.iter().map(|(code, _)| code).chain(&self.stray_pins);
        let quests = self.quests().iter().flat_map(Quest::nodes);
        of_nodes.chain(strays).chain(&self.rules().entries).cloned().chain(targets).chain(quests)
    }

    /// Finds the portals and the watchers. No node but these, which are in order, may be either.
    pub(super) fn find_portals(&mut self, ids: impl Iterator<Item = NodeId>) {
        let (mut portals, mut watchers) = (Vec::new(), Vec::new());
        for from in ids {
            let lacks_portals = self.portal_candidates(from).next().is_none();
            if !lacks_portals {
                let found = self.portal_fields(from);
                portals.extend(
                    found.filter_map(|(field, exit)| {
                        Some(Portal { from, key: exit.key, field, to: exit.to? })
                    }),
                );
            }
            let rare = &mut self.nodes[from.index()].rare;
            rare.iter_mut().for_each(|rare| rare.lacks_portals = lacks_portals);
            if !lacks_portals || rare.iter().any(|rare| rare.dangling.iter().any(Option::is_some)) {
                watchers.push(from);
            }
        }
        (self.portals, self.watchers) = (portals, watchers);
    }
}

/// Worlds are equal if they have the same nodes in the same order, and the same settings and strays.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        (self.len(), &self.settings, &self.stray_cells) == (other.len(), &other.settings, &other.stray_cells)
            && self.nodes().all(|(id, _)| self.record(id) == other.record(id))
    }
}

impl Index<NodeId> for World {
    type Output = Node;

    /// # Panics
    /// If the id is past this world's last. [`World::get`] does not.
    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}
