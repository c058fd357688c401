//! `fix-all-broken`: mending every fault but unreachability, or some of them.

use mesh_core::health::Fault;

use crate::{
    operation::{
        planner::{Planned, Planner},
        request::{Request, request},
        site::{Site, local_faults},
    },
    repair::options::RepairOptions,
};

/// How many faults may be tried for each that is asked for.
const TRIES: usize = 20;

request! {
    /// Mends every fault but unreachability.
    FixAllBroken {} => {
        /// The most faults to mend.
        limit: Option<usize>,
    }
}

impl Request for FixAllBroken {
    fn title(&self) -> String {
        "fix-all-broken".into()
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        if planner.is_declared() {
            return planner.solve(&RepairOptions::new());
        }
        // The solver cannot stop halfway, since it clears one fault by pushing others about.
        match self.limit.map(|limit| (limit, local_faults(planner.world))) {
            Some((limit, faults)) if faults.len() > limit => planner.edit(|site| {
                mend_some(site, &faults, limit);
                Ok(())
            }),
            _ => planner.solve(&RepairOptions::new().bridge(false)),
        }
    }
}

fn mend_some(site: &mut Site, faults: &[Fault], limit: usize) {
    let tried = faults.iter().take(limit.saturating_mul(TRIES).max(1_000));
    let mended = tried.filter(|fault| site.mend_fault(fault).is_some()).take(limit).count();
    site.note(format!("Took up {mended} of {} faults, one at a time.", faults.len()));
    if mended < limit {
        site.note(
            "The others tried need several places to move at once, which takes a run with no limit.".into(),
        );
    }
}
