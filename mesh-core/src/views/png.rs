//! A map as pixels, by resvg.

use std::{collections::BTreeSet, sync::Arc};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, fontdb::Source},
};

use super::{Encoded, PictureError, map::LARGEST_PICTURE};

/// It has the metrics that labels are measured by. Bold and italic would each cost as many bytes again.
static FONT: &[u8] = include_bytes!("../../fonts/LiberationSerif-Regular.ttf");
/// Small text reads better enlarged, so a map is drawn at up to twice its size while it stays within these pixels.
const ENLARGED: f32 = 3200.0;

pub(super) fn rasterise(svg: &str, fonts: &[Vec<u8>]) -> Result<Encoded, PictureError> {
    let bad = |error: &dyn ToString| PictureError::BadSvg(error.to_string());
    let mut options = usvg::Options::default();
    // By default an `<image>` may name a file.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    let database = options.fontdb_mut();
    database.load_font_source(Source::Binary(Arc::new(FONT)));
    for (position, font) in fonts.iter().enumerate() {
        if database.load_font_source(Source::Binary(Arc::new(font.clone()))).is_empty() {
            return Err(PictureError::BadFont(position));
        }
    }
    let tree = usvg::Tree::from_str(svg, &options).map_err(|error| bad(&error))?;
    let longest = tree.size().width().max(tree.size().height());
    let scale = (ENLARGED / longest).clamp(1.0, 2.0).min(LARGEST_PICTURE as f32 / longest);
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale).max(1.0));
    let mut pixels = Pixmap::new(width as u32, height as u32).ok_or_else(|| bad(&"it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());

    let mut missing = BTreeSet::new();
    find_missing(tree.root(), &mut missing);
    let bytes = pixels.encode_png().map_err(|error| bad(&error))?;
    Ok(Encoded { bytes, missing_letters: missing.into_iter().collect() })
}

fn find_missing(group: &usvg::Group, letters: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => find_missing(group, letters),
            usvg::Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                // A font's first glyph is the box that stands for what it lacks.
                letters.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
            }
            _ => {}
        }
    }
}
