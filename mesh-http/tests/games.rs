//! The routes of games and markers.

use axum::{Router, body::Body, http::Request};
use markers::{Model, ModelError, Prompt};
use mesh_http::App;
use serde_json::{Value, json};
use tower::ServiceExt;

const MAP: &str = include_str!("../demo/regions/four-realms.geojson");
const GAME: &str = "/api/games/four-realms";

/// It does as the orders say, if they are a turn.
struct Obedient;

impl Model for Obedient {
    fn name(&self) -> &str {
        "obedient"
    }

    fn reply(&self, prompt: &Prompt) -> Result<String, ModelError> {
        Ok(serde_json::from_str::<Value>(&prompt.user).unwrap()["orders"].as_str().unwrap().into())
    }
}

fn demo() -> Router {
    App::demo().unwrap().model(Box::new(Obedient)).router()
}

fn send(router: &Router, method: &str, path: &str, body: impl ToString) -> (u16, Value) {
    let request = Request::builder().method(method).uri(path).body(Body::from(body.to_string())).unwrap();
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let (head, body) = router.clone().oneshot(request).await.unwrap().into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.unwrap();
        (head.status.as_u16(), serde_json::from_slice(&body).unwrap())
    })
}

fn get(router: &Router, path: &str) -> Value {
    send(router, "GET", path, "").1
}

#[test]
fn the_demo_has_every_type_of_marker_from_turns_that_say_they_are_scripted() {
    let view = get(&demo(), GAME);
    let markers = view["state"]["markers"].as_array().unwrap();
    assert!(
        markers::MARKER_TYPES.iter().all(|kind| markers.iter().any(|marker| marker["type"] == kind.as_str()))
    );
    let turns = &view["history"].as_array().unwrap()[1..];
    assert_eq!(turns.len(), 4);
    assert!(turns.iter().all(|turn| turn["source"]["kind"] == "scripted" && turn["dropped"] == json!([])));
}

#[test]
fn a_game_is_made_played_and_exported_with_no_world() {
    let folder = tempfile::tempdir().unwrap();
    let router = App::new().games(folder.path().join("games.db")).unwrap().model(Box::new(Obedient)).router();
    assert_eq!([get(&router, "/api/pages"), get(&router, "/api/games")], [json!(["world"]), json!([])]);
    let (status, summary) = send(&router, "POST", "/api/games/%C3%AEle?nationsFrom=realm&cap=1", MAP);
    assert_eq!((status, &summary["name"], &summary["nations"]), (201, &json!("île"), &json!(4)));

    let add = |name| json!({"markers": {"add": [{"type": "city", "name": name, "regionKey": "alff"}]}});
    let (_, first) =
        send(&router, "POST", "/api/games/%C3%AEle/turn?revision=0", json!({"orders": add("A").to_string()}));
    assert_eq!([&first["source"]["name"], &first["added"][0]["ownerNationId"]], ["obedient", "brenmoor"]);
    let (_, dropped) = send(&router, "POST", "/api/games/%C3%AEle/apply", add("B"));
    assert_eq!(
        json!([dropped["dropped"][0]["reason"], dropped["played"], dropped["turn"]]),
        json!(["capReached", false, 1])
    );
    assert_eq!(get(&router, "/api/games/%C3%AEle?turn=0")["state"]["markers"], json!([]));
    assert_eq!(
        get(&router, "/api/games/%C3%AEle/export?layers=markers")["features"][0]["properties"]["name"],
        "A"
    );
}

#[test]
fn a_refusal_has_its_status_and_changes_nothing() {
    let router = demo();
    let before = get(&router, "/api/games");
    for (path, body, status, message) in [
        ("four-realms?nationsFrom=realm", MAP, 409, "already"),
        ("other", MAP, 400, "the regions have name, realm"),
        ("other", "{", 400, "line 1"),
        ("a%20b?nationsFrom=realm", MAP, 400, "will not do"),
        ("other/turn", "", 404, "no game called"),
        ("four-realms/turn", r#"{"orders": "No turn"}"#, 502, "the game is unchanged"),
        ("four-realms/turn", r#"{"nation": "Mu"}"#, 400, "no nation"),
        ("four-realms/turn?revision=3", r#"{"orders": "{}"}"#, 409, "version 4, not 3"),
        ("four-realms/apply?revision=3", "{}", 409, "version 4, not 3"),
        ("four-realms/apply", r#"{"actions": []}"#, 400, "no turn in it"),
        ("four-realms/undo?revision=3", "", 409, "version 4, not 3"),
        ("four-realms/apply?revision=x", "{}", 400, "whole number"),
    ] {
        let (given, answer) = send(&router, "POST", &format!("/api/games/{path}"), body);
        assert!(
            given == status && answer["error"].as_str().unwrap().contains(message),
            "{path}: {given} {answer}"
        );
    }
    assert_eq!(send(&router, "GET", &format!("{GAME}?turn=18446744073709551615"), "").0, 404);
    assert_eq!(get(&router, "/api/games"), before);
}

#[test]
fn a_game_with_its_own_state_gets_the_engine_the_prompt_and_the_schema() {
    let router = demo();
    let state = json!({"version": 0, "turn": 0, "nations": {}, "owners": {}, "mine": "x".repeat(2 << 20)});
    let turn = r#"So: {"markers": {"add": [{"type": "City", "name": "Ely", "regionKey": "west"}], "remove": ["oops"]}}"#;
    let centroids = json!({"west": {"lat": 1, "lon": 2, "spread": 0}});
    let (_, next) = send(
        &router,
        "POST",
        "/api/markers/apply",
        json!({"state": state, "turn": turn, "centroids": centroids}),
    );
    assert!(next["markers"][0]["id"] == "yotp" && next["mine"] == state["mine"]);
    let (_, prompt) = send(&router, "POST", "/api/markers/prompt", json!({"state": next, "keys": {}}));
    assert!(["yotp", "oops"].iter().all(|id| prompt["user"].as_str().unwrap().contains(id)));
    assert_eq!(get(&router, "/api/markers/schema"), markers::turn_schema());
}

#[test]
fn a_map_gives_its_keys_and_anchors_with_no_file_served() {
    let router = App::new().router();
    let (_, tables) = send(&router, "POST", "/api/centroids?keyFrom=name&method=safe", MAP);
    assert_eq!(
        [&tables["keys"]["alff"]["name"], &tables["report"]["regions"]],
        [&json!("Greyfen"), &json!(21)]
    );
    assert_eq!(tables["manifest"]["alff"], tables["keys"]["alff"]["anchor"]);
    assert_eq!(send(&router, "POST", "/api/centroids?keyFrom=king", MAP).0, 400);
}

#[test]
fn a_failed_turn_keeps_its_orders_and_a_played_one_can_be_taken_back() {
    let (router, turn) = (demo(), &format!("{GAME}/turn"));
    assert_eq!(send(&router, "POST", turn, json!({"orders": "Dance"})).0, 502);
    assert_eq!(get(&router, GAME)["unplayed"]["orders"]["text"], "Dance");
    assert!(send(&router, "DELETE", turn, "").1["unplayed"]["error"].as_str().unwrap().ends_with("Dance"));
    assert_eq!(send(&router, "POST", &format!("{GAME}/undo"), "").1["turn"], 4);
    assert_eq!(send(&router, "PUT", &format!("{GAME}/scenario"), json!({"scenario": "Winter"})).0, 200);
    let view = get(&router, GAME);
    assert_eq!(
        json!([view["unplayed"], view["state"]["turn"], view["scenario"]]),
        json!([null, 3, "Winter"])
    );
}
