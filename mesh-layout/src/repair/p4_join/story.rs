//! Where a stray belongs, and which hosts it should not have.
//!
//! It goes near the first of these that is joined: the place that its author chose, one that its quests name, one
//! that its labels name, and the place of its act that is nearest to it in the file.

use std::collections::{BTreeSet, VecDeque};

use mesh_core::{Code, NodeId, World};
use rustc_hash::FxHashMap;

use super::{Landmarks, labels::Gazetteer};
use crate::repair::report::BridgeReason;

/// The reason for each place of each part that has a bridge.
pub(crate) type Reasons = FxHashMap<NodeId, BridgeReason>;

/// A place behind more bridges than this draws no strays by the file's order, and none draws more than `DRAWS`.
/// That keeps chains short.
const DEEPEST_ANCHOR: u32 = 2;
const DRAWS: u8 = 2;
/// A host behind this many bridges makes a long chain.
const LONG_CHAIN: u32 = 5;

/// Within this many nodes of the file, two are neighbours.
const NEIGHBOURLY: usize = 12;

/// What a host costs for its act, and for the bridges before it. A link that is crossed costs 40.
const EARLIER_ACT: i64 = 160;
const LATER_ACT: i64 = 800;
const PER_BRIDGE: i64 = 6;
const TOO_DEEP: i64 = 300;

/// Acts are numbers, or else words in the order in which the file first has them. 0 is no act.
type Act = i64;

/// A place, and what makes a reason of its code.
type Named = (NodeId, fn(Code) -> BridgeReason);

pub(crate) struct Story<'w> {
    world: &'w World,
    pub landmarks: Landmarks<'w>,
    gazetteer: std::cell::OnceCell<Gazetteer>,
    choices: FxHashMap<NodeId, &'w mesh_core::BridgeChoice>,
    /// A stray that has no act takes its host's.
    acts: Vec<Act>,
    /// For each joined node, the bridges on the way to it.
    chains: Vec<Option<u32>>,
    /// The joined places of each act that may still draw strays.
    anchors: FxHashMap<Act, BTreeSet<NodeId>>,
    drawn: Vec<u8>,
}

/// What one stray asks of its host.
pub(crate) struct Wish {
    /// Its earliest act.
    act: Act,
    /// The place that the author has made a choice for, where its bridge should end.
    pub entrance: Option<NodeId>,
    pub refused: Vec<NodeId>,
    /// The places that it should be near, the best first.
    named: Vec<Named>,
    /// The first so many of those are chosen or named by quests, and so their acts do not matter.
    binding: usize,
    pub chosen: Option<NodeId>,
    first: NodeId,
}

impl Wish {
    pub fn named(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.named.iter().map(|(id, _)| *id)
    }

    pub fn has_act(&self) -> bool {
        self.act != 0
    }

    /// Whether some hosts suit it better than others, their chains aside.
    pub fn is_particular(&self) -> bool {
        self.has_act() || !self.refused.is_empty()
    }
}

