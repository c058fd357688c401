//! A new map, with its levels side by side.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::lattice::{Frame, Lattice, ROOM};
use crate::{
    Exit, NodeId, World,
    formats::{places, ways},
};

/// Every code must be a whole number.
pub fn create(world: &World) -> String {
    let mut xml = String::from(
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<trizbort version=\"1.5.9\">\n\t<info />\n\t<map>\n",
    );
    let lattice = Lattice::roomy(&[]);
    for ((id, node), cell) in world.nodes().zip(places::side_by_side(&places::everyone(world))) {
        let Frame { corner: [x, y], size: [w, h] } =
            lattice.put(Frame { corner: [0.0; 2], size: ROOM }, cell);
        let (code, name, description) =
            (node.code(), escape(&node.label()), escape(&ways::description(node)));
        let start = if world.settings().hub.is_some() && world.hub() == Some(id) {
            " isStartRoom=\"yes\""
        } else {
            ""
        };
        let _ = writeln!(
            xml,
            "\t\t<room id=\"{code}\" name=\"{name}\" x=\"{x}\" y=\"{y}\" w=\"{w}\" h=\"{h}\" description=\"{description}\"{start} />"
        );
    }
    // Lines and rooms share one range of ids.
    let first_id =
        world.nodes().filter_map(|(_, node)| node.code().parse::<u64>().ok()).max().unwrap_or(0) + 1;
    for (Line { ends, two_way }, id) in lines(world).into_iter().zip(first_id..) {
        let _ = write!(xml, "\t\t<line id=\"{id}\"{}", if two_way { "" } else { " flow=\"oneWay\"" });
        for ((_, key), name) in ends.iter().zip(["startText", "endText"]).take(1 + usize::from(two_way)) {
            if port(key) != key.to_lowercase() {
                let _ = write!(xml, " {name}=\"{}\"", ways::word(key));
            }
        }
        xml += ">\n";
        for (index, (room, key)) in ends.iter().enumerate() {
            let _ = writeln!(
                xml,
                "\t\t\t<dock index=\"{index}\" id=\"{}\" port=\"{}\" />",
                world[*room].code(),
                port(key)
            );
        }
        xml += "\t\t</line>\n";
    }
    xml + "\t</map>\n\t<settings />\n</trizbort>\n"
}

struct Line {
    ends: [(NodeId, &'static str); 2],
    two_way: bool,
}

/// Exits that lead straight back to each other are paired first, and then any that lead back at all.
fn lines(world: &World) -> Vec<Line> {
    let exits = |id| {
        world.exits(id).filter_map(|Exit { key, to, .. }| {
            Some((ways::of_word(&key).filter(|known| key == *known)?, to?))
        })
    };
    let (mut lines, mut drawn) = (Vec::new(), FxHashSet::default());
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

/// XML cannot hold most control characters, even as references.
fn escape(text: &str) -> String {
    text.chars().fold(String::new(), |mut xml, c| {
        match c {
            '&' | '<' | '>' | '"' | '\n' | '\r' | '\t' => _ = write!(xml, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('\u{fffd}'),
            _ => xml.push(c),
        }
        xml
    })
}
