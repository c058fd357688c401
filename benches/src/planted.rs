//! Worlds that are built walkable and then damaged, so that undoing the damage is a known repair.

use fastrand::Rng;
use mesh_core::{Axis, Cell, Rules, World};

use crate::{growth::grow, sketch::Sketch};

/// The furthest that a dent moves a place on each axis.
const DENT_DEPTH: i32 = 9;

/// The recipe for a planted world. One recipe always gives the same world.
///
/// By default its coordinates are erased, and a repair needs no junction.
///
/// ```
/// use mesh_benches::Planted;
///
/// let world = Planted::new(600).seed(7).dent(10).world();
/// assert_eq!(world.len(), 600);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Planted {
    nodes: usize,
    seed: u64,
    town_size: Option<usize>,
    /// `None` erases the coordinates.
    dents: Option<usize>,
    boxed: bool,
}

impl Planted {
    /// One connected world of this many places.
    pub fn new(nodes: usize) -> Self {
        Self { nodes, seed: 1, town_size: None, dents: None, boxed: false }
    }

    /// Chooses another world of the same kind. The damage does not affect which.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps the coordinates but displaces `count` places on both axes. Moving them back is a repair.
    pub fn dent(self, count: usize) -> Self {
        Self { dents: Some(count), ..self }
    }

    /// Keeps every coordinate.
    pub fn intact(self) -> Self {
        self.dent(0)
    }

    /// Splits the places into separate towns of about `size`, each with one pin. A repair must build roads
    /// between them, so its optimum is not known.
    pub fn towns(self, size: usize) -> Self {
        Self { town_size: Some(size.max(1)), ..self }
    }

    /// Sets `rules.size` to the least that holds the undamaged world, which then starts at row and column 0.
    pub fn boxed(self) -> Self {
        Self { boxed: true, ..self }
    }

    /// The world.
    ///
    /// # Panics
    /// If the recipe asks for more places than a world may have.
    pub fn world(&self) -> World {
        self.sketch().world()
    }

    /// The text of a world file that holds [`world`](Self::world).
    pub fn json(&self) -> String {
        self.sketch().json()
    }

    fn sketch(&self) -> Sketch {
        let mut rng = Rng::with_seed(self.seed);
        let towns = self.town_size.map_or(1, |size| (self.nodes / size).max(1)).min(self.nodes);
        let across = (towns as f64).sqrt().ceil() as usize;
        let pitch = 16 * (self.nodes as f64 / towns.max(1) as f64).sqrt().ceil() as i32;
        let mut places = Vec::with_capacity(self.nodes);
        for town in 0..towns {
            let lot = Cell::new((town / across) as i32, (town % across) as i32);
            let centre = Cell::from_fn(|axis| (lot[axis] + 1) * pitch + rng.i32(-pitch / 6..=pitch / 6));
            let first = places.len();
            grow(&mut places, self.nodes / towns + usize::from(town < self.nodes % towns), centre, &mut rng);
            places[first].pin = self.town_size.map(|_| centre);
        }
        let mut rules = Rules::default();
        if self.boxed {
            let corner = Cell::from_fn(|axis| places.iter().map(|place| place.cell[axis]).min().unwrap_or(0));
            for place in &mut places {
                (place.cell, place.pin) = (place.cell - corner, place.pin.map(|pin| pin - corner));
            }
            let last = places.iter().flat_map(|place| Axis::ALL.map(|axis| place.cell[axis])).max();
            rules.size = last.map(|last| last as u32 + 1);
        }

        // Neither a code nor a position in the file gives away where a place belongs.
        let numbers = sample(self.nodes, self.nodes, &mut rng);
        for dented in sample(self.nodes, self.dents.unwrap_or(0), &mut rng) {
            let shove = Cell::from_fn(|_| rng.i32(1..=DENT_DEPTH) * if rng.bool() { 1 } else { -1 });
            let place = &mut places[dented as usize];
            place.cell = place.cell + shove;
        }
        Sketch { places, numbers, has_coords: self.dents.is_some(), rules }
    }
}

/// Up to `count` distinct numbers below `limit`, in random order. `Rng::shuffle` draws `usize`s, which would
/// make the world depend on the platform.
fn sample(limit: usize, count: usize, rng: &mut Rng) -> Vec<u32> {
    let mut numbers: Vec<u32> = (0..limit as u32).collect();
    for at in 0..count.min(limit) {
        numbers.swap(at, rng.u32(at as u32..limit as u32) as usize);
    }
    numbers.truncate(count);
    numbers
}
