//! One world in several files: one document or a folder of zones, and a sidecar.

use rustc_hash::FxHashSet;

use super::{
    Cause, Document, Format, Malformation, Patch, ReadError, Warning, WriteError,
    foreign::{refusal, reopen},
    numbering::Numbering,
    parts::{self, Part},
    places::{Areas, Place, realigned},
    sidecar::Sidecar,
};
use crate::{Cell, Change, World, WorldBuilder, WorldError, edit::changes_between};

#[derive(Debug)]
pub(crate) struct Bundle {
    pub parts: Vec<Part>,
    pub world: World,
    pub warnings: Vec<Warning>,
    /// For each part, how many columns east of its own coordinates it lies.
    shifts: Vec<i32>,
    sidecar: Sidecar,
}

/// What a plan does to the files.
pub(crate) struct Revision {
    /// One for each part.
    pub patches: Vec<Patch>,
    pub sidecar: Sidecar,
}

/// The files as one world, without the sidecar.
struct Joined {
    world: World,
    shifts: Vec<i32>,
    warnings: Vec<Warning>,
}

impl Bundle {
    /// There must be a part. An error is the sidecar's, whose name is given for its warnings.
    pub fn new(parts: Vec<Part>, sidecar: Sidecar, sidecar_name: &str) -> Result<Self, ReadError> {
        let at_start = |cause| ReadError::after("", String::new(), cause);
        let documents = Vec::from_iter(parts.iter().map(|part| &*part.document));
        let Joined { world, shifts, mut warnings } =
            join(&documents).map_err(|error| at_start(error.into()))?;
        warnings.extend(sidecar.warning(&world, sidecar_name));
        let world = if sidecar == Sidecar::default() { Ok(world) } else { sidecar.over(&world) };
        let world = world.map_err(|error| ReadError {
            malformation: Some(Malformation::SidecarMismatch),
            ..at_start(Cause::Malformed(error.to_string().into()))
        })?;
        Ok(Self { parts, world, warnings, shifts, sidecar })
    }

    pub fn format(&self) -> Format {
        self.parts[0].document.format()
    }

    /// Each file takes what it can of the changes, and is read back. What is still missing then goes to the
    /// sidecar, or else the whole plan is refused.
    pub fn revise(&self, changes: &[Change]) -> Result<Revision, WriteError> {
        let wanted = self.world.apply(changes)?;
        let renaming =
            matches!(changes, [Change::Rename { .. }]).then(|| changes_between(&self.world, &wanted));
        let touched = renaming.as_deref().unwrap_or(changes).iter().filter_map(Change::node);
        let files = touched.flat_map(|code| {
            [&self.world, &wanted].map(|world| Some(world.filed_zone(world.id(code)?)?.file.clone()))
        });
        let (files, is_changed) =
            (FxHashSet::from_iter(files.flatten()), changes.iter().any(|change| change.node().is_some()));
        let mut patches = Vec::new();
        let mut rewritten = Vec::new();
        for (part @ Part { document, origin }, shift) in self.parts.iter().zip(&self.shifts) {
            let patch = match self.parts.len() {
                1 if is_changed => document.revise(&wanted)?,
                2.. if files.contains(&origin.file) => {
                    document.revise(&self.share(&wanted, part, *shift)?)?
                }
                _ => Patch::default(),
            };
            rewritten.push((!patch.is_empty()).then(|| reopen(&**document, origin, &patch)).transpose()?);
            patches.push(patch);
        }
        let documents =
            self.parts.iter().zip(&rewritten).map(|(part, new)| &**new.as_ref().unwrap_or(&part.document));
        let documents = Vec::from_iter(documents);
        let written = join(&documents).map_err(crate::ApplyError::from)?.world;
        let (mut sidecar, rest) =
            Sidecar::holding(&written, &*realigned(&wanted, &written)?, Some(&self.world));
        // What was asked for makes a clearer refusal than a side effect of it.
        if let Some(change) = rest.iter().find(|change| changes.contains(change)).or(rest.first()) {
            let holder = self.parts.iter().find(|part| part.document.world().id(change.subject()).is_some());
            return Err(refusal(&*holder.unwrap_or(&self.parts[0]).document, change));
        }
        sidecar.name_directions(
            parts::unsettled(&self.parts, &documents).into_iter().flat_map(Numbering::entries),
        );
        sidecar.keep_absent(&self.sidecar, |code| self.world.id(code).is_none() && wanted.id(code).is_none());
        Ok(Revision { patches, sidecar })
    }

