//! New rooms and lines, and a new map with its levels side by side.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::{
    lattice::{Frame, Lattice, ROOM},
    line::{self, CAPTIONS},
    xml::escape,
};
use crate::{
    Cell, Exit, NodeId, Side, World,
    formats::{places, ways},
};

/// A room, and the key of its exit.
pub(super) type End = (NodeId, &'static str);

/// Where a world's rooms are drawn.
pub(super) struct Canvas<'a> {
    pub world: &'a World,
    pub lattice: Lattice,
    /// Each node's cell, with the levels side by side.
    pub cells: Vec<Cell>,
}

/// Every code must be a whole number.
pub fn create(world: &World) -> String {
    let canvas =
        Canvas { world, lattice: Lattice::roomy(&[]), cells: places::side_by_side(&places::everyone(world)) };
    let frame =
        |id: NodeId| canvas.lattice.put(Frame { corner: [0.0; 2], size: ROOM }, canvas.cells[id.index()]);
    let rooms = world.nodes().map(|(id, _)| room(world, id, frame(id), None));
    // Lines and rooms share one range of ids.
    let first_id =
        world.nodes().filter_map(|(_, node)| node.code().parse::<u64>().ok()).max().unwrap_or(0) + 1;
    let elements = String::from_iter(
        rooms.chain(canvas.new_lines(FxHashSet::default(), first_id)).map(|element| format!("\n{element}")),
    );
    let start =
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<trizbort version=\"1.5.9\">\n\t<info />\n\t<map>";
    format!("{start}{}\n\t</map>\n\t<settings />\n</trizbort>\n", elements.replace('\n', "\n\t\t"))
}

pub(super) fn room(
    world: &World,
    id: NodeId,
    Frame { corner: [x, y], size: [w, h] }: Frame,
    region: Option<&str>,
) -> String {
    let node = &world[id];
    let (code, name, description) = (node.code(), escape(&node.label()), escape(&ways::field(node, "text")));
    let region = region.map(|region| format!(" region=\"{}\"", escape(region))).unwrap_or_default();
    let start = if world.settings().hub.as_ref() == Some(code) { " isStartRoom=\"yes\"" } else { "" };
    format!(
        "<room id=\"{code}\" name=\"{name}\" x=\"{x}\" y=\"{y}\" w=\"{w}\" h=\"{h}\"{region} description=\"{description}\"{start} />"
    )
}

impl Canvas<'_> {
    /// The corners that an exit lists, as they are drawn.
    pub fn corners(&self, (id, key): End) -> Vec<Cell> {
        let node = &self.world[id];
        let aside = self.cells[id.index()] - node.cell().unwrap_or_default();
        Side::parse(key)
            .map_or(&[][..], |side| node.bends(side))
            .iter()
            .map(|corner| *corner + aside)
            .collect()
    }

    pub fn points(&self, end: End) -> Vec<[f64; 2]> {
        self.corners(end).into_iter().map(|corner| self.lattice.centre(corner)).collect()
    }

    /// A line for each exit that is not `drawn`.
    pub fn new_lines(&self, drawn: FxHashSet<End>, first_id: u64) -> impl Iterator<Item = String> {
        lines(self.world, drawn).into_iter().zip(first_id..).map(|(Line { mut ends, two_way }, id)| {
            // The corners are read as those of the first end.
            if two_way && self.corners(ends[0]).is_empty() && !self.corners(ends[1]).is_empty() {
                ends.reverse();
            }
            let ways = &ends[..1 + usize::from(two_way)];
            let details = Vec::from_iter(ways.iter().map(|(room, key)| ways::detail(self.world, *room, key)));
            let text = details.iter().map(|detail| detail.text.as_str()).find(|text| !text.is_empty());
            let captions = ways
                .iter()
                .zip(CAPTIONS)
                .map(|((_, key), name)| (name, (port(key) != key.to_lowercase()).then(|| ways::word(key))));
            let attributes = [("description", text), ("flow", (!two_way).then_some("oneWay"))].into_iter();
            let attributes = attributes
                .chain(line::door_attributes(details.iter().find_map(|detail| detail.door)))
                .chain(captions);
            let mut xml = format!("<line id=\"{id}\"");
            for (name, value) in attributes.filter_map(|(name, value)| Some((name, value?))) {
                let _ = write!(xml, " {name}=\"{}\"", escape(value));
            }
            let ports = ends.map(|(_, key)| port(key));
            let docks = [0, 1].map(|end| (self.world[ends[end].0].code().as_str(), ports[end].as_str()));
            format!("{xml}>\n\t{}\n</line>", line::vertices(docks, &self.points(ends[0])).join("\n\t"))
        })
    }
}

struct Line {
    ends: [End; 2],
    two_way: bool,
}

/// Exits that lead straight back to each other are paired first, and then any that lead back at all.
fn lines(world: &World, mut drawn: FxHashSet<End>) -> Vec<Line> {
    let exits = |id| {
        world.exits(id).filter_map(|Exit { key, to, .. }| {
            Some((ways::of_word(&key).filter(|known| key == *known)?, to?))
        })
    };
    let mut lines = Vec::new();
    for only_straight in [true, false] {
        for (from, key, to) in world.nodes().flat_map(|(id, _)| exits(id).map(move |(key, to)| (id, key, to)))
        {
            let opposite = ways::opposite(key).unwrap_or(key);
            let fits = |back: &'static str| {
                (to, back) != (from, key)
                    && !drawn.contains(&(to, back))
                    && (back == opposite || !only_straight)
            };
            let back = exits(to).find(|(back, target)| *target == from && fits(back)).map(|(back, _)| back);
            if (back.is_some() || !only_straight) && drawn.insert((from, key)) {
                drawn.extend(back.map(|back| (to, back)));
                lines.push(Line {
                    ends: [(from, key), (to, back.unwrap_or(opposite))],
                    two_way: back.is_some(),
                });
            }
        }
    }
    lines
}

/// The ways that have no port of their own take one beside the middle of a side.
fn port(key: &str) -> String {
    match key {
        "U" => "nne".into(),
        "D" => "ssw".into(),
        "IN" => "ese".into(),
        "OUT" => "wnw".into(),
        compass => compass.to_lowercase(),
    }
}
