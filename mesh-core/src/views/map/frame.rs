//! The sheet: its title, and the ruled border that serves as the scale.

use std::path::Path;

use super::{
    SvgOptions,
    canvas::Canvas,
    geometry::{Point, Rect},
    scene::{Rank, Scene},
    text::{self, Escaped},
};
use crate::{Axis, ExitRule, formats::Format};

/// Paper beside and above the map, before the zoom.
const MARGIN: f64 = 48.0;
const HEADING: f64 = 124.0;
const BORDER: f64 = 6.0;
/// Viewers refuse larger pictures. A larger map is scaled down, and stays sharp when enlarged.
pub const LARGEST_PICTURE: f64 = 8000.0;
const SMALLEST_MAP: Point = Point::new(860.0, 320.0);
const LONGEST_TITLE: usize = 120;
const COMPASS: &str = "m0-20 4 16 16 4-16 4-4 16-4-16-16-4 16-4z";
const COMPASS_SHADE: &str = "v-20l4 16zh20l-16 4zv20l-4-16zh-20l16-4z";

/// What a sheet is called, and the size of its map.
pub struct Heading {
    pub bounds: Rect,
    pub zoom: f64,
    pub title: String,
    pub summary: String,
}

impl Heading {
    pub fn new(scene: &Scene, options: &SvgOptions) -> Self {
        let title = options.title.map_or_else(|| title(scene), Into::into);
        Self { bounds: scene.bounds, zoom: scene.zoom, title, summary: summary(scene, options.level) }
    }
}

/// The size of a map that needs so many pixels, and how much to enlarge what stands around it.
pub fn size_and_zoom(needed: Point) -> (Point, f64) {
    let size = Point::from_fn(|axis| needed.get(axis).max(SMALLEST_MAP.get(axis)));
    (size, (size.x.min(2.0 * size.y) / 1500.0).max(1.0))
}

