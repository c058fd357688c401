//! What each [`Operation`](crate::Operation) takes. `new` has what is required, and a method sets each option.
//!
//! ```
//! use mesh_core::Cell;
//! use mesh_layout::{Operation, ops};
//!
//! let operation = Operation::from(ops::Move::new("INN", Cell::new(3, 4)).swap(true));
//! assert_eq!(operation.to_string(), "move INN 3 4");
//! ```

mod add;
mod baseline;
mod bridge;
mod bridge_choice;
mod connect;
mod delete;
mod disconnect;
mod elbow;
mod fill_gap;
mod fix_all_broken;
mod fix_broken;
mod fix_exits;
pub(super) mod geo_seed;
pub(super) mod highway;
mod join;
mod junction;
mod layout;
mod move_node;
mod pin;
mod place;
mod rename;
mod repair;
mod rip_and_connect;
mod rules;
mod set;
mod smart_connect;
mod unpin;

pub use self::{
    add::Add,
    baseline::Baseline,
    bridge_choice::Bridge,
    connect::Connect,
    delete::Delete,
    disconnect::Disconnect,
    elbow::Elbow,
    fill_gap::FillGap,
    fix_all_broken::FixAllBroken,
    fix_broken::FixBroken,
    fix_exits::FixExits,
    highway::Highway,
    join::Join,
    junction::Junction,
    layout::Layout,
    move_node::Move,
    pin::Pin,
    place::{Place, PlaceKind},
    rename::Rename,
    repair::Repair,
    rip_and_connect::RipAndConnect,
    set::Set,
    smart_connect::SmartConnect,
    unpin::Unpin,
};
