//! An operation in a few words, as the journal lists it.

use std::fmt::{self, Display, Formatter};

use super::Operation;
use crate::operation::ops;

/// The command and its main arguments, such as `move INN 3 4`.
impl Display for Operation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(_) => write!(f, "rules"),
            Self::Add(ops::Add { node, .. }) => write!(f, "add {node}"),
            Self::Set(ops::Set { node, fields, .. }) => {
                write!(f, "set {node}")?;
                fields.iter().take(4).try_for_each(|(key, _)| write!(f, " {key}"))
            }
            Self::Delete(ops::Delete { node }) => write!(f, "delete {node}"),
            Self::Move(ops::Move { node, cell, .. }) => write!(f, "move {node} {} {}", cell.r, cell.c),
            Self::Pin(ops::Pin { node, .. }) => write!(f, "pin {node}"),
            Self::Unpin(ops::Unpin { node }) => write!(f, "unpin {node}"),
            Self::Place(ops::Place { node, near: Some(city), .. }) => write!(f, "place {node} --near {city}"),
            Self::Place(ops::Place { node, .. }) => write!(f, "place {node}"),
            Self::Connect(ops::Connect { from, side, to, route, .. }) => {
                write!(f, "connect {from} {side} {to}{}", if *route { " --route" } else { "" })
            }
            Self::Disconnect(ops::Disconnect { from, side: Some(side), .. }) => {
                write!(f, "disconnect {from} {side}")
            }
            Self::Disconnect(ops::Disconnect { from, to, .. }) => {
                write!(f, "disconnect {from} {}", to.as_deref().unwrap_or_default())
            }
            Self::Junction(ops::Junction { from, side }) => write!(f, "junction {from} {side}"),
            Self::Elbow(ops::Elbow { from, side, to }) => write!(f, "elbow {from} {side} {to}"),
            Self::FillGap(ops::FillGap { from, side, to, .. }) => write!(f, "fill-gap {from} {side} {to}"),
            Self::Highway(ops::Highway { routes, .. }) => match &routes[..] {
                [] => write!(f, "highway --spine"),
                [route] => write!(f, "highway {} {}", route.from, route.to),
                _ => write!(f, "highway, {} routes", routes.len()),
            },
            Self::SmartConnect(ops::SmartConnect { from, to, .. }) => write!(f, "smart-connect {from} {to}"),
            Self::FixBroken(ops::FixBroken { node }) => write!(f, "fix-broken {node}"),
            Self::FixAllBroken(_) => write!(f, "fix-all-broken"),
            Self::RipAndConnect(_) => write!(f, "rip-and-connect"),
            Self::FixExits(_) => write!(f, "fix-exits"),
            Self::Baseline(_) => write!(f, "check --baseline"),
            Self::GeoSeed(_) => write!(f, "geo-seed"),
            Self::Layout(_) => write!(f, "layout"),
            Self::Repair(ops::Repair { geo, .. }) => {
                write!(f, "repair{}", if geo.is_some() { " --geo" } else { "" })
            }
        }
    }
}
