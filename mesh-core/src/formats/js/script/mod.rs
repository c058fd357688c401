//! Where a script's tables stand.

mod find;
mod habit;
mod lexer;
mod literal;
mod read;
mod write;

use self::literal::{Object, Value};
use crate::{
    ExitRule, World,
    formats::{
        Format,
        foreign::Spans,
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

/// The field in which a node keeps the links that wait for their targets.
const UNRESOLVED: &str = "unresolved";

#[derive(Debug)]
pub(super) struct Script {
    nodes: Object,
    coords: Option<Object>,
    quests: Option<Value>,
}

impl Spans for Script {
    const FORMAT: Format = Format::Js;
    const EXITS: ExitRule = ExitRule::Probe;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet)
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        write::write(self, text, old, new)
    }
}