impl<'w> Story<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut words = FxHashMap::default();
        let act = |(_, node): (NodeId, &mesh_core::Node)| {
            let Some(text) = node.fields().text("act").filter(|text| !text.is_empty()) else { return 0 };
            let next = (1 << 40) + words.len() as Act;
            text.parse::<f64>()
                .map_or_else(|_| *words.entry(text.into_owned()).or_insert(next), |act| (act * 1e3) as Act)
        };
        let choices =
            world.settings().bridges.iter().filter_map(|choice| Some((world.id(&choice.stray)?, choice)));
        Self {
            world,
            landmarks: Landmarks::of(world),
            gazetteer: Default::default(),
            choices: choices.collect(),
            acts: world.nodes().map(act).collect(),
            chains: vec![None; world.len()],
            anchors: FxHashMap::default(),
            drawn: vec![0; world.len()],
        }
    }

    /// The wish of the part with these places.
    pub fn wish(&self, places: &[NodeId]) -> Wish {
        let world = self.world;
        let choices = Vec::from_iter(places.iter().filter_map(|id| Some((*id, *self.choices.get(id)?))));
        let refused = Vec::from_iter(
            choices.iter().flat_map(|(_, choice)| &choice.not).filter_map(|code| world.id(code)),
        );
        let inside = rustc_hash::FxHashSet::from_iter(places);
        let is_open = |id: &NodeId| !inside.contains(id) && !refused.contains(id);
        let chosen = choices.iter().find_map(|(_, choice)| world.id(choice.near.as_ref()?).filter(is_open));

        let mut named: Vec<Named> = Vec::new();
        let mut name = |ids: Vec<NodeId>, reason| {
            named.extend(ids.into_iter().filter(is_open).map(|id| (id, reason)));
            named.len()
        };
        name(Vec::from_iter(chosen), |near| BridgeReason::Chosen { near });
        let binding =
            name(self.landmarks.cities(places.iter().copied()), |near| BridgeReason::Quest { near });
        // A pinned part is where it belongs.
        if places.iter().all(|id| world[*id].pin().is_none()) {
            for id in places.iter().take(NEIGHBOURLY).filter(|id| world[**id].fields().raw("label").is_some())
            {
                let gazetteer = self.gazetteer.get_or_init(|| Gazetteer::of(world));
                name(gazetteer.named_by(world, *id), |near| BridgeReason::Label { near });
            }
        }
        Wish {
            act: places.iter().map(|id| self.acts[id.index()]).filter(|act| *act != 0).min().unwrap_or(0),
            entrance: choices.first().map(|(id, _)| *id),
            first: places.iter().copied().min().unwrap_or(NodeId::new(0)),
            refused,
            named,
            binding,
            chosen,
        }
    }

    /// Lets bridges start at these nodes, which have one from `host` or need none.
    pub fn join(&mut self, nodes: impl IntoIterator<Item = NodeId>, host: Option<NodeId>) {
        let chain = host.and_then(|host| self.chain(host)).map_or(0, |chain| chain + 1);
        let inherited = host.map_or(0, |host| self.acts[host.index()]);
        for id in nodes {
            self.chains[id.index()] = Some(chain);
            let act = &mut self.acts[id.index()];
            if chain <= DEEPEST_ANCHOR && !self.world[id].is_junction() {
                self.anchors.entry(*act).or_default().insert(id);
            }
            *act = if *act == 0 { inherited } else { *act };
        }
    }

    pub fn chain(&self, id: NodeId) -> Option<u32> {
        *self.chains.get(id.index())?
    }

    /// The place that a stray belongs near, if anything but distance says so. It stands `distance` cells from a host.
    pub fn anchor(&mut self, wish: &mut Wish, distance: Option<u32>) -> Option<(NodeId, BridgeReason)> {
        // Without acts the order of a file says less than a cell right beside the map.
        let stays = !wish.has_act() && distance.is_some_and(|cells| cells <= 2 * self.world.rules().max_gap);
        self.named_anchor(wish).or_else(|| (!stays).then(|| self.file_anchor(wish))?)
    }

    /// The joined place that a stray is to be near. If a choice or a quest says so, its act no longer counts.
    pub fn named_anchor(&self, wish: &mut Wish) -> Option<(NodeId, BridgeReason)> {
        let suits = |(rank, (id, _)): &(usize, &(NodeId, _))| {
            let is_in_order =
                || self.objection(wish, *id) < Some(LATER_ACT) && self.chain(*id) < Some(LONG_CHAIN - 1);
            self.chain(*id).is_some() && (*rank < wish.binding || is_in_order())
        };
        let (rank, &(id, reason)) = wish.named.iter().enumerate().find(suits)?;
        if rank < wish.binding {
            wish.act = 0;
        }
        Some((id, reason(self.world[id].code().clone())))
    }

    /// The place of a stray's act that is nearest to it in the file.
    fn file_anchor(&mut self, wish: &Wish) -> Option<(NodeId, BridgeReason)> {
        let anchors = self.anchors.get_mut(&wish.act)?;
        let is_open = |id: &&NodeId| !wish.refused.contains(id);
        let around = anchors
            .range(..wish.first)
            .rev()
            .filter(is_open)
            .take(4)
            .chain(anchors.range(wish.first..).filter(is_open).take(4));
        let distance = |id: NodeId| id.index().abs_diff(wish.first.index());
        let id =
            *around.min_by_key(|id| distance(**id) + 2 * self.chains[id.index()].unwrap_or(0) as usize)?;
        self.drawn[id.index()] = self.drawn[id.index()].saturating_add(1);
        if self.drawn[id.index()] >= DRAWS && anchors.len() > 1 {
            anchors.remove(&id);
        }
        let near = self.world[id].code().clone();
        let is_beside = distance(id) <= NEIGHBOURLY || !wish.has_act();
        Some((id, if is_beside { BridgeReason::File { near } } else { BridgeReason::Act { near } }))
    }

    /// What the act of a host costs. `None` if it is refused, or not joined.
    pub fn objection(&self, wish: &Wish, host: NodeId) -> Option<i64> {
        self.chain(host).filter(|_| !wish.refused.contains(&host))?;
        Some(match self.acts[host.index()] {
            act if act == 0 || !wish.has_act() || act == wish.act => 0,
            act if act < wish.act => EARLIER_ACT,
            _ => LATER_ACT,
        })
    }

    /// What the bridges before a host cost.
    pub fn depth_cost(&self, host: NodeId) -> i64 {
        let chain = self.chain(host).unwrap_or(0);
        PER_BRIDGE * i64::from(chain.min(LONG_CHAIN)) + TOO_DEEP * i64::from(chain >= LONG_CHAIN)
    }

    /// The order in which to dock strays: as given, but each after the stray that it is to be near. Of those that
    /// are as large, the ones next to a joined place in the file go first, so that a run of them grows from its ends.
    pub fn docking_order(&self, strays: &[(Vec<NodeId>, &Wish)]) -> Vec<usize> {
        let mut given = Vec::from_iter(0..strays.len());
        given.sort_by_cached_key(|stray| {
            let (places, Wish { act, first, .. }) = &strays[*stray];
            let around = self
                .anchors
                .get(act)
                .map(|anchors| [anchors.range(..first).next_back(), anchors.range(first..).next()]);
            let distance =
                around.into_iter().flatten().flatten().map(|id| id.index().abs_diff(first.index())).min();
            (std::cmp::Reverse(places.len()), distance.unwrap_or(usize::MAX))
        });
        let (mut ready, mut waiting) = (VecDeque::new(), FxHashMap::<NodeId, Vec<usize>>::default());
        for &stray in &given {
            let wish = strays[stray].1;
            let awaited = || wish.named().take(if wish.chosen.is_some() { 1 } else { usize::MAX });
            if awaited().next().is_none() || awaited().any(|id| self.chain(id).is_some()) {
                ready.push_back(stray);
            } else {
                awaited().for_each(|id| waiting.entry(id).or_default().push(stray));
            }
        }
        let (mut order, mut done, mut rest) = (Vec::new(), vec![false; strays.len()], given.into_iter());
        while let Some(stray) = ready.pop_front().or_else(|| rest.next()) {
            if !std::mem::replace(&mut done[stray], true) {
                order.push(stray);
                strays[stray]
                    .0
                    .iter()
                    .filter_map(|id| waiting.remove(id))
                    .flatten()
                    .for_each(|next| ready.push_front(next));
            }
        }
        order
    }
}
