//! Shapes whose right anchor is known.

use centroids::{Method, Options, RegionKeys};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::maps::{anchor_with, atlas, build, feature, named, planar, rectangle, seeded, warnings};

fn anchor(parts: Value) -> [f64; 3] {
    anchor_with(&Options::default(), parts)
}

#[test]
fn winding_closure_and_altitude_make_no_difference() {
    for ring in [
        json!([[0, 0], [6, 0], [6, 3], [0, 3], [0, 0]]),
        json!([[0, 0], [0, 3], [6, 3], [6, 0]]),
        json!([[0, 0, null], [1, 0, 9], [1, 0], [6, 0, 9, 1], [6, 3, null], [0, 3, 9]]),
    ] {
        assert_eq!(anchor(json!([[ring]])), [3.0, 1.5, 0.3]);
    }
}

#[test]
fn a_hole_shifts_the_centroid() {
    let rings = [rectangle([0.0, 0.0, 10.0, 10.0]), rectangle([7.0, 0.0, 9.0, 10.0])];
    assert_eq!(anchor(json!([rings])), [4.25, 5.0, 1.0]);
}

#[test]
fn a_frame_has_a_smaller_disc_in_a_corner_unless_the_plain_method_is_asked_for() {
    let frame = json!([[rectangle([-10.0, -10.0, 10.0, 10.0]), rectangle([-9.0, -9.0, 9.0, 9.0])]]);
    let [x, y, spread] = anchor(frame.clone());
    let widest = 2.0 - 2.0_f64.sqrt();
    assert!(x.abs() > 9.0 && y.abs() > 9.0 && (0.99 * widest..=widest).contains(&spread), "{x} {y} {spread}");

    let mut plain = Options::default();
    plain.method = Method::Centroid;
    assert_eq!(anchor_with(&plain, frame), [0.0, 0.0, 2.0]);
}

#[test]
fn the_largest_part_is_by_true_area_less_holes() {
    let parts = json!([[rectangle([0.0, 75.0, 10.0, 85.0])], [rectangle([0.0, 0.0, 6.0, 6.0])]]);
    assert_eq!(anchor(parts.clone()), [3.0, 3.0, 0.6]);
    assert_eq!(anchor_with(&planar(), parts), [5.0, 80.0, 1.0]);
    let hollow = [rectangle([20.0, 0.0, 30.0, 10.0]), rectangle([20.5, 0.5, 29.5, 9.5])];
    assert_eq!(anchor(json!([hollow, [rectangle([0.0, 0.0, 6.0, 6.0])]])), [3.0, 3.0, 0.6]);
}

#[test]
fn of_parts_of_one_size_the_first_is_taken() {
    let square = |x: f64, y: f64| [rectangle([x, y, x + 7.0, y + 7.0])];
    assert_eq!(
        anchor(json!([square(0.1, 10.0), square(100.3, 10.0), square(-77.7, -17.0)])),
        [3.6, 13.5, 0.7]
    );
}

