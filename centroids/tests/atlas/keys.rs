//! Keys are unique, do not depend on order, and last.

use std::collections::HashMap;

use centroids::{Atlas, KeyRule, Options, RegionKeys, key_of};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::maps::{atlas, block, build, collection, feature, named, rectangle, seeded, warnings};

fn at(name: &str, x: f64) -> Value {
    block(name, [x, 0.0, x + 1.0, 1.0])
}

fn with(properties: Value, x: f64) -> Value {
    feature(properties, json!([[rectangle([x, 0.0, x + 1.0, 1.0])]]))
}

fn by(rule: KeyRule) -> Options {
    Options::new().keys(rule)
}

fn after(earlier: &Atlas, features: &[Value]) -> Atlas {
    let earlier = RegionKeys::from_json(earlier.keys().to_json().as_bytes()).unwrap();
    build(collection(features), &Options::default(), &earlier).unwrap()
}

fn keys(atlas: &Atlas) -> Vec<&str> {
    atlas.regions().map(|(key, _)| key).collect()
}

/// Two names with one code, in order.
fn colliding() -> [String; 2] {
    let mut seen = HashMap::new();
    let mut names = (1000..).map(|number| format!("Shire {number}"));
    names.find_map(|name| Some([seen.insert(key_of(&name), name.clone())?, name])).unwrap()
}

#[test]
fn sensible_properties_are_chosen() {
    for (properties, from, text) in [
        (json!({"name": "Fen", "admin": "Mercia", "id": 4}), "admin,name", "Mercia|Fen"),
        (json!({"NAME_1": "Fen", "COUNTRY": "Mercia"}), "COUNTRY,NAME_1", "Mercia|Fen"),
        (json!({"name": null, "area": 3, "id": 7.0}), "id", "7"),
        (json!({"plot": "B2"}), "plot", "B2"),
        (json!(null), "", ""),
    ] {
        let atlas = atlas(&[with(properties, 0.0)]);
        assert_eq!(atlas.report().key_from.join(","), from);
        assert_eq!(keys(&atlas), [key_of(text)]);
    }
}

#[test]
fn neither_order_nor_a_rerun_changes_the_tables() {
    let [first, second] = colliding();
    let names = Vec::from([&first, &second, "Twin", "Twin", "", "", "Fen"].map(str::to_owned));
    let features = vec((select(names), 0..20_u8).prop_map(|(name, x)| at(&name, x.into())), 30);
    let with_shuffled =
        features.prop_flat_map(|features| (Just(features.clone()), Just(features).prop_shuffle()));
    proptest!(seeded(40), |((features, shuffled) in with_shuffled)| {
        let original = atlas(&features);
        prop_assert_eq!(original.manifest().len(), 30);
        for again in [atlas(&shuffled), after(&original, &shuffled)] {
            prop_assert_eq!((again.keys(), again.manifest()), (original.keys(), original.manifest()));
        }
    });
}

#[test]
fn a_newcomer_takes_no_key_from_a_region_present_or_gone() {
    let [first, second] = colliding();
    let code = key_of(&first);
    assert_eq!(keys(&atlas(&[at(&second, 0.0), at(&first, 5.0)])), [&key_of(&format!("{second}|2")), &code]);

    let old = atlas(&[at(&second, 0.0)]);
    assert_eq!(named(&after(&old, &[at(&first, 5.0), at(&second, 0.0)]), &second).0, code);
    let replaced = after(&old, &[at(&first, 5.0)]);
    assert_ne!(keys(&replaced), [&code]);
    assert!(warnings(&replaced)[0].contains(&format!("{code:?} ({second:?}) belongs to no region")));
}

#[test]
fn keys_follow_regions_that_are_redrawn_or_renamed() {
    let old = atlas(&[at("Twin", 10.0), at("Twin", 20.0), at("Fen", 30.0), at("Moor", 40.0), at("", 50.0)]);
    let new = after(
        &old,
        &[
            at("Twin", 11.0),
            at("Twin", 19.0),
            at("Fen", 70.0),
            at("Heath", 40.01),
            at("", 50.01),
            at("Twin", 0.0),
        ],
    );
    assert_eq!(keys(&new)[..5], keys(&old));
    assert_eq!((new.report().kept, new.manifest().len()), (5, 6));
    assert!(matches!(&warnings(&new)[..], [only] if only.contains(r#"("Heath") lies where "Moor" was"#)));
}

#[test]
fn keys_outlast_a_change_of_properties() {
    let map = |x| collection(&[with(json!({"name": "Fen", "code": "F"}), x)]);
    let by_code = by(KeyRule::Hash(vec!["code".into()]));
    let old = build(map(0.0), &by_code, &RegionKeys::default()).unwrap();
    assert_eq!(build(map(0.0), &Options::default(), old.keys()).unwrap().keys(), old.keys());
    let by_name = by(KeyRule::Hash(vec!["name".into()]));
    assert_eq!(keys(&build(map(9.0), &by_name, old.keys()).unwrap()), [key_of("F")]);
}

#[test]
fn adopted_keys_must_be_there_and_differ() {
    let adopt = |property: &str, second: Value| {
        let map = collection(&[with(json!({"k": "north"}), 0.0), with(json!({"k": second}), 1.0)]);
        build(map, &by(KeyRule::Adopt(property.into())), &RegionKeys::default())
            .map_err(|error| error.to_string())
    };
    assert_eq!(keys(&adopt("k", json!(12)).unwrap()), ["north", "12"]);
    assert_eq!(adopt("k", json!("")).unwrap_err(), r#"feature 2 has no "k" to be its key"#);
    assert_eq!(
        adopt("k", json!("north")).unwrap_err(),
        r#"feature 1 and feature 2 both have the key "north""#
    );
    assert_eq!(adopt("K", json!(1)).unwrap_err(), r#"no region has the property "K"; they have k"#);
}
