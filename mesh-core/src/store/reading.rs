//! From the bytes of a world's files to their documents.

use std::{collections::BTreeMap, num::NonZero, path::Path, thread};

use super::{
    Problem, StoreError, beside,
    error::About,
    site::{Member, Site},
};
use crate::{
    Direction,
    formats::{self, Cause, Format, Origin, ReadError, ReadOptions, Warning, Zones, parts::Part},
};

/// A folder of fewer zones is not worth a thread.
const ZONES_PER_THREAD: usize = 16;

pub(super) struct Reading<'a> {
    pub site: &'a Site,
    pub options: &'a ReadOptions,
    pub directions: BTreeMap<String, Direction>,
}

/// One part for each zone, with what there is to say of the folder.
#[derive(Default)]
pub(super) struct Read {
    pub parts: Vec<Part>,
    pub warnings: Vec<Warning>,
    pub unreadable: Vec<Warning>,
}

impl Reading<'_> {
    pub fn all(&self, contents: Vec<Vec<u8>>) -> Result<Read, StoreError> {
        let (mut read, zones) = (Read::default(), &self.site.zones);
        let loaded = if self.site.is_folder { beside::loaded(zones, &mut read.warnings) } else { vec![true] };
        let threads = || thread::available_parallelism().map_or(1, NonZero::get);
        let share = if zones.len() > ZONES_PER_THREAD {
            zones.len().div_ceil(threads()).max(ZONES_PER_THREAD)
        } else {
            zones.len()
        };
        let mut files = zones.iter().zip(contents).zip(loaded.iter().copied());
        let mut shares = std::iter::from_fn(|| {
            Some(Vec::from_iter(files.by_ref().take(share))).filter(|files| !files.is_empty())
        });
        let work = |files: Vec<_>| {
            Vec::from_iter(
                files.into_iter().map(|((zone, bytes), is_loaded)| self.one(zone, bytes, is_loaded)),
            )
        };
        let results = thread::scope(|scope| {
            let first = shares.next().unwrap_or_default();
            let others = Vec::from_iter(shares.map(|files| scope.spawn(|| work(files))));
            let others = others
                .into_iter()
                .flat_map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            Vec::from_iter(work(first).into_iter().chain(others))
        });
        let can_skip = results.iter().zip(loaded).any(|(result, is_loaded)| is_loaded && result.is_ok());
        for (zone, result) in zones.iter().zip(results) {
            read.parts.push(match result {
                Ok(part) => part,
                Err((error, Some(part))) if can_skip => {
                    read.unreadable.push(Warning {
                        file: Some(zone.name.clone()),
                        line: error.line,
                        message: error.cause.to_string(),
                    });
                    *part
                }
                Err((error, _)) => return Err(Problem::BadInput(error)).about(&zone.shown),
            });
        }
        Ok(read)
    }

    /// An error comes with the part that can stand in for the file, if one may.
    fn one(
        &self,
        zone: &Member,
        bytes: Vec<u8>,
        is_loaded: bool,
    ) -> Result<Part, (ReadError, Option<Box<Part>>)> {
        let (named, is_folder) = (Format::of_path(&zone.shown), self.site.is_folder);
        let format = formats::recognise(&bytes, named, self.options.encoding)
            .filter(|format| !is_folder || format.zones() != Zones::None)
            .or(named);
        let name = |path: &Path| path.file_name().map(|name| name.to_string_lossy().into_owned());
        let origin = Origin {
            file: is_folder.then(|| zone.name.as_str().into()),
            folder: zone.path.parent().and_then(name),
            encoding: self.options.encoding,
            name: name(&zone.shown).map(Into::into),
            heading: format.and_then(|format| beside::heading(zone, format)),
            directions: self.directions.clone(),
            numbering: None,
        };
        let left_out = |bytes| Part::left_out(format.unwrap_or(Format::Wld), bytes, origin.clone());
        if !is_loaded {
            return Ok(left_out(bytes));
        }
        let spare = (is_folder && self.options.skip_unreadable).then(|| bytes.clone());
        let format = formats::check_known(&bytes)
            .and(format.ok_or_else(|| ReadError::after("", String::new(), Cause::Unrecognised)));
        format
            .and_then(|format| Part::open(format, bytes, origin.clone()))
            .map_err(|error| (error, spare.map(left_out).map(Box::new)))
    }
}
