//! The nations of a new game: their ids and colours.

use std::collections::{BTreeMap, BTreeSet};

use centroids::RegionKeys;

use crate::{Aliases, GameState, MAX_NAME_CHARS, Nation, Orders, PromptError, places, text};

/// Deep enough for every marker's colour to stand out on them.
const COLORS: [&str; 12] = [
    "#3f6fb5", "#b5524a", "#3f8f6b", "#b08a35", "#7d5cb0", "#2f8fa3", "#b0568c", "#7a8f3a", "#b56a38",
    "#5a62a8", "#8a6f5a", "#5f7f95",
];

/// The state in which each region belongs to the nation that `holders` names for its key.
pub(super) fn found(holders: &BTreeMap<&str, &str>, keys: &RegionKeys) -> GameState {
    let mut rivals: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (key, name) in holders {
        let neighbours = keys.get(key).into_iter().flat_map(|region| &region.neighbours);
        rivals.entry(name).or_default().extend(neighbours.filter_map(|other| holders.get(other.as_str())));
    }
    let colors = colors(&rivals);

    let mut state = GameState::default();
    let mut ids = BTreeMap::new();
    for (name, color) in colors {
        let id = free_id(name, &state);
        state.nations.insert(id.clone(), Nation::new(text::clean(name, MAX_NAME_CHARS), COLORS[color]));
        ids.insert(name, id);
    }
    state.owners = holders.iter().map(|(key, name)| ((*key).to_owned(), ids[name].clone())).collect();
    state
}

/// Each nation takes the colour that its neighbours use least, and of those the rarest. The hardest go first.
fn colors<'a>(rivals: &BTreeMap<&'a str, BTreeSet<&str>>) -> BTreeMap<&'a str, usize> {
    let mut order = Vec::from_iter(rivals);
    order.sort_by_key(|(_, around)| std::cmp::Reverse(around.len()));
    let (mut chosen, mut uses) = (BTreeMap::new(), [0; COLORS.len()]);
    for (&name, around) in order {
        let clashes = |color: usize| around.iter().filter(|rival| chosen.get(*rival) == Some(&color)).count();
        let color = (0..COLORS.len()).min_by_key(|&color| (clashes(color), uses[color])).unwrap_or_default();
        uses[color] += 1;
        chosen.insert(name, color);
    }
    chosen
}

/// A model copies `south-africa` more surely than a code.
fn free_id(name: &str, state: &GameState) -> String {
    let words = text::words(&text::clean(name, MAX_NAME_CHARS), "-");
    let stem = if words.is_empty() { "nation" } else { &words };
    let numbered = (2..).map(|number| format!("{stem}-{number}"));
    let mut ids = std::iter::once(stem.to_owned()).chain(numbered);
    ids.find(|id| !state.nations.contains_key(id)).unwrap_or_default()
}

/// The id of the nation with this id or name, which may be an everyday one if it fits no other nation.
pub(super) fn find(state: &GameState, aliases: &Aliases, wanted: &str) -> Result<String, PromptError> {
    let by = |matches: &dyn Fn(&str, &Nation) -> bool| {
        state.nations.iter().find(|(id, nation)| matches(id, nation))
    };
    let found = by(&|id, _| id == wanted)
        .or_else(|| by(&|_, nation| nation.name == wanted))
        .or_else(|| by(&|id, _| id == text::words(wanted, "-")));
    let everyday = || {
        let found = places::find(&Orders::new(wanted), state, &RegionKeys::default(), Some(aliases));
        let [nation] = <[_; 1]>::try_from(found).ok()?;
        let rest = text::words(&wanted.replacen(&nation.words, "", 1), " ");
        (nation.kind == places::PlaceKind::Nation && matches!(rest.as_str(), "" | "the")).then_some(nation.id)
    };
    found.map(|(id, _)| id.clone()).or_else(everyday).ok_or_else(|| PromptError::UnknownNation(wanted.into()))
}
