//! The roads that an author lists.

use mesh_core::{Code, formats::ReadOptions};
use serde::{Deserialize, Serialize};

use crate::table::{Column, SpreadsheetError, Table, TableFault};

/// A road to build between two cities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HighwayRoute {
    /// Where it starts.
    pub from: Code,
    /// Where it ends.
    pub to: Code,
    /// Its name, which its junctions carry as `road`.
    pub name: Option<String>,
}

impl HighwayRoute {
    /// A road with no name.
    pub fn new(from: impl Into<Code>, to: impl Into<Code>) -> Self {
        Self { from: from.into(), to: to.into(), name: None }
    }
}

mesh_core::setters!(HighwayRoute { name: Option<String> });

const COLUMNS: [Column; 3] = [
    Column { names: &["from", "start", "origin", "source", "a"], required: true },
    Column { names: &["to", "end", "destination", "target", "b"], required: true },
    Column { names: &["name", "road", "route", "roadname", "highway"], required: false },
];

/// Reads a spreadsheet with the columns `from`, `to` and optionally `name`, as leniently as
/// [`read_cities`](crate::read_cities).
///
/// # Errors
/// If it has no such columns or no route, or a route lacks an end.
pub fn read_routes(bytes: &[u8]) -> Result<Vec<HighwayRoute>, SpreadsheetError> {
    read_routes_with(bytes, &ReadOptions::default())
}

/// As [`read_routes`], with options such as the encoding.
///
/// # Errors
/// As [`read_routes`].
pub fn read_routes_with(bytes: &[u8], options: &ReadOptions) -> Result<Vec<HighwayRoute>, SpreadsheetError> {
    let routes = Table::read(bytes, options, &COLUMNS)?.rows.into_iter().map(|(line, [from, to, name])| {
        if from.is_empty() || to.is_empty() {
            return Err(SpreadsheetError::new(
                line,
                TableFault::NoCode,
                "a route needs a code under both `from` and `to`",
            ));
        }
        Ok(HighwayRoute {
            from: from.into(),
            to: to.into(),
            name: Some(name).filter(|name| !name.is_empty()),
        })
    });
    routes.collect()
}
