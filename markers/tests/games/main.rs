//! Whole games, and the file that keeps them.

mod exporting;
mod files;
mod hosting;
mod playing;

use markers::{
    game::{GameSetup, NewGame},
    store::Store,
};

/// Wold and Fen are Mercia's, Île is Côte's, and Moor is nobody's. Fen runs clockwise.
const MAP: &str = r#"[
{"properties": {"name": "Wold", "country": "Mercia"}, "geometry": {"type": "Polygon", "coordinates": [[[0,0],[4,0],[4,4],[0,4]]]}},
{"properties": {"name": "Fen", "country": "Mercia"}, "geometry": {"type": "Polygon", "coordinates": [[[4,0],[4,4],[8,4],[8,0]]]}},
{"properties": {"name": "Île", "country": "Côte d'Or"}, "geometry": {"type": "Polygon", "coordinates": [[[8,0],[12,0],[12,4],[8,4]]]}},
{"properties": {"name": "Moor"}, "geometry": {"type": "Polygon", "coordinates": [[[0,4],[4,4],[4,8],[0,8]]]}}]"#;

/// Adds the game `g`.
fn with_game(store: Store) -> Store {
    let setup = GameSetup::default().with_player("Mercia");
    NewGame::from_map(MAP.as_bytes(), &setup).unwrap().save(&store, "g").unwrap();
    store
}

fn fen() -> String {
    centroids::key_of("Mercia|Fen")
}
