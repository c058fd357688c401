//! A file in memory is read and rewritten as the store does it.

use std::fs;

use mesh_core::{
    Cell, Change,
    formats::{ReadOptions, WorldFile, WorldFileError},
    store::{self, Destination},
};

use crate::scratch::{SAMPLES, Scratch, WLD, variants};

#[test]
fn every_sample_gets_the_bytes_that_the_store_writes() {
    let (name, options) = ("mill/rooms.txt", ReadOptions::default());
    for (format, text) in SAMPLES {
        for (variant, bytes) in variants(text) {
            let scratch = Scratch::with(name, &bytes);
            let file = WorldFile::read(name, bytes, Vec::new(), &options).unwrap();
            let (_, node) = file.world().nodes().next().unwrap();
            let pin =
                [Change::Pin { node: node.code().clone(), from: node.pin(), to: Some(Cell::new(4, 5)) }];
            store::begin(&scratch.path, Destination::InPlace).unwrap().commit(&pin).unwrap();

            let new = file.rewrite(&pin).unwrap();
            let sidecar = fs::read(scratch.path.with_file_name(file.sidecar_name())).unwrap_or_default();
            assert_eq!(file.format(), format);
            assert_eq!(
                (&new.bytes, &new.sidecar),
                (&fs::read(&scratch.path).unwrap(), &sidecar),
                "{variant}"
            );
            let again = WorldFile::read(name, new.bytes, new.sidecar, &options).unwrap();
            assert_eq!(again.world().nodes().next().unwrap().1.pin(), Some(Cell::new(4, 5)), "{format}");
        }
    }
}

#[test]
fn an_error_in_the_sidecar_is_told_from_one_in_the_file() {
    let read =
        |text: &str, sidecar: &str| WorldFile::read("", text.into(), sidecar.into(), &ReadOptions::default());
    assert!(matches!(read(WLD, "{\n\"coords\": 3}"), Err(WorldFileError::Sidecar(error)) if error.line == 2));
    assert!(matches!(read("{\n\n\"nodes\": 3}", ""), Err(WorldFileError::Read(error)) if error.line == 3));
}
