//! Making, playing and exporting a game.

use std::sync::Mutex;

use markers::{
    MarkerType::City,
    Model, ModelError, Orders, Prompt, TurnResult,
    game::{self, GameError, GameSetup, Layers, MapNations, NewGame},
    store::{Store, StoreError, TurnRecord, TurnSource},
};
use serde_json::{Value, json};

use crate::{MAP, fen, with_game};

const BUDGET: usize = 1_500;

struct Fake<F>(F);

impl<F: Fn(&Prompt) -> Result<String, ModelError> + Send + Sync> Model for Fake<F> {
    fn name(&self) -> &str {
        "fake"
    }

    fn reply(&self, prompt: &Prompt) -> Result<String, ModelError> {
        self.0(prompt)
    }

    fn budget(&self) -> Option<usize> {
        Some(BUDGET)
    }
}

fn play(
    store: &Store,
    reply: impl Fn(&Prompt) -> Result<String, ModelError> + Send + Sync,
) -> Result<TurnRecord, GameError> {
    game::play(store, "g", Orders::new("Go"), &Fake(reply), None)
}

fn by_hand(store: &Store, turn: TurnResult) -> TurnRecord {
    store.apply("g", &turn, TurnSource::Hand, Orders::default(), None).unwrap()
}

fn store() -> Store {
    with_game(Store::in_memory().unwrap())
}

#[test]
fn nations_come_from_a_property_and_neighbours_differ_in_colour() {
    let view = game::view(&store(), "g", None).unwrap();
    assert_eq!(Vec::from_iter(view.state.region_counts()), [("cote-d-or", 1), ("mercia", 2)]);
    assert_ne!(view.state.nations["mercia"].color, view.state.nations["cote-d-or"].color);
    assert_eq!(
        (view.player.as_deref(), view.state.markers.len(), view.history.len()),
        (Some("mercia"), 0, 1)
    );
}

#[test]
fn a_turn_is_recorded_and_every_past_state_is_kept() {
    let store = store();
    let turn = TurnResult::default().give(fen(), "cote-d-or").place(City, "Ely", fen());
    let record = play(&store, |_| Ok(json!(turn).to_string())).unwrap();
    assert_eq!(
        (&record.source, record.orders.nation.as_deref()),
        (&TurnSource::Model { name: "fake".into() }, Some("mercia"))
    );
    assert_eq!(
        json!(record.transfers),
        json!([{"regionKey": fen(), "regionName": "Fen", "from": "mercia", "to": "cote-d-or"}])
    );
    assert_eq!(by_hand(&store, TurnResult::default().remove(&record.added[0].id)).removed, record.added);
    assert_eq!([0, 1, 2].map(|turn| store.state("g", Some(turn)).unwrap().markers.len()), [0, 1, 0]);
    assert_eq!(store.history("g").unwrap()[1], record);
}

#[test]
fn a_model_may_change_the_capitals_of_a_key_or_an_id() {
    let (store, key) = (store(), fen().to_uppercase());
    let old = by_hand(&store, TurnResult::default().place(City, "Old", fen())).added.remove(0);
    let turn =
        TurnResult::default().give(&key, "Cote-d-Or").place(City, "Ely", &key).remove(old.id.to_uppercase());
    let record = play(&store, |_| Ok(json!(turn).to_string())).unwrap();
    assert_eq!(
        [record.transfers.len(), record.added.len(), record.removed.len(), record.dropped.len()],
        [1, 1, 1, 0]
    );
}

#[test]
fn the_model_hears_once_what_it_got_wrong_even_after_an_edit_by_hand() {
    let store = store();
    play(&store, |_| Ok(json!(TurnResult::default().release(fen()).remove("oops")).to_string())).unwrap();
    by_hand(&store, TurnResult::default());
    for times in [1, 0] {
        let check = |prompt: &Prompt| assert_eq!(prompt.user.matches("oops").count(), times);
        play(&store, |prompt| Ok("{}".into()).inspect(|_| check(prompt))).unwrap();
    }
}

#[test]
fn a_model_with_a_short_context_gets_no_more_than_it_can_take() {
    let store = store();
    by_hand(&store, (0..50).fold(TurnResult::default(), |turn, n| turn.place(City, n.to_string(), fen())));
    let check = |prompt: &Prompt| assert!(prompt.user.len() <= BUDGET && prompt.user.contains("Fen"));
    play(&store, |prompt| Ok("{}".into()).inspect(|_| check(prompt))).unwrap();
}

