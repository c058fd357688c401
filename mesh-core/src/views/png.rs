//! A map as pixels, by resvg.

use std::{collections::BTreeSet, sync::Arc};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, fontdb::Source},
};
use ttf_parser::Face;

use super::{Encoded, PictureError, map::LARGEST_PICTURE};

/// It has the metrics that labels are measured by. Bold and italic would each cost as many bytes again.
static FONT: &[u8] = include_bytes!("../../fonts/LiberationSerif-Regular.ttf");
/// Small text reads better enlarged, so a map is drawn at up to twice its size while it stays within these pixels.
const ENLARGED: f32 = 3200.0;

pub(super) fn rasterise(svg: &str, fonts: &[Vec<u8>], most: Option<u32>) -> Result<Encoded, PictureError> {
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
    let most = most.map_or(f32::MAX, |pixels| pixels as f32).min(LARGEST_PICTURE as f32);
    let scale = (ENLARGED / longest).clamp(1.0, 2.0).min(most / longest);
    let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale).max(1.0));
    let mut pixels = Pixmap::new(width as u32, height as u32).ok_or_else(|| bad(&"it has no size"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());

    let bytes = pixels.encode_png().map_err(|error| bad(&error))?;
    Ok(Encoded { bytes, missing_letters: missing_letters(svg, fonts) })
}

/// They are looked for in the source, because resvg drops a text of which it can draw nothing.
fn missing_letters(svg: &str, fonts: &[Vec<u8>]) -> String {
    let files = fonts.iter().map(Vec::as_slice).chain([FONT]);
    let faces = Vec::from_iter(files.filter_map(|file| Face::parse(file, 0).ok()));
    let texts = svg.split("<text").skip(1).filter_map(|rest| Some(rest.split_once("</text>")?.0));
    let letters = BTreeSet::from_iter(texts.flat_map(str::chars).filter(|letter| !letter.is_whitespace()));
    letters
        .into_iter()
        .filter(|letter| faces.iter().all(|face| face.glyph_index(*letter).is_none()))
        .collect()
}
