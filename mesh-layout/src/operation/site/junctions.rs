//! Single junctions: at a dead end, within a link, and by the auto-junction rule.

use mesh_core::{Fields, NodeId, NodeRecord, Side};

use super::Site;

impl Site<'_> {
    /// A generated junction with no cell and no link.
    pub fn new_junction(&mut self, fields: &Fields) -> Option<NodeId> {
        let mut record = NodeRecord::new(self.next_code());
        record.fields = fields.clone();
        self.draft.add(record).ok()
    }

    /// Puts a junction within the link on a side, as near to the node as there is room. A broken link stays
    /// broken beyond it.
    pub fn split(&mut self, id: NodeId, side: Side) -> Option<NodeId> {
        let (start, code) =
            (self.draft.cell(id).filter(|_| self.is_alone(id))?, self.draft.link(id, side)?.clone());
        let (target, mutual) = (self.draft.target(id, side), self.both_ways(id, side).is_some());
        if !mutual && self.draft.probe(start, side).is_some() || target == Some(id) {
            return None;
        }
        let back = target.zip(self.draft.way_back(id, side));
        let back = back.filter(|(target, back)| mutual || self.draft.walks_to(*target, *back).is_none());
        let [fields, _] = self.signposts([id, target.unwrap_or(id)], None);
        self.attempt(|site| {
            let junction = site.new_junction(&fields)?;
            site.draft.edit(junction, |record| record.links[side as usize] = Some(code));
            back.inspect(|(target, back)| site.draft.set_link(*target, *back, Some(junction)));
            site.sprout(id, side, junction).map(|()| junction)
        })
    }

    /// Whether a new link on this node falls under the auto-junction rule.
    pub fn is_last_side(&self, id: NodeId) -> bool {
        self.auto_junction && self.draft.degree(id) == 3
    }

    /// The auto-junction rule, for the new link on this side: its first node is a junction that stays.
    pub fn cushion(&mut self, id: NodeId, side: Side) {
        let is_new = |next: &NodeId| next.index() >= self.draft.world().len() && self.is_junction(*next);
        match self.draft.target(id, side).filter(is_new).or_else(|| self.split(id, side)) {
            Some(junction) => {
                let may_be_listed = !self.draft.fields(junction).flag("generated");
                self.draft.adopt(junction);
                let code = self.code(junction);
                let ends = (self.code(id), side);
                if let Some(road) =
                    self.report.roads.last_mut().filter(|road| !road.junctions.contains(&code))
                {
                    if (road.from.clone(), road.side) == ends {
                        road.junctions.insert(0, code.clone());
                    } else if (road.to.clone(), road.arrival) == ends {
                        road.junctions.push(code.clone());
                    }
                }
                let listed = &mut self.report.auto_junctions;
                if let Some(at) =
                    may_be_listed.then(|| listed.iter().rposition(|other| *other == code)).flatten()
                {
                    listed.remove(at);
                }
                self.report.auto_junctions.push(code);
            }
            None => self.note(format!(
                "There is no room for a junction to the {} of {}, so the link takes its last side.",
                side.word(),
                self.code(id)
            )),
        }
    }
}
