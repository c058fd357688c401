//! What lies under the map: the tray of unplaced nodes, and the key.

use rustc_hash::FxHashMap;

use super::{
    canvas::Canvas,
    faults,
    frame::{self, counted},
    geometry::{Point, Rect},
    marks::Flaw,
    palette::Tint,
    places::{self, BADGES, Badge},
    scene::{self, Rank, Scene},
    text::{self, Escaped, tidy},
};
use crate::{Axis, NodeId};

const FONT: f64 = 14.0;
const LINE: f64 = 26.0;
/// The width of the headings on the left, and of an entry's sign.
const GUTTER: f64 = 84.0;
const SIGN: f64 = 32.0;
const MOST_TERRAINS: usize = 24;
const MOST_IN_TRAY: usize = 120;

enum Sign {
    Node(Rank, Tint),
    Unplaced(NodeId),
    Glyph(&'static str, &'static str),
    Flaw(Flaw),
    None,
}

type Entry = (Sign, String);

/// Entries flow in lines. Positions are from the map's lower left corner, before the zoom.
pub struct Legend {
    width: f64,
    bottom: f64,
    headings: Vec<(f64, &'static str)>,
    entries: Vec<(Point, Entry)>,
    tray: Option<Rect>,
}

impl Legend {
    pub fn new(scene: &Scene) -> Self {
        let width = scene.bounds.max.x / scene.zoom;
        let mut legend = Self { width, bottom: 28.0, headings: Vec::new(), entries: Vec::new(), tray: None };
        let (top, unplaced) = (legend.bottom, unplaced(scene));
        if !unplaced.is_empty() {
            legend.section("Unplaced", unplaced);
            legend.tray = Some(Rect::spanning(
                Point::new(-6.0, top - 4.0),
                Point::new(width + 6.0, legend.bottom - 2.0),
            ));
            legend.bottom += 8.0;
        }
        let flaws = scene
            .marks
            .tally()
            .map(|(flaw, count)| (Sign::Flaw(flaw), format!("{} ({count})", flaw.meaning())));
        legend.section("Faults", flaws.collect());
        legend.section("Key", key(scene));
        legend.section("Terrain", terrains(scene));
        legend
    }

    pub fn height(&self) -> f64 {
        self.bottom + 22.0
    }

    fn section(&mut self, heading: &'static str, entries: Vec<Entry>) {
        if entries.is_empty() {
            return;
        }
        let mut at = Point::new(GUTTER, self.bottom + LINE / 2.0);
        self.headings.push((at.y, heading));
        for entry in entries {
            let width = SIGN + text::width(&entry.1) * FONT + 10.0;
            if at.x > GUTTER && at.x + width > self.width {
                at = Point::new(GUTTER, at.y + LINE);
            }
            self.entries.push((at, entry));
            at.x += width;
        }
        self.bottom = at.y + LINE / 2.0 + 6.0;
    }

    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene) {
        let (top, zoom) = (scene.bounds.max.y, scene.zoom);
        writeln!(canvas, r#"<g transform="translate(0 {top}) scale({zoom})" font-size="{FONT}">"#);
        canvas.paths("tray", self.tray.iter());
        for (y, heading) in &self.headings {
            writeln!(canvas, r#"<text class="note" x="6" y="{}">{heading}</text>"#, y + 4.0);
        }
        for (corner, (sign, words)) in &self.entries {
            let at = *corner + Point::new(SIGN / 2.0 - 2.0, 0.0);
            write!(canvas, "<g>");
            match *sign {
                Sign::Node(rank, tint) => places::symbol(canvas, at, rank, tint, true),
                Sign::Unplaced(id) => {
                    places::tooltip(canvas, scene, id);
                    places::symbol(
                        canvas,
                        at,
                        Rank::Place,
                        Tint::of(scene.world[id].terrain().as_deref()),
                        true,
                    );
                }
                Sign::Glyph(class, shape) => canvas.glyph(class, at, shape),
                Sign::Flaw(flaw) => faults::sample(canvas, flaw, at),
                Sign::None => {}
            }
            writeln!(
                canvas,
                r#"<text x="{:.0}" y="{}">{}</text></g>"#,
                corner.x + SIGN,
                at.y + 4.0,
                Escaped(words)
            );
        }
        writeln!(canvas, "</g>");
    }
}

/// The first `most` entries, and a count of the rest.
fn capped(entries: impl ExactSizeIterator<Item = Entry>, most: usize) -> Vec<Entry> {
    let rest = entries.len().checked_sub(most).filter(|rest| *rest > 0);
    entries.take(most).chain(rest.map(|rest| (Sign::None, format!("and {rest} more")))).collect()
}

fn unplaced(scene: &Scene) -> Vec<Entry> {
    let ids: Vec<NodeId> =
        scene.world.nodes().filter(|(_, node)| node.cell().is_none()).map(|(id, _)| id).collect();
    capped(
        ids.into_iter().map(|id| (Sign::Unplaced(id), tidy(&scene::label(scene.world, id), 40))),
        MOST_IN_TRAY,
    )
}

fn key(scene: &Scene) -> Vec<Entry> {
    let ranks = [
        (Rank::Hub, "hub"),
        (Rank::City, "pinned city"),
        (Rank::Place, "place"),
        (Rank::Junction, "junction"),
    ];
    let mut key = Vec::new();
    for (rank, meaning) in ranks.into_iter().filter(|(rank, _)| scene.count(*rank) > 0) {
        key.push((Sign::Node(rank, Tint::of((rank == Rank::City).then_some("city"))), meaning.into()));
    }
    key.push((Sign::Glyph("road", "m-11 0h22"), "road".into()));
    key.push((Sign::Glyph("road", "m-11 0h22m-11-10v6m0 8v6"), "roads that cross without meeting".into()));
    if scene.spots().any(|spot| scene.is_sea_crossing(spot.id)) {
        key.push((Sign::Glyph("crossing", "m-12 0h25"), "sea crossing".into()));
    }
    for (index, badge) in BADGES.iter().enumerate().filter(|_| scene.detailed) {
        if scene.spots().any(|spot| Badge::worn(scene, spot.id)[index]) {
            key.push((Sign::Glyph("badge", badge.shape), badge.meaning.into()));
        }
    }
    key.extend(
        scene.exits.signs().map(|(class, shape, meaning)| (Sign::Glyph(class, shape), meaning.into())),
    );
    if !scene.levels.0.is_empty() {
        return key;
    }
    let bar = counted(frame::bar_cells(scene) as usize, "cell");
    key.push((Sign::Glyph("bar", "m-11-3h22v6h-22z"), format!("{bar} on the border")));
    if Axis::ALL.into_iter().any(|axis| scene.scale(axis).stretches().count() > 1) {
        key.push((Sign::Glyph("cut", "m-7-8 8 16h6l-8-16z"), "empty cells left out".into()));
    }
    key
}

/// The commonest first.
fn terrains(scene: &Scene) -> Vec<Entry> {
    let mut counts = FxHashMap::<_, usize>::default();
    for spot in scene.spots().filter(|spot| spot.rank != Rank::Junction) {
        if let Some(terrain) = scene.world[spot.id].terrain() {
            *counts.entry(terrain).or_default() += 1;
        }
    }
    let mut terrains: Vec<_> = counts.into_iter().collect();
    terrains.sort_unstable_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    let entry = |terrain: &str| {
        (Sign::Node(Rank::Place, Tint::of(Some(terrain))), tidy(terrain, 24).replace('_', " "))
    };
    capped(terrains.iter().map(|(terrain, _)| entry(terrain)), MOST_TERRAINS)
}
