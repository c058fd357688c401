//! The layer of tiles. A cell is two tiles from the next, so that a road shows between neighbours.

use super::tileset::{FALLING, RISING, Tile, arm};
use crate::{
    Axis, Cell, NodeId, Side, World,
    formats::{
        WriteError,
        places::{self, Place},
    },
    limits,
    views::{self, Line, palette::Palette},
};

pub(super) struct Layer {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub tiles: Vec<Tile>,
    /// The row and column of each node's tile.
    pub rooms: Vec<Cell>,
}

impl Layer {
    pub fn new(world: &World) -> Result<Self, WriteError> {
        let lines = views::lines(world);
        let mut places = places::everyone(world);
        for line in &lines {
            let z = places[line.from.index()].z;
            places.extend(line.corners.iter().map(|&Cell { r, c }| Place { r, c, z }));
        }
        let cells = places::side_by_side(&places);
        let along = |axis: Axis| cells.iter().map(move |cell| cell[axis]);
        let first = Cell::from_fn(|axis| along(axis).min().unwrap_or_default());
        let tiles = |axis| 2 * u64::from(along(axis).max().unwrap_or_default().abs_diff(first[axis])) + 3;
        let (width, height) = (tiles(Axis::Col), tiles(Axis::Row));
        if width.saturating_mul(height) > limits::MAX_TILES as u64 {
            return Err(WriteError::TooManyTiles { width, height });
        }
        let mut on_layer = cells.iter().map(|cell| Cell::from_fn(|axis| 2 * (cell[axis] - first[axis]) + 1));
        let (width, height) = (width as usize, height as usize);
        let rooms = on_layer.by_ref().take(world.len()).collect();
        let mut layer = Self { width, height, tiles: vec![Tile::Road(0); width * height], rooms };

        for line in &lines {
            let corners = Vec::from_iter(on_layer.by_ref().take(line.corners.len()));
            layer.lay_line(line, &corners);
        }
        for portal in world.portals().iter().filter(|portal| world[portal.from].cell().is_some()) {
            if places[portal.from.index()].z == places[portal.to.index()].z {
                layer.lay_diagonal(portal.from, &portal.key, portal.to);
            }
        }
        let palette = Palette::new(world.nodes().map(|(_, node)| node));
        for (id, node) in world.nodes().filter(|(_, node)| !node.is_generated()) {
            *layer.tile(layer.rooms[id.index()]) = Tile::Room(palette.tint(node));
        }
        Ok(layer)
    }

    fn tile(&mut self, at: Cell) -> &mut Tile {
        &mut self.tiles[at.r as usize * self.width + at.c as usize]
    }

    fn add_arm(&mut self, at: Cell, arm: u8) {
        if let Tile::Road(arms) = self.tile(at) {
            *arms |= arm;
        }
    }

    fn lay_line(&mut self, line: &Line, corners: &[Cell]) {
        let Some(to) = line.to.filter(|_| line.state == views::LineState::Sound) else { return };
        let (mut at, target) = (self.rooms[line.from.index()], self.rooms[to.index()]);
        for &end in corners.iter().chain([&target]) {
            while let Some(side) = Side::towards(end - at) {
                self.add_arm(at, arm(side));
                at = at + side.offset(1);
                self.add_arm(at, arm(side.opposite()));
            }
        }
    }

    /// A portal has a road only if its target lies exactly on the diagonal that it names.
    fn lay_diagonal(&mut self, from: NodeId, key: &str, to: NodeId) {
        let Some(step) = views::diagonal_step(key) else { return };
        let (from, to) = (self.rooms[from.index()], self.rooms[to.index()]);
        let ahead = |steps: i32| from + Cell::from_fn(|axis| step[axis] * steps);
        let length = from.chebyshev(to) as i32;
        if ahead(length) == to {
            let arm = if step.r == step.c { FALLING } else { RISING };
            (1..length).for_each(|steps| self.add_arm(ahead(steps), arm));
        }
    }
}
