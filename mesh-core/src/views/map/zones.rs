//! A world as its zones: a box with a name for each, and a line between two that exits join.

use super::{
    canvas::Canvas,
    exits::Stroke,
    frame::{self, Heading, counted},
    geometry::{Point, Rect},
    legend::Legend,
    palette::{self, Palette},
    text::{self, Escaped, LEADING, tidy},
};
use crate::{
    Cell, World,
    query::{MapZone, ZoneMap},
    views::ColourCodes,
};

/// In pixels. The gaps between boxes are wide enough to follow a line through.
const PITCH: Point = Point::new(176.0, 112.0);
const HALF_BOX: Point = Point::new(60.0, 29.0);
const FONT: f64 = 15.0;
const LONGEST_NAME: usize = 60;

/// Draws the zones of a world, each at its [cell](MapZone::cell) and in the colour of its commonest terrain.
///
/// # Panics
/// If the zones are those of another world.
pub fn zones_svg(world: &World, map: &ZoneMap, title: Option<&str>) -> String {
    let cells = || map.zones.iter().map(|zone| zone.cell);
    let end = |end: fn(i32, i32) -> i32| {
        let cell = Cell::from_fn(|axis| cells().map(|cell| cell[axis]).reduce(end).unwrap_or_default());
        Point::from_fn(|axis| f64::from(cell[axis]) * PITCH.get(axis))
    };
    let (first, last) = (end(i32::min), end(i32::max));
    let (size, zoom) = frame::size_and_zoom(last - first + PITCH * 1.3);
    let at = |zone: &MapZone| {
        Point::from_fn(|axis| f64::from(zone.cell[axis]) * PITCH.get(axis)) + (size - first - last) * 0.5
    };
    let typical = Vec::from_iter(map.zones.iter().map(|zone| {
        let rooms = zone.rooms.iter().map(|id| &world[*id]);
        let commonest = palette::commonest(rooms.clone()).into_iter().next();
        rooms.into_iter().find(|room| room.terrain() == commonest)
    }));
    let palette = Palette::new(typical.iter().flatten().copied());
    let strokes = Vec::from_iter(map.joins.iter().map(|join| {
        let mut points = Vec::from(join.zones.map(|zone| at(&map.zones[zone])));
        if join.exits[0] == 0 {
            points.reverse();
        }
        Stroke { points, one_way: join.exits.contains(&0) }
    }));

    let legend = Legend::of_zones(size.x / zoom, &palette, strokes.iter().any(|stroke| stroke.one_way));
    let heading = Heading {
        bounds: Rect::spanning(Point::default(), size),
        zoom,
        title: title.unwrap_or("Zones of the world").into(),
        summary: format!("{} · {}", counted(map.zones.len(), "zone"), counted(world.len(), "place")),
    };
    let mut canvas = Canvas::default();
    frame::open(&mut canvas, &heading, legend.height());
    canvas.paths("land", [heading.bounds].iter());
    Stroke::draw(&mut canvas, &strokes);
    canvas.paths("arrow", strokes.iter().filter_map(Stroke::arrow));
    let (codes, start) = (ColourCodes::of(world), world.hub());
    for (zone, typical) in map.zones.iter().zip(typical) {
        let colour = typical.map_or(palette::PLAIN, |room| palette.tint(room)).colour();
        let is_start = start.is_some_and(|hub| zone.rooms.contains(&hub));
        let name = tidy(&codes.strip(&zone.zone.name), LONGEST_NAME);
        draw_zone(&mut canvas, at(zone), (&name, zone.rooms.len()), &colour, is_start);
    }
    frame::draw_rules(&mut canvas, heading.bounds, zoom);
    legend.draw(&mut canvas, &heading);
    frame::close(canvas)
}

fn draw_zone(canvas: &mut Canvas, at: Point, (name, rooms): (&str, usize), colour: &str, is_start: bool) {
    let (corner, size) = (at - HALF_BOX, HALF_BOX * 2.0);
    write!(canvas, "<g><title>{}, {}</title>", Escaped(name), counted(rooms, "place"));
    let shape =
        format!(r#"x="{:.0}" y="{:.0}" width="{}" height="{}" rx="8""#, corner.x, corner.y, size.x, size.y);
    write!(canvas, r#"<rect class="paper" {shape}/><rect class="zone" {shape} fill="{colour}"/>"#);
    if is_start {
        super::places::hub_symbol(canvas, corner);
    }
    let fit = |block: &text::Block| {
        FONT.min((size.x - 10.0) / block.width).min((size.y - 8.0) / (block.lines.len() as f64 * LEADING))
    };
    // Of the wrappings that allow the largest font, this takes the one with the fewest lines.
    if let Some(block) = text::wrappings(name, 4).into_iter().rev().max_by(|a, b| fit(a).total_cmp(&fit(b))) {
        let font = fit(&block);
        write!(canvas, r#"<text font-size="{font:.1}" text-anchor="middle">"#);
        for (row, line) in (0..).zip(&block.lines) {
            let y = at.y + font * (0.8 + (f64::from(row) - block.lines.len() as f64 / 2.0) * LEADING);
            write!(canvas, r#"<tspan x="{:.0}" y="{y:.0}">{}</tspan>"#, at.x, Escaped(line));
        }
        write!(canvas, "</text>");
    }
    writeln!(canvas, "</g>");
}
