//! Digs a cave as the player explores it: `cargo run -p mesh-examples --example grow_while_playing`.
//!
//! `dig` moves nothing and adds no fault, so the rooms that the player knows stay where they are.

use std::error::Error;

use mesh_core::{Side, formats::json, health, query};
use mesh_layout::{PlanError, dig};

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = json::read(r#"{"nodes": {"MOUTH": {}}, "coords": {"MOUTH": {"r": 0, "c": 0}}}"#)?;
    let mut here = String::from("MOUTH");

    for side in "E E S W S S E N".split(' ').filter_map(Side::parse) {
        if query::step(&world, &here, side)?.arrives.is_none() {
            match dig(&world, &here, side, format!("CAVE{}", world.len())) {
                Ok(dug) => world = dug,
                Err(PlanError::NoRoom(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        match query::step(&world, &here, side)?.arrives {
            Some(room) => {
                println!("You go {} to {}.", side.word(), room.code);
                here = room.code.to_string();
            }
            None => println!("Solid rock lies to the {}.", side.word()),
        }
    }
    assert!(health::check(&world).is_walkable());
    Ok(())
}
