//! Worlds of the shapes that authors really bring.

use fastrand::Rng;
use mesh_core::{Cell, Rules, Side, World};

use crate::sketch::{Place, Sketch};

/// How the rooms of a square are linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A wilderness in which each room is linked to all its neighbours.
    Grid,
    /// The same with one exit mistyped.
    Wrong,
    /// The same with one room in 49 missing.
    Holes,
    /// A perfect maze, dug depth first.
    Maze,
    /// A sea that wraps both ways.
    Torus,
    /// Rooms that each lead one way to the same room.
    Funnel,
    /// Rooms with no link.
    Loose,
}

/// The recipe for a world of some [`Shape`]. One recipe always gives the same world.
///
/// By default it has no coordinates. The rooms are `P0`, `P1` and so on in reading order, and `P0` is the hub.
///
/// ```
/// use mesh_benches::Shape;
///
/// let world = Shape::Maze.of(30).seed(7).coords().rules(|rules| rules.size = Some(30)).world();
/// assert_eq!(world.len(), 900);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Shaped {
    shape: Shape,
    side: i32,
    seed: u64,
    /// The cells from one room to the next. `None` gives no coordinates.
    pitch: Option<i32>,
    rules: Rules,
}

impl Shape {
    /// A world of `side` by `side` rooms.
    pub fn of(self, side: usize) -> Shaped {
        Shaped { shape: self, side: side as i32, seed: 1, pitch: None, rules: Rules::default() }
    }
}

impl Shaped {
    /// Chooses another maze, or other sides for the exits of a funnel.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives each room its cell, one apart from the next.
    pub fn coords(self) -> Self {
        Self { pitch: Some(1), ..self }
    }

    /// Puts every room at row and column 0.
    pub fn heap(self) -> Self {
        Self { pitch: Some(0), ..self }
    }

    /// Changes the rules.
    pub fn rules(mut self, change: impl FnOnce(&mut Rules)) -> Self {
        change(&mut self.rules);
        self
    }

    /// The world.
    ///
    /// # Panics
    /// If the recipe asks for more places than a world may have, or for rules that are not valid.
    pub fn world(&self) -> World {
        self.sketch().world()
    }

    /// The text of a world file that holds [`world`](Self::world).
    pub fn json(&self) -> String {
        self.sketch().json()
    }

    fn sketch(&self) -> Sketch {
        let (shape, side, mut rng) = (self.shape, self.side, Rng::with_seed(self.seed));
        let cells = (0..side * side).map(|at| Cell::new(at / side, at % side));
        let cells =
            Vec::from_iter(cells.filter(|cell| shape != Shape::Holes || [cell.r % 7, cell.c % 7] != [3; 2]));
        let position = |cell: Cell| Some(cells.binary_search(&cell).ok()? as u32);
        let beside = |at: usize| {
            let wrapped = |cell: Cell| Cell::from_fn(|axis| cell[axis].rem_euclid(side));
            let around = Side::ALL.map(|side| cells[at] + side.offset(1));
            around.map(|cell| position(if shape == Shape::Torus { wrapped(cell) } else { cell }))
        };
        let mut links = vec![[None; 4]; cells.len()];
        match shape {
            Shape::Loose => {}
            Shape::Funnel => links.iter_mut().skip(1).for_each(|own| own[usize::from(rng.u8(..4))] = Some(0)),
            Shape::Maze => dig(&mut links, beside, &mut rng),
            _ => links = (0..cells.len()).map(beside).collect(),
        }
        if let Some(middle) = position(Cell::new(side / 2, side / 2)).filter(|_| shape == Shape::Wrong) {
            links[middle as usize][Side::E as usize] = position(Cell::new(side / 5, side / 4));
        }
        let place = |(cell, links): (&Cell, _)| Place {
            links,
            ..Place::at(Cell::from_fn(|axis| cell[axis] * self.pitch.unwrap_or(1)))
        };
        Sketch {
            places: cells.iter().zip(links).map(place).collect(),
            numbers: (0..cells.len() as u32).collect(),
            has_coords: self.pitch.is_some(),
            rules: self.rules.clone(),
        }
    }
}

/// The recursive backtracker: a random walk into rooms that have no link yet, and back from each dead end.
fn dig(links: &mut [[Option<u32>; 4]], beside: impl Fn(usize) -> [Option<u32>; 4], rng: &mut Rng) {
    let mut trail = Vec::from_iter((!links.is_empty()).then_some(0));
    while let Some(&at) = trail.last() {
        let ways =
            Side::ALL.into_iter().zip(beside(at)).filter_map(|(side, next)| Some((side, next? as usize)));
        let ways = Vec::from_iter(ways.filter(|(_, next)| links[*next] == [None; 4]));
        if ways.is_empty() {
            trail.pop();
            continue;
        }
        let (side, next) = ways[rng.u32(..ways.len() as u32) as usize];
        links[at][side as usize] = Some(next as u32);
        links[next][side.opposite() as usize] = Some(at as u32);
        trail.push(next);
    }
}

/// A [`Shape::Grid`] with no coordinates.
///
/// # Panics
/// If that is more places than a world may have.
pub fn grid(side: usize) -> World {
    Shape::Grid.of(side).world()
}

/// The text of a world file that holds [`grid`].
pub fn grid_json(side: usize) -> String {
    Shape::Grid.of(side).json()
}
