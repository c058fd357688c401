//! How a file likes things written, so that what we add looks like the rest and its game can read it.

use super::{
    flaw::Scan,
    layout::{Grid, Layout, Object},
    scan::Scanner,
    shape::Shape,
    values::axis_key,
};
use crate::{Axis, Code, Rules, Side};

/// How many of a table's last members are searched for one to imitate.
const SAMPLES: usize = 64;

const SPELLINGS: [[&str; 4]; 5] = [
    ["N", "E", "S", "W"],
    ["n", "e", "s", "w"],
    ["north", "east", "south", "west"],
    ["North", "East", "South", "West"],
    ["NORTH", "EAST", "SOUTH", "WEST"],
];

/// One way to spell the four sides: a row of [`SPELLINGS`].
#[derive(Clone, Copy, Default)]
pub(super) struct Spelling(usize);

impl Spelling {
    /// The spelling that a side's key belongs to.
    pub fn of(key: &str) -> Self {
        Self(match key.as_bytes() {
            [b'A'..=b'Z'] => 0,
            [_] => 1,
            [b'a'..=b'z', ..] => 2,
            [_, b'a'..=b'z', ..] => 3,
            _ => 4,
        })
    }

    pub fn key(self, side: Side) -> &'static str {
        SPELLINGS[self.0][side as usize]
    }
}

/// What the reader counts as it passes the links.
#[derive(Debug, Default)]
pub(super) struct Tally {
    spellings: [usize; SPELLINGS.len()],
    bare_numbers: usize,
    quoted_numbers: usize,
    nulls: usize,
    empty_strings: usize,
    nodes: usize,
    nodes_with_every_side: usize,
}

impl Tally {
    pub fn spelling(&mut self, key: &str) {
        self.spellings[Spelling::of(key).0] += 1;
    }

    pub fn node(&mut self, has_every_side: bool) {
        self.nodes += 1;
        self.nodes_with_every_side += usize::from(has_every_side);
    }

    /// Reads a code, and notes how it is written.
    #[inline]
    pub fn code(&mut self, scanner: &mut Scanner<'_>) -> Scan<Option<Code>> {
        let quoted = scanner.peek() == Some(b'"');
        let code = scanner.code()?;
        match (&code, quoted) {
            (None, false) => self.nulls += 1,
            (None, true) => self.empty_strings += 1,
            (Some(_), false) => self.bare_numbers += 1,
            (Some(code), true) => self.quoted_numbers += usize::from(is_number(code)),
        }
        Ok(code.map(|code| code.as_ref().into()))
    }
}

/// Whether a code is the same when written as a number. `007` is not, nor one that JavaScript would round.
pub(super) fn is_number(code: &str) -> bool {
    matches!(code.as_bytes(), b"0" | [b'1'..=b'9', ..])
        && code.len() <= 15
        && code.bytes().all(|b| b.is_ascii_digit())
}

pub(super) struct Habit<'a> {
    pub table: Shape<'a>,
    pub node: Shape<'a>,
    pub cell: Shape<'a>,
    /// The order of a cell's coordinates.
    pub axes: [Axis; 2],
    pub spelling: Spelling,
    /// Whether a code that is a number goes without quotes.
    pub bare_numbers: bool,
    /// What stands on a side without a link, in a file whose nodes list all four.
    pub no_link: Option<&'static str>,
    /// The world's own words for sides.
    pub words: Vec<(String, Side)>,
}

impl<'a> Habit<'a> {
    /// The habit of a file that has nothing to imitate but its top level.
    pub fn under(root: &Shape<'a>) -> Self {
        Self {
            table: root.nested(),
            node: root.inline(),
            cell: root.inline(),
            axes: Axis::ALL,
            spelling: Spelling::default(),
            bare_numbers: false,
            no_link: None,
            words: Vec::new(),
        }
    }

    /// The side that a node's key is a link on.
    pub fn side(&self, key: &str) -> Option<Side> {
        Side::parse(key).or_else(|| self.words.iter().find(|(word, _)| word == key).map(|(_, side)| *side))
    }

    /// The key for a new link.
    pub fn key(&self, spelling: Spelling, side: Side) -> &str {
        self.words.iter().find(|(_, own)| *own == side).map_or(spelling.key(side), |(word, _)| word)
    }

    pub fn of(text: &'a str, layout: &Layout, rules: &Rules) -> Self {
        let Layout { root, nodes, tables, tally } = layout;
        let plain = Self::under(&Shape::of(text, root).unwrap_or(Shape::INDENTED));
        let node = sample(text, nodes).and_then(|node| Shape::of(text, &node)).unwrap_or(plain.node);
        let cell =
            tables[..Grid::Bends as usize].iter().find_map(|table| sample(text, table.object.as_ref()?));
        let mut axes = Axis::ALL;
        if let Some(cell) = &cell {
            axes.sort_by_key(|axis| {
                cell.members.iter().position(|member| member.name(text) == axis_key(*axis))
            });
        }
        let lists_every_side =
            tally.nodes_with_every_side * 2 > tally.nodes && tally.nulls + tally.empty_strings > 0;
        Self {
            table: Shape::of(text, nodes).unwrap_or(plain.table),
            cell: cell.and_then(|cell| Shape::of(text, &cell)).unwrap_or_else(|| node.clone()),
            node,
            axes,
            words: rules
                .directions
                .iter()
                .filter_map(|(word, direction)| Some((word.clone(), direction.side()?)))
                .collect(),
            spelling: Spelling(
                (0..SPELLINGS.len()).rev().max_by_key(|row| tally.spellings[*row]).unwrap_or(0),
            ),
            bare_numbers: tally.bare_numbers > tally.quoted_numbers,
            no_link: lists_every_side.then_some(if tally.empty_strings > tally.nulls {
                r#""""#
            } else {
                "null"
            }),
        }
    }
}

/// The last of a table's values that shows a comma, or failing that one that has a member.
fn sample(text: &str, table: &Object) -> Option<Object> {
    let objects = || table.members.iter().rev().take(SAMPLES).filter_map(|member| member.object(text));
    [2, 1].into_iter().find_map(|least| objects().find(|object| object.members.len() >= least))
}
