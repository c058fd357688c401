//! Which places orders are taken to mean.

use centroids::{Atlas, Map, Options};
use markers::{
    Aliases, GameRules, GameState, MarkerType::Army, Nation, Orders, Prompt, PromptError, RegionKeys,
    TurnRequest, TurnResult,
};
use serde_json::{Value, json};

/// Each region's country and name.
const REGIONS: [(&str, &str); 17] = [
    ("Republic of Serbia", "Niš"),
    ("United Kingdom", "City of Bristol"),
    ("British Virgin Islands", "Tortola"),
    ("United States of America", "Georgia"),
    ("United States of America", "New Mexico"),
    ("Georgia", "Kakheti"),
    ("Mexico", "Sonora"),
    ("S. Sudan", "Central"),
    ("Sudan", "Central"),
    ("Niger", "North"),
    ("Nigeria", "Kano"),
    ("France", "Paris"),
    ("French Polynesia", "Tahiti"),
    ("Republic of the Congo", "Pool"),
    ("Democratic Republic of the Congo", "Kivu"),
    ("Grand Duchy of Brenmoor", "Greyfen"),
    ("Ivory Coast", "Savanes"),
];

struct World {
    atlas: Atlas,
    state: GameState,
}

impl World {
    /// Each country is a nation, whose id is its name.
    fn of(map: &[u8]) -> Self {
        let options = Options::default();
        let atlas = Atlas::new(Map::parse(map, &options).unwrap(), &options, &RegionKeys::default()).unwrap();
        let mut state = GameState::default();
        for (key, region) in atlas.keys().iter() {
            let country = region.country.clone().unwrap();
            state.nations.insert(country.clone(), Nation::new(&country, "grey"));
            state.owners.insert(key.into(), country);
        }
        Self { atlas, state }
    }

    fn small() -> Self {
        let features = REGIONS.iter().zip((0..).step_by(2)).map(|((country, name), x)| {
            let ring = [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]];
            json!({"properties": {"admin": country, "name": name}, "geometry": {"type": "Polygon", "coordinates": [ring]}})
        });
        Self::of(Value::from_iter(features).to_string().as_bytes())
    }

    fn prompt(&self, orders: &str, budget: usize) -> Result<Prompt, PromptError> {
        let rules = GameRules::default().with_budget(budget);
        Prompt::new(&self.state, self.atlas.keys(), &Orders::new(orders), &rules)
    }

    fn places(&self, orders: &str) -> String {
        let places = self.prompt(orders, GameRules::DEFAULT_BUDGET).unwrap().places;
        Vec::from_iter(places.iter().map(ToString::to_string)).join(", ")
    }
}

fn regions_of(prompt: &Prompt, owner: &str) -> usize {
    let payload: Value = serde_json::from_str(&prompt.user).unwrap();
    payload["regions"].as_array().unwrap().iter().filter(|region| region["owner"] == owner).count()
}

#[test]
fn everyday_names_mean_their_places_and_no_others() {
    let world = World::small();
    for (orders, places) in [
        ("Invade Serbia", "Republic of Serbia"),
        ("crush the serbs, and SERBIA'S allies", "Republic of Serbia"),
        ("Hold NIS", "Niš (Republic of Serbia)"),
        ("Hold Nis\u{30c}", "Niš (Republic of Serbia)"),
        ("Sink the British fleet", "United Kingdom"),
        ("Leave the U.K. for Britain", "United Kingdom"),
        ("Land at Bristol", "City of Bristol (United Kingdom)"),
        ("Warn the usa", "United States of America"),
        ("Ask the US", "United States of America"),
        ("Let us wait in the north, and march on the capital", ""),
        ("Take Georgia", "Georgia, Georgia (United States of America)"),
        ("Take New Mexico", "New Mexico (United States of America)"),
        ("Aid South Sudan", "S. Sudan"),
        ("Fortify Central in Sudan", "Central (Sudan), Sudan"),
        ("Meet the Nigerians", "Nigeria"),
        ("Meet the French", "France"),
        ("Enter the Congo", "Democratic Republic of the Congo, Republic of the Congo"),
        ("Enter the DRC", "Democratic Republic of the Congo"),
        ("Bribe the Brenmoorish lords", "Grand Duchy of Brenmoor"),
        ("Sail to Côte d’Ivoire", "Ivory Coast"),
        ("Guard the coast of the republic", ""),
    ] {
        assert_eq!(world.places(orders), places, "{orders}");
    }
}

