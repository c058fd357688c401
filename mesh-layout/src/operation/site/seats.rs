//! Finding a cell for one node.

use mesh_core::{Cell, NodeId, Side};

use super::{Site, roads::End};
use crate::{
    graph::Sides,
    grid::{Rect, Search, Vacancies, link_lengths},
};

/// How many cells that fit are tried with roads.
const SEATS: usize = 12;

/// How far from a point a cell is looked for.
const NEARBY: i32 = 31;

impl Site<'_> {
    /// Puts a node on a cell, if it fits there.
    pub fn seat(&mut self, id: NodeId, cell: Cell) -> Option<()> {
        self.attempt(|site| {
            site.draft.edit(id, |record| record.cell = Some(cell));
            site.fits(id).then_some(())
        })
    }

    /// Puts a node that has no cell straight out from a side of its host, as near as it fits, and links them.
    pub fn sprout(&mut self, host: NodeId, side: Side, id: NodeId) -> Option<()> {
        let start = self.draft.cell(host)?;
        self.attempt(|site| {
            site.draft.join(host, side, id);
            (1..=site.gap).find_map(|length| site.seat(id, start + side.offset(length)))
        })
    }

    /// The same with a junction between the two, which stays.
    pub fn sprout_by_junction(&mut self, host: NodeId, side: Side, id: NodeId) -> Option<NodeId> {
        let (start, [fields, _]) = (self.draft.cell(host)?, self.signposts([host, id], None));
        (1..=self.gap.min(8)).find_map(|length| {
            self.attempt(|site| {
                let junction = site.new_junction(&fields)?;
                site.draft.adopt(junction);
                site.draft.join(host, side, junction);
                site.seat(junction, start + side.offset(length))?;
                site.sprout(junction, side, id).map(|()| junction)
            })
        })
    }

    /// [`Self::sprout`] under the auto-junction rule.
    pub fn sprout_by_rule(&mut self, host: NodeId, side: Side, id: NodeId) -> Option<()> {
        let junction = self.is_last_side(host).then(|| self.sprout_by_junction(host, side, id)).flatten();
        match junction {
            Some(junction) => self.report.auto_junctions.push(self.code(junction)),
            None => self
                .new_link([host, id], |site| site.sprout(host, side, id).map(|()| [side, side.opposite()]))?,
        }
        Some(())
    }

    /// The same, or else on the nearest cell that a road from that side can reach.
    pub fn branch_off(&mut self, host: NodeId, side: Side, id: NodeId) -> Option<()> {
        self.sprout_by_rule(host, side, id).or_else(|| {
            let ends =
                [(host, side), (id, side.opposite())].map(|(id, side)| End { id, sides: Sides::only(side) });
            let signposts = self.signposts([host, id], None);
            let ahead = self.draft.cell(host)? + side.offset(self.gap);
            self.seats(id, ahead).into_iter().find_map(|cell| {
                self.attempt(|site| {
                    site.seat(id, cell)
                        .and_then(|()| site.new_link([host, id], |site| site.lay(ends, &signposts)))
                })
            })
        })
    }

    fn may_seat(&mut self, id: NodeId, cell: Cell) -> bool {
        self.draft.occupants(cell).next().is_none() && self.rehearse(|site| site.seat(id, cell)).is_some()
    }

    /// The nearest few cells where a node that has none fits.
    fn seats(&mut self, id: NodeId, near: Cell) -> Vec<Cell> {
        let search = Search::new(near, Rect::around(near, NEARBY));
        Vacancies::default().nearest(search, SEATS, |cell| self.may_seat(id, cell))
    }

    /// Takes a node off the grid, and returns the sides by which the player could leave it.
    pub fn lift(&mut self, id: NodeId) -> Sides {
        let sound = Side::ALL.into_iter().filter(|side| self.draft.walks_to(id, *side).is_some());
        let sound = sound.fold(Sides::NONE, |all, side| all | Sides::only(side));
        self.draft.edit(id, |record| record.cell = None);
        sound
    }

    /// Routes a node's links after it has moved, and counts those that stay broken. The `needed` must not.
    pub fn rewire(&mut self, id: NodeId, needed: Sides) -> Option<usize> {
        let mut broken = 0;
        for side in Side::ALL {
            let placed = self.draft.target(id, side).is_some_and(|target| self.draft.cell(target).is_some());
            if placed && self.mend(id, side, false).is_none() {
                broken += (!needed.has(side)).then_some(1)?;
            }
        }
        Some(broken)
    }

    /// Moves a node to where it fits, in line with its neighbours or else near a cell, and routes its links.
    pub fn reseat(&mut self, id: NodeId, near: Cell) -> Option<()> {
        // A one-way link to the node would break, and only the whole world knows of those.
        let cell = self.draft.cell(id);
        let is_led_to = |side: Side| {
            let seen = cell.and_then(|cell| self.draft.probe(cell, side));
            seen.is_some_and(|seen| {
                self.draft.target(seen, side.opposite()) == Some(id)
                    && self.draft.target(id, side) != Some(seen)
            })
        };
        if Side::ALL.into_iter().any(is_led_to) {
            return None;
        }
        self.attempt(|site| {
            let needed = site.lift(id);
            let neighbours =
                Side::ALL.map(|side| Some((side, site.draft.cell(site.draft.target(id, side)?)?)));
            let in_line = link_lengths(site.gap).take(4).flat_map(|length| {
                neighbours.into_iter().flatten().map(move |(side, cell)| cell - side.offset(length))
            });
            let settle = |site: &mut Self, cell| {
                let before = site.codes_taken;
                let broken = site.seat(id, cell).and_then(|()| site.rewire(id, needed))?;
                Some((broken, site.codes_taken - before))
            };
            let mut best = None;
            let in_line: Vec<Cell> = in_line.filter(|cell| site.may_seat(id, *cell)).collect();
            for cell in in_line.into_iter().chain(site.seats(id, near)).take(SEATS) {
                let Some(cost) = site.rehearse(|site| settle(site, cell)) else { continue };
                best = best.filter(|(least, _)| *least <= cost).or(Some((cost, cell)));
                if cost == (0, 0) {
                    break;
                }
            }
            settle(site, best?.1).map(drop)
        })
    }
}
