//! Coordinates only: the solver's cells for the nodes that there are, without the junctions that it would add.

use mesh_core::{Cell, Fields, NodeId};
use rayon::prelude::*;

use super::piece::{Piece, Split};
use crate::{
    operation::{OperationError, site::Site},
    repair::progress::Observer,
};

pub(crate) fn layout(site: &mut Site, observer: Observer) -> Result<(), OperationError> {
    let world = site.draft.world();
    let is_held =
        |part: &Vec<NodeId>| part.iter().any(|id| world[*id].pin().is_some() || world.hub() == Some(*id));
    let (held, mut loose): (Vec<_>, Vec<_>) = Split::of(world).parts.into_iter().partition(is_held);
    let mut main = held.concat();
    main.sort_unstable();
    loose.sort_by_key(|part| std::cmp::Reverse(part.len()));

    // Without its fields a junction is a place, which the solver keeps.
    let bare = |id| {
        let mut record = world.record(id);
        record.fields = Fields::default();
        record
    };
    let anchored = &vec![false; world.len()][..];
    let solve = |members: &[NodeId], held| Piece::solve(world, members, bare, (anchored, held), observer);
    let main = solve(&main, true)?;
    let loose: Vec<Piece> = loose.par_iter().map(|part| solve(part, false)).collect::<Result<_, _>>()?;

    let (extent, space) = (main.extent(), site.gap + 1);
    let size = |piece: &Piece| piece.extent().max - piece.extent().min + Cell::new(space, space);
    let area: f64 = loose.iter().map(size).map(|size| f64::from(size.r) * f64::from(size.c)).sum();
    let last = (extent.max.c).max(extent.min.c + area.sqrt().min(1e8) as i32);
    let last = world.rules().size.map_or(last, |size| last.min(size as i32 - 1));
    put(site, &main, Cell::default());
    let (mut corner, mut next_row) = (Cell::new(extent.max.r + space, extent.min.c), 0);
    for piece in &loose {
        if corner.c > extent.min.c && corner.c + size(piece).c - space > last {
            corner = Cell::new(next_row, extent.min.c);
        }
        put(site, piece, corner - piece.extent().min);
        let bottom = (corner.r + size(piece).r).min(i32::MAX / 4);
        next_row = if corner.c == extent.min.c { bottom } else { next_row.max(bottom) };
        corner.c += size(piece).c;
    }
    if !loose.is_empty() {
        site.note(format!(
            "Parts that no link joins to the hub, set out from row {}: {}.",
            extent.max.r + space,
            loose.len()
        ));
    }
    Ok(())
}

fn put(site: &mut Site, piece: &Piece, offset: Cell) {
    for id in &piece.members {
        let cell = piece.solved.id(site.draft.code(*id)).map(|own| piece.cell(own) + offset);
        if cell != site.draft.cell(*id) {
            site.draft.edit(*id, |record| record.cell = cell);
        }
    }
}
