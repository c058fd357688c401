//! Reading the nodes: their links are ours, and their other fields stay text.

use super::{
    flaw::{Flaw, Scan},
    habit::Tally,
    layout::Object,
    scan::{Quoted, Scanner},
};
use crate::{Code, Fields, NodeRecord, Rules, Side, WorldBuilder, formats::Cause};

/// The key under which a node keeps the links that wait for their targets.
pub(super) const UNRESOLVED: &str = "unresolved";

pub(super) fn nodes(
    scanner: &mut Scanner<'_>,
    builder: &mut WorldBuilder,
    tally: &mut Tally,
    rules: &Rules,
) -> Scan<Object> {
    let mut fields = String::new();
    scanner.spans("an object that gives a node for each code", |scanner, key| {
        let code = key.text()?;
        if code.is_empty() {
            return Err(Flaw::unexpected(scanner.text, key.start, "a code that a link can name"));
        }
        let record = node(scanner, code.as_ref().into(), &mut fields, tally, rules)?;
        builder.add(record).map(drop).map_err(|error| Flaw::new(key.start, error))
    })
}

/// `fields` is scratch space, shared between the nodes.
fn node(
    scanner: &mut Scanner<'_>,
    code: Code,
    fields: &mut String,
    tally: &mut Tally,
    rules: &Rules,
) -> Scan<NodeRecord> {
    fields.clear();
    let mut links = Sides::default();
    let mut unresolved = None;
    scanner.object(r#"a node such as {"label": "Inn"}"#, |scanner, key| {
        let name = key.text()?;
        if let Some(side) = rules.side(&name) {
            tally.spelling(&name);
            links.set(side, key, tally.code(scanner)?)
        } else if name == UNRESOLVED {
            let earlier = unresolved.replace(waiting_links(scanner)?);
            earlier.map_or(Ok(()), |_| Err(Flaw::new(key.start, Cause::Repeated)))
        } else {
            fields.extend([if fields.is_empty() { "" } else { "," }, key.raw, ":", scanner.value()?]);
            Ok(())
        }
    })?;
    tally.node(links.keys.iter().all(Option::is_some));
    Ok(NodeRecord {
        code,
        links: links.targets,
        unresolved: unresolved.unwrap_or_default(),
        fields: Fields::from_members(fields),
        ..NodeRecord::default()
    })
}

fn waiting_links(scanner: &mut Scanner<'_>) -> Scan<Vec<(Side, Code)>> {
    let mut links = Sides::default();
    if !scanner.literal("null") {
        scanner.object(r#"links such as {"N": "INN"}"#, |scanner, key| match Side::parse(&key.text()?) {
            Some(side) => links.set(side, key, scanner.code()?.map(|code| code.as_ref().into())),
            None => scanner.value().map(drop),
        })?;
    }
    Ok(Side::ALL.into_iter().zip(links.targets).filter_map(|(side, code)| Some((side, code?))).collect())
}

/// The sides of one object, with the key that last spelled each.
#[derive(Default)]
struct Sides<'a> {
    keys: [Option<&'a str>; 4],
    targets: [Option<Code>; 4],
}

impl<'a> Sides<'a> {
    /// A null under one spelling yields to a target under another. Any other difference is ambiguous.
    fn set(&mut self, side: Side, key: Quoted<'a>, target: Option<Code>) -> Scan<()> {
        let held = &mut self.targets[side as usize];
        if let Some(earlier_key) = self.keys[side as usize].replace(key.raw)
            && *held != target
            && (earlier_key == key.raw || held.is_some() && target.is_some())
        {
            return Err(Flaw::new(key.start, Cause::ConflictingSide(side)));
        }
        if target.is_some() {
            *held = target;
        }
        Ok(())
    }
}
