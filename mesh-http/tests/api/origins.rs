//! The pages of other origins.

use std::sync::{Arc, Mutex};

use mesh_http::{App, Origin, OriginError, ServeError};

use crate::client::{Client, Reply, VALLEY};

const GAME: &str = "http://localhost:5173";
const HOST: (&str, &str) = ("host", "localhost:1367");
const BEARER: (&str, &str) = ("authorization", "Bearer sesame");
const MOVE: &str = "POST /api/world/operations/move";
const TO_A_CELL: &str = r#"{"node": "ISLE", "cell": {"r": 20, "c": 20}}"#;

fn allowing(origins: &[&str]) -> App {
    origins.iter().map(|origin| origin.parse().unwrap()).fold(App::new(), App::allow_origin)
}

fn preflight(client: &Client, origin: &str) -> Reply {
    let asked = [
        HOST,
        ("origin", origin),
        ("access-control-request-method", "POST"),
        ("access-control-request-headers", "authorization,if-match"),
        ("access-control-request-private-network", "true"),
    ];
    client.send("OPTIONS /api/world/operations/move", &asked, "")
}

/// The status, and the origin that may read the reply.
fn seen(reply: &Reply) -> (u16, Option<&str>) {
    assert!(reply.headers.get_all("vary").iter().any(|name| name == "Origin"));
    (reply.status, reply.headers.get("access-control-allow-origin").map(|origin| origin.to_str().unwrap()))
}

#[test]
fn an_origin_may_be_typed_as_people_do() {
    for (typed, sent) in [
        ("http://localhost:5173/", GAME),
        (" HTTP://LocalHost:05173 ", GAME),
        ("http://game.example:80", "http://game.example"),
        ("https://game.example:443/", "https://game.example"),
        ("https://game.example:80", "https://game.example:80"),
        ("http://[0:0:0:0:0:0:0:1]:8080", "http://[::1]:8080"),
        ("http://[::1]", "http://[::1]"),
        ("tauri://localhost", "tauri://localhost"),
        ("NULL", "null"),
    ] {
        assert_eq!(typed.parse::<Origin>().unwrap().as_str(), sent);
    }
}

#[test]
fn a_bad_origin_gets_its_cause() {
    let host = |text: &str| OriginError::Host(text.into());
    for (typed, cause) in [
        ("*", OriginError::Wildcard),
        ("https://*.game.example", OriginError::Wildcard),
        ("", OriginError::NoScheme),
        ("localhost:5173", OriginError::NoScheme),
        ("://localhost", OriginError::NoScheme),
        ("file:///games/index.html", OriginError::File),
        ("http://localhost:5173/game.html", OriginError::Path(GAME.parse().unwrap())),
        ("http://localhost:5173?level=1", OriginError::Path(GAME.parse().unwrap())),
        ("http://", host("")),
        ("http://me:secret@game.example", host("me:secret@game.example")),
        ("http://bücher.example", host("bücher.example")),
        ("http://a.example,http://b.example", host("a.example,http:")),
        ("http://localhost:70000", OriginError::Port("70000".into())),
    ] {
        assert_eq!(typed.parse::<Origin>(), Err(cause), "{typed}");
    }
}

#[test]
fn a_preflight_needs_no_token_and_does_nothing() {
    let client = Client::with(VALLEY, allowing(&[GAME]).token("sesame"));
    let reply = preflight(&client, GAME);
    assert_eq!(seen(&reply), (204, Some(GAME)));
    assert_eq!(reply.headers["access-control-allow-headers"], "authorization,if-match");
    assert_eq!(reply.headers["access-control-allow-private-network"], "true");
    let methods = reply.headers["access-control-allow-methods"].to_str().unwrap();
    for routes in
        client.send("GET /api/openapi.json", &[BEARER], "").body["paths"].as_object().unwrap().values()
    {
        assert!(routes.as_object().unwrap().keys().all(|method| methods.contains(&method.to_uppercase())));
    }

    let disguised = [HOST, ("origin", GAME), ("access-control-request-method", "POST")];
    assert_eq!(client.send(MOVE, &disguised, TO_A_CELL).status, 401);
    assert_eq!(client.text(), VALLEY);
}

