//! Messy replies.

use markers::{MAX_REPLY_BYTES, MarkerType::*, Reason::*, ReplyError, TurnResult};

use crate::fixture::{Game, turn};

const ELY: &str = r#"{"type": "city", "name": "Ely", "regionKey": "west"}"#;

fn read(reply: &str) -> Result<TurnResult, ReplyError> {
    TurnResult::from_reply(reply.replace("ELY", ELY))
}

#[test]
fn what_surrounds_or_bends_the_json_costs_nothing() {
    for reply in [
        "```json\r\n{\"markers\": {\"add\": [ELY]}}\r\n```",
        "\u{feff}It's {tense} :-{ but here: {\"markers\": {\"add\": [ELY]}} Enjoy :-} {",
        r#"The form is {"markers": {"add": []}}. So: {"markers": {"add": [ELY]}}, not {"markers": null}"#,
        r#"<think>{"markers": {"remove": ["abcd"</think>{"markers": {"add": [ELY]}}"#,
        r#"{"territoryChanges": null, "markers": {"add": [ELY], "remove": null}, "story": "a } b"}"#,
        r#"{"result": {"markers": {"add": [ELY,],},}}"#,
        r#"{"markers": [ELY]}"#,
        r#"{"markers": {"add": ELY}}"#,
        r#"{"markers": {"add": [{"type": " City", "name": " \u0045ly\n", "region_key": "west ", "lat": 1}]}}"#,
        "{markers: {add: [ // one\n {'type': CITY /* sic */, name: 'Ely', regionKey: 'west'}]}}",
    ] {
        assert_eq!(read(reply), Ok(turn().place(City, "Ely", "west")), "{reply}");
    }
}

