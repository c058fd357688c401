//! Writing a world in another format, and saying what that format cannot hold.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Format, Origin, WriteError, descriptor::Writer, places::realigned, sidecar::Sidecar};
use crate::{
    ApplyError, Change, Code, Json, NodeId, NodeRecord, Side, World, edit::changes_between, model::detail_of,
};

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
    let world = &prepared(world, &renumbered, format)?;
    let text = create(world)?;
    let mut report = Conversion { renumbered, ..Conversion::default() };
    let mut sidecar = Sidecar::default();
    if let Some(omits) = omits {
        report.lost = unexported(world, omits(world));
    } else if format != Format::Json {
        let written = super::open_as(format, text.clone().into_bytes(), Origin::default())?.into_world();
        let (held, rest) = Sidecar::holding(&written, &*realigned(world, &written)?, None);
        (report.in_sidecar, report.lost) = (held.contents(), losses(world, &rest));
        report.lost.extend(retyped(&written, world));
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

/// The world under its new codes, with what its readers know of each node as fields.
fn prepared(world: &World, numbers: &BTreeMap<Code, Code>, format: Format) -> Result<World, ApplyError> {
    let is_divided = world.zones().len() > 1;
    let complete = |id: NodeId, record: &mut NodeRecord| {
        let (node, source) = (&world[id], world[id].source());
        let texts = [
            ("label", Some(node.label()).filter(|_| numbers.contains_key(node.code()))),
            ("text", source.map(|source| source.description.trim().into())),
            (world.rules().zone_field(), world.zone_name(id).filter(|_| is_divided)),
        ];
        let texts = texts.into_iter().filter_map(|(key, text)| {
            Some((key, Json::from(text.filter(|text| !text.is_empty())?.as_ref())))
        });
        let death = source.is_some_and(|source| source.death_trap).then(|| ("deathTrap", true.into()));
        for (key, value) in texts.chain(death).filter(|(key, _)| node.fields().raw(key).is_none()) {
            record.fields = record.fields.with(key, Some(&value));
        }
        for portal in world
            .portals_from(id)
            .iter()
            .filter(|portal| portal.field != portal.key && format != Format::Json)
        {
            record.fields = record
                .fields
                .with(&portal.field, None)
                .with(&portal.key, node.fields().get(&portal.field).as_ref());
        }
        // An exit between two of Mudlet's areas has no line.
        for (side, _) in
            node.targets().filter(|(_, to)| format == Format::Mudlet && world.zone(*to) != world.zone(id))
        {
            record.bends[side as usize].clear();
        }
    };
    Ok(world.rebuilt(world.settings().clone(), complete)?.renamed(numbers)?)
}

/// The fields that come back with the same text as another type, such as `"12"` as a number.
fn retyped(written: &World, world: &World) -> Vec<String> {
    let mut counts = BTreeMap::<Box<str>, usize>::new();
    for change in changes_between(written, world) {
        if let Change::Field { key, from: Some(from), to: Some(to), .. } = change
            && from.as_str().starts_with('"') != to.as_str().starts_with('"')
            && !world.rules().is_portal(&key)
        {
            *counts.entry(key).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .map(|(key, nodes)| format!("the type of the field {key} of {}", count(nodes, "node")))
        .collect()
}

/// The changes that a new file lacks, counted by kind.
fn losses(world: &World, changes: &[Change]) -> Vec<String> {
    let (mut nodes, mut leaving, mut inner, mut waiting) = (0, 0, 0, 0);
    let mut fields = FxHashMap::<&str, usize>::default();
    let mut details = BTreeMap::<&str, usize>::new();
    for change in changes {
        let target = |json: &Json| crate::model::as_text(json.as_str()).and_then(|code| world.id(&code));
        let mut exit = |is_inner: bool| *(if is_inner { &mut inner } else { &mut leaving }) += 1;
        match change {
            Change::Add(_) => nodes += 1,
            Change::Link { to: Some(to), .. } => exit(world.id(to).is_some()),
            Change::Field { key, to: Some(to), .. } if world.rules().is_portal(key) => {
                exit(target(to).is_some())
            }
            Change::Field { key, to: Some(_), .. } => match detail_of(key) {
                Some((_, detail)) => *details.entry(detail).or_default() += 1,
                None => *fields.entry(key).or_default() += 1,
            },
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
    lost.extend(fields.iter().map(named));
    lost.extend(
        details.into_iter().map(|(detail, exits)| format!("the {detail} of {}", count(exits, "exit"))),
    );
    lost
}

/// An export is never read back, so it has no sidecar.
fn unexported(world: &World, own: Vec<&str>) -> Vec<String> {
    let any = |has: &dyn Fn(&crate::Node) -> bool| world.nodes().any(|(_, node)| has(node));
    let parts = [
        ("unresolved links", any(&|node| Side::ALL.into_iter().any(|side| node.unresolved(side).is_some()))),
        ("pins", any(&|node| node.pin().is_some())),
        ("waivers", !world.settings().waivers.is_empty()),
        ("the choices of bridges", !world.settings().bridges.is_empty()),
    ];
    let common = parts.into_iter().filter_map(|(name, present)| present.then_some(name));
    own.into_iter().chain(common).map(str::to_owned).collect()
}

/// What is lost by an export that gives each node's code and level among its fields.
pub(super) fn overwritten_fields(world: &World) -> impl Iterator<Item = &'static str> {
    let overwritten = [
        ("code", "the field code, which the node's code overwrites"),
        ("z", "the field z, which the level overwrites"),
    ];
    let present = overwritten
        .into_iter()
        .filter(|(key, _)| world.nodes().any(|(_, node)| node.fields().raw(key).is_some()));
    present.map(|(_, words)| words)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
