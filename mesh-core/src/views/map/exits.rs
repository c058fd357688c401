//! Doors, and what only declared rules have: lines that bend, arrows, stubs and diagonals.

use rustc_hash::FxHashSet;

use super::{
    canvas::Canvas,
    geometry::{Point, Rect},
    scene::{Scene, Spot},
    stubs::{self, Stub},
};
use crate::{
    Cell, Door, ExitDetail, ExitRule, Portal, Side,
    views::{Line, LineState},
};

const DIAGONALS: [(&str, &str, Cell); 4] = [
    ("NE", "SW", Cell::new(-1, 1)),
    ("SE", "NW", Cell::new(1, 1)),
    ("SW", "NE", Cell::new(1, -1)),
    ("NW", "SE", Cell::new(-1, -1)),
];
/// Its entry in the key.
pub const ONE_WAY: (&str, &str, &str) = ("one-way", "m-11 0h22m-8-4 8 4-8 4", "one way");
/// In pixels.
const ROUNDING: f64 = 10.0;

/// A line that is no plain road.
pub struct Stroke {
    pub points: Vec<Point>,
    pub one_way: bool,
}

#[derive(Default)]
pub struct Drawn {
    pub strokes: Vec<Stroke>,
    pub stubs: Vec<Stub>,
    rings: Vec<Point>,
    /// A bar across the line of each exit that has a door, and whether that has a lock.
    doors: Vec<([Point; 2], bool)>,
}

impl Drawn {
    pub fn new(scene: &Scene) -> Self {
        let mut drawn = Self::default();
        let is_declared = scene.world.rules().exits == ExitRule::Declared;
        for spot in scene.spots().filter(|_| scene.detailed) {
            drawn.doors.extend(scene.world.exits(spot.id).filter_map(|exit| door(scene, spot, &exit.key)));
            // To the probe, a link that leaves the map is a fault, unless the map is a part and the link is sound.
            let is_sound =
                |key: &str| Side::parse(key).is_some_and(|side| scene.marks.on_side(spot.id, side).is_none());
            let exits = scene
                .world
                .exits(spot.id)
                .filter(|exit| is_declared || (exit.to.is_none() && is_sound(&exit.key)));
            drawn.stubs.extend(exits.filter_map(|exit| Stub::of(scene, spot, &exit)));
        }
        if !is_declared {
            return drawn;
        }
        for line in &scene.lines {
            let Some(spot) = scene.spot(line.from) else { continue };
            match line.state {
                LineState::Sound if !is_road(scene, line) => {
                    let points =
                        line.course(scene.world).into_iter().map(|cell| scene.point(line.from, cell));
                    drawn.strokes.push(Stroke { points: points.collect(), one_way: line.back.is_none() });
                }
                LineState::SelfLink => {
                    drawn.rings.push(spot.at + Point::towards(line.side, spot.rank.radius() + 4.0))
                }
                _ => {}
            }
        }
        let mut seen = FxHashSet::default();
        for portal in scene.world.portals() {
            if let Some(stroke) = diagonal(scene, portal)
                && (stroke.one_way || seen.insert((portal.from.min(portal.to), portal.from.max(portal.to))))
            {
                drawn.strokes.push(stroke);
            }
        }
        drawn
    }

    /// What no label may cover.
    pub fn footprints(&self) -> impl Iterator<Item = Rect> {
        let stubs =
            self.stubs.iter().map(|Stub { ends: [from, to], .. }| Rect::spanning(*from, *to).grown(1.0));
        let doors = self.doors.iter().map(|([from, to], _)| Rect::spanning(*from, *to).grown(2.0));
        stubs.chain(doors).chain(self.rings.iter().map(|ring| Rect::around(*ring, 6.0)))
    }

    /// The entries for the key: a class, a shape and a meaning.
    pub fn signs(&self) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
        let signs = [
            (self.strokes.iter().any(|stroke| stroke.one_way), ONE_WAY),
            (self.stubs.iter().any(|stub| !stub.is_far), ("stub", "m-11 0h22", "leaves this map")),
            (
                self.stubs.iter().any(|stub| stub.is_far),
                ("far-exit", "m-9 0h18m-5-4 5 4-5 4", "leads to the room named"),
            ),
            (self.doors.iter().any(|door| !door.1), ("door", "m0-6v12", "door")),
            (self.doors.iter().any(|door| door.1), ("locked", "m0-6v12", "door with a lock")),
            (!self.rings.is_empty(), ("one-way", "m-5 0a5 5 0 0 0 10 0a5 5 0 0 0-10 0", "leads to itself")),
        ];
        signs.into_iter().filter_map(|(used, sign)| used.then_some(sign))
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        Stroke::draw(canvas, &self.strokes);
        canvas.paths(
            "one-way",
            self.rings.iter().map(|at| format!("M{at}m-6 0a6 6 0 0 0 12 0a6 6 0 0 0-12 0")),
        );
        stubs::draw(canvas, &self.stubs);
    }

    /// Doors and arrows go over the roads.
    pub fn draw_marks(&self, canvas: &mut Canvas) {
        for (class, locked) in [("door", false), ("locked", true)] {
            let doors = self.doors.iter().filter(|door| door.1 == locked);
            canvas.paths(class, doors.map(|([from, to], _)| format!("M{from} {to}")));
        }
        canvas.paths("arrow", self.strokes.iter().filter_map(Stroke::arrow));
    }
}