#[test]
fn of_places_with_the_same_clearance_the_middle_is_taken() {
    let atlas =
        build(include_str!("../cases/ties.geojson"), &Options::new(), &RegionKeys::default()).unwrap();
    let centres = ["Bar", "U", "Arch"].map(|name| named(&atlas, name).1.anchor).map(|at| [at.lon, at.lat]);
    assert_eq!(centres, [[6.0, 0.5], [26.0, 1.0], [46.0, 1.0]]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_arch_of_any_size_and_heading_has_its_anchor_in_the_middle(
        half_span in 3.0..40.0_f64,
        wall in 0.5..1.0_f64,
        quarter_turns in prop_oneof![0.0..4.0, (0..4).prop_map(f64::from)],
        size in 0.01..100.0_f64,
    ) {
        let (sin, cos) = f64::sin_cos(quarter_turns * std::f64::consts::FRAC_PI_2);
        let place = |[x, y]: [f64; 2]| [(x * cos - y * sin) * size + 7.0, (x * sin + y * cos) * size];
        let (inner, top) = (half_span - wall, 4.0 * half_span);
        let half = [[half_span, 0.0], [half_span, top], [inner, top], [inner, 2.0]];
        let ring = half.into_iter().chain(half.into_iter().rev().map(|[x, y]| [-x, y])).map(place);
        let [x, y, _] = anchor_with(&planar(), json!([[Vec::from_iter(ring)]]));
        let middle = place([0.0, 1.0]);
        prop_assert!((x - middle[0]).hypot(y - middle[1]) < 1e-3 * size, "{x} {y} is not {middle:?}");
    }
}

#[test]
fn both_lobes_of_a_figure_of_eight_count() {
    let eight = json!([[0, 0], [5, 5], [10, 10], [10, 0], [5, 5], [0, 10]]);
    let [x, y, spread] = anchor(json!([[rectangle([20.0, 0.0, 26.0, 6.0])], [eight]]));
    assert!(
        (2.5..3.5).contains(&(x - 5.0).abs()) && (y - 5.0).abs() < 0.1 && spread == 1.0,
        "{x} {y} {spread}"
    );
}

#[test]
fn a_ring_may_jump_across_the_antimeridian() {
    assert_eq!(anchor(json!([[rectangle([176.0, 0.0, -170.0, 10.0])]])), [-177.0, 5.0, 1.0]);
    assert_eq!(anchor(json!([[rectangle([-176.0, 0.0, 170.0, 10.0])]])), [177.0, 5.0, 1.0]);
    let stepping =
        json!([[176, 0], [180, 0], [-180, 0], [-170, 0], [-170, 10], [-180, 10], [180, 10], [176, 10]]);
    assert_eq!(anchor(json!([[stepping]])), [-177.0, 5.0, 1.0]);
    let holed = [rectangle([170.0, 0.0, -170.0, 10.0]), rectangle([-176.0, 0.0, -172.0, 10.0])];
    assert_eq!(anchor(json!([holed])), [178.5, 5.0, 1.0]);
}

#[test]
fn a_wide_region_does_not_jump() {
    assert_eq!(anchor(json!([[rectangle([-180.0, -10.0, 180.0, 10.0])]])), [0.0, 0.0, 2.0]);
    assert_eq!(anchor(json!([[rectangle([-100.0, -10.0, 120.0, 10.0])]])), [10.0, 0.0, 2.0]);
    assert_eq!(anchor(json!([[rectangle([200.0, 0.0, 220.0, 10.0])]])), [210.0, 5.0, 1.0]);
}

#[test]
fn a_ring_round_a_pole_holds_the_pole() {
    let lap = |lat: f64| json!([[30, lat], [120, lat], [-150, lat], [-60, lat]]);
    assert_eq!(anchor(json!([[lap(70.0)]])), [0.0, 80.0, 2.0]);
    assert_eq!(anchor(json!([[lap(-70.0)]])), [0.0, -80.0, 2.0]);
    assert_eq!(anchor(json!([[rectangle([-180.0, -90.0, 180.0, -70.0])]])), [0.0, -80.0, 2.0]);
    assert_eq!(anchor(json!([[lap(-88.0), lap(-70.0)]])), [0.0, -79.0, 2.0]);
}

#[test]
fn a_speck_gets_the_digits_that_it_needs() {
    let speck = rectangle([120.0000001, 45.0000001, 120.0000003, 45.0000003]);
    assert_eq!(anchor(json!([[speck]])), [120.0000002, 45.0000002, 2e-8]);
}

#[test]
fn a_sliver_still_holds_a_disc() {
    let [x, y, spread] = anchor(json!([[[[0, 0], [50, 50], [80, 0], [50, 50.0001]]]]));
    assert!(spread > 1e-5 && (x - 50.0).abs() < 40.0 && y > 0.0, "{x} {y} {spread}");
}

#[test]
fn a_region_without_area_is_anchored_on_its_outline() {
    assert_eq!(anchor(json!([[[[3, 4]]]])), [3.0, 4.0, 0.0]);
    let line = json!([[[[1, 1], [2, 2], [3, 3], [1, 1]]]]);
    assert_eq!(anchor(line.clone()), [2.0, 2.0, 0.0]);
    assert!(
        warnings(&atlas(&[feature(json!({"name": "Dyke"}), line)]))[0].contains(r#"("Dyke") has no area"#)
    );
}
