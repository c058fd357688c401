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

use super::WorldFile;
use crate::api::{Answer, Api, Call, Download, Refusal, Reply};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.on(file, "Looking")
        .get("/api/world/map.svg", "The world as a map", map_svg)
        .get("/api/world/map.png", "The world as a map of pixels", map_png)
        .get("/api/world/convert", "The world in another format, and what that cannot hold", convert)
        .get("/api/world/tileset.png", "The image that a Tiled map needs beside it", tileset);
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

fn map_svg(file: &WorldFile, call: Call<RenderOptions>) -> Reply<Download> {
    let now = file.snapshot()?;
    Ok(picture(file, &now.world, &call.params, PictureFormat::Svg)?.revision(now.revision))
}

fn map_png(file: &WorldFile, call: Call<RenderOptions>) -> Reply<Download> {
    let now = file.snapshot()?;
    Ok(picture(file, &now.world, &call.params, PictureFormat::Png)?.revision(now.revision))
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

fn tileset(_: &WorldFile, _: Call) -> Reply<Download> {
    Ok(Answer::download(Tileset::FILE, PictureFormat::Png.media_type(), Tileset::png()))
}

/// A map of any world, named after the file.
pub(super) fn picture(
    file: &WorldFile,
    world: &World,
    options: &RenderOptions,
    format: PictureFormat,
) -> Reply<Download> {
    let picture = render(world, options, format).map_err(|error| match error {
        RenderError::Edit(error) => error.into(),
        RenderError::Layout(error) => OperationError::from(error).into(),
        error => Refusal::bad_request(error),
    })?;
    let name = format!("{}.{}", file.path().file_stem().unwrap_or_default().display(), format.extension());
    Ok(Answer::download(&name, format.media_type(), picture.bytes))
}
