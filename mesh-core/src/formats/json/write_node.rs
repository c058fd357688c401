//! Writing the changes that fall under `nodes`.

use super::{
    habit::Spelling,
    layout::{Member, Object},
    print::Value,
    read_node::UNRESOLVED,
    revise::{Editor, Revision},
    scan::Scanner,
    shape::Shape,
};
use crate::{Change, Code, NodeId, NodeRecord, Side, formats::WriteError};

/// How many objects a node's field lies inside: the world, `nodes` and the node.
const FIELD_DEPTH: usize = 3;

pub(super) fn nodes<'a>(
    editor: &mut Editor<'a>,
    nodes: &Object,
    changes: impl Iterator<Item = (&'a Change, Option<NodeId>)>,
) {
    let mut revision = Revision::default();
    let mut edits = Vec::new();
    for (change, id) in changes {
        match (change, id) {
            (Change::Add(record), _) => {
                revision.added.push((record.code.as_str().into(), Value::Node(record)))
            }
            (Change::Remove(_), Some(id)) => revision.removed.push(id.index()),
            (Change::Move { .. } | Change::Level { .. } | Change::Bends { .. } | Change::Pin { .. }, _)
            | (_, None) => {}
            (_, Some(id)) => edits.push((id, change)),
        }
    }
    edits.sort_by_key(|(id, _)| *id);
    for of_node in edits.chunk_by(|a, b| a.0 == b.0) {
        node(editor, &nodes.members[of_node[0].0.index()], of_node.iter().map(|(_, change)| *change));
    }
    editor.revise(nodes, revision, &editor.habit.table);
}

fn node<'a>(editor: &mut Editor<'a>, member: &Member, changes: impl Iterator<Item = &'a Change>) {
    let (text, habit) = (editor.text, editor.habit);
    let Some(node) = member.object(text) else { return };
    let own_side =
        node.members.iter().map(|member| member.name(text)).find(|name| Side::parse(name).is_some());
    let spelling = own_side.map_or(habit.spelling, |key| Spelling::of(&key));

    let mut revision = Revision::default();
    let mut waiting = Vec::new();
    for change in changes {
        match change {
            Change::Link { side, from, to, .. } if from != to => {
                editor.set(
                    (&node, &mut revision),
                    |key| habit.side(key) == Some(*side),
                    habit.key(spelling, *side),
                    habit.link(to.as_ref()),
                );
            }
            Change::Field { key, to, .. } => {
                let value = to.as_ref().map(|json| Value::Raw(json.as_str().into()));
                editor.set((&node, &mut revision), |name| name == &**key, &**key, value);
            }
            Change::Unresolved { side, from, to, .. } if from != to => waiting.push((*side, to.as_ref())),
            _ => {}
        }
    }
    if !waiting.is_empty() {
        unresolved(editor, (&node, &mut revision), spelling, &waiting);
    }
    editor.revise(&node, revision, &habit.node);
}

/// Changes a node's `unresolved`, which appears with its first entry and goes with its last.
fn unresolved<'a>(
    editor: &mut Editor<'a>,
    (node, of_node): (&Object, &mut Revision<'a>),
    spelling: Spelling,
    changes: &[(Side, Option<&'a Code>)],
) {
    let (text, habit) = (editor.text, editor.habit);
    let shape = Shape::of(text, node).unwrap_or_else(|| habit.node.clone());
    let member = node.members.iter().find(|member| member.name(text) == UNRESOLVED);
    let value = match member.and_then(|member| member.object(text)) {
        None => {
            habit.unresolved(&shape, spelling, changes.iter().filter_map(|&(side, code)| Some((side, code?))))
        }
        Some(object) => {
            let mut revision = Revision::default();
            for &(side, code) in changes {
                let value = code.map(|code| Value::Code(code));
                editor.set((&object, &mut revision), spells(side), spelling.key(side), value);
            }
            if !revision.empties(&object) {
                return editor.revise(&object, revision, &shape.nested());
            }
            None
        }
    };
    editor.set((node, of_node), |name| name == UNRESOLVED, UNRESOLVED, value);
}

fn spells(side: Side) -> impl Fn(&str) -> bool {
    move |key| Side::parse(key) == Some(side)
}

/// Refuses a change that would be read back as something else.
pub(super) fn check_change(change: &Change) -> Result<(), WriteError> {
    let checked = match change {
        Change::Add(record) => return check_record(record),
        Change::Rename { to: code, .. }
        | Change::Link { to: Some(code), .. }
        | Change::Unresolved { to: Some(code), .. } => check_code(code),
        Change::Field { key, to, .. } => check_field(key, to.as_ref().map_or("", |json| json.as_str())),
        _ => Ok(()),
    };
    checked.map_err(|cause| WriteError::Unwritable { node: change.subject().clone(), cause })
}

pub(super) fn check_record(record: &NodeRecord) -> Result<(), WriteError> {
    let targets = record.links.iter().flatten().chain(record.unresolved.iter().map(|(_, code)| code));
    (targets.chain([&record.code]).try_for_each(check_code))
        .and_then(|()| record.fields.iter().try_for_each(|(key, value)| check_field(&key, value)))
        .map_err(|cause| WriteError::Unwritable { node: record.code.clone(), cause })
}

fn check_code(code: &Code) -> Result<(), &'static str> {
    if code.is_empty() { Err("a code is empty") } else { Ok(()) }
}

fn check_field(key: &str, value: &str) -> Result<(), &'static str> {
    if key == UNRESOLVED || Side::parse(key).is_some() {
        Err("one of its fields has a name that the file keeps for links")
    } else if value.starts_with(['{', '[']) && Scanner::new(value, 0, FIELD_DEPTH).value().is_err() {
        Err("one of its fields is nested too deeply")
    } else {
        Ok(())
    }
}
