//! The routes under `/api/world`.

use std::fs;

use serde_json::{Value, json};

use crate::client::{Client, VALLEY, assert_has};

#[test]
fn an_operation_is_on_disk_when_it_is_answered_and_a_dry_run_never() {
    let client = Client::new();
    let request = json!({"node": "FAR", "cell": {"r": 0, "c": -6}});
    let planned = client.expect(200, "POST /api/world/operations/move?dryRun=true", request.clone());
    assert_has(&planned, json!({"written": false, "after": {"faults": {"broken": 0}}}));
    assert_eq!(client.text(), VALLEY);

    assert_eq!(client.expect(200, "POST /api/world/operations/move", request)["changes"], planned["changes"]);
    let moved = VALLEY.replace("-15", "-6");
    assert_eq!(client.text(), moved);
    assert_has(&client.get("/api/world/history"), json!({"steps": [{"title": "move FAR 0 -6"}]}));
    client.expect(200, "POST /api/world/undo", Value::Null);
    assert_eq!(client.text(), VALLEY);
    client.expect(409, "POST /api/world/undo", Value::Null);
    client.expect(200, "POST /api/world/redo", Value::Null);
    assert_eq!(client.text(), moved);
}

#[test]
fn a_change_that_a_client_saw_is_an_event_even_if_it_is_taken_back_at_once() {
    let client = Client::new();
    let mut next_event = client.follow("/api/world/events");
    let revision = client.get("/api/world")["revision"].clone();
    assert_eq!(next_event()["revision"], revision);

    for passing in [VALLEY.replace("-15", "-6"), VALLEY[..200].to_owned()] {
        fs::write(&client.path, passing).unwrap();
        assert_ne!(client.send("GET /api/world", &[], "").body["revision"], revision);
        fs::write(&client.path, VALLEY).unwrap();
        assert_eq!(next_event()["revision"], revision);
    }
}

#[test]
fn each_kind_of_refusal_has_its_status() {
    let client = Client::new();
    let refuse =
        |status, name, body| client.expect(status, &format!("POST /api/world/operations/{name}"), body);
    refuse(404, "explode", json!({}));
    assert!(
        refuse(404, "delete", json!({"node": "MIL"}))["error"]
            .as_str()
            .unwrap()
            .contains("did you mean MILL")
    );
    assert_has(
        &refuse(409, "move", json!({"node": "FAR", "cell": {"r": 0, "c": 0}})),
        json!({"nodes": ["INN"]}),
    );
    let typo = refuse(400, "move", json!({"node": "FAR", "cell": {"r": "one", "c": 0}}));
    assert!(typo["error"].as_str().unwrap().contains("move.cell.r"), "{typo}");
    // A mistyped dry run must not be taken for a write.
    refuse(400, "repair?dryrun=true", json!({}));
    refuse(400, "repair", json!({"dryRun": true}));
    assert_eq!(client.text(), VALLEY);
}

