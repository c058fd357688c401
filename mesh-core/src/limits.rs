//! Every limit on input, in one place. Each is far above real use, and input past one is refused.

/// The largest world file, in bytes.
pub const MAX_FILE_BYTES: usize = 2_000_000_000;

/// How deep a file's objects and lists may lie inside each other.
pub const MAX_NESTING: usize = 256;

/// The largest row or column, positive or negative.
pub const MAX_COORDINATE: i32 = 100_000_000;

/// The largest `rules.maxGap`.
pub const MAX_GAP: u32 = 1_000;

/// The most nodes in one world.
pub const MAX_NODES: usize = 20_000_000;

/// The most junctions that one plan may add, beyond [`JUNCTIONS_PER_NODE`] for each node of the world.
pub const MAX_NEW_JUNCTIONS: usize = 100_000;

/// How many junctions each node of a world adds to [`MAX_NEW_JUNCTIONS`].
pub const JUNCTIONS_PER_NODE: usize = 4;

/// The most steps that a journal keeps.
pub const JOURNAL_STEPS: usize = 200;

/// The most bytes of text that a journal keeps. Its newest step stays whatever its size.
pub const JOURNAL_BYTES: usize = 16 << 20;

/// The most rooms of a zone with no coordinates that the editor lays out just to show it.
pub const MAX_SKETCHED: usize = 5000;

/// The largest JSON body of an HTTP request, in bytes.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;

/// The largest file that is sent as the body of an HTTP request, in bytes.
pub const MAX_UPLOAD_BYTES: usize = 64 << 20;

/// The most fields that one edit may set.
pub const MAX_FIELDS_PER_EDIT: usize = 1_000;

/// The most steps in one batch.
pub const MAX_BATCH_STEPS: usize = 1_000;

/// The most rows, and the most columns, that a mask of the land samples. A larger grid is sampled more coarsely.
pub const MAX_LAND_SAMPLES: usize = 1_024;

/// The most tiles, empty ones included, in a map for Tiled.
pub const MAX_TILES: usize = 20_000_000;

/// The most pinned cities that one network of highways joins.
pub const MAX_NETWORK_CITIES: usize = 10_000;