    /// The patch on the sidecar's bytes. One that says the same keeps its spelling.
    pub fn patch_sidecar(&self, bytes: &[u8], new: &Sidecar, owner: &str) -> Result<Patch, WriteError> {
        if *new == self.sidecar { Ok(Patch::default()) } else { Patch::between(bytes, &new.print(owner)) }
    }

    /// The nodes of `wanted` that belong to one zone, in that zone's own coordinates.
    fn share(&self, wanted: &World, part: &Part, shift: i32) -> Result<World, crate::ApplyError> {
        let is_own =
            |world: &World, id| world.filed_zone(id).is_some_and(|zone| zone.file == part.origin.file);
        let mut builder = WorldBuilder::like(
            wanted,
            crate::Settings { rules: wanted.rules().clone(), ..Default::default() },
        );
        for (id, _) in wanted.nodes().filter(|(id, _)| is_own(wanted, *id)) {
            let mut record = wanted.record(id);
            record.cell = record.cell.map(|cell| cell - Cell::new(0, shift));
            builder.copy(wanted, id, record)?;
        }
        // A room that an earlier zone has too is no part of the world, and stays as it is.
        let file = part.document.world();
        for (id, node) in file.nodes() {
            if self.world.id(node.code()).is_some_and(|first| !is_own(&self.world, first)) {
                builder.add(file.record(id))?;
            }
        }
        Ok(builder.build()?)
    }
}

fn join(documents: &[&dyn Document]) -> Result<Joined, WorldError> {
    if let [only] = documents {
        return Ok(Joined {
            world: only.world().clone(),
            shifts: vec![0],
            warnings: only.warnings().to_vec(),
        });
    }
    let (mut builder, mut areas) = (WorldBuilder::new(), Areas::default());
    let (mut shifts, mut warnings, mut sources) = (Vec::new(), Vec::new(), Vec::<&crate::Source>::new());
    let unknown = crate::Source::default();
    for document in documents {
        let zone = document.world();
        let shift = areas.admit(&Vec::from_iter(zone.nodes().filter_map(|(_, node)| Place::of(node))));
        shifts.push(shift);
        builder.zones_mut().extend_from_slice(&zone.zones);
        warnings.extend_from_slice(document.warnings());
        let rules = &mut builder.settings_mut().rules;
        rules.exits = zone.rules().exits;
        let portals =
            Vec::from_iter(zone.rules().portals.iter().filter(|key| !rules.is_portal(key)).cloned());
        rules.portals.extend(portals);
        for (id, node) in zone.nodes() {
            let source = node.source().unwrap_or(&unknown);
            if let Some(first) = builder.id(node.code()).map(|first| sources[first.index()]) {
                let (code, other) = (node.code(), first.file.as_deref().unwrap_or_default());
                warnings.push(Warning {
                    file: source.file.as_deref().map(str::to_owned),
                    line: source.line as usize,
                    message: format!(
                        "room {code} is also on line {} of {other}, so this one is left out",
                        first.line
                    ),
                });
                continue;
            }
            let mut record = zone.record(id);
            record.cell = Place::of(node).map(|place| place.east(shift).cell());
            let id = builder.add(record)?;
            builder.share_source(id, node);
            sources.push(source);
        }
    }
    Ok(Joined { world: builder.build()?, shifts, warnings })
}