#[test]
fn each_allowed_page_edits_and_reads_errors_and_events() {
    let client = Client::with(VALLEY, allowing(&["https://game.example", GAME]).token("sesame"));
    for origin in ["https://game.example", GAME] {
        let page = [HOST, ("origin", origin), BEARER];
        for (line, body, status) in [
            (MOVE, TO_A_CELL, 200),
            (MOVE, "{", 400),
            ("GET /api/nothing", "", 404),
            ("DELETE /api/world", "", 405),
            ("GET /api/world/events", "", 200),
        ] {
            let reply = client.send(line, &page, body);
            assert_eq!(seen(&reply), (status, Some(origin)), "{line}");
            assert!(reply.headers["access-control-expose-headers"].to_str().unwrap().contains("ETag"));
        }
        assert_eq!(seen(&client.send(MOVE, &page[..2], TO_A_CELL)), (401, Some(origin)));
    }
    assert_eq!(client.saved()["coords"]["ISLE"]["r"], 20);
}

#[test]
fn any_other_origin_is_refused_and_told_what_would_admit_it() {
    let told = Arc::new(Mutex::new(Vec::new()));
    let list = told.clone();
    let app =
        allowing(&[GAME]).on_refused_origin(move |origin| list.lock().unwrap().push(origin.to_string()));
    let client = Client::with(VALLEY, app);
    let others = ["http://localhost:517", "https://localhost:5173", "http://127.0.0.1:5173", "null"];
    for origin in others {
        assert_eq!(seen(&preflight(&client, origin)), (403, None));
        let reply = client.send(MOVE, &[HOST, ("origin", origin)], TO_A_CELL);
        assert_eq!(seen(&reply), (403, None));
        assert!(reply.body["error"].as_str().unwrap().contains(&format!("--allow-origin {origin}")));
    }
    assert_eq!(*told.lock().unwrap(), others);
    for port in 1..40 {
        preflight(&client, &format!("http://localhost:{port}"));
    }
    assert_eq!(told.lock().unwrap().len(), 16);

    assert_eq!(client.send(MOVE, &[("host", "other.example"), ("origin", GAME)], TO_A_CELL).status, 403);
    assert_eq!(client.send(MOVE, &[HOST, ("origin", GAME), ("origin", "null")], TO_A_CELL).status, 403);
    assert_eq!(client.text(), VALLEY);
}

#[test]
fn null_is_admitted_only_with_a_token() {
    let refused = allowing(&["null"]).listen("127.0.0.1:0".parse().unwrap());
    assert!(matches!(refused, Err(ServeError::NullOriginNeedsToken)));
    let page = [HOST, ("origin", "null"), BEARER];
    for app in [allowing(&["null"]), allowing(&[GAME]).token("sesame")] {
        assert_eq!(seen(&Client::with(VALLEY, app).send(MOVE, &page, TO_A_CELL)), (403, None));
    }
    let client = Client::with(VALLEY, allowing(&["null"]).token("sesame"));
    assert_eq!(seen(&client.send(MOVE, &page[..2], TO_A_CELL)), (401, Some("null")));
    assert_eq!(seen(&client.send(MOVE, &page, TO_A_CELL)), (200, Some("null")));
}

#[test]
fn the_cookie_is_only_for_the_servers_own_pages() {
    let own = "http://localhost:1367";
    let client = Client::with(VALLEY, allowing(&["null", GAME, own]).token("sesame"));
    let first = client.send("GET /?token=sesame", &[HOST], "");
    let cookie = ("cookie", first.headers["set-cookie"].to_str().unwrap().split(';').next().unwrap());
    for origin in ["null", GAME] {
        assert_eq!(client.send(MOVE, &[HOST, ("origin", origin), cookie], TO_A_CELL).status, 401);
        let reply = client.send("GET /api/world?token=sesame", &[HOST, ("origin", origin)], "");
        assert_eq!((reply.status, reply.headers.get("set-cookie")), (200, None));
    }
    assert_eq!(client.send(MOVE, &[HOST, ("origin", own), cookie], TO_A_CELL).status, 200);
}
