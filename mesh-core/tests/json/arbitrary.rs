//! Files in many styles, and plans for them.

use std::fmt::Debug;

use mesh_core::{Cell, Change, Code, ExitRule, Json, NodeId, NodeRecord, Side, Waiver, World};
use proptest::{
    array::uniform4,
    collection::vec,
    option::{of, weighted},
    prelude::*,
    sample::{select, subsequence},
};

/// Few enough that links, strays and new nodes often meet.
const CODES: &[&str] = &["A", "B", "C", "7", "30", "007", "Ünï", "q\"\\", "J1", "J2", "a b", "-1"];
const KEYS: &[&str] = &["label", "U", "generated", "junction", "loot", "é\"", "r"];
const VALUES: &[&str] =
    &[r#""A""#, "7", "true", "null", "1.50", r#""},\"\u00e9""#, "[1, [ ]]", r#"{"N": {}}"#];
const SETTINGS: &[(&str, &str)] = &[
    ("bends", r#"{"A": {"east": [{"r": 1, "c": 2}], "S": null}, "7": {}, "J1": null}"#),
    ("game", r#"{"nodes": 1}"#),
    ("rules", r#"{"portals": ["loot"], "size": 9, "entries": [7]}"#),
];
const STYLES: std::ops::Range<u8> = 0..5;

type Members = Vec<(String, Value)>;

#[derive(Clone, Debug)]
enum Value {
    Raw(String),
    /// With the style of its blanks.
    Object(u8, Members),
}

impl Value {
    /// A file's own style overrules that of each object.
    fn print(&self, style: Option<u8>, depth: usize) -> String {
        let (own, members) = match self {
            Self::Raw(text) => return text.clone(),
            Self::Object(own, members) => (*own, members),
        };
        let indent = |unit: &str, newline: &str| {
            let open = format!("{newline}{}", unit.repeat(depth + 1));
            [open.clone(), ": ".into(), format!(",{open}"), format!("{newline}{}", unit.repeat(depth))]
        };
        let [open, colon, comma, close] = match style.unwrap_or(own) {
            0 => ["", ":", ",", ""].map(String::from),
            1 => ["", ": ", ", ", ""].map(String::from),
            2 => [" ", " : ", "\n, ", " "].map(String::from),
            3 => indent("  ", "\n"),
            _ => indent("\t", "\r\n"),
        };
        let member = |(key, value): &(String, Self)| {
            format!("{}{colon}{}", Json::from(&**key), value.print(style, depth + 1))
        };
        format!("{{{open}{}{close}}}", Vec::from_iter(members.iter().map(member)).join(&comma))
    }
}

/// Some of the items, in any order, each with a value.
fn keyed<K: Clone + Debug + 'static, S: Strategy>(
    keys: &'static [K],
    value: S,
) -> impl Strategy<Value = Vec<(K, S::Value)>> {
    (Just(keys.to_vec()).prop_shuffle(), vec(value, 0..=keys.len()))
        .prop_map(|(keys, values)| keys.into_iter().zip(values).collect())
}

fn raw(texts: &'static [&'static str]) -> impl Strategy<Value = Value> {
    select(texts).prop_map(|text| Value::Raw(text.into()))
}

fn object(members: impl Strategy<Value = Members>) -> impl Strategy<Value = Value> {
    (STYLES, members.prop_shuffle()).prop_map(|(style, members)| Value::Object(style, members))
}

fn or_null(value: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    weighted(0.85, value).prop_map(|value| value.unwrap_or(Value::Raw("null".into())))
}

/// Links in any spelling. Now and then a side is given again, as null or with the same target.
fn sides() -> impl Strategy<Value = Members> {
    let code = select(CODES).prop_map(|code| Value::Raw(Json::from(code).to_string()));
    let target = prop_oneof![3 => code, 1 => raw(&["null", "\"\"", "7", "30.0"])];
    keyed(&Side::ALL, (0..3usize, target, weighted(0.1, any::<bool>()))).prop_map(|sides| {
        let mut members = Members::new();
        for (side, (spelling, target, again)) in sides {
            let keys = [side.letter().into(), side.word().into(), side.word().to_uppercase()];
            members.push((keys[spelling].clone(), target.clone()));
            members.extend(again.map(|same| {
                (side.letter().to_lowercase(), if same { target } else { Value::Raw("null".into()) })
            }));
        }
        members
    })
}

fn node() -> impl Strategy<Value = Value> {
    let fields = vec((select(KEYS).prop_map(String::from), raw(VALUES)), 0..4);
    let waiting = weighted(0.25, (Just(String::from("unresolved")), or_null(object(sides()))));
    object(
        (sides(), fields, waiting)
            .prop_map(|(sides, fields, waiting)| sides.into_iter().chain(fields).chain(waiting).collect()),
    )
}

fn position() -> impl Strategy<Value = Value> {
    let numbers = vec(raw(&["0", "1", "-2", "3.0"]), 2..=3);
    or_null(object(
        numbers.prop_map(|numbers| ["r", "c", "z"].map(String::from).into_iter().zip(numbers).collect()),
    ))
}

fn table(value: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    object(
        keyed(CODES, value)
            .prop_map(|rows| rows.into_iter().map(|(code, value)| (code.into(), value)).collect()),
    )
}

pub fn file() -> impl Strategy<Value = String> {
    let tables = keyed(&["coords", "pins"], or_null(table(position())));
    let members =
        (table(node()), tables, subsequence(SETTINGS, 0..=2)).prop_map(|(nodes, tables, settings)| {
            let settings = settings.into_iter().map(|(key, text)| (key, Value::Raw(text.into())));
            [("nodes", nodes)]
                .into_iter()
                .chain(tables)
                .chain(settings)
                .map(|(key, value)| (key.into(), value))
                .collect()
        });
    (select(&["", "\u{feff}", " "]), weighted(0.8, STYLES), object(members))
        .prop_map(|(start, style, top)| format!("{start}{}\n", top.print(style, 0)))
}

fn code() -> impl Strategy<Value = Option<Code>> {
    of(select(CODES).prop_map(Code::from))
}

fn cell() -> impl Strategy<Value = Cell> {
    (-2..4, -2..4).prop_map(|(r, c)| Cell::new(r, c))
}

prop_compose! {
    fn record()(
        links in uniform4(code()),
        unresolved in keyed(&Side::ALL, code()),
        bends in uniform4(vec(cell(), 0..3)),
        (cell, pin, level) in (weighted(0.75, cell()), weighted(0.75, cell()), -1..2),
        fields in keyed(KEYS, select(VALUES)),
    ) -> NodeRecord {
        let mut record = NodeRecord::new("");
        (record.links, record.bends, record.cell, record.pin, record.level) = (links, bends, cell, pin, level);
        record.unresolved = unresolved.into_iter().filter_map(|(side, code)| Some((side, code?))).collect();
        fields.into_iter().fold(record, |record, (key, value)| record.field(key, Json::parse(value).unwrap()))
    }
}

/// A change of every part of a node, each to what `new` has there.
fn edits(world: &World, id: NodeId, new: &NodeRecord) -> Vec<Change> {
    let (old, node) = (&world[id], || world[id].code().clone());
    let mut changes = vec![
        Change::Move { node: node(), from: old.cell(), to: new.cell },
        Change::Pin { node: node(), from: old.pin(), to: new.pin },
        Change::Level { node: node(), from: old.level(), to: new.level },
    ];
    for side in Side::ALL {
        let (bends, link) = (new.bends[side as usize].clone(), new.links[side as usize].clone());
        let waiting = new.unresolved.iter().find(|(kept, _)| *kept == side).map(|(_, code)| code.clone());
        changes.extend([
            Change::Bends { node: node(), side, from: old.bends(side).to_vec(), to: bends },
            Change::Link { node: node(), side, from: world.link_code(id, side).cloned(), to: link },
            Change::Unresolved { node: node(), side, from: old.unresolved(side).cloned(), to: waiting },
        ]);
    }
    let field = |&key: &&str| Change::Field {
        node: node(),
        key: key.into(),
        from: old.fields().get(key),
        to: new.fields.get(key),
    };
    changes.into_iter().chain(KEYS.iter().map(field)).collect()
}

/// What to do to a world. It fits any, so that it shrinks apart from the file.
#[derive(Clone, Debug)]
pub struct Recipe {
    nodes: Vec<(&'static str, (Action, NodeRecord))>,
    strays: Vec<&'static str>,
    setup: Option<(ExitRule, Vec<Waiver>)>,
    /// The rank of each change, in turn.
    order: Vec<u8>,
}

#[derive(Clone, Debug)]
enum Action {
    /// Makes those of the node's [`edits`] whose bits are set.
    Edit(u32),
    Remove,
    Replace,
}

pub fn recipe() -> impl Strategy<Value = Recipe> {
    let action = prop_oneof![
        3 => any::<u32>().prop_map(Action::Edit),
        3 => (0..22u32).prop_map(|bit| Action::Edit(1u32 << bit)),
        1 => Just(Action::Remove),
        1 => Just(Action::Replace),
    ];
    let waiver = (select(CODES), any::<bool>(), code()).prop_map(|(node, has_side, target)| {
        let mut waiver = Waiver::new(node, "a \"drop\"");
        (waiver.side, waiver.target) = (has_side.then(|| "U".into()), target);
        waiver
    });
    let setup = weighted(0.4, (select(&[ExitRule::Probe, ExitRule::Declared]), vec(waiver, 0..4)));
    (keyed(CODES, (action, record())), subsequence(CODES, 0..=6), setup, vec(any::<u8>(), 31))
        .prop_map(|(nodes, strays, setup, order)| Recipe { nodes, strays, setup, order })
}

impl Recipe {
    pub fn changes(&self, world: &World) -> Vec<Change> {
        let mut changes = Vec::new();
        for (code, (action, record)) in &self.nodes {
            let mut record = record.clone();
            record.code = Code::from(*code);
            match (action, world.id(code)) {
                (Action::Edit(bits), Some(id)) => {
                    let all = edits(world, id, &record).into_iter().enumerate();
                    changes.extend(all.filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, change)| change));
                }
                (_, id) => {
                    changes.extend(id.map(|id| Change::Remove(Box::new(world.record(id)))));
                    changes
                        .extend((!matches!(action, Action::Remove)).then(|| Change::Add(Box::new(record))));
                }
            }
        }
        let strays = world.stray_cells().iter().filter(|(node, _)| self.strays.contains(&node.as_str()));
        changes.extend(strays.map(|(node, cell)| Change::Move {
            node: node.clone(),
            from: Some(*cell),
            to: None,
        }));
        if let Some((exits, waivers)) = self.setup.clone() {
            let (from, mut to) = (world.settings().setup(), world.settings().setup());
            (to.rules.exits, to.waivers) = (exits, waivers);
            changes.push(Change::Setup { from: Box::new(from), to: Box::new(to) });
        }
        let mut ranked = Vec::from_iter(self.order.iter().cycle().zip(changes));
        ranked.sort_by_key(|(rank, _)| **rank);
        ranked.into_iter().map(|(_, change)| change).collect()
    }
}
