//! What a file that has been written still lacks.

use super::{text::ARROW, ways};
use crate::{
    Change, Json, World,
    edit::changes_between,
    model::{as_text, detail_of},
};

/// The changes that `written` still lacks of `wanted`. How a value is spelled makes no difference. `old` is the
/// world that the file held, unless it is new.
pub(super) fn shortfall(written: &World, wanted: &World, old: Option<&World>) -> Vec<Change> {
    let mut changes = changes_between(written, wanted);
    changes.retain(|change| !is_met(change, written, wanted, old).unwrap_or(false));
    changes
}

fn is_met(change: &Change, written: &World, wanted: &World, old: Option<&World>) -> Option<bool> {
    let Change::Field { node, key, from, to } = change else { return None };
    let (got, id) = (written.id(node)?, wanted.id(node)?);
    let names = |name: &str| [written.zone(got), written.zone_name(got)].contains(&Some(name.into()));
    let is_zone = **key == *wanted.rules().zone_field() && from.is_none();
    if same_value(from.as_ref(), to.as_ref())
        || is_zone && as_text(to.as_ref()?.as_str()).is_some_and(|name| names(&name))
    {
        return Some(true);
    }
    let old = old?;
    // A format may give a new room what all its rooms must have, such as a terrain.
    let Some(was) = old.id(wanted.old_code(node)) else { return Some(to.is_none()) };
    // A door goes where its exit goes, and a format may keep one door or text for both ends.
    let (exit, _) = detail_of(key).filter(|_| old[was].fields().get(key) == *to)?;
    let target = ways::target(wanted, id, exit);
    let fields = |world: &World| Some(world[world.id(target.as_ref()?)?].fields().clone());
    Some(ways::target(old, was, exit) != target || fields(old) != fields(wanted))
}

fn same_value(a: Option<&Json>, b: Option<&Json>) -> bool {
    let [a, b] = [a, b].map(|json| json.map(Json::as_str).filter(|raw| *raw != "\"\"").unwrap_or("null"));
    let [value_a, value_b] = [a, b].map(|raw| serde_json::from_str::<serde_json::Value>(raw).ok());
    let tidy = |text: &str| {
        Vec::from_iter(text.trim().lines().map(str::trim_end)).join("\n").replace(ARROW.0, ARROW.1)
    };
    let [text_a, text_b] = [a, b].map(|raw| as_text(raw).map(|text| tidy(&text)));
    text_a.is_some() && text_a == text_b || value_a.is_some() && value_a == value_b
}
