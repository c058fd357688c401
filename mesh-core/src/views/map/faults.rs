//! Draws the faults. Each has a shape of its own, so the map reads without colour.

use super::{
    canvas::Canvas,
    geometry::Point,
    marks::Flaw,
    scene::{Scene, Spot},
};
use crate::Side;

const CROSS: &str = "m-4-4 8 8m0-8-8 8";
/// A broken link longer than this many pixels is drawn faintly, so that it hides less.
const FAR: f64 = 700.0;

pub fn draw(canvas: &mut Canvas, scene: &Scene) {
    for spot in scene.spots() {
        let node = &scene.world[spot.id];
        for side in Side::ALL {
            match (scene.marks.on_side(spot.id, side), node.target(side).and_then(|id| scene.spot(id))) {
                (None, _) => {}
                (Some(Flaw::Phantom), _) => {
                    phantom(canvas, spot.at + Point::towards(side, spot.rank.radius()), side)
                }
                (Some(_), Some(target)) => broken(canvas, scene, spot, side, target),
                (Some(_), None) => loose_end(canvas, spot.at, side),
            }
        }
        for flaw in Flaw::OUTLINED.into_iter().filter(|flaw| scene.marks.has(spot.id, *flaw)) {
            outline(canvas, flaw, spot.at, spot.rank.radius() + 4.0);
        }
        if let Some(pin) = node.pin().filter(|_| scene.marks.has(spot.id, Flaw::OffPin)) {
            let pin = scene.point(spot.id, pin);
            writeln!(canvas, r#"<path class="off-pin" d="M{} {pin}m-5 0h10m-5-5v10"/>"#, spot.at);
        }
    }
}

/// The sign of a flaw, as the legend shows it.
pub fn sample(canvas: &mut Canvas, flaw: Flaw, at: Point) {
    match flaw {
        Flaw::Broken => canvas.glyph("broken", at, "m-11 0h22"),
        Flaw::LooseEnd => loose_end(canvas, at - Point::new(13.0, 0.0), Side::E),
        Flaw::Phantom => phantom(canvas, at - Point::new(11.0, 0.0), Side::E),
        Flaw::Collision | Flaw::Outside | Flaw::OffPin => outline(canvas, flaw, at, 7.0),
        Flaw::Unreachable => canvas.glyph("unreachable", at, r"m-6 0a6 6 0 0 0 12 0a6 6 0 0 0-12 0m2 4 8-8"),
        Flaw::Unplaced => canvas.glyph("tray", at, "m-10-6h20v12h-20z"),
    }
}

/// A curve that leaves by the declared side and arrives by the opposite one.
fn broken(canvas: &mut Canvas, scene: &Scene, from: Spot, side: Side, to: Spot) {
    let back = side.opposite();
    let mirrored =
        scene.world[to.id].target(back) == Some(from.id) && scene.marks.on_side(to.id, back).is_some();
    if mirrored && to.id < from.id && !to.buried {
        return;
    }
    let length = (to.at - from.at).length();
    let pull = Point::towards(side, (length * 0.4).clamp(24.0, 90.0));
    let class = if length > FAR { "broken far" } else { "broken" };
    writeln!(
        canvas,
        r#"<path class="{class}" d="M{}C{} {} {}"/>"#,
        from.at,
        from.at + pull,
        to.at - pull,
        to.at
    );
}

fn loose_end(canvas: &mut Canvas, from: Point, side: Side) {
    canvas.glyph("loose", from, &format!("l{}{CROSS}", Point::towards(side, 22.0)));
}

/// A zigzag that leads out through the wall.
fn phantom(canvas: &mut Canvas, from: Point, side: Side) {
    let swings = [0.0, 4.0, -8.0, 8.0, -8.0, 4.0, 0.0];
    let steps =
        swings.map(|swing| format!("l{}", Point::towards(side, 3.0) + Point::towards(side.turned(1), swing)));
    canvas.glyph("phantom", from, &steps.concat());
}

fn outline(canvas: &mut Canvas, flaw: Flaw, at: Point, radius: f64) {
    let (class, corners, turn, reach) = match flaw {
        Flaw::Collision => ("collision", 4, 0.0, radius * 1.2),
        Flaw::Outside => ("outside", 4, 0.5, radius * 1.3),
        _ => ("off-pin", 6, 0.0, radius),
    };
    write!(canvas, r#"<path class="{class}" d="M"#);
    for corner in 0..corners {
        let (y, x) = libm::sincos((f64::from(corner) + turn) / f64::from(corners) * std::f64::consts::TAU);
        write!(canvas, "{} ", at + Point::new(x, y) * reach);
    }
    writeln!(canvas, r#"z"/>"#);
}
