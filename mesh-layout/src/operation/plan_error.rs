//! Why an operation makes no plan, with every cause as a type.

use mesh_core::{
    ApplyError, Cell, Code, Side,
    edit::EditError,
    limits::{MAX_BATCH_STEPS, MAX_FIELDS_PER_EDIT, MAX_NETWORK_CITIES},
};

use super::{Damage, OperationError};
use crate::{geography::GeoError, repair::error::RepairError};

/// Why an operation makes no plan. The world is unchanged in every case.
///
/// It converts into an [`OperationError`], which has the same text and keeps `Invalid` and `NoRoom` as text only.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The request does not fit the world's nodes.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The solver found no answer, or was cancelled.
    #[error(transparent)]
    Repair(#[from] RepairError),
    /// The result would be no world.
    #[error(transparent)]
    Apply(#[from] ApplyError),
    /// The request makes no sense for this operation.
    #[error(transparent)]
    Invalid(#[from] InvalidRequest),
    /// Nothing can be laid without adding a fault.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
    /// A step of a batch failed.
    #[error("step {step} ({title}): {cause}")]
    #[non_exhaustive]
    Step {
        /// Its number, from 1.
        step: usize,
        /// Its command and main arguments.
        title: String,
        /// Why.
        cause: Box<Self>,
    },
}

/// What is wrong with a request.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRequest {
    /// The operation lays junctions, which declared rules do not have.
    #[error("under declared rules a link bends and needs no junction")]
    NeedsProbeRules,
    /// A cell lies outside the grid.
    #[error("{0} is beyond rules.size")]
    BeyondSize(Cell),
    /// One edit sets more than [`MAX_FIELDS_PER_EDIT`] fields.
    #[error("one edit can set at most {MAX_FIELDS_PER_EDIT} fields")]
    TooManyFields,
    /// A link's value is no code.
    #[error("the link {key} must be a code, not {value}")]
    LinkIsNoCode {
        /// The side, as the request spells it.
        key: String,
        /// The value, as JSON.
        value: String,
    },
    /// Two fields name one side.
    #[error("the {} side is given twice", .0.word())]
    SideRepeated(Side),
    /// The distance between junctions is 0, or longer than a step.
    #[error("a step must be from 1 to maxGap, which is {max_gap}, not {step}")]
    StepOutOfRange {
        /// The distance.
        step: u32,
        /// The most that it may be.
        max_gap: u32,
    },
    /// Both ends of a road are one node.
    #[error("a road from {0} needs another end")]
    RoadToItself(Code),
    /// An elbow is asked for between nodes that are in line.
    #[error("{to} is due {} of {from}, so it needs no elbow", side.word())]
    InLine {
        /// Where the link starts.
        from: Code,
        /// The side by which it leaves.
        side: Side,
        /// Where it ends.
        to: Code,
    },
    /// A disconnection names neither a side nor a target.
    #[error("name the side or the node to disconnect")]
    NothingToDisconnect,
    /// Two nodes to be disconnected are not joined.
    #[error("no link or road joins {0} and {1}")]
    NotJoined(Code, Code),
    /// A tree of highways has nothing to join.
    #[error("a spine needs two pinned cities")]
    TooFewPins,
    /// A node is to be placed, and nothing says where.
    #[error("no quest ties {0} to a city; name one to be near")]
    NoCity(Code),
    /// A node is to be placed near or toward itself.
    #[error("{0} cannot be placed near itself")]
    NearItself(Code),
    /// A network is asked to keep detours under a number that is less than 1.
    #[error("the longest detour must be at least 1, which is no detour at all, not {0}")]
    DetourOutOfRange(f64),
    /// A network has more than [`MAX_NETWORK_CITIES`] cities.
    #[error("a network can join at most {MAX_NETWORK_CITIES} pinned cities")]
    TooManyCities,
    /// A bridge is chosen under declared rules.
    #[error("under declared rules a repair adds no link, so there is no bridge to choose")]
    NoBridges,
    /// A choice of a bridge says nothing.
    #[error("name a place that the bridge is to be near or not to start at, or clear the choice")]
    NoChoice,
    /// One place is both chosen and refused for a bridge.
    #[error("{0} is both chosen and refused")]
    ChosenAndRefused(Code),
    /// A bridge is to be moved, and the place has none.
    #[error("{0} has no bridge to move: it is the start, a portal leads to it, or more than one link does")]
    NoStray(Code),
    /// A stray is to be joined at a place that lies beyond it.
    #[error("the only way to {near} is through {stray}; move the bridge of {near} first")]
    #[non_exhaustive]
    BehindStray {
        /// The stray.
        stray: Code,
        /// The place.
        near: Code,
    },
    /// A field does not hold what the request expects.
    #[error("the field {key} of {node} has changed meanwhile, so nothing was set")]
    #[non_exhaustive]
    FieldChanged {
        /// The node.
        node: Code,
        /// The field.
        key: String,
    },
    /// A new node has one of `from` and `dir`, and not the other.
    #[error("give both from and dir, or neither")]
    FromNeedsDir,
    /// A batch has more than [`MAX_BATCH_STEPS`] steps.
    #[error("a batch can have at most {MAX_BATCH_STEPS} steps")]
    TooManySteps,
    /// A step is itself a batch.
    #[error("a batch cannot hold another; list its steps instead")]
    BatchInBatch,
    /// A step renames a node, and is not the only one.
    #[error("a rename must be the only step of its batch")]
    RenameInBatch,
    /// A step adds a room under the code of one that an earlier step deleted from a game's own file.
    #[error(
        "{0} was deleted in this batch, and a new room would inherit the rest of its entry; add it in another batch"
    )]
    CodeReused(Code),
    /// Cities cannot be put on the grid.
    #[error(transparent)]
    Geography(#[from] GeoError),
}

