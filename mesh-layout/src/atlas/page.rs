//! The files that every atlas has: the page, its style and its script.

use std::hash::Hasher;

use fnv::FnvHasher;

macro_rules! web {
    ($($name:literal),*) => { [$(include_str!(concat!("../../web/", $name))),*] };
}

/// Each imports only those before it.
const MODULES: &[&str] = &web![
    "dom.js",
    "data.js",
    "address.js",
    "search.js",
    "route.js",
    "camera.js",
    "gestures.js",
    "paint.js",
    "labels.js",
    "sheet.js",
    "zone-map.js",
    "world-map.js",
    "stage.js",
    "finder.js",
    "panels.js",
    "route-panel.js",
    "keys.js",
    "main.js"
];

pub(super) fn files(title: &str, data: &[(String, String)]) -> [(String, String); 4] {
    let ([page, style, icon], script) = (web!["index.html", "atlas.css", "icon.svg"], bundle());
    // It goes into each file's address, so that a browser's cache cannot mix two editions.
    let mut edition = FnvHasher::default();
    data.iter()
        .map(|(_, text)| &**text)
        .chain([style, &script])
        .for_each(|text| edition.write(text.as_bytes()));
    let page = page
        .replace("EDITION", &format!("{:016x}", edition.finish()))
        .replace("TITLE", &title.replace('&', "&amp;").replace('<', "&lt;"));
    [("atlas.js", script), ("atlas.css", style.into()), ("icon.svg", icon.into()), ("index.html", page)]
        .map(|(name, text)| (name.into(), text))
}

/// The modules as one plain script, because a page on `file://` may not import. In a strict block, a name that two
/// of them declare is a syntax error.
fn bundle() -> String {
    let (mut script, mut in_import) = (String::from("\"use strict\";\n{\n"), false);
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        if in_import || line.starts_with("import ") {
            in_import = !line.ends_with(';');
        } else {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    script + "}\n"
}
