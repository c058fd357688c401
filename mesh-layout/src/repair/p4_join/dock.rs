//! Moving a stray part as a whole to where one straight link can join it.

use mesh_core::{Cell, Side};

use super::{Assembly, Piece, reach::places};
use crate::graph::{Graph, Kind, NodeIndex, Port, board::Board};

/// How many nodes around the wished-for one may be the host.
const HOSTS: usize = 200;

/// How many of the stray's free sides are tried towards each direction, outermost first.
const PORTS: usize = 6;

/// How many dockings that fit are compared.
const CHOICES: usize = 12;

/// A way to join a stray: move it by `offset`, and link its port `own` to `host`.
#[derive(Clone, Copy, Debug)]
struct Docking {
    own: Port,
    host: Port,
    offset: Cell,
}

impl Assembly<'_> {
    /// Adds a part and its bridge, as near as it fits to its `city`, or else to where it seems to belong.
    pub(super) fn dock(&mut self, mut piece: Piece, city: Option<NodeIndex>) {
        let Some(anchor) = city.or_else(|| self.anchor(&piece.graph)) else { return };
        // Strays that nothing ties down gather towards the hub, and do not trail off in a line.
        let hub = self.job.world.hub().and_then(|id| self.host_at(id)).map(|vertex| self.board[vertex].cell);
        let home = piece.graph.vertices().find_map(|vertex| piece.graph[vertex].home);
        let goal = home.or(hub).filter(|_| city.is_none()).unwrap_or(self.board[anchor].cell);
        let Some(docking) = self.docking(&piece.graph, anchor, goal) else {
            let first = piece.graph.vertices().next().map_or(0, NodeIndex::index);
            let slots = self.park(piece, Some(self.board[anchor].cell));
            return self.link(NodeIndex::new(slots.start + first), anchor);
        };
        piece.graph.translate(docking.offset);
        let own =
            NodeIndex::new(self.add(&piece).start + docking.own.vertex().index()).port(docking.own.side());
        self.board.connect(own, docking.host, true);
        self.board.settle();
        self.board.commit();
    }

    /// The host nearest to where the author put the part, or else one written just before it in the file.
    fn anchor(&mut self, part: &Graph) -> Option<NodeIndex> {
        let home = part.vertices().find_map(|vertex| part[vertex].home);
        let earlier = places(part).min().into_iter().flat_map(|id| (0..id.index()).rev().take(32));
        home.and_then(|home| self.nearest_host(home))
            .or_else(|| earlier.map(mesh_core::NodeId::new).find_map(|id| self.host_at(id)))
            .or_else(|| self.host_at(self.job.world.hub()?))
    }

    fn docking(&self, part: &Graph, anchor: NodeIndex, goal: Cell) -> Option<Docking> {
        let constraints = self.job.constraints;
        let ports = Side::ALL.map(|side| outermost(part, side));
        let mut lengths: Vec<i32> = (1..=constraints.gap).collect();
        lengths.sort_by_key(|length| (length - constraints.spacing()).abs());
        lengths.truncate(8);
        let mut hosts = self.board.survey(anchor, HOSTS, |_| true);
        hosts.extend(self.extremes.into_iter().flatten());
        let extent = part.extent()?;
        let at_home = super::cost_of_moving(part, constraints);

        let hosts = hosts.iter().enumerate().flat_map(|(rank, vertex)| {
            self.board[*vertex].free().iter().map(move |side| (rank, vertex.port(side)))
        });
        let dockings = hosts.flat_map(|(rank, host)| {
            let ends = ports[host.side().opposite() as usize]
                .iter()
                .flat_map(|own| lengths.iter().map(move |length| (*own, *length)));
            ends.map(move |(own, length)| {
                let offset =
                    self.board[host.vertex()].cell + host.side().offset(length) - part[own.vertex()].cell;
                (rank, length, Docking { own, host, offset })
            })
        });
        let in_bounds = |docking: &Docking| constraints.bounds.covers(extent.shifted(docking.offset));
        let mut fitting = dockings.filter(|(.., docking)| in_bounds(docking));
        let mut best: Option<(i64, Docking)> = None;
        let mut compared = 0;
        while let Some((rank, length, docking)) = fitting.next().filter(|_| compared < CHOICES) {
            let on_road = self.board[docking.host.vertex()].kind != Kind::Place;
            let moved = at_home * i64::from(docking.offset != Cell::default());
            let distance = i64::from((part[docking.own.vertex()].cell + docking.offset).manhattan(goal)) * 8
                / i64::from(constraints.gap);
            let plain = distance
                + rank as i64 / 2
                + 8 * i64::from(on_road)
                + 3 * i64::from((length - constraints.spacing()).abs())
                + moved;
            if best.is_some_and(|(least, _)| plain >= least) || !self.fits(part, docking) {
                continue;
            }
            compared += 1;
            let score = plain + Board::CROSSING * self.crossings(part, docking, length);
            best = best.filter(|(least, _)| *least <= score).or(Some((score, docking)));
        }
        best.map(|(_, docking)| docking)
    }

    fn fits(&self, part: &Graph, Docking { own, host, offset }: Docking) -> bool {
        [own.vertex()].into_iter().chain(part.vertices()).all(|vertex| {
            let mut linked = part[vertex].linked;
            linked.set(own.side(), linked.has(own.side()) || vertex == own.vertex());
            let mut clear = true;
            self.board.occupancy().around(part[vertex].cell + offset, |mut seen| {
                seen.faces |= seen.vertex == host.vertex() && seen.towards == Some(own.side());
                clear &= !seen.clashes(linked);
            });
            clear
        })
    }

    fn crossings(&self, part: &Graph, docking: Docking, length: i32) -> i64 {
        let hops = part
            .edges()
            .map(|(near, far)| (near, near.side().along(part.offset(near, far))))
            .chain([(docking.own, length)]);
        hops.map(|(port, length)| {
            self.board.crossings(part[port.vertex()].cell + docking.offset, port.side(), length)
        })
        .sum()
    }
}

/// The free ports on one side that stand furthest out towards it.
fn outermost(part: &Graph, side: Side) -> Vec<Port> {
    let mut vertices: Vec<NodeIndex> =
        part.vertices().filter(|vertex| part[*vertex].free().has(side)).collect();
    vertices.sort_by_key(|vertex| (part[*vertex].kind != Kind::Place, -side.along(part[*vertex].cell)));
    vertices.into_iter().take(PORTS).map(|vertex| vertex.port(side)).collect()
}
