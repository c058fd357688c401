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
mod palette;
mod places;
mod roads;
mod scale;
mod scene;
mod space;
#[cfg(test)]
mod tests;
mod text;

pub use self::scene::junctions;
use self::{canvas::Canvas, legend::Legend, scene::Scene};
use crate::{World, health};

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
/// where their targets lie that way, and exits that leave the file are stubs.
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
    let health = health::check(world);
    let scene = Scene::new(world, &health);
    let legend = Legend::new(&scene);
    let mut canvas = Canvas::default();
    frame::open(&mut canvas, &scene, legend.height());
    coast::draw(&mut canvas, &scene);
    places::draw_washes(&mut canvas, &scene);
    levels::draw(&mut canvas, &scene);
    roads::draw(&mut canvas, &scene);
    faults::draw(&mut canvas, &scene);
    places::draw(&mut canvas, &scene);
    labels::draw(&mut canvas, &scene, &labels::place(&scene));
    frame::draw_border(&mut canvas, &scene);
    legend.draw(&mut canvas, &scene);
    frame::close(canvas)
}
