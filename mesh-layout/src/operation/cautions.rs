//! What a builder should know of an edit to a game's own files.

use mesh_core::{Change, ExitDetail, World};

/// `next` is the world after the changes.
pub(super) fn cautions(world: &World, changes: &[Change], next: &World) -> Vec<String> {
    if world.nodes().next().and_then(|(id, _)| world.filed_zone(id)).is_none_or(|zone| !zone.has_resets) {
        return Vec::new();
    }
    let of_changes =
        changes.iter().filter_map(|change| inherited(world, change).or_else(|| unseen_zones(world, change)));
    of_changes.chain(first_diagonal(world, next)).collect()
}

/// An exit that was cut keeps its door and its description, and a new one on that side takes them over.
fn inherited(world: &World, change: &Change) -> Option<String> {
    let (node, exit) = match change {
        Change::Link { node, side, from: None, to: Some(_) } => (node, side.letter()),
        Change::Field { node, key, from: None, to: Some(_) } if world.rules().is_portal(key) => {
            (node, &**key)
        }
        _ => return None,
    };
    (ExitDetail::of(world[world.id(node)?].fields(), exit) != ExitDetail::default()).then(|| {
        format!("The new exit has the door or the description that {node} had on that side: see {exit}.door and {exit}.text.")
    })
}

fn unseen_zones(world: &World, change: &Change) -> Option<String> {
    let room = change.node().filter(|_| matches!(change, Change::Remove(_) | Change::Rename { .. }))?;
    let has_neighbours = world.nodes().any(|(id, _)| world.exits(id).any(|exit| exit.to.is_none()));
    (has_neighbours && world.zones().len() == 1)
        .then(|| format!("Only this zone was opened, so any exit to {room} from another is left as it is. Open their folder to change those too."))
}

/// A warning about a MUD's first diagonal, since nothing in its files shows how the server numbers them.
fn first_diagonal(world: &World, next: &World) -> Option<String> {
    let has_diagonal = |world: &World| {
        world.portals().iter().any(|portal| {
            ["NE", "NW", "SE", "SW"].contains(&portal.key.as_str())
                && world.filed_zone(portal.from).is_some_and(|zone| zone.has_resets)
        })
    };
    let note = "This is the first diagonal here, so it gets the format's usual number. If the server has no diagonals or numbers them otherwise, undo this, or first set the rule `directions`.";
    (world.rules().directions.is_empty() && has_diagonal(next) && !has_diagonal(world)).then(|| note.into())
}
