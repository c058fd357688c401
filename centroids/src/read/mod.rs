//! From the text of a map to its features.
//!
//! The text is first cut into its objects, so that they can be parsed on several threads.

pub(crate) mod geojson;
mod lenient;
mod outline;
mod text;
mod topojson;

use rayon::prelude::*;
use serde_json::Value;

use self::{outline::Outline, text::Source};
use crate::{Cause, MapError, Options, map::Feature};

/// The features of a map, in order.
#[derive(Default)]
pub(crate) struct Contents {
    pub features: Vec<Feature>,
    /// The TopoJSON object that they are from.
    pub object: Option<String>,
}

pub(crate) fn contents(bytes: &[u8], options: &Options) -> Result<Contents, MapError> {
    let text = text::decode(bytes, options.encoding)?;
    let source = Source(text.trim_start_matches('\u{feff}'));
    // Bad JSON can be cut in the wrong places, so only the whole text tells where it goes wrong.
    documents(source, options).map_err(|error| source.check_syntax().err().unwrap_or(error))
}

/// The text is objects, and lists of objects, one after another.
fn documents(source: Source, options: &Options) -> Result<Contents, MapError> {
    let outline = Outline::of(source.0, 0);
    let mut objects = Vec::new();
    for value in outline.values() {
        let items = match value {
            Ok(Value::Array(items)) => items,
            other => vec![other.unwrap_or_default()],
        };
        for item in items {
            objects.push(outline.object(&item).ok_or_else(|| source.first_stray())?);
        }
    }
    let read: Vec<_> = objects.par_iter().map(|text| document(source, text, options)).collect();
    let mut whole = Contents::default();
    for contents in read {
        let Contents { features, object } = contents?;
        whole.features.extend(features);
        whole.object = object.or(whole.object);
    }
    Ok(whole)
}

fn document(source: Source, text: &str, options: &Options) -> Result<Contents, MapError> {
    let outline = Outline::of(text, 1);
    let object = outline.values().next().and_then(Result::ok).unwrap_or_default();
    if lenient::is(&object, "Topology") {
        return topojson::read(source, text, options);
    }
    let members = match lenient::members(&object) {
        Some(members) => members,
        None => return Ok(Contents { features: geojson::read(source, text, options.space)?, object: None }),
    };
    outline.check_others(members).map_err(|(text, error)| source.error(text, &error))?;
    let member = |member: &Value| match outline.object(member) {
        Some(text) => geojson::read(source, text, options.space),
        None if member.is_null() => Ok(vec![Feature::default()]),
        None => Err(source.error_at(text, 0, format!("{}: {member}", Cause::NotAnObject))),
    };
    let mut contents = Contents::default();
    for features in members.par_iter().with_max_len(16).map(member).collect::<Vec<_>>() {
        contents.features.extend(features?);
    }
    Ok(contents)
}
