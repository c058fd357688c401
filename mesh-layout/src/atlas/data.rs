//! Data for the page. It comes as scripts, because a page on `file://` may not fetch.

use serde::Serialize;

/// The name and the text of a file that hands a value to `web/data.js`. `web/types.d.ts` has the values' types.
pub(super) fn script(name: &str, value: &impl Serialize) -> (String, String) {
    let json = serde_json::to_string(value).expect("lists, numbers and text always serialize");
    (format!("{name}.js"), format!("atlasData(\"{name}\",{json});\n"))
}
