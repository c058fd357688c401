//! Removing and adding the items of a list in brackets, with its commas kept right.

use std::ops::Range;

use super::text::{Edits, Text};

/// `list` has its brackets, and each of `items` says whether it stays. New items are printed already.
pub(super) fn revise(
    text: &Text,
    list: Range<usize>,
    items: &[(Range<usize>, bool)],
    added: &[String],
    comma: &str,
) -> Edits {
    let Some(last_kept) = items.iter().rposition(|(_, stays)| *stays) else {
        let inside = items.first().zip(items.last()).filter(|_| !added.is_empty());
        let inside =
            inside.map_or(list.start + 1..list.end - 1, |((first, _), (last, _))| first.start..last.end);
        return Edits::from_iter((items.len() + added.len() > 0).then(|| (inside, added.join(comma))));
    };
    // An item goes with the comma after it, but those at the end go with the comma before.
    let gone = items[..=last_kept].windows(2).filter(|pair| !pair[0].1);
    let mut edits = Edits::from_iter(gone.map(|pair| (pair[0].0.start..pair[1].0.start, String::new())));
    let own =
        items.get(..2).map(|pair| &text.all[pair[0].0.end..pair[1].0.start]).filter(|gap| gap.trim() == ",");
    let tail = items[last_kept].0.end..items[items.len() - 1].0.end;
    edits.push((tail, added.iter().flat_map(|item| [own.unwrap_or(comma), item]).collect()));
    edits
}
