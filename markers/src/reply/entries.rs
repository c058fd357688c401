//! From a JSON value to a turn, one entry at a time.

use serde_json::Value;

use crate::{
    Dropped, EntryKind, MAX_ACCOUNT_CHARS, MarkerSpec, MarkerType, Reason, TerritoryChange, TurnResult, text,
};

/// A model that no schema holds may use any of these for its account.
const ACCOUNT_NAMES: [&str; 3] = ["account", "summary", "narrative"];

/// Some of a turn's lists: the territory changes, the additions and the removals.
#[derive(Clone, Copy, Default)]
pub(super) struct Lists([bool; 3]);

impl Lists {
    /// The lists that a member of this name belongs to. `markers` could be either of two, so it tells nothing.
    pub fn called(name: &str) -> Option<Self> {
        let is = |names: &[&str]| names.iter().any(|own| is_alike(own, name));
        let lists = [is(&["territoryChanges", "toNationId"]), is(&["add"]), is(&["remove"])];
        (lists.contains(&true) || is(&["markers", "regionKey"])).then_some(Self(lists))
    }

    /// The list that an object would be an entry of.
    pub fn of_entry(value: &Value) -> Option<Self> {
        let has = |name| member(value, name).is_some();
        let is_change = has("toNationId");
        (is_change || has("regionKey") || has("region")).then_some(Self([is_change, !is_change, false]))
    }

    pub fn or(self, other: Self) -> Self {
        Self([0, 1, 2].map(|list| self.0[list] || other.0[list]))
    }

    pub fn covers(self, other: Self) -> bool {
        self.or(other).0 == self.0
    }
}

/// An object that has some of a turn's lists.
pub(super) struct Reading {
    pub turn: TurnResult,
    /// The lists that it has, even as null.
    pub named: Lists,
    /// The lists that have entries.
    pub filled: Lists,
    pub has_array: bool,
    /// It has the form of the inside of `markers`.
    pub is_bare: bool,
    /// It has something beside its lists that playing them would lose.
    pub has_misplaced: bool,
}

pub(super) fn read(value: &Value) -> Option<Reading> {
    let (changes, markers) = (member(value, "territoryChanges"), member(value, "markers"));
    let within = |name| markers.and_then(|markers| member(markers, name)).or_else(|| member(value, name));
    let remove = within("remove");
    // `markers` is sometimes the additions themselves.
    let is_additions = |markers: &&Value| !markers.is_object() || member(markers, "regionKey").is_some();
    let add = within("add").or(markers.filter(is_additions));
    changes.or(markers).or(add).or(remove)?;

    let mut turn = TurnResult::default();
    turn.territory_changes = list(changes, EntryKind::TerritoryChange, change, &mut turn.unreadable);
    turn.markers.remove = list(remove, EntryKind::Remove, removal, &mut turn.unreadable);
    turn.markers.add = list(add, EntryKind::Add, addition, &mut turn.unreadable);
    let account = (std::iter::once(value).chain(members(Some(value)).map(|(_, inner)| inner)))
        .find_map(|object| ACCOUNT_NAMES.iter().find_map(|name| member(object, name)?.as_str()));
    turn.account = text::excerpt(account.unwrap_or_default(), MAX_ACCOUNT_CHARS);

    let lists = [changes, add, remove];
    let group = markers.filter(|markers| !is_additions(markers));
    let is_read =
        |value: &Value| lists.iter().chain([&group]).flatten().any(|read| std::ptr::eq(*read, value));
    let is_misplaced = |name: &str, value: &Value| {
        name.is_empty() || (is_filled(value) && Lists::called(name).is_some()) || holds_entries(value)
    };
    // In a turn that asks for nothing, any other list of objects is likely to be what was meant.
    let is_other_shape =
        |value: &Value| turn.entry_count() == 0 && value.get(0).is_some_and(Value::is_object);
    let has_misplaced = members(Some(value))
        .any(|(name, value)| !is_read(value) && (is_misplaced(name, value) || is_other_shape(value)))
        || members(group).any(|(name, value)| !is_read(value) && (name.is_empty() || is_filled(value)))
        || lists.into_iter().flat_map(entries_of).any(is_run_together);
    Some(Reading {
        named: Lists(lists.map(|list| list.is_some())),
        filled: Lists(lists.map(|list| list.is_some_and(is_filled))),
        has_array: lists.iter().flatten().any(|list| list.is_array()),
        is_bare: changes.or(markers).is_none(),
        has_misplaced,
        turn,
    })
}

