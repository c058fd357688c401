//! Where a map's rooms stand, and moving them.

mod create;
mod lattice;
mod read;

use std::ops::Range;

pub(super) use create::create;

use self::lattice::{Frame, Lattice};
use crate::{
    Cell, World,
    formats::{
        Format,
        foreign::Spans,
        places::{Place, side_by_side},
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

/// The rooms, in the order of the world's nodes.
#[derive(Debug)]
pub(super) struct Trizbort {
    frames: Vec<Frame>,
    /// The values of each room's `x` and `y`.
    spans: Vec<[Range<usize>; 2]>,
}

impl Spans for Trizbort {
    const FORMAT: Format = Format::Trizbort;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet)
    }

    /// Only the rooms that move are touched, unless the others would then be read on other cells or lie under
    /// them. Then all are set out evenly.
    fn write(&self, _: &Text, old: &World, new: &World) -> Edits {
        let (was, is): (Vec<Cell>, Vec<Place>) = old
            .nodes()
            .map(|(_, node)| {
                let cell = node.cell().unwrap_or_default();
                let place = new.id(node.code()).and_then(|id| Place::of(&new[id]));
                (cell, place.unwrap_or(Place { r: cell.r, c: cell.c, z: 0 }))
            })
            .unzip();
        let is = side_by_side(&is);
        let moved = Vec::from_iter((0..is.len()).filter(|room| was[*room] != is[*room]));
        let lattice = Lattice::of(&self.frames);
        let mut frames = self.frames.clone();
        moved.iter().for_each(|&room| frames[room] = lattice.put(frames[room], is[room]));
        let read_back = Lattice::of(&frames);
        let covers = |&room: &usize| {
            (0..is.len()).any(|other| is[other] != is[room] && frames[other].overlaps(frames[room]))
        };
        if frames.iter().zip(&is).any(|(frame, cell)| read_back.cell(*frame) != *cell)
            || moved.iter().any(covers)
        {
            let roomy = Lattice::roomy(&frames);
            frames.iter_mut().zip(&is).for_each(|(frame, cell)| *frame = roomy.put(*frame, *cell));
        }
        let rooms = self.frames.iter().zip(frames).zip(&self.spans);
        let axes = rooms.flat_map(|((old, new), spans)| {
            (0..2).map(move |axis| (old.corner[axis], new.corner[axis], spans[axis].clone()))
        });
        axes.filter(|(old, new, _)| old != new).map(|(_, new, span)| (span, new.to_string())).collect()
    }
}
