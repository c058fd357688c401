//! A node's fields, cell and pin, and deleting it.

use super::{Draft, EditError};
use crate::{Cell, ExitRule, Json, NodeId, Side, limits};

impl Draft<'_> {
    /// Makes a generated junction a place, as any edit by its author does.
    pub fn adopt(&mut self, id: NodeId) {
        if self.fields(id).flag("generated") {
            self.edit(id, |record| record.fields = record.fields.with("generated", None));
        }
    }

    /// Sets a field, or with `None` removes it. Under declared rules a door or its key, such as `E.door`, is set on
    /// both sides.
    ///
    /// # Errors
    /// If the key is one that the file keeps for links, a portal names no node, or a door is of no exit
    /// or in no known state.
    pub fn set_field(&mut self, id: NodeId, key: &str, value: Option<&Json>) -> Result<(), EditError> {
        self.check_id(id)?;
        if key.is_empty() || key == "unresolved" || self.setup.rules.side(key).is_some() {
            return Err(EditError::ReservedField(key.into()));
        }
        if self.set_detail(id, key, value)? {
            return Ok(());
        }
        let key = &self.spelled(id, key, value);
        let fields = self.fields(id).with(key, value);
        if let Some(code) =
            fields.text(key).filter(|code| self.setup.rules.is_portal(key) && !code.is_empty())
        {
            self.find(&code)?;
        }
        self.edit(id, |record| record.fields = fields);
        if key != "generated" {
            self.adopt(id);
        }
        Ok(())
    }

    /// Moves a node, and leaves its links as they are. With `swap`, a node in that cell takes its old one.
    ///
    /// # Errors
    /// If the cell is taken and there is no swap, or is past the limit on coordinates.
    pub fn move_to(&mut self, id: NodeId, cell: Cell, swap: bool) -> Result<(), EditError> {
        self.check_id(id)?;
        self.move_to_level(id, cell, self.level(id), swap)
    }

    /// As [`Self::move_to`], onto a level. Only declared rules let nodes on two levels share a cell.
    ///
    /// # Errors
    /// As [`Self::move_to`].
    pub fn move_to_level(&mut self, id: NodeId, cell: Cell, level: i32, swap: bool) -> Result<(), EditError> {
        self.check_id(id)?;
        check_cell(cell)?;
        if (self.cell(id), self.level(id)) == (Some(cell), level) {
            return Ok(());
        }
        let flat = self.world.rules().exits == ExitRule::Probe;
        // A new node is on no plane until it is in a zone.
        let is_apart =
            |other| id.index() < self.world.len() && self.world.plane(id) != self.world.plane(other);
        let is_there = |other| {
            self.cell(other) == Some(cell) && (flat || self.level(other) == level) && !is_apart(other)
        };
        let is_rival = |other: &NodeId| *other != id && is_there(*other);
        // One look at every node is quicker than sorting them.
        let occupant = match self.world.has_stops() {
            true => self.occupants(cell).find(is_rival),
            false => self.ids().find(is_rival),
        };
        match occupant {
            Some(other) if swap => {
                let from = (Some(self.placed(id)?), self.level(if flat { other } else { id }));
                self.edit(other, |record| (record.cell, record.level) = from);
                self.adopt(other);
            }
            Some(other) => return Err(EditError::CellTaken { cell, occupant: self.code(other).clone() }),
            None => {}
        }
        self.edit(id, |record| (record.cell, record.level) = (Some(cell), level));
        self.adopt(id);
        Ok(())
    }

    /// Pins a node to a cell, or with `None` to the one that it stands on.
    ///
    /// # Errors
    /// If there is no such cell, or it is past the limit on coordinates.
    pub fn pin(&mut self, id: NodeId, cell: Option<Cell>) -> Result<(), EditError> {
        self.check_id(id)?;
        let pin = cell.map_or_else(|| self.placed(id), Ok)?;
        check_cell(pin)?;
        self.edit(id, |record| record.pin = Some(pin));
        self.adopt(id);
        Ok(())
    }

    /// Removes a node's pin.
    ///
    /// # Errors
    /// If the id is no node.
    pub fn unpin(&mut self, id: NodeId) -> Result<(), EditError> {
        self.check_id(id)?;
        self.edit(id, |record| record.pin = None);
        Ok(())
    }

    /// Removes a node, every link and portal to it, and the roads that then lead nowhere.
    ///
    /// # Errors
    /// If it is the hub, or quests start there.
    pub fn delete(&mut self, id: NodeId) -> Result<(), EditError> {
        self.check_id(id)?;
        let (world, code) = (self.world, self.code(id).clone());
        let starting = world.quests().iter().filter(|quest| quest.start().as_ref() == Some(&code));
        let quests: Vec<String> = starting.map(|quest| quest.id.clone()).collect();
        if !quests.is_empty() {
            return Err(EditError::QuestsStartThere { node: code, quests });
        } else if world.hub() == Some(id) {
            return Err(EditError::IsHub(code));
        }
        for portal in world.portals().iter().filter(|portal| portal.to == id) {
            self.edit(portal.from, |record| record.fields = record.fields.with(&portal.field, None));
        }
        self.setup.rules.entries.retain(|entry| *entry != code);
        self.setup.bridges.retain_mut(|choice| {
            choice.near.take_if(|near| *near == code);
            choice.not.retain(|refused| *refused != code);
            choice.stray != code && (choice.near.is_some() || !choice.not.is_empty())
        });
        let mut loose_ends: Vec<NodeId> =
            Side::ALL.into_iter().filter_map(|side| self.target(id, side)).collect();
        loose_ends.extend(self.cut_links_to(&[id]));
        self.remove(id);
        self.clear_dead_ends(loose_ends);
        Ok(())
    }
}

fn check_cell(cell: Cell) -> Result<(), EditError> {
    let most = limits::MAX_COORDINATE.unsigned_abs();
    match cell.chebyshev(Cell::default()) > most {
        true => Err(EditError::CellOutOfRange(cell)),
        false => Ok(()),
    }
}
