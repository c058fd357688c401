//! Strategies for worlds. Each shrinks towards fewer rooms and fewer edits.

use proptest::{
    collection::vec, prelude::*, sample::subsequence, strategy::ValueTree, test_runner::TestRunner,
};
use serde_json::Value;

use crate::recipe::{Coords, Edit, Exit, Lattice, Pick, Recipe, Size};

fn pick() -> impl Strategy<Value = Pick> {
    any::<u8>().prop_map(Pick)
}

fn exit() -> impl Strategy<Value = Exit> {
    (pick(), 0..4u8)
}

/// In half of the worlds none, and otherwise up to `most`.
fn sometimes<S: Strategy>(most: usize, item: S) -> impl Strategy<Value = Vec<S::Value>> {
    proptest::option::of(vec(item, 1..=most)).prop_map(Option::unwrap_or_default)
}

fn spoiled_cell() -> impl Strategy<Value = Edit> {
    prop_oneof![
        pick().prop_map(Edit::Unplace),
        (pick(), pick()).prop_map(|(node, other)| Edit::Collide(node, other)),
        (pick(), [-20..40i64, -20..40i64]).prop_map(|(node, cell)| Edit::Move(node, cell)),
    ]
}

fn one_way_link() -> impl Strategy<Value = Edit> {
    (exit(), pick()).prop_map(|(from, to)| Edit::OneWay(from, to))
}

fn coords() -> impl Strategy<Value = Coords> {
    prop_oneof![4 => Just(Coords::Kept), 1 => Just(Coords::Erased), 1 => Just(Coords::Heaped)]
}

/// Every kind of link, junction, portal, quest, pin and fault.
fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let two_way = (exit(), exit(), any::<bool>()).prop_map(|(from, (to, back), askew)| {
        Edit::TwoWay(from, (to, if askew { back } else { from.1 + 2 }))
    });
    let generated = || proptest::bool::weighted(0.67);
    let junction = prop_oneof![
        4 => (exit(), generated()).prop_map(|(from, generated)| Edit::JunctionOnLink(from, generated)),
        2 => (exit(), pick(), generated()).prop_map(|(from, to, generated)| Edit::LooseJunction(from, to, generated)),
        1 => exit().prop_map(Edit::Ring),
    ];
    let waiting = prop_oneof![
        exit().prop_map(Edit::Dangling),
        (exit(), proptest::option::of(pick())).prop_map(|(from, found)| Edit::Unresolved(from, found)),
    ];
    let landmark = prop_oneof![
        pick().prop_map(Edit::Entry),
        (pick(), pick()).prop_map(|(at, city)| Edit::Quest(at, city))
    ];
    let kinds = vec![
        sometimes(6, two_way).boxed(),
        sometimes(5, one_way_link()).boxed(),
        sometimes(1, (vec(exit(), 3..9), pick()).prop_map(|(exits, centre)| Edit::Funnel(exits, centre)))
            .boxed(),
        sometimes(6, junction).boxed(),
        sometimes(2, exit().prop_map(|from| Edit::OneWay(from, from.0))).boxed(),
        sometimes(4, waiting).boxed(),
        sometimes(4, (pick(), pick(), pick()).prop_map(|(from, key, to)| Edit::Portal(from, key, to)))
            .boxed(),
        sometimes(3, landmark).boxed(),
        sometimes(4, (pick(), [-2..=2i64, -2..=2i64]).prop_map(|(node, off)| Edit::Pin(node, off))).boxed(),
        sometimes(8, spoiled_cell()).boxed(),
        subsequence(vec![Edit::StrayCell], 0..=1).boxed(),
    ];
    kinds.prop_map(|kinds| kinds.concat())
}

fn recipe(
    lattice: impl Strategy<Value = Lattice>,
    edits: impl Strategy<Value = Vec<Edit>>,
    size: impl Strategy<Value = Size>,
) -> impl Strategy<Value = Recipe> {
    (lattice, edits, coords(), size, 2..=8i64, 0..=3i64).prop_map(
        |(lattice, edits, coords, size, max_gap, pin_slack)| Recipe {
            lattice,
            edits,
            coords,
            size,
            max_gap,
            pin_slack,
        },
    )
}

/// A few places with some share of the neighbours linked.
fn streets() -> impl Strategy<Value = Lattice> {
    (1..=18u8, 1..=5u8, pick(), vec((pick(), 0..4u8), 0..40))
        .prop_map(|(rooms, width, pitch, walls)| Lattice { rooms, width, pitch, walls, ..Lattice::default() })
}

/// Rooms one cell apart, each linked to all its neighbours.
fn dense(most: u8) -> impl Strategy<Value = Lattice> {
    (2..=most, 2..=most).prop_map(|(height, width)| Lattice {
        rooms: height * width,
        width,
        ..Lattice::default()
    })
}

/// Small worlds with everything that a file may hold.
pub fn tangles() -> impl Strategy<Value = Recipe> {
    recipe(streets(), edits(), prop_oneof![3 => Just(Size::None), 1 => Just(Size::Ample)])
}

/// The same few of them each time.
pub fn some_tangles(count: usize) -> impl Iterator<Item = Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| tangles().new_tree(&mut runner).unwrap().current().world())
}

/// Dense grids with holes and mistyped exits.
pub fn wildernesses() -> impl Strategy<Value = Recipe> {
    let lattice = (dense(12), sometimes(5, pick())).prop_map(|(lattice, holes)| Lattice { holes, ..lattice });
    recipe(lattice, vec(one_way_link(), 0..=3), Just(Size::None))
}

/// Grids that wrap around one way or both.
pub fn seas() -> impl Strategy<Value = Recipe> {
    let wraps = prop_oneof![Just([false, true]), Just([true, false]), Just([true, true])];
    let lattice = (dense(7), wraps).prop_map(|(lattice, wraps)| Lattice { wraps, ..lattice });
    recipe(lattice, vec(one_way_link(), 0..=1), Just(Size::None))
}

/// Grids within a size that holds them and little more, and of which only the coordinates are damaged.
pub fn boxes() -> impl Strategy<Value = Recipe> {
    let lattice =
        (dense(10), pick()).prop_map(|(lattice, pitch)| Lattice { pitch: Pick(pitch.0 / 2), ..lattice });
    recipe(lattice, vec(spoiled_cell(), 0..=6), (0..=2i64).prop_map(Size::Snug))
}

/// Small worlds within a size that may be too small.
pub fn crowds() -> impl Strategy<Value = Recipe> {
    recipe(streets(), edits(), (1..=30i64).prop_map(Size::Any))
}
