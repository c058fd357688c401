//! Maps for a terminal, as lines of text that carry an ink and no escape code.

mod draw;
mod paper;
mod regions;

use serde::{Deserialize, Serialize};

use crate::{
    Cell, Code, NodeId, World,
    edit::{self, EditError},
    query,
};
pub use regions::Region;

/// The width of a [`chart`] where no terminal gives one.
pub const DEFAULT_CHART_WIDTH: usize = 100;
/// How many cells a district reaches from its centre, unless told otherwise.
const DISTRICT: u32 = 25;

/// What a chart shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    /// Every placed node.
    #[default]
    Whole,
    /// A table of the world in 6×6 regions: rows A to F from the north, and columns 1 to 6 from the west.
    Regions,
    /// One of those, such as `B2`.
    Region(String),
    /// What lies within two `maxGap`s of a node.
    City(Code),
    /// What lies within this many cells of a node, or else 25.
    District(Code, Option<u32>),
    /// The shortest walk from one node to another.
    Route(Code, Code),
}

/// A map in text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Chart {
    /// The north-west and south-east corners of what it shows, unless no node there is placed.
    pub bounds: Option<[Cell; 2]>,
    /// Its lines, with their legend. None is wider than was asked, and none holds a control character.
    pub lines: Vec<Vec<Span>>,
    /// For [`View::Regions`], the regions row by row.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<Region>,
}

/// A stretch of a line in one ink.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Span {
    /// What it stands for.
    pub ink: Ink,
    /// Its text.
    pub text: String,
}

/// What a mark stands for. Shapes tell these apart too, so colour is optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ink {
    /// Frames, captions and empty space.
    Frame,
    /// Sound links and junctions.
    Road,
    /// Broken links and phantoms.
    Fault,
    /// What the player cannot get to.
    Unreachable,
    /// A place.
    Place,
    /// The hub, or a pinned place.
    City,
    /// The node or the route that was asked for.
    Focus,
    /// The sea, in a world that has land.
    Sea,
}

/// Draws a view, at most `width` characters wide. A width under 40 counts as 40, and one over 1,000 as 1,000.
///
/// # Errors
/// If the view names no region, or a node that does not exist or has no cell.
pub fn chart(world: &World, view: &View, width: usize) -> Result<Chart, EditError> {
    let width = width.clamp(40, 1_000);
    let everywhere = bounds(world, world.nodes().map(|(id, _)| id));
    let around = |code: &Code, radius: u32| {
        let id = edit::find(world, code)?;
        let centre = world[id].cell().ok_or_else(|| EditError::Unplaced(code.clone()))?;
        let near = world
            .nodes()
            .filter(|(_, node)| node.cell().is_some_and(|cell| cell.chebyshev(centre) <= radius));
        Ok::<_, EditError>((bounds(world, near.map(|(id, _)| id)), vec![id]))
    };
    let (window, focus) = match view {
        View::Whole => (everywhere, Vec::new()),
        View::Regions => return Ok(regions::table(world, everywhere, width)),
        View::Region(name) => {
            (bounds(world, regions::members(world, everywhere, name)?.into_iter()), Vec::new())
        }
        View::City(code) => around(code, 2 * world.rules().max_gap)?,
        View::District(code, radius) => around(code, radius.unwrap_or(DISTRICT))?,
        View::Route(from, to) => {
            let route = query::route(world, from, to)?;
            let codes = [from].into_iter().chain(route.path.iter().map(|hop| &hop.node.code)).chain([to]);
            let ids: Vec<NodeId> = codes.filter_map(|code| world.id(code)).collect();
            (bounds(world, ids.iter().copied()), ids)
        }
    };
    Ok(Chart { bounds: window, lines: draw::map(world, window, &focus, width), regions: Vec::new() })
}

fn bounds(world: &World, ids: impl Iterator<Item = NodeId>) -> Option<[Cell; 2]> {
    ids.filter_map(|id| world[id].cell()).map(|cell| [cell; 2]).reduce(|[min, max], [cell, _]| {
        [Cell::from_fn(|axis| min[axis].min(cell[axis])), Cell::from_fn(|axis| max[axis].max(cell[axis]))]
    })
}

fn is_city(world: &World, id: NodeId) -> bool {
    world[id].pin().is_some() || world.hub() == Some(id)
}
