//! From the tables to a world.

use rustc_hash::FxHashMap;

use super::{
    Script, UNRESOLVED, find,
    literal::{Kind, Member, Object, Value},
};
use crate::{
    Cell, Fields, Json, Quest, Side,
    formats::{Malformation, places::coordinate, sheet::Sheet, text::Read},
};

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<Script> {
    let text = sheet.text;
    let [nodes, coords, quests] = find::tables(sheet)?;
    let object = |table: Value| match table.kind {
        Kind::Object(object) => Ok(object),
        _ => Err(text.unexpected(table.span.start, "an object that has an entry for each code")),
    };
    let missing = || {
        text.malformed(
            text.all.find("NODE_MAP").unwrap_or(0),
            Malformation::Incomplete,
            "no code here gives NODE_MAP an object literal",
        )
    };
    let script = Script {
        nodes: object(nodes.ok_or_else(missing)?)?,
        coords: coords.map(object).transpose()?,
        quests,
    };
    for (code, member) in entries(sheet, &script.nodes, "NODE_MAP") {
        node(sheet, code, member)?;
    }
    for (code, member) in
        script.coords.as_ref().map(|coords| entries(sheet, coords, "NODE_COORDS")).unwrap_or_default()
    {
        place(sheet, code, &member.value)?;
    }
    let quests = match script.quests.as_ref().map(|table| &table.kind) {
        Some(Kind::Object(table)) => Vec::from_iter(
            entries(sheet, table, "the quests")
                .into_iter()
                .filter_map(|(id, member)| quest(Some(id), &member.value)),
        ),
        Some(Kind::List(items)) => items.iter().filter_map(|item| quest(None, item)).collect(),
        _ => Vec::new(),
    };
    sheet.builder.settings_mut().quests = quests;
    Ok(script)
}

/// The members as the game sees them: the last of each key, in the position of the first.
fn entries<'a>(sheet: &mut Sheet<'_>, object: &'a Object, owner: &str) -> Vec<(&'a str, &'a Member)> {
    let mut entries = Vec::<(&str, &Member)>::new();
    let mut positions = FxHashMap::default();
    for member in &object.members {
        let Some(key) = member.key.as_deref() else {
            sheet.warn(member.start, format_args!("this part of {owner} is code, and is not read"));
            continue;
        };
        let position = *positions.entry(key).or_insert(entries.len());
        match entries.get_mut(position) {
            None => entries.push((key, member)),
            Some((_, earlier)) => {
                let line = sheet.text.line(std::mem::replace(earlier, member).start);
                sheet.warn(
                    member.start,
                    format_args!("{key} is repeated in {owner}; this one wins over that on line {line}"),
                );
            }
        }
    }
    entries
}

fn node(sheet: &mut Sheet<'_>, code: &str, member: &Member) -> Read<()> {
    let mut room = sheet.room(code, member.start);
    let Some(object) = member.value.object().filter(|_| !code.is_empty()) else {
        sheet.warn(
            member.start,
            format_args!("the node {code:?} is no object literal with a code, and is left out"),
        );
        return Ok(());
    };
    for (key, Member { value, start, .. }) in entries(sheet, object, code) {
        let side = Side::parse(key).or_else(|| sheet.origin.directions.get(key)?.side());
        if matches!(value.kind, Kind::Code)
            && (side.is_some() || sheet.builder.settings_mut().rules.is_portal(key))
        {
            sheet.warn(*start, format_args!("the exit {key} of {code} is code, and is not read"));
        } else if let Some(side) = side {
            if let Some(target) = target(sheet, value)? {
                sheet.exit(&mut room, side.letter(), Some(&target), *start);
            }
        } else if let Some(waiting) = value.object().filter(|_| key == UNRESOLVED) {
            for side in Side::ALL {
                let target = waiting.get(side.letter()).map(|value| target(sheet, value)).transpose()?;
                room.record.unresolved.extend(target.flatten().map(|code| (side, code.into())));
            }
        } else {
            room.fields.extend(Json::parse(&value.json()).ok().map(|json| (key.into(), json)));
        }
    }
    sheet.add(room).map(drop)
}

fn target(sheet: &Sheet<'_>, value: &Value) -> Read<Option<String>> {
    match &value.kind {
        Kind::Nothing | Kind::Flag(false) => Ok(None),
        Kind::Text(code) => Ok(Some(code.clone()).filter(|code| !code.is_empty())),
        Kind::Number(number) => Ok(Some(number.to_string())),
        _ => Err(sheet.text.unexpected(value.span.start, "the code of a node, or null")),
    }
}

fn place(sheet: &mut Sheet<'_>, code: &str, value: &Value) -> Read<()> {
    let axis = |key| value.object().and_then(|cell| cell.get(key)).map(|value| &value.kind);
    let whole = |key| if let Some(Kind::Number(number)) = axis(key) { coordinate(*number) } else { None };
    match (whole("r").zip(whole("c")), &value.kind) {
        (Some((r, c)), _) => {
            sheet.builder.place(code, Cell::new(r, c));
            if let Some((id, level)) = sheet.builder.id(code).zip(whole("z")) {
                sheet.builder.set_level(id, level);
            }
        }
        (None, Kind::Nothing) => {}
        (None, Kind::Object(_) | Kind::Code) => {
            sheet.warn(
                value.span.start,
                format_args!("{code} has no whole numbers for r and c, and counts as unplaced"),
            );
        }
        (None, _) => return Err(sheet.text.unexpected(value.span.start, "a cell such as { r: 0, c: 0 }")),
    }
    Ok(())
}

/// In a list, a quest names itself.
fn quest(id: Option<&str>, value: &Value) -> Option<Quest> {
    let fields = Fields::parse(&value.json()).ok()?;
    let id = id.map(str::to_owned).or_else(|| fields.text("id").map(Into::into))?;
    Some(Quest::new(id, fields))
}
