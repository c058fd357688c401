//! Bends as custom lines.
//!
//! Mudlet draws a custom line from its room through its points, so a link's line is its corners and then its
//! target. The way back would still be drawn straight, so it gets a line to the nearest corner, under the other.

use serde_json::{Value, json};

use crate::{Cell, NodeId, Side, World, formats::ways};

/// The points of the custom line that an exit needs. There are none if it needs no such line.
pub(super) fn points(world: &World, id: NodeId, key: &str) -> Vec<Cell> {
    let is_near = |side: &Side| world[id].target(*side).is_some_and(|to| world.plane(to) == world.plane(id));
    let Some(side) = Side::parse(key).filter(is_near) else { return Vec::new() };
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

/// Lets a line that was drawn by hand follow its target, if it ends within a cell of where that stood.
pub(super) fn follow(exit: &mut Value, [from, to]: [Cell; 2], shift: i32) {
    let points = exit.pointer_mut("/customLine/coordinates").and_then(Value::as_array_mut);
    let Some(last) = points.and_then(|points| points.last_mut()) else { return };
    let [from, to] = [from, to].map(|cell| [cell.c.saturating_sub(shift), -cell.r]);
    let is_at =
        |axis: usize| last[axis].as_f64().is_some_and(|own| (own - f64::from(from[axis])).abs() < 1.0);
    if is_at(0) && is_at(1) {
        *last = json!(to);
    }
}

/// The corners of a custom line that runs along rows and columns from one cell to another.
pub(super) fn corners(from: Cell, side: Side, mut points: Vec<Cell>, to: Cell) -> Option<Vec<Cell>> {
    (points.pop()? == to && ways::is_square(from, side, &points, to)).then_some(points)
}
