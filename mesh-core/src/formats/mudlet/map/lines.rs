//! Bends as custom lines.
//!
//! Mudlet draws a custom line from its room through its points, so a link's line is its corners and then its
//! target. The way back would still be drawn straight, so it gets a line to the nearest corner, under the other.

use serde_json::{Value, json};

use crate::{Cell, NodeId, Side, World, formats::ways};

/// The points of the custom line that an exit needs. There are none if it needs no such line.
pub(super) fn points(world: &World, id: NodeId, key: &str) -> Vec<Cell> {
    let Some(side) = Side::parse(key) else { return Vec::new() };
    let mut points = ways::corners(world, id, side);
    match world[id].target(side).and_then(|target| world[target].cell()) {
        Some(end) if !world[id].bends(side).is_empty() => points.push(end),
        Some(_) => points.truncate(1),
        None => points.clear(),
    }
    points
}

/// Gives an exit these points, and keeps the colour and style of a line that it has.
pub(super) fn draw(exit: &mut Value, points: &[Cell], shift: i32) {
    let Some(exit) = exit.as_object_mut() else { return };
    if points.is_empty() {
        exit.remove("customLine");
        return;
    }
    let line = exit.entry("customLine").or_insert(Value::Null);
    if !line.is_object() {
        *line = json!({"color24RGB": [192, 192, 192], "endsInArrow": false});
    }
    line["coordinates"] =
        points.iter().map(|point| json!([point.c.saturating_sub(shift), -point.r])).collect();
}

/// The corners of a custom line that runs along rows and columns from one cell to another.
pub(super) fn corners(from: Cell, side: Side, mut points: Vec<Cell>, to: Cell) -> Option<Vec<Cell>> {
    let path = [&[from], &points[..]].concat();
    let square = path.windows(2).all(|step| (step[0].r == step[1].r) != (step[0].c == step[1].c));
    (square && side.along(*points.first()? - from) > 0 && points.pop()? == to).then_some(points)
}
