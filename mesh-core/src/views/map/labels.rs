//! Sets each label beside its node, clear of every node and every other label.
//!
//! The most prominent choose first. Each tries several wrappings in eight positions, then a smaller font.

use super::{
    canvas::Canvas,
    geometry::{Point, Rect},
    places, roads,
    scene::{self, LABEL_SIZE, Rank, Scene, Spot},
    space::Space,
    stubs::Stub,
    text::{self, Escaped, LEADING},
};
use crate::Side;

/// Directions from the node, from the best down.
const POSITIONS: [(f64, f64); 8] =
    [(0.0, -1.0), (0.0, 1.0), (1.0, 0.0), (-1.0, 0.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (-1.0, 1.0)];
/// Costs, in steps down the list of positions.
const OVER_A_ROAD: f64 = 40.0;
const BESIDE_ANOTHER_NODE: f64 = 12.0;
const BESIDE_ANOTHER_LABEL: f64 = 5.0;
const EXTRA_LINE: f64 = 2.5;
const SMALLER_FONT: f64 = 20.0;
const STEP_AWAY: f64 = 7.0;
/// The greatest zoom that a city's name follows.
const MOST_GROWTH: f64 = 12.0;
/// A label wider than this many ems costs more, since it takes its neighbours' room.
const COMPACT: f64 = 5.5;
/// How much wider bold letters are.
const BOLD: f64 = 1.1;

/// The font sizes for the name at a stub's tip.
const STUB_SIZES: [f64; 2] = [10.0, 9.0];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Place,
    City,
    Stub,
    FarExit,
}

/// What a label belongs to, and the ways in which it may be set.
struct Subject {
    at: Point,
    radius: f64,
    style: Style,
    /// Each is tried only if those before it fit nowhere.
    texts: Vec<String>,
    /// As [`settings`] gives them.
    settings: Vec<(f64, f64, f64)>,
    positions: [(f64, f64); 8],
}

impl Subject {
    fn node(scene: &Scene, spot: Spot) -> Self {
        let (bold, caption) = (spot.rank <= Rank::City, scene.caption(spot.id));
        Self {
            at: spot.at,
            radius: places::radius(scene, spot),
            style: if bold { Style::City } else { Style::Place },
            texts: match scene.far.number(scene.world, spot.id) {
                Some(number) => vec![format!("{caption} {number}"), number],
                None => vec![caption],
            },
            settings: settings(scene, bold),
            positions: POSITIONS,
        }
    }

    /// Its name is best straight ahead.
    fn stub(stub: &Stub) -> Self {
        let mut positions = POSITIONS;
        let turn = |&(x, y): &(f64, f64)| (Point::new(x, y) - stub.heading).length();
        positions.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
        Self {
            at: stub.ends[1],
            radius: 1.0,
            style: if stub.is_far { Style::FarExit } else { Style::Stub },
            texts: stub.names.clone(),
            settings: (0..)
                .zip(STUB_SIZES)
                .map(|(step, size)| (size, 0.0, f64::from(step) * SMALLER_FONT))
                .collect(),
            positions,
        }
    }
}

pub struct Label {
    pub rect: Rect,
    lines: Vec<String>,
    size: f64,
    style: Style,
    /// Negative if it stands left of its node, and positive if right.
    lean: f64,
    /// The line from its node, if it stands apart.
    leader: Option<[Point; 2]>,
}

#[derive(Default)]
struct Sheet {
    nodes: Space,
    /// On a real map, whose cities are too close for their names to clear every road.
    junctions: Space,
    labels: Space,
    roads: Space,
}

pub fn place(scene: &Scene) -> Vec<Label> {
    let least = if scene.detailed { Rank::Place } else { Rank::City };
    let mut sheet = Sheet::default();
    for spot in scene.spots() {
        let space = if scene.land().is_some() && spot.rank == Rank::Junction {
            &mut sheet.junctions
        } else {
            &mut sheet.nodes
        };
        places::footprint(scene, spot).for_each(|rect| space.take(rect));
        for side in Side::ALL.into_iter().filter(|side| scene.marks.on_side(spot.id, *side).is_some()) {
            sheet.roads.take(Rect::spanning(spot.at, spot.at + Point::towards(side, 24.0)).grown(2.5));
        }
    }
    if scene.detailed {
        roads::stretches(scene).for_each(|[from, to]| sheet.roads.take(Rect::spanning(from, to).grown(1.5)));
        scene.exits.footprints().for_each(|rect| sheet.nodes.take(rect));
    }
    let mut spots: Vec<Spot> = scene.spots().filter(|spot| spot.rank <= least).collect();
    // Reading order makes neighbours settle on the same side, and so leave each other room.
    spots.sort_by_key(|spot| (spot.rank, scene.world[spot.id].cell()));
    let set = |subject: Subject| {
        let label = subject.texts.iter().find_map(|text| best(scene, &sheet, &subject, text));
        label.inspect(|label| sheet.labels.take(label.rect.grown(1.5)))
    };
    // A stub says nothing without its name, so those go first.
    let nodes = spots.into_iter().take(scene::MOST_IN_DETAIL).map(|spot| Subject::node(scene, spot));
    scene.exits.stubs.iter().map(Subject::stub).chain(nodes).filter_map(set).collect()
}

impl Sheet {
    fn has_room(&self, rect: Rect, is_city: bool) -> bool {
        self.nodes.is_free(rect) && (is_city || self.junctions.is_free(rect)) && self.labels.is_free(rect)
    }

