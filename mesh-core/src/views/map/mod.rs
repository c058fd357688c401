//! The wall map. The files of this folder are its layers, and what they share.

mod canvas;
mod coast;
mod exits;
mod faults;
mod frame;
mod geometry;
mod labels;
mod legend;
mod levels;
mod marks;
pub(crate) mod palette;
mod places;
mod roads;
mod scale;
mod scene;
mod space;
mod stubs;
#[cfg(test)]
mod tests;
mod text;
mod zones;

use std::borrow::Cow;

#[cfg(feature = "tiled")]
pub(crate) use self::exits::diagonal_step;
#[cfg(feature = "png")]
pub(super) use self::frame::LARGEST_PICTURE;
use self::{canvas::Canvas, frame::Heading, legend::Legend, scene::Scene};
pub use self::{palette::terrain_colours, scene::junctions, zones::zones_svg};
use super::ColourCodes;
use crate::{NodeId, NodeRecord, World};

/// What [`svg_with`] draws, and what it calls it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SvgOptions<'a> {
    /// The title. Without one it is the zone's name, or else names the hub.
    pub title: Option<&'a str>,
    /// The only level to draw.
    pub level: Option<i32>,
    /// The world that this one is a [part](World::part) of, which has the hub and names what lies beyond the map.
    pub whole: Option<&'a World>,
}

/// Draws a world as a self-contained SVG map, with its faults marked if it has any.
///
/// Crowded rows and columns are spread to make room for labels, and long empty bands are cut short. The ruled
/// border shows both. No label overlaps another or a node: one that fits nowhere is left to its node's
/// tooltip. Nodes without coordinates lie in a tray under the map.
///
/// A world that has [land](crate::Geography) is drawn at a true scale instead, on its real coasts, with the
/// stretches of road that cross the sea dashed.
///
/// Under declared rules each level has a panel of its own. One-way links have arrows, diagonal exits are lines
/// where their targets lie that way, and exits that leave the file are stubs. So are the far exits of a maze.
///
/// A world of more than 5,000 nodes is drawn as an overview, without tooltips and with labels for its hub and
/// up to as many cities. Time and output grow with the number of nodes, not with the distances between them.
///
/// ```
/// use mesh_core::{Cell, NodeRecord, WorldBuilder, views};
///
/// let mut builder = WorldBuilder::new();
/// builder.add(NodeRecord::new("INN").field("label", "Pig & Fife").at(Cell::new(0, 0)))?;
/// assert!(views::svg(&builder.build()?).contains("Pig &amp; Fife"));
/// # Ok::<(), mesh_core::WorldError>(())
/// ```
pub fn svg(world: &World) -> String {
    svg_with(world, &SvgOptions::default())
}

/// As [`svg`], with a title of your own, or for one level or one part of a world.
pub fn svg_with(world: &World, options: &SvgOptions<'_>) -> String {
    let whole = options.whole.unwrap_or(world);
    let codes = ColourCodes::of(whole);
    let level = options.level.map(|level| world.part(|id| world.level_in_play(id) == level));
    let world = without_colour_codes(level.as_ref().unwrap_or(world), &codes);
    let scene = Scene::new(&world, whole, codes);
    let (heading, legend) = (Heading::new(&scene, options), Legend::new(&scene));
    let mut canvas = Canvas::default();
    frame::open(&mut canvas, &heading, legend.height());
    coast::draw(&mut canvas, &scene);
    places::draw_washes(&mut canvas, &scene);
    levels::draw(&mut canvas, &scene);
    roads::draw(&mut canvas, &scene);
    faults::draw(&mut canvas, &scene);
    places::draw(&mut canvas, &scene);
    labels::draw(&mut canvas, &scene, &labels::place(&scene));
    frame::draw_border(&mut canvas, &scene);
    legend.draw(&mut canvas, &heading);
    frame::close(canvas)
}

fn without_colour_codes<'a>(world: &'a World, codes: &ColourCodes) -> Cow<'a, World> {
    let plain = |id: NodeId| {
        let label = world[id].label();
        Some(codes.strip(&label)).filter(|plain| *plain != label).map(Cow::into_owned)
    };
    let relabel = |id, record: &mut NodeRecord| {
        if let Some(label) = plain(id) {
            record.fields = record.fields.with("label", Some(&label.into()));
        }
    };
    let has_codes = world.nodes().any(|(id, _)| plain(id).is_some());
    let rebuilt = has_codes.then(|| world.rebuilt(world.settings().clone(), relabel).ok());
    rebuilt.flatten().map_or(Cow::Borrowed(world), Cow::Owned)
}