/// Whether a sound line is a plain road: straight, and good for both ways.
pub fn is_road(scene: &Scene, line: &Line) -> bool {
    line.corners.is_empty() && (line.back.is_some() || scene.world.rules().exits == ExitRule::Probe)
}

/// The line of a diagonal exit, if its target lies that way.
pub fn diagonal(scene: &Scene, portal: &Portal) -> Option<Stroke> {
    let world = scene.world;
    let (_, back, step) =
        DIAGONALS.iter().find(|(key, ..)| portal.key == *key && world.rules().exits == ExitRule::Declared)?;
    let offset = world[portal.to].cell()? - world[portal.from].cell()?;
    let lies_there = Cell::from_fn(|axis| offset[axis].signum()) == *step;
    let one_way =
        !world.portals_from(portal.to).iter().any(|other| other.key == *back && other.to == portal.from);
    let points = vec![scene.spot(portal.from)?.at, scene.spot(portal.to)?.at];
    (lies_there && world[portal.from].level() == world[portal.to].level())
        .then_some(Stroke { points, one_way })
}

/// One cell in the direction with this key, if that is a diagonal.
pub fn diagonal_step(key: &str) -> Option<Cell> {
    DIAGONALS.iter().find(|way| way.0 == key).map(|way| way.2)
}

pub fn unit(vector: Point) -> Point {
    vector * (1.0 / vector.length().max(1.0))
}

impl Stroke {
    pub fn draw(canvas: &mut Canvas, strokes: &[Self]) {
        for (class, one_way) in [("one-way", true), ("verge", false), ("road", false)] {
            canvas.paths(class, strokes.iter().filter(|stroke| stroke.one_way == one_way).map(Self::path));
        }
    }

    fn path(&self) -> String {
        let mut path = format!("M{}", self.points[0]);
        for turn in self.points.windows(3) {
            let [before, after] = [turn[0], turn[2]].map(|other| {
                turn[1] + unit(other - turn[1]) * ROUNDING.min((other - turn[1]).length() / 2.0)
            });
            path += &format!("L{before}Q{} {after}", turn[1]);
        }
        path + &format!("L{}", self.points[self.points.len() - 1])
    }

    /// An arrowhead in the middle of the longest leg, if it is one way.
    pub fn arrow(&self) -> Option<String> {
        let length = |leg: &&[Point]| (leg[1] - leg[0]).length() as i64;
        let leg = self.points.windows(2).max_by_key(length).filter(|_| self.one_way)?;
        let (middle, ahead) = ((leg[0] + leg[1]) * 0.5, unit(leg[1] - leg[0]) * 6.0);
        let aside = Point::new(ahead.y, -ahead.x) * 0.8;
        Some(format!("M{} {} {}z", middle + ahead, middle - ahead + aside, middle - ahead - aside))
    }
}

/// The way that an exit is drawn to leave its node, in cells.
pub fn heading(key: &str) -> Option<Point> {
    let step = match key {
        "U" => Cell::new(-1, -1),
        "D" => Cell::new(1, -1),
        _ => Side::parse(key).map(|side| side.offset(1)).or_else(|| diagonal_step(key))?,
    };
    Some(Point::from_fn(|axis| step[axis].into()))
}

fn door(scene: &Scene, spot: Spot, key: &str) -> Option<([Point; 2], bool)> {
    let door = ExitDetail::of(scene.world[spot.id].fields(), key).door?;
    let ahead = unit(heading(key)?);
    // A door up or down stands past the badge of its stairs.
    let distance = spot.rank.radius() + if ["U", "D"].contains(&key) { 15.0 } else { 7.0 };
    let (middle, across) = (spot.at + ahead * distance, Point::new(ahead.y, -ahead.x) * 6.0);
    Some(([middle - across, middle + across], door == Door::Locked))
}