    /// What it costs to read a label that lies in `direction` from its node.
    fn crowding(&self, rect: Rect, direction: Point) -> f64 {
        // The margin lies on the far side, since the label is meant to be close to its own node.
        let margin = Rect { min: rect.min + direction * 10.0, max: rect.max + direction * 10.0 };
        let costs = [
            (self.roads.is_free(rect), OVER_A_ROAD),
            (self.nodes.is_free(margin), BESIDE_ANOTHER_NODE),
            (self.labels.is_free(rect.grown(5.0)), BESIDE_ANOTHER_LABEL),
        ];
        costs.iter().filter(|(free, _)| !free).map(|(_, cost)| cost).sum()
    }
}

/// Font sizes from the best down, each with a distance from the node and a cost.
fn settings(scene: &Scene, bold: bool) -> Vec<(f64, f64, f64)> {
    let grand = (1.3 * scene.zoom).clamp(1.5, 2.4);
    let shares: &[f64] = if bold { &[grand, 1.45, 1.2, 1.0] } else { &[1.0, 0.85, 0.72] };
    let mut settings = Vec::new();
    // On a vast sheet a city's name must read from afar, and so has to stand outside its town.
    let vast = (scene.zoom.min(MOST_GROWTH) * 0.8 * LABEL_SIZE).round();
    // A real map cannot be spread to make room, so there a name stands as far off as it must.
    if bold && scene.land().is_some() {
        for (rank, share) in (0..).zip([1.05, 0.9, 0.78]) {
            let size = (share * scene.zoom.min(MOST_GROWTH) * LABEL_SIZE).round();
            let cost = |step| {
                f64::from(step) * 3.0 * STEP_AWAY + f64::from(rank) * SMALLER_FONT - 15.0 * SMALLER_FONT
            };
            settings.extend((0..9).map(|step| (size, f64::from(step) * size * 0.6, cost(step))));
        }
    } else if bold && vast > 1.3 * grand * LABEL_SIZE {
        let steps = (0..5).map(f64::from);
        settings.extend(steps.map(|step| (vast, step * vast * 0.7, step * STEP_AWAY - 2.0 * SMALLER_FONT)));
    }
    let shrinking = (0..).map(f64::from).zip(shares);
    settings.extend(shrinking.map(|(step, share)| ((share * LABEL_SIZE).round(), 0.0, step * SMALLER_FONT)));
    settings
}

fn best(scene: &Scene, sheet: &Sheet, subject: &Subject, text: &str) -> Option<Label> {
    let blocks = text::wrappings(text, 4);
    let &Subject { at, radius, style, .. } = subject;
    let bold = style == Style::City;
    let (mut best, mut least_cost) = (None, f64::INFINITY);
    for &(size, distance, font_cost) in &subject.settings {
        for block in &blocks {
            let lines = block.lines.len() as f64;
            let extent = Point::new(block.width * if bold { BOLD } else { 1.0 }, lines * LEADING) * size;
            let shape_cost = font_cost + lines * EXTRA_LINE + 1.5 * (block.width - COMPACT).max(0.0);
            for (order, (x, y)) in (0..).zip(subject.positions) {
                let (direction, cost) = (Point::new(x, y), shape_cost + f64::from(order));
                let rect = beside(at + direction * distance, direction, extent, radius);
                if cost >= least_cost || !scene.bounds.contains(rect) || !sheet.has_room(rect, bold) {
                    continue;
                }
                let cost = cost + sheet.crowding(rect, direction);
                if cost < least_cost {
                    let leader =
                        (distance > 0.0).then_some([at + direction * radius, at + direction * distance]);
                    (least_cost, best) = (cost, Some((rect, block, size, x, leader)));
                }
            }
        }
    }
    let (rect, block, size, lean, leader) = best?;
    Some(Label {
        rect,
        lines: block.lines.iter().map(ToString::to_string).collect(),
        size,
        style,
        lean,
        leader,
    })
}

fn beside(node: Point, direction: Point, extent: Point, radius: f64) -> Rect {
    // Off a corner the label tucks in towards the row, and stays clear of the node by its column alone.
    let tucked = direction.x != 0.0 && direction.y != 0.0;
    let clearance = Point::new(radius + 2.0, if tucked { 3.0 } else { radius + 1.0 });
    let half = extent * 0.5;
    let centre = node + Point::from_fn(|axis| direction.get(axis) * (clearance + half).get(axis));
    Rect::spanning(centre - half, centre + half)
}

pub fn draw(canvas: &mut Canvas, scene: &Scene, labels: &[Label]) {
    canvas.paths(
        "leader",
        labels.iter().filter_map(|label| label.leader).map(|[from, to]| format!("M{from} {to}")),
    );
    writeln!(canvas, r#"<g class="labels">"#);
    for Label { rect, lines, size, style, lean, .. } in labels {
        let anchor = ["end", "middle", "start"][(lean + 1.0) as usize];
        let x = rect.min.x + (rect.max.x - rect.min.x) * (1.0 - lean) / 2.0;
        let class = match style {
            Style::Place => "",
            Style::City => r#" class="city-name""#,
            Style::Stub => r#" class="note""#,
            Style::FarExit => r#" class="far-name""#,
        };
        write!(canvas, r#"<text{class} font-size="{size}" text-anchor="{anchor}">"#);
        for (row, line) in (0..).zip(lines) {
            let y = rect.min.y + size * (0.8 + f64::from(row) * LEADING);
            write!(canvas, r#"<tspan x="{x:.0}" y="{y:.0}""#);
            // These stand close, so they keep to their room even in a wider font.
            if *style == Style::City && scene.land().is_some() {
                write!(
                    canvas,
                    r#" textLength="{:.0}" lengthAdjust="spacingAndGlyphs""#,
                    text::width(line) * size * BOLD
                );
            }
            write!(canvas, ">{}</tspan>", Escaped(line));
        }
        writeln!(canvas, "</text>");
    }
    writeln!(canvas, "</g>");
}
