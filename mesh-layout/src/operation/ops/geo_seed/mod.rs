//! `geo-seed`: pins from latitude and longitude, and the land around them.

mod districts;
mod locate;
mod seat;

use mesh_core::{Cell, Code, Geography, Json, Land, World};
use serde::{Deserialize, Serialize};

use self::locate::Located;
use crate::{
    geography::{City, Frame, GeoError, Landmass, Projection, resample},
    grid::{Rect, scaled},
    operation::{
        OperationError, PlanError,
        planner::{Planned, Planner},
        request::Request,
        site::Site,
    },
};

/// How many codes one note lists.
const LISTED: usize = 12;

/// What to geo-seed, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct GeoSeed {
    /// The cities. With none, they are the nodes that have the fields `lat` and `lon`, and the pinned ones that an
    /// earlier list gave.
    pub cities: Vec<City>,
    /// The bounds and the grid.
    pub projection: Projection,
    /// Whether to ignore the projection that the world keeps, and fit a new one.
    pub refit: bool,
    /// Whether to add a node for each city that has none.
    pub create: bool,
    /// The land, of which the world keeps a mask. Without it, any mask that the world has stays.
    pub land: Option<Landmass>,
    /// Whether latitude and longitude are `y` and `x` on a flat map. The world remembers that.
    pub planar: bool,
    /// The terrains whose places may stand in the sea, instead of those with a word such as `sea` or `ship`.
    pub sea_terrains: Option<Vec<String>>,
}

mesh_core::setters!(GeoSeed {
    cities: Vec<City>,
    projection: Projection,
    refit: bool,
    create: bool,
    land: Option<Landmass>,
    planar: bool,
    sea_terrains: Option<Vec<String>>,
});

impl Request for GeoSeed {
    fn title(&self) -> String {
        "geo-seed".into()
    }

    fn lays_nodes(&self) -> bool {
        false
    }

    fn plan(&self, planner: Planner) -> Planned {
        planner.edit(|site| self.apply(site))
    }
}

/// A world's `geoProjection`.
#[derive(Serialize)]
struct Kept<'a> {
    #[serde(flatten)]
    projection: Projection,
    #[serde(flatten)]
    geography: &'a Geography,
}

impl GeoSeed {
    /// The nodes that this would pin, and the cities of its list that are no nodes.
    ///
    /// # Errors
    /// If it finds no city, or one has no valid latitude and longitude.
    #[doc(hidden)]
    pub fn cities_in(&self, world: &World) -> Result<(Vec<Code>, Vec<Code>), OperationError> {
        let mut site = Site::new(world);
        let Located { cities, skipped } = self.locate(&mut site, &mut self.kept(world)?.1)?;
        Ok((cities.into_iter().map(|(id, _)| site.code(id)).collect(), skipped))
    }

    /// The projection and the geography that the world has. Refitting does without what is damaged.
    fn kept(&self, world: &World) -> Result<(Projection, Geography), PlanError> {
        let json = world.settings().projection.as_ref().map_or("{}", Json::as_str);
        let kept =
            serde_json::from_str(json).and_then(|projection| Ok((projection, serde_json::from_str(json)?)));
        let (projection, mut geography): (Projection, Geography) = match kept {
            Err(_) if self.refit => Default::default(),
            kept => kept.map_err(|error| GeoError::BadProjection(error.to_string()))?,
        };
        geography.planar |= self.planar;
        geography.sea_terrains = self.sea_terrains.clone().or(geography.sea_terrains);
        Ok((projection, geography))
    }

    pub(crate) fn apply(&self, site: &mut Site) -> Result<(), PlanError> {
        let world = site.draft.world();
        let (kept, mut geography) = self.kept(world)?;
        let Located { cities, skipped } = self.locate(site, &mut geography)?;
        list(site, "Skipped, because they are no nodes", &skipped);
        let points = Vec::from_iter(cities.iter().map(|(_, point)| *point));
        let fit = |projection: Projection| projection.fit(&points, world.rules(), geography.planar);
        // Land alone may be added to a world that was pinned from a table which it does not keep.
        if points.is_empty()
            && (self.refit || kept == Projection::default() || self.projection != Projection::default())
        {
            return Err(GeoError::NoCities.into());
        }
        let frame = fit(if self.refit { self.projection } else { self.projection.or(kept) })?;
        let ([south, north], [west, east], [first, last]) = (frame.lat, frame.lon, frame.grid);
        site.note(format!(
            "Cities pinned: {}. Latitudes {south} to {north} and longitudes {west} to {east} cover rows and columns {first} to {last}.",
            cities.len()
        ));

        geography.land = match (&self.land, fit(kept), geography.land.take()) {
            (Some(polygons), ..) => Some(polygons.mask(&frame)?),
            (None, Ok(old), Some(land)) if old != frame => Some(resample(&land, [&old, &frame])),
            (None, _, land) => land,
        };
        seat::seat(site, &cities, &frame, kept == frame.projection());
        if let Some(land) = geography.land.as_ref().filter(|_| self.land.is_some()) {
            check_land(site, land, &frame, &cities)?;
        }
        if (kept, Some(&geography)) != (frame.projection(), world.geography().ok().as_ref()) {
            let text = serde_json::to_string(&Kept { projection: frame.projection(), geography: &geography });
            text.ok()
                .and_then(|text| Json::parse(&text).ok())
                .into_iter()
                .for_each(|json| site.draft.set_projection(json));
        }
        Ok(())
    }
}

/// Refuses land that no city is on, and notes the cities that are off it.
fn check_land(site: &mut Site, land: &Land, frame: &Frame, cities: &[locate::Point]) -> Result<(), GeoError> {
    let is_ashore = |cell: Cell| {
        Rect::around(Cell::default(), 1).cells().any(|step| land.contains(cell + scaled(step, land.step())))
    };
    let pins = site
        .draft
        .world()
        .nodes()
        .filter(|_| cities.is_empty())
        .filter_map(|(id, node)| Some((id, node.pin()?)));
    let cells = Vec::from_iter(cities.iter().map(|(id, point)| (*id, frame.cell(*point).0)).chain(pins));
    let at_sea =
        Vec::from_iter(cells.iter().filter(|(_, cell)| !is_ashore(*cell)).map(|(id, _)| site.code(*id)));
    if at_sea.len() == cells.len() {
        return Err(GeoError::LandMissesCities);
    }
    site.note(format!("Cities on the land: {} of {}.", cells.len() - at_sea.len(), cells.len()));
    list(site, "At sea", &at_sea);
    Ok(())
}

fn list(site: &mut Site, title: &str, codes: &[Code]) {
    let more =
        if codes.len() > LISTED { format!(" and {} more", codes.len() - LISTED) } else { String::new() };
    if !codes.is_empty() {
        site.note(format!("{title}: {}{more}.", codes[..codes.len().min(LISTED)].join(", ")));
    }
}
