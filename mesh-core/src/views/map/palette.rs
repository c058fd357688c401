//! The colour of each terrain.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::{Node, World};

pub const TINT_COUNT: usize = 26;
/// Each colour with the words that call for it. Tilesets that users have repainted rely on this order.
const TINTS: [(u32, &str); TINT_COUNT] = [
    (0xc4553b, "city capital"),
    (0xd9936a, "town village street slum quarter qtr district house"),
    (0xe0a526, "market bazaar shop store"),
    (0xa8642f, "inn tavern bar pub"),
    (0x3f7fa6, "harbour harbor dock port quay ship"),
    (0x62b0cf, "lake river water sea ocean pond stream"),
    (0x4a8a4c, "forest wood woodland jungle grove"),
    (0xb3bd4f, "farmland farm field plain meadow grass grassland midland"),
    (0x7cc48a, "garden park orchard"),
    (0x8f9a58, "hill highland moor"),
    (0x857f7a, "mountain peak cliff pass"),
    (0x52857a, "swamp marsh bog fen"),
    (0xecd27c, "beach shore coast island"),
    (0xdfa95c, "desert dune sand"),
    (0xb9d8ea, "snow ice tundra glacier"),
    (0x93362f, "volcano lava fire forge"),
    (0x9a72b5, "temple shrine church castle palace tower"),
    (0x595272, "cave cavern dungeon crypt cellar mine tomb sewer catacomb tunnel underground"),
    (0xb08f94, "ruin graveyard"),
    (0xbfa67e, "road junction path trail bridge"),
    (0xcf7f9f, ""),
    (0x7787c4, ""),
    (0xe8dcc0, "inside indoor"),
    (0x24466e, "underwater"),
    (0x2c5a36, ""),
    (0x7d3a68, ""),
];

/// For a node with no terrain.
pub const PLAIN: Tint = Tint(1);
pub const CITY: Tint = Tint(0);
/// Two colours are easily told apart at this distance in RGB, squared.
const DISTINCT: u32 = 50 * 50;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tint(pub usize);

impl Tint {
    /// Goes by the last word that it knows, as in `city_docks`.
    fn called_for(terrain: &str) -> Option<Self> {
        let known = |word: &str| {
            let matches = |known| word == known || word.strip_suffix('s') == Some(known);
            TINTS.iter().position(|(_, words)| words.split_whitespace().any(matches))
        };
        terrain.to_lowercase().rsplit(|letter: char| !letter.is_alphabetic()).find_map(known).map(Self)
    }

    /// Goes by a hash that never changes. The first colour is kept for cities.
    fn hashed(terrain: &str) -> Self {
        let hash =
            terrain.to_lowercase().bytes().fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 65_521);
        Self(1 + hash % (TINT_COUNT - 1))
    }

    pub fn rgb(self) -> [u8; 3] {
        let [_, channels @ ..] = TINTS[self.0].0.to_be_bytes();
        channels
    }

    pub fn colour(self) -> String {
        format!("#{:06x}", TINTS[self.0].0)
    }

    fn distance(self, other: Self) -> u32 {
        self.rgb().into_iter().zip(other.rgb()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

/// Whether a terrain's name says that it lies indoors or underground.
pub fn is_enclosed(terrain: &str) -> bool {
    let called_for = Tint::called_for(terrain);
    ["dungeon", "inside"].into_iter().any(|word| Tint::called_for(word) == called_for)
}

/// The terrains of some nodes, the commonest first.
pub fn commonest<'a>(nodes: impl Iterator<Item = &'a Node>) -> Vec<Cow<'a, str>> {
    let mut counts = FxHashMap::<_, usize>::default();
    nodes.filter_map(Node::terrain).for_each(|name| *counts.entry(name).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    counts.into_iter().map(|(name, _)| name).collect()
}

/// A world's 25 commonest terrains, the commonest first, each with a colour of its own such as `#4a8a4c`.
pub fn terrain_colours(world: &World) -> Vec<(String, String)> {
    let palette = Palette::new(world.nodes().map(|(_, node)| node));
    palette.terrains().map(|(name, tint)| (name.to_owned(), tint.colour())).collect()
}

/// A colour of its own for each of the commonest terrains. The others are plain.
pub struct Palette<'a> {
    /// The commonest first.
    terrains: Vec<(Cow<'a, str>, Tint)>,
    /// How many more terrains there are.
    pub others: usize,
}

impl<'a> Palette<'a> {
    /// A terrain gets the colour that its name calls for, unless a commoner one has it. Then it gets the nearest
    /// that stands apart from those in use.
    pub fn new(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut has_bare = false;
        let mut names = commonest(nodes.inspect(|node| has_bare |= node.terrain().is_none()));
        let others = names.len().saturating_sub(TINT_COUNT - 1);
        names.truncate(TINT_COUNT - 1);

        let mut used = Vec::from_iter((has_bare || others > 0).then_some(PLAIN));
        let claimed = Vec::from_iter(names.iter().map(|name| {
            let tint = Tint::called_for(name).filter(|tint| !used.contains(tint));
            used.extend(tint);
            tint
        }));
        let terrains = names.into_iter().zip(claimed).map(|(name, claimed)| {
            let tint = claimed.unwrap_or_else(|| {
                let wanted = Tint::called_for(&name).unwrap_or_else(|| Tint::hashed(&name));
                let clearance =
                    |tint: Tint| used.iter().map(|other| other.distance(tint)).fold(DISTINCT, u32::min);
                let rank = |tint: &Tint| (DISTINCT - clearance(*tint), tint.distance(wanted));
                (0..TINT_COUNT).map(Tint).min_by_key(rank).unwrap_or(PLAIN)
            });
            used.push(tint);
            (name, tint)
        });
        Self { terrains: terrains.collect(), others }
    }

    pub fn tint(&self, node: &Node) -> Tint {
        let own = |name| self.terrains.iter().find(|(other, _)| *other == name);
        node.terrain().and_then(own).map_or(PLAIN, |(_, tint)| *tint)
    }

    pub fn terrains(&self) -> impl Iterator<Item = (&str, Tint)> {
        self.terrains.iter().map(|(name, tint)| (&**name, *tint))
    }
}
