//! A static site on which players look at a world: `web/` holds its page, and the modules here make its data.

mod data;
mod page;
mod rooms;
mod sheet;
mod text;
mod zones;

use std::borrow::Cow;

use mesh_core::{ExitRule, World, edit, query::ZoneMap};
use rayon::prelude::*;
use serde::Serialize;

use self::{data::script, rooms::Rooms, sheet::Sheet, text::Prose, zones::Overview};
use crate::{PlanError, zones::cells};

/// What an [`atlas()`] is called, and what it leaves out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtlasOptions {
    /// The heading of the site. The default is the name of the only zone, or else "Atlas".
    pub title: Option<String>,
    /// The rooms, zones and flags to leave out, as [`edit::hide`] takes them.
    pub hide: Vec<String>,
}

mesh_core::setters!(AtlasOptions { title: Option<String>, hide: Vec<String> });

/// A site, in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Atlas {
    /// The name and the text of each file. They belong in one folder, and `index.html` is the page.
    pub files: Vec<(String, String)>,
    /// What they hold.
    pub report: AtlasReport,
}

/// What an [`Atlas`] holds, and what it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AtlasReport {
    /// The zones that it shows.
    pub zones: usize,
    /// The rooms that it shows.
    pub rooms: usize,
    /// The rooms that are hidden.
    pub hidden: usize,
    /// The exits that it lacks because they lead to no room, or because the probe does not agree with them.
    pub unwalkable_exits: usize,
    /// The size of all its files.
    pub bytes: usize,
}

/// A site with a map of a world's zones and one of each zone, a search and a route planner. It works from
/// `file://` and from any web host. The same world and options give the same bytes, on any number of threads.
///
/// With its feature `store`, `mesh_core::store::export_folder` writes the files.
///
/// ```
/// use mesh_core::formats::json;
/// use mesh_layout::{AtlasOptions, atlas};
///
/// let world = json::read(r#"{"nodes": {"HALL": {"D": "PIT"}, "PIT": {"label": "Oubliette", "deathTrap": true}}}"#)?;
/// let site = atlas(&world, &AtlasOptions::default().hide(["death".into()]))?;
/// assert_eq!((site.report.rooms, site.report.hidden), (1, 1));
/// assert!(site.files.iter().all(|(_, text)| !text.contains("Oubliette")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a word that is to be hidden names no room, or things of two kinds.
pub fn atlas(world: &World, options: &AtlasOptions) -> Result<Atlas, PlanError> {
    let (shown, prose) = rayon::join(|| edit::hide(world, &options.hide), || Prose::of(world));
    // As for a route, a world with no coordinates goes by its links.
    let shown = match shown? {
        shown if shown.has_cells() || shown.rules().exits == ExitRule::Declared => shown,
        shown => Cow::Owned(shown.into_owned().with_exits(ExitRule::Declared)),
    };
    let map = ZoneMap::of(&shown);
    let rooms = Rooms::of(&shown, &map, &prose);

    let sheets = map.zones.par_iter().enumerate().with_max_len(1).map(|(at, zone)| {
        Ok(script(&format!("zone-{at}"), &Sheet::of(&shown, &zone.rooms, &rooms, &prose)?))
    });
    let (cells, sheets) = rayon::join(|| cells(&map), || sheets.collect::<Result<Vec<_>, PlanError>>());
    let overview = Overview::of(&shown, &map, &cells, &prose, options.title.as_deref());

    let mut files = vec![script("world", &overview), script("rooms", &rooms)];
    files.extend(sheets?);
    files.extend(page::files(&overview.title, &files));
    let report = AtlasReport {
        zones: map.zones.len(),
        rooms: shown.len(),
        hidden: world.len() - shown.len(),
        unwalkable_exits: rooms.unwalkable,
        bytes: files.iter().map(|(_, text)| text.len()).sum(),
    };
    Ok(Atlas { files, report })
}
