//! `geo-seed`: pins from latitude and longitude.

use mesh_core::{Cell, Code, Json, NodeId, World, edit};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    geography::{Angle, City, GeoError, Projection},
    grid::{Rect, Search, Vacancies},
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
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct GeoSeed {
    /// The cities. With none, they are the nodes that have the fields `lat` and `lon`.
    pub cities: Vec<City>,
    /// The bounds and the grid.
    pub projection: Projection,
    /// Whether to ignore the projection that the world keeps, and fit a new one.
    pub refit: bool,
}

mesh_core::setters!(GeoSeed {
    cities: Vec<City>,
    projection: Projection,
    refit: bool,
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

type Located = Vec<(NodeId, [f64; 2])>;

impl GeoSeed {
    /// The nodes that this would pin, and the cities of its list that are no nodes.
    ///
    /// # Errors
    /// If it finds no city, or one has no valid latitude and longitude.
    #[doc(hidden)]
    pub fn cities_in(&self, world: &World) -> Result<(Vec<Code>, Vec<Code>), OperationError> {
        let (cities, skipped) = self.locate(world)?;
        let codes = cities.into_iter().map(|(id, _)| world[id].code().clone());
        Ok((codes.collect(), skipped.into_iter().map(Code::from).collect()))
    }

    pub(crate) fn apply(&self, site: &mut Site) -> Result<(), PlanError> {
        let world = site.draft.world();
        let (cities, skipped) = self.locate(world)?;
        list(site, "Skipped, because they are no nodes", &skipped);
        let kept = world.settings().projection.as_ref().filter(|_| !self.refit);
        let kept: Option<Projection> = kept
            .map(|json| serde_json::from_str(json.as_str()))
            .transpose()
            .map_err(|error| GeoError::BadProjection(error.to_string()))?;
        let points: Vec<[f64; 2]> = cities.iter().map(|(_, point)| *point).collect();
        let frame = self.projection.or(kept.unwrap_or_default()).fit(&points, world.rules())?;
        if kept != Some(frame.projection()) {
            let json =
                serde_json::to_string(&frame.projection()).ok().and_then(|text| Json::parse(&text).ok());
            json.into_iter().for_each(|json| site.draft.set_projection(json));
        }
        let ([south, north], [west, east], [first, last]) = (frame.lat, frame.lon, frame.grid);
        site.note(format!(
            "Cities pinned: {}. Latitudes {south} to {north} and longitudes {west} to {east} cover rows and columns {first} to {last}.",
            cities.len()
        ));

        cities.iter().for_each(|(id, _)| site.draft.edit(*id, |record| record.cell = None));
        let (mut pins, mut beyond, mut parted) = (FxHashSet::default(), Vec::new(), Vec::new());
        let (mut for_pins, mut for_nodes) = Default::default();
        for (id, point) in cities {
            let (exact, within) = frame.cell(point);
            let pin = nearest(&mut for_pins, world, exact, |cell| !pins.contains(&cell));
            let cell =
                nearest(&mut for_nodes, world, pin, |cell| site.draft.occupants(cell).next().is_none());
            pins.insert(pin);
            site.draft.edit(id, |record| (record.pin, record.cell) = (Some(pin), Some(cell)));
            site.draft.adopt(id);
            beyond.extend((!within).then(|| world[id].code().as_str()));
            parted.extend((cell != exact).then(|| world[id].code().as_str()));
        }
        list(site, "Beyond the bounds, and so on their edge", &beyond);
        list(site, "Moved aside, because their cell was taken", &parted);
        Ok(())
    }

    /// The cities that are nodes, and the names of the rest.
    fn locate(&self, world: &World) -> Result<(Located, Vec<&str>), PlanError> {
        if self.cities.is_empty() {
            return Ok((from_fields(world)?, Vec::new()));
        }
        // `None` stands for a name that several nodes share.
        let mut by_name: FxHashMap<String, Option<NodeId>> = FxHashMap::default();
        for (id, node) in world.nodes() {
            for name in [node.code().to_lowercase(), node.label().to_lowercase()] {
                by_name
                    .entry(name)
                    .and_modify(|known| *known = known.filter(|known| *known == id))
                    .or_insert(Some(id));
            }
        }
        let (mut cities, mut seen, mut skipped) = (Located::new(), FxHashMap::default(), Vec::new());
        for City { code, lat, lon } in &self.cities {
            Angle::Latitude.check(code, *lat).and(Angle::Longitude.check(code, *lon))?;
            match world.id(code).or_else(|| *by_name.get(&code.to_lowercase())?) {
                None => skipped.push(code.as_str()),
                Some(id) => match seen.insert(id, [*lat, *lon]) {
                    None => cities.push((id, [*lat, *lon])),
                    Some(earlier) if earlier == [*lat, *lon] => {}
                    Some(_) => return Err(GeoError::Repeated(code.clone()).into()),
                },
            }
        }
        if let Some(code) = skipped.first().filter(|_| cities.is_empty()) {
            edit::find(world, code)?;
        }
        Ok((cities, skipped))
    }
}

fn from_fields(world: &World) -> Result<Located, PlanError> {
    let mut cities = Located::new();
    for (id, node) in world.nodes() {
        let field = |keys: &[&str]| keys.iter().find_map(|key| node.fields().text(key));
        let (lat, lon) = (field(&["lat", "latitude"]), field(&["lon", "lng", "long", "longitude"]));
        if let Some((lat, lon)) = lat.zip(lon) {
            cities.push((
                id,
                [Angle::Latitude.parse(node.code(), &lat)?, Angle::Longitude.parse(node.code(), &lon)?],
            ));
        }
    }
    if cities.is_empty() {
        return Err(GeoError::NoCities.into());
    }
    Ok(cities)
}

/// This cell if it is free, or else the nearest that is free and on the grid.
fn nearest(vacancies: &mut Vacancies, world: &World, cell: Cell, is_free: impl Fn(Cell) -> bool) -> Cell {
    let search = Search::new(cell, Rect::sized(world.rules().size));
    if is_free(cell) { cell } else { vacancies.first(search, is_free).unwrap_or(cell) }
}

fn list(site: &mut Site, title: &str, codes: &[&str]) {
    let more =
        if codes.len() > LISTED { format!(" and {} more", codes.len() - LISTED) } else { String::new() };
    if !codes.is_empty() {
        site.note(format!("{title}: {}{more}.", codes[..codes.len().min(LISTED)].join(", ")));
    }
}
