//! The mentions of a code that no other change reaches: the keys of a node and of its cells, and the quests.

use super::{JsonDocument, layout::slice, print::Value, revise::Editor};
use crate::{Code, Json, formats::WriteError, model::as_text};

pub(super) fn keys_and_quests(
    editor: &mut Editor<'_>,
    document: &JsonDocument<'_>,
    from: &Code,
    to: &Code,
) -> Result<(), WriteError> {
    let (text, layout, id) = (editor.text, &document.layout, document.world.id(from));
    if layout.tables.iter().any(|table| table.of_stray.contains_key(to)) {
        return Err(WriteError::Unwritable {
            node: to.clone(),
            cause: "the file has a pin or bends under this code",
        });
    }
    let cells = layout
        .tables
        .iter()
        .filter_map(|table| table.object.as_ref()?.members.get(table.position(id, from)?));
    for member in cells.chain(id.map(|id| &layout.nodes.members[id.index()])) {
        editor
            .patch
            .replace(member.key.clone(), |out| out.extend(Json::from(to.as_str()).as_str().as_bytes()));
    }
    let quests = layout
        .root
        .members
        .iter()
        .find(|member| member.name(text) == "quests")
        .and_then(|member| member.object(text));
    for quest in quests.iter().flat_map(|quests| &quests.members).filter_map(|quest| quest.object(text)) {
        for field in quest.members.iter().filter(|field| field.name(text).ends_with("Node")) {
            let raw = slice(text, field.value.clone());
            if as_text(raw).is_some_and(|code| *from == &*code) {
                editor.replace(field, Value::Raw(Json::code(to, !raw.starts_with('"')).to_string().into()));
            }
        }
    }
    Ok(())
}
