//! Turning a plan's changes into a patch.

use rustc_hash::FxHashMap;

use super::{
    JsonDocument, bends,
    habit::Habit,
    layout::{Grid, Member, Table},
    print::Value,
    rename,
    revise::{Editor, Revision},
    shape::Shape,
    values::{LEVEL, axis_key},
    write_node, write_setup,
};
use crate::{
    Axis, Cell, Change, NodeId, World,
    edit::changes_in_order,
    formats::{Patch, WriteError},
};

pub(super) fn patch(document: &JsonDocument<'_>, changes: &[Change]) -> Result<Patch, WriteError> {
    let JsonDocument { text, world, layout } = document;
    let ids = world.fit(changes)?;
    changes.iter().try_for_each(write_node::check_change)?;
    let renamed = match changes {
        [Change::Rename { .. }] => Some(world.apply(changes)?),
        _ => None,
    };
    let mentions = renamed.as_ref().map(|renamed| changes_in_order(world, renamed));
    let ids =
        mentions.as_ref().map_or(ids, |all| all.iter().map(|change| world.id(change.node()?)).collect());
    let (asked, changes) = (changes, mentions.as_deref().unwrap_or(changes));
    let changes = || changes.iter().zip(ids.iter().copied());

    let habit = Habit::of(text, layout, world.rules());
    let mut editor = Editor { text, habit: &habit, patch: Patch::default() };
    if let [Change::Rename { node, to }] = asked {
        rename::keys_and_quests(&mut editor, document, node, to)?;
    }
    write_node::nodes(&mut editor, &layout.nodes, changes());

    let mut root = Revision::default();
    for (change, _) in changes() {
        if let Change::Setup { from, to } = change {
            write_setup::setup(&mut editor, (&layout.root, &mut root), from, to)?;
        }
    }
    for (grid, table) in Grid::ALL.into_iter().zip(&layout.tables) {
        let revision = match grid {
            Grid::Bends => bends::revise(&mut editor, world, table, changes()),
            _ => cells(&mut editor, world, (grid, table), changes()),
        };
        match &table.object {
            Some(object) => editor.revise(object, revision, &habit.table),
            None if revision.added.is_empty() => {}
            None => {
                let value = Value::Table(revision.added);
                editor.set((&layout.root, &mut root), |name| name == grid.key(), grid.key(), Some(value));
            }
        }
    }
    editor.revise(&layout.root, root, &Shape::INDENTED);
    editor.patch.finish(text.len())
}

/// Rewrites the cells that stay in a table, and lists those that leave and join it.
fn cells<'a>(
    editor: &mut Editor<'a>,
    world: &World,
    (grid, table): (Grid, &Table),
    changes: impl Iterator<Item = (&'a Change, Option<NodeId>)> + Clone,
) -> Revision<'a> {
    let members = table.object.as_ref().map_or(&[][..], |object| &object.members);
    let mut levels: FxHashMap<NodeId, i32> = (changes.clone())
        .filter_map(|(change, id)| match (change, grid) {
            (Change::Level { from, to, .. }, Grid::Coords) if from != to => Some((id?, *to)),
            _ => None,
        })
        .collect();
    let mut revision = Revision::default();
    let (mut moved, mut of_new_nodes) = (Vec::new(), Vec::new());
    for (change, id) in changes {
        let code = change.subject().as_str();
        let (from, to) = match (change, grid) {
            (Change::Move { from, to, .. }, Grid::Coords) | (Change::Pin { from, to, .. }, Grid::Pins) => {
                (*from, *to)
            }
            (Change::Remove(_), _) => (None, None),
            (Change::Add(record), _) => {
                let (cell, level) =
                    if grid == Grid::Coords { (record.cell, record.level) } else { (record.pin, 0) };
                of_new_nodes.extend(cell.map(|cell| (code.into(), Value::Cell(cell, level))));
                // A stray under the new node's code would become that node's.
                (None, None)
            }
            _ => continue,
        };
        let level = id.and_then(|id| levels.remove(&id));
        match (table.position(id, code), from, to) {
            (Some(position), Some(from), Some(to)) => moved.push((position, from, to, level)),
            // A cell that was null goes to the end, since the last node to arrive in a cell is its occupant.
            (position, ..) => {
                revision.removed.extend(position);
                revision.added.extend(to.map(|to| (code.into(), Value::Cell(to, level.unwrap_or(0)))));
            }
        }
    }
    moved.extend(levels.into_iter().filter_map(|(id, level)| {
        let cell = world[id].cell()?;
        Some((table.position(Some(id), "")?, cell, cell, Some(level)))
    }));
    revision.added.append(&mut of_new_nodes);
    // In file order, the text is read once from start to end.
    moved.sort_unstable_by_key(|(position, ..)| *position);
    for (position, from, to, level) in moved {
        move_cell(editor, &members[position], from, to, level);
    }
    revision
}

/// Replaces only the numbers that change, so the cell's other keys stay. `level` is given if it changes.
fn move_cell(editor: &mut Editor<'_>, member: &Member, from: Cell, to: Cell, level: Option<i32>) {
    let Some(object) = member.object(editor.text) else { return };
    let axes = Axis::ALL.into_iter().filter(|axis| from[*axis] != to[*axis]);
    let mut revision = Revision::default();
    for (key, number) in axes.map(|axis| (axis_key(axis), to[axis])).chain(level.map(|level| (LEVEL, level)))
    {
        editor.set((&object, &mut revision), |name| name == key, key, Some(Value::Whole(number)));
    }
    editor.revise(&object, revision, &editor.habit.cell);
}
