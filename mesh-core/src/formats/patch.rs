//! The difference between two files, as spans replaced.

use std::ops::Range;

use super::WriteError;
use crate::limits;

/// Spans of a file and the bytes that replace them, in file order and without overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// A span of the source, and the span of `inserted` that replaces it. A plan may have millions.
    splices: Vec<[Range<u32>; 2]>,
    inserted: Vec<u8>,
}

/// One replacement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Splice<'a> {
    /// The bytes of the source that go.
    pub range: Range<usize>,
    /// What takes their place.
    pub bytes: &'a [u8],
}

impl Patch {
    /// Whether the file stays as it is.
    pub fn is_empty(&self) -> bool {
        self.splices.is_empty()
    }

    /// The replacements, in file order.
    pub fn splices(&self) -> impl ExactSizeIterator<Item = Splice<'_>> {
        let widen = |range: &Range<u32>| range.start as usize..range.end as usize;
        self.splices
            .iter()
            .map(move |[old, new]| Splice { range: widen(old), bytes: &self.inserted[widen(new)] })
    }

    /// The new file in pieces, so that it can be written without being assembled. `source` must be the bytes
    /// that the patch was made for.
    pub fn pieces<'a>(&'a self, source: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let end = Splice { range: source.len()..source.len(), bytes: &[] };
        let mut kept_from = 0;
        self.splices().chain([end]).flat_map(move |Splice { range, bytes }| {
            let kept = std::mem::replace(&mut kept_from, range.end)..range.start;
            [source.get(kept).unwrap_or_default(), bytes]
        })
    }

    /// The new file. `source` must be the bytes that the patch was made for.
    pub fn apply(&self, source: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(source.len() + self.inserted.len());
        self.pieces(source).for_each(|piece| bytes.extend_from_slice(piece));
        bytes
    }

    /// One splice, from the first difference to the last.
    pub(super) fn between(old: &[u8], new: &[u8]) -> Result<Self, WriteError> {
        let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        let mut patch = Self::default();
        if old != new {
            patch.replace(head as u32..(old.len() - tail) as u32, |out| {
                out.extend(&new[head..new.len() - tail])
            });
        }
        patch.finish(old.len())
    }

    /// Replaces `range` with what `write` appends. Calls may come in any order.
    pub(super) fn replace(&mut self, range: Range<u32>, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.inserted.len() as u32;
        write(&mut self.inserted);
        self.splices.push([range, start..self.inserted.len() as u32]);
    }

    /// Puts the splices in order, and refuses a file too large to be read again.
    pub(super) fn finish(mut self, source_len: usize) -> Result<Self, WriteError> {
        let removed: usize = self.splices.iter().map(|[old, _]| old.len()).sum();
        if source_len - removed + self.inserted.len() > limits::MAX_FILE_BYTES {
            return Err(WriteError::TooLarge);
        }
        self.splices.sort_unstable_by_key(|[old, new]| (old.start, old.end, new.start));
        Ok(self)
    }
}
