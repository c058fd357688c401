//! What every layer needs to know: where each node is drawn, and as what.

use rustc_hash::FxHashMap;

use super::{
    exits::Drawn,
    frame,
    geometry::{Point, Rect},
    levels::Levels,
    marks::{Flaw, Marks},
    palette::{Palette, Tint},
    scale::Scale,
    stubs::FarExits,
    text,
};
use crate::{
    Axis, Cell, Geography, Land, NodeId, World,
    views::{self, ColourCodes, Line},
};

/// A world of more nodes is drawn as an overview.
pub const MOST_IN_DETAIL: usize = 5_000;
/// The most characters in a label.
const LONGEST_LABEL: usize = 64;
/// The font size of an ordinary label.
pub const LABEL_SIZE: f64 = 13.0;
/// Sea around the outermost nodes, which also holds their labels.
const SHORE: f64 = 130.0;
/// Nodes that share a cell fan out to these offsets.
const FAN: [Point; 3] = [Point::new(0.0, 0.0), Point::new(7.0, 7.0), Point::new(-7.0, 7.0)];

/// From the most prominent down.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Hub,
    City,
    Place,
    Junction,
}

impl Rank {
    pub fn radius(self) -> f64 {
        [13.0, 10.0, 6.0, 3.0][self as usize]
    }
}

/// A node on the map.
#[derive(Clone, Copy)]
pub struct Spot {
    pub id: NodeId,
    pub at: Point,
    pub rank: Rank,
    pub tint: Tint,
    /// Whether it lies under others of its cell, past the end of the fan.
    pub buried: bool,
}

/// The map's corner is at the origin.
pub struct Scene<'a> {
    pub world: &'a World,
    /// The world that it is a part of, or itself.
    pub whole: &'a World,
    pub codes: ColourCodes,
    pub palette: Palette<'a>,
    pub marks: Marks,
    pub lines: Vec<Line>,
    pub far: FarExits,
    pub levels: Levels,
    pub exits: Drawn,
    pub detailed: bool,
    pub bounds: Rect,
    /// How much to enlarge the title, border and legend, so that they read when the whole map is in view.
    pub zoom: f64,
    /// It has land only if the map is at a true scale.
    geography: Geography,
    scales: [Scale; 2],
    inset: Point,
    ranks: Vec<Rank>,
    spots: Vec<Option<Spot>>,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a World, whole: &'a World, codes: ColourCodes) -> Self {
        let detailed = world.len() <= MOST_IN_DETAIL;
        let ranks = ranks(world, whole.hub().and_then(|hub| world.id(whole[hub].code())));
        let mut lines = views::lines(world);
        let far = if detailed { FarExits::take(world, &mut lines) } else { FarExits::default() };
        let levels = Levels::new(world, &lines);
        let on_grid = |id: NodeId, cell: Cell| (id, levels.cell(world.level_in_play(id), cell));
        let placed = Vec::from_iter(world.nodes().filter_map(|(id, node)| Some(on_grid(id, node.cell()?))));
        let placed = placed.iter().copied();
        let marks = Marks::new(world, whole, detailed);
        let missed_pins = placed
            .clone()
            .filter(|(id, _)| marks.has(*id, Flaw::OffPin))
            .filter_map(|(id, _)| Some(on_grid(id, world[id].pin()?)));
        let corners =
            lines.iter().flat_map(|line| line.corners.iter().map(|corner| on_grid(line.from, *corner)));
        let cells: Vec<Cell> =
            placed.clone().chain(missed_pins).chain(corners).map(|(_, cell)| cell).collect();
        let (labelled, labelled_cells): (Vec<NodeId>, Vec<Cell>) =
            placed.clone().filter(|(id, _)| detailed && ranks[id.index()] != Rank::Junction).unzip();

        let room = label_room(world, &labelled);
        let mut geography = world.geography().unwrap_or_default();
        let true_scales = geography
            .land
            .as_ref()
            .filter(|_| levels.0.is_empty())
            .and_then(|land| true_scales(land, &cells));
        geography.land.take_if(|_| true_scales.is_none());
        let scales = true_scales.unwrap_or_else(|| {
            Axis::ALL.map(|axis| {
                let unit = Scale::unit(axis, &cells, &labelled_cells, room.get(axis));
                Scale::new(axis, &cells, &labelled_cells, unit, room.get(axis))
            })
        });
        let shore = if geography.land.is_some() { 0.0 } else { SHORE };
        let span = Point::from_fn(|axis| scales[axis as usize].span());
        let (size, zoom) = frame::size_and_zoom(span + Point::new(shore, shore) * 2.0);
        let places = world.nodes().filter(|(id, _)| ranks[id.index()] != Rank::Junction);
        let mut scene = Self {
            world,
            whole,
            codes,
            palette: Palette::new(places.map(|(_, node)| node)),
            marks,
            lines,
            far,
            levels,
            exits: Drawn::default(),
            detailed,
            bounds: Rect::spanning(Point::default(), size),
            zoom,
            geography,
            scales,
            inset: Point::from_fn(|axis| ((size - span).get(axis) / 2.0).round()),
            ranks: ranks.clone(),
            spots: vec![None; world.len()],
        };

        let mut crowds = FxHashMap::<Cell, usize>::default();
        for (id, cell) in placed {
            let crowd = crowds.entry(cell).or_default();
            let at = scene.grid_point(cell) + FAN[*crowd % FAN.len()];
            let tint = scene.palette.tint(&world[id]);
            scene.spots[id.index()] =
                Some(Spot { id, at, rank: ranks[id.index()], tint, buried: *crowd >= FAN.len() });
            *crowd += 1;
        }
        scene.exits = Drawn::new(&scene);
        scene
    }

    pub fn scale(&self, axis: Axis) -> &Scale {
        &self.scales[axis as usize]
    }

    pub fn pixel(&self, axis: Axis, line: i32) -> f64 {
        self.inset.get(axis) + self.scale(axis).pixel(line)
    }

    /// Where a cell is drawn, on the level of a node.
    pub fn point(&self, beside: NodeId, cell: Cell) -> Point {
        self.grid_point(self.levels.cell(self.world.level_in_play(beside), cell))
    }

    pub fn grid_point(&self, cell: Cell) -> Point {
        Point::from_fn(|axis| self.pixel(axis, cell[axis]))
    }

    pub fn land(&self) -> Option<&Land> {
        self.geography.land.as_ref()
    }

    /// Where a column and a row fall at a true scale, on the sheet or off it.
    pub fn true_point(&self, [column, row]: [f64; 2]) -> Point {
        Point::from_fn(|axis| {
            let (scale, line) = (self.scale(axis), if axis == Axis::Row { row } else { column });
            let (first, last) = scale.stretches().next().unwrap_or_default();
            self.inset.get(axis) + (line - f64::from(first)) / f64::from(last - first) * scale.span()
        })
    }

    /// Whether a node is a junction on water.
    pub fn is_sea_crossing(&self, id: NodeId) -> bool {
        let is_wet = |(land, cell): (&Land, Cell)| !land.contains(cell);
        self.ranks[id.index()] == Rank::Junction && self.land().zip(self.world[id].cell()).is_some_and(is_wet)
    }

    /// What to write beside a node. On a real map a city goes by its own name.
    pub fn caption(&self, id: NodeId) -> String {
        let name = self.land().and(self.geography.name_of(&self.world[id]));
        name.map_or_else(|| label(self.world, id), |name| text::tidy(name, LONGEST_LABEL))
    }

    /// The number of nodes of a rank, placed or not.
    pub fn count(&self, rank: Rank) -> usize {
        self.ranks.iter().filter(|other| **other == rank).count()
    }

    pub fn spot(&self, id: NodeId) -> Option<Spot> {
        self.spots[id.index()]
    }

    /// The nodes in view.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        self.spots.iter().flatten().copied().filter(|spot| !spot.buried)
    }
}

