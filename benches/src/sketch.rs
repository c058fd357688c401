//! A generated world before it becomes a [`World`] or a file.

use std::fmt::Write;

use mesh_core::{Cell, Code, NodeRecord, Rules, Side, World, WorldBuilder};

pub(crate) struct Place {
    pub cell: Cell,
    /// Positions among the sketch's places, in the order of [`Side::ALL`].
    pub links: [Option<u32>; 4],
    pub pin: Option<Cell>,
}

impl Place {
    pub fn at(cell: Cell) -> Self {
        Self { cell, links: [None; 4], pin: None }
    }
}

/// The first place is the hub.
pub(crate) struct Sketch {
    pub places: Vec<Place>,
    /// A permutation that gives each place its code and its position in the file.
    pub numbers: Vec<u32>,
    pub has_coords: bool,
    pub rules: Rules,
}

impl Sketch {
    fn in_file_order(&self) -> impl Iterator<Item = (usize, &Place)> + Clone {
        let mut order = vec![0; self.places.len()];
        for (position, number) in self.numbers.iter().enumerate() {
            order[*number as usize] = position;
        }
        order.into_iter().map(|position| &self.places[position]).enumerate()
    }

    pub fn world(&self) -> World {
        let code = |position: u32| Code::from(format!("P{}", self.numbers[position as usize]));
        let mut builder = WorldBuilder::new();
        builder.settings_mut().hub = (!self.places.is_empty()).then(|| code(0));
        builder.settings_mut().rules = self.rules.clone();
        for (number, place) in self.in_file_order() {
            let mut record =
                NodeRecord::new(format!("P{number}")).field("label", &*format!("Place {number}"));
            record.links = place.links.map(|target| target.map(code));
            record.cell = self.has_coords.then_some(place.cell);
            record.pin = place.pin;
            builder.add(record).expect("codes are distinct, and their count is within the limit");
        }
        builder.build().expect("the hub exists, and cells are within the limit")
    }

    pub fn json(&self) -> String {
        let mut text = String::from("{\n");
        // Writing to a string cannot fail.
        if let Some(hub) = self.numbers.first() {
            let _ = writeln!(text, r#""hub": "P{hub}","#);
        }
        if self.rules != Rules::default() {
            let _ = writeln!(text, r#""rules": {},"#, serde_json::json!(self.rules));
        }
        let places = self.in_file_order();
        section(&mut text, "nodes", places.clone(), |text, number, place| {
            let _ = write!(text, r#""label": "Place {number}""#);
            for (side, target) in Side::ALL.into_iter().zip(place.links) {
                if let Some(target) = target {
                    let _ = write!(text, r#", "{side}": "P{}""#, self.numbers[target as usize]);
                }
            }
        });
        let cell = |text: &mut String, _, Cell { r, c }| _ = write!(text, r#""r": {r}, "c": {c}"#);
        let coords = places.clone().filter(|_| self.has_coords).map(|(number, place)| (number, place.cell));
        text.push_str(",\n");
        section(&mut text, "coords", coords, cell);
        text.push_str(",\n");
        section(&mut text, "pins", places.filter_map(|(number, place)| Some((number, place.pin?))), cell);
        text + "\n}\n"
    }
}

/// Writes an object with one line for each place.
fn section<T>(
    text: &mut String,
    name: &str,
    rows: impl Iterator<Item = (usize, T)>,
    members: impl Fn(&mut String, usize, T),
) {
    let _ = write!(text, r#""{name}": {{"#);
    for (row, (number, value)) in rows.enumerate() {
        let _ = write!(text, "{}\n\"P{number}\": {{", if row == 0 { "" } else { "," });
        members(text, number, value);
        text.push('}');
    }
    text.push_str("\n}");
}
