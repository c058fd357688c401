//! Exits that are drawn as a short line and the name of their target: those that leave the map, and the far ones
//! in a maze, whose whole lines would hide it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    canvas::Canvas,
    exits,
    geometry::Point,
    scene::{self, Scene, Spot},
    text::tidy,
};
use crate::{Axis, Cell, Exit, NodeId, Side, World, views::Line};

/// In pixels, from the rim of its node.
const LENGTH: f64 = 18.0;
/// The most characters in a name.
const LONGEST_NAME: usize = 32;
/// A line is far if it turns, and runs for more cells than this.
const NEAR: u32 = 3;
/// Lines that turn make a maze once this many hang together by their rooms.
const LEAST_IN_MAZE: usize = 8;

pub struct Stub {
    pub ends: [Point; 2],
    /// The way that it points, in cells.
    pub heading: Point,
    /// What to write at its tip: the first of these that fits.
    pub names: Vec<String>,
    /// Whether its target is on this map.
    pub is_far: bool,
}

/// The far exits of a map's mazes.
#[derive(Default)]
pub struct FarExits {
    exits: FxHashSet<(NodeId, Side)>,
    /// The targets that go by their codes, since their titles are not theirs alone.
    numbered: FxHashSet<NodeId>,
}

impl FarExits {
    /// Takes them out of the lines.
    pub fn take(world: &World, lines: &mut Vec<Line>) -> Self {
        let bent = || lines.iter().filter(|line| !line.corners.is_empty());
        let mut groups = petgraph::unionfind::UnionFind::<usize>::new(world.len());
        for line in bent() {
            groups.union(line.from.index(), line.to.unwrap_or(line.from).index());
        }
        let (groups, mut sizes) = (groups.into_labeling(), vec![0; world.len()]);
        bent().for_each(|line| sizes[groups[line.from.index()]] += 1);
        let is_far = |line: &mut Line| {
            !line.corners.is_empty()
                && sizes[groups[line.from.index()]] >= LEAST_IN_MAZE
                && length(&line.course(world)) > NEAR
        };
        let mut exits = FxHashSet::default();
        for line in lines.extract_if(.., is_far) {
            exits.extend([(line.from, line.side)].into_iter().chain(line.to.zip(line.back)));
        }
        let mut titles = FxHashMap::<_, usize>::default();
        if !exits.is_empty() {
            world.nodes().for_each(|(id, _)| *titles.entry(scene::label(world, id)).or_default() += 1);
        }
        let targets = exits.iter().filter_map(|(id, side)| world[*id].target(*side));
        let numbered = targets.filter(|id| titles[&scene::label(world, *id)] > 1).collect();
        Self { exits, numbered }
    }

    pub fn has(&self, id: NodeId, side: Side) -> bool {
        self.exits.contains(&(id, side))
    }

    /// What stubs call a room in place of its title, and so what its own label must show.
    pub fn number(&self, world: &World, id: NodeId) -> Option<String> {
        self.numbered.contains(&id).then(|| format!("#{}", tidy(world[id].code(), LONGEST_NAME)))
    }
}

fn length(course: &[Cell]) -> u32 {
    course.windows(2).flat_map(|leg| Axis::ALL.map(|axis| leg[0][axis].abs_diff(leg[1][axis]))).sum()
}

impl Stub {
    /// The stub for an exit, if it is drawn as one.
    pub fn of(scene: &Scene, spot: Spot, exit: &Exit) -> Option<Self> {
        let world = scene.world;
        let is_far = Side::parse(&exit.key).is_some_and(|side| scene.far.has(spot.id, side));
        let names = match exit.to.filter(|to| world.plane(*to) == world.plane(spot.id)) {
            Some(to) if is_far => match scene.far.number(world, to) {
                Some(number) => vec![number],
                None => [LONGEST_NAME, 14].map(|most| tidy(&scene::label(world, to), most)).into(),
            },
            Some(_) => return None,
            None => {
                let name = name_beyond(scene, spot.id, exit).map(|name| tidy(&name, LONGEST_NAME));
                name.into_iter().chain([tidy(&exit.code, 16)]).collect()
            }
        };
        let heading = exits::heading(&exit.key)?;
        let tip = spot.at + exits::unit(heading) * (LENGTH + spot.rank.radius());
        Some(Self { ends: [spot.at, tip], heading, names, is_far })
    }
}

/// The zone that an exit leads to, or within one zone the room.
fn name_beyond(scene: &Scene, from: NodeId, exit: &Exit) -> Option<String> {
    let whole = scene.whole;
    let (from, to) = (whole.id(scene.world[from].code())?, whole.id(&exit.code)?);
    let zone = whole.zone_name(to).filter(|_| whole.zone(to) != whole.zone(from));
    Some(scene.codes.strip(&zone.unwrap_or_else(|| whole[to].label())).into_owned())
}

pub fn draw(canvas: &mut Canvas, stubs: &[Stub]) {
    for (class, is_far) in [("stub", false), ("far-exit", true)] {
        let paths =
            stubs.iter().filter(|stub| stub.is_far == is_far).map(|Stub { ends: [from, to], .. }| {
                let back = exits::unit(*from - *to) * 5.0;
                let aside = Point::new(back.y, -back.x) * 0.8;
                match is_far {
                    true => format!("M{from} {to}M{} {to} {}", *to + back + aside, *to + back - aside),
                    false => format!("M{from} {to}"),
                }
            });
        canvas.paths(class, paths);
    }
}
