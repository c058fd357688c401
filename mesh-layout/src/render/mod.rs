//! A picture of a world: what is hidden is taken out, and the rest is laid out and drawn.

mod options;

use std::{borrow::Cow, collections::BTreeSet};

use mesh_core::{
    Change, ExitRule, NodeId, World,
    edit::{self, EditError},
    health,
    query::{self, ZoneMap},
    views::{self, ColourCodes, PictureError, PictureFormat, SvgOptions},
};
pub use options::{MapView, RenderOptions};

use crate::{
    grid::Rect,
    operation::laid_out,
    repair::{error::RepairError, options::Effort},
    zones::{zone_laid_out, zone_map},
};

/// A world is drawn as its zones if it has this many, or else several and more rooms than a sheet shows well.
const MANY_ZONES: usize = 8;
const MANY_ROOMS: usize = 1_000;

/// How many exits the surroundings of a room reach unless the caller says, and the most nodes in them.
const RADIUS: u32 = 6;
const SURROUNDINGS: usize = 300;

/// What [`render`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The file.
    pub bytes: Vec<u8>,
    /// How many of the world's nodes it shows, or stands for.
    pub nodes: usize,
    /// How many zones it shows, if it is a map of zones.
    pub zones: Option<usize>,
    /// The letters that no font has, and which a PNG leaves blank.
    pub missing_letters: String,
}

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The zone, or a word to hide, names nothing.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// No room is on the level.
    #[error("no room is on level {level}; the levels are {levels:?}")]
    #[non_exhaustive]
    NoSuchLevel {
        /// The one that was asked for.
        level: i32,
        /// Those that have rooms.
        levels: Vec<i32>,
    },
    /// A map of zones was asked for together with one zone, one level or the surroundings of a room.
    #[error("a map of the zones cannot keep to one zone, level or room")]
    ZonesNarrowed,
    /// The solver has a bug.
    #[error(transparent)]
    Layout(#[from] RepairError),
    /// The map cannot be written in the format.
    #[error(transparent)]
    Picture(#[from] PictureError),
}

/// Draws a world, with what has no coordinates [laid out](laid_out). A zone is laid out [alone](zone_laid_out).
///
/// A world of 8 zones, or of several and more than 1,000 rooms, is drawn as [its zones](zone_map), unless it lies on
/// one grid under probe rules.
///
/// ```
/// use mesh_core::{formats::json, views::PictureFormat};
/// use mesh_layout::{RenderOptions, render};
///
/// let world = json::read(r#"{"nodes": {"HALL": {"E": "VAULT"}, "VAULT": {"W": "HALL"}}}"#)?;
/// let options = RenderOptions::default().title("The Manor".to_owned()).hide(["VAULT".to_owned()]);
/// let svg = String::from_utf8(render(&world, &options, PictureFormat::Svg)?.bytes)?;
/// assert!(svg.contains("The Manor") && !svg.contains("VAULT"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If an option names what the world does not have, or a PNG is wanted without `mesh-core`'s feature `png`.
pub fn render(world: &World, options: &RenderOptions, format: PictureFormat) -> Result<Picture, RenderError> {
    let shown = edit::hide(world, &options.hide)?;
    let is_narrowed = options.zone.is_some() || options.around.is_some() || options.level.is_some();
    let as_zones = match options.view {
        Some(MapView::Zones) if is_narrowed => return Err(RenderError::ZonesNarrowed),
        Some(view) => view == MapView::Zones,
        None => !is_narrowed && has_many_zones(&shown),
    };
    let (svg, nodes, zones) = if as_zones {
        let map = zone_map(&shown);
        (views::zones_svg(&shown, &map, options.title.as_deref()), shown.len(), Some(map.zones.len()))
    } else {
        let (svg, nodes) = rooms(world, &shown, options)?;
        (svg, nodes, None)
    };
    let encoded = format.encode_within(svg, &options.fonts, options.pixels)?;
    Ok(Picture { bytes: encoded.bytes, nodes, zones, missing_letters: encoded.missing_letters })
}

fn has_many_zones(world: &World) -> bool {
    let least = if world.len() > MANY_ROOMS { 2 } else { MANY_ZONES };
    let is_one_grid = world.rules().exits == ExitRule::Probe && world.has_cells();
    !is_one_grid && ZoneMap::of(world).zones.len() >= least
}

/// The map of the rooms, and their number. `shown` is the world without what is hidden.
fn rooms(world: &World, shown: &World, options: &RenderOptions) -> Result<(String, usize), RenderError> {
    let part = part(shown, options)?;
    // To the probe, a part of a sound world has loose ends, and phantoms through the gaps.
    let is_part = part.is_some() || shown.len() < world.len();
    let is_sound_part =
        is_part && world.rules().exits == ExitRule::Probe && health::check(world).is_walkable();
    let by_links = is_sound_part.then(|| shown.clone().with_exits(ExitRule::Declared));
    let source = by_links.as_ref().unwrap_or(shown);
    let map = match part {
        Some(ids) => Cow::Owned(zone_laid_out(source, &ids, Effort::default())?),
        None => laid_out(source)?,
    };
    // The layout may have added junctions.
    let own = || map.nodes().map(|(_, node)| node).filter(|node| world.id(node.code()).is_some());
    let levels = || own().map(|node| if map.rules().exits == ExitRule::Declared { node.level() } else { 0 });
    let nodes = levels().filter(|level| options.level.is_none_or(|wanted| wanted == *level)).count();
    if let Some(level) = options.level.filter(|_| nodes == 0) {
        return Err(RenderError::NoSuchLevel {
            level,
            levels: Vec::from_iter(BTreeSet::from_iter(levels())),
        });
    }
    let centre = options.around.as_ref().and_then(|code| shown.id(code));
    let title = options
        .title
        .clone()
        .or_else(|| Some(format!("Around {}", ColourCodes::of(shown).strip(&shown[centre?].label()))));
    let map = if options.codes { Cow::Owned(with_codes(&map)) } else { map };
    let mut sheet = SvgOptions::default();
    (sheet.title, sheet.level, sheet.whole) = (title.as_deref(), options.level, Some(shown));
    Ok((views::svg_with(&map, &sheet), nodes))
}

/// The nodes to draw, in order, unless that is all of them.
fn part(world: &World, options: &RenderOptions) -> Result<Option<Vec<NodeId>>, EditError> {
    let zone = options.zone.as_ref().map(|name| edit::find_zone(world, name)).transpose()?;
    let is_in = |id: &NodeId| zone.as_ref().is_none_or(|zone| world.is_in(*id, zone));
    let Some(centre) = &options.around else {
        return Ok(zone.as_ref().map(|_| world.nodes().map(|(id, _)| id).filter(is_in).collect()));
    };
    let linked = query::around(world, edit::find(world, centre)?, options.radius.unwrap_or(RADIUS));
    let mut ids = BTreeSet::from_iter(linked.filter(is_in).take(SURROUNDINGS));
    // To the probe, what stands between them matters as much as what is linked.
    let cells = ids.iter().filter_map(|id| world[*id].cell());
    if let Some(Rect { min, max }) = Rect::enclosing(cells).filter(|_| world.rules().exits == ExitRule::Probe)
    {
        let draft = edit::Draft::new(world);
        let mut between = Vec::from_iter(draft.within(min, max).filter(|id| is_in(id) && !ids.contains(id)));
        let middle = world.id(centre).and_then(|id| world[id].cell()).unwrap_or(min);
        between.sort_by_key(|id| world[*id].cell().map(|cell| cell.chebyshev(middle)));
        between.truncate(SURROUNDINGS - ids.len());
        ids.extend(between);
    }
    Ok(Some(ids.into_iter().collect()))
}

/// The map with each place's code before its title.
fn with_codes(map: &World) -> World {
    let titled = map.nodes().filter(|(_, node)| !node.is_generated() && *node.code() != &*node.label());
    let changes = titled.map(|(_, node)| Change::Field {
        node: node.code().clone(),
        key: "label".into(),
        from: node.fields().get("label"),
        to: Some(format!("{}: {}", node.code(), node.label()).into()),
    });
    // Each change is of a field as it is, so they fit.
    map.apply(&Vec::from_iter(changes)).unwrap_or_else(|_| map.clone())
}
