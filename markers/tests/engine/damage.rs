//! A damaged reply gives the whole turn or an error.

use markers::{MARKER_TYPES, TurnResult};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::json;

/// Each has the text before the JSON and the text after it.
const WRAPPERS: [[&str; 2]; 7] = [
    ["", ""],
    ["```json\n", "\n```"],
    ["Here is the turn: ", " Good luck!"],
    [r#"{"result": "#, "}"],
    [r#"{"ok": true, "turns": ["#, r#"], "model": "m"}"#],
    ["[", "]"],
    ["<answer>\n", "\n</answer>"],
];
/// Each has the text around a draft.
const DRAFTS: [[&str; 2]; 4] = [
    ["<think>", "</think>"],
    ["Perhaps ", " No.\n</think>\n"],
    ["A draft: ", "\nBetter:\n"],
    ["```\n", "\n```\n"],
];

#[derive(Clone, Debug)]
enum Damage {
    None,
    Insert(Index, char),
    Delete(Index),
    /// A brace in the wrong place, so that the count is still right.
    Move(Index, Index),
    Cut(Index),
}

fn turn() -> impl Strategy<Value = TurnResult> {
    let key = || "[a-z]{4}";
    let additions = vec((select(MARKER_TYPES.to_vec()), "[A-Z][a-z]{1,6}", key()), 0..3);
    (vec((key(), any::<bool>()), 0..3), additions, vec(key(), 0..3)).prop_map(
        |(changes, additions, removals)| {
            let mut turn = TurnResult::default().with_account("So it goes.");
            for (key, is_given) in changes {
                turn = if is_given { turn.give(key, "red") } else { turn.release(key) };
            }
            let turn =
                additions.into_iter().fold(turn, |turn, (kind, name, key)| turn.place(kind, name, key));
            removals.into_iter().fold(turn, TurnResult::remove)
        },
    )
}

fn written(turn: &TurnResult, style: usize) -> String {
    match style {
        0 => serde_json::to_string(turn),
        1 => serde_json::to_string_pretty(turn),
        // In this one `markers` comes before `territoryChanges`.
        _ => serde_json::to_string(&json!(turn)),
    }
    .unwrap()
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        1 => Just(Damage::None),
        4 => (any::<Index>(), select(vec!['{', '}', '}', '[', ']'])).prop_map(|(at, c)| Damage::Insert(at, c)),
        3 => any::<Index>().prop_map(Damage::Delete),
        2 => any::<(Index, Index)>().prop_map(|(from, to)| Damage::Move(from, to)),
        2 => any::<Index>().prop_map(Damage::Cut),
    ]
}

/// The places between two tokens. A brace inside a string makes another good reply, and is no damage.
fn gaps(json: &str) -> Vec<usize> {
    let mut in_string = false;
    let mut gaps = Vec::new();
    for (at, c) in json.char_indices() {
        gaps.extend((!in_string && !c.is_alphabetic()).then_some(at));
        in_string ^= c == '"';
    }
    gaps.into_iter().chain([json.len()]).collect()
}

fn damaged(mut json: String, damage: &Damage) -> String {
    let braces = Vec::from_iter(json.match_indices(['{', '}', '[', ']']).map(|(at, _)| at));
    match damage {
        Damage::None => {}
        Damage::Insert(at, brace) => json.insert(*at.get(&gaps(&json)), *brace),
        Damage::Delete(at) => drop(json.remove(*at.get(&braces))),
        Damage::Move(from, to) => {
            let brace = json.remove(*from.get(&braces));
            json.insert(*to.get(&gaps(&json)), brace);
        }
        Damage::Cut(at) => json.truncate(1 + at.index(json.len() - 1)),
    }
    json
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 4_000, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_reply_gives_the_whole_turn_or_an_error(
        turn in turn(),
        style in 0..3_usize,
        damage in damage(),
        [open, close] in select(WRAPPERS.to_vec()),
        draft in prop::option::of((turn(), select(DRAFTS.to_vec()))),
    ) {
        let before = draft.as_ref().map(|(draft, [open, close])| format!("{open}{}{close}", written(draft, style)));
        let close = if matches!(damage, Damage::Cut(_)) { "" } else { close };
        let reply = format!("{}{open}{}{close}", before.unwrap_or_default(), damaged(written(&turn, style), &damage));
        let read = TurnResult::from_reply(&reply);
        let is_plain = matches!(damage, Damage::None) && draft.is_none_or(|(_, [_, close])| close.contains("think"));
        prop_assert!(read.as_ref().map_or(!is_plain, |read| *read == turn), "{reply}\n{read:?}");
    }
}
