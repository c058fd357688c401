//! A layout as row and column classes.

mod moves;

use std::ops::Range;

use mesh_core::{Axis, Cell};

use super::lines::Lines;
use crate::{
    graph::{Constraints, Graph, NodeIndex},
    grid::Rect,
};

/// What a link pays for a cell too few or too many, at first.
const LINK_WEIGHT: i32 = 10;

/// Nodes that tight edges hold on one line. Positions count from the corner of the area.
struct Class {
    axis: Axis,
    at: i32,
    /// Where the search found it.
    start: i32,
    range: [i32; 2],
    /// The classes that cross it at its first and its last node.
    ends: [u32; 2],
    /// For the low and the high side of each node, what lies there.
    sides: Vec<[Beyond; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    Link(u32),
    /// The end of this crossing class.
    End(u32),
}

/// A tight edge, or one stretch of it between the junctions that it has been given.
struct Link {
    /// The classes at its low and its high end.
    ends: [u32; 2],
    /// The class that it runs along.
    along: u32,
    /// The node at the low end of the whole edge.
    vertex: NodeIndex,
    weight: i32,
}

pub(super) struct Classes {
    gap: i32,
    corner: Cell,
    /// The first and last position in the area.
    room: [[i32; 2]; 2],
    classes: Vec<Class>,
    links: Vec<Link>,
    class_of: Vec<[u32; 2]>,
    lines: [Lines; 2],
    /// Each new junction's class, and the node at the low end of its edge.
    junctions: Vec<(NodeIndex, u32)>,
    raised: Vec<u32>,
    /// The classes that may be at fault, as a list and as flags.
    active: Vec<u32>,
    is_active: Vec<bool>,
}

impl Classes {
    /// The classes of a graph that keeps within `area`, unless that has too many cells.
    pub fn new(graph: &Graph, constraints: &Constraints, area: Rect, most_cells: u64) -> Option<Self> {
        let gap = constraints.gap;
        let size = area.max - area.min + Cell::new(gap + 1, gap + 1);
        (size.r as u64 * size.c as u64 <= most_cells).then_some(())?;
        let chains = Axis::ALL.map(|axis| graph.classes(axis, |port| graph.is_tight(port)));
        let chains = || {
            Axis::ALL
                .into_iter()
                .flat_map(|axis| chains[axis as usize].iter().map(move |chain| (axis, chain)))
        };
        let mut class_of = vec![[0; 2]; graph.len()];
        for (class, (axis, chain)) in (0..).zip(chains()) {
            chain.iter().for_each(|vertex| class_of[vertex.index()][axis as usize] = class);
        }
        let (mut links, mut link_at) = (Vec::new(), vec![[0; 4]; graph.len()]);
        for (near, far) in graph.edges().filter(|(near, _)| graph.is_tight(*near)) {
            let axis = near.side().axis();
            let ends = if near.side() == axis.side(1) { [near, far] } else { [far, near] };
            ends.iter()
                .for_each(|end| link_at[end.vertex().index()][end.side() as usize] = links.len() as u32);
            let (vertex, along) = (ends[0].vertex(), class_of[near.vertex().index()][axis.other() as usize]);
            let ends = ends.map(|end| class_of[end.vertex().index()][axis as usize]);
            links.push(Link { ends, along, vertex, weight: LINK_WEIGHT });
        }
        let classes = Vec::from_iter(chains().map(|(axis, chain)| {
            let crossing = |vertex: NodeIndex| class_of[vertex.index()][axis.other() as usize];
            let beyond = |vertex: NodeIndex, side| match graph.is_tight(vertex.port(side)) {
                true => Beyond::Link(link_at[vertex.index()][side as usize]),
                false => Beyond::End(crossing(vertex)),
            };
            let ranges = chain.iter().map(|vertex| constraints.range(&graph[*vertex]));
            let range = ranges.fold([area.min[axis], area.max[axis]], |[low, high], range| {
                [low.max(range.min[axis]), high.min(range.max[axis])]
            });
            Class {
                axis,
                at: graph[chain[0]].cell[axis] - area.min[axis],
                range: range.map(|end| end - area.min[axis]),
                start: graph[chain[0]].cell[axis] - area.min[axis],
                ends: [chain[0], chain[chain.len() - 1]].map(crossing),
                sides: chain
                    .iter()
                    .map(|vertex| [-1, 1].map(|sign| beyond(*vertex, axis.side(sign))))
                    .collect(),
            }
        }));
        let (lines, is_active) =
            (Axis::ALL.map(|axis| Lines::new(size[axis], size[axis.other()])), vec![false; classes.len()]);
        let (junctions, raised, active) = Default::default();
        let mut all = Self {
            gap,
            corner: area.min,
            room: Axis::ALL.map(|axis| [0, area.max[axis] - area.min[axis]]),
            classes,
            links,
            class_of,
            lines,
            junctions,
            raised,
            active,
            is_active,
        };
        (0..all.classes.len() as u32).for_each(|class| all.enter(class, all.span(class)));
        Some(all)
    }