#[test]
fn another_programs_edit_is_seen_kept_and_makes_a_revision_stale() {
    let client = Client::new();
    let seen = client.send("GET /api/world", &[], "").headers["etag"].to_str().unwrap().to_owned();
    let edited = VALLEY.replace("The Inn", "The Old Inn");
    fs::write(&client.path, &edited).unwrap();
    assert_eq!(client.get("/api/world/nodes/INN")["label"], "The Old Inn");

    let (pin, bare) = ("POST /api/world/operations/pin", seen.trim_matches('"'));
    for line in [pin, "POST /api/world/undo", "PUT /api/node/INN"] {
        assert_eq!(client.send(line, &[("if-match", &seen)], r#"{"node": "INN"}"#).status, 409, "{line}");
    }
    client.expect(409, "POST /api/graph/move", json!({"code": "ISLE", "r": 5, "c": 30, "revision": bare}));
    let stale = client.expect(409, &format!("{pin}?revision={bare}"), json!({"node": "INN"}));
    assert_eq!(client.text(), edited);

    let written =
        client.send(pin, &[("if-match", stale["revision"].as_str().unwrap())], r#"{"node": "INN"}"#);
    assert_eq!(written.headers["etag"], client.send("GET /api/world", &[], "").headers["etag"]);
    assert_has(
        &client.saved(),
        json!({"nodes": {"INN": {"label": "The Old Inn"}}, "pins": {"INN": {"r": 0}}}),
    );
}

#[test]
fn a_half_saved_file_is_reported_and_left_alone() {
    let client = Client::new();
    fs::write(&client.path, &VALLEY[..90]).unwrap();
    assert!(client.expect(409, "GET /api/world", Value::Null)["error"].as_str().unwrap().contains("line 3"));
    client.expect(409, "PUT /api/node/INN", json!({"act": 2}));
    assert_eq!(client.text(), VALLEY[..90]);
}

#[test]
fn each_query_answers() {
    let client = Client::new();
    let answers = [
        ("", json!({"file": "valley.json", "hub": "INN", "walkable": false})),
        (
            "/check?perKind=1",
            json!({"faults": [{"node": "LOST"}, {"breakage": "gap-too-large"}, {"node": "FAR"}]}),
        ),
        ("/reachability", json!({"reachable": 4})),
        ("/nodes?terrain=field&reachable=true", json!([{"code": "MILL"}])),
        ("/nodes/INN/openings?radius=0", json!({"junctionNeeded": [{"freeSides": ["S"]}]})),
        ("/nodes/GATE/step/W", json!({"arrives": null, "declared": "FAR"})),
        ("/quests?type=fetch", json!([{"id": "ledger"}])),
        ("/quests/ledger", json!({"start": "LOST"})),
        ("/route?from=MILL&to=TOWER", json!({"hops": 2})),
        (
            "/link-preview?from=MILL&to=ISLE",
            json!({"verdict": "road", "operation": {"connect": {"route": true}}}),
        ),
        ("/scene", json!({"rows": [0, 0, -3, 0, 0, 9, null], "lines": [0, 2, 0, 0, 1, 0, 0, 3, 0, 3, 4, 1]})),
    ];
    answers
        .into_iter()
        .for_each(|(uri, expected)| assert_has(&client.get(&format!("/api/world{uri}")), expected));

    let chart = client.expect(200, "POST /api/world/chart", json!({"view": {"city": "TOWER"}}));
    assert_eq!(chart["bounds"], json!([{"r": -3, "c": -3}, {"r": 0, "c": 3}]));
    let diff = client.send("POST /api/world/diff", &[], VALLEY.replace("-15", "-16")).body;
    assert_has(&diff, json!({"moved": [{"node": "FAR", "to": {"c": -15}}]}));
    assert_has(
        &client.send("POST /api/tables/routes", &[], "from,to\nINN,ISLE").body,
        json!([{"to": "ISLE"}]),
    );
}

#[test]
fn the_document_has_each_operation_and_every_schema_that_it_names() {
    let document = Client::new().get("/api/openapi.json");
    let body = &document["paths"]["/api/world/operations/move"]["post"]["requestBody"]["content"];
    assert_eq!(body["application/json"]["schema"]["required"], json!(["node", "cell"]));
    assert_has(
        &document["paths"]["/api/node/{code}"]["get"]["parameters"],
        json!([{"name": "code", "in": "path"}]),
    );
    let text = document.to_string();
    let names =
        Vec::from_iter(text.split(r##""$ref":"#"##).skip(1).filter_map(|rest| rest.split('"').next()));
    assert!(names.len() > 100);
    assert_eq!(names.iter().find(|name| document.pointer(name).is_none()), None);
}

#[test]
fn the_world_is_exported_in_other_formats() {
    let client = Client::new();
    let table = client.get("/api/world/convert?to=rooms.csv");
    assert!(table["text"].as_str().unwrap().contains("The Inn"));
    assert_has(&table, json!({"lost": ["1 quest"]}));
    client.expect(400, "GET /api/world/convert?to=rooms.wld", Value::Null);
    assert!(client.get("/api/world/map.svg").as_str().unwrap().contains("Lost Cave"));
}

#[test]
fn a_map_takes_the_choices_of_render() {
    let client = Client::with(r#"{"nodes": {"HALL": {}, "VAULT": {}, "CRYPT": {}}}"#, mesh_http::App::new());
    let map = client.get("/api/world/map.svg?title=Our+Manor&zone=&level=0&hide=VAULT&hide=CRYPT");
    let shown = ["Our Manor", "HALL", "VAULT", "CRYPT"].map(|text| map.as_str().unwrap().contains(text));
    assert_eq!(shown, [true, true, false, false]);
    for query in ["level=up", "level=3", "hide=ATTIC", "zone=Mordor", "view=sideways"] {
        client.expect(400, &format!("GET /api/world/map.svg?{query}"), Value::Null);
    }
    for picture in ["map.png", "tileset.png"] {
        assert!(client.get(&format!("/api/world/{picture}")).as_str().unwrap().contains("PNG\r\n"));
    }
}

#[test]
fn another_rule_for_exits_holds_for_reads_and_edits_but_is_not_written() {
    let client = Client::with(VALLEY, mesh_http::App::new().exits(mesh_core::ExitRule::Declared));
    assert_eq!(client.get("/api/world/check")["summary"]["faults"]["broken"], 0);
    client.expect(200, "POST /api/world/operations/rules", json!({"hub": "MILL"}));
    assert_has(&client.get("/api/world"), json!({"hub": "MILL", "rules": {"exits": "declared"}}));
    assert!(!client.text().contains("declared"));
}

#[test]
fn a_named_encoding_holds_for_reads_edits_and_undo() {
    let koi8 = mesh_core::formats::ReadOptions::default().encoding("koi8-r".parse().ok());
    let client = Client::serving("rooms.csv", b"id,name,north\n1,\xf1,\n", |path| {
        mesh_http::App::new().world_with(path, koi8).unwrap()
    });
    let label = || client.get("/api/world/nodes")[0]["label"].clone();
    assert_has(
        &client.get("/api/world/check"),
        json!({"encodings": ["KOI8-R"], "warnings": [], "waivers": 0}),
    );

    client.expect(200, "POST /api/world/operations/set", json!({"node": "1", "fields": {"label": "Ад"}}));
    assert_eq!(
        (label(), std::fs::read(&client.path).unwrap()),
        ("Ад".into(), b"id,name,north\n1,\xe1\xc4,\n".into())
    );
    client.expect(200, "POST /api/world/undo", json!({}));
    assert_eq!(label(), "Я");

    let cities =
        |query| client.send(&format!("POST /api/tables/cities?{query}"), &[], &b"code,lat,lon\n\xf1,1,2"[..]);
    assert_eq!(cities("encoding=koi8-r").body[0]["code"], "Я");
    assert_eq!(cities("encoding=ebcdic").status, 400);
}

#[test]
fn a_stream_waits_for_a_change_with_no_timer() {
    let client = Client::new();
    let mut next = client.follow("/api/world/events");
    let first = next();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(500));
            std::fs::write(&client.path, VALLEY.replace("The Inn", "The Old Inn")).unwrap();
        });
        assert_ne!(next()["revision"], first["revision"]);
    });
}

#[test]
fn a_batch_that_the_format_cannot_hold_is_refused_with_its_step() {
    let zone = "#1\nHall~\nBare.\n~\n0 0 0\nS\n$\n";
    let client =
        Client::serving("zone.wld", zone.as_bytes(), |path| mesh_http::App::new().world(path).unwrap());
    let steps = [json!({"label": "Porch"}), json!({"text": "a ~ b"})]
        .map(|fields| json!({"set": {"node": "1", "fields": fields}}));
    let refusal = client.expect(422, "POST /api/world/operations/batch", json!({"steps": steps}));
    assert_eq!((&refusal["step"], client.text().as_str()), (&json!(2), zone));
}
