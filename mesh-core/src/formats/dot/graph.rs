//! Writing a world as a graph.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::{
    Cell, World,
    formats::{places, ways},
};

/// The exits that Graphviz has a port for.
const PORTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/// The points between neighbouring cells, across and down.
const PITCH: [i64; 2] = [180, 108];

pub(super) fn create(world: &World) -> String {
    let mut dot = String::from("digraph world {\n  node [shape=box];\n");
    // `neato -n` draws nothing unless every node has a position.
    let cells = places::side_by_side(&places::everyone(world));
    for ((id, node), cell) in world.nodes().zip(&cells) {
        let _ = write!(
            dot,
            "  {} [label={}, {}",
            quoted(node.code()),
            quoted(&node.label()),
            position(*cell, [0, 0])
        );
        dot += if world.hub() == Some(id) { ", peripheries=2];\n" } else { "];\n" };
    }
    let mut outside = FxHashSet::default();
    for ((id, node), cell) in world.nodes().zip(&cells) {
        for exit in world.exits(id) {
            if exit.to.is_none() && outside.insert(exit.code.clone()) {
                let _ = writeln!(
                    dot,
                    "  {} [shape=plaintext, {}];",
                    quoted(&exit.code),
                    position(*cell, halves(&exit.key))
                );
            }
            let _ = write!(dot, "  {} -> {} [", quoted(node.code()), quoted(&exit.code));
            // Labels take most of Graphviz's time, and the corner or side that an edge leaves by says as much.
            let _ = match PORTS.contains(&&*exit.key) {
                true => writeln!(dot, "tailport={}];", exit.key.to_lowercase()),
                false => writeln!(dot, "label={}, style=dashed];", quoted(ways::word(&exit.key))),
            };
        }
    }
    dot + "}\n"
}

/// The attribute for a cell, moved by so many half cells east and north.
fn position(cell: Cell, [east, north]: [i64; 2]) -> String {
    let [x, y] = [i64::from(cell.c) * 2 + east, north - i64::from(cell.r) * 2];
    format!("pos=\"{},{}\"", x * PITCH[0] / 2, y * PITCH[1] / 2)
}

/// Where a room outside the world stands, in half cells from the first room that leads to it.
fn halves(key: &str) -> [i64; 2] {
    match key {
        "N" => [0, 1],
        "E" => [1, 0],
        "S" => [0, -1],
        "W" => [-1, 0],
        "NW" => [-1, 1],
        "SE" => [1, -1],
        "SW" | "D" => [-1, -1],
        _ => [1, 1],
    }
}

/// Graphviz reads both backslashes and HTML entities in a label.
fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n");
    format!("\"{}\"", text.replace(char::is_control, " "))
}
