//! Exits in any direction, and their doors.

use super::{Draft, EditError};
use crate::{
    Code, Direction, Door, ExitRule, Json, NodeId,
    model::{DETAILS, as_text, detail_of},
};

impl Draft<'_> {
    /// The code that a node's exit in a direction names.
    pub fn exit(&self, id: NodeId, direction: Direction) -> Option<Code> {
        match direction.side() {
            Some(side) => self.link(id, side).cloned(),
            None => self
                .fields(id)
                .text(&self.portal_field(id, direction))
                .filter(|code| !code.is_empty())
                .map(|code| code.as_ref().into()),
        }
    }

    /// Sets or clears one exit, and nothing on the other node.
    pub fn set_exit(&mut self, id: NodeId, direction: Direction, target: Option<NodeId>) {
        if let Some(side) = direction.side() {
            return self.set_link(id, side, target);
        }
        let field = self.portal_field(id, direction);
        let first = || {
            self.world
                .portals()
                .first()
                .and_then(|portal| self.world[portal.from].fields().raw(&portal.field))
        };
        let is_bare = self.fields(id).raw(&field).or_else(first).is_some_and(|raw| !raw.starts_with('"'));
        let value = target.map(|target| Json::code(self.code(target), is_bare));
        self.edit(id, |record| record.fields = record.fields.with(&field, value.as_ref()));
    }

    /// Joins two nodes both ways, by a direction and its opposite.
    ///
    /// # Errors
    /// If they are one node, or either exit leads to a third.
    pub fn connect_by(&mut self, from: NodeId, direction: Direction, to: NodeId) -> Result<(), EditError> {
        if let Some(side) = direction.side() {
            return self.connect(from, side, to);
        }
        self.check_id(from.max(to))?;
        if from == to {
            return Err(EditError::SelfLink(self.code(from).clone()));
        }
        let ends = [(from, direction, to), (to, direction.opposite(), from)];
        for (id, direction, target) in ends {
            if let Some(occupant) = self.exit(id, direction).filter(|code| code != self.code(target)) {
                return Err(EditError::ExitTaken { node: self.code(id).clone(), direction, occupant });
            }
        }
        for (id, direction, target) in ends {
            self.set_exit(id, direction, Some(target));
            self.adopt(id);
        }
        Ok(())
    }

    /// Cuts an exit and its way back.
    ///
    /// # Errors
    /// If there is no such exit.
    pub fn disconnect_by(&mut self, id: NodeId, direction: Direction) -> Result<(), EditError> {
        if let Some(side) = direction.side() {
            return self.disconnect(id, side);
        }
        self.check_exit(id, direction)?;
        if let Some(other) = self.answering(id, direction) {
            self.set_exit(other, direction.opposite(), None);
        }
        self.set_exit(id, direction, None);
        Ok(())
    }

    /// Gives an exit another direction, with its door and its description.
    pub(crate) fn turn_details(&mut self, id: NodeId, from: Direction, to: Direction) {
        for detail in DETAILS {
            let (old, new) = (format!("{from}.{detail}"), format!("{to}.{detail}"));
            if let Some(value) = self.fields(id).get(&old) {
                self.edit(id, |record| {
                    record.fields = record.fields.with(&old, None).with(&new, Some(&value))
                });
            }
        }
    }

    /// Sets a field such as `east.door`, and says whether it was one.
    pub(super) fn set_detail(
        &mut self,
        id: NodeId,
        field: &str,
        value: Option<&Json>,
    ) -> Result<bool, EditError> {
        let named = detail_of(field).filter(|_| self.setup.rules.exits == ExitRule::Declared);
        let Some((direction, detail)) =
            named.and_then(|(exit, detail)| Some((self.setup.rules.direction(exit)?, detail)))
        else {
            return Ok(false);
        };
        let door = value.and_then(|value| Door::parse(&as_text(value.as_str())?));
        let (mut ends, mut values) = (vec![(id, direction)], vec![(detail, value.cloned())]);
        match (detail, value) {
            ("door", Some(value)) if door.is_none() => return Err(EditError::UnknownDoor(value.to_string())),
            ("door", _) if door != Some(Door::Locked) => values.push(("key", None)),
            ("key", Some(key))
                if self.is_mud() && as_text(key.as_str()).is_none_or(|key| key.parse::<u32>().is_err()) =>
            {
                return Err(EditError::Invalid(format!("a key is the number of an object, not {key}")));
            }
            ("key", Some(_)) => values.push(("door", Some(Door::Locked.name().into()))),
            _ => {}
        }
        if detail != "text" {
            value.map_or(Ok(()), |_| self.check_exit(id, direction))?;
            ends.extend(self.answering(id, direction).map(|other| (other, direction.opposite())));
        }
        for (id, direction) in ends {
            for (detail, value) in &values {
                self.edit(id, |record| {
                    record.fields = record.fields.with(&format!("{direction}.{detail}"), value.as_ref())
                });
            }
        }
        Ok(true)
    }

    /// The field to set for one that is asked for. A portal has one field, however its direction is spelled.
    pub(super) fn spelled(&self, id: NodeId, field: &str, value: Option<&Json>) -> String {
        let is_exit = match value {
            Some(value) => as_text(value.as_str()).is_some_and(|code| self.id(&code).is_some()),
            None => self.fields(id).raw(field).is_none(),
        };
        let rules = &self.setup.rules;
        let direction =
            rules.direction(field).filter(|_| is_exit && !rules.portals.iter().any(|own| own == field));
        let habit = direction.and_then(|direction| self.portal_habit(id, direction));
        // Only a world of our own format, or a script, keeps a spelling.
        let is_foreign = self.world.nodes().next().is_some_and(|(_, node)| node.source().is_some());
        habit
            .or(direction.filter(|_| is_foreign).map(|direction| direction.key().into()))
            .unwrap_or_else(|| field.into())
    }

    fn is_mud(&self) -> bool {
        self.world.zones.iter().any(|zone| zone.has_resets)
    }

    fn portal_field(&self, id: NodeId, direction: Direction) -> String {
        self.portal_habit(id, direction).unwrap_or_else(|| direction.key().into())
    }

    /// How this node spells a direction, or else the first node that has it.
    fn portal_habit(&self, id: NodeId, direction: Direction) -> Option<String> {
        if self.fields(id).raw(direction.key()).is_some() {
            return Some(direction.key().into());
        }
        let mut portals = self.world.portals_from(id).iter().chain(self.world.portals());
        portals.find(|portal| portal.key == direction.key()).map(|portal| portal.field.to_string())
    }

    /// The target of an exit, if that leads straight back.
    fn answering(&self, id: NodeId, direction: Direction) -> Option<NodeId> {
        let other = self.id(&self.exit(id, direction)?)?;
        (self.exit(other, direction.opposite())? == *self.code(id)).then_some(other)
    }

    fn check_exit(&self, id: NodeId, direction: Direction) -> Result<(), EditError> {
        self.check_id(id)?;
        self.exit(id, direction)
            .map(drop)
            .ok_or_else(|| EditError::NoExit { node: self.code(id).clone(), direction })
    }
}
