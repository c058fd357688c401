//! Pictures of a world.

mod chart;
mod coasts;
mod contour;
mod lines;
mod map;

pub use chart::{Chart, DEFAULT_CHART_WIDTH, Ink, Region, Span, View, chart};
pub use coasts::coasts;
pub use lines::{Line, LineState, lines};
pub use map::{junctions, svg};
