//! The tools that work something out: faults, a route, space to build, and a picture.

use base64::{Engine, prelude::BASE64_STANDARD};
use mesh_core::{Code, diagnosis, edit, query, views::PictureFormat};
use mesh_layout::{MapView, RenderOptions};
use rmcp::model::ContentBlock;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{
    look::counts,
    page::{Page, first, line},
    tool::{Call, Reply, Tool, answer},
};

/// Models scale a larger picture down to about this, or refuse it.
const PIXELS: u32 = 1_568;
/// A picture of more rooms than this cannot be read at that size.
const LEGIBLE: usize = 300;

/// Lists what is wrong, each with its cause and its fix: faults in the map, and then exits that are probably
/// mistakes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// Keep to this zone.
    zone: Option<String>,
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for Check {
    const NAME: &str = "check";
    const TITLE: &str = "Check for faults";

    fn run(self, call: &Call) -> Reply {
        let opened = call.open()?;
        let (revision, unreadable) = (opened.revision(), opened.unreadable().to_vec());
        let world = &call.globals.ruled(opened.into_world());
        let check = match &self.zone {
            Some(name) => diagnosis::Check::of_zone(world, &edit::find_zone(world, name)?),
            None => diagnosis::Check::of(world),
        };
        let check = check.with_unreadable(&unreadable);
        let verdict = check.verdict();
        let faults = check.faults().findings().filter(|_| !verdict.unmapped).map(Ok);
        let findings = Page::of(faults.chain(check.suspects().iter().map(Err)), self.offset, |finding| {
            let (kind, room, cause, fix) = match finding {
                Ok(fault) => {
                    (fault.kind().name(), fault.node(), line(fault.cause()), Some(line(fault.fix())))
                }
                Err(suspect) => {
                    (suspect.kind.name(), &suspect.node, line(&suspect.reason), suspect.advice().map(line))
                }
            };
            json!({"kind": kind, "room": room, "cause": cause, "fix": fix})
        });
        answer(
            revision,
            json!({
                "passes": verdict.passes,
                "counts": counts(check.summary(), world.rules().exits),
                "suspects": check.suspects().len(),
                "unreadableFiles": first(unreadable.iter(), 5),
                "findings": findings,
            }),
        )
    }
}

/// Finds the shortest walk from one room to another, with the exit to take in each room.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Route {
    /// The code of the first room.
    from: Code,
    /// The code of the last.
    to: Code,
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for Route {
    const NAME: &str = "route";
    const TITLE: &str = "Find a route";

    fn run(self, call: &Call) -> Reply {
        call.look(|world| {
            let route = query::route(world, &self.from, &self.to)?;
            if !route.found {
                return Ok(json!({"found": false, "next": "`check` lists the broken links and the parts that are cut off."}));
            }
            let hop = |hop: query::Hop| json!({"code": hop.node.code, "label": line(hop.node.label), "take": hop.exit});
            Ok(json!({"found": true, "steps": route.hops, "path": Page::of(route.path, self.offset, hop)}))
        })
    }
}

/// Finds where to build: the rooms near one that have free sides, nearest first. On such a side an `add` step with
/// `from` and `dir` has room.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FindSpace {
    /// The code of the room to start from.
    near: Code,
    /// How many exits away to look.
    #[serde(default = "open_radius")]
    radius: u32,
    /// The `nextOffset` of the page before.
    #[serde(default)]
    offset: usize,
}

fn open_radius() -> u32 {
    query::DEFAULT_OPEN_RADIUS
}

impl Tool for FindSpace {
    const NAME: &str = "find_space";
    const TITLE: &str = "Find room to build";

    fn run(self, call: &Call) -> Reply {
        call.look(|world| {
            let open = mesh_layout::find_space(world, &self.near, self.radius)?;
            let row = |node: query::OpenNode| {
                json!({"code": node.code, "label": line(node.label), "distance": node.depth, "free": node.free_sides})
            };
            Ok(json!({"rooms": Page::of(open, self.offset, row)}))
        })
    }
}

/// Draws a part of the map as a PNG, with north at the top and any faults marked. With no arguments it draws a small
/// world whole, and of a large one the part around the start.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    /// Draw the rooms around the one with this code.
    around: Option<Code>,
    /// How many exits from that room to go. The default is 6.
    radius: Option<u32>,
    /// Draw this zone.
    zone: Option<String>,
    /// Draw how the zones join, in place of rooms.
    #[serde(default)]
    zones: bool,
    /// Keep to this level.
    level: Option<i32>,
}

impl Tool for Picture {
    const NAME: &str = "picture";
    const TITLE: &str = "Draw a part of the map";

    fn run(self, call: &Call) -> Reply {
        let opened = call.open()?;
        let (revision, world) = (opened.revision(), call.globals.ruled(opened.into_world()));
        let needs_centre =
            self.zone.is_none() && !self.zones && (world.len() > LEGIBLE || self.radius.is_some());
        let around =
            self.around.or_else(|| world.hub().filter(|_| needs_centre).map(|hub| world[hub].code().clone()));
        let options = RenderOptions::default()
            .around(around.clone())
            .radius(self.radius)
            .zone(self.zone)
            .level(self.level);
        let options =
            options.view(if self.zones { MapView::Zones } else { MapView::Rooms }).codes(true).pixels(PIXELS);
        let picture = mesh_layout::render(&world, &options, PictureFormat::Png)?;
        let mut content =
            answer(revision, json!({"nodes": picture.nodes, "of": world.len(), "around": around}))?;
        content.push(ContentBlock::image(
            BASE64_STANDARD.encode(picture.bytes),
            PictureFormat::Png.media_type(),
        ));
        Ok(content)
    }
}
