//! The files of one world, each as a document.

use super::{
    Document, Encoding, Format, Origin, Patch, ReadError, WriteError, numbering::Numbering, open_as,
};
use crate::{Change, ExitRule, World};

/// One of the files.
#[derive(Debug)]
pub(crate) struct Part {
    pub document: Box<dyn Document>,
    pub origin: Origin,
}

impl Part {
    pub fn open(format: Format, bytes: Vec<u8>, origin: Origin) -> Result<Self, ReadError> {
        Ok(Self { document: open_as(format, bytes, origin.clone())?, origin })
    }

    /// A file that gives no room and is never changed.
    pub fn left_out(format: Format, bytes: Vec<u8>, origin: Origin) -> Self {
        let world = World::default().with_exits(ExitRule::Declared);
        Self { document: Box::new(LeftOut { format, bytes, world }), origin }
    }
}

/// Reads a MUD's zones again if their server numbers its exits in its own way, and says how it does.
pub(crate) fn renumber(parts: &mut [Part]) -> Result<Option<Numbering>, ReadError> {
    let mut found = None;
    for format in [Format::Wld, Format::Are] {
        let is_zone =
            |part: &Part| part.document.format() == format && !part.document.world().zones.is_empty();
        let zones =
            Vec::from_iter(parts.iter().filter(|part| is_zone(part)).map(|part| part.document.world()));
        let numbering = parts.first().filter(|_| !zones.is_empty()).and_then(|part| {
            Numbering::of(format, Numbering::usual(format), &zones, &part.origin.directions)
        });
        found = found.or(numbering);
        for part in parts
            .iter_mut()
            .filter(|part| is_zone(part) && numbering.is_some_and(|own| own != Numbering::usual(format)))
        {
            *part = Part::open(
                format,
                part.document.source().to_vec(),
                Origin { numbering, ..part.origin.clone() },
            )?;
        }
    }
    Ok(found)
}

/// The numbering that zones were written with, if their new exits would have them read with another.
pub(super) fn unsettled(parts: &[Part], written: &[&dyn Document]) -> Option<Numbering> {
    [Format::Wld, Format::Are].into_iter().find_map(|format| {
        let is_zone =
            |document: &dyn Document| document.format() == format && !document.world().zones.is_empty();
        let origin = &parts.iter().find(|part| is_zone(&*part.document))?.origin;
        let zones = Vec::from_iter(
            written.iter().filter(|document| is_zone(**document)).map(|document| document.world()),
        );
        let own = origin.numbering.unwrap_or(Numbering::usual(format));
        (Numbering::of(format, own, &zones, &origin.directions)?.readable() != own.readable()).then_some(own)
    })
}

#[derive(Debug)]
pub(super) struct LeftOut {
    format: Format,
    bytes: Vec<u8>,
    world: World,
}

impl Document for LeftOut {
    fn format(&self) -> Format {
        self.format
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn into_world(self: Box<Self>) -> World {
        self.world
    }

    fn source(&self) -> &[u8] {
        &self.bytes
    }

    fn encoding(&self) -> Encoding {
        Encoding::UTF_8
    }

    fn patch(&self, _: &[Change]) -> Result<Patch, WriteError> {
        Err(WriteError::NoWriter(self.format))
    }

    fn revise(&self, _: &World) -> Result<Patch, WriteError> {
        Ok(Patch::default())
    }
}
