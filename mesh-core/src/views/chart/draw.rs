//! Drawing the nodes and links in a window.

use rustc_hash::FxHashSet;

use super::{
    Ink, Span, is_city,
    paper::{Cover, Paper, SEA, cut, flow},
};
use crate::{
    Axis, Cell, NodeId, Side, World,
    health::{self, FaultKind},
    views,
};

/// The most lines and characters that one cell takes. A character is about twice as high as it is wide.
const ZOOM: [f64; 2] = [2.0, 4.0];

/// A map of more rows than this gets at most one line for each.
const FEW_ROWS: f64 = 12.0;

/// The lines and characters kept clear around the nodes, for labels and for links that leave.
const MARGIN: Cell = Cell::new(1, 5);

const LONGEST_LABEL: usize = 24;

/// Labels are written by rank: the chosen nodes, cities, the places of a route, and then plain places.
const CITY: usize = 1;
const PLAIN: usize = 3;

const LEGEND: [(char, Ink, &str); 7] = [
    ('◉', Ink::Focus, "chosen"),
    ('◆', Ink::City, "city"),
    ('●', Ink::Place, "place"),
    ('·', Ink::Road, "junction"),
    ('◇', Ink::Unreachable, "unreachable city"),
    ('○', Ink::Unreachable, "unreachable place"),
    ('×', Ink::Fault, "broken link or phantom"),
];

/// The marks that no label may cover.
const LANDMARKS: [char; 3] = ['◉', '◆', '◇'];

struct Scale {
    min: Cell,
    zoom: [f64; 2],
}

impl Scale {
    fn fit([min, max]: [Cell; 2], width: usize) -> Self {
        let [rows, columns] = Axis::ALL.map(|axis| f64::from((max - min)[axis].max(1)));
        let across = (f64::from(width as i32 - 2 * MARGIN.c - 1) / columns).min(ZOOM[1]);
        // Whole characters for each cell keep equal links equally long.
        let across = if across > 2.0 { across.floor() } else { across };
        let tallest = if rows <= FEW_ROWS && across == ZOOM[1] { ZOOM[0] } else { 1.0 };
        Self { min, zoom: [(across / 2.0).min(tallest).min(width as f64 * 0.6 / rows), across] }
    }

    fn square(&self, cell: Cell) -> Cell {
        Cell::from_fn(|axis| (f64::from((cell - self.min)[axis]) * self.zoom[axis as usize]).round() as i32)
            + MARGIN
    }

    fn cell(&self, square: Cell) -> Cell {
        let offset = |axis| (f64::from((square - MARGIN)[axis]) / self.zoom[axis as usize]).round() as i32;
        Cell::from_fn(|axis| self.min[axis].saturating_add(offset(axis)))
    }
}

