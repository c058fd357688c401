//! The speed of `mesh-layout`'s solver, without files or process start-up.

use criterion::{Criterion, Throughput};
use mesh_benches::{Planted, Shared, grid};
use mesh_core::formats::json;
use mesh_examples::ARCHIPELAGO;
use mesh_layout::{RepairOptions, repair};

fn repairs(criterion: &mut Criterion) {
    let mut worlds = vec![
        ("archipelago", json::read(ARCHIPELAGO).unwrap()),
        ("grid-625", grid(25)),
        ("erased-600", Planted::new(600).world()),
        ("dented-600", Planted::new(600).dent(10).world()),
        ("dented-100000", Planted::new(100_000).dent(10).world()),
        ("towns-10000", Planted::new(10_000).towns(40).world()),
    ];
    match Shared::find() {
        Some(shared) => {
            let real = [
                ("codex", shared.codex("world")),
                ("codex-pinned", shared.codex("world-pinned")),
                ("zone-30", shared.zone("tbamud-30")),
            ];
            worlds.extend(
                real.map(|(name, path)| (name, json::read(&std::fs::read_to_string(path).unwrap()).unwrap())),
            );
        }
        None => eprintln!("skipped: codex and zone 30, because ../shared is absent"),
    }
    let mut group = criterion.benchmark_group("repair");
    for (name, world) in &worlds {
        group.throughput(Throughput::Elements(world.len() as u64));
        group.bench_function(*name, |bencher| bencher.iter(|| repair(world, &RepairOptions::new()).unwrap()));
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    repairs(&mut criterion);
    criterion.final_summary();
}
