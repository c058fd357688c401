//! Which nodes the cities are.

use mesh_core::{Code, Geography, Json, Location, Node, NodeId, NodeRecord, World, edit};
use rustc_hash::FxHashMap;

use super::{GeoSeed, list};
use crate::{
    geography::{Angle, City, GeoError},
    operation::{PlanError, site::Site},
};

/// A node with its latitude and longitude.
pub(super) type Point = (NodeId, [f64; 2]);

#[derive(Default)]
pub(super) struct Located {
    pub cities: Vec<Point>,
    /// The cities of the list that are no nodes.
    pub skipped: Vec<Code>,
}

impl GeoSeed {
    /// Finds the cities, adds those that are to be created, and has the geography remember the list.
    pub(super) fn locate(&self, site: &mut Site, geography: &mut Geography) -> Result<Located, PlanError> {
        let world = site.draft.world();
        geography.cities.retain(|code, _| world.id(code).is_some_and(|id| world[id].pin().is_some()));
        if self.cities.is_empty() {
            let cities = remembered(world, geography)?;
            let has_more = self.land.is_some() || self.sea_terrains.is_some();
            return if cities.is_empty() && !has_more {
                Err(GeoError::NoCities.into())
            } else {
                Ok(Located { cities, skipped: Vec::new() })
            };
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
        let (mut located, mut seen, mut created) = (Located::default(), FxHashMap::default(), Vec::new());
        for city @ City { code, lat, lon, name } in &self.cities {
            Angle::Latitude.check(code, *lat, geography.planar).and(Angle::Longitude.check(
                code,
                *lon,
                geography.planar,
            ))?;
            let id =
                match site.draft.id(code).map(Some).or_else(|| by_name.get(&code.to_lowercase()).copied()) {
                    Some(Some(id)) => id,
                    None if self.create => {
                        created.push(code.clone());
                        site.draft.add(record(city))?
                    }
                    _ => {
                        located.skipped.push(code.clone());
                        continue;
                    }
                };
            match seen.insert(id, [*lat, *lon]) {
                None => located.cities.push((id, [*lat, *lon])),
                Some(earlier) if earlier == [*lat, *lon] => {}
                Some(_) => return Err(GeoError::Repeated(code.clone()).into()),
            }
            // A new node says it all in its own fields.
            if let Some(node) = world.get(id) {
                let name = name.clone().filter(|name| *name != node.label());
                let is_known = name.is_none()
                    && own_point(node, geography.planar).is_ok_and(|own| own == Some([*lat, *lon]));
                geography.cities.remove(node.code());
                geography
                    .cities
                    .extend((!is_known).then(|| (node.code().clone(), Location::new(name, *lat, *lon))));
            }
        }
        if let Some(code) = located.skipped.first().filter(|_| located.cities.is_empty()) {
            edit::find(world, code)?;
        }
        list(site, "Created", &created);
        Ok(located)
    }
}

fn record(City { code, lat, lon, name }: &City) -> NodeRecord {
    let record =
        NodeRecord::new(code.clone()).field("name", "city").field("label", name.as_deref().unwrap_or(code));
    let numbers = [("lat", lat), ("lon", lon)]
        .into_iter()
        .filter_map(|(key, angle)| Some((key, Json::parse(&angle.to_string()).ok()?)));
    numbers.fold(record, |record, (key, number)| record.field(key, number))
}

/// The nodes that have a latitude and a longitude of their own, or from an earlier list.
fn remembered(world: &World, geography: &Geography) -> Result<Vec<Point>, GeoError> {
    let point = |(id, node): (NodeId, &Node)| {
        let listed = || geography.cities.get(node.code()).map(|city| [city.lat, city.lon]);
        own_point(node, geography.planar).map(|own| Some((id, own.or_else(listed)?))).transpose()
    };
    world.nodes().filter_map(point).collect()
}

fn own_point(node: &Node, planar: bool) -> Result<Option<[f64; 2]>, GeoError> {
    let field = |keys: &[&str]| keys.iter().find_map(|key| node.fields().text(key));
    let (lat, lon) = (field(&["lat", "latitude"]), field(&["lon", "lng", "long", "longitude"]));
    let parse = |angle: Angle, text: &str| angle.parse(node.code(), text, planar);
    lat.zip(lon)
        .map(|(lat, lon)| Ok([parse(Angle::Latitude, &lat)?, parse(Angle::Longitude, &lon)?]))
        .transpose()
}
