//! What one operation, and a batch of them, costs on a world of 100,000 nodes, beside reading and writing its file.
//!
//! Each round runs every case once, so that a busy machine slows them all alike.

use std::{path::Path, time::Instant};

use mesh_benches::Planted;
use mesh_core::{
    Change, Side, World,
    store::{self, Destination},
};
use mesh_layout::{Batch, Operation};
use serde_json::{Value, json};

const ROUNDS: usize = 15;

/// Operations that succeed on this world, in its middle or, for roads, on its eastern edge.
fn operations(world: &World) -> Vec<(&'static str, Operation)> {
    let mut edge: Vec<_> = world.nodes().filter_map(|(_, node)| Some((node.cell()?, node.code()))).collect();
    edge.sort_by_key(|(cell, _)| -cell.c);
    let (cell, a) = edge[0];
    let (_, b) = edge.iter().find(|(other, _)| other.r > cell.r + 12).unwrap();
    let (side, _) = world[world.id(a).unwrap()].targets().next().unwrap();
    let middle = edge[edge.len() / 2].1;
    let leaf = world.nodes().map(|(_, node)| node).filter(|node| node.targets().count() == 1).last().unwrap();
    let (leaf, stem) = (leaf.code(), world[leaf.targets().next().unwrap().1].code());
    let requests = [
        ("set", json!({"set": {"node": middle, "fields": {"label": "Changed"}}})),
        ("move", json!({"move": {"node": middle, "cell": {"r": cell.r, "c": cell.c + 9}}})),
        ("delete", json!({"delete": {"node": middle}})),
        ("disconnect", json!({"disconnect": {"from": a, "side": side}})),
        ("add", json!({"add": {"node": "NEW", "fields": {"W": a}}})),
        ("place", json!({"place": {"node": leaf, "near": stem, "kind": "wilderness"}})),
        ("junction", json!({"junction": {"from": a, "side": Side::E}})),
        ("connect --route", json!({"connect": {"from": a, "side": Side::E, "to": b, "route": true}})),
        ("highway", json!({"highway": {"routes": [{"from": a, "to": b}]}})),
        ("smart-connect", json!({"smart-connect": {"from": a, "to": b}})),
    ];
    requests.map(|(name, request)| (name, serde_json::from_value(request).unwrap())).into()
}

/// Batches of 100 steps: one of each of these kinds, and one that takes them in turn. They build on the eastern edge.
fn batches(world: &World) -> Vec<(&'static str, Operation)> {
    let mut edge: Vec<_> = world.nodes().filter_map(|(_, node)| Some((node.cell()?, node.code()))).collect();
    edge.sort_by_key(|(cell, _)| -cell.c);
    let (corner, first) = edge[0];
    let inland = |step: usize| edge[edge.len() / 2 + 97 * step].1;
    let room = |number: usize| if number == 0 { first.to_string() } else { format!("NEW{number}") };
    let add = |number: usize| json!({"add": {"node": room(number + 1), "from": room(number), "dir": "E"}});
    let set = |step| json!({"set": {"node": inland(step), "fields": {"label": "Changed"}}});
    let moved =
        |step| json!({"move": {"node": inland(step), "cell": {"r": -9 - step as i32, "c": corner.c}}});
    let delete = |step| json!({"delete": {"node": inland(step)}});
    let cut = |step| {
        let (side, _) = world[world.id(inland(step)).unwrap()].targets().next().unwrap();
        json!({"disconnect": {"from": inland(step), "side": side}})
    };
    let mixed = |step: usize| {
        let built = step / 10 * 4;
        match step % 10 {
            turn @ 0..4 => add(built + turn),
            4 => json!({"junction": {"from": room(built + 4), "side": "N"}}),
            5 => {
                json!({"connect": {"from": room(built + 1), "side": "S", "to": room(built + 3), "route": true}})
            }
            6 => set(step),
            7 => moved(step),
            8 => cut(step),
            _ => delete(step),
        }
    };
    let kinds: [(_, &dyn Fn(usize) -> Value); 6] = [
        ("batch of 100, mixed", &mixed),
        ("batch of 100 add", &add),
        ("batch of 100 set", &set),
        ("batch of 100 move", &moved),
        ("batch of 100 disconnect", &cut),
        ("batch of 100 delete", &delete),
    ];
    let steps = |step: &dyn Fn(usize) -> Value| {
        Vec::from_iter((0..100).map(|at| serde_json::from_value(step(at)).unwrap()))
    };
    kinds.map(|(name, step)| (name, Batch::new(steps(step)).into())).into()
}

/// With no operation, the least that can be done: read, change one cell and write, with no plan and no journal.
fn run(path: &Path, operation: Option<&Operation>) {
    let edit = store::begin(path, Destination::InPlace).unwrap();
    let committed = match operation {
        Some(operation) => {
            let plan = operation.plan(edit.world()).unwrap();
            edit.commit_as(&operation.to_string(), &plan.changes)
        }
        None => {
            let (_, node) = edit.world().nodes().next().unwrap();
            let change = Change::Move { node: node.code().clone(), from: node.cell(), to: None };
            edit.commit(&[change])
        }
    };
    assert!(!committed.unwrap().files.is_empty());
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (path, planted) = (folder.path().join("world.json"), Planted::new(100_000).intact());
    let (text, operations) =
        (planted.json(), [operations, batches].map(|cases| cases(&planted.world())).concat());
    let cases = operations.iter().map(|(name, operation)| (*name, Some(operation)));
    let mut cases: Vec<_> =
        [("read and write", None)].into_iter().chain(cases).map(|case| (case, Vec::new())).collect();
    for _ in 0..ROUNDS {
        for ((_, operation), times) in &mut cases {
            store::write(&path, text.as_bytes()).unwrap();
            let start = Instant::now();
            run(&path, *operation);
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    cases.iter_mut().for_each(|(_, times)| times.sort_by(f64::total_cmp));
    println!("{} bytes\n", text.len());
    println!("| Case | Median ms | Against reading and writing | Against `set` | Least ms |");
    println!("| --- | --: | --: | --: | --: |");
    let median = |case: usize| cases[case].1[ROUNDS / 2];
    for (case, ((name, _), times)) in cases.iter().enumerate() {
        let (ms, least) = (median(case), times[0]);
        println!("| {name} | {ms:.0} | {:.2} | {:.2} | {least:.0} |", ms / median(0), ms / median(1));
    }
}
