//! The disc lies inside the region, on generated polygons, as judged by code that the library does not use.

use std::{cell::Cell, f64::consts::TAU, ops::Range};

use centroids::{Manifest, Options, Point, Polygon, RegionKeys, Ring};
use proptest::{collection::vec, prelude::*};
use serde_json::json;

use crate::maps::{build, feature, planar, seeded};

const CASES: u32 = 300;

fn star(radii: Range<f64>) -> impl Strategy<Value = Ring> {
    vec(radii, 8..90).prop_map(|radii| {
        let corner = |(corner, radius): (usize, &f64)| {
            let angle = TAU * corner as f64 / radii.len() as f64;
            [radius * angle.cos(), radius * angle.sin()]
        };
        radii.iter().enumerate().map(corner).collect()
    })
}

/// A strip that winds outwards.
fn spiral() -> impl Strategy<Value = Ring> {
    (0.5..2.5, 0.0..1.0_f64).prop_map(|(turns, width): (f64, f64)| {
        let at = |step: u32, out: f64| {
            let share = f64::from(step) / 60.0;
            let (radius, angle) = (0.2 + 0.7 * share + out, TAU * turns * share);
            [radius * angle.cos(), radius * angle.sin()]
        };
        let width = 0.1 * width.powi(4) + 1e-4;
        (0..=60).map(|step| at(step, 0.0)).chain((0..=60).rev().map(|step| at(step, width))).collect()
    })
}

fn either_way(ring: impl Strategy<Value = Ring>) -> impl Strategy<Value = Ring> {
    (ring, any::<bool>()).prop_map(|(ring, back)| if back { ring.into_iter().rev().collect() } else { ring })
}

/// It lies within 1 of the origin.
fn shape() -> impl Strategy<Value = Polygon> {
    prop_oneof![
        vec(either_way(star(0.02..1.0)), 1),
        [0.8..1.0, 0.3..0.7].map(|radii| either_way(star(radii))).prop_map(Vec::from),
        vec(either_way(spiral()), 1),
        // A scribble, which crosses itself.
        vec(vec([0.0..1.0, 0.0..1.0], 3..20), 1),
    ]
}

fn holds(polygon: &Polygon, [x, y]: Point, radius: f64) -> bool {
    let mut inside = false;
    for ring in polygon {
        for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let ([ax, ay], [bx, by]) = ([a[0] - x, a[1] - y], [b[0] - x, b[1] - y]);
            // This ray goes north.
            inside ^= (ax > 0.0) != (bx > 0.0) && (ay * bx - by * ax) / (bx - ax) > 0.0;
            let is_beside = (ax * (bx - ax) + ay * (by - ay)) * (bx * (bx - ax) + by * (by - ay)) < 0.0;
            let to_line = (ax * by - ay * bx).abs() / (bx - ax).hypot(by - ay);
            if ax.hypot(ay) < radius || (is_beside && to_line < radius) {
                return false;
            }
        }
    }
    inside
}

/// `write` turns a true x into the one in the file.
fn check(
    options: &Options,
    centre: [Range<f64>; 2],
    size: impl Strategy<Value = f64>,
    write: impl Fn(f64) -> f64,
) {
    let (moved, shrunk) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(CASES), |(centre in centre, size in size, squash in 0.05..1.0, mut parts in vec(shape(), 1..4))| {
        for (index, part) in parts.iter_mut().enumerate() {
            for [x, y] in part.iter_mut().flatten() {
                [*x, *y] = [centre[0] + (*x + 2.0 * index as f64) * size, centre[1] + *y * size * squash];
            }
        }
        let mut written = parts.clone();
        written.iter_mut().flatten().flatten().for_each(|[x, _]| *x = write(*x));
        let atlas =
            build(feature(json!({}), json!(written)).to_string(), options, &RegionKeys::default()).unwrap();
        moved.update(|count| count + atlas.report().moved);
        shrunk.update(|count| count + atlas.report().shrunk);

        let manifest = Manifest::from_json(atlas.manifest().to_json().as_bytes()).unwrap();
        let (_, anchor) = manifest.iter().next().unwrap();
        prop_assert_eq!(write(anchor.lon), anchor.lon);
        let fits = |x| parts.iter().any(|part| holds(part, [x, anchor.lat], anchor.spread));
        prop_assert!(anchor.spread > 0.0 && (fits(anchor.lon) || fits(anchor.lon + 360.0)), "{anchor:?}");
    });
    let (moved, shrunk) = (moved.get(), shrunk.get());
    assert!(
        0 < shrunk && shrunk < moved && moved < CASES as usize,
        "each rule is met: {moved} moved, {shrunk} shrunk"
    );
}

fn powers_of_ten(exponents: Range<f64>) -> impl Strategy<Value = f64> {
    exponents.prop_map(|exponent| 10_f64.powf(exponent))
}

#[test]
fn from_specks_to_continents() {
    check(&Options::default(), [-150.0..50.0, -70.0..70.0], powers_of_ten(-6.0..1.0), |x| x);
}

#[test]
fn across_the_antimeridian() {
    check(
        &Options::default(),
        [175.0..183.0, -50.0..50.0],
        2.0..10.0,
        |x| if x > 180.0 { x - 360.0 } else { x },
    );
}

#[test]
fn on_a_flat_map() {
    check(&planar(), [0.0..1e7, -1e7..0.0], powers_of_ten(0.0..6.0), |x| x);
}
