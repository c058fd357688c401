//! Setting fields, some of which may be links.

use mesh_core::{ExitRule, Fields, NodeId, Side, limits::MAX_FIELDS_PER_EDIT};

use super::Site;
use crate::operation::{InvalidRequest, PlanError};

impl Site<'_> {
    /// Sets the fields that are no links or doors, and returns the links. `null` removes either.
    pub fn set_fields(
        &mut self,
        id: NodeId,
        fields: &Fields,
    ) -> Result<Vec<(Side, Option<NodeId>)>, PlanError> {
        if fields.iter().nth(MAX_FIELDS_PER_EDIT).is_some() {
            return Err(InvalidRequest::TooManyFields.into());
        }
        let mut links: Vec<(Side, Option<NodeId>)> = Vec::new();
        for (key, raw) in fields.iter() {
            let Some(side) = self.draft.world().rules().side(&key) else {
                if !self.is_door(&key) {
                    self.draft.set_field(id, &key, fields.get(&key).filter(|_| raw != "null").as_ref())?;
                }
                continue;
            };
            let target = match fields.text(&key) {
                Some(code) if !code.is_empty() => Some(self.draft.find(&code)?),
                None if raw != "null" => {
                    return Err(InvalidRequest::LinkIsNoCode { key: key.into(), value: raw.into() }.into());
                }
                _ => None,
            };
            if links.iter().any(|(other, _)| *other == side) {
                return Err(InvalidRequest::SideRepeated(side).into());
            }
            links.push((side, target));
        }
        Ok(links)
    }

    pub fn set(&mut self, id: NodeId, fields: &Fields) -> Result<(), PlanError> {
        self.set_all_but_doors(id, fields).and_then(|()| self.set_doors(id, fields))
    }

    /// Sets the fields such as `E.door` and `E.key`, which need their exits to be there.
    pub fn set_doors(&mut self, id: NodeId, fields: &Fields) -> Result<(), PlanError> {
        let world = self.draft.world();
        for (key, raw) in Vec::from_iter(fields.iter().filter(|(key, _)| self.is_door(key))) {
            self.draft.set_field(id, &key, fields.get(&key).filter(|_| raw != "null").as_ref())?;
            let note = "The server shuts and locks a door only by a reset, which is not written: add a D line for each side.";
            let has_resets =
                world.hub().and_then(|hub| world.filed_zone(hub)).is_some_and(|zone| zone.has_resets);
            if has_resets && raw != "null" && self.report.notes.iter().all(|other| other != note) {
                self.note(note.into());
            }
        }
        Ok(())
    }

    fn is_door(&self, key: &str) -> bool {
        self.draft.world().rules().exits == ExitRule::Declared
            && (key.ends_with(".door") || key.ends_with(".key"))
    }

    pub fn set_all_but_doors(&mut self, id: NodeId, fields: &Fields) -> Result<(), PlanError> {
        let links = self.set_fields(id, fields)?;
        self.draft.adopt(id);
        if let Some(generated) = fields.get("generated").filter(|_| fields.flag("generated")) {
            self.draft.set_field(id, "generated", Some(&generated))?;
        }
        for (side, target) in links {
            let had_link = self.draft.claim(id, side).is_some();
            if had_link && (target.is_none() || self.draft.target(id, side) != target) {
                // The new target may be a junction of the road that is cut.
                target.inspect(|target| self.draft.adopt(*target));
                self.draft.disconnect(id, side)?;
            }
            match target {
                Some(target) if !self.draft.exists(target) => _ = self.draft.find(&self.code(target))?,
                Some(target) if had_link => self.draft.connect(id, side, target)?,
                Some(target) => self.connect(id, side, target)?,
                None => {}
            }
        }
        Ok(())
    }
}