/// One scale for both axes, over the nodes and some land around them. There is none if they stray far from the land.
fn true_scales(land: &Land, cells: &[Cell]) -> Option<[Scale; 2]> {
    let [first, last] = land.bounds();
    let end = |axis, end: fn(i32, i32) -> i32| cells.iter().map(|cell| cell[axis]).reduce(end);
    let ends = Axis::ALL.map(|axis| end(axis, i32::min).zip(end(axis, i32::max)));
    let ends = [ends[0]?, ends[1]?];
    let side = first.chebyshev(last) as i32;
    let is_near = |cell: &Cell| cell.chebyshev(first).max(cell.chebyshev(last)) as i32 <= 2 * side;
    let margin = side / 16 + 2;
    let ends = ends.map(|(least, most)| [least - margin, most + margin]);
    let unit = Scale::even_unit(ends.iter().map(|[least, most]| most - least).max()?);
    cells.iter().all(is_near).then(|| ends.map(|ends| Scale::even(ends, unit)))
}

/// A node's label, ready to be set.
pub fn label(world: &World, id: NodeId) -> String {
    let label = text::tidy(&world[id].label(), LONGEST_LABEL);
    if label.is_empty() { text::tidy(world[id].code(), LONGEST_LABEL) } else { label }
}

fn ranks(world: &World, hub: Option<NodeId>) -> Vec<Rank> {
    let anchored = world.anchored();
    let ranks = world.nodes().map(|(id, node)| match node.pin() {
        _ if Some(id) == hub => Rank::Hub,
        Some(_) => Rank::City,
        None if (node.is_junction() || node.is_generated()) && !anchored[id.index()] => Rank::Junction,
        None => Rank::Place,
    });
    ranks.collect()
}

/// The distance between places at which most labels fit in the corner between two roads.
fn label_room(world: &World, labelled: &[NodeId]) -> Point {
    let size = |id: &NodeId| {
        let label = label(world, *id);
        let blocks = text::wrappings(&label, 3);
        let block = blocks.iter().find(|block| block.width < 5.5).or(blocks.last())?;
        Some(Point::new(block.width.min(9.0), block.lines.len() as f64 * text::LEADING) * LABEL_SIZE)
    };
    let sizes: Vec<Point> = labelled.iter().filter_map(size).collect();
    Point::from_fn(|axis| {
        let mut extents: Vec<f64> = sizes.iter().map(|size| size.get(axis)).collect();
        extents.sort_by(f64::total_cmp);
        let most = extents.get(extents.len() * 9 / 10).copied().unwrap_or_default();
        (most + Point::new(22.0, 38.0).get(axis)).max(44.0)
    })
}

/// How many nodes a map draws as junctions, whoever made them. It counts the others as places.
pub fn junctions(world: &World) -> usize {
    ranks(world, world.hub()).into_iter().filter(|rank| *rank == Rank::Junction).count()
}
