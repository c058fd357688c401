//! No request, however wrong, gets a 500 or leaves a file that cannot be read.

use mesh_benches::for_all;
use proptest::{bool::weighted, collection::vec, prelude::*, sample::select, strategy::Union};
use serde_json::{Value, json};

use crate::client::{Client, VALLEY};

const CODES: [&str; 8] = ["INN", "MILL", "GATE", "FAR", "ISLE", "LOST", "J1", "NEW"];
const NUMBERS: [i64; 10] =
    [0, 1, -1, 3, 40, 100_000_000, -100_000_001, 2_147_483_647, -2_147_483_648, 4_294_967_295];
const IN_ADDRESSES: [&str; 12] =
    ["INN", "LOST", "MILL", "N", "0", "1", "-1", "4294967295", "true", "%FF", "%00", "a%2Fb"];

/// Values that mostly fit their schema, so that they get past the parser.
fn values(schema: &Value) -> BoxedStrategy<Value> {
    let odd = json!([null, "", [], {}, 1e308, "\u{0}é", [[1]], true]);
    prop_oneof![1 => select(odd.as_array().unwrap().clone()), 11 => fitting(schema)].boxed()
}

fn fitting(schema: &Value) -> BoxedStrategy<Value> {
    if let Some(choices) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        return Union::new(choices.iter().map(values)).boxed();
    }
    if let Some(fixed) =
        schema.get("const").map(|only| vec![only.clone()]).or(schema["enum"].as_array().cloned())
    {
        return select(fixed).boxed();
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("string") => select(&CODES[..]).prop_map_into().boxed(),
        Some("integer" | "number") => select(&NUMBERS[..]).prop_map_into().boxed(),
        Some("boolean") => any::<bool>().prop_map_into().boxed(),
        Some("array") => vec(values(&schema["items"]), 0..3).prop_map_into().boxed(),
        _ => {
            // A node's fields have no schema of their own.
            let texts =
                ["code", "name", "label", "S", "U", "unresolved", "junction"].map(|key| (key, "string"));
            let numbers = ["act", "r", "c"].map(|key| (key, "integer"));
            let loose = Value::from_iter(
                texts.into_iter().chain(numbers).map(|(key, kind)| (key, json!({"type": kind}))),
            );
            let member = |(key, member): (&String, &Value)| {
                let is_required =
                    schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key)));
                (weighted(if is_required { 1.0 } else { 2.0 / 3.0 }), (Just(key.clone()), values(member)))
            };
            let members = Vec::from_iter(
                schema.get("properties").unwrap_or(&loose).as_object().unwrap().iter().map(member),
            );
            members
                .prop_map(|all| all.into_iter().filter(|(kept, _)| *kept).map(|(_, member)| member).collect())
                .boxed()
        }
    }
}

fn addresses(path: &str, operation: &Value) -> impl Strategy<Value = String> {
    let parameters = operation["parameters"].as_array().unwrap();
    vec((select(&IN_ADDRESSES[..]), weighted(0.25)), parameters.len()).prop_map(move |texts| {
        let mut address = format!("{path}?");
        for (parameter, (text, is_given)) in parameters.iter().zip(texts) {
            let name = parameter["name"].as_str().unwrap();
            address = address.replace(&format!("{{{name}}}"), text);
            if parameter["in"] == "query" && (parameter["required"] == true || is_given) {
                address += &format!("{name}={text}&");
            }
        }
        address
    })
}

#[test]
fn every_route_refuses_nonsense_in_words() {
    let client = Client::new();
    let mut document = client.get("/api/openapi.json");
    // `values` follows no reference, and a batch's steps are one.
    let step = document["components"]["schemas"]["OperationInput"].take();
    let batch = &mut document["paths"]["/api/world/operations/batch"]["post"]["requestBody"]["content"];
    batch["application/json"]["schema"]["properties"]["steps"]["items"] = step;
    let paths = document["paths"].as_object().unwrap().iter().filter(|(path, _)| !path.ends_with("events"));
    let mut accepted = 0;
    for (path, methods) in paths {
        for (method, operation) in methods.as_object().unwrap() {
            let bodies = values(&operation["requestBody"]["content"]["application/json"]["schema"]);
            let mut round = 0;
            for_all(24, (bodies, addresses(path, operation)), |(body, address)| {
                let mut body = body.to_string().into_bytes();
                match round {
                    0 => body.truncate(body.len() / 2),
                    1 => body = [&b"{\"a\":"[..], &[b'['; 100_000]].concat(),
                    2 => body = b"{\"label\": \"\xff\"}".into(),
                    3 => body = format!("{{\"a\": {}{}}}", "[".repeat(300), "]".repeat(300)).into(),
                    4 => body = br#"{"\ud800": "\udfff", "N": "\ud800"}"#.into(),
                    _ => {}
                }
                round += 1;
                let line = format!("{} {}", method.to_uppercase(), address);
                let reply = client.send(&line, &[], body.clone());
                let context = format!(
                    "{line} {:.200}: {:.300}",
                    String::from_utf8_lossy(&body),
                    reply.body.to_string()
                );
                assert!(
                    reply.status < 300 || (reply.status < 500 && reply.body["error"].is_string()),
                    "{context}"
                );
                if client.text() != VALLEY {
                    assert!(mesh_core::store::read(&client.path).is_ok(), "{context}");
                    std::fs::write(&client.path, VALLEY).unwrap();
                    accepted += 1;
                }
            });
        }
    }
    assert!(accepted > 30, "only {accepted} requests got as far as a write");
}
