//! What a turn costs with markers at the cap on 4,596 regions, beside reading and writing the state as JSON.

use std::fs;

use centroids::{Atlas, Map, Options, RegionKeys};
use criterion::{BatchSize, Criterion};
use markers::{GameRules, GameState, MARKER_TYPES, Nation, Orders, Prompt, TurnResult};
use mesh_benches::Shared;

fn start(atlas: &Atlas) -> GameState {
    let mut state = GameState::default();
    for (key, region) in atlas.keys().iter() {
        let country = region.country.clone().unwrap();
        state.nations.insert(country.clone(), Nation::new(&country, "grey"));
        state.owners.insert(key.into(), country);
    }
    state
}

/// Replaces `count` markers with new ones, which are `stride` regions apart, and moves as many regions.
fn turn(state: &GameState, keys: &[&str], count: usize, stride: usize) -> TurnResult {
    let turn = state.markers.iter().take(count).fold(TurnResult::default(), |turn, old| turn.remove(&old.id));
    (0..count).fold(turn, |turn, n| {
        let name = format!("Marker {n} of turn {}", state.turn);
        turn.give(keys[n * 17], "France").place(MARKER_TYPES[n % 8], name, keys[n * stride])
    })
}

fn main() {
    let Some(shared) = Shared::find() else {
        return eprintln!("skipped: ../shared has the regions, and is absent");
    };
    let (options, rules) = (Options::default(), GameRules::default());
    let map = Map::parse(&fs::read(shared.regions("admin1-small.geojson")).unwrap(), &options).unwrap();
    let atlas = Atlas::new(map, &options, &RegionKeys::default()).unwrap();
    let keys = Vec::from_iter(atlas.keys().iter().map(|(key, _)| key));
    let mut full = start(&atlas);
    full.apply(&turn(&full, &keys, rules.cap(), 22), atlas.manifest(), &rules);

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("markers");
    let turns = [("apply-8", 8, 23), ("apply-200", 200, 23), ("apply-200-in-one-region", 200, 0)]
        .map(|(name, count, stride)| (name, turn(&full, &keys, count, stride)));
    for (name, turn) in &turns {
        let apply = |state: &mut GameState| state.apply(turn, atlas.manifest(), &rules).len();
        assert_eq!(apply(&mut full.clone()), 0, "{name} would time dropped entries");
        group.bench_function(*name, |bencher| {
            bencher.iter_batched_ref(|| full.clone(), apply, BatchSize::PerIteration)
        });
    }

    let (reply, json) = (serde_json::to_string(&turns[0].1).unwrap(), full.to_json());
    let orders = Orders::new("France marches from Moselle into Germany");
    group.bench_function("read-reply", |bencher| bencher.iter(|| TurnResult::from_reply(&reply).unwrap()));
    group.bench_function("prompt", |bencher| {
        bencher.iter(|| Prompt::new(&full, atlas.keys(), &orders, &rules).unwrap())
    });
    group.bench_function("state", |bencher| {
        bencher.iter(|| GameState::from_json(json.as_bytes()).unwrap().to_json())
    });
    group.bench_function("state-as-value", |bencher| {
        bencher.iter(|| serde_json::from_str::<serde_json::Value>(&json).unwrap().to_string())
    });
    group.finish();
    criterion.final_summary();
}
