//! Random operations on a file, and undoing them all.

use std::{collections::BTreeMap, fs};

use mesh_benches::{Planted, for_all};
use mesh_core::{
    Cell, NodeId, Side, World,
    formats::json,
    health,
    store::{self, Destination},
};
use mesh_layout::{Batch, Operation, OperationError};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::json;

const KINDS: [&str; 6] = ["building", "district", "wilderness", "remote", "dungeon", "quest-start"];

/// The first `LAYING` requests lay nodes.
const LAYING: usize = 10;

/// An operation, apart from the world whose nodes it names.
#[derive(Debug)]
struct Choice {
    request: Index,
    nodes: [Index; 2],
    side: Side,
    new: u32,
    auto: bool,
    offset: Cell,
    amount: u32,
    kind: &'static str,
}

prop_compose! {
    fn choices()(
        request: Index, nodes: [Index; 2], side in select(&Side::ALL[..]), new: u32, auto: bool,
        r in -9..10, c in -9..10, amount in 0..60_u32, kind in select(&KINDS[..]),
    ) -> Choice {
        Choice { request, nodes, side, new, auto, offset: Cell::new(r, c), amount, kind }
    }
}

fn operation(world: &World, choice: &Choice, only_laying: bool) -> Operation {
    let Choice { side, auto, amount, kind, .. } = *choice;
    let [a, b] = choice.nodes.map(|node| &world[NodeId::new(node.index(world.len()))]);
    let (new, cell) = (format!("N{}", choice.new), a.cell().unwrap_or_default() + choice.offset);
    let (a, b) = (a.code(), b.code());
    let mut requests = vec![
        json!({"add": {"node": new, "fields": {side.letter(): a}, "autoJunction": auto}}),
        json!({"add": {"node": new, "fields": {side.letter(): a}, "cell": cell}}),
        json!({"connect": {"from": a, "side": side, "to": b, "route": true, "autoJunction": auto}}),
        json!({"junction": {"from": a, "side": side}}),
        json!({"elbow": {"from": a, "side": side, "to": b}}),
        json!({"fill-gap": {"from": a, "side": side, "to": b, "step": 1 + amount % 4}}),
        json!({"highway": {"routes": [{"from": a, "to": b}], "name": new, "autoJunction": auto}}),
        json!({"smart-connect": {"from": a, "to": b, "radius": amount % 5}}),
        json!({"place": {"node": a, "near": b, "kind": kind, "autoJunction": auto}}),
        json!({"rip-and-connect": {}}),
        json!({"fix-all-broken": {"limit": 1}}),
        json!({"add": {"node": new}}),
        json!({"move": {"node": a, "cell": cell, "swap": auto}}),
        json!({"set": {"node": a, "fields": {"label": "a \"b\" ↔", "name": null, side.letter(): auto.then_some(b)}}}),
        json!({"delete": {"node": a}}),
        json!({"disconnect": {"from": a, "side": side}}),
        json!({"connect": {"from": a, "side": side, "to": b}}),
        json!({"pin": {"node": a}}),
        json!({"rules": {"hub": a, "pinSlack": 1 + amount % 3}}),
    ];
    let chosen = choice.request.index(if only_laying { LAYING } else { requests.len() });
    serde_json::from_value(requests.swap_remove(chosen)).unwrap()
}

