//! What lies under the map: the tray of unplaced nodes, and the key.

use super::{
    canvas::Canvas,
    exits::ONE_WAY,
    faults,
    frame::{self, Heading, counted},
    geometry::{Point, Rect},
    marks::Flaw,
    palette::{CITY, PLAIN, Palette, Tint},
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
const MOST_IN_TRAY: usize = 120;

enum Sign {
    Node(Rank, Tint),
    /// With its tooltip.
    Unplaced(Tint, String),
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
        let mut legend = Self::empty(width);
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
        legend.section("Terrain", terrains(&scene.palette));
        legend
    }

    pub fn of_zones(width: f64, palette: &Palette, has_one_way: bool) -> Self {
        let signs =
            [("road", "m-11 0h22", "exits both ways")].into_iter().chain(has_one_way.then_some(ONE_WAY));
        let signs = signs.map(|(class, shape, meaning)| (Sign::Glyph(class, shape), meaning.into()));
        let hub = (Sign::Node(Rank::Hub, PLAIN), "has the hub".into());
        let mut legend = Self::empty(width);
        legend.section("Key", [hub].into_iter().chain(signs).collect());
        legend.section("Mostly", terrains(palette));
        legend
    }

    fn empty(width: f64) -> Self {
        Self { width, bottom: 28.0, headings: Vec::new(), entries: Vec::new(), tray: None }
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

    pub fn draw(&self, canvas: &mut Canvas, sheet: &Heading) {
        let (top, zoom) = (sheet.bounds.max.y, sheet.zoom);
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
                Sign::Unplaced(tint, ref tooltip) => {
                    write!(canvas, "{tooltip}");
                    places::symbol(canvas, at, Rank::Place, tint, true);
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
    let sign = |id| Sign::Unplaced(scene.palette.tint(&scene.world[id]), places::tooltip(scene, id));
    capped(ids.into_iter().map(|id| (sign(id), tidy(&scene::label(scene.world, id), 40))), MOST_IN_TRAY)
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
        key.push((Sign::Node(rank, if rank == Rank::City { CITY } else { PLAIN }), meaning.into()));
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

fn terrains(palette: &Palette) -> Vec<Entry> {
    let entry = |(name, tint)| (Sign::Node(Rank::Place, tint), tidy(name, 24).replace('_', " "));
    let others = palette.others;
    let rest = (others > 0).then(|| (Sign::Node(Rank::Place, PLAIN), format!("{others} more")));
    palette.terrains().map(entry).chain(rest).collect()
}
