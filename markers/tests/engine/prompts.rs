//! What the model is told.

use markers::{
    MARKER_TYPES, MarkerType::*, Nation, Orders, Prompt, PromptError, SYSTEM_PROMPT, TurnRequest, turn_schema,
};
use serde_json::{Value, json};

use crate::fixture::{Game, atlas, block, turn};

fn prompt(game: &Game, orders: &Orders) -> Result<Prompt, PromptError> {
    Prompt::new(&game.state, game.atlas.keys(), orders, &game.rules)
}

fn payload(game: &Game, orders: &Orders) -> Value {
    serde_json::from_str(&prompt(game, orders).unwrap().user).unwrap()
}

fn region<'a>(payload: &'a Value, key: &str) -> Option<&'a Value> {
    payload["regions"].as_array().unwrap().iter().find(|region| region["key"] == key)
}

/// 4,596 squares in rows of 70, held in blocks of 10 by 10, with markers at the cap.
fn large_game() -> Game {
    let mut game = Game::new();
    let cells = (0..4596).map(|number| (number % 70, number / 70));
    game.atlas = atlas(cells.clone().map(|(x, y)| {
        let [west, south] = [x, y].map(f64::from);
        block(&format!("{x}x{y}"), &format!("Província {x}n{y}"), [west, south, west + 1.0, south + 1.0])
    }));
    game.state.owners = cells.map(|(x, y)| (format!("{x}x{y}"), format!("n{}{}", x / 10, y / 10))).collect();
    game.state.nations =
        game.state.owners.values().map(|id| (id.clone(), Nation::new(format!("Land {id}"), "red"))).collect();
    game.play(
        (0..260).fold(turn(), |turn, n| {
            turn.place(Factory, format!("{n:=>60}"), format!("{}x{}", n % 70, n / 70))
        }),
    );
    game
}

#[test]
fn the_system_prompt_gives_the_rules_of_placement() {
    let rules = ["handful", "industrial", "frontier", "coast", "without a war", "real region keys only"];
    for words in MARKER_TYPES.map(|kind| kind.as_str()).into_iter().chain(rules) {
        assert!(SYSTEM_PROMPT.contains(words), "{words}");
    }
}

#[test]
fn the_payload_has_the_markers_and_what_was_dropped() {
    let mut game = Game::new();
    game.play(turn().place(City, "Ely", "west").place(Port, "Ys", "none"));
    let payload = payload(&game, &Orders::new("Say \"no\""));
    assert_eq!(
        payload["markers"],
        json!([{"id": "yotp", "type": "city", "name": "Ely", "regionKey": "west", "owner": "red"}])
    );
    assert_eq!(
        payload["dropped"],
        json!([r#"add {"type":"port","name":"Ys","regionKey":"none"}: no region has that key"#])
    );
    assert_eq!(
        [&payload["turn"], &payload["markersFree"], &payload["orders"]],
        [&json!(2), &json!(199), &json!("Say \"no\"")]
    );
}

#[test]
fn a_large_map_keeps_to_any_budget_and_shows_what_the_orders_are_about() {
    let mut game = large_game();
    let orders = Orders::new("March from PROVINCIA 35N35 on Land n43!").with_nation(Some("n33".into()));
    for budget in [2_000, 2_001, 9_999] {
        game.rules = game.rules.with_budget(budget);
        let user = prompt(&game, &orders).unwrap().user;
        assert!(user.len() <= budget && user.contains("35x35"), "{} of {budget}", user.len());
    }

    game.rules = markers::GameRules::default();
    let user = prompt(&game, &orders).unwrap().user;
    assert!(user.len() <= 48_000);
    let payload: Value = serde_json::from_str(&user).unwrap();
    assert_eq!(payload["markers"].as_array().unwrap().len(), 200);
    assert_eq!(payload["notShown"]["regions"], 4596 - payload["regions"].as_array().unwrap().len());
    let inland =
        json!({"key": "35x35", "name": "Província 35n35", "owner": "n33", "frontier": false, "coast": false});
    assert_eq!(payload["regions"][0], inland);
    for y in 30..40 {
        for (x, facing) in [(39, "n43"), (40, "n33")] {
            let front = region(&payload, &format!("{x}x{y}")).unwrap();
            assert!(
                front["frontier"] == true && front["facing"].as_array().unwrap().contains(&json!(facing))
            );
        }
    }
    assert!(region(&payload, "34x35").is_some() && region(&payload, "5x55").is_none());
    assert_eq!(self::payload(&game, &Orders::new("Sail from 69x15"))["regions"][0]["coast"], true);
}

#[test]
fn impossible_orders_are_refused() {
    let mut game = Game::new();
    assert_eq!(prompt(&game, &Orders::new("é".repeat(2001))), Err(PromptError::OrdersTooLong));
    assert_eq!(
        prompt(&game, &Orders::new("").with_nation(Some("x".into()))),
        Err(PromptError::UnknownNation("x".into()))
    );
    game.rules = game.rules.with_budget(100);
    assert!(matches!(prompt(&game, &Orders::default()), Err(PromptError::BudgetTooSmall { .. })));
}

#[test]
fn the_schema_is_strict_and_a_prompt_narrows_it_to_real_keys() {
    fn count_strict_objects(schema: &Value) -> usize {
        let Some(members) = schema["properties"].as_object() else {
            return schema.get("items").map_or(0, count_strict_objects);
        };
        assert_eq!(schema["additionalProperties"], false);
        assert_eq!(schema["required"].as_array().unwrap().len(), members.len());
        1 + members.values().map(count_strict_objects).sum::<usize>()
    }
    let schema = prompt(&Game::new(), &Orders::new("west")).unwrap().schema;
    assert_eq!([&turn_schema(), &schema].map(count_strict_objects), [4, 4]);
    let marker = &schema["properties"]["markers"]["properties"]["add"]["items"]["properties"];
    assert_eq!(
        (&marker["type"]["enum"], &marker["regionKey"]["enum"][0]),
        (&json!(MARKER_TYPES), &json!("west"))
    );
    let nation = &schema["properties"]["territoryChanges"]["items"]["properties"]["toNationId"];
    assert_eq!(*nation, json!({"anyOf": [{"type": "string", "enum": ["red", "blue"]}, {"type": "null"}]}));
}

#[test]
fn a_scenario_follows_the_rules_in_the_system_message() {
    let (game, orders) = (Game::new(), Orders::default());
    let request = TurnRequest::new(&game.state, game.atlas.keys(), &orders, &game.rules);
    let system = request.with_scenario(" It is 1630. ").prompt().unwrap().system;
    assert!(system.starts_with(SYSTEM_PROMPT) && system.ends_with(":\nIt is 1630.\n"));
    assert_eq!(request.with_scenario(&"é".repeat(8_001)).prompt(), Err(PromptError::ScenarioTooLong));
}
