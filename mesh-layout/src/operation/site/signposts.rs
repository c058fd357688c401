//! What the junctions of an operation say, in the solver's words.

use mesh_core::{Fields, Json, NodeId, Side, traverse};

use super::Site;
use crate::repair::p7_emit::{Signpost, nearest_two};

impl Site<'_> {
    /// The fields of a junction between two nodes: for the half nearer to the first, and for the other.
    pub fn signposts(&self, ends: [NodeId; 2], name: Option<&str>) -> [Fields; 2] {
        let inherited = || {
            ends.iter()
                .filter(|end| self.is_junction(**end))
                .find_map(|end| self.draft.fields(*end).get("road"))
        };
        let road = name.map(Json::from).or_else(inherited);
        let first = self.place_near(ends[0], None);
        let places = [first, self.place_near(ends[1], (ends[0] != ends[1]).then_some(first))];
        // The label names the ends in the order of their ids, which here are their positions.
        let [a, b] = [0, usize::from(places[1] != first)].map(|position| (NodeId::new(position), 0));
        let place = |id: NodeId| (self.draft.code(places[id.index()]), self.draft.fields(places[id.index()]));
        [[a, b], [b, a]].map(|ends| Signpost::new(ends, false).fields(place, road.as_ref()))
    }

    fn place_near(&self, id: NodeId, other_than: Option<NodeId>) -> NodeId {
        let mut nodes = self.around(id, false).map(|(id, _)| id);
        nodes
            .find(|near| !self.is_junction(*near) && (Some(*near) != other_than || *near == id))
            .unwrap_or(id)
    }

    /// Writes the steps and the sea on the signposts of each road that has a new junction. Those are known only
    /// once all roads are laid.
    pub(super) fn finish_signposts(&mut self) {
        let (draft, old) = (&self.draft, self.draft.world().len());
        let neighbours = |id| Side::ALL.into_iter().filter_map(move |side| draft.target(id, side));
        let onward = |id| neighbours(id).filter(|next| self.is_junction(*next));
        let new = draft.new_ids().filter(|id| self.is_junction(*id));
        let junctions = Vec::from_iter(traverse::breadth_first(new, onward));
        let gates = junctions.iter().flat_map(|id| neighbours(*id).map(move |next| (*id, next)));
        let nearest = nearest_two(gates.filter(|(_, next)| !self.is_junction(*next)), onward);

        let corrected = |&id: &NodeId| {
            let fields =
                Some(draft.fields(id)).filter(|fields| id.index() >= old || fields.flag("generated"))?;
            let at_sea = self.sea().zip(draft.cell(id)).is_some_and(|(sea, cell)| sea.covers(cell));
            let signpost = Signpost::new(*nearest.get(&id)?, at_sea);
            let right = signpost.fields(|id| (draft.code(id), draft.fields(id)), fields.get("road").as_ref());
            let corrections = Some(signpost.corrections(fields, &right)).filter(|all| !all.is_empty())?;
            Some((
                id,
                corrections
                    .iter()
                    .fold(fields.clone(), |fields, (key, value)| fields.with(key, value.as_ref())),
            ))
        };
        for (id, fields) in Vec::from_iter(junctions.iter().filter_map(corrected)) {
            self.draft.edit(id, |record| record.fields = fields);
        }
    }
}
