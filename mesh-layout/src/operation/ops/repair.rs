//! `repair`: the solver, after geo-seeding if that is asked for.

use crate::{
    operation::{
        ops::{Bridge, geo_seed::GeoSeed},
        planner::{Planned, Planner},
        request::{Request, request},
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
        /// Choices of bridges, which it obeys and the world keeps.
        choices: Vec<Bridge>,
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
        if self.geo.is_none() && self.choices.is_empty() {
            return planner.solve(&self.options);
        }
        let mut site = Bridge::recorded(&self.choices, planner)?;
        self.geo.iter().try_for_each(|seed| seed.apply(&mut site))?;
        planner.then(site, |planner| planner.solve(&self.options))
    }
}
