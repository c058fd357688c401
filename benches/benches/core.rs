//! The speed of `mesh-core`, without files or process start-up.

use criterion::{Criterion, Throughput};
use mesh_benches::Planted;
use mesh_core::{diagnosis, formats::json, health, query, views};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let text = Planted::new(100_000).dent(10).json();
    let world = json::read(&text).unwrap();
    let [first, last] = [world.nodes().next(), world.nodes().last()].map(|node| node.unwrap().1.code());
    let mut group = criterion.benchmark_group("dented-100000");
    group.throughput(Throughput::Elements(world.len() as u64));
    group.bench_function("read", |bencher| bencher.iter(|| json::read(&text).unwrap()));
    group.bench_function("check", |bencher| bencher.iter(|| health::check(&world)));
    group.bench_function("suspects", |bencher| bencher.iter(|| diagnosis::suspects(&world)));
    group.bench_function("route", |bencher| bencher.iter(|| query::route(&world, first, last).unwrap()));
    group.bench_function("render", |bencher| bencher.iter(|| views::svg(&world)));
    group.finish();
    criterion.final_summary();
}
