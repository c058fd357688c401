//! The world as a picture, or in another format.

use std::{path::PathBuf, sync::Arc};

use mesh_core::{
    World,
    formats::{self, Conversion, Format, Tileset},
    views::PictureFormat,
};
use mesh_layout::{OperationError, RenderError, RenderOptions, laid_out_for, render};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::WorldFile;
use crate::api::{Answer, Api, Call, Download, FileType, Refusal, Reply};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, "Looking")
        .get("getMapSvg", "/api/world/map.svg", "The world as a map", map::<Svg>)
        .get("getMapPng", "/api/world/map.png", "The world as a map of pixels", map::<Png>)
        .get(
            "convertWorld",
            "/api/world/convert",
            "The world in another format, and what that cannot hold",
            convert,
        );
    api.on(file, "Looking").get(
        "getTileset",
        "/api/world/tileset.png",
        "The image that a Tiled map needs beside it",
        tileset,
    );
}

#[derive(Deserialize, JsonSchema)]
struct Target {
    /// A file name whose ending gives the format, such as `map.trizbort`. Nothing is written there.
    to: PathBuf,
}

#[derive(Serialize, JsonSchema)]
struct Converted {
    /// The file. What `inSidecar` lists is not in it.
    text: String,
    #[serde(flatten)]
    report: Conversion,
}

/// A type of file that a map can be drawn as.
pub(super) trait Picture: FileType {
    const FORMAT: PictureFormat;
}

pub(super) struct Svg;
pub(super) struct Png;

impl Picture for Svg {
    const FORMAT: PictureFormat = PictureFormat::Svg;
}

impl Picture for Png {
    const FORMAT: PictureFormat = PictureFormat::Png;
}

impl FileType for Svg {
    fn describe() -> Value {
        json!({"image/svg+xml": {"schema": {"type": "string"}}})
    }
}

impl FileType for Png {
    fn describe() -> Value {
        json!({"image/png": {}})
    }
}

fn map<F: Picture>(file: &WorldFile, call: Call<RenderOptions>) -> Reply<Download<F>> {
    let now = file.snapshot()?;
    Ok(picture(file, &now.world, &call.params)?.revision(now.revision))
}

fn convert(file: &WorldFile, call: Call<Target>) -> Reply<Converted> {
    let now = file.snapshot()?;
    let format = Format::of_path(&call.params.to)
        .ok_or_else(|| Refusal::bad_request("`to` must end as the files of a format do, such as .csv"))?;
    let world = laid_out_for(&now.world, format).map_err(OperationError::from)?;
    let formats::Converted { text, report, .. } =
        formats::convert(&world, format).map_err(Refusal::bad_request)?;
    Ok(Answer::json(&Converted { text, report })?.revision(now.revision))
}

fn tileset(_: &WorldFile, _: Call) -> Reply<Download<Png>> {
    Ok(Answer::download(Tileset::FILE, PictureFormat::Png.media_type(), Tileset::png()))
}

/// A map of any world, named after the file.
pub(super) fn picture<F: Picture>(
    file: &WorldFile,
    world: &World,
    options: &RenderOptions,
) -> Reply<Download<F>> {
    let format = F::FORMAT;
    let picture = render(world, options, format).map_err(|error| match error {
        RenderError::Edit(error) => error.into(),
        RenderError::Layout(error) => OperationError::from(error).into(),
        error => Refusal::bad_request(error),
    })?;
    let name = format!("{}.{}", file.path().file_stem().unwrap_or_default().display(), format.extension());
    Ok(Answer::download(&name, format.media_type(), picture.bytes))
}
