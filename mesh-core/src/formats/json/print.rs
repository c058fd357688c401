//! New text, in a file's habit.

use std::borrow::Cow;

use super::{
    habit::{Habit, Spelling, is_number},
    read_node::UNRESOLVED,
    shape::Shape,
    values::{LEVEL, axis_key},
};
use crate::{BridgeChoice, Cell, Code, Json, NodeRecord, Side, Waiver};

/// A value that is still to be printed.
#[derive(Clone)]
pub(super) enum Value<'a> {
    /// JSON text.
    Raw(Cow<'a, str>),
    Code(&'a str),
    Whole(i32),
    /// A cell and its level.
    Cell(Cell, i32),
    Node(&'a NodeRecord),
    /// An object just below the top level, such as `coords`.
    Table(Vec<Entry<'a>>),
}

pub(super) type Entry<'a> = (Cow<'a, str>, Value<'a>);

impl Habit<'_> {
    pub fn print(&self, out: &mut Vec<u8>, value: Value<'_>) {
        match value {
            Value::Raw(text) => put(out, &text),
            Value::Code(code) if self.bare_numbers && is_number(code) => put(out, code),
            Value::Code(code) => put_json(out, code),
            Value::Whole(number) => put_json(out, &number),
            Value::Cell(cell, level) => self.print_cell(out, &self.cell, cell, level),
            Value::Node(record) => self.print_node(out, record),
            Value::Table(entries) => self.print_object(out, &self.table, entries),
        }
    }

    pub fn print_cell(&self, out: &mut Vec<u8>, shape: &Shape<'_>, cell: Cell, level: i32) {
        let axes = self.axes.map(|axis| (axis_key(axis), cell[axis]));
        let numbers = axes.into_iter().chain((level != 0).then_some((LEVEL, level)));
        self.print_object(out, shape, numbers.map(|(key, number)| (key.into(), Value::Whole(number))));
    }

    /// The list of waivers, unless it is empty.
    pub fn waivers(&self, waivers: &[Waiver]) -> Option<Value<'static>> {
        let text = |text: &String| Value::Raw(Json::from(text.as_str()).to_string().into());
        self.list(waivers.iter().map(|Waiver { node, side, target, kind, reason }| {
            [
                ("node", Some(Value::Code(node))),
                ("side", side.as_ref().map(text)),
                ("target", target.as_deref().map(Value::Code)),
                ("kind", kind.as_ref().map(text)),
                ("reason", Some(text(reason))),
            ]
        }))
    }

    /// The list of the choices of bridges, unless it is empty.
    pub fn bridges(&self, choices: &[BridgeChoice]) -> Option<Value<'static>> {
        let text = |code: &Code| Value::Raw(Json::from(code.as_str()).to_string().into());
        self.list(choices.iter().map(|BridgeChoice { stray, near, not }| {
            let not = serde_json::to_string(not).ok().filter(|_| !not.is_empty());
            [
                ("stray", Some(text(stray))),
                ("near", near.as_ref().map(text)),
                ("not", not.map(|not| Value::Raw(not.into()))),
            ]
        }))
    }

    /// A list of objects, laid out like a table, unless it is empty.
    fn list<'e, const N: usize>(
        &self,
        objects: impl Iterator<Item = [(&'static str, Option<Value<'e>>); N]>,
    ) -> Option<Value<'static>> {
        let (mut out, mut objects) = (vec![b'['], objects.enumerate().peekable());
        objects.peek()?;
        for (index, members) in objects {
            put(&mut out, if index == 0 { &self.table.open } else { &self.table.comma });
            self.print_object(&mut out, &self.node.inline(), present(members));
        }
        put(&mut out, &self.table.close);
        Some(Value::Raw((super::into_text(out) + "]").into()))
    }

    pub fn print_object<'e>(
        &self,
        out: &mut Vec<u8>,
        shape: &Shape<'_>,
        entries: impl IntoIterator<Item = Entry<'e>>,
    ) {
        out.push(b'{');
        if self.print_members(out, shape, &shape.open, entries) {
            put(out, &shape.close);
        }
        out.push(b'}');
    }

    /// Prints members, with `lead` before the first, and says whether there were any.
    pub fn print_members<'e>(
        &self,
        out: &mut Vec<u8>,
        shape: &Shape<'_>,
        lead: &str,
        entries: impl IntoIterator<Item = Entry<'e>>,
    ) -> bool {
        let mut any = false;
        for (key, value) in entries {
            put(out, if any { &shape.comma } else { lead });
            put_json(out, key.as_ref());
            put(out, shape.colon);
            self.print(out, value);
            any = true;
        }
        any
    }

    /// What a side holds if its link is `target`. `None` means that the side is left out.
    pub fn link<'e>(&self, target: Option<&'e Code>) -> Option<Value<'e>> {
        target.map(|code| Value::Code(code)).or(self.no_link.map(|blank| Value::Raw(blank.into())))
    }

    /// A new `unresolved` for a node of this shape, unless it would be empty.
    pub fn unresolved<'e>(
        &self,
        node: &Shape<'_>,
        spelling: Spelling,
        links: impl Iterator<Item = (Side, &'e Code)>,
    ) -> Option<Value<'static>> {
        let mut entries = links.map(|(side, code)| (spelling.key(side).into(), Value::Code(code))).peekable();
        entries.peek()?;
        let mut text = Vec::new();
        self.print_object(&mut text, &node.nested(), entries);
        Some(Value::Raw(super::into_text(text).into()))
    }

    fn print_node(&self, out: &mut Vec<u8>, record: &NodeRecord) {
        let fields = record.fields.iter().map(|(key, value)| (key, Value::Raw(value.into())));
        let links = Side::ALL.into_iter().filter_map(|side| {
            Some((self.key(self.spelling, side).into(), self.link(record.links[side as usize].as_ref())?))
        });
        // If a record lists one side twice, the last holds.
        let waiting = Side::ALL.into_iter().filter_map(|side| {
            record.unresolved.iter().rfind(|(listed, _)| *listed == side).map(|(_, code)| (side, code))
        });
        let unresolved =
            self.unresolved(&self.node, self.spelling, waiting).map(|value| (UNRESOLVED.into(), value));
        self.print_object(out, &self.node, fields.chain(links).chain(unresolved));
    }
}

/// The members that have a value.
pub(super) fn present<'a>(
    members: impl IntoIterator<Item = (&'a str, Option<Value<'a>>)>,
) -> impl Iterator<Item = Entry<'a>> {
    members.into_iter().filter_map(|(key, value)| Some((key.into(), value?)))
}

pub(super) fn put(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
}

fn put_json(out: &mut Vec<u8>, value: &(impl serde::Serialize + ?Sized)) {
    // Writing a string or a number to memory cannot fail.
    let _ = serde_json::to_writer(out, value);
}
