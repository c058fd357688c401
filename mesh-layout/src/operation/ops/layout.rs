//! `layout`: the solver's cells for the nodes that there are, without the junctions that it would add.

use mesh_core::{Cell, Fields, NodeId};
use rayon::prelude::*;

use crate::{
    grid::{Rect, Shelves},
    operation::{
        PlanError,
        piece::{Piece, members, parts},
        planner::{Planned, Planner},
        request::{Request, request},
        site::Site,
    },
    repair::{options::RepairOptions, progress::Observer},
};

request! {
    /// Solves coordinates only, and sets out the parts that no link joins below the main one.
    Layout {}
}

impl Request for Layout {
    fn title(&self) -> String {
        "layout".into()
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        if planner.is_declared() {
            return planner.solve(&RepairOptions::new().fresh(true));
        }
        planner.edit(|site| layout(site, planner.observer))
    }
}

fn layout(site: &mut Site, observer: Observer) -> Result<(), PlanError> {
    let world = site.draft.world();
    let is_held =
        |part: &Vec<NodeId>| part.iter().any(|id| world[*id].pin().is_some() || world.hub() == Some(*id));
    let (held, mut loose): (Vec<_>, Vec<_>) = members(&parts(world)).into_iter().partition(is_held);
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
    let extents = loose.iter().map(|piece| (piece.extent(), space));
    let mut shelves = Shelves::below(Some(extent), space, Rect::sized(world.rules().size), extents);
    put(site, &main, Cell::default());
    loose.iter().for_each(|piece| put(site, piece, shelves.put(piece.extent(), space)));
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
