//! What the strategies choose, and the world file that it stands for.

use serde_json::{Value, json};

use crate::chart::{PORTALS, SIDES, cell_of};

/// Codes that no node has. Two of them are the first that a new junction would take.
const MISSING: [&str; 3] = ["GONE", "J1", "J2"];

/// One of however many there turn out to be, so that it stays valid while the world shrinks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pick(pub u8);

impl Pick {
    fn below(self, count: usize) -> usize {
        usize::from(self.0) * count / 256
    }
}

/// A node and one of its sides.
pub type Exit = (Pick, u8);

/// Rooms in rows, each linked to its neighbours.
#[derive(Clone, Debug, Default)]
pub struct Lattice {
    pub rooms: u8,
    pub width: u8,
    /// The distance between them, from 1 to `maxGap + 1`.
    pub pitch: Pick,
    /// Links that are left out.
    pub walls: Vec<Exit>,
    /// Rooms that are left out. The hub never is.
    pub holes: Vec<Pick>,
    /// Whether the last row is linked to the first, and the last column.
    pub wraps: [bool; 2],
}

#[derive(Clone, Debug)]
pub enum Edit {
    TwoWay(Exit, Exit),
    OneWay(Exit, Pick),
    /// Many exits that lead to one room.
    Funnel(Vec<Exit>, Pick),
    /// A generated or hand-made junction. Where the exit has no link, it is a dead end.
    JunctionOnLink(Exit, bool),
    /// A junction that leads to other nodes, while none leads to it.
    LooseJunction(Exit, Pick, bool),
    /// A loop of generated junctions behind an exit.
    Ring(Exit),
    Dangling(Exit),
    /// A link that waits for a node, which may have appeared.
    Unresolved(Exit, Option<Pick>),
    Portal(Pick, Pick, Pick),
    Entry(Pick),
    Quest(Pick, Pick),
    /// Pins lie near the corners of a square so wide that any road can pass between them.
    Pin(Pick, [i64; 2]),
    Unplace(Pick),
    Collide(Pick, Pick),
    Move(Pick, [i64; 2]),
    /// Coordinates for a code that is no node.
    StrayCell,
}

#[derive(Clone, Copy, Debug)]
pub enum Coords {
    Kept,
    Erased,
    Heaped,
}

#[derive(Clone, Copy, Debug)]
pub enum Size {
    None,
    /// Enough for the pins, and for each node and each of its links to have a row and a column out of sight.
    Ample,
    /// That of the lattice, and this many cells more.
    Snug(i64),
    /// It may leave no room.
    Any(i64),
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub lattice: Lattice,
    pub edits: Vec<Edit>,
    pub coords: Coords,
    pub size: Size,
    pub max_gap: i64,
    pub pin_slack: i64,
}

impl Recipe {
    /// Whether the world is known to have a repair.
    pub fn has_room(&self) -> bool {
        !matches!(self.size, Size::Any(_))
    }

    pub fn world(&self) -> Value {
        let rules = json!({"maxGap": self.max_gap, "pinSlack": self.pin_slack, "portals": ["ferry"]});
        let file =
            json!({"hub": "P0", "rules": rules, "nodes": {}, "coords": {}, "weather": [1, {"rain": null}]});
        let unit = self.max_gap + 1;
        // With a size, roads need room to pass on the far side of a pin.
        let first_pin = if matches!(self.size, Size::Ample) { 8 * unit } else { 0 };
        let mut maker = Maker { file, codes: Vec::new(), first_pin, pin_pitch: 8 * unit };
        let last = maker.lattice(&self.lattice, 1 + self.lattice.pitch.below(unit as usize) as i64);
        self.edits.iter().for_each(|edit| maker.edit(edit));

        let Maker { mut file, codes, .. } = maker;
        let coords = file["coords"].as_object_mut().unwrap();
        match self.coords {
            Coords::Kept => {}
            Coords::Erased => coords.retain(|code, _| !codes.contains(code)),
            Coords::Heaped => coords.values_mut().for_each(|cell| *cell = json!({"r": 0, "c": 0})),
        }
        match self.size {
            Size::None => {}
            Size::Ample => file["rules"]["size"] = (unit * (24 + 5 * codes.len() as i64)).into(),
            Size::Snug(spare) => file["rules"]["size"] = (last + 1 + spare).into(),
            Size::Any(size) => file["rules"]["size"] = size.into(),
        }
        file
    }
}

struct Maker {
    file: Value,
    codes: Vec<String>,
    first_pin: i64,
    pin_pitch: i64,
}

fn side(turns: u8) -> (&'static str, [i64; 2]) {
    SIDES[usize::from(turns % 4)]
}

impl Maker {
    fn code(&self, node: Pick) -> String {
        self.codes[node.below(self.codes.len())].clone()
    }

    fn link(&mut self, from: &str, turns: u8, to: &str) {
        self.file["nodes"][from][side(turns).0] = to.into();
    }

    fn join(&mut self, from: &str, turns: u8, to: &str) {
        self.link(from, turns, to);
        self.link(to, turns + 2, from);
    }

    fn add(&mut self, code: String, node: Value, [r, c]: [i64; 2]) -> String {
        self.file["nodes"][&code] = node;
        self.file["coords"][&code] = json!({"r": r, "c": c});
        self.codes.push(code.clone());
        code
    }