/// What found no room.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoom {
    /// A node or a road cannot leave by a side.
    #[error("no room for {laying} {} of {node}: {}", side.word(), obstacle.words(node))]
    #[non_exhaustive]
    Blocked {
        /// The node whose side it is.
        node: Code,
        /// The side.
        side: Side,
        /// What was to go there.
        laying: Laying,
        /// What is most likely in the way.
        obstacle: Obstacle,
    },
    /// A new node would see one that it is not linked to.
    #[error("from {cell} a step {0} finds {seen}; link {node} {0} to it, or choose another cell", side.word())]
    #[non_exhaustive]
    InSight {
        /// The new node.
        node: Code,
        /// Its cell.
        cell: Cell,
        /// The way that it would look.
        side: Side,
        /// The node that it would see.
        seen: Code,
    },
    /// Two nodes have no free sides that face each other.
    #[error("{0} and {1} have no opposite sides free")]
    NoFreeSides(Code, Code),
    /// No road can be laid between two cities.
    #[error("found no room for a road between {0} and {1}")]
    ForHighway(Code, Code),
    /// The surroundings of two nodes cannot be joined.
    #[error("no free sides within {radius} links of {from} and of {to} can be joined; try a larger radius")]
    #[non_exhaustive]
    WithinRadius {
        /// One node.
        from: Code,
        /// The other.
        to: Code,
        /// How many links away the search went.
        radius: u32,
    },
    /// A node cannot be placed near its city.
    #[error("no room for {node} near {city} without breaking a link or a pin")]
    #[non_exhaustive]
    NearCity {
        /// The node.
        node: Code,
        /// The city.
        city: Code,
    },
    /// A node belongs on a road that is not there.
    #[error("no road leads from {city} to {}", toward.as_deref().unwrap_or("another city"))]
    #[non_exhaustive]
    NoRoad {
        /// Where the road would start.
        city: Code,
        /// Where it would end, if the request says.
        toward: Option<Code>,
    },
    /// The faults at this node cannot be mended one at a time.
    #[error("the faults at {0} need several places to move at once")]
    NeedsRepair(Code),
    /// The part that holds this node cannot be joined to the rest.
    #[error("no free side has room for the part with {0}")]
    ForPart(Code),
    /// The result failed its check.
    #[error("this would add a fault, so nothing was done: {}", .0.cause)]
    WouldBreak(Box<Damage>),
    /// The result of a batch failed its check, and a repair does not help.
    #[error("this would add a fault that a repair does not mend, so nothing was done: {}", .0.cause)]
    CannotMend(Box<Damage>),
}

/// What was to be laid on one side of a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Laying {
    /// The new place with this code.
    Place(Code),
    /// A junction.
    Junction,
    /// A road to this node.
    Road(Code),
}

impl std::fmt::Display for Laying {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Place(code) => f.write_str(code),
            Self::Junction => f.write_str("a junction"),
            Self::Road(to) => write!(f, "a road to {to}"),
        }
    }
}

/// What is in the way on one side of a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// This node is in the same cell.
    SharesCell(Code),
    /// A step that way finds this node.
    Ahead(Code),
    /// Every cell that way is in sight of a node, such as this one.
    Beside(Code),
    /// No one node.
    Crowding,
}

impl Obstacle {
    fn words(&self, node: &Code) -> String {
        match self {
            Self::SharesCell(other) => format!("{node} shares its cell with {other}"),
            Self::Ahead(seen) => format!("a step that way finds {seen}"),
            Self::Beside(seen) => format!("every cell there is in sight of a node, such as {seen}"),
            Self::Crowding => "every way is too crowded, too long or off the grid".into(),
        }
    }
}

impl NoRoom {
    /// The nodes concerned.
    pub fn nodes(&self) -> Vec<Code> {
        use Obstacle::{Ahead, Beside, SharesCell};
        match self {
            Self::Blocked { node: a, obstacle: SharesCell(b) | Ahead(b) | Beside(b), .. }
            | Self::NoFreeSides(a, b)
            | Self::ForHighway(a, b)
            | Self::WithinRadius { from: a, to: b, .. }
            | Self::NearCity { node: a, city: b } => vec![a.clone(), b.clone()],
            Self::Blocked { node, .. }
            | Self::InSight { seen: node, .. }
            | Self::NoRoad { city: node, .. }
            | Self::NeedsRepair(node)
            | Self::ForPart(node) => vec![node.clone()],
            Self::WouldBreak(damage) | Self::CannotMend(damage) => vec![damage.node.clone()],
        }
    }
}

impl From<GeoError> for PlanError {
    fn from(error: GeoError) -> Self {
        Self::Invalid(error.into())
    }
}

impl From<PlanError> for OperationError {
    fn from(error: PlanError) -> Self {
        match error {
            PlanError::Edit(error) => error.into(),
            PlanError::Repair(error) => error.into(),
            PlanError::Apply(error) => error.into(),
            PlanError::Invalid(cause) => EditError::Invalid(cause.to_string()).into(),
            PlanError::NoRoom(cause) => Self::NoRoom { nodes: cause.nodes(), cause: cause.to_string() },
            PlanError::Step { step, title, cause } => {
                Self::Step { step, title, cause: Box::new((*cause).into()) }
            }
        }
    }
}
