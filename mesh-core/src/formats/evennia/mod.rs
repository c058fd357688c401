//! A file for Evennia's `batchcommands`, which digs the rooms and opens their exits.

#[cfg(feature = "evennia")]
mod batch;
#[cfg(feature = "evennia")]
mod escape;
#[cfg(feature = "evennia")]
mod names;

use super::{
    descriptor::{Descriptor, Signature, Writer, if_feature},
    recognise::first_line,
};
use crate::{Direction, World, model::detail_of};

const HEADING: &str = "# Batch commands for Evennia, from Worldmesh.";

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "an Evennia batch file",
    extensions: &["ev"],
    signature: Signature::Text(|text| first_line(text) == HEADING),
    reader: None,
    writer: Some(Writer {
        create: if_feature!("evennia", |world| Ok(batch::create(world))),
        needs_cells: false,
        numbers_rooms: false,
        omits: Some(omits),
    }),
};

fn omits(world: &World) -> Vec<&'static str> {
    let keys = || world.nodes().flat_map(|(_, node)| node.fields().iter()).map(|(key, _)| key);
    let is_other = |key: &str| {
        let is_exit = world.rules().is_portal(key) || Direction::parse(key).is_some();
        !is_exit && !["label", "text"].contains(&key) && detail_of(key).is_none()
    };
    let is_door = |key: &str| detail_of(key).is_some_and(|(_, detail)| detail != "text");
    let parts = [
        ("the rules", true),
        ("coordinates", world.has_cells()),
        ("every field but the label and the descriptions", keys().any(|key| is_other(&key))),
        ("doors and their keys", keys().any(|key| is_door(&key))),
        (
            "exits to rooms outside this world",
            world.nodes().flat_map(|(id, _)| world.exits(id)).any(|exit| exit.to.is_none()),
        ),
        #[cfg(feature = "evennia")]
        ("the spelling of exits that Evennia would take for something else", names::respells_exits(world)),
    ];
    parts.into_iter().filter_map(|(name, present)| present.then_some(name)).collect()
}
