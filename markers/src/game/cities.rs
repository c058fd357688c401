//! A game's settlements as a table.

use super::{GameError, antimeridian};
use crate::{MarkerType, store::Store};

/// The capitals, cities and ports of a game after a turn, or after its latest, as CSV in that order.
///
/// The columns are `code`, which is the marker's id, `name`, `lat`, `lon` and `type`. Geo-seeding reads such a table.
///
/// # Errors
/// If there is no such game or turn.
pub fn export_cities(store: &Store, name: &str, turn: Option<u64>) -> Result<String, GameError> {
    let (state, is_flat) = (store.state(name, turn)?, store.board(name)?.rules.is_planar());
    let kinds = [MarkerType::Capital, MarkerType::City, MarkerType::Port];
    let markers =
        kinds.iter().flat_map(|kind| state.markers.iter().filter(move |marker| marker.kind == *kind));
    let rows = markers.map(|marker| {
        let lon = if is_flat { marker.lon } else { antimeridian::wrap(marker.lon) };
        [
            as_text(marker.id.as_str()),
            as_text(&marker.name),
            marker.lat.to_string(),
            lon.to_string(),
            marker.kind.to_string(),
        ]
    });
    let mut table = csv::Writer::from_writer(Vec::new());
    // Writing to memory cannot fail.
    [["code", "name", "lat", "lon", "type"].map(String::from)]
        .into_iter()
        .chain(rows)
        .for_each(|row| _ = table.write_record(row));
    Ok(String::from_utf8_lossy(&table.into_inner().unwrap_or_default()).into_owned())
}

/// A spreadsheet would run a name such as `=1+1`, but not after an apostrophe.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}