#[test]
fn a_refused_cut_off_or_failed_reply_leaves_the_game_unchanged() {
    let store = store();
    let before = game::view(&store, "g", None).unwrap();
    for (reply, why) in [
        (Err(ModelError::Refused("No.".into())), "refused: No."),
        (Err(ModelError::CutOff), "cut off"),
        (Ok("I would rather not.".to_owned()), "I would rather not."),
        (Ok(r#"{"refusal": "Not I."}"#.to_owned()), "Not I."),
        (Ok(r#"{"markers": {"remove": ["oops"]}}"#.to_owned()), "no marker has that id"),
        (Ok(r#"{"markers": {"add": ["#.to_owned()), "cut off"),
    ] {
        assert!(play(&store, |_| reply.clone()).unwrap_err().to_string().contains(why), "{why}");
        assert_eq!(game::view(&store, "g", None).unwrap(), before);
    }
}

#[test]
fn after_a_bad_reply_the_model_is_told_why_and_asked_once_more() {
    for (bad, why) in [("I would rather not.", "no turn"), (r#"{"markers": {"remove": ["oops"]}}"#, "oops")] {
        for (second, turns) in [(bad, 0), (r#"{"account": "Calm.", "territoryChanges": []}"#, 1)] {
            let (store, asked) = (store(), Mutex::new(Vec::new()));
            let result = play(&store, |prompt| {
                let mut asked = asked.lock().unwrap();
                asked.push(prompt.user.clone());
                Ok(if asked.len() == 1 { bad } else { second }.into())
            });
            let [first, again] = <[String; 2]>::try_from(asked.into_inner().unwrap()).unwrap();
            assert!(
                !first.contains("rejected") && again.contains("rejected") && again.contains(why),
                "{again}"
            );
            assert_eq!(store.state("g", None).unwrap().turn, turns);
            assert_eq!(result.ok().map(|record| record.account), (turns == 1).then(|| "Calm.".into()));
        }
    }
}

#[test]
fn an_edit_by_hand_while_the_model_thinks_loses_neither() {
    let store = store();
    let record = play(&store, |_| {
        by_hand(&store, TurnResult::default().place(City, "First", fen()));
        Ok(json!(TurnResult::default().place(City, "Second", fen())).to_string())
    });
    assert_eq!((record.unwrap().turn, store.state("g", None).unwrap().markers.len()), (2, 2));
}

#[test]
fn a_turn_played_or_taken_back_while_the_model_thinks_is_not_overwritten() {
    let store = store();
    let result = play(&store, |_| Ok("{}".into()).inspect(|_| drop(play(&store, |_| Ok("{}".into())))));
    assert!(matches!(result, Err(GameError::Store(StoreError::Conflict { expected: 0, found: 1 }))));
    let result = play(&store, |_| {
        store.take_back("g", None).unwrap();
        by_hand(&store, TurnResult::default());
        Ok("{}".into())
    });
    assert!(matches!(result, Err(GameError::Store(StoreError::Conflict { expected: 1, found: 2 }))));
}

#[test]
fn a_dropped_edit_uses_no_turn_and_the_last_turn_can_be_taken_back() {
    let (store, ely) = (store(), TurnResult::default().place(City, "Ely", fen()));
    let start = game::view(&store, "g", None).unwrap();
    let [first, again] = [(); 2].map(|()| game::edit(&store, "g", &ely, None).unwrap());
    assert_eq!(
        (first.played, again.played, again.record.turn, again.record.dropped.len()),
        (true, false, 1, 1)
    );
    assert!(matches!(store.take_back("g", Some(0)), Err(StoreError::Conflict { .. })));
    assert_eq!(store.take_back("g", Some(1)).unwrap(), first.record);
    assert_eq!(game::view(&store, "g", None).unwrap(), start);
    assert!(matches!(store.take_back("g", None), Err(StoreError::NoTurnPlayed(_))));
    let replayed = game::edit(&store, "g", &ely, Some(0)).unwrap().record;
    assert_eq!((replayed.turn, replayed.version), (1, 2));
}

#[test]
fn a_game_keeps_its_scenario_and_the_other_names_on_its_map() {
    let map = MAP
        .replace(r#""country": "Mercia""#, r#""country": "Mercia", "admin_old": "Mierce", "iso_a2": "NL""#)
        .replace(r#""name": "Fen""#, r#""name": "Fen", "NAME_ALT": "The Levels|Marais", "note": "Soggy""#);
    let store = Store::in_memory().unwrap();
    let setup = GameSetup::default().with_player("Mierce").with_scenario("It is 780.");
    NewGame::from_map(map.as_bytes(), &setup).unwrap().save(&store, "g").unwrap();
    for (orders, scenario, places) in
        [("Drain the soggy levels", "780", "Fen"), ("Hail Holland", "781", "Mercia")]
    {
        let model =
            Fake(|prompt: &Prompt| Ok("{}".into()).inspect(|_| assert!(prompt.system.contains(scenario))));
        let record = game::play(&store, "g", Orders::new(orders), &model, None).unwrap();
        assert_eq!(Vec::from_iter(record.places.iter().flatten().map(|place| place.name.as_str())), [places]);
        game::set_scenario(&store, "g", "It is 781.").unwrap();
    }
}

#[test]
fn a_map_offers_its_nations_and_properties() {
    let offer = MapNations::of(MAP.as_bytes(), &GameSetup::default()).unwrap();
    assert_eq!(
        json!(offer),
        json!({"properties": ["country", "name"], "nations": {"cote-d-or": "Côte d'Or", "mercia": "Mercia"}})
    );
    assert!(
        MapNations::of(MAP.replace("country", "realm").as_bytes(), &GameSetup::default())
            .unwrap()
            .nations
            .is_empty()
    );
}

#[test]
fn an_export_is_geojson_with_owners_and_anticlockwise_outlines() {
    let store = store();
    let marker = by_hand(&store, TurnResult::default().place(City, "\"Ely\"", fen())).added.remove(0);
    let features = |turn, layers| {
        let geojson: Value = serde_json::from_str(&game::export(&store, "g", turn, layers).unwrap()).unwrap();
        geojson["features"].as_array().unwrap().clone()
    };
    let counts = [(None, Layers::Regions), (None, Layers::Markers), (Some(0), Layers::Markers)];
    assert_eq!(counts.map(|(turn, layers)| features(turn, layers).len()), [4, 1, 0]);
    let all = features(None, Layers::All);
    assert_eq!(all[4]["geometry"], json!({"type": "Point", "coordinates": [marker.lon, marker.lat]}));
    assert_eq!([&all[4]["properties"]["name"], &all[4]["properties"]["ownerName"]], ["\"Ely\"", "Mercia"]);
    let fen = all.iter().find(|feature| feature["properties"]["name"] == "Fen").unwrap();
    assert_eq!(fen["geometry"]["coordinates"][0][0][1], json!([8.0, 0.0]));
}
