//! `add`: a new place, and its links.

use mesh_core::{
    Cell, Code, Fields, Json, NodeId, NodeRecord, Side, World,
    edit::{self, EditError},
};

use crate::operation::{
    InvalidRequest, Laying, NoRoom, PlanError,
    declared::Redraw,
    planner::{Planned, Planner},
    request::{Request, request, yes},
    site::Site,
};

request! {
    /// Adds a place, and routes its links.
    Add {
        /// Its code.
        node: Code,
    } => {
        /// Its fields. `N`, `E`, `S` and `W` among them are links, which go both ways.
        fields: Fields,
        /// Its cell. Without one it goes beside the target of its first link.
        cell: Option<Cell>,
        /// A node whose terrain and act it takes, where its own fields do not give them.
        inherit_from: Option<Code>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}

impl Request for Add {
    fn title(&self) -> String {
        format!("add {}", self.node)
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let fields = self.all_fields(planner.world)?;
        if planner.is_declared() {
            return planner.edit_and_redraw(|site| {
                add_declared(site, &self.node, &fields, self.cell)?;
                Ok(Redraw { homeless: self.cell.is_none().then(|| self.node.clone()), ..Redraw::default() })
            });
        }
        planner.edit(|site| add(site.auto(self.auto_junction), &self.node, &fields, self.cell))
    }
}

impl Add {
    /// A room on one side of `from`, linked both ways, with its terrain and act.
    ///
    /// The link is the first of its fields, so add others with [`Self::field`]: [`Self::fields()`] replaces them all.
    pub fn dig(from: impl Into<Code>, side: Side, room: impl Into<Code>) -> Self {
        let from = from.into();
        Self::new(room).field(side.opposite().letter(), from.as_str()).inherit_from(from)
    }

    /// Sets one field.
    #[must_use]
    pub fn field(self, key: &str, value: impl Into<Json>) -> Self {
        Self { fields: self.fields.with(key, Some(&value.into())), ..self }
    }

    /// Sets its title.
    #[must_use]
    pub fn label(self, label: &str) -> Self {
        self.field("label", label)
    }

    /// Its own fields, and then those that it inherits.
    fn all_fields(&self, world: &World) -> Result<Fields, EditError> {
        let Some(parent) = &self.inherit_from else { return Ok(self.fields.clone()) };
        let parent = world[edit::find(world, parent)?].fields();
        let lacking = ["name", "act"].into_iter().filter(|key| self.fields.raw(key).is_none());
        Ok(lacking.fold(self.fields.clone(), |fields, key| fields.with(key, parent.get(key).as_ref())))
    }
}

fn add(site: &mut Site, code: &Code, fields: &Fields, cell: Option<Cell>) -> Result<(), PlanError> {
    let id = site.draft.add(NodeRecord::new(code.clone()))?;
    let links = site.set_fields(id, fields)?.into_iter().filter_map(|(side, target)| Some((side, target?)));
    let links: Vec<(Side, NodeId)> = links.collect();
    let mut rest = &links[..];
    if let Some(cell) = cell {
        site.draft.move_to(id, cell, false)?;
        check_view(site, id, cell, &links)?;
    } else if let Some((&(side, host), others)) = links.split_first() {
        site.draft.placed(host)?;
        site.draft.check_side(host, side.opposite(), Some(id))?;
        site.draft.edit(host, |record| record.unresolved.retain(|(kept, _)| *kept != side.opposite()));
        site.branch_off(host, side.opposite(), id)
            .ok_or_else(|| site.blocked(host, side.opposite(), Laying::Place(code.clone())))?;
        site.draft.adopt(host);
        rest = others;
    }
    rest.iter().try_for_each(|(side, target)| site.route(id, *side, *target))?;
    if links.is_empty() {
        site.note(format!("Nothing is linked to {code} yet."));
        site.report.unlinked = Some(code.clone());
    }
    Ok(())
}

/// Refuses a cell from which a new node would see any but those that it is to be linked with.
fn check_view(site: &Site, id: NodeId, cell: Cell, links: &[(Side, NodeId)]) -> Result<(), PlanError> {
    if !site.draft.in_bounds(cell) {
        return Err(InvalidRequest::BeyondSize(cell).into());
    }
    for (side, seen) in Side::ALL.into_iter().filter_map(|side| Some((side, site.draft.probe(cell, side)?))) {
        if !links.contains(&(side, seen)) {
            return Err(NoRoom::InSight { node: site.code(id), cell, side, seen: site.code(seen) }.into());
        }
        site.draft.check_side(seen, side.opposite(), Some(id))?;
    }
    Ok(())
}

fn add_declared(site: &mut Site, code: &Code, fields: &Fields, cell: Option<Cell>) -> Result<(), PlanError> {
    let id = site.draft.add(NodeRecord::new(code.clone()))?;
    site.set(id, fields)?;
    let draft = &mut site.draft;
    let level = Side::ALL.into_iter().find_map(|side| draft.target(id, side)).map_or(0, |to| draft.level(to));
    Ok(cell.map_or(Ok(()), |cell| draft.move_to_level(id, cell, level, false))?)
}
