//! Pictures of a world.

mod chart;
mod coasts;
mod colour_codes;
mod contour;
mod lines;
mod map;

pub use chart::{Chart, DEFAULT_CHART_WIDTH, Ink, Region, Span, View, chart};
pub use coasts::coasts;
pub use colour_codes::ColourCodes;
pub use lines::{Line, LineState, lines};
pub use map::svg;