/// Whether an object gives a refusal or an error that is more than a placeholder.
pub(super) fn is_refusal(value: &Value) -> bool {
    let is_given =
        |said: &Value| *said == true || is_filled(said) || said.as_str().is_some_and(|s| !s.is_empty());
    ["refusal", "refused", "error"].iter().any(|name| member(value, name).is_some_and(is_given))
}

fn members(value: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    value.and_then(Value::as_object).into_iter().flatten()
}

fn is_filled(value: &Value) -> bool {
    value.get(0).is_some() || members(Some(value)).next().is_some()
}

fn holds_entries(value: &Value) -> bool {
    value.as_array().is_some_and(|items| items.iter().any(holds_entries))
        || members(Some(value)).any(|(name, value)| Lists::called(name).is_some() || holds_entries(value))
}

/// A lone entry counts as a list of one.
fn entries_of(list: Option<&Value>) -> &[Value] {
    match list {
        None | Some(Value::Null) => &[],
        Some(Value::Array(entries)) => entries,
        Some(entry) => std::slice::from_ref(entry),
    }
}

/// Whether a brace in the wrong place has put other entries or lists inside an entry.
fn is_run_together(entry: &Value) -> bool {
    let is_list =
        |name: &str| ["territoryChanges", "markers", "add", "remove"].iter().any(|own| is_alike(own, name));
    let is_damaged = member(entry, "").is_some();
    (entry.is_array() && holds_entries(entry))
        || members(Some(entry))
            .any(|(name, value)| is_list(name) || holds_entries(value) || (is_damaged && value.is_object()))
}

fn list<T>(
    value: Option<&Value>,
    operation: EntryKind,
    read: fn(&Value) -> Result<T, Reason>,
    unreadable: &mut Vec<Dropped>,
) -> Vec<T> {
    let keep = |entry| {
        let result = if member(entry, "").is_some() { Err(Reason::Malformed) } else { read(entry) };
        result.map_err(|reason| unreadable.push(Dropped::new(operation, entry, reason))).ok()
    };
    entries_of(value).iter().filter_map(keep).collect()
}

/// Only a null that is written releases a region: a forgotten member must not.
fn change(entry: &Value) -> Result<TerritoryChange, Reason> {
    let to_nation_id = match member(entry, "toNationId") {
        Some(Value::Null) => None,
        nation => Some(word(nation)?),
    };
    Ok(TerritoryChange { region_key: word(member(entry, "regionKey"))?, to_nation_id })
}

fn removal(entry: &Value) -> Result<String, Reason> {
    word(member(entry, "id").or(Some(entry)))
}

fn addition(entry: &Value) -> Result<MarkerSpec, Reason> {
    Ok(MarkerSpec {
        kind: MarkerType::parse(&word(member(entry, "type"))?).ok_or(Reason::UnknownType)?,
        name: word(member(entry, "name"))?,
        region_key: word(member(entry, "regionKey"))?,
    })
}

/// A map's own keys may be numbers, which a model writes without quotes.
fn word(value: Option<&Value>) -> Result<String, Reason> {
    match value {
        Some(Value::String(text)) => Ok(text.trim().to_owned()),
        Some(Value::Number(number)) => Ok(number.to_string()),
        _ => Err(Reason::Malformed),
    }
}

pub(super) fn member<'a>(value: &'a Value, name: &str) -> Option<&'a Value> {
    let members = value.as_object()?;
    members.get(name).or_else(|| Some(members.iter().find(|(own, _)| is_alike(own, name))?.1))
}

/// `region_key`, `region key` and `RegionKey` are `regionKey` too.
fn is_alike(name: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        let is_letter = |byte: &u8| !byte.is_ascii_punctuation() && *byte != b' ';
        name.bytes().filter(is_letter).map(|byte| byte.to_ascii_lowercase())
    }
    letters(name).eq(letters(other))
}
