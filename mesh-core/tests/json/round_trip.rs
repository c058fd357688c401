//! What holds for every file and every plan.

use mesh_core::{
    formats::{self, Cause, json},
    health,
};
use proptest::{
    prelude::*,
    sample::{Index, select},
};

use crate::{
    arbitrary::{file, recipe},
    property::{for_any, share_of},
};

const CASES: u32 = 2_000;

fn serde_json_accepts(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text.strip_prefix('\u{feff}').unwrap_or(text)).is_ok()
}

#[test]
fn reading_what_was_written_gives_the_applied_world() {
    for_any(CASES, (file(), recipe()), |(text, recipe)| {
        let world = json::read(&text).unwrap();
        let changes = recipe.changes(&world);

        let written = json::write(&text, &changes).unwrap();
        assert!(serde_json_accepts(&written), "{written}");
        let (read, applied) = (json::read(&written).unwrap(), world.apply(&changes).unwrap());
        assert!(read == applied, "{changes:#?}\n{written}");
        assert_eq!(read.portals(), applied.portals());
        assert_eq!(health::check(&read), health::check(&applied));
    });
}

#[test]
fn no_change_gives_the_same_bytes() {
    for_any(CASES, file(), |text| assert_eq!(json::write(&text, &[]).unwrap(), text));
}

#[test]
fn a_new_file_holds_the_world_that_it_was_made_from() {
    for_any(CASES, file(), |text| {
        let world = json::read(&text).unwrap();
        let text = json::create(&world).unwrap();
        assert!(json::read(&text).unwrap() == world, "{text}");
    });
}

#[test]
fn writing_refuses_exactly_the_plans_that_applying_refuses() {
    let cases = (file(), recipe(), proptest::option::of(file()), recipe());
    let refused = share_of(CASES, cases, |(text, recipe, other, stray)| {
        let world = json::read(&text).unwrap();
        let mut changes = recipe.changes(&world);
        changes
            .extend(stray.changes(&json::read(other.as_ref().unwrap_or(&text)).unwrap()).into_iter().take(1));

        let (written, applied) = (json::write(&text, &changes), world.apply(&changes));
        let is_refused = applied.is_err();
        match (written, applied) {
            (Ok(written), Ok(applied)) => assert!(json::read(&written).unwrap() == applied),
            (written, applied) => assert_eq!(written.err(), applied.err().map(Into::into)),
        }
        is_refused
    });
    assert!(refused > 0.05, "only {refused} of the plans were refused");
}

#[test]
fn a_damaged_file_is_read_only_if_it_is_still_json() {
    const NOISE: &[u8] = b"{}[]\",:\\0-.eun \n\x00\xc3\xff";
    for_any(10_000, (file(), any::<Index>(), select(NOISE), 0..4), |(text, at, noise, damage)| {
        let (at, mut bytes) = (at.index(text.len()), text.into_bytes());
        match damage {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, noise),
            2 => bytes[at] = noise,
            _ => _ = bytes.remove(at),
        }
        let text = String::from_utf8(bytes.clone());
        match formats::open(bytes) {
            Ok(_) => assert!(serde_json_accepts(&text.unwrap())),
            Err(error) => assert!(text.is_ok() || matches!(error.cause, Cause::Encoding(_)), "{error}"),
        }
    });
}
