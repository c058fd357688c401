//! Writing a change of the settings.

use std::collections::BTreeMap;

use super::{
    into_text,
    layout::{Object, slice},
    print::Value,
    read::{BRIDGES, PROJECTION, WAIVERS},
    read_settings,
    revise::{Editor, Revision},
    scan::Scanner,
};
use crate::{BridgeChoice, Direction, OneWayRule, Rules, Setup, formats::WriteError};

pub(super) fn setup<'a>(
    editor: &mut Editor<'a>,
    (root, of_root): (&Object, &mut Revision<'a>),
    from: &Setup,
    to: &'a Setup,
) -> Result<(), WriteError> {
    if from.hub != to.hub {
        editor.set((root, of_root), |name| name == "hub", "hub", to.hub.as_ref().map(|hub| Value::Code(hub)));
    }
    if from.rules != to.rules {
        rules(editor, (root, of_root), &from.rules, &to.rules)?;
    }
    if from.projection != to.projection {
        let value = to.projection.as_ref().map(|json| Value::Raw(json.as_str().into()));
        editor.set((root, of_root), |name| name == PROJECTION, PROJECTION, value);
    }
    if from.waivers != to.waivers {
        if let Some(waiver) =
            to.waivers.iter().find(|waiver| waiver.node.is_empty() || waiver.reason.is_empty())
        {
            let cause = "a waiver needs a node and a reason";
            return Err(WriteError::Unwritable { node: waiver.node.clone(), cause });
        }
        editor.set((root, of_root), |name| name == WAIVERS, WAIVERS, editor.habit.waivers(&to.waivers));
    }
    if from.bridges != to.bridges {
        leave_alone::<Vec<BridgeChoice>>(editor.text, root, BRIDGES)?;
        editor.set((root, of_root), |name| name == BRIDGES, BRIDGES, editor.habit.bridges(&to.bridges));
    }
    Ok(())
}

/// Refuses to replace a member whose value is not of our type, and so is the game's.
fn leave_alone<Ours: serde::de::DeserializeOwned>(
    text: &str,
    object: &Object,
    key: &str,
) -> Result<(), WriteError> {
    let mut values = object.members.iter().filter(|member| member.name(text) == key);
    match values
        .any(|member| serde_json::from_str::<Option<Ours>>(slice(text, member.value.clone())).is_err())
    {
        true => Err(WriteError::Unwritable {
            node: key.into(),
            cause: "the world has a field of its own by this name",
        }),
        false => Ok(()),
    }
}

/// Writes only the rules that differ, so the game's own keys among them stay.
fn rules<'a>(
    editor: &mut Editor<'a>,
    (root, of_root): (&Object, &mut Revision<'a>),
    from: &Rules,
    to: &Rules,
) -> Result<(), WriteError> {
    let (text, habit) = (editor.text, editor.habit);
    let changed = members(from).into_iter().zip(members(to)).filter(|(old, new)| old != new);
    let changed: Vec<_> =
        changed.map(|(_, (key, json))| (key, json.map(|json| Value::Raw(json.into())))).collect();

    let mut alone = Vec::new();
    let present = changed.iter().filter_map(|(key, value)| Some(((*key).into(), value.clone()?)));
    habit.print_object(&mut alone, &habit.node, present);
    let alone = into_text(alone);
    if read_settings::rules(&mut Scanner::new(&alone, 0, 0)).is_err() {
        return Err(WriteError::Unwritable { node: "rules".into(), cause: "a number is out of range" });
    }

    let member = root.members.iter().find(|member| member.name(text) == "rules");
    let Some(object) = member.and_then(|member| member.object(text)) else {
        editor.set((root, of_root), |name| name == "rules", "rules", Some(Value::Raw(alone.into())));
        return Ok(());
    };
    if from.one_way != to.one_way {
        leave_alone::<OneWayRule>(text, &object, "oneWay")?;
    }
    if from.directions != to.directions {
        leave_alone::<BTreeMap<String, Direction>>(text, &object, "directions")?;
    }
    if from.zone_field != to.zone_field {
        leave_alone::<String>(text, &object, "zoneField")?;
    }
    let mut revision = Revision::default();
    for (key, value) in changed {
        editor.set((&object, &mut revision), |name| name == key, key, value);
    }
    editor.revise(&object, revision, &habit.node);
    Ok(())
}

pub(super) fn members(rules: &Rules) -> [(&'static str, Option<String>); 9] {
    [
        ("exits", serde_json::to_string(&rules.exits).ok()),
        ("maxGap", Some(rules.max_gap.to_string())),
        ("pinSlack", Some(rules.pin_slack.to_string())),
        ("size", rules.size.map(|size| size.to_string())),
        ("entries", serde_json::to_string(&rules.entries).ok().filter(|_| !rules.entries.is_empty())),
        ("portals", serde_json::to_string(&rules.portals).ok().filter(|_| !rules.portals.is_empty())),
        ("oneWay", serde_json::to_string(&rules.one_way).ok().filter(|_| !rules.one_way.is_default())),
        (
            "directions",
            serde_json::to_string(&rules.directions).ok().filter(|_| !rules.directions.is_empty()),
        ),
        ("zoneField", rules.zone_field.as_ref().and_then(|field| serde_json::to_string(field).ok())),
    ]
}
