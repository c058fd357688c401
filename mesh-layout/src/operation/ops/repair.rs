//! `repair`: the solver, after geo-seeding if that is asked for.

use mesh_core::{Plan, edit::changes_between, health};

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
        let (world, mut site) = (planner.world, Site::new(planner.world));
        seed.apply(&mut site)?;
        let (changes, seeding) = site.finish();
        let seeded = world.apply(&changes)?;
        let Plan { changes, mut report } = Planner { world: &seeded, ..planner }.solve(&self.options)?;
        (report.before, report.notes) = (health::check(world).summary(), seeding.notes);
        report.repair.iter_mut().for_each(|repair| repair.before = report.before);
        Ok(Plan { changes: changes_between(world, &seeded.apply(&changes)?), report })
    }
}
