//! The samples, which all hold the same mill, and a folder to edit them in.

use std::{fs, path::PathBuf};

use mesh_core::{
    Cell, Change, Side, World,
    formats::Format,
    store::{self, Destination, StoreError},
};

pub const WLD: &str = include_str!("samples/mill.wld");
pub const ARE: &str = include_str!("samples/mill.are");
pub const KEYWORDS: &str = include_str!("samples/keywords.are");
pub const PAGE: &str = include_str!("samples/mill.html.txt");
pub const TRIZBORT: &str = include_str!("samples/mill.trizbort");
pub const MUDLET: &str = include_str!("samples/mill.mudlet.txt");
pub const RANVIER: &str = include_str!("samples/rooms.yml");
pub const CSV: &str = include_str!("samples/mill.csv");

pub const SAMPLES: [(Format, &str); 9] = [
    (Format::Wld, WLD),
    (Format::Wld, include_str!("samples/diku.wld")),
    (Format::Are, ARE),
    (Format::Are, KEYWORDS),
    (Format::Js, PAGE),
    (Format::Trizbort, TRIZBORT),
    (Format::Mudlet, MUDLET),
    (Format::Ranvier, RANVIER),
    (Format::Csv, CSV),
];

/// The text as other systems save it.
pub fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("as it is", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("LF-CR", text.replace('\n', "\n\r").into()),
        ("no final newline", text.trim_end().into()),
        ("UTF-16", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("BOM", marked.into()),
        ("Latin-1", text.chars().map(|c| u8::try_from(c).unwrap_or(b'-')).collect()),
    ]
}

/// Every exit, as in `10 E 11`, in order.
pub fn exits(world: &World) -> Vec<String> {
    let of_node =
        |(id, _)| world.exits(id).map(move |exit| format!("{} {} {}", world[id].code(), exit.key, exit.code));
    let mut exits = Vec::from_iter(world.nodes().flat_map(of_node));
    exits.sort();
    exits
}

pub fn link(world: &World, node: &str, side: Side, to: Option<&str>) -> Change {
    let from = world.link_code(world.id(node).unwrap(), side).cloned();
    Change::Link { node: node.into(), side, from, to: to.map(Into::into) }
}

pub fn shift(world: &World, node: &str, r: i32, c: i32) -> Change {
    Change::Move { node: node.into(), from: world[world.id(node).unwrap()].cell(), to: Some(Cell::new(r, c)) }
}

pub struct Scratch {
    pub folder: tempfile::TempDir,
    /// The world.
    pub path: PathBuf,
}

impl Scratch {
    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        Self::of(&[(name, bytes.as_ref())], name)
    }

    pub fn of(files: &[(&str, &[u8])], world: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        Self { path: folder.path().join(world), folder }
    }

    pub fn at(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.at(name)).unwrap()
    }

    pub fn world(&self) -> World {
        store::read(&self.path).unwrap()
    }

    /// Commits a plan, and checks that the world and its revision are then what the plan promised.
    pub fn edit(&self, plan: impl FnOnce(&World) -> Vec<Change>) -> Result<(), StoreError> {
        let transaction = store::begin(&self.path, Destination::InPlace)?;
        let changes = plan(transaction.world());
        let wanted = transaction.world().apply(&changes).unwrap();
        let is_rewired = changes.iter().any(|change| matches!(change, Change::Link { .. }));
        assert_eq!(transaction.revision(), store::revision(&self.path)?);
        assert_eq!(transaction.commit_with_revision("edit", &changes)?, store::revision(&self.path)?);
        // How far aside an area of Mudlet's is read depends on the others.
        let found = self.world();
        let aside = |id| {
            let zone = wanted.filed_zone(id).filter(|zone| zone.own_plane)?;
            let (_, first) =
                wanted.nodes().find(|(id, node)| wanted.is_in(*id, zone) && node.cell().is_some())?;
            Some(Cell::new(0, found[found.id(first.code())?].cell()?.c - first.cell()?.c))
        };
        let mut lacking = mesh_core::edit::changes_between(
            &found,
            &wanted.shifted(|id| aside(id).unwrap_or_default()).unwrap(),
        );
        // A door goes where its exit goes.
        lacking.retain(
            |change| !matches!(change, Change::Field { key, .. } if key.ends_with(".door") && is_rewired),
        );
        assert_eq!(lacking, []);
        Ok(())
    }
}
