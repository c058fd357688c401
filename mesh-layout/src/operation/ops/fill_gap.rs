//! `fill-gap`: a road with no hop too long.

use mesh_core::{Code, Side};

use crate::operation::{
    planner::{Planned, Planner},
    request::{Request, request},
};

request! {
    /// Routes a link, so that no hop of it is too long.
    FillGap {
        /// The first node.
        from: Code,
        /// The side by which the link leaves it.
        side: Side,
        /// The second node.
        to: Code,
    } => {
        /// The distance between junctions. The default is `maxGap`.
        step: Option<u32>,
    }
}

impl Request for FillGap {
    fn title(&self) -> String {
        format!("fill-gap {} {} {}", self.from, self.side, self.to)
    }

    fn lays_nodes(&self) -> bool {
        true
    }

    fn plan(&self, planner: Planner) -> Planned {
        if planner.is_declared() {
            return planner.draw_line(&self.from, self.side, &self.to);
        }
        planner.edit(|site| {
            site.step(self.step)?.route(planner.find(&self.from)?, self.side, planner.find(&self.to)?)
        })
    }
}
