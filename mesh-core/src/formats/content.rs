//! What the files of one world hold, whether they came from a disk or from memory.

use super::{
    Document, Encoding, Format, Patch, ReadError, Warning, WriteError, bundle::Bundle, numbering::Numbering,
    parts::Part, sidecar::Sidecar,
};
use crate::{Change, Code, World};

#[derive(Debug)]
pub(crate) enum Content {
    /// Worldmesh's own file, which holds everything.
    Json(Box<dyn Document>),
    /// Any other world, with the bytes of its sidecar.
    Bundle(Box<Bundle>, Vec<u8>),
}

/// A room, or one of its doors, that a change takes away and that a MUD's resets or shops may name.
pub(crate) struct Removal<'a> {
    /// The position of its zone among the parts.
    pub part: usize,
    pub room: &'a Code,
    /// The number of the door's direction.
    pub door: Option<usize>,
}

impl Content {
    /// There must be a part. `held` was read from `sidecar`, and an error is the sidecar's.
    pub fn new(
        mut parts: Vec<Part>,
        warnings: Vec<Warning>,
        (held, sidecar): (Sidecar, Vec<u8>),
        sidecar_name: &str,
    ) -> Result<Self, ReadError> {
        if let Some(part) = parts.pop_if(|part| part.document.format() == Format::Json) {
            return Ok(Self::Json(part.document));
        }
        let mut bundle = Bundle::new(parts, held, sidecar_name)?;
        bundle.warnings.splice(..0, warnings);
        Ok(Self::Bundle(Box::new(bundle), sidecar))
    }

    pub fn world(&self) -> &World {
        match self {
            Self::Json(document) => document.world(),
            Self::Bundle(bundle, _) => &bundle.world,
        }
    }

    pub fn format(&self) -> Format {
        match self {
            Self::Json(_) => Format::Json,
            Self::Bundle(bundle, _) => bundle.format(),
        }
    }

    pub fn encodings(&self) -> Vec<Encoding> {
        let mut all = match self {
            Self::Json(document) => vec![document.encoding()],
            Self::Bundle(bundle, _) => bundle.parts.iter().map(|part| part.document.encoding()).collect(),
        };
        all.sort_by_key(|encoding| encoding.name());
        all.dedup();
        all
    }

    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Json(document) => document.warnings(),
            Self::Bundle(bundle, _) => &bundle.warnings,
        }
    }

    /// The bytes of each file, with any sidecar last.
    pub fn sources(&self) -> Vec<&[u8]> {
        match self {
            Self::Json(document) => vec![document.source()],
            Self::Bundle(bundle, sidecar) => {
                bundle.parts.iter().map(|part| part.document.source()).chain([&sidecar[..]]).collect()
            }
        }
    }

    /// The patch on each source. `owner` is what a sidecar says that it is for.
    pub fn patches(&self, changes: &[Change], owner: &str) -> Result<Vec<Patch>, WriteError> {
        match self {
            Self::Json(document) => Ok(vec![document.patch(changes)?]),
            Self::Bundle(bundle, bytes) => {
                let mut revision = bundle.revise(changes)?;
                revision.patches.push(bundle.patch_sidecar(bytes, &revision.sidecar, owner)?);
                Ok(revision.patches)
            }
        }
    }

    /// A JSON world has none.
    pub fn parts(&self) -> &[Part] {
        match self {
            Self::Json(_) => &[],
            Self::Bundle(bundle, _) => &bundle.parts,
        }
    }

    pub fn removals<'a>(&'a self, changes: &'a [Change]) -> impl Iterator<Item = Removal<'a>> {
        let is_rewired = |room: &Code, exit: &str| {
            changes.iter().filter(|change| change.subject() == room).any(|change| match change {
                Change::Link { side, .. } => side.letter() == exit,
                Change::Field { key, .. } => **key == *exit,
                _ => false,
            })
        };
        let parts = self.parts();
        changes.iter().take_while(|_| !parts.is_empty()).filter_map(move |change| {
            let (room, door) = match change {
                Change::Remove(_) | Change::Rename { .. } => (change.subject(), None),
                Change::Field { node, key, to: None, .. } => {
                    (node, Some(key.strip_suffix(".door").filter(|exit| !is_rewired(node, exit))?))
                }
                _ => return None,
            };
            let holds = |world: &World| !world.zones.is_empty() && world.id(room).is_some();
            let part = parts.iter().position(|part| holds(part.document.world()))?;
            let Part { document, origin } = &parts[part];
            document.world().zones[0].has_resets.then(|| {
                let keys = origin.numbering.unwrap_or(Numbering::usual(document.format())).readable();
                let door = door.map(|exit| keys.iter().position(|key| *key == exit).unwrap_or(keys.len()));
                Removal { part, room, door }
            })
        })
    }
}
