//! The files that a server keeps beside its zones: its lists of them, their headings, and its resets and shops.
//!
//! They are only read, and are no part of a world's revision.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Problem, StoreError, atomic::folder, error::About, load, site::Member};
use crate::{
    Code,
    formats::{Format, Warning, resets::Referrer},
};

/// The files in which servers list the zones that they load.
const LISTS: [&str; 3] = ["index", "area.lst", "index.wld"];

/// A heading ends within this many bytes.
const HEADING: u64 = 1 << 12;

/// For each zone of a folder, whether its server loads it. What is left out gets a warning.
pub(super) fn loaded(zones: &[Member], warnings: &mut Vec<Warning>) -> Vec<bool> {
    let mut folders = BTreeMap::<&Path, Vec<usize>>::new();
    zones
        .iter()
        .enumerate()
        .for_each(|(index, zone)| folders.entry(folder(&zone.shown)).or_default().push(index));
    let mut loaded = vec![true; zones.len()];
    let name = |index: &usize| zones[*index].name.rsplit('/').next().unwrap_or_default();
    for (folder, members) in folders {
        let Some((list, text)) =
            LISTS.into_iter().find_map(|list| Some((list, fs::read(folder.join(list)).ok()?)))
        else {
            continue;
        };
        let text = String::from_utf8_lossy(&text);
        let words =
            text.lines().map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        let listed = Vec::from_iter(
            words
                .take_while(|word| !word.starts_with('$'))
                .filter(|word| !word.is_empty() && !word.starts_with(['*', '-'])),
        );
        // A file of such a name that names no zone here is something else.
        if !members.iter().any(|index| listed.contains(&name(index))) {
            continue;
        }
        members.iter().for_each(|index| loaded[*index] = listed.contains(&name(index)));
        let unlisted = Vec::from_iter(
            members.iter().filter(|index| !loaded[**index]).map(name).filter(|name| *name != list),
        );
        let is_zone =
            |entry: &&str| matches!(Format::of_path(Path::new(entry)), Some(Format::Wld | Format::Are));
        let missing = Vec::from_iter(
            listed
                .iter()
                .copied()
                .filter(is_zone)
                .filter(|entry| members.iter().all(|index| name(index) != *entry)),
        );
        let file = zones[members[0]]
            .name
            .rsplit_once('/')
            .map_or_else(|| list.into(), |(inner, _)| format!("{inner}/{list}"));
        for (names, words) in [
            (unlisted, "it does not list these files, so they are left out"),
            (missing, "it lists files that are not here"),
        ] {
            let message = format!("{words}: {}", names.join(", "));
            warnings.extend((!names.is_empty()).then(|| Warning {
                file: Some(file.clone()),
                line: 1,
                message,
            }));
        }
    }
    loaded
}

/// The start of the file that gives a zone its name: its `.zon` file, or Ranvier's manifest.
pub(super) fn heading(zone: &Member, format: Format) -> Option<Arc<[u8]>> {
    let (paths, most) = match format {
        Format::Wld => {
            let name = Path::new(zone.path.file_name()?).with_extension("zon");
            (siblings(zone, "zon").map(|folder| folder.join(&name)), HEADING)
        }
        Format::Ranvier => {
            (["manifest.yml", "manifest.yaml"].map(|name| zone.path.with_file_name(name)), 16 * HEADING)
        }
        _ => return None,
    };
    let mut head = Vec::new();
    File::open(paths.into_iter().find(|path| path.is_file())?)
        .ok()?
        .take(most)
        .read_to_end(&mut head)
        .ok()?;
    Some(head.into())
}

/// The folders in which a server may keep a zone's files of another kind.
fn siblings(zone: &Member, kind: &str) -> [PathBuf; 2] {
    [folder(folder(&zone.path)).join(kind), folder(&zone.path).to_owned()]
}

/// Refuses to take its number from a room of a zone, or the door with this number, while a reset or a shop names it.
pub(super) fn check_unnamed(
    zone: &Member,
    (room, door): (&Code, Option<usize>),
    format: Format,
    areas: &[(&Member, &[u8])],
) -> Result<(), StoreError> {
    let check = |referrer: Referrer, bytes: &[u8], path: &Path| match referrer.line_naming(bytes, room, door)
    {
        Some(line) => Err(Problem::StillNamed { node: room.clone(), line }).about(path),
        None => Ok(()),
    };
    if format == Format::Are {
        return areas.iter().try_for_each(|(area, bytes)| check(Referrer::Area, bytes, &area.shown));
    }
    for (kind, referrer) in [("zon", Referrer::Resets), ("shp", Referrer::Shops)] {
        let entries = siblings(zone, kind)
            .into_iter()
            .filter_map(|folder| fs::read_dir(folder).ok())
            .flatten()
            .flatten();
        let mut paths = Vec::from_iter(
            entries
                .map(|entry| entry.path())
                .filter(|path| path.is_file() && path.extension() == Some(kind.as_ref())),
        );
        paths.sort_unstable();
        paths.iter().try_for_each(|path| check(referrer, &load::path(path).about(path)?, path))?;
    }
    Ok(())
}
