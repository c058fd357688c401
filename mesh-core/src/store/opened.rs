//! A world that has been read, with the files that it came from.

use std::{fs, path::Path};

use super::{
    Problem, Revision, StoreError, atomic, beside,
    commit::{self, Replacement},
    error::About,
    journal::state,
    reading::{Read, Reading},
    site::{Member, Site},
    snapshot::{Snapshot, read_or_empty},
};
use crate::{
    Change, World,
    formats::{
        self, Conversion, Encoding, Format, Kind, Patch, ReadOptions, Warning, WriteError,
        content::{Content, Removal},
        parts,
        sidecar::Sidecar,
    },
};

/// A world, its format and what its reader had to say.
#[derive(Debug)]
pub struct Opened {
    pub(super) site: Site,
    pub(super) members: Vec<Member>,
    content: Content,
    unreadable: Vec<Warning>,
    numbering: Option<String>,
}

/// What [`Opened::save_as`] wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The sidecar, if one was needed.
    pub sidecar: Option<std::path::PathBuf>,
    /// What the format cannot hold.
    pub conversion: Conversion,
}

/// Reads a world in any format: a file, or a folder of zones, with its sidecar.
///
/// # Errors
/// If a file cannot be read, or holds no world.
pub fn open(path: &Path) -> Result<Opened, StoreError> {
    open_with(path, &ReadOptions::default())
}

/// As [`open`], with options that hold for every file of the world but its sidecar.
///
/// # Errors
/// As [`open`].
pub fn open_with(path: &Path, options: &ReadOptions) -> Result<Opened, StoreError> {
    Opened::parse(Snapshot::take(path)?, options)
}

impl Opened {
    pub(super) fn parse(mut snapshot: Snapshot, options: &ReadOptions) -> Result<Self, StoreError> {
        let sidecar =
            if snapshot.has_sidecar() { snapshot.contents.pop().unwrap_or_default() } else { Vec::new() };
        let Snapshot { site, members, contents } = snapshot;
        let shown = members.last().map_or(&site.shown, |last| &last.shown);
        let held = Sidecar::read(&sidecar).about(shown)?;
        let Read { mut parts, warnings, unreadable } =
            Reading { site: &site, options, directions: held.directions() }.all(contents)?;
        let numbering =
            parts::renumber(&mut parts).about(&site.shown)?.map(|numbering| numbering.to_string());
        let name = shown.file_name().unwrap_or_default().to_string_lossy();
        let content = Content::new(parts, warnings, (held, sidecar), &name).about(shown)?;
        Ok(Self { site, members, content, unreadable, numbering })
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.content.world()
    }

    /// The world, without its files.
    pub fn into_world(self) -> World {
        match self.content {
            Content::Json(document) => document.into_world(),
            Content::Bundle(bundle, _) => bundle.world,
        }
    }

    /// The format of the file, or of a folder's first zone.
    pub fn format(&self) -> Format {
        self.content.format()
    }

    /// The encodings that its files were read in, each once.
    pub fn encodings(&self) -> Vec<Encoding> {
        self.content.encodings()
    }

    /// What the readers passed over or had to choose between.
    pub fn warnings(&self) -> &[Warning] {
        self.content.warnings()
    }

    /// The zones that were [skipped](ReadOptions::skip_unreadable), each with its error.
    pub fn unreadable(&self) -> &[Warning] {
        &self.unreadable
    }

    /// How a MUD's exits past `D5` were read, in words, if it has any.
    pub fn numbering(&self) -> Option<&str> {
        self.numbering.as_deref()
    }

    /// Whether its files can take these changes.
    pub fn accepts(&self, changes: &[Change]) -> bool {
        self.check_unnamed(changes).is_ok() && self.patches(changes).is_ok()
    }

    /// Refuses changes that take a room or a door away from under a MUD's resets or shops.
    pub(super) fn check_unnamed(&self, changes: &[Change]) -> Result<(), StoreError> {
        let parts = self.content.parts();
        let zones =
            self.members.iter().zip(parts).filter(|(_, part)| !part.document.world().zones.is_empty());
        let areas = Vec::from_iter(zones.map(|(member, part)| (member, part.document.source())));
        self.content.removals(changes).try_for_each(|Removal { part, room, door }| {
            beside::check_unnamed(&self.members[part], (room, door), parts[part].document.format(), &areas)
        })
    }

    /// The revision of what was read.
    pub fn revision(&self) -> Revision {
        Revision(state(&self.members, self.sources().into_iter().map(|source| [source])))
    }

    /// The bytes of each member.
    pub(super) fn sources(&self) -> Vec<&[u8]> {
        let mut sources = self.content.sources();
        sources.truncate(self.members.len());
        sources
    }

    /// The patch on each member.
    pub(super) fn patches(&self, changes: &[Change]) -> Result<Vec<Patch>, WriteError> {
        let mut patches = self.content.patches(changes, &self.site.owner())?;
        patches.truncate(self.members.len());
        Ok(patches)
    }

