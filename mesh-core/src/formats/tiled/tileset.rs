//! The tiles, and their image.

use crate::{
    Side,
    views::palette::{TINT_COUNT, Tint},
};

/// A tile's side in pixels, and the tiles in a row of the image.
pub(super) const SIZE: usize = 16;
pub(super) const COLUMNS: usize = 8;
pub(super) const ROWS: usize = (FIRST_ROOM + TINT_COUNT).div_ceil(COLUMNS);
/// The tiles before this one are roads, one for each set of [arms](Tile::Road).
const FIRST_ROOM: usize = 64;
/// The arms of a road after those of the four sides: `\` and `/`.
pub(super) const FALLING: u8 = 16;
pub(super) const RISING: u8 = 32;

const ROAD: [u8; 3] = [0x8f, 0x74, 0x52];
const WALL: [u8; 3] = [0x3d, 0x2f, 0x22];

#[derive(Clone, Copy)]
pub(super) enum Tile {
    /// Its arms, as bits. Without any the tile is empty.
    Road(u8),
    Room(Tint),
}

/// The bit of the arm that runs from the middle of a tile to one side.
pub(super) fn arm(side: Side) -> u8 {
    1 << side as u8
}

impl Tile {
    /// Its number in a layer: its position in the image from 1, or 0 for no tile.
    pub fn gid(self) -> usize {
        match self {
            Self::Road(0) => 0,
            Self::Road(arms) => 1 + usize::from(arms),
            Self::Room(tint) => 1 + FIRST_ROOM + tint.0,
        }
    }

    fn at(position: usize) -> Self {
        match position.checked_sub(FIRST_ROOM) {
            None => Self::Road(position as u8),
            Some(tint) if tint < TINT_COUNT => Self::Room(Tint(tint)),
            Some(_) => Self::Road(0),
        }
    }

    fn pixel(self, x: usize, y: usize) -> Option<[u8; 3]> {
        let (band, last) = (SIZE / 2 - 2..SIZE / 2 + 2, SIZE - 1);
        match self {
            Self::Room(_) if [x, y].iter().any(|at| [0, last].contains(at)) => Some(WALL),
            Self::Room(tint) => Some(tint.rgb()),
            Self::Road(arms) => {
                let covered = [
                    (arm(Side::N), band.contains(&x) && y < band.end),
                    (arm(Side::E), band.contains(&y) && x >= band.start),
                    (arm(Side::S), band.contains(&x) && y >= band.start),
                    (arm(Side::W), band.contains(&y) && x < band.end),
                    (FALLING, x.abs_diff(y) <= 1),
                    (RISING, x.abs_diff(last - y) <= 1),
                ];
                covered.iter().any(|(arm, covers)| arms & arm != 0 && *covers).then_some(ROAD)
            }
        }
    }
}

/// The image that every [Tiled](crate::formats::Format::Tiled) map names. Tiled's JSON cannot embed an image, so
/// it must lie beside the map.
#[derive(Clone, Copy, Debug)]
pub struct Tileset;

impl Tileset {
    /// The name of its file.
    pub const FILE: &str = "worldmesh-tiles.png";

    /// Writes it beside a map, and gives its path. One that is there already stays, since its owner may have
    /// repainted it. A map that went to a device or a pipe gets none.
    ///
    /// # Errors
    /// If it cannot be written.
    #[cfg(feature = "store")]
    pub fn save_beside(
        map: &std::path::Path,
    ) -> Result<Option<std::path::PathBuf>, crate::store::StoreError> {
        let path = map.is_file().then(|| map.with_file_name(Self::FILE));
        if let Some(path) = path.as_ref().filter(|path| !path.exists()) {
            crate::store::create(path, &Self::png())?;
        }
        Ok(path)
    }

    /// The file.
    pub fn png() -> Vec<u8> {
        let [width, height] = [COLUMNS * SIZE, ROWS * SIZE];
        let pixel = |at: usize| {
            let (x, y) = (at % width, at / width);
            let colour = Tile::at(y / SIZE * COLUMNS + x / SIZE).pixel(x % SIZE, y % SIZE);
            colour.map_or([0; 4], |[red, green, blue]| [red, green, blue, u8::MAX])
        };
        let pixels = Vec::from_iter((0..width * height).flat_map(pixel));
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
        written.expect("the pixels fill the image, and a vector takes any write");
        file
    }
}
