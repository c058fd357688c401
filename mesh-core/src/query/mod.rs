//! Questions about a world. An answer that serializes is the JSON that the frontends give.

mod around;
mod broken;
mod diff;
mod nodes;
mod open;
mod play;
mod prospect;
mod quests;
mod reach;
mod route;
mod step;
mod zone_map;
mod zones;

pub use around::around;
pub use broken::{BrokenLink, BrokenLinks, Moves, Span};
pub use diff::{Diff, PlaceEdit, PlaceMove, Way, diff};
pub use nodes::{NodeDetail, NodeFilter, NodeRow, SideDetail, get_node, list_nodes};
pub use open::{DEFAULT_OPEN_RADIUS, OpenNode, Openings, find_open};
pub use prospect::{Prospect, prospect};
pub use quests::{QuestFilter, QuestRow, get_quest, list_quests};
pub use reach::{Cluster, Reachability, reachability};
pub use route::{Hop, Route, route, walk};
pub use step::{Step, step, step_toward};
pub use zone_map::{MapZone, ZoneJoin, ZoneMap};
pub use zones::{ZoneRow, list_zones, ways_out};

/// Whether `text` holds `part`, in any case.
fn mentions(text: &str, part: &str) -> bool {
    text.to_lowercase().contains(&part.to_lowercase())
}
