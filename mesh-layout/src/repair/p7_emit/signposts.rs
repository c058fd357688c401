//! The fields of a junction, taken from the places that its road joins.

use std::{collections::VecDeque, hash::Hash};

use mesh_core::{Change, Code, Fields, Json, NodeId, World};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Identity, Names, Network};
use crate::graph::{Graph, Kind, NodeIndex, Port, Sea};

/// On a road of this many steps or more, the signposts count down to its ends.
const LONG_ROAD: u32 = 4;

/// How every signpost begins. A text that does not is the author's.
const OPENING: &str = "Signpost says: ";

/// The terrain of a junction on water.
const SEA: &str = "sea";

/// What one junction has to say.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Signpost {
    /// The nearest place along the road and the next nearest, which at a dead end is the same.
    ends: [NodeId; 2],
    /// The steps to those, on a long road.
    steps: Option<[u32; 2]>,
    at_sea: bool,
}

/// Calls `make` for each new junction with its fields, and lists the results in the order of their codes. It also
/// rewrites the signposts that stay on a road which has changed, where they would be wrong.
pub(super) fn for_junctions(
    (world, sea): (&World, Option<&Sea>),
    graph: &Graph,
    networks: &[Network],
    names: &Names,
    make: impl Fn(NodeIndex, Fields) -> Change + Sync,
) -> Vec<Change> {
    let has_changed = |network: &Network| {
        let is_as_it_was = |vertex: &NodeIndex| {
            let Identity::Old(id) = names.identity(*vertex) else { return false };
            let was = |(near, far): (Port, Port)| {
                world[id].target(near.side()).map(Identity::Old) == Some(names.identity(far.vertex()))
            };
            world[id].cell() == Some(graph[*vertex].cell) && graph.edges_at(*vertex).all(was)
        };
        !network.junctions.iter().all(is_as_it_was)
    };
    let changed = networks.par_iter().zip(&names.roads).filter(|(network, _)| has_changed(network));
    let per_network = changed.flat_map_iter(|(network, road)| {
        let gates = network
            .gates
            .iter()
            .filter_map(|gate| Some((graph.far(*gate)?.vertex(), graph[gate.vertex()].origin?)));
        let nearest = nearest_two(gates, |vertex| {
            graph
                .edges_at(vertex)
                .map(|(_, far)| far.vertex())
                .filter(|next| graph[*next].kind != Kind::Place)
        });
        let place = |id: NodeId| (world[id].code(), world[id].fields());
        let (mut shared, mut changes) = (FxHashMap::<Signpost, Fields>::default(), Vec::new());
        for vertex in &network.junctions {
            let signpost =
                Signpost::new(nearest[vertex], sea.is_some_and(|sea| sea.covers(graph[*vertex].cell)));
            let fields =
                shared.entry(signpost).or_insert_with(|| signpost.fields(place, road.as_ref())).clone();
            match names.identity(*vertex) {
                Identity::New(_) => changes.push(make(*vertex, fields)),
                Identity::Old(id) if world[id].is_generated() => {
                    let (node, old) = place(id);
                    let change = |(key, to): (&str, _)| Change::Field {
                        node: node.clone(),
                        key: key.into(),
                        from: old.get(key),
                        to,
                    };
                    changes.extend(signpost.corrections(old, &fields).into_iter().map(change));
                }
                Identity::Old(_) => {}
            }
        }
        changes
    });
    per_network.collect()
}

/// For each junction of a network the two nearest places along it, with the steps to them. `gates` has each place
/// after the junction that it leads to, and `onward` gives the junctions next to one.
pub(crate) fn nearest_two<N: Copy + Eq + Hash, I: Iterator<Item = N>>(
    gates: impl Iterator<Item = (N, NodeId)>,
    onward: impl Fn(N) -> I,
) -> FxHashMap<N, [(NodeId, u32); 2]> {
    let mut nearest: FxHashMap<N, [(NodeId, u32); 2]> = FxHashMap::default();
    let mut queue = VecDeque::from_iter(gates.map(|(junction, place)| (junction, (place, 1))));
    while let Some((junction, end @ (place, steps))) = queue.pop_front() {
        match nearest.get_mut(&junction) {
            None => _ = nearest.insert(junction, [end; 2]),
            Some([first, second]) if first.0 == second.0 && first.0 != place => *second = end,
            Some(_) => continue,
        }
        queue.extend(onward(junction).map(|next| (next, (place, steps + 1))));
    }
    nearest
}

impl Signpost {
    /// From the two nearest places, the nearer first, each with the steps to it.
    pub fn new([(near, to_near), (other, to_other)]: [(NodeId, u32); 2], at_sea: bool) -> Self {
        let steps = (near != other && to_near + to_other >= LONG_ROAD).then_some([to_near, to_other]);
        Self { ends: [near, other], steps, at_sea }
    }

    /// `place` gives the code and the fields of either end.
    pub fn fields<'a>(self, place: impl Fn(NodeId) -> (&'a Code, &'a Fields), road: Option<&Json>) -> Fields {
        let label = |id| {
            let (code, fields) = place(id);
            fields.text("label").filter(|label| !label.is_empty()).unwrap_or(code.as_str().into())
        };
        let [near, other] = self.ends;
        let ([first, second], (_, nearest)) = ([near.min(other), near.max(other)].map(label), place(near));
        let named = road.and_then(|road| Fields::from_iter([("road", road)]).text("road").map(String::from));
        let kind = if self.at_sea {
            "sea crossing"
        } else if near == other {
            "path"
        } else {
            "road"
        };
        let way = match named {
            Some(name) if self.at_sea => format!("{name}, here a {kind}"),
            Some(name) => name,
            None if near == other => format!("{kind} back to {first}"),
            None => format!("{kind} between {first} and {second}"),
        };

        let mut text = format!("{OPENING}The {}.", way.strip_prefix("The ").unwrap_or(&way));
        text.extend(self.steps.map(|[to_near, to_other]| {
            let unit = if to_near == 1 { "step" } else { "steps" };
            format!(" {to_near} {unit} to {}, {to_other} to {}.", label(near), label(other))
        }));
        let terrain =
            if self.at_sea { Some(SEA.into()) } else { nearest.text("name").filter(|name| !name.is_empty()) };
        text.extend(terrain.map(|terrain| format!(" Terrain: {}.", terrain.replace('_', " "))));
        text.extend(nearest.flag("battle").then(|| format!(" Beware of foes at {}.", label(near))));
        let members = [
            ("name", if self.at_sea { Some(SEA.into()) } else { nearest.get("name") }),
            ("label", Some(format!("{first} ↔ {second} Junction").into())),
            ("act", nearest.get("act")),
            ("text", Some(text.into())),
            ("road", road.cloned()),
            ("junction", Some(true.into())),
            ("generated", Some(true.into())),
        ];
        members.iter().filter_map(|(key, value)| Some((*key, value.as_ref()?))).collect()
    }

    /// The fields that a junction with the `old` ones should take from the `new`, with their values. There are none
    /// unless either signpost tells of steps or of the sea.
    pub fn corrections(self, old: &Fields, new: &Fields) -> Vec<(&'static str, Option<Json>)> {
        let is_stale = old.text("text").filter(|text| text.starts_with(OPENING)).is_some_and(|text| {
            self.steps.is_some()
                || self.at_sea
                || [" step to ", " steps to ", "sea crossing"].iter().any(|words| text.contains(words))
        });
        let keys = ["name", "text"].into_iter().filter(|key| is_stale && old.raw(key) != new.raw(key));
        keys.map(|key| (key, new.get(key))).collect()
    }
}
