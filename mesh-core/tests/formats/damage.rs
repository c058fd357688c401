//! No file, however damaged, makes a reader or a writer panic or hang.

use mesh_core::{Change, NodeRecord, Side, formats};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::{property::share_of, scratch::*};

const NOISE: [&str; 24] = [
    "~",
    "#",
    "\n",
    "\r",
    "\"",
    "'",
    "`",
    "${",
    "\\",
    "/",
    "{",
    "}",
    "[",
    ",",
    "<",
    "é",
    "\u{a0}",
    "-",
    "*yard",
    "D",
    "S",
    "99999999999999999999",
    "1e308",
    "\0",
];

#[derive(Clone, Debug)]
enum Damage {
    Truncate,
    Insert(Vec<u8>),
    Remove(usize),
    Repeat(usize),
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        1 => Just(Damage::Truncate),
        1 => vec(any::<u8>(), 1).prop_map(Damage::Insert),
        5 => select(&NOISE).prop_map(|noise| Damage::Insert(noise.into())),
        3 => (0..24usize).prop_map(Damage::Remove),
        2 => (0..24usize).prop_map(Damage::Repeat),
    ]
}

#[test]
fn mutated_files_are_read_or_refused() {
    for (format, text) in SAMPLES {
        let cases = (select(variants(text)), vec((any::<Index>(), damage()), 1..4));
        let read = share_of(600, cases, |((_, mut bytes), damages)| {
            for (at, damage) in damages {
                let at = at.index(bytes.len() + 1);
                let end = |length: usize| bytes.len().min(at + length);
                let (span, new) = match damage {
                    Damage::Truncate => (at..bytes.len(), Vec::new()),
                    Damage::Insert(noise) => (at..at, noise),
                    Damage::Remove(length) => (at..end(length), Vec::new()),
                    Damage::Repeat(length) => (at..at, bytes[at..end(length)].to_vec()),
                };
                bytes.splice(span, new);
            }
            exercise(bytes)
        });
        assert!(read > 0.02 && read < 1.0, "{format}: {read}");
    }
}

fn exercise(bytes: Vec<u8>) -> bool {
    let Ok(document) = formats::open(bytes) else { return false };
    let world = document.world();
    let Some((id, node)) = world.nodes().last() else { return true };
    let plans = [
        vec![link(world, node.code(), Side::W, Some("10")), shift(world, node.code(), 3, 3)],
        vec![Change::Remove(Box::new(world.record(id))), Change::Add(Box::new(NodeRecord::new("NEW")))],
    ];
    plans.iter().for_each(|plan| _ = document.patch(plan));
    true
}

#[test]
fn deep_nesting_and_swelling_aliases_end_quickly() {
    let deep = |open: &str| open.repeat(200_000);
    let swelling =
        (1..60).map(|level| format!("- &a{level} {{id: {level}, <<: [*a{0}, *a{0}]}}\n", level - 1));
    assert!(formats::open(format!("- &a0 {{id: 0}}\n{}", String::from_iter(swelling)).into()).is_ok());
    let texts = [
        format!("NODE_MAP = {{ A: {}", deep("[")),
        format!("NODE_MAP = {{ A: {}", deep("`${")),
        format!("<trizbort>{}", deep("<map>")),
        format!("{{\"areas\": [{{\"rooms\": [{}", deep("[")),
        format!("- {}", deep("[")),
        deep("- "),
    ];
    texts.into_iter().for_each(|text| assert!(formats::open(text.into()).is_err()));
}