/// Starts the document. `footer` is the height of the legend, before the zoom.
pub fn open(canvas: &mut Canvas, heading: &Heading, footer: f64) {
    let (zoom, title) = (heading.zoom, text::tidy(&heading.title, LONGEST_TITLE));
    let sheet = Rect::spanning(
        Point::new(MARGIN, HEADING) * -zoom,
        heading.bounds.max + Point::new(MARGIN, footer) * zoom,
    );
    let size = sheet.max - sheet.min;
    let shown = size * (LARGEST_PICTURE / size.x.max(size.y)).min(1.0);
    writeln!(
        canvas,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="{} {size}">"#,
        shown.x.round().max(1.0),
        shown.y.round().max(1.0),
        sheet.min,
    );
    writeln!(canvas, "<title>{}</title>\n<style>\n{}</style>", Escaped(&title), include_str!("map.css"));
    writeln!(canvas, r#"<path class="paper" d="{}"/>"#, sheet.grown(zoom));

    let width = heading.bounds.max.x / zoom;
    let font = ((width - 140.0) / text::width(&title)).min(40.0);
    write!(canvas, r#"<g transform="scale({zoom})" text-anchor="middle">"#);
    write!(
        canvas,
        r#"<text x="{:.0}" y="-70" font-size="{font:.0}">{}</text>"#,
        width / 2.0,
        Escaped(&title)
    );
    write!(
        canvas,
        r#"<text class="note" x="{:.0}" y="-44" font-size="17">{}</text>"#,
        width / 2.0,
        heading.summary
    );
    let rose = Point::new(width - 22.0, -62.0);
    canvas.glyph("cut", rose, COMPASS);
    canvas.glyph("bar", rose, COMPASS_SHADE);
    writeln!(canvas, r#"<text x="{:.0}" y="-86" font-size="14">N</text></g>"#, rose.x);
}

pub fn close(mut canvas: Canvas) -> String {
    writeln!(canvas, "</svg>");
    canvas.finish()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The name of the zone that has every place, or else of the hub.
fn title(scene: &Scene) -> String {
    let world = scene.world;
    let mut places = world.nodes().filter(|(_, node)| !node.is_generated()).map(|(id, _)| id);
    let only = places.next().filter(|first| places.all(|id| world.zone(id) == world.zone(*first)));
    // A zone that its builders have not named goes by its file, which makes no title.
    let name =
        only.and_then(|id| world.zone_name(id)).filter(|name| Format::of_path(Path::new(&**name)).is_none());
    match (name, world.hub()) {
        (Some(name), _) => scene.codes.strip(&name).into_owned(),
        (None, Some(hub)) => format!("Around {}", scene.caption(hub)),
        (None, None) => "An empty world".into(),
    }
}

fn summary(scene: &Scene, level: Option<i32>) -> String {
    let junctions = scene.count(Rank::Junction);
    let mut parts = Vec::from_iter(level.map(|level| format!("level {level}")));
    parts.push(counted(scene.world.len() - junctions, "place"));
    parts.extend((junctions > 0).then(|| counted(junctions, "junction")));
    parts.extend((scene.levels.0.len() > 1).then(|| counted(scene.levels.0.len(), "level")));
    parts.extend(match scene.marks.tally().map(|(_, count)| count).sum() {
        0 => (scene.world.rules().exits == ExitRule::Probe).then(|| "walkable from end to end".into()),
        faults => Some(counted(faults, "fault")),
    });
    parts.join(" · ")
}

/// The cells in one bar of the border: a round number that keeps the bars few and long enough to number.
pub fn bar_cells(scene: &Scene) -> i32 {
    let pixels_per_cell = |axis| {
        let (cells, pixels) =
            scene.scale(axis).stretches().fold((0.0, 0.0), |(cells, pixels), (first, last)| {
                (cells + f64::from(last - first), pixels + scene.pixel(axis, last) - scene.pixel(axis, first))
            });
        if cells > 0.0 { pixels / cells } else { f64::INFINITY }
    };
    let narrowest = Axis::ALL.map(pixels_per_cell).into_iter().fold(f64::INFINITY, f64::min);
    let round = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    round.into_iter().find(|cells| f64::from(*cells) * narrowest >= 60.0 * scene.zoom).unwrap_or(100_000_000)
}

/// The double line round a map.
pub fn draw_rules(canvas: &mut Canvas, bounds: Rect, zoom: f64) {
    let outer = bounds.grown(BORDER * zoom);
    writeln!(canvas, r#"<path class="rule" stroke-width="{zoom:.1}" d="{bounds}{outer}"/>"#);
}

pub fn draw_border(canvas: &mut Canvas, scene: &Scene) {
    let (step, thickness) = (bar_cells(scene), BORDER * scene.zoom);
    writeln!(canvas, r#"<g stroke-width="{:.1}">"#, scene.zoom);
    draw_rules(canvas, scene.bounds, scene.zoom);
    // Levels that lie side by side share no scale.
    for axis in Axis::ALL.into_iter().filter(|_| scene.levels.0.is_empty()) {
        let far = scene.bounds.max.get(axis.other());
        let both_edges = |from: f64, to: f64| {
            [(0.0, -thickness), (far, far + thickness)].map(|(inner, outer)| {
                Rect::spanning(Point::on(axis, from, inner), Point::on(axis, to, outer))
            })
        };
        let stretches: Vec<(i32, i32)> = scene.scale(axis).stretches().collect();
        let (mut ticks, mut bars) = (Vec::new(), Vec::new());
        for &(first, last) in &stretches {
            for bar in first.div_euclid(step)..=last.div_euclid(step) {
                let (from, to) = ((bar * step).max(first), (bar * step + step).min(last));
                ticks.extend((from == bar * step).then_some(from));
                bars.extend(
                    (bar % 2 == 0).then(|| both_edges(scene.pixel(axis, from), scene.pixel(axis, to))),
                );
            }
        }
        canvas.paths("bar", bars.into_iter().flatten());
        draw_cuts(canvas, scene, axis, &stretches);
        draw_numbers(canvas, scene, axis, &ticks);
    }
    writeln!(canvas, "</g>");
}

/// Slashes the border where an empty band is cut short. Cuts too close to tell apart share a slash.
fn draw_cuts(canvas: &mut Canvas, scene: &Scene, axis: Axis, stretches: &[(i32, i32)]) {
    let thickness = BORDER * scene.zoom;
    let middle = |pair: &[(i32, i32)]| (scene.pixel(axis, pair[0].1) + scene.pixel(axis, pair[1].0)) / 2.0;
    let mut cuts: Vec<f64> = stretches.windows(2).map(middle).collect();
    cuts.dedup_by(|cut, kept| *cut - *kept < 3.0 * thickness);
    let edges = [-thickness / 2.0, scene.bounds.max.get(axis.other()) + thickness / 2.0];
    let (slant, gap) = (Point::on(axis, 0.6, 1.3) * thickness, Point::on(axis, 0.5, 0.0) * thickness);
    let slash = |at: Point| format!("M{}l{} {} {}z", at - slant - gap, slant * 2.0, gap * 2.0, slant * -2.0);
    canvas.paths("cut", cuts.into_iter().flat_map(|cut| edges.map(|edge| slash(Point::on(axis, cut, edge)))));
}

fn draw_numbers(canvas: &mut Canvas, scene: &Scene, axis: Axis, ticks: &[i32]) {
    let mut free_from = f64::MIN;
    for tick in ticks {
        let along = scene.pixel(axis, *tick);
        if along >= free_from {
            free_from = along + scene.zoom * (12.0 + 6.0 * tick.to_string().len() as f64);
            let at = Point::on(axis, along, -12.0 * scene.zoom);
            let turn = if axis == Axis::Row { -90 } else { 0 };
            write!(canvas, r#"<text class="note" transform="translate({at}) rotate({turn})" "#);
            writeln!(canvas, r#"font-size="{:.0}" text-anchor="middle">{tick}</text>"#, 11.0 * scene.zoom);
        }
    }
}