#[test]
fn a_mention_has_the_players_words_and_may_come_from_an_alias_or_a_marker() {
    let mut world = World::small();
    let (paris, rules) = (centroids::key_of("France|Paris"), GameRules::default());
    world.state.apply(
        &TurnResult::default().place(Army, "Old Guard", &paris),
        world.atlas.manifest(),
        &rules,
    );
    let mut aliases = Aliases::default();
    aliases.nations.insert("Republic of Serbia".into(), ["Србија".into()].into());
    aliases.regions.insert(paris, ["Lutèce".into()].into());
    let orders = Orders::new("The old guard leaves lutece for Србија.");
    let request = TurnRequest::new(&world.state, world.atlas.keys(), &orders, &rules).with_aliases(&aliases);
    let places = request.prompt().unwrap().places;
    assert_eq!(
        Vec::from_iter(places.iter().map(|place| format!("{}: {place}", place.words))),
        ["old guard: Old Guard (Paris)", "lutece: Paris (France)", "Србија: Republic of Serbia"]
    );
}

#[test]
fn a_conquered_or_sideless_country_still_gives_its_regions() {
    let mut world = World::small();
    world.state.owners.insert(centroids::key_of("Republic of Serbia|Niš"), "France".into());
    for _ in 0..2 {
        let user = world.prompt("Free Serbia", 900).unwrap().user;
        assert!(user.contains(r#""name":"Niš""#) && !user.contains(r#""regions":0,"markers""#), "{user}");
        world.state.nations.remove("Republic of Serbia");
    }
}

#[test]
fn a_named_nation_has_a_region_within_any_budget_that_makes_a_prompt() {
    let mut world = World::small();
    let paris = centroids::key_of("France|Paris");
    let crowd = (0..200).fold(TurnResult::default(), |turn, n| turn.place(Army, format!("Host {n}"), &paris));
    world.state.apply(&crowd, world.atlas.manifest(), &GameRules::default());
    let named =
        ["Mexico", "Sudan", "Niger", "Nigeria", "Ivory Coast", "United Kingdom", "Republic of Serbia"];
    let orders = format!("From Paris, take {}", named.join(", "));
    let Err(PromptError::BudgetTooSmall { needed, .. }) = world.prompt(&orders, 900) else { panic!() };
    for budget in (needed..4_000).step_by(97) {
        let prompt = world.prompt(&orders, budget).unwrap();
        assert!(prompt.user.len() <= budget && named.iter().all(|nation| regions_of(&prompt, nation) == 1));
    }
}

#[test]
fn everyday_names_of_countries_bring_their_regions_on_a_real_map() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data/regions/admin1-small.geojson");
    let Ok(map) = std::fs::read(path) else { return eprintln!("skipped: ../shared is absent") };
    let world = World::of(&map);
    for (said, nation) in [
        ("Serbia", "Republic of Serbia"),
        ("Tanzania", "United Republic of Tanzania"),
        ("Britain", "United Kingdom"),
        ("the USA", "United States of America"),
        ("Ivory Coast", "Ivory Coast"),
        ("Côte d'Ivoire", "Ivory Coast"),
        ("America", "United States of America"),
        ("the United States", "United States of America"),
        ("the UK", "United Kingdom"),
        ("England", "United Kingdom"),
        ("the UAE", "United Arab Emirates"),
        ("the Emirates", "United Arab Emirates"),
        ("DR Congo", "Democratic Republic of the Congo"),
        ("Czechia", "Czech Republic"),
        ("Holland", "Netherlands"),
        ("Burma", "Myanmar"),
        ("Bosnia", "Bosnia and Herzegovina"),
        ("South Sudan", "S. Sudan"),
        ("Korea", "South Korea"),
        ("Micronesia", "Federated States of Micronesia"),
        ("the Bahamas", "The Bahamas"),
        ("Hong Kong", "Hong Kong S.A.R."),
        ("Timor-Leste", "East Timor"),
        ("Eswatini", "Swaziland"),
        ("North Macedonia", "Macedonia"),
        ("Trinidad", "Trinidad and Tobago"),
        ("St Lucia", "Saint Lucia"),
        ("the Falklands", "Falkland Islands"),
        ("Türkiye", "Turkey"),
        ("Guinea-Bissau", "Guinea Bissau"),
        ("the Germans", "Germany"),
        ("the Chinese coast", "China"),
        ("Italian ports", "Italy"),
        ("the Russian border", "Russia"),
    ] {
        let prompt = world.prompt(&format!("Invade {said}"), GameRules::DEFAULT_BUDGET).unwrap();
        let is_named = prompt.places.iter().any(|place| place.id == nation);
        assert!(is_named && prompt.places.len() <= 3, "{said}: {:?}", prompt.places);
        let held = world.state.region_counts()[nation];
        assert!(regions_of(&prompt, nation) >= held.min(20), "{said}");
    }
}
