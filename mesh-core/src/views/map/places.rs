//! The nodes themselves: a wash of terrain colour, a symbol, badges for portals and a tooltip.

use std::collections::BTreeSet;

use super::{
    canvas::Canvas,
    exits,
    geometry::{Point, Rect},
    marks::Flaw,
    palette::{PLAIN, Tint},
    scene::{self, Rank, Scene, Spot},
    text::{Escaped, tidy},
};
use crate::{ExitRule, NodeId};

const STAR: &str = "m0-9 2.2 6 6.4.2-5 4 1.7 6.1-5.3-3.5-5.3 3.5 1.7-6.1-5-4 6.4-.2z";
/// How much a fault's outline adds to a node's radius.
const OUTLINE: f64 = 4.0;
/// The most portals that a tooltip lists.
const MOST_LISTED: usize = 8;

/// The sign of a portal. It stands off one corner of its node.
pub struct Badge {
    pub meaning: &'static str,
    pub shape: &'static str,
    corner: Point,
}

pub static BADGES: [Badge; 3] = [
    Badge { meaning: "way up", shape: "m0-4 4 7h-8z", corner: Point::new(-1.0, -1.0) },
    Badge { meaning: "way down", shape: "m0 4 4-7h-8z", corner: Point::new(-1.0, 1.0) },
    Badge { meaning: "other portal", shape: "m0-4 4 4-4 4-4-4z", corner: Point::new(1.0, 1.0) },
];

impl Badge {
    /// Which of [`BADGES`] a node has. A diagonal that is drawn as a line needs none.
    pub fn worn(scene: &Scene, id: NodeId) -> [bool; 3] {
        let mut worn = [false; 3];
        if scene.detailed {
            let vertical = |key: &str| ["U", "D"].iter().position(|known| *known == key);
            let undrawn =
                scene.world.portals_from(id).iter().filter(|portal| exits::diagonal(scene, portal).is_none());
            undrawn.for_each(|portal| worn[vertical(&portal.key).unwrap_or(2)] = true);
            let leaving = scene.world.exits(id).filter(|_| scene.world.rules().exits == ExitRule::Declared);
            leaving.filter_map(|exit| vertical(&exit.key)).for_each(|index| worn[index] = true);
        }
        worn
    }
}

fn badges<'a>(scene: &'a Scene, spot: Spot) -> impl Iterator<Item = (Point, &'static str)> + 'a {
    let has = Badge::worn(scene, spot.id);
    let present = BADGES.iter().enumerate().filter(move |(index, _)| has[*index]);
    present.map(move |(_, badge)| (spot.at + badge.corner * (spot.rank.radius() + 3.0), badge.shape))
}

/// The radius with any outline that marks a fault.
pub fn radius(scene: &Scene, spot: Spot) -> f64 {
    let outlined = Flaw::OUTLINED.into_iter().any(|flaw| scene.marks.has(spot.id, flaw));
    spot.rank.radius() + if outlined { OUTLINE } else { 1.0 }
}

/// What no label may cover.
pub fn footprint<'a>(scene: &'a Scene, spot: Spot) -> impl Iterator<Item = Rect> + 'a {
    badges(scene, spot)
        .map(|(at, _)| Rect::around(at, 4.0))
        .chain([Rect::around(spot.at, radius(scene, spot))])
}

/// Land that the player cannot reach stays bare.
pub fn draw_washes(canvas: &mut Canvas, scene: &Scene) {
    let has_terrain = |spot: &Spot| spot.rank != Rank::Junction && scene.world[spot.id].terrain().is_some();
    let in_colour = |spot: &Spot| scene.detailed && !scene.marks.has(spot.id, Flaw::Unreachable);
    let spots: Vec<Spot> = scene.spots().filter(in_colour).filter(has_terrain).collect();
    for tint in spots.iter().map(|spot| spot.tint).collect::<BTreeSet<_>>() {
        write!(canvas, r#"<radialGradient id="wash{}">"#, tint.0);
        for (offset, opacity) in [(0.0, 0.34), (0.45, 0.22), (1.0, 0.0)] {
            write!(
                canvas,
                r#"<stop offset="{offset}" stop-color="{}" stop-opacity="{opacity}"/>"#,
                tint.colour()
            );
        }
        writeln!(canvas, "</radialGradient>");
    }
    let radius = if scene.land().is_some() { 36 } else { 84 };
    writeln!(canvas, r#"<g clip-path="url(#ashore)">"#);
    for Spot { at: Point { x, y }, tint, .. } in spots {
        writeln!(canvas, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="url(#wash{})"/>"#, tint.0);
    }
    writeln!(canvas, "</g>");
}

pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    for spot in scene.spots() {
        if scene.detailed {
            write!(canvas, "<g>{}", tooltip(scene, spot.id));
        }
        symbol(canvas, spot.at, spot.rank, spot.tint, !scene.marks.has(spot.id, Flaw::Unreachable));
        badges(scene, spot).for_each(|(at, shape)| canvas.glyph("badge", at, shape));
        writeln!(canvas, "{}", if scene.detailed { "</g>" } else { "" });
    }
}

/// A node that nothing reaches is hollow and struck through.
pub fn symbol(canvas: &mut Canvas, at: Point, rank: Rank, tint: Tint, reached: bool) {
    let radius = rank.radius();
    let mut circle = |class, radius: f64, fill: &str| {
        write!(
            canvas,
            r#"<circle class="{class}" cx="{:.0}" cy="{:.0}" r="{radius}" fill="{fill}"/>"#,
            at.x, at.y
        );
    };
    match rank {
        _ if !reached => circle("unreachable", radius, "#fffaf0"),
        Rank::Hub => circle("place", radius, "#3d2f22"),
        Rank::City => {
            circle("place", radius, "#fffaf0");
            circle("place", radius - 3.5, &tint.colour());
        }
        Rank::Place => circle("place", radius, &tint.colour()),
        Rank::Junction => circle("junction", radius, "#7d6346"),
    }
    if !reached {
        let reach = radius * 0.7;
        canvas.glyph("unreachable", at, &format!("m-{reach:.1} {reach:.1} {0:.1}-{0:.1}", 2.0 * reach));
    } else if rank == Rank::Hub {
        canvas.glyph("star", at, STAR);
    }
}

pub fn hub_symbol(canvas: &mut Canvas, at: Point) {
    symbol(canvas, at, Rank::Hub, PLAIN, true);
}

/// The element that shows when the pointer rests on a node.
pub fn tooltip(scene: &Scene, id: NodeId) -> String {
    let (world, node) = (scene.world, &scene.world[id]);
    let mut tip = format!("{} [{}]", tidy(&node.label(), 200), tidy(node.code(), 40));
    tip.extend(node.terrain().map(|terrain| format!(", {}", tidy(&terrain, 40))));
    tip.extend(node.cell().map(|cell| format!(", at {cell}")));
    for portal in world.portals_from(id).iter().take(MOST_LISTED) {
        tip += &format!("\n{} leads to {}", tidy(&portal.key, 40), scene::label(world, portal.to));
    }
    for (side, to) in node.targets().filter(|(side, _)| scene.far.has(id, *side)) {
        tip += &format!(
            "\n{} leads to {} [{}]",
            side.letter(),
            scene::label(world, to),
            tidy(world[to].code(), 40)
        );
    }
    tip += scene.marks.notes(id);
    format!("<title>{}</title>", Escaped(&tip))
}
