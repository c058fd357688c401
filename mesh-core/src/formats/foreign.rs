//! What the formats of other programs share: each reads text into a [`Sheet`], and writes edits to that text.
//!
//! A writer does what it can and need not report the rest, because its result is always read back and compared.

use std::{collections::BTreeMap, fmt::Debug, sync::Arc};

use super::{
    Document, Encoding, Format, Malformation, Patch, ReadError, Warning, WriteError,
    numbering::Numbering,
    places::realigned,
    sheet::Sheet,
    shortfall::shortfall,
    text::{ARROW, Edits, Read, Text},
};
use crate::{Change, Direction, ExitRule, World};

/// What is known of a file besides its bytes, as far as that changes what it means.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// Its name among the files of a folder. There is none if it is a world by itself.
    pub file: Option<Arc<str>>,
    /// The name of the folder that holds it.
    pub folder: Option<String>,
    /// Its encoding, unless that is to be guessed.
    pub encoding: Option<Encoding>,
    /// Its own name, if it has one.
    pub name: Option<Arc<str>>,
    /// The start of the file beside it that names its zone.
    pub heading: Option<Arc<[u8]>>,
    /// The sidecar's words for directions.
    pub directions: BTreeMap<String, Direction>,
    /// How its server numbers exits, if that is not the format's usual way.
    pub numbering: Option<Numbering>,
}

/// Where the parts of a world stand in a text of one format.
pub(super) trait Spans: Debug + Send + Sync + Sized + 'static {
    const FORMAT: Format;
    const EXITS: ExitRule = ExitRule::Declared;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self>;

    /// The edits that bring the text from `old`, which it holds, nearest to `new`.
    fn write(&self, text: &Text, old: &World, new: &World) -> Edits;
}

#[derive(Debug)]
pub(super) struct Foreign<S> {
    text: Text,
    origin: Origin,
    world: World,
    warnings: Vec<Warning>,
    spans: S,
}

impl<S: Spans> Foreign<S> {
    pub fn open(bytes: Vec<u8>, origin: Origin) -> Result<Box<dyn Document>, ReadError> {
        let text = Text::decode(bytes, origin.encoding);
        if text.body().trim().is_empty() && origin.file.is_none() {
            return Err(text.malformed(text.start, Malformation::Empty, "the file is empty"));
        }
        let mut sheet = Sheet::new(&text, &origin, S::EXITS);
        let spans = S::read(&mut sheet)?;
        if let Some(at) = text.undecoded {
            sheet.warn(
                at,
                format_args!(
                    "bytes here, and perhaps below, are not {}, so they are read as \u{fffd}",
                    text.encoding
                ),
            );
        }
        let (world, warnings) = sheet.finish()?;
        Ok(Box::new(Self { text, origin, world, warnings, spans }))
    }
}

impl<S: Spans> Document for Foreign<S> {
    fn format(&self) -> Format {
        S::FORMAT
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn into_world(self: Box<Self>) -> World {
        self.world
    }

    fn source(&self) -> &[u8] {
        self.text.bytes()
    }

    fn encoding(&self) -> Encoding {
        self.text.encoding
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn patch(&self, changes: &[Change]) -> Result<Patch, WriteError> {
        let new = self.world.apply(changes)?;
        let patch = self.revise(&new)?;
        let written = reopen(self, &self.origin, &patch)?;
        shortfall(written.world(), &*realigned(&new, written.world())?, Some(&self.world))
            .first()
            .map_or(Ok(patch), |change| Err(refusal(self, change)))
    }

    fn revise(&self, new: &World) -> Result<Patch, WriteError> {
        self.text.patch(self.spans.write(&self.text, &self.world, new))
    }
}

/// The document after a patch, in the encoding that it was written in.
pub(super) fn reopen(document: &dyn Document, origin: &Origin, patch: &Patch) -> Read<Box<dyn Document>> {
    let origin = Origin { encoding: Some(document.encoding()), ..origin.clone() };
    super::open_as(document.format(), patch.apply(document.source()), origin)
}

pub(super) fn refusal(document: &dyn Document, change: &Change) -> WriteError {
    let (mut words, encoding) = (change.to_string(), document.encoding());
    let is_lacking =
        |c: &char| !encoding.is_unicode() && *c != ARROW.0 && encoding.0.encode(&c.to_string()).2;
    if let Change::Field { to: Some(value), .. } = change
        && let Some(lacking) = value.as_str().chars().find(is_lacking)
    {
        words += &format!(" (the file is in {encoding}, which has no {lacking})");
    }
    WriteError::CannotHold { format: document.format(), change: words.into() }
}
