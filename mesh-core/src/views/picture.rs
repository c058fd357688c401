//! The kinds of file that a map is saved as.

use std::path::Path;

use serde::Deserialize;

/// A kind of picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PictureFormat {
    /// Lines and text, with a tooltip on each node.
    #[default]
    Svg,
    /// Pixels. It needs the feature `png`.
    Png,
}

/// Why there is no picture in a format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A file's name has an extension of no [`PictureFormat`].
    #[error("a picture's name must end in .svg or .png")]
    UnknownExtension,
    /// The feature `png` is off.
    #[error("this build cannot write PNG, since it lacks the feature `png`")]
    PngLeftOut,
    /// The font at this position, from 0, cannot be read.
    #[error("this is no TrueType or OpenType font")]
    BadFont(usize),
    /// The text is no SVG that can be drawn.
    #[error("the picture cannot be drawn: {0}")]
    BadSvg(String),
}

/// A picture's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoded {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// The letters that no font has, each once. A PNG leaves them blank.
    pub missing_letters: String,
}

impl PictureFormat {
    /// The format that a file of this name is written in. A name with no extension, such as a device's, gets SVG.
    ///
    /// # Errors
    /// If it has another extension.
    pub fn of_path(path: &Path) -> Result<Self, PictureError> {
        let Some(extension) = path.extension() else { return Ok(Self::Svg) };
        let named = |format: &Self| extension.eq_ignore_ascii_case(format.extension());
        [Self::Svg, Self::Png].into_iter().find(named).ok_or(PictureError::UnknownExtension)
    }

    /// `svg` or `png`.
    pub const fn extension(self) -> &'static str {
        ["svg", "png"][self as usize]
    }

    /// Its name in HTTP.
    pub const fn media_type(self) -> &'static str {
        ["image/svg+xml", "image/png"][self as usize]
    }

    /// The file for a [map](super::svg).
    ///
    /// A PNG is set in Liberation Serif, which is built in and has the Latin, Greek, Cyrillic and Hebrew alphabets.
    /// Other letters come from `fonts`, each the bytes of a font's file. The machine's own fonts are never read.
    ///
    /// # Errors
    /// If a PNG is wanted without its feature, or from a font or an SVG that cannot be read.
    pub fn encode(self, svg: String, fonts: &[Vec<u8>]) -> Result<Encoded, PictureError> {
        self.encode_within(svg, fonts, None)
    }

    /// As [`Self::encode`], with a limit on a PNG's longer side, in pixels.
    ///
    /// # Errors
    /// As [`Self::encode`].
    #[cfg_attr(not(feature = "png"), expect(unused_variables))]
    pub fn encode_within(
        self,
        svg: String,
        fonts: &[Vec<u8>],
        pixels: Option<u32>,
    ) -> Result<Encoded, PictureError> {
        match self {
            Self::Svg => Ok(Encoded { bytes: svg.into_bytes(), missing_letters: String::new() }),
            #[cfg(feature = "png")]
            Self::Png => super::png::rasterise(&svg, fonts, pixels),
            #[cfg(not(feature = "png"))]
            Self::Png => Err(PictureError::PngLeftOut),
        }
    }
}
