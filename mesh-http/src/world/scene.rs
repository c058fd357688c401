//! A whole world in columns, which a page can read and draw quickly even when it is large.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use mesh_core::{
    Cell, Code, ExitRule, NodeId, Side, World, edit,
    health::{self, FaultKind, Health},
    limits::MAX_SKETCHED,
    views::{self, LineState},
};
use mesh_layout::{OperationError, laid_out};
use schemars::JsonSchema;
use serde::Serialize;

use crate::api::Reply;

/// The bits of [`Scene::marks`]. `web/grid/scene.js` has the same table.
mod mark {
    pub const JUNCTION: u32 = 1 << 3;
    pub const HUB: u32 = 1 << 4;
    pub const PINNED: u32 = 1 << 5;
    pub const UNREACHABLE: u32 = 1 << 6;
    pub const BROKEN: u32 = 1 << 7;
    pub const PHANTOM: u32 = 1 << 8;
    pub const MISPLACED: u32 = 1 << 9;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Sound,
    Broken,
    Phantom,
    Portal,
    OneWay,
}

/// Every node and link. A node is its position in `codes`.
#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene<'a> {
    codes: Vec<&'a Code>,
    labels: Vec<Cow<'a, str>>,
    /// Null for a node that has no cell.
    rows: Vec<Option<i32>>,
    columns: Vec<Option<i32>>,
    levels: Vec<i32>,
    /// The number of links, plus 8 for a junction, 16 the hub, 32 a pin, 64 unreachable, 128 an end of a broken
    /// link, 256 an end of a phantom, and 512 a cell that is shared, outside or off its pin.
    marks: Vec<u32>,
    /// Three numbers a line: its two nodes, and 0 for a sound link, 1 a broken one, 2 a phantom, 3 a portal or
    /// 4 a one-way exit.
    lines: Vec<usize>,
    /// Where lines turn, by their position among the lines.
    corners: BTreeMap<usize, Vec<Cell>>,
    /// The links that lead to no other node of the world.
    stubs: Vec<(usize, Side)>,
    /// If the world has land, its coasts: closed rings of a column and a row in turn, to fill by the even-odd rule.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    coasts: Vec<Vec<f32>>,
    /// The id and the name of each zone, in a scene of the whole world.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zones: Vec<(String, String)>,
    /// For each node, the position of its zone among those.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zone_of: Vec<Option<usize>>,
    /// Whether the cells were found just for this scene, because the zone has none.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sketched: bool,
}

