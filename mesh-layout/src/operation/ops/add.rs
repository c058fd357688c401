//! `add`: a new place, and its links.

use mesh_core::{
    Cell, Code, Direction, Fields, Json, NodeId, NodeRecord, Side, World, Zone,
    edit::{self, EditError},
};

use crate::{
    operation::{
        InvalidRequest, Laying, NoRoom, PlanError,
        declared::Redraw,
        planner::{Planned, Planner},
        request::{Request, request, yes},
        site::Site,
    },
    repair::options::RepairOptions,
};

/// How many links away places may move to make room, before the whole map may.
const ROOM_RADIUS: u32 = 6;

request! {
    /// Adds a place, and routes its links.
    Add {
        /// Its code.
        #[serde(default)]
        node: Code,
    } => {
        /// The node to put it beside, linked both ways. Its terrain, act and zone are the defaults.
        from: Option<Code>,
        /// Its direction from that node: `N`, `E`, `S`, `W`, a diagonal, `up`, `down`, `in` or `out`.
        dir: Option<Direction>,
        /// Its fields. `N`, `E`, `S` and `W` among them are links, which go both ways.
        fields: Fields,
        /// Its cell. Without one it goes beside the target of its first link.
        cell: Option<Cell>,
        /// A node whose terrain, act and zone it takes, where its own fields do not give them.
        inherit_from: Option<Code>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
        /// Whether it takes the first free number of its zone as its code, whatever `node` says.
        numbered: bool,
        /// Whether its portals that have a direction, such as `U`, get their ways back.
        both_ways: bool,
        /// Whether other places move to make room for it. The solver then chooses its cell.
        make_room: bool,
    }
}

impl Request for Add {
    fn title(&self) -> String {
        format!("add {}", if self.numbered { "a room" } else { &self.node })
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        match (&self.from, self.dir) {
            (Some(from), Some(dir)) => return self.beside(from, dir).plan(planner),
            (None, None) => {}
            _ => return Err(InvalidRequest::FromNeedsDir.into()),
        }
        let (world, mut fields) = (planner.world, self.all_fields(planner.world)?);
        let zone = zone(world, &fields)?;
        let code = self.code(planner, zone.as_ref())?;
        if let Some(zone) =
            zone.filter(|_| world.is_filed() && fields.raw(world.rules().zone_field()).is_some())
        {
            edit::check_code(&zone, &code)?;
            fields = fields.with(world.rules().zone_field(), Some(&Json::from(&*zone.id)));
        }
        if self.make_room && !planner.is_declared() {
            return make_room(planner, &code, &fields);
        }
        planner.edit_and_redraw(|site| {
            match planner.is_declared() {
                true => add_declared(site, &code, &fields, self.cell)?,
                false => add(site.auto(self.auto_junction), &code, &fields, self.cell)?,
            }
            let id = site.draft.find(&code)?;
            for direction in Direction::all().filter(|direction| self.both_ways && direction.side().is_none())
            {
                if let Some(target) = site.draft.exit(id, direction).and_then(|code| site.draft.id(&code)) {
                    site.draft.connect_by(id, direction, target)?;
                }
            }
            // Its doors come last, since they are on both sides of exits.
            site.set_doors(id, &fields)?;
            Ok(Redraw { homeless: self.cell.is_none().then_some(code), ..Redraw::default() })
        })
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

    /// As [`Self::dig`], in any direction.
    pub fn toward(from: impl Into<Code>, direction: Direction, room: impl Into<Code>) -> Self {
        let from = from.into();
        Self::new(room)
            .field(direction.opposite().key(), from.as_str())
            .inherit_from(from)
            .both_ways(direction.side().is_none())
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

    /// The same request, with the link that `from` and `dir` stand for as its first field.
    fn beside(&self, from: &Code, dir: Direction) -> Self {
        let Self { fields: link, inherit_from, both_ways, .. } = Self::toward(from.clone(), dir, "");
        Self {
            from: None,
            dir: None,
            fields: self.fields.after(&link),
            inherit_from: self.inherit_from.clone().or(inherit_from),
            both_ways: self.both_ways || both_ways,
            ..self.clone()
        }
    }

    /// Its code, which must belong to a zone if the world's zones have ranges.
    fn code(&self, Planner { world, deleted, .. }: Planner, zone: Option<&Zone>) -> Result<Code, EditError> {
        if self.numbered {
            let name = || zone.map_or("the world", |zone| &zone.name).into();
            return world.free_code_but(zone, deleted).ok_or_else(|| EditError::ZoneFull(name()));
        }
        let zones = if world.is_filed() { world.zones() } else { Vec::new() };
        match zone.or(zones.first()).filter(|_| zones.iter().all(|zone| !zone.admits(&self.node))) {
            Some(zone) => edit::check_code(zone, &self.node).map(|()| self.node.clone()),
            None => Ok(self.node.clone()),
        }
    }

    /// Its own fields, and then those that it inherits.
    fn all_fields(&self, world: &World) -> Result<Fields, EditError> {
        let Some(parent) = &self.inherit_from else { return Ok(self.fields.clone()) };
        let parent = world[edit::find(world, parent)?].fields();
        let lacking = ["name", "act", world.rules().zone_field()]
            .into_iter()
            .filter(|key| self.fields.raw(key).is_none());
        Ok(lacking.fold(self.fields.clone(), |fields, key| fields.with(key, parent.get(key).as_ref())))
    }
}

/// The zone that a new node's fields name, or else that of the first room that it leads to.
fn zone(world: &World, fields: &Fields) -> Result<Option<Zone>, EditError> {
    if let Some(name) = fields.text(world.rules().zone_field()) {
        return edit::find_zone(world, &name)
            .map(Some)
            .or_else(|error| if world.is_filed() { Err(error) } else { Ok(None) });
    }
    let mut exits = fields.iter().filter(|(key, _)| world.rules().direction(key).is_some());
    let neighbour = exits.find_map(|(key, _)| world.id(&fields.text(&key)?));
    Ok(neighbour.or(world.hub()).and_then(|id| world.filed_zone(id)).cloned())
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
    if links.is_empty() && Direction::all().all(|direction| site.draft.exit(id, direction).is_none()) {
        site.report.set_unlinked(code);
    }
    Ok(())
}

/// Links a new node where it has no cell, and repairs around it, or else the whole map.
fn make_room(planner: Planner, code: &Code, fields: &Fields) -> Planned {
    let mut site = Site::new(planner.world);
    let id = site.draft.add(NodeRecord::new(code.clone()))?;
    for (side, target) in site.set_fields(id, fields)? {
        target.map_or(Ok(()), |target| site.draft.connect(id, side, target))?;
    }
    let options = RepairOptions::new().bridge(false);
    planner.then(site, |planner| {
        planner.solve(&options.clone().only(code.clone(), ROOM_RADIUS)).or_else(|_| planner.solve(&options))
    })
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
    site.set_all_but_doors(id, fields)?;
    let draft = &mut site.draft;
    let level = Side::ALL.into_iter().find_map(|side| draft.target(id, side)).map_or(0, |to| draft.level(to));
    Ok(cell.map_or(Ok(()), |cell| draft.move_to_level(id, cell, level, false))?)
}
