//! Reading a map and making its tables, without files or process start-up.

use centroids::{Atlas, Map, Options, RegionKeys};
use criterion::{BatchSize, Criterion, Throughput};
use mesh_benches::Shared;
use mesh_examples::FOUR_REALMS;

fn map(criterion: &mut Criterion, name: &str, text: &[u8]) {
    let options = Options::new();
    let map = Map::parse(text, &options).unwrap();
    let first = RegionKeys::default();
    let earlier = Atlas::new(map.clone(), &options, &first).unwrap().keys().clone();

    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Bytes(text.len() as u64));
    group.bench_function("parse", |bencher| bencher.iter(|| Map::parse(text, &options).unwrap()));
    group.throughput(Throughput::Elements(map.regions().len() as u64));
    for (name, keys) in [("atlas", &first), ("atlas-again", &earlier)] {
        let make = |map| Atlas::new(map, &options, keys).unwrap();
        group.bench_function(name, |bencher| {
            bencher.iter_batched(|| map.clone(), make, BatchSize::PerIteration)
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    map(&mut criterion, "four-realms", FOUR_REALMS.as_bytes());
    match Shared::find() {
        Some(shared) => {
            for file in ["admin1.geojson", "admin1-small.geojson", "countries-50m.topo.json"] {
                map(&mut criterion, file, &std::fs::read(shared.regions(file)).unwrap());
            }
        }
        None => eprintln!("skipped: the real maps, because ../shared is absent"),
    }
    criterion.final_summary();
}
