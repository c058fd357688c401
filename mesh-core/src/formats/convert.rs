//! Writing a world in another format, and saying what that format cannot hold.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Format, Origin, WriteError, descriptor::Writer, sidecar::Sidecar, ways};
use crate::{ApplyError, Change, Code, Json, Side, World, WorldBuilder};

/// The most fields that a report names.
const NAMED_FIELDS: usize = 8;

/// What became of a world in another format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Conversion {
    /// What the format cannot hold but a sidecar does, in words.
    pub in_sidecar: Vec<String>,
    /// What neither holds, in words.
    pub lost: Vec<String>,
    /// The codes that the format cannot use, each with the number that it got.
    pub renumbered: BTreeMap<Code, Code>,
}

/// A world as a new file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Converted {
    /// The file.
    pub text: String,
    /// What the file does not hold.
    pub report: Conversion,
    pub(crate) sidecar: Sidecar,
}

/// Writes a world as a new file. What is lost is found by reading that file back.
///
/// # Errors
/// If files of this format are only edited in place.
pub fn convert(world: &World, format: Format) -> Result<Converted, WriteError> {
    let Some(Writer { create: Some(create), numbers_rooms: numbered, omits, .. }) =
        format.descriptor().writer
    else {
        return Err(WriteError::NoWriter(format));
    };
    let renumbered = if numbered { numbers(world) } else { BTreeMap::new() };
    let world = &prepared(world, &renumbered, !numbered)?;
    let text = create(world)?;
    let mut report = Conversion { renumbered, ..Conversion::default() };
    let mut sidecar = Sidecar::default();
    if let Some(omits) = omits {
        report.lost = unexported(world, omits(world));
    } else if format != Format::Json {
        let written = super::open_as(format, text.clone().into_bytes(), Origin::default())?.into_world();
        let (held, rest) = Sidecar::holding(&written, world);
        (report.in_sidecar, report.lost) = (held.contents(), losses(world, &rest, numbered));
        sidecar = held;
    }
    if format != Format::Json {
        let others =
            [(world.quests().len(), "quest", ""), (world.stray_cells().len(), "cell", " that no node has")];
        report.lost.extend(
            others
                .into_iter()
                .filter(|(number, ..)| *number > 0)
                .map(|(number, noun, rest)| count(number, noun) + rest),
        );
    }
    Ok(Converted { text, report, sidecar })
}

/// A number for each code that is no whole number above zero. No exit that leaves the world has it.
fn numbers(world: &World) -> BTreeMap<Code, Code> {
    // Half of the range is left for the new numbers, and for Trizbort's lines.
    let number = |code: &Code| {
        code.parse::<i32>()
            .ok()
            .filter(|number| (1..i32::MAX / 2).contains(number) && *code == &*number.to_string())
    };
    let first = world.mentioned_codes().filter_map(|code| number(&code)).max().unwrap_or(0) + 1;
    let unfit = world.nodes().map(|(_, node)| node.code()).filter(|code| number(code).is_none());
    unfit.zip(first..).map(|(code, number)| (code.clone(), number.to_string().into())).collect()
}

/// The world under its new codes, and if asked with each description as the field `text`.
fn prepared(world: &World, numbers: &BTreeMap<Code, Code>, with_text: bool) -> Result<World, ApplyError> {
    let rename = |code: &mut Code| numbers.get(code).into_iter().for_each(|number| code.clone_from(number));
    let mut builder = WorldBuilder::new();
    let settings = builder.settings_mut();
    settings.clone_from(world.settings());
    let waived =
        settings.waivers.iter_mut().flat_map(|waiver| waiver.target.iter_mut().chain([&mut waiver.node]));
    settings.hub.iter_mut().chain(&mut settings.rules.entries).chain(waived).for_each(rename);
    for (id, node) in world.nodes() {
        let mut record = world.record(id);
        if numbers.contains_key(node.code()) {
            record = record.field("label", node.label().as_ref());
        }
        record.links.iter_mut().flatten().chain([&mut record.code]).for_each(rename);
        for exit in world.exits(id).filter(|exit| Side::parse(&exit.key).is_none()) {
            if let Some(number) = numbers.get(&exit.code) {
                record = record.field(&exit.key, number.as_str());
            }
        }
        let description = ways::description(node);
        if with_text && node.fields().raw("text").is_none() && !description.trim().is_empty() {
            record = record.field("text", description.trim());
        }
        let id = builder.add(record)?;
        node.source().into_iter().for_each(|source| builder.set_source(id, source.clone()));
    }
    world
        .stray_cells()
        .iter()
        .filter(|_| numbers.is_empty())
        .for_each(|(code, cell)| builder.place(code, *cell));
    Ok(builder.build()?)
}

/// The changes that a new file lacks, counted by kind.
fn losses(world: &World, changes: &[Change], has_descriptions: bool) -> Vec<String> {
    let (mut nodes, mut leaving, mut inner, mut waiting) = (0, 0, 0, 0);
    let mut fields = FxHashMap::<&str, usize>::default();
    for change in changes {
        let target = |json: &Json| crate::model::as_text(json.as_str()).and_then(|code| world.id(&code));
        let mut exit = |is_inner: bool| *(if is_inner { &mut inner } else { &mut leaving }) += 1;
        match change {
            Change::Add(_) => nodes += 1,
            Change::Link { to: Some(to), .. } => exit(world.id(to).is_some()),
            Change::Field { key, to: Some(to), .. } if world.rules().is_portal(key) => {
                exit(target(to).is_some())
            }
            Change::Field { key, to: Some(_), .. } if !(has_descriptions && &**key == "text") => {
                *fields.entry(key).or_default() += 1
            }
            Change::Unresolved { .. } => waiting += 1,
            _ => {}
        }
    }
    let kinds = [
        (nodes, "node", " whose code it cannot spell"),
        (inner, "exit", " of a kind that it does not have"),
        (leaving, "exit", " to rooms outside this world"),
        (waiting, "unresolved link", ""),
    ];
    let mut lost = Vec::from_iter(
        kinds
            .into_iter()
            .filter(|(number, ..)| *number > 0)
            .map(|(number, noun, rest)| count(number, noun) + rest),
    );
    let mut fields = Vec::from_iter(fields);
    fields.sort_unstable_by_key(|(key, nodes)| (usize::MAX - nodes, *key));
    let named = |(key, nodes): &(&str, usize)| {
        format!(
            "{} of {}",
            if *key == "name" { "the terrain".into() } else { format!("the field {key}") },
            count(*nodes, "node")
        )
    };
    lost.extend(fields.iter().take(NAMED_FIELDS).map(named));
    lost.extend((fields.len() > NAMED_FIELDS).then(|| count(fields.len() - NAMED_FIELDS, "more field")));
    lost
}

/// An export is never read back, so it has no sidecar.
fn unexported(world: &World, own: Vec<&str>) -> Vec<String> {
    let any = |has: &dyn Fn(&crate::Node) -> bool| world.nodes().any(|(_, node)| has(node));
    let parts = [
        ("unresolved links", any(&|node| Side::ALL.into_iter().any(|side| node.unresolved(side).is_some()))),
        ("pins", any(&|node| node.pin().is_some())),
        ("waivers", !world.settings().waivers.is_empty()),
    ];
    let common = parts.into_iter().filter_map(|(name, present)| present.then_some(name));
    own.into_iter().chain(common).map(str::to_owned).collect()
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
