//! Which place a label names, as "Lisbon Harbor" names Lisbon.

use mesh_core::{NodeId, World};
use rustc_hash::FxHashMap;

/// The most words in a name, and in a label that is searched for names.
const LONGEST_NAME: usize = 4;
const LONGEST_LABEL: usize = 16;

/// A later part of a label, as in "Thessaloniki — Harbor", is no name if more labels than this have it.
const COMMON: usize = 4;

/// How many places of one name count.
const NAMESAKES: usize = 8;

#[derive(Default)]
struct Name {
    /// The places that have it, each with whether it is what the place is first called.
    places: Vec<(NodeId, bool)>,
    /// How many labels hold it.
    labels: usize,
}

/// The names of a world's places: the parts of their labels between dashes, commas and brackets, and the names
/// that a table of cities gave them.
pub(super) struct Gazetteer(FxHashMap<String, Name>);

impl Gazetteer {
    pub fn of(world: &World) -> Self {
        let (geography, mut names) =
            (world.geography().unwrap_or_default(), FxHashMap::<String, Name>::default());
        let pinned_first = [true, false]
            .into_iter()
            .flat_map(|pinned| world.nodes().filter(move |(_, node)| node.pin().is_some() == pinned));
        for (id, node) in pinned_first.filter(|(_, node)| !node.is_junction()) {
            for label in geography.name_of(node).into_iter().chain(label(world, id).as_deref()) {
                for (index, part) in parts(label).enumerate().filter(|(_, part)| part.len() <= LONGEST_NAME) {
                    let places = &mut names.entry(part.join(" ")).or_default().places;
                    places.extend((places.len() < NAMESAKES).then_some((id, index == 0)));
                }
            }
        }
        // Only a later part needs the count.
        if names.values().any(|name| name.places.iter().any(|(_, is_first)| !is_first)) {
            for label in world.nodes().filter_map(|(id, _)| label(world, id)) {
                phrases(&label)
                    .iter()
                    .for_each(|phrase| names.get_mut(phrase).into_iter().for_each(|name| name.labels += 1));
            }
        }
        Self(names)
    }

    /// The places that a node's label names: cities first, and then by where the name stands, the longest first.
    pub fn named_by(&self, world: &World, id: NodeId) -> Vec<NodeId> {
        let phrases = label(world, id).map(|label| phrases(&label)).unwrap_or_default();
        let names = phrases.iter().filter_map(|phrase| self.0.get(phrase));
        let places = names
            .flat_map(|name| name.places.iter().filter(|(_, is_first)| *is_first || name.labels <= COMMON));
        let mut places = Vec::from_iter(places.map(|(place, _)| *place).filter(|place| *place != id));
        places.sort_by_key(|place| world[*place].pin().is_none());
        places
    }
}

fn label(world: &World, id: NodeId) -> Option<String> {
    world[id]
        .fields()
        .text("label")
        .filter(|_| !world[id].is_junction())
        .map(|label| label.replace(" - ", "—"))
}

/// The words of each part of a label, in lower case.
fn parts(label: &str) -> impl Iterator<Item = Vec<String>> {
    let words = |part: &str| {
        let words = part.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Vec::from_iter(words.take(LONGEST_LABEL).map(str::to_lowercase))
    };
    let is_a_name = |words: &Vec<String>| words.iter().any(|word| word.chars().any(char::is_alphabetic));
    label.split(['—', '–', ',', '(', ')', ':', '/']).take(LONGEST_NAME).map(words).filter(is_a_name)
}

/// Every run of words in a label that could be a name.
fn phrases(label: &str) -> Vec<String> {
    let runs = |words: Vec<String>| {
        let ends = |start: usize| {
            (start + 1..=words.len().min(start + LONGEST_NAME)).rev().map(move |end| start..end)
        };
        Vec::from_iter((0..words.len()).flat_map(ends).map(|run| words[run].join(" ")))
    };
    parts(label).flat_map(runs).collect()
}