/// Hands `show` the scene of a world, or of one of its zones.
pub(super) fn of<T>(
    world: &World,
    health: &Health,
    zone: Option<&str>,
    show: impl FnOnce(Scene<'_>) -> Reply<T>,
) -> Reply<T> {
    let Some(zone) = zone else { return show(Scene::new(world, health).with_zones(world)) };
    let part = world.of_zone(&edit::find_zone(world, zone)?);
    let sketched = part.is_unmapped() && part.len() <= MAX_SKETCHED;
    let part = if sketched { laid_out(&part).map_err(OperationError::from)? } else { Cow::Borrowed(&part) };
    let mut scene = Scene { sketched, ..Scene::new(&part, &health::check(&part)) };
    // What is reachable or broken is a matter of the whole world.
    let whole = marks(world, health);
    let shared = if sketched { mark::HUB | mark::UNREACHABLE } else { u32::MAX };
    for (own, code) in scene.marks.iter_mut().zip(&scene.codes) {
        *own = *own & !shared | world.id(code).map_or(0, |id| whole[id.index()] & shared);
    }
    show(scene)
}

fn marks(world: &World, health: &Health) -> Vec<u32> {
    let hub = world.hub();
    let own = world.nodes().zip(health.unreached()).map(|((id, node), is_stray)| {
        let degree = Side::ALL.into_iter().filter_map(|side| node.link(side)).count() as u32;
        let marks = [
            (node.is_junction(), mark::JUNCTION),
            (hub == Some(id), mark::HUB),
            (node.pin().is_some(), mark::PINNED),
            // Under declared rules a stray is no fault, but is still worth seeing.
            (*is_stray, mark::UNREACHABLE),
        ];
        marks.into_iter().filter(|(has, _)| *has).fold(degree, |all, (_, mark)| all | mark)
    });
    let mut marks = Vec::from_iter(own);
    for fault in health.faults() {
        let mark = match fault.kind {
            FaultKind::Unplaced | FaultKind::Unreachable => continue,
            FaultKind::Broken => mark::BROKEN,
            FaultKind::Phantom => mark::PHANTOM,
            _ => mark::MISPLACED,
        };
        [fault.node].into_iter().chain(fault.other).for_each(|id| marks[id.index()] |= mark);
    }
    marks
}

impl<'a> Scene<'a> {
    fn new(world: &'a World, health: &Health) -> Self {
        let mut scene = Self { marks: marks(world, health), ..Self::default() };
        scene.add_nodes(world);
        scene.add_links(world);
        let coasts =
            world.geography().unwrap_or_default().land.as_ref().map(views::coasts).unwrap_or_default();
        let to_tenths = |ring: Vec<[f64; 2]>| {
            ring.into_iter().flatten().map(|line| (line * 10.0).round() as f32 / 10.0).collect()
        };
        scene.coasts = coasts.into_iter().map(to_tenths).collect();
        let mut others = BTreeSet::from_iter(
            world.portals().iter().map(|portal| either_way(portal.from, portal.to, Kind::Portal)),
        );
        let phantoms = health.faults().iter().filter(|fault| fault.kind == FaultKind::Phantom);
        others.extend(phantoms.filter_map(|fault| Some(either_way(fault.node, fault.other?, Kind::Phantom))));
        others.into_iter().for_each(|(from, to, kind)| scene.add_line(from, to, kind));
        scene
    }

    fn with_zones(self, world: &World) -> Self {
        let zones = world.zones();
        if zones.is_empty() {
            return self;
        }
        let position = HashMap::<_, _>::from_iter(zones.iter().enumerate().map(|(at, zone)| (&*zone.id, at)));
        let zone_of = world.nodes().map(|(id, _)| position.get(&*world.zone(id)?).copied()).collect();
        Self {
            zones: zones.into_iter().map(|zone| (zone.id.to_string(), zone.name)).collect(),
            zone_of,
            ..self
        }
    }

    fn add_nodes(&mut self, world: &'a World) {
        for (_, node) in world.nodes() {
            self.codes.push(node.code());
            self.labels.push(node.label());
            self.rows.push(node.cell().map(|cell| cell.r));
            self.columns.push(node.cell().map(|cell| cell.c));
            self.levels.push(node.level());
        }
    }

    fn add_links(&mut self, world: &World) {
        for line in views::lines(world) {
            let Some(to) = line.to.filter(|to| *to != line.from) else {
                self.stubs.push((line.from.index(), line.side));
                continue;
            };
            // Under probe rules the missing way back is a phantom, and is drawn as one.
            let is_one_way = line.back.is_none() && world.rules().exits == ExitRule::Declared;
            let kind = match line.state {
                LineState::Sound if is_one_way => Kind::OneWay,
                LineState::Sound => Kind::Sound,
                _ => Kind::Broken,
            };
            if !line.corners.is_empty() {
                self.corners.insert(self.lines.len() / 3, line.corners);
            }
            self.add_line(line.from, to, kind);
        }
    }

    fn add_line(&mut self, from: NodeId, to: NodeId, kind: Kind) {
        self.lines.extend([from.index(), to.index(), kind as usize]);
    }
}

fn either_way(a: NodeId, b: NodeId, kind: Kind) -> (NodeId, NodeId, Kind) {
    (a.min(b), a.max(b), kind)
}
