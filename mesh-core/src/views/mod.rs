//! Pictures of a world.

mod chart;
mod coasts;
mod colour_codes;
mod contour;
mod lines;
mod map;
mod picture;
#[cfg(feature = "png")]
mod png;

pub use chart::{Chart, DEFAULT_CHART_WIDTH, Ink, Region, Span, View, chart};
pub use coasts::coasts;
pub use colour_codes::ColourCodes;
pub use lines::{Line, LineState, lines};
pub use map::{SvgOptions, junctions, svg, svg_with, terrain_colours, zones_svg};
#[cfg(feature = "tiled")]
pub(crate) use map::{diagonal_step, palette};
pub use picture::{Encoded, PictureError, PictureFormat};