/// `focus` is one node, or the nodes of a route in order.
pub(super) fn map(
    world: &World,
    window: Option<[Cell; 2]>,
    focus: &[NodeId],
    width: usize,
) -> Vec<Vec<Span>> {
    let Some([min, max]) = window else {
        return flow([(Ink::Frame, "No node here has coordinates.".into())], width);
    };
    let scale = Scale::fit([min, max], width);
    let mut paper = Paper::new(Cell::new(scale.square(max).r + MARGIN.r + 1, width as i32));
    let inside =
        |cell: &Cell| Axis::ALL.into_iter().all(|axis| (min[axis]..=max[axis]).contains(&cell[axis]));
    // A terminal has room for one level: that of the chosen node, or else of the hub.
    let level = focus.first().copied().or(world.hub()).map_or(0, |id| world.level_in_play(id));
    let square = |id: NodeId| {
        world[id]
            .cell()
            .filter(|cell| inside(cell) && world.level_in_play(id) == level)
            .map(|cell| scale.square(cell))
    };
    let mut shown: Vec<(NodeId, Cell)> =
        world.nodes().filter_map(|(id, _)| Some((id, square(id)?))).collect();

    let detailed = scale.zoom[1] >= 1.0;
    let health = health::check(world);
    let unreached = health.unreached();
    let on_sides =
        health.faults().iter().filter(|fault| matches!(fault.kind, FaultKind::Broken | FaultKind::Phantom));
    let faulty: FxHashSet<(NodeId, Side)> =
        on_sides.filter_map(|fault| Some((fault.node, fault.side?))).collect();
    let hops: FxHashSet<[NodeId; 2]> =
        focus.windows(2).flat_map(|hop| [[hop[0], hop[1]], [hop[1], hop[0]]]).collect();
    let on_route: FxHashSet<NodeId> = focus.iter().copied().collect();
    // From afar other roads would hide a route, so only cities stay, as landmarks.
    let route_alone = focus.len() > 1 && !detailed;
    let count = shown.len();
    shown.retain(|(id, _)| !route_alone || on_route.contains(id) || is_city(world, *id));
    let mut bent = FxHashSet::default();
    for line in views::lines(world).into_iter().filter(|line| !line.corners.is_empty()) {
        let Some(to) = line.to.filter(|to| square(line.from).and(square(*to)).is_some()) else { continue };
        bent.extend([(line.from, line.side)].into_iter().chain(line.back.map(|back| (to, back))));
        let ink = if hops.contains(&[line.from, to]) { Ink::Focus } else { Ink::Road };
        let near =
            |cell: Cell| scale.square(Cell::from_fn(|axis| cell[axis].clamp(min[axis] - 1, max[axis] + 1)));
        for leg in line.course(world).windows(2).filter(|_| ink == Ink::Focus || !route_alone) {
            Side::towards(leg[1] - leg[0]).inspect(|side| paper.line(near(leg[0]), *side, near(leg[1]), ink));
        }
    }
    for &(id, at) in &shown {
        let is_plain = |side: &Side| !faulty.contains(&(id, *side)) && !bent.contains(&(id, *side));
        for (side, target) in world[id].targets().filter(|(side, _)| is_plain(side)) {
            let ink = if hops.contains(&[id, target]) { Ink::Focus } else { Ink::Road };
            let stub = at + side.offset(MARGIN[side.axis()].min(2));
            if ink == Ink::Focus || !route_alone {
                paper.line(at, side, square(target).unwrap_or(stub), ink);
            }
        }
    }

    let mut used = [false; LEGEND.len()];
    let mut mark = |paper: &mut Paper, at, kind: usize, ink: Option<Ink>| {
        used[kind] = true;
        let (mark, ink) = (LEGEND[kind].0, ink.unwrap_or(LEGEND[kind].1));
        if LANDMARKS.contains(&mark) { paper.write(at, &[mark], ink) } else { paper.mark(at, mark, ink) }
    };
    let mut labels = Vec::new();
    for &(id, at) in &shown {
        let chosen = [focus.first(), focus.last()].contains(&Some(&id));
        let city = is_city(world, id);
        let kind = match unreached[id.index()] {
            _ if chosen => 0,
            _ if world[id].is_junction() && !city => 3,
            lost => 1 + usize::from(!city) + 3 * usize::from(lost),
        };
        let ink = on_route.contains(&id).then_some(Ink::Focus);
        if kind != 3 {
            let rank = [chosen, city, ink.is_some()].iter().position(|is| *is).unwrap_or(PLAIN);
            labels.push((rank, id, at, ink.unwrap_or(LEGEND[kind].1)));
        } else if !paper.is_free(at, Cover::Nothing) {
            // A junction is a stretch of its road, unless it has none.
            continue;
        }
        mark(&mut paper, at, kind, ink);
    }
    labels.sort_unstable();
    // Cities and the route are named first, then the faults are marked, and other places get what room is left.
    let (major, minor): (Vec<_>, Vec<_>) = labels.into_iter().partition(|(rank, ..)| *rank < PLAIN);
    major.into_iter().for_each(|(rank, id, at, ink)| label(&mut paper, world, (id, at), ink, rank <= CITY));
    for &(id, at) in &shown {
        for side in Side::ALL.into_iter().filter(|side| faulty.contains(&(id, *side))) {
            if paper.is_free(at + side.offset(1), Cover::Lines) {
                mark(&mut paper, at + side.offset(1), LEGEND.len() - 1, None);
            }
        }
    }
    if detailed {
        minor.into_iter().for_each(|(.., id, at, ink)| label(&mut paper, world, (id, at), ink, false));
    }

    let (land, last) = (world.geography().unwrap_or_default().land, scale.square(max) + MARGIN);
    let has_sea = land
        .is_some_and(|land| paper.shade(|square| square.c <= last.c && !land.contains(scale.cell(square))));

    let unplaced = Some(health.summary().faults.unplaced).filter(|count| *count > 0);
    let caption = [format!("rows {} to {}", min.r, max.r), format!("columns {} to {}", min.c, max.c)];
    let counts = [format!("{} of {} nodes", count, world.len())]
        .into_iter()
        .chain(
            world
                .nodes()
                .any(|(id, _)| world.level_in_play(id) != level)
                .then(|| format!("level {level} only")),
        )
        .chain(unplaced.map(|count| format!("{count} not on the grid")));
    let legend = LEGEND
        .iter()
        .zip(used)
        .filter(|(_, used)| *used)
        .map(|((mark, ink, name), _)| (*ink, format!("{mark} {name}")))
        .chain(has_sea.then(|| (Ink::Sea, format!("{SEA} sea"))));
    let mut lines = flow(caption.into_iter().chain(counts).map(|text| (Ink::Frame, text)), width);
    lines.extend(paper.into_lines().into_iter().chain(flow(legend, width)));
    lines
}

/// Writes a node's code beside it if there is room. A `major` one also gets its title, and may cover others.
fn label(paper: &mut Paper, world: &World, (id, at): (NodeId, Cell), ink: Ink, major: bool) {
    let node = &world[id];
    let code = cut(node.code(), LONGEST_LABEL);
    let title = node.label();
    // What follows a dash or a comma only adds detail.
    let titled = cut(
        format!("{} {}", node.code(), title.split(['—', ',']).next().unwrap_or_default()).trim_end(),
        LONGEST_LABEL,
    );
    let choices = [
        (&titled, Cover::Nothing, major && title != node.code().as_str()),
        (&code, Cover::Nothing, true),
        (&code, Cover::Lines, major),
        (&code, Cover::Marks, major),
    ];
    for (text, cover, _) in choices.into_iter().filter(|(.., allowed)| *allowed) {
        // A space at either end keeps it apart from what is next to it.
        let text = [&[' '], &text[..], &[' ']].concat();
        let length = text.len() as i32;
        let starts = [(0, 1), (0, -length), (-1, 0), (1, 0), (-1, 1 - length), (1, 1 - length)];
        for start in starts.map(|(r, c)| at + Cell::new(r, c)) {
            // Above or below the node, its own link may run where that space would be.
            let columns = (0..length).filter(|column| start.c + column != at.c);
            let squares: Vec<_> =
                columns.map(|column| (start + Cell::new(0, column), text[column as usize])).collect();
            if squares.iter().all(|(square, _)| paper.is_free(*square, cover)) {
                return squares.into_iter().for_each(|(square, mark)| paper.write(square, &[mark], ink));
            }
        }
    }
}
