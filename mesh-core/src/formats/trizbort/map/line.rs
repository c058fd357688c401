//! A line between two rooms, and the exits that it stands for.

use std::collections::BTreeMap;

use roxmltree::Node as Element;

use super::{
    lattice::Lattice,
    xml::{escape, is_yes},
};
use crate::{Cell, Direction, Door, ExitDetail, formats::ways};

pub(super) const CAPTIONS: [&str; 2] = ["startText", "endText"];

/// A room's id, and its port.
pub(super) type Dock<'a> = (&'a str, &'a str);

pub(super) struct Line<'a, 'i> {
    pub element: Element<'a, 'i>,
    /// Its docks and its points, in order.
    pub vertices: Vec<Element<'a, 'i>>,
    pub ends: [Dock<'a>; 2],
}

impl<'a, 'i> Line<'a, 'i> {
    /// There is none if an end is loose, or both are at one port.
    pub fn of(element: Element<'a, 'i>) -> Option<Self> {
        let mut vertices = Vec::from_iter(
            element.children().filter(|child| child.has_tag_name("dock") || child.has_tag_name("point")),
        );
        vertices.sort_by_key(|vertex| vertex.attribute("index").and_then(|index| index.parse::<u32>().ok()));
        let dock = |vertex: &Element<'a, 'i>| {
            Some((vertex.attribute("id")?, vertex.attribute("port").unwrap_or_default()))
        };
        let ends = [dock(vertices.first()?)?, dock(vertices.last()?)?];
        (ends[0] != ends[1]).then_some(Self { element, vertices, ends })
    }

    /// How many of its ends have an exit.
    pub fn ways(&self) -> usize {
        if self.element.attribute("flow") == Some("oneWay") { 1 } else { 2 }
    }

    /// The key of the exit at an end, and whether its port is the middle one of its side.
    pub fn key(&self, end: usize, words: &BTreeMap<String, Direction>) -> Option<(&'static str, bool)> {
        let (port, caption) =
            (self.ends[end].1, self.element.attribute(CAPTIONS[end]).unwrap_or_default().trim());
        let portless = || ways::of_word(caption).filter(|key| ["U", "D", "IN", "OUT"].contains(key));
        match words.get(caption).map(|way| way.key()).or_else(portless) {
            Some(key) => Some((key, true)),
            None if port == "ctr" => Some(("portal", false)),
            None if port.len() == 3 => Some((ways::of_word(port.get(..1)?)?, false)),
            None => Some((ways::of_word(port)?, true)),
        }
    }

    pub fn detail(&self) -> ExitDetail {
        let is = |name| is_yes(self.element, name);
        let state = if is("locked") {
            Door::Locked
        } else if is("open") {
            Door::Open
        } else {
            Door::Closed
        };
        ExitDetail {
            door: is("door").then_some(state),
            key: None,
            text: self.element.attribute("description").unwrap_or_default().into(),
        }
    }

    /// The cells of its points.
    pub fn corners(&self, lattice: &Lattice) -> Option<Vec<Cell>> {
        let axis = |point: &Element<'_, '_>, name| {
            point.attribute(name)?.trim().parse().ok().filter(|pixels: &f64| pixels.abs() < 1e8)
        };
        let points = self.vertices[1..self.vertices.len() - 1].iter();
        points.map(|point| Some(lattice.cell_at([axis(point, "x")?, axis(point, "y")?]))).collect()
    }
}

/// The attributes that say that a line has this door. It has none of them without one.
pub(super) fn door_attributes(door: Option<Door>) -> [(&'static str, Option<&'static str>); 5] {
    let is_locked = door == Some(Door::Locked);
    [
        ("door", true),
        ("lockable", is_locked),
        ("locked", is_locked),
        ("open", door == Some(Door::Open)),
        ("openable", true),
    ]
    .map(|(name, holds)| (name, door.map(|_| if holds { "yes" } else { "no" })))
}

/// The elements within a line, each on a line of its own.
pub(super) fn vertices([start, end]: [Dock<'_>; 2], points: &[[f64; 2]]) -> Vec<String> {
    let dock = |index: usize, (id, port): Dock<'_>| {
        format!("<dock index=\"{index}\" id=\"{}\" port=\"{}\" />", escape(id), escape(port))
    };
    let points = points
        .iter()
        .zip(1..)
        .map(|([x, y], index)| format!("<point index=\"{index}\" x=\"{x}\" y=\"{y}\" />"));
    let mut all = Vec::from_iter([dock(0, start)].into_iter().chain(points));
    all.push(dock(all.len(), end));
    all
}
