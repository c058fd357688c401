//! `repair`: the solver, after geo-seeding if that is asked for.

use crate::{
    operation::{
        ops::geo_seed::GeoSeed,
        planner::{Planned, Planner},
        request::{Request, request},
        site::Site,
    },
    repair::options::RepairOptions,
};

request! {
    /// Makes the world walkable. See [`repair`](crate::repair).
    Repair {} => {
        /// How.
        options: RepairOptions,
        /// Geo-seeding to do first.
        geo: Option<GeoSeed>,
    }
}

impl Request for Repair {
    fn title(&self) -> String {
        format!("repair{}", if self.geo.is_some() { " --geo" } else { "" })
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        let Some(seed) = &self.geo else { return planner.solve(&self.options) };
        let mut site = Site::new(planner.world);
        seed.apply(&mut site)?;
        planner.then(site, |planner| planner.solve(&self.options))
    }
}
