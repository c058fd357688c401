//! Links and portals, seen alike.

use std::borrow::Cow;

use super::{Code, ExitRule, NodeId, Side, World, fields::as_text};

/// A link or a portal of a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exit {
    /// `N`, `E`, `S`, `W`, or the portal's [key](super::Portal::key), such as `U`.
    pub key: Code,
    /// The code that it names.
    pub code: Code,
    /// The node that has that code. There is none if the exit leaves the file.
    pub to: Option<NodeId>,
}

impl World {
    /// The side by which the target of a link leads back: the opposite one, or else one that answers no other.
    pub fn way_back(&self, from: NodeId, side: Side) -> Option<Side> {
        way_back(|id, side| self.get(id)?.target(side), from, side)
    }

    /// A node's level under declared rules. To the probe, every node is on level 0.
    pub(crate) fn level_in_play(&self, id: NodeId) -> i32 {
        if self.rules().exits == ExitRule::Declared { self[id].level() } else { 0 }
    }

    /// A node's links and then its portals, whether or not their targets are in this world.
    pub fn exits(&self, id: NodeId) -> impl Iterator<Item = Exit> + '_ {
        let links = Side::ALL.into_iter().filter_map(move |side| {
            let code = self.link_code(id, side)?.clone();
            Some(Exit { key: side.letter().into(), code, to: self[id].target(side) })
        });
        links.chain(self.portal_fields(id).map(|(_, exit)| exit))
    }

    /// Where a node's link or portal with this key leads.
    pub fn exit(&self, id: NodeId, key: &str) -> Option<Exit> {
        self.exits(id).filter(|exit| exit.key == key).last()
    }

    /// A node's portals, each with the field that holds it.
    pub(super) fn portal_fields(&self, id: NodeId) -> impl Iterator<Item = (Code, Exit)> + '_ {
        self.portal_candidates(id).filter_map(move |(field, spelled, code)| {
            let exit = Exit {
                key: spelled.unwrap_or(&field).into(),
                to: self.id(&code),
                code: code.as_ref().into(),
            };
            // A field such as `up` may also be the game's own, so it must name a node.
            let counts = spelled.is_none_or(|key| exit.to.is_some() && self[id].fields().raw(key).is_none());
            counts.then(|| (field.as_ref().into(), exit))
        })
    }

    /// The fields that may be portals, each with the key of the direction that it spells out, and its text.
    pub(super) fn portal_candidates(
        &self,
        id: NodeId,
    ) -> impl Iterator<Item = (Cow<'_, str>, Option<&'static str>, Cow<'_, str>)> {
        let node = self.get(id).filter(|node| node.rare.as_ref().is_none_or(|rare| !rare.lacks_portals));
        let fields = node.into_iter().flat_map(|node| node.fields().iter());
        fields.filter_map(move |(field, value)| {
            let spelled = match self.rules().is_portal(&field) {
                true => None,
                false => {
                    Some(self.rules().direction(&field).filter(|direction| direction.side().is_none())?.key())
                }
            };
            Some((field, spelled, as_text(value).filter(|code| !code.is_empty())?))
        })
    }
}

/// [`World::way_back`], for any source of links.
pub(crate) fn way_back(
    target: impl Fn(NodeId, Side) -> Option<NodeId>,
    from: NodeId,
    side: Side,
) -> Option<Side> {
    let to = target(from, side)?;
    [2, 1, 3, 0].map(|turns| side.turned(turns)).into_iter().find(|back| {
        target(to, *back) == Some(from)
            && (*back == side.opposite() || target(from, back.opposite()) != Some(to))
    })
}
