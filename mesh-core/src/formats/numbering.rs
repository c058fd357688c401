//! Which direction a MUD's `D6` to `D11` stand for. Servers differ, and their files do not say.

use std::collections::BTreeMap;

use super::{Format, ways};
use crate::{Direction, NodeId, Side, World};

/// The numbers that every server shares.
const COMMON: [&str; 6] = ["N", "E", "S", "W", "U", "D"];

/// The orders of the diagonals that servers are known to have: tbaMUD's, SMAUG's, and round the compass.
const CIRCLE: [&str; 4] = ["NW", "NE", "SE", "SW"];
const MERC: [&str; 4] = ["NE", "NW", "SE", "SW"];
const CLOCKWISE: [&str; 4] = ["NE", "SE", "SW", "NW"];

/// How many more signs another order needs than the format's usual one.
const MARGIN: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Numbering {
    /// The keys of `D6` to `D11`.
    keys: [&'static str; 6],
    /// How many of those the server is known to have, so that they may be written.
    known: usize,
}

impl Numbering {
    pub fn usual(format: Format) -> Self {
        let ([a, b, c, d], tenth, known) =
            if format == Format::Wld { (CIRCLE, "IN", 4) } else { (MERC, "portal", 5) };
        Self { keys: [a, b, c, d, tenth, "OUT"], known }
    }

    /// The key of each direction, by its number.
    pub fn readable(self) -> Vec<&'static str> {
        [COMMON, self.keys].concat()
    }

    pub fn writable(self) -> Vec<&'static str> {
        [&COMMON, &self.keys[..self.known]].concat()
    }

    /// The entries of the rule `directions` that ask for this numbering.
    pub fn entries(self) -> impl Iterator<Item = (String, Direction)> {
        let known = self.keys.into_iter().take(self.known).zip(6..);
        known.filter_map(|(key, number)| Some((format!("D{number}"), Direction::of_key(key)?)))
    }

    /// The numbering of zones that have been read with `read_as`, unless they have no exit past `D5`. Entries
    /// such as `"D6": "NE"` among `directions` overrule it.
    pub fn of(
        format: Format,
        read_as: Self,
        zones: &[&World],
        directions: &BTreeMap<String, Direction>,
    ) -> Option<Self> {
        let usual = Self::usual(format);
        let signs = Signs::of(read_as, zones);
        let given = Vec::from_iter(
            (0..6).filter_map(|slot| Some((slot, directions.get(&format!("D{}", slot + 6))?.key()))),
        );
        let last =
            (0..6).filter(|slot| signs.used[*slot]).chain(given.iter().map(|(slot, _)| *slot)).max()?;
        let mut found =
            Self { keys: signs.likeliest(usual), known: usual.known.max(if last > 3 { 6 } else { 0 }) };
        if usual.keys[4] == "portal" && last < 5 && found.keys[4] == "IN" {
            (found.keys[4], found.known) = ("portal", usual.known);
        }
        for (slot, key) in given.into_iter().filter(|(_, key)| !COMMON.contains(key)) {
            match found.keys.iter().position(|other| *other == key) {
                Some(other) => found.keys.swap(slot, other),
                None => found.keys[slot] = key,
            }
        }
        Some(found)
    }
}

impl std::fmt::Display for Numbering {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "D6 to D{} are {}", 5 + self.known, self.keys[..self.known].join(", "))
    }
}

/// The evidence, by the position of each number among `D6` to `D11`.
#[derive(Default)]
struct Signs {
    used: [bool; 6],
    /// How often an exit with one number leads back by another.
    answers: [[usize; 6]; 6],
    /// How often its description, or two steps round the corner, give a number this key.
    hints: BTreeMap<(usize, &'static str), usize>,
}

impl Signs {
    fn of(read_as: Numbering, zones: &[&World]) -> Self {
        let mut signs = Self::default();
        let slot = |key: &str| read_as.keys.iter().position(|own| *own == key);
        for world in zones {
            for exit in world.nodes().filter_map(|(_, node)| node.source()).flat_map(|source| &source.exits) {
                let Some(slot) = slot(&exit.key) else { continue };
                signs.used[slot] = true;
                let text = exit.description.to_lowercase().replace(['-', ' '], "");
                if let [key] =
                    Vec::from_iter(CLOCKWISE.into_iter().filter(|key| text.contains(ways::word(key))))[..]
                {
                    *signs.hints.entry((slot, key)).or_default() += 1;
                }
            }
            for (portal, there) in
                world.portals().iter().filter_map(|portal| Some((portal, slot(&portal.key)?)))
            {
                let back = world.portals_from(portal.to).iter().filter(|back| back.to == portal.from);
                back.filter_map(|back| slot(&back.key)).for_each(|back| signs.answers[there][back] += 1);
                for key in CLOCKWISE.into_iter().filter(|key| lies(world, portal.from, key, portal.to)) {
                    *signs.hints.entry((there, key)).or_default() += 1;
                }
            }
        }
        signs
    }

    fn likeliest(&self, usual: Numbering) -> [&'static str; 6] {
        let last = |[a, b, c, d]: [&'static str; 4]| [a, b, c, d, "IN", "OUT"];
        let first = |[a, b, c, d]: [&'static str; 4]| ["IN", "OUT", a, b, c, d];
        let own = last([0, 1, 2, 3].map(|slot| usual.keys[slot]));
        let known = [CLOCKWISE, CIRCLE, MERC];
        let any = (0..256).map(|digits: usize| [0, 2, 4, 6].map(|shift| CLOCKWISE[digits >> shift & 3]));
        let any = any.filter(|keys| CLOCKWISE.iter().all(|key| keys.contains(key)));
        let orders = known
            .map(last)
            .into_iter()
            .chain(known.map(first))
            .chain(any.clone().map(last))
            .chain(any.map(first));
        let best = orders.min_by_key(|keys| std::cmp::Reverse(self.support(keys)));
        best.filter(|keys| self.support(keys) >= self.support(&own) + MARGIN).unwrap_or(own)
    }

    fn support(&self, keys: &[&'static str; 6]) -> usize {
        let of_slot = |(slot, key): (usize, &&'static str)| {
            let back = keys.iter().position(|other| Some(*other) == ways::opposite(key));
            back.map_or(0, |back| self.answers[slot][back]) + self.hints.get(&(slot, key)).unwrap_or(&0)
        };
        keys.iter().enumerate().map(of_slot).sum()
    }
}

/// Whether the two steps that make a diagonal lead from one room to another.
fn lies(world: &World, from: NodeId, diagonal: &str, to: NodeId) -> bool {
    let step = |id: NodeId, letter: &str| world[id].target(Side::parse(letter)?);
    let (a, b) = diagonal.split_at(1);
    [[a, b], [b, a]]
        .into_iter()
        .any(|[first, second]| step(from, first).and_then(|id| step(id, second)) == Some(to))
}
