//! Writing a world that has no file yet.

use super::{
    FORMAT_VERSION, bends,
    habit::Habit,
    into_text,
    layout::Grid,
    print::{Entry, Value, present},
    read::{BRIDGES, PROJECTION, WAIVERS},
    shape::Shape,
    write_node::check_record,
};
use crate::{Cell, Code, NodeRecord, Rules, World, formats::WriteError, limits};

/// The text of a new file that holds `world`, with one line for each node and cell.
///
/// # Errors
/// If a code is empty, a field is named like a link, or the file would be too large to read.
pub fn create(world: &World) -> Result<String, WriteError> {
    let records: Vec<NodeRecord> = world.nodes().map(|(id, _)| world.record(id)).collect();
    records.iter().try_for_each(check_record)?;
    let habit = Habit::under(&Shape::INDENTED);

    let nodes = records.iter().map(|record| (record.code.as_str().into(), Value::Node(record)));
    let placed = records.iter().filter_map(|record| Some((&record.code, record.cell?, record.level)));
    let strays = world.stray_cells().iter().map(|(code, cell)| (code, *cell, 0));
    let pins = records.iter().filter_map(|record| Some((&record.code, record.pin?, 0)));
    let bends = records
        .iter()
        .filter_map(|record| Some((record.code.as_str().into(), bends::entry(&habit, &record.bends)?)));
    let quests = world.quests().iter().map(|quest| (quest.id.as_str().into(), raw(quest.fields.to_string())));
    let sections = [
        ("formatVersion", Some(Value::Whole(FORMAT_VERSION))),
        ("hub", world.settings().hub.as_ref().map(|hub| Value::Code(hub))),
        ("rules", Some(rules(&habit, world.rules()))),
        (PROJECTION, world.settings().projection.as_ref().map(|json| raw(json.to_string()))),
        ("nodes", Some(Value::Table(nodes.collect()))),
        (Grid::Coords.key(), table(placed.chain(strays).map(cell))),
        (Grid::Pins.key(), table(pins.map(cell))),
        (Grid::Bends.key(), table(bends)),
        ("quests", table(quests)),
        (WAIVERS, habit.waivers(&world.settings().waivers)),
        (BRIDGES, habit.bridges(&world.settings().bridges)),
    ];

    let mut text = Vec::new();
    habit.print_object(&mut text, &Shape::INDENTED, present(sections));
    text.push(b'\n');
    if text.len() > limits::MAX_FILE_BYTES { Err(WriteError::TooLarge) } else { Ok(into_text(text)) }
}

fn rules(habit: &Habit<'_>, rules: &Rules) -> Value<'static> {
    let members = super::write_setup::members(rules).map(|(key, json)| (key, json.map(raw)));
    let mut text = Vec::new();
    habit.print_object(&mut text, &habit.node, present(members));
    raw(into_text(text))
}

fn raw(json: String) -> Value<'static> {
    Value::Raw(json.into())
}

fn cell((code, cell, level): (&Code, Cell, i32)) -> Entry<'_> {
    (code.as_str().into(), Value::Cell(cell, level))
}

fn table<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Option<Value<'a>> {
    Some(entries.collect::<Vec<_>>()).filter(|entries| !entries.is_empty()).map(Value::Table)
}