#[test]
fn one_bad_entry_costs_no_good_one() {
    for (bad, reason) in [
        (r#"{"type": "castle", "name": "A", "regionKey": "west"}"#, UnknownType),
        (r#"{"type": "city", "name": null, "regionKey": "west"}"#, Malformed),
        (r#"{"type": "city", "name": "The "Big" One", "regionKey": "west"}"#, Malformed),
        (r#"{"type": "city", "name": "\ud800", "regionKey": "west"}"#, EmptyName),
        (r#"{"type": "city", "name": "A", "regionKey": 1e999}"#, UnknownRegion),
        (r#"{"type": "city", "name": }"#, Malformed),
        ("null", Malformed),
        ("[[]]", Malformed),
        ("...", Malformed),
    ] {
        let mut game = Game::new();
        let last = ELY.replace("Ely", r"\ud83c\udff0");
        let turn = read(&format!(r#"{{"markers": {{"add": [ELY, {bad}, {last}]}}}}"#)).unwrap();
        assert_eq!((game.play(turn), game.names()), (vec![reason], vec!["Ely", "🏰"]), "{bad}");
    }
}

#[test]
fn only_a_written_null_releases_a_region() {
    let mut game = Game::new();
    let turn =
        read(r#"{"territoryChanges": [{"regionKey": "west"}, {"regionKey": "east", "toNationId": null}]}"#);
    assert_eq!(game.play(turn.unwrap()), [Malformed]);
    assert_eq!(["west", "east"].map(|key| game.state.owner_of(key)), [Some("red"), None]);
}

#[test]
fn missing_lists_are_empty() {
    for reply in ["{}", r#"{"markers": {}}"#, r#"{"markers": null}"#] {
        assert_eq!(read(reply), Ok(turn()), "{reply}");
        assert_eq!(serde_json::from_str::<TurnResult>(reply).unwrap(), turn(), "{reply}");
    }
}

#[test]
fn a_reply_with_no_whole_turn_is_an_error() {
    for reply in ["", "I cannot {really} help.", "[ELY]", r#"{"error": {"code": 5}}"#] {
        assert_eq!(read(reply), Err(ReplyError::NoTurn), "{reply}");
    }
    let whole = serde_json::to_string(&turn().give("east", "red").place(City, "Ely", "west")).unwrap();
    for end in 1..whole.len() {
        assert_eq!(read(&whole[..end]), Err(ReplyError::CutOff), "{}", &whole[..end]);
    }
    assert_eq!(read(&" ".repeat(MAX_REPLY_BYTES + 1)), Err(ReplyError::TooLong));
    for endless in ["{", "{\"a\":[", "{'{"] {
        assert!(read(&endless.repeat(5_000)).is_err());
    }
}

#[test]
fn a_reply_is_played_whole_or_not_at_all() {
    assert_eq!(read(include_str!("replies/stray-brace.txt")), Err(ReplyError::Broken));
    for reply in [
        r#""territoryChanges": [{"regionKey": "west", "toNationId": null}], "markers": {"add": [ELY]}}"#,
        r#"{"territoryChanges": [{"regionKey": "west", "toNationId": null}]} {"markers": {"add": [ELY]}}"#,
        r#"{"changes": [{"regionKey": "west", "toNationId": null}], "markers": {"add": [ELY]}}"#,
        r#"{"markers": {"add": [ELY], "delete": ["abcd"]}}"#,
        r#"{"markers": {"add": [ELY]}, "markers": {"remove": ["abcd"]}}"#,
        r#"{"markers": {"add": [ELY]}} Or rather: {"markers": {"add": []}}"#,
        r#"{"markers": {"add": [ELY]}} Or rather: {"acc"#,
        r#"{"markers": {"add": [[ELY], "remove": ]}}"#,
        r#"{"territoryChanges": [], "markers"}: {"add": [ELY]}"#,
        r#"{"markers": {"add": [ELY]}, "territoryChanges": }[]}"#,
        r#"{"markers": {"add": [ELY, {"name": "A", "type": {"city"}, "name": "B", "type": "port"}]}}"#,
    ] {
        assert!(read(reply).is_err(), "{reply}");
    }
}

#[test]
fn reasoning_is_skipped_with_or_without_its_opening_tag() {
    assert_eq!(read(include_str!("replies/closing-think.txt")), Ok(turn()));
    assert_eq!(read(r#"{"markers": {"add": [ELY]}}</think>I will not."#), Err(ReplyError::NoTurn));
    assert_eq!(read(r#"Well. <think>{"markers": {"add": [ELY]}}"#), Err(ReplyError::CutOff));
    assert_eq!(read(r#"{"markers": {"remove": ["</think>"]}}"#), Ok(turn().remove("</think>")));
}

#[test]
fn a_refusal_or_another_shape_is_an_error_that_quotes_the_model() {
    for (reply, cause) in [
        (include_str!("replies/refusal.txt"), ReplyError::Refusal),
        (include_str!("replies/other-shape.txt"), ReplyError::NoTurn),
        (r#"{"story": "Peace."}"#, ReplyError::NoTurn),
        (r#"{"message": "No.", "details": {}}"#, ReplyError::NoTurn),
        (r#"{"refusal": "No.", "territoryChanges": [], "markers": {}}"#, ReplyError::Refusal),
        (r#"{"territoryChanges": [], "moves": [{"to": "west"}]}"#, ReplyError::NoTurn),
    ] {
        let bad = read(reply).unwrap_err().quoting(format!("<think>Hm.</think>{reply}"));
        assert_eq!((bad.cause, bad.quote.as_str()), (cause, reply.trim()));
        assert!(serde_json::from_str::<TurnResult>(reply).is_err(), "{reply}");
    }
    assert_eq!(read(r#"{"refusal": null, "error": "", "territoryChanges": []}"#), Ok(turn()));
}

#[test]
fn the_account_is_one_short_line() {
    assert_eq!(read(r#"{"account": " All\nquiet. ", "markers": {}}"#), Ok(turn().with_account("All quiet.")));
    let long = read(&format!(r#"{{"summary": "{}", "markers": {{}}}}"#, "é".repeat(999))).unwrap().account;
    assert!(long.chars().count() == markers::MAX_ACCOUNT_CHARS && long.ends_with('…'));
}

#[test]
fn a_turn_with_no_entry_that_applies_is_refused_only_by_try_apply() {
    let Game { atlas, mut state, rules } = Game::new();
    let (before, useless) = (state.clone(), turn().remove("none").place(City, "Ys", "none"));
    let error = state.try_apply(&useless, atlas.manifest(), &rules).unwrap_err();
    assert!(matches!(error, ReplyError::NothingApplies(dropped) if dropped.len() == 2) && state == before);
    assert_eq!(state.try_apply(&turn(), atlas.manifest(), &rules), Ok(&[][..]));
    assert_eq!(state.try_apply(&useless.clone().release("west"), atlas.manifest(), &rules).unwrap().len(), 2);
    assert_eq!((state.apply(&useless, atlas.manifest(), &rules).len(), state.turn), (2, 3));
}