    /// The format that a copy at `path` is meant to have: the one that its name says, or else the world's own if the
    /// name has no extension or that of the world.
    ///
    /// # Errors
    /// If the name has any other extension.
    pub fn format_for(&self, path: &Path) -> Result<Format, StoreError> {
        let is_own = path.extension().is_none_or(|extension| Some(extension) == self.site.shown.extension());
        Format::of_path(path).or(is_own.then(|| self.format())).ok_or(Problem::NoFormat).about(path)
    }

    /// Writes the world with these changes to another path, and a sidecar if that is needed, all or nothing.
    ///
    /// In its own format every byte that the changes do not touch is copied, and a folder gives a folder unless
    /// the path has a format's extension.
    ///
    /// # Errors
    /// If the path is one of the world's own files or a file of another kind, or cannot be written, or the format is never made anew.
    pub fn save_as(&self, path: &Path, format: Format, changes: &[Change]) -> Result<Saved, StoreError> {
        let real = fs::canonicalize(path).ok();
        if self
            .members
            .iter()
            .map(|member| &member.path)
            .chain([&self.site.root])
            .any(|own| Some(own) == real.as_ref())
        {
            return Err(Problem::OverwritesWorld).about(path);
        }
        super::check_kind(path, Some(Kind::Map(format)))?;
        let (files, sidecar, conversion) = match &self.content {
            _ if format != self.format() => {
                let world = self.world().apply(changes).map_err(WriteError::from).about(&self.site.shown)?;
                let mut converted = formats::convert(&world, format).about(path)?;
                converted
                    .report
                    .lost
                    .extend(self.format().reader().and_then(|reader| reader.beyond_the_map).map(Into::into));
                if let Content::Json(document) = &self.content {
                    converted.report.lost.extend(document.extras());
                }
                (vec![converted.text.into_bytes()], converted.sidecar, converted.report)
            }
            Content::Json(document) => {
                let patch = document.patch(changes).about(&self.site.shown)?;
                atomic::write(path, patch.pieces(document.source())).about(path)?;
                return Ok(Saved { sidecar: None, conversion: Conversion::default() });
            }
            Content::Bundle(..) if self.site.is_folder && Format::of_path(path).is_some() => {
                return Err(Problem::FolderIntoFile).about(path);
            }
            Content::Bundle(bundle, _) => {
                let revision = bundle.revise(changes).about(&self.site.shown)?;
                let files =
                    revision.patches.iter().zip(self.sources()).map(|(patch, source)| patch.apply(source));
                let conversion =
                    Conversion { in_sidecar: revision.sidecar.contents(), ..Conversion::default() };
                (files.collect(), revision.sidecar, conversion)
            }
        };
        if format == Format::Json || format.is_export() || path.exists() && !path.is_file() && !path.is_dir()
        {
            atomic::write(path, files.iter().map(Vec::as_slice)).about(path)?;
            let Conversion { in_sidecar, lost, renumbered } = conversion;
            return Ok(Saved {
                sidecar: None,
                conversion: Conversion {
                    in_sidecar: Vec::new(),
                    lost: [lost, in_sidecar].concat(),
                    renumbered,
                },
            });
        }
        let is_folder = self.site.is_folder && format == self.format();
        let names = self.site.zones.iter().map(|zone| zone.name.clone()).collect();
        // A sidecar that was written by hand may not say what it is for.
        let beside = Site::planned(path, false, Vec::new()).sidecar();
        if beside.path.exists() && self.members.iter().any(|own| own.path == beside.path) {
            return Err(Problem::SharedSidecar).about(&beside.shown);
        }
        Ok(Saved { sidecar: write_world(path, is_folder, names, files, &sidecar)?, conversion })
    }
}

/// Gives the path of the sidecar, if there is one. One that an earlier world left there goes.
fn write_world(
    path: &Path,
    is_folder: bool,
    names: Vec<String>,
    mut files: Vec<Vec<u8>>,
    sidecar: &Sidecar,
) -> Result<Option<std::path::PathBuf>, StoreError> {
    let mut folders =
        names.iter().filter(|_| is_folder).map(|name| atomic::folder(&path.join(name)).to_owned());
    folders.try_for_each(fs::create_dir_all).map_err(Problem::CannotWrite).about(path)?;
    let site = Site::planned(path, is_folder, names);
    let lock = site.zones[0].path.exists().then(|| commit::hold(&site)).transpose()?;
    let beside = site.sidecar();
    let is_needed = *sidecar != Sidecar::default();
    files.push(if is_needed { sidecar.print(&site.owner()) } else { Vec::new() });
    let members = || site.zones.iter().chain([&beside]);
    let olds = members()
        .map(|member| read_or_empty(&member.path).about(&member.shown))
        .collect::<Result<Vec<_>, _>>()?;
    let changed = members().zip(&olds).zip(&files).filter(|((_, old), new)| old != new);
    let replacements =
        Vec::from_iter(changed.map(|((member, old), new)| Replacement { member, old, pieces: vec![new] }));
    commit::replace(&site, lock.as_ref(), &replacements, || Ok(()))?;
    Ok(is_needed.then_some(beside.shown))
}
