//! The OpenAPI document, against what each route really does.

use std::{collections::BTreeSet, thread, time::Duration};

use mesh_http::App;
use serde_json::{Value, json};

use crate::client::{Client, Reply, VALLEY, assert_has};

const MAP: &str = include_str!("../../demo/regions/four-realms.geojson");
const LAND: &str = r#"{"type": "Feature", "properties": {},
    "geometry": {"type": "Polygon", "coordinates": [[[0, 45], [12, 45], [12, 53], [0, 53], [0, 45]]]}}"#;
const STATE: &str = r#"{"version": 0, "turn": 0, "nations": {}, "owners": {}}"#;

/// A request that succeeds for each id, in an order that they can run in. Clients are compiled against these ids.
fn requests() -> Vec<(&'static str, &'static str, String)> {
    let apply = format!(r#"{{"state": {STATE}, "turn": {{}}, "centroids": {{}}}}"#);
    let prompt = format!(r#"{{"state": {STATE}, "keys": {{}}}}"#);
    let requests = [
        ("getOpenApi", "GET /api/openapi.json", ""),
        ("listPages", "GET /api/pages", ""),
        ("getWorld", "GET /api/world", ""),
        ("watchWorld", "GET /api/world/events", ""),
        ("checkWorld", "GET /api/world/check?perKind=1", ""),
        ("getScene", "GET /api/world/scene", ""),
        ("getHistory", "GET /api/world/history", ""),
        ("getReachability", "GET /api/world/reachability", ""),
        ("listNodes", "GET /api/world/nodes?placed=true", ""),
        ("getNode", "GET /api/world/nodes/INN", ""),
        ("findOpenings", "GET /api/world/nodes/INN/openings", ""),
        ("getStep", "GET /api/world/nodes/INN/step/E", ""),
        ("getProspect", "GET /api/world/nodes/INN/prospect/S", ""),
        ("listQuests", "GET /api/world/quests", ""),
        ("getQuest", "GET /api/world/quests/ledger", ""),
        ("findRoute", "GET /api/world/route?from=INN&to=MILL", ""),
        ("previewLink", "GET /api/world/link-preview?from=MILL&to=ISLE", ""),
        ("drawChart", "POST /api/world/chart", ""),
        ("diffWorld", "POST /api/world/diff", VALLEY),
        ("readCities", "POST /api/tables/cities", "code,lat,lon\nINN,50,4"),
        ("readRoutes", "POST /api/tables/routes", "from,to\nINN,ISLE"),
        ("getMapSvg", "GET /api/world/map.svg", ""),
        ("getMapPng", "GET /api/world/map.png", ""),
        ("convertWorld", "GET /api/world/convert?to=rooms.csv", ""),
        ("getTileset", "GET /api/world/tileset.png", ""),
        ("runMove", "POST /api/world/operations/move", r#"{"node": "ISLE", "cell": {"r": 9, "c": 9}}"#),
        ("runBatch", "POST /api/world/operations/batch", r#"{"steps": [{"pin": {"node": "MILL"}}]}"#),
        ("undo", "POST /api/world/undo", ""),
        ("redo", "POST /api/world/redo", ""),
        ("runFixAllBroken", "POST /api/world/operations/fix-all-broken?dryRun=true", ""),
        ("setLand", "POST /api/world/land?dryRun=true", LAND),
        ("startPlan", "POST /api/world/plans", r#"{"pin": {"node": "INN"}}"#),
        ("getPlan", "GET /api/world/plans/1", ""),
        ("getPlanScene", "GET /api/world/plans/1/scene", ""),
        ("getPlanMapSvg", "GET /api/world/plans/1/map.svg", ""),
        ("getPlanMapPng", "GET /api/world/plans/1/map.png", ""),
        ("applyPlan", "POST /api/world/plans/1/apply", ""),
        ("startPlan", "POST /api/world/plans", r#"{"repair": {}}"#),
        ("cancelPlan", "DELETE /api/world/plans/2", ""),
        ("codexGetNode", "GET /api/node/INN", ""),
        ("codexAddNode", "POST /api/node", r#"{"code": "WELL", "name": "town", "label": "Well", "act": 1}"#),
        ("codexUpdateNode", "PUT /api/node/WELL", r#"{"act": 2}"#),
        ("codexMakeNonce", "POST /api/nonce", r#"{"id": "WELL"}"#),
        ("codexDeleteNode", "DELETE /api/node/WELL", ""),
        ("codexListNodes", "GET /api/list/node", ""),
        ("codexListQuests", "GET /api/list/quest", ""),
        ("codexFindQuests", "GET /api/quest?node=MILL", ""),
        ("codexGetQuest", "GET /api/quest/ledger", ""),
        ("codexListBroken", "GET /api/graph/broken", ""),
        ("codexGetReachability", "GET /api/graph/reachability", ""),
        ("codexFindOpenLocation", "GET /api/graph/find-open-location/INN", ""),
        ("codexMove", "POST /api/graph/move", r#"{"code": "ISLE", "r": 9, "c": 12}"#),
        ("codexGeoSeed", "POST /api/layout/geo-seed", ""),
        ("codexSmartConnect", "POST /api/graph/smart-connect", r#"{"from": "INN", "to": "ISLE"}"#),
        ("codexFillGap", "POST /api/graph/fill-gap", r#"{"from": "GATE", "dir": "W", "to": "FAR"}"#),
        (
            "codexFillGap",
            "POST /api/graph/fill-gap",
            r#"{"from": "GATE", "dir": "W", "to": "FAR", "dryRun": false}"#,
        ),
        ("codexFixAllBroken", "POST /api/graph/fix-all-broken", ""),
        ("codexRipAndConnect", "POST /api/graph/rip-and-connect", ""),
        ("codexRipAndConnect", "POST /api/graph/rip-and-connect", r#"{"dryRun": false}"#),
        ("startGame", "POST /api/games/realms?nationsFrom=realm", MAP),
        ("listGames", "GET /api/games", ""),
        ("watchGames", "GET /api/game-events", ""),
        ("getGame", "GET /api/games/realms", ""),
        ("playTurn", "POST /api/games/realms/turn", ""),
        ("cancelTurn", "DELETE /api/games/realms/turn", ""),
        ("undoTurn", "POST /api/games/realms/undo", ""),
        ("applyTurn", "POST /api/games/realms/apply", r#"{"markers": {"remove": []}}"#),
        ("setScenario", "PUT /api/games/realms/scenario", r#"{"scenario": "Winter."}"#),
        ("getRegions", "GET /api/games/realms/regions", ""),
        ("exportGame", "GET /api/games/realms/export", ""),
        ("exportGame", "GET /api/games/realms/export?cities=true", ""),
        ("getModel", "GET /api/model", ""),
        ("makeCentroids", "POST /api/centroids", MAP),
        ("listNations", "POST /api/nations?nationsFrom=realm", MAP),
        ("applyTurnToState", "POST /api/markers/apply", &apply),
        ("makePrompt", "POST /api/markers/prompt", &prompt),
        ("getTurnSchema", "GET /api/markers/schema", ""),
        ("getMarkerLegend", "GET /api/markers/legend", ""),
    ];
    requests.map(|(id, line, body)| (id, line, body.to_owned())).into()
}

fn serving_everything() -> Client {
    Client::serving("valley.json", VALLEY.as_bytes(), |path| {
        App::new().world(path).unwrap().games(path.with_file_name("games.db")).unwrap()
    })
}

/// The path and the entry of each route.
fn routes(document: &Value) -> impl Iterator<Item = (&str, &Value)> {
    let paths = document["paths"].as_object().unwrap().iter();
    paths
        .flat_map(|(path, methods)| methods.as_object().unwrap().values().map(|route| (path.as_str(), route)))
}

fn id_of(route: &Value) -> &str {
    route["operationId"].as_str().unwrap()
}

fn parameters<'a>(route: &'a Value, place: &'a str) -> impl Iterator<Item = &'a Value> {
    route["parameters"].as_array().unwrap().iter().filter(move |parameter| parameter["in"] == place)
}

/// Asserts that the document foretells a reply, and gives its status and media type.
#[track_caller]
fn assert_declared(route: &Value, reply: &Reply) -> (String, String) {
    let (id, status) = (id_of(route), reply.status.to_string());
    let responses = &route["responses"];
    let response = responses.get(&status).or(responses.get("default").filter(|_| reply.status >= 400));
    let response = response.unwrap_or_else(|| panic!("{id} does not declare {status}"));
    let media = reply.headers["content-type"].to_str().unwrap().split(';').next().unwrap();
    assert!(response["content"].get(media).is_some(), "{id} does not declare {media}");
    let text = reply.body.as_str().unwrap_or_default();
    let is_true = match media {
        "application/json" => !reply.body.is_string(),
        "application/geo+json" => reply.body["type"] == "FeatureCollection",
        "image/svg+xml" => text.contains("<svg"),
        "image/png" => text.starts_with("\u{fffd}PNG"),
        "text/event-stream" => text.starts_with("data: "),
        "text/csv" => text.lines().next().is_some_and(|names| names.contains(",lat")),
        _ => false,
    };
    assert!(is_true, "{id} sends no {media}: {text:.80}");
    for header in ["ETag", "Content-Disposition"] {
        assert_eq!(
            response["headers"].get(header).is_some(),
            reply.headers.contains_key(header),
            "{id} {header}"
        );
    }
    (status, media.to_owned())
}

#[test]
fn each_route_has_an_id_of_its_own_and_declares_its_path() {
    let document = serving_everything().get("/api/openapi.json");
    let mut ids = BTreeSet::new();
    for (path, route) in routes(&document) {
        let id = id_of(route);
        assert!(id.chars().all(|c| c.is_ascii_alphabetic()) && ids.insert(id), "{path}: {id}");
        let in_path = path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
        let declared = parameters(route, "path").filter(|parameter| parameter["required"] == true);
        let declared = declared.map(|parameter| parameter["name"].as_str().unwrap());
        assert_eq!(BTreeSet::from_iter(declared), BTreeSet::from_iter(in_path), "{path}");
        assert!(
            parameters(route, "query").all(|query| !query["schema"].to_string().contains("null")),
            "{path}"
        );
    }
    assert_has(
        &document["paths"]["/api/world/check"]["get"]["parameters"],
        json!([{"name": "perKind", "required": false, "schema": {"type": "integer"}}]),
    );
}

#[test]
fn descriptions_hold_no_rust() {
    let text = serving_everything().get("/api/openapi.json").to_string();
    assert!(text.contains("Corrects the suspect exits that the diagnosis is confident about."));
    assert_eq!(["```", "[`", "](crate::"].map(|mark| text.contains(mark)), [false; 3]);
}

#[test]
fn each_route_sends_what_it_declares_and_declares_no_more() {
    let client = serving_everything();
    let document = client.get("/api/openapi.json");
    let mut sent = BTreeSet::new();
    for (id, line, body) in requests() {
        let (path, route) = routes(&document).find(|(_, route)| id_of(route) == id).expect(id);
        let (method, address) = line.split_once(' ').unwrap();
        let mut parts = path.split('/').zip(address.split(['/', '?']));
        assert!(parts.all(|(declared, asked)| declared == asked || declared.starts_with('{')), "{id}");
        assert_eq!(document["paths"][path][method.to_lowercase()]["operationId"], id);
        assert!(!body.is_empty() || route["requestBody"]["required"] != true, "{id} needs no body");
        assert!(body.is_empty() || route["requestBody"].is_object(), "{id} takes a body");

        // A route that does not declare the header must take no notice of it.
        let mut reply = client.send(line, &[("if-match", "\"999\"")], body.clone());
        if parameters(route, "header").any(|header| header["name"] == "If-Match") {
            assert_eq!(assert_declared(route, &reply).0, "409", "{id}");
            reply = client.send(line, &[], body);
        }
        assert!(reply.status < 300, "{id}: {}", reply.body);
        sent.insert((id, assert_declared(route, &reply)));
        while id == "getPlan" && client.get(address)["state"] == "running" {
            thread::sleep(Duration::from_millis(10));
        }
    }

    // The operations share one handler, which three of them have shown.
    let others = routes(&document).filter(|(path, _)| !path.starts_with("/api/world/operations/"));
    for (_, route) in others {
        let responses = route["responses"].as_object().unwrap();
        for (status, response) in responses.iter().filter(|(status, _)| status.starts_with('2')) {
            for media in response["content"].as_object().unwrap().keys() {
                let declared = (id_of(route), (status.clone(), media.clone()));
                assert!(sent.contains(&declared), "no request got {declared:?}");
            }
        }
    }
}

#[test]
fn a_body_is_required_where_an_empty_one_is_malformed() {
    let client = serving_everything();
    let document = client.get("/api/openapi.json");
    for (path, route) in routes(&document).filter(|(path, _)| path.starts_with("/api/world/operations/")) {
        let reply = client.send(&format!("POST {path}?dryRun=true"), &[], "");
        assert_declared(route, &reply);
        let lacks_a_field = reply.body["error"].as_str().is_some_and(|error| error.contains("missing field"));
        assert_eq!(route["requestBody"]["required"], lacks_a_field, "{path}: {}", reply.body);
    }
}