    /// Returns the last row or column.
    fn lattice(&mut self, lattice: &Lattice, pitch: i64) -> i64 {
        let (rooms, width) = (i64::from(lattice.rooms), i64::from(lattice.width));
        let (room, span) =
            (|pick: &Pick| pick.below(rooms as usize) as i64, [(rooms - 1) / width + 1, width]);
        let exists =
            |at: &i64| *at < rooms && (*at == 0 || lattice.holes.iter().all(|hole| room(hole) != *at));
        for at in (0..rooms).filter(exists) {
            let node = json!({"name": "moor", "label": format!("Place {at}"), "loot": {"N": at}});
            self.add(format!("P{at}"), node, [at / width * pitch, at % width * pitch]);
        }
        for (at, (axis, turns)) in (0..rooms).filter(exists).flat_map(|at| [(at, (0, 2)), (at, (1, 1))]) {
            let mut cell = [at / width, at % width];
            cell[axis] = (cell[axis] + 1) % span[axis];
            let next = cell[0] * width + cell[1];
            let is_wall =
                |(pick, side): &Exit| [(at, turns), (next, (turns + 2) % 4)].contains(&(room(pick), *side));
            if exists(&next) && (cell[axis] > 0 || lattice.wraps[axis]) && !lattice.walls.iter().any(is_wall)
            {
                self.join(&format!("P{at}"), turns, &format!("P{next}"));
            }
        }
        (span[0].max(width) - 1) * pitch
    }

    /// A junction one step beyond an exit.
    fn junction(&mut self, from: &str, turns: u8, generated: bool) -> String {
        let node =
            if generated { json!({"junction": true, "generated": true}) } else { json!({"junction": true}) };
        let start = cell_of(&self.file["coords"][from]).unwrap_or_default();
        let code = format!("J{}", self.codes.len() + MISSING.len());
        self.add(code, node, [0, 1].map(|axis| start[axis] + side(turns).1[axis]))
    }

    fn edit(&mut self, edit: &Edit) {
        // One side can wait for only one code, so the side decides which.
        let missing = |turns: u8| MISSING[usize::from(turns) % MISSING.len()];
        match *edit {
            Edit::TwoWay((from, out), (to, back)) => {
                self.edit(&Edit::OneWay((from, out), to));
                self.edit(&Edit::OneWay((to, back), from));
            }
            Edit::OneWay((from, turns), to) => self.link(&self.code(from), turns, &self.code(to)),
            Edit::Funnel(ref exits, centre) => {
                exits.iter().for_each(|exit| self.edit(&Edit::OneWay(*exit, centre)))
            }
            Edit::JunctionOnLink((from, turns), generated) => {
                let from = self.code(from);
                let junction = self.junction(&from, turns, generated);
                if let Some(to) = self.file["nodes"][&from][side(turns).0].as_str().map(String::from) {
                    self.link(&junction, turns, &to);
                    if let Some(back) = (0..4).find(|back| self.file["nodes"][&to][side(*back).0] == from) {
                        self.link(&to, back, &junction);
                    }
                }
                self.join(&from, turns, &junction);
            }
            Edit::LooseJunction((from, turns), to, generated) => {
                let (from, to) = (self.code(from), self.code(to));
                let junction = self.junction(&from, turns, generated);
                self.link(&junction, turns + 2, &from);
                self.link(&junction, turns + 1, &to);
            }
            Edit::Ring((from, turns)) => {
                let mut ring = vec![self.code(from)];
                for (index, turns) in [0, 0, 1, 2].map(|more| turns + more).into_iter().enumerate() {
                    ring.push(self.junction(&ring[index], turns, true));
                    self.join(&ring[index], turns, &ring[index + 1]);
                }
                self.join(&ring[4], turns + 3, &ring[1]);
            }
            Edit::Dangling((from, turns)) => self.link(&self.code(from), turns, missing(turns)),
            Edit::Unresolved((from, turns), found) => {
                let (from, to) = (self.code(from), found.map_or(missing(turns).into(), |to| self.code(to)));
                self.file["nodes"][from]["unresolved"][side(turns).0] = to.into();
            }
            Edit::Portal(from, key, to) => {
                let (from, key) =
                    (self.code(from), PORTALS.get(key.below(PORTALS.len() + 1)).unwrap_or(&"ferry"));
                self.file["nodes"][from][key] = self.code(to).into();
            }
            Edit::Entry(node) => self.file["rules"]["entries"] = json!([self.code(node)]),
            Edit::Quest(node, city) => {
                let (code, city) = (self.code(node), self.code(city));
                self.file["quests"][format!("visit {code}")] =
                    json!({"activateNode": code, "waypointNode": city});
            }
            Edit::Pin(node, off) => {
                let (code, corner) =
                    (self.code(node), self.file["pins"].as_object().map_or(0, |pins| pins.len()));
                let [r, c] = [corner / 2, corner % 2].map(|at| self.first_pin + at as i64 * self.pin_pitch);
                if self.file["pins"][&code].is_null() {
                    self.file["pins"][code] = json!({"r": r + off[0], "c": c + off[1]});
                }
            }
            Edit::Unplace(node) => self.put(self.code(node), None),
            Edit::Collide(node, other) => {
                self.put(self.code(node), cell_of(&self.file["coords"][self.code(other)]))
            }
            Edit::Move(node, cell) => self.put(self.code(node), Some(cell)),
            Edit::StrayCell => self.put("NOBODY".into(), Some([0, 0])),
        }
    }

    fn put(&mut self, code: String, cell: Option<[i64; 2]>) {
        let coords = self.file["coords"].as_object_mut().unwrap();
        coords.remove(&code);
        coords.extend(cell.map(|[r, c]| (code, json!({"r": r, "c": c}))));
    }
}
