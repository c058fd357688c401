//! Any one operation as a value, which hands each question to its request.

mod batch;

use std::{fmt, ops::ControlFlow};

use mesh_core::{Change, ExitRule, Plan, World, edit::RulesEdit};
use serde::{Deserialize, Serialize};

pub use self::batch::{Batch, BatchError};
use super::{
    OperationError, OperationReport, PlanError,
    ops::{self, geo_seed::GeoSeed},
    planner::Planner,
    request::Request,
};
use crate::repair::progress::Observer;

/// Declares the enum, and for each variant the conversion from its request and the way back to it.
macro_rules! operations {
    ($(#[$about:meta])* pub enum Operation { $($(#[$doc:meta])* $variant:ident($request:ty),)* }) => {
        $(#[$about])*
        pub enum Operation {
            $($(#[$doc])* $variant($request),)*
        }

        $(impl From<$request> for Operation {
            fn from(request: $request) -> Self {
                Self::$variant(request)
            }
        })*

        impl Operation {
            fn request(&self) -> &dyn Request {
                match self {
                    $(Self::$variant(request) => request,)*
                }
            }
        }
    };
}

operations! {
    /// A request to change a world. [`Operation::plan`] says what it would do.
    ///
    /// One that lays nodes adds no collision, phantom or broken link, or else it fails. The others may break
    /// something, and their report says what.
    ///
    /// Under declared rules none adds a junction, and the lines of the links that it touches are routed again.
    ///
    /// ```
    /// use mesh_core::{Side, formats::json, health};
    /// use mesh_layout::{Operation, ops};
    ///
    /// // INN . . .         INN - - - J1
    /// //  .  . . .    =>             |
    /// //  .  . . MILL               MILL
    /// let world = json::read(r#"{"nodes": {"INN": {}, "MILL": {}},
    ///     "coords": {"INN": {"r": 0, "c": 0}, "MILL": {"r": 2, "c": 3}}}"#)?;
    /// let elbow = Operation::from(ops::Elbow::new("INN", Side::E, "MILL"));
    /// assert_eq!(elbow, serde_json::from_str(r#"{"elbow": {"from": "INN", "side": "E", "to": "MILL"}}"#)?);
    ///
    /// let plan = elbow.plan(&world)?;
    /// assert_eq!(plan.report.roads[0].junctions, ["J1"]);
    /// assert!(health::check(&world.apply(&plan.changes)?).is_walkable());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Operation {
        /// Changes the hub or the rules.
        Rules(RulesEdit),
        /// Adds a place, and routes its links.
        Add(ops::Add),
        /// Sets fields, and removes those that are `null`.
        Set(ops::Set),
        /// Removes a node, the links and portals to it, and the roads that then lead nowhere.
        Delete(ops::Delete),
        /// Moves a node, and leaves its links as they are. Under declared rules their lines follow it.
        Move(ops::Move),
        /// Pins a node.
        Pin(ops::Pin),
        /// Removes a pin.
        Unpin(ops::Unpin),
        /// Puts a node where its kind belongs, and links it there.
        Place(ops::Place),
        /// Links two nodes both ways.
        Connect(ops::Connect),
        /// Cuts links both ways, with the roads that then lead nowhere. It needs a side, a target or both.
        Disconnect(ops::Disconnect),
        /// Adds one junction on a side: a dead end if the side is free, and otherwise within its link.
        Junction(ops::Junction),
        /// Routes a link between nodes that share no row or column, with a turn where their lines meet.
        Elbow(ops::Elbow),
        /// Routes a link, so that no hop of it is too long.
        FillGap(ops::FillGap),
        /// Builds roads between cities.
        Highway(ops::Highway),
        /// Joins the surroundings of two nodes, where they come closest and have room.
        SmartConnect(ops::SmartConnect),
        /// Mends the faults at one node, each by routing one link or moving one node.
        FixBroken(ops::FixBroken),
        /// Mends every fault but unreachability.
        FixAllBroken(ops::FixAllBroken),
        /// Places each unplaced node, and joins each part that nothing leads to, where it belongs.
        RipAndConnect(ops::RipAndConnect),
        /// Corrects the suspect exits that the [diagnosis](mesh_core::diagnosis) is confident about.
        FixExits(ops::FixExits),
        /// Waives every present suspect, so that only new ones are reported.
        Baseline(ops::Baseline),
        /// Pins cities by latitude and longitude, and moves them there.
        GeoSeed(GeoSeed),
        /// Solves coordinates only, and sets out the parts that no link joins below the main one.
        Layout(ops::Layout),
        /// Makes the world walkable. See [`repair`](crate::repair).
        Repair(ops::Repair),
        /// Says where a stray is to be joined, or where not, and moves its bridge if it has one.
        Bridge(ops::Bridge),
        /// Changes a code everywhere that the world mentions it.
        Rename(ops::Rename),
        /// Joins two nodes both ways in any direction.
        Join(ops::Join),
        /// Applies a list of operations: all of them, or none.
        Batch(Batch),
    }
}

impl Operation {
    /// What this would change in a world. It depends on nothing but the two.
    ///
    /// # Errors
    /// If the request does not fit the world, or there is no room for it.
    pub fn plan(&self, world: &World) -> Result<Plan<OperationReport>, OperationError> {
        Ok(self.try_plan(world)?)
    }

    /// As [`Self::plan`], with an observer that is told of the solver's progress and can cancel it.
    ///
    /// # Errors
    /// As [`Self::plan`], or if the observer cancels.
    pub fn plan_observed(
        &self,
        world: &World,
        observer: Observer,
    ) -> Result<Plan<OperationReport>, OperationError> {
        self.plan_under(world, None, observer)
    }

    /// As [`Self::plan_observed`], under another rule for exits if one is given. The plan keeps the world's own.
    ///
    /// # Errors
    /// As [`Self::plan_observed`].
    pub fn plan_under(
        &self,
        world: &World,
        exits: Option<ExitRule>,
        observer: Observer,
    ) -> Result<Plan<OperationReport>, OperationError> {
        Ok(self.try_plan_under(world, exits, observer)?)
    }

    /// [`Self::plan`], with an error whose every cause is typed.
    ///
    /// # Errors
    /// As [`Self::plan`].
    pub fn try_plan(&self, world: &World) -> Result<Plan<OperationReport>, PlanError> {
        self.try_plan_under(world, None, &|_| ControlFlow::Continue(()))
    }

    /// [`Self::plan_under`], with an error whose every cause is typed.
    ///
    /// # Errors
    /// As [`Self::plan_under`].
    pub fn try_plan_under(
        &self,
        world: &World,
        exits: Option<ExitRule>,
        observer: Observer,
    ) -> Result<Plan<OperationReport>, PlanError> {
        let plan_in = |world: &World| {
            let mut plan = self.request().plan(self.planner(world, observer))?;
            plan.report.exits = world.rules().exits;
            Ok(plan)
        };
        let own = world.rules().exits;
        let Some(exits) = exits.filter(|exits| *exits != own) else { return plan_in(world) };
        let mut plan = plan_in(&world.clone().with_exits(exits))?;
        plan.keep_exits(own);
        Ok(plan)
    }

    fn planner<'a>(&self, world: &'a World, observer: Observer<'a>) -> Planner<'a> {
        Planner { world, observer, lays_nodes: self.lays_nodes(), is_step: false, deleted: &[] }
    }

    /// If this is a batch whose changes a file does not accept, the step that is at fault: its number from 1, and the
    /// words that name it in an error. `exits` is as for [`Self::plan_under`].
    pub fn refused_step(
        &self,
        world: &World,
        exits: Option<ExitRule>,
        accepts: impl Fn(&[Change]) -> bool,
    ) -> Option<(usize, String)> {
        let Self::Batch(batch) = self else { return None };
        let world = exits.into_iter().fold(world.clone(), World::with_exits);
        let index = batch.refused_step(self.planner(&world, &|_| ControlFlow::Continue(())), accepts)?;
        Some((index + 1, format!("step {} ({})", index + 1, batch.steps[index])))
    }

    /// Whether this is an operation that lays nodes, and so never adds a collision, phantom or broken link.
    pub fn lays_nodes(&self) -> bool {
        self.request().lays_nodes()
    }
}

/// The command and its main arguments, such as `move INN 3 4`.
impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.request().title())
    }
}