    /// Moves the nodes to where their classes are, and adds the new junctions.
    pub fn write(mut self, graph: &mut Graph) {
        let cell = |classes: [u32; 2]| {
            self.corner + Cell::from_fn(|axis| self.classes[classes[axis as usize] as usize].at)
        };
        for vertex in Vec::from_iter(graph.vertices()) {
            graph[vertex].cell = cell(self.class_of[vertex.index()]);
        }
        // The furthest first, since each goes into the stretch next to the low end.
        self.junctions.sort_by_key(|(_, class)| -self.classes[*class as usize].at);
        for &(vertex, class) in &self.junctions {
            let Class { axis, ends, .. } = self.classes[class as usize];
            let classes = Axis::ALL.map(|each| if each == axis { class } else { ends[0] });
            graph.subdivide(vertex.port(axis.side(1)), cell(classes), axis.side(1));
        }
    }

    /// Hands over the classes that may be at fault, and says whether there are any.
    pub fn take_active(&mut self, active: &mut Vec<u32>) -> bool {
        active.clear();
        std::mem::swap(active, &mut self.active);
        !active.is_empty()
    }

    pub fn decay(&mut self) {
        self.lines.iter_mut().for_each(Lines::decay);
        self.raised.retain(|link| {
            let weight = &mut self.links[*link as usize].weight;
            *weight -= (*weight - LINK_WEIGHT + 3) / 4;
            *weight > LINK_WEIGHT
        });
    }

    #[inline]
    fn at(&self, class: u32) -> i32 {
        self.classes[class as usize].at
    }

    /// The cells of its line that a class holds.
    #[inline]
    fn span(&self, class: u32) -> Range<i32> {
        let [first, last] = self.classes[class as usize].ends;
        self.at(first)..self.at(last) + self.gap + 1
    }

    #[inline]
    fn price(&self, class: u32, span: Range<i32>, holds: bool) -> i32 {
        let Class { axis, at, .. } = self.classes[class as usize];
        self.lines[axis as usize].price(at, span, holds)
    }

    #[inline]
    fn length(&self, link: u32) -> i32 {
        let [low, high] = self.links[link as usize].ends;
        self.at(high) - self.at(low)
    }

    /// The link on one side of a class, if it is too short or too long. Each node has two sides.
    #[inline]
    fn strained(&self, class: u32, side: usize) -> Option<u32> {
        let Beyond::Link(link) = self.classes[class as usize].sides[side / 2][side % 2] else { return None };
        (!(1..=self.gap).contains(&self.length(link))).then_some(link)
    }

    #[inline]
    fn wake(&mut self, class: u32) {
        if !std::mem::replace(&mut self.is_active[class as usize], true) {
            self.active.push(class);
        }
    }

    fn enter(&mut self, class: u32, span: Range<i32>) {
        let (&Class { axis, at, .. }, mut met) = (&self.classes[class as usize], false);
        let Self { lines, active, is_active, .. } = self;
        lines[axis as usize].enter(class, at, span, |holder| {
            met = true;
            active.extend(holder.filter(|holder| !std::mem::replace(&mut is_active[*holder as usize], true)));
        });
        if met {
            self.wake(class);
        }
    }

    fn leave(&mut self, class: u32, span: Range<i32>) {
        let Class { axis, at, .. } = self.classes[class as usize];
        self.lines[axis as usize].leave(class, at, span);
    }
}