/// Counts how often each command changed the world.
fn session(start: Planted, choices: &[Choice], only_laying: bool, applied: &mut BTreeMap<String, usize>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.json");
    fs::write(&path, start.json()).unwrap();
    let mut states = vec![fs::read(&path).unwrap()];
    for choice in choices {
        let edit = store::begin(&path, Destination::InPlace).unwrap();
        let (operation, before) =
            (operation(edit.world(), choice, only_laying), health::check(edit.world()).summary());
        let plan = match operation.plan(edit.world()) {
            Ok(plan) => plan,
            Err(error @ OperationError::Apply(_)) => panic!("{operation}: {error}"),
            Err(error) => {
                // Only taking a node up can uncover a fault. The last check must never have to stop any other.
                let lifts = matches!(operation, Operation::Place(_) | Operation::FixAllBroken(_));
                assert!(lifts || !error.to_string().contains("would add a fault"), "{operation}: {error}");
                continue;
            }
        };
        if edit.commit_as(&operation.to_string(), &plan.changes).unwrap().files.is_empty() {
            continue;
        }
        states.push(fs::read(&path).unwrap());
        *applied.entry(operation.to_string().split(' ').next().unwrap().into()).or_default() += 1;
        let after = health::check(&store::read(&path).unwrap()).summary();
        let [was, is] = [before, after]
            .map(|health| [health.faults.collision, health.faults.phantom, health.faults.broken]);
        assert!(!only_laying || after.faults.total() == 0, "{operation}: {after:?}");
        assert!(!operation.lays_nodes() || (0..3).all(|kind| is[kind] <= was[kind]), "{operation}");
    }
    for state in states.iter().rev().skip(1) {
        store::undo(&path).unwrap();
        assert!(fs::read(&path).unwrap() == *state);
    }
    for state in &states[1..] {
        store::redo(&path).unwrap();
        assert!(fs::read(&path).unwrap() == *state);
    }
}

fn sessions(only_laying: bool, commands: usize) {
    let mut applied = BTreeMap::new();
    let worlds =
        (2..40_usize, any::<u64>()).prop_map(|(places, seed)| Planted::new(places).seed(seed).intact());
    for_all(30, (worlds, vec(choices(), 25)), |(world, choices)| {
        session(world, &choices, only_laying, &mut applied)
    });
    println!("{applied:?}");
    assert!(applied.len() == commands && applied.values().all(|count| *count >= 5), "{applied:?}");
}

#[test]
fn laying_nodes_keeps_a_world_walkable_and_undo_restores_every_byte() {
    sessions(true, 8);
}

#[test]
fn laying_nodes_never_makes_a_broken_world_worse_and_undo_restores_every_byte() {
    sessions(false, 16);
}

/// One by one, each step starts from the file, so nothing that a world keeps between steps can hide in both.
#[test]
fn a_batch_does_what_its_steps_do_one_by_one() {
    let mut taken = 0;
    let worlds =
        (2..40_usize, any::<u64>()).prop_map(|(places, seed)| Planted::new(places).seed(seed).intact());
    for_all(40, (worlds, vec(choices(), 30), any::<bool>()), |(start, choices, declared)| {
        let mut bench = crate::bench::Bench::of(start.json());
        if declared {
            bench.run(json!({"rules": {"exits": "declared"}}));
        }
        let (text, start, mut steps) = (bench.text.clone(), bench.world.clone(), Vec::new());
        for choice in &choices {
            let [a, b] = choice
                .nodes
                .map(|node| bench.world[NodeId::new(node.index(bench.world.len()))].code().clone());
            let step = match choice.amount % 8 {
                0 => json!({"set": {"node": a, "fields": {"U": b}}}),
                1 => json!({"set": {"node": a, "fields": {"down": format!("CELLAR{}", choice.new % 3)}}}),
                2 => {
                    json!({"add": {"node": format!("CELLAR{}", choice.new % 3), "from": a, "dir": choice.side}})
                }
                _ => serde_json::to_value(operation(&bench.world, choice, false)).unwrap(),
            };
            if bench.try_run(step.clone()).is_ok() {
                steps.push(serde_json::from_value::<Operation>(step).unwrap());
            }
        }
        taken += steps.len();
        let plan = Operation::from(Batch::new(steps)).plan(&start).unwrap();
        assert_eq!(plan.report.after, health::check(&bench.world).summary());
        for result in [
            start.apply(&plan.changes).unwrap(),
            json::read(&json::write(&text, &plan.changes).unwrap()).unwrap(),
        ] {
            assert_eq!(mesh_core::edit::changes_between(&result, &bench.world), []);
            assert_eq!(result.portals().len(), bench.world.portals().len());
        }
    });
    assert!(taken > 400, "{taken}");
}
