//! Adding and deleting a place, and setting fields, where some of the fields may be links.

use mesh_core::{Cell, Code, Fields, NodeId, NodeRecord, Side, edit::EditError, limits::MAX_FIELDS_PER_EDIT};

use super::Site;
use crate::operation::OperationError;

impl Site<'_> {
    /// Sets the fields that are no links, and returns the links. `null` removes either.
    fn set_fields(
        &mut self,
        id: NodeId,
        fields: &Fields,
    ) -> Result<Vec<(Side, Option<NodeId>)>, OperationError> {
        if fields.iter().nth(MAX_FIELDS_PER_EDIT).is_some() {
            return Err(OperationError::invalid(format!(
                "one edit can set at most {MAX_FIELDS_PER_EDIT} fields"
            )));
        }
        let mut links: Vec<(Side, Option<NodeId>)> = Vec::new();
        for (key, raw) in fields.iter() {
            let Some(side) = Side::parse(&key) else {
                self.draft.set_field(id, &key, fields.get(&key).filter(|_| raw != "null").as_ref())?;
                continue;
            };
            let target = match fields.text(&key) {
                Some(code) if !code.is_empty() => Some(self.draft.find(&code)?),
                None if raw != "null" => {
                    return Err(OperationError::invalid(format!("the link {key} must be a code, not {raw}")));
                }
                _ => None,
            };
            if links.iter().any(|(other, _)| *other == side) {
                return Err(OperationError::invalid(format!("the {} side is given twice", side.word())));
            }
            links.push((side, target));
        }
        Ok(links)
    }

    pub fn set(&mut self, id: NodeId, fields: &Fields) -> Result<(), OperationError> {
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

    pub fn delete(&mut self, id: NodeId) -> Result<(), OperationError> {
        self.draft.delete(id)?;
        let code = self.code(id);
        for quest in self.draft.world().quests().iter().filter(|quest| quest.nodes().any(|node| node == code))
        {
            self.note(format!("The quest {} still names {code}.", quest.id));
        }
        Ok(())
    }

    pub fn add(&mut self, code: &Code, fields: &Fields, cell: Option<Cell>) -> Result<(), OperationError> {
        let id = self.draft.add(NodeRecord::new(code.clone()))?;
        let links =
            self.set_fields(id, fields)?.into_iter().filter_map(|(side, target)| Some((side, target?)));
        let links: Vec<(Side, NodeId)> = links.collect();
        let mut rest = &links[..];
        if let Some(cell) = cell {
            self.draft.move_to(id, cell, false)?;
            self.check_view(id, cell, &links)?;
        } else if let Some((&(side, host), others)) = links.split_first() {
            self.draft.placed(host)?;
            self.draft.check_side(host, side.opposite(), Some(id))?;
            self.draft.edit(host, |record| record.unresolved.retain(|(kept, _)| *kept != side.opposite()));
            self.branch_off(host, side.opposite(), id)
                .ok_or_else(|| self.blocked(host, side.opposite(), code))?;
            self.draft.adopt(host);
            rest = others;
        }
        rest.iter().try_for_each(|(side, target)| self.route(id, *side, *target))?;
        if links.is_empty() {
            self.note(format!(
                "Nothing is linked to {code} yet. `place` or `connect` joins it to the world."
            ));
        }
        Ok(())
    }

    /// Refuses a cell from which a new node would see any but those that it is to be linked with.
    fn check_view(&self, id: NodeId, cell: Cell, links: &[(Side, NodeId)]) -> Result<(), OperationError> {
        if !self.draft.in_bounds(cell) {
            return Err(EditError::Invalid(format!("{cell} is beyond rules.size")).into());
        }
        for (side, seen) in
            Side::ALL.into_iter().filter_map(|side| Some((side, self.draft.probe(cell, side)?)))
        {
            if !links.contains(&(side, seen)) {
                let (code, other, way) = (self.code(id), self.code(seen), side.word());
                let cause = format!(
                    "from {cell} a step {way} finds {other}; link {code} {way} to it, or choose another cell"
                );
                return Err(self.no_room(&[seen], cause));
            }
            self.draft.check_side(seen, side.opposite(), Some(id))?;
        }
        Ok(())
    }
}
