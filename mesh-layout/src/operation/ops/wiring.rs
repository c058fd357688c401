//! The operations that join and part nodes.

use mesh_core::{Code, Side};

use super::yes;
use crate::operation::HighwayRoute;

requests! {
    /// Links two nodes both ways.
    Connect {
        /// The first node.
        from: Code,
        /// The side by which the link leaves it.
        side: Side,
        /// The second node.
        to: Code,
    } => {
        /// Whether to lay the junctions that make the link walkable.
        route: bool,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }

    /// Cuts links both ways, with the roads that then lead nowhere. It needs a side, a target or both.
    Disconnect {
        /// The node.
        from: Code,
    } => {
        /// The side of the link.
        side: Option<Side>,
        /// Where the link or its road leads.
        to: Option<Code>,
    }

    /// Adds one junction on a side: a dead end if the side is free, and otherwise within its link.
    Junction {
        /// The node.
        from: Code,
        /// Its side.
        side: Side,
    }

    /// Routes a link between nodes that share no row or column, with a turn where their lines meet.
    Elbow {
        /// The first node.
        from: Code,
        /// The side by which the link leaves it.
        side: Side,
        /// The second node.
        to: Code,
    }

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

    /// Builds roads between cities.
    Highway {} => {
        /// The roads. With none, it builds the shortest tree that joins all pinned cities.
        routes: Vec<HighwayRoute>,
        /// The distance between junctions. The default is `maxGap`.
        step: Option<u32>,
        /// The name of each road that has none of its own.
        name: Option<String>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }

    /// Joins the surroundings of two nodes, where they come closest and have room.
    SmartConnect {
        /// The first node.
        from: Code,
        /// The second node.
        to: Code,
    } => {
        /// How many links from each the road may begin. The default is 6.
        radius: Option<u32>,
        /// Whether a new link on a node with three goes through a new junction.
        auto_junction: bool = "yes",
    }
}
