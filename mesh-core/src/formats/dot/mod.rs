//! Graphviz. `dot` arranges the rooms itself, and `neato -n` draws them where the world has them.

#[cfg(feature = "dot")]
mod graph;

use super::{
    descriptor::{Descriptor, Signature, Writer, if_feature},
    recognise::first_word,
};
use crate::{Side, World};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a Graphviz graph",
    extensions: &["dot", "gv"],
    signature: Signature::Text(|text| first_word(text) == "digraph"),
    reader: None,
    writer: Some(Writer {
        create: if_feature!("dot", |world| Ok(graph::create(world))),
        needs_cells: true,
        numbers_rooms: false,
        omits: Some(omits),
    }),
};

fn omits(world: &World) -> Vec<&'static str> {
    let nodes = || world.nodes().map(|(_, node)| node);
    let has_fields = nodes()
        .flat_map(|node| node.fields().iter())
        .any(|(key, _)| key != "label" && !world.rules().is_portal(&key));
    let has_bends = nodes().any(|node| Side::ALL.into_iter().any(|side| !node.bends(side).is_empty()));
    [Some("the rules"), has_fields.then_some("every field but the label"), has_bends.then_some("bends")]
        .into_iter()
        .flatten()
        .collect()
}
