//! Moving a stray part as a whole to where one straight link can join it.

use mesh_core::{Cell, Side};

use super::{Assembly, Piece, reach::places};
use crate::graph::{Graph, Kind, Port, Spot, board::Board};

/// How many nodes around the wished-for one may be the host.
const HOSTS: usize = 200;

/// How many of the stray's free sides are tried towards each direction, outermost first.
const PORTS: usize = 6;

/// How many berths that fit are compared.
const CHOICES: usize = 12;

/// A way to join a stray: move it by `offset`, and link its port `own` to `host`.
#[derive(Clone, Copy, Debug)]
struct Berth {
    own: Port,
    host: Port,
    offset: Cell,
}

impl Assembly<'_> {
    /// Adds a part and its bridge, as near as it fits to its `city`, or else to where it seems to belong.
    pub(super) fn dock(&mut self, mut piece: Piece, city: Option<Spot>) {
        let Some(anchor) = city.or_else(|| self.anchor(&piece.graph)) else { return };
        // Strays that nothing ties down gather towards the hub, and do not trail off in a line.
        let hub = self.job.world.hub().and_then(|id| self.host_at(id)).map(|spot| self.board[spot].cell);
        let home = piece.graph.spots().find_map(|spot| piece.graph[spot].home);
        let goal = home.or(hub).filter(|_| city.is_none()).unwrap_or(self.board[anchor].cell);
        let Some(berth) = self.berth(&piece.graph, anchor, goal) else {
            let first = piece.graph.spots().next().map_or(0, Spot::index);
            let slots = self.park(piece, Some(self.board[anchor].cell));
            return self.link(Spot::new(slots.start + first), anchor);
        };
        piece.graph.translate(berth.offset);
        let own = Spot::new(self.add(&piece).start + berth.own.spot().index()).port(berth.own.side());
        self.board.connect(own, berth.host, true);
        self.board.settle();
        self.board.commit();
    }

    /// The host nearest to where the author put the part, or else one written just before it in the file.
    fn anchor(&mut self, part: &Graph) -> Option<Spot> {
        let home = part.spots().find_map(|spot| part[spot].home);
        let earlier = places(part).min().into_iter().flat_map(|id| (0..id.index()).rev().take(32));
        home.and_then(|home| self.nearest_host(home))
            .or_else(|| earlier.map(mesh_core::NodeId::new).find_map(|id| self.host_at(id)))
            .or_else(|| self.host_at(self.job.world.hub()?))
    }

    fn berth(&self, part: &Graph, anchor: Spot, goal: Cell) -> Option<Berth> {
        let terms = self.job.terms;
        let ports = Side::ALL.map(|side| outermost(part, side));
        let mut lengths: Vec<i32> = (1..=terms.gap).collect();
        lengths.sort_by_key(|length| (length - terms.spacing()).abs());
        lengths.truncate(8);
        let mut hosts = self.board.survey(anchor, HOSTS, |_| true);
        hosts.extend(self.outposts.into_iter().flatten());
        let extent = part.extent()?;
        let at_home = super::cost_of_moving(part, terms);

        let hosts = hosts.iter().enumerate().flat_map(|(rank, spot)| {
            self.board[*spot].free().iter().map(move |side| (rank, spot.port(side)))
        });
        let berths = hosts.flat_map(|(rank, host)| {
            let ends = ports[host.side().opposite() as usize]
                .iter()
                .flat_map(|own| lengths.iter().map(move |length| (*own, *length)));
            ends.map(move |(own, length)| {
                let offset =
                    self.board[host.spot()].cell + host.side().offset(length) - part[own.spot()].cell;
                (rank, length, Berth { own, host, offset })
            })
        });
        let in_bounds = |berth: &Berth| terms.bounds.covers(extent.shifted(berth.offset));
        let mut fitting = berths.filter(|(.., berth)| in_bounds(berth));
        let mut best: Option<(i64, Berth)> = None;
        let mut compared = 0;
        while let Some((rank, length, berth)) = fitting.next().filter(|_| compared < CHOICES) {
            let on_road = self.board[berth.host.spot()].kind != Kind::Place;
            let moved = at_home * i64::from(berth.offset != Cell::default());
            let distance = i64::from((part[berth.own.spot()].cell + berth.offset).manhattan(goal)) * 8
                / i64::from(terms.gap);
            let plain = distance
                + rank as i64 / 2
                + 8 * i64::from(on_road)
                + 3 * i64::from((length - terms.spacing()).abs())
                + moved;
            if best.is_some_and(|(least, _)| plain >= least) || !self.fits(part, berth) {
                continue;
            }
            compared += 1;
            let score = plain + Board::CROSSING * self.crossings(part, berth, length);
            best = best.filter(|(least, _)| *least <= score).or(Some((score, berth)));
        }
        best.map(|(_, berth)| berth)
    }

    fn fits(&self, part: &Graph, Berth { own, host, offset }: Berth) -> bool {
        [own.spot()].into_iter().chain(part.spots()).all(|spot| {
            let mut linked = part[spot].linked;
            linked.set(own.side(), linked.has(own.side()) || spot == own.spot());
            let mut clear = true;
            self.board.sight().around(part[spot].cell + offset, |mut seen| {
                seen.faces |= seen.spot == host.spot() && seen.towards == Some(own.side());
                clear &= !seen.clashes(linked);
            });
            clear
        })
    }

    fn crossings(&self, part: &Graph, berth: Berth, length: i32) -> i64 {
        let hops = part
            .edges()
            .map(|(near, far)| (near, near.side().along(part.offset(near, far))))
            .chain([(berth.own, length)]);
        hops.map(|(port, length)| {
            self.board.crossings(part[port.spot()].cell + berth.offset, port.side(), length)
        })
        .sum()
    }
}

/// The free ports on one side that stand furthest out towards it.
fn outermost(part: &Graph, side: Side) -> Vec<Port> {
    let mut spots: Vec<Spot> = part.spots().filter(|spot| part[*spot].free().has(side)).collect();
    spots.sort_by_key(|spot| (part[*spot].kind != Kind::Place, -side.along(part[*spot].cell)));
    spots.into_iter().take(PORTS).map(|spot| spot.port(side)).collect()
}
