//! `mesh add`, `set`, `rename`, `delete`, `move`, `pin`, `unpin` and `place`

use mesh_core::{Cell, Code, Direction, Json};
use mesh_layout::{ops, ops::PlaceKind};

use crate::{
    args::{self, AutoJunction, DryRun, Globals},
    outcome::Outcome,
};

const ADD_EXAMPLES: &str = "\
Examples:
  mesh add WELL --from INN --dir S --label \"Old Well\"     south of INN, linked both ways
  mesh add MILL --at 4 9 W=WELL --terrain mill act=2      on that cell, with a road west to WELL
  mesh add CRYPT                                          on no cell yet, for `mesh place`
  mesh add --from 3001 --dir up --set D.door=closed        the zone's next room, behind a door";

/// Add a place, and route its links
#[derive(clap::Args)]
#[command(after_help = ADD_EXAMPLES)]
pub struct Add {
    /// Its code [default: the first free number of its zone]
    code: Option<Code>,
    /// Its fields. N, E, S and W are links. A value is JSON if it can be, and text otherwise
    #[arg(value_name = "KEY=VALUE", value_parser = args::field)]
    fields: Vec<(String, Json)>,
    /// A field, where there is no code for it to follow
    #[arg(long, value_name = "KEY=VALUE", value_parser = args::field)]
    set: Vec<(String, Json)>,
    /// Its title
    #[arg(long)]
    label: Option<String>,
    /// Its terrain
    #[arg(long)]
    terrain: Option<String>,
    /// Its description
    #[arg(long)]
    text: Option<String>,
    /// The node to put it beside. Its terrain and act are the defaults
    #[arg(long, value_name = "CODE", requires = "dir")]
    from: Option<Code>,
    /// Its direction from that node: N, E, S, W, a diagonal, up, down, in or out
    #[arg(long, requires = "from")]
    dir: Option<Direction>,
    /// Its cell
    #[arg(long, num_args = 2, value_names = ["ROW", "COLUMN"], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    at: Vec<i32>,
    /// Move other places if that is what it takes
    #[arg(long, conflicts_with = "at")]
    make_room: bool,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: DryRun,
}

impl Add {
    pub fn run(self, globals: &Globals) -> Outcome {
        let numbered = self.code.is_none();
        let add =
            ops::Add::new(self.code.unwrap_or_default()).numbered(numbered).from(self.from).dir(self.dir);
        let texts = [("name", self.terrain), ("label", self.label), ("text", self.text)].into_iter();
        let fields = texts
            .filter_map(|(key, text)| Some((key.to_owned(), Json::from(text?))))
            .chain(self.set)
            .chain(self.fields);
        let add = fields.fold(add, |add, (key, value)| add.field(&key, value));
        let add = add.cell(self.at.first_chunk().map(|[r, c]| Cell::new(*r, *c)));
        self.mode.operate(globals, add.auto_junction(self.auto.on()).make_room(self.make_room))
    }
}

/// Set or remove a node's fields and links
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mesh set INN label=\"The Ferry Inn\" 'battle={\"foe\": \"rat\"}' E=WELL rumour="
)]
pub struct Set {
    /// The node
    code: Code,
    /// A value is JSON if it can be, and text otherwise. No value removes the field. Links go both ways
    #[arg(value_name = "KEY=VALUE", value_parser = args::field, required = true)]
    fields: Vec<(String, Json)>,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: DryRun,
}

impl Set {
    pub fn run(self, globals: &Globals) -> Outcome {
        let fields = args::fields(self.fields);
        self.mode.operate(globals, ops::Set::new(self.code, fields).auto_junction(self.auto.on()))
    }
}

/// Change a node's code, everywhere that the world mentions it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh rename WELL OLD_WELL")]
pub struct Rename {
    /// The node
    old: Code,
    /// Its new code
    new: Code,
    #[command(flatten)]
    mode: DryRun,
}

impl Rename {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::Rename::new(self.old, self.new))
    }
}

/// Remove a node, the links to it, and the roads that then lead nowhere
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh delete WELL")]
pub struct Delete {
    /// The node
    code: Code,
    #[command(flatten)]
    mode: DryRun,
}

impl Delete {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::Delete::new(self.code))
    }
}

/// Move a node to a cell, and leave its links as they are
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh move WELL 3 -2 --swap", allow_negative_numbers = true)]
pub struct Move {
    /// The node
    code: Code,
    /// Its new row
    row: i32,
    /// Its new column
    column: i32,
    /// Its new level
    #[arg(long, value_name = "Z")]
    level: Option<i32>,
    /// If a node stands there, let the two change cells
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    mode: DryRun,
}

impl Move {
    pub fn run(self, globals: &Globals) -> Outcome {
        let cell = Cell::new(self.row, self.column);
        self.mode.operate(globals, ops::Move::new(self.code, cell).level(self.level).swap(self.swap))
    }
}

/// Hold a node near its cell, or near another
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  mesh pin INN\n  mesh pin INN 10 20", allow_negative_numbers = true)]
pub struct Pin {
    /// The node
    code: Code,
    /// The row of the pin
    #[arg(requires = "column")]
    row: Option<i32>,
    /// The column of the pin
    column: Option<i32>,
    #[command(flatten)]
    mode: DryRun,
}

impl Pin {
    pub fn run(self, globals: &Globals) -> Outcome {
        let cell = self.row.zip(self.column).map(|(r, c)| Cell::new(r, c));
        self.mode.operate(globals, ops::Pin::new(self.code).cell(cell))
    }
}

/// Remove a node's pin
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh unpin INN")]
pub struct Unpin {
    /// The node
    code: Code,
    #[command(flatten)]
    mode: DryRun,
}

impl Unpin {
    pub fn run(self, globals: &Globals) -> Outcome {
        self.mode.operate(globals, ops::Unpin::new(self.code))
    }
}

/// Put a node where its kind belongs, and link it there
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mesh place CRYPT --near INN --as dungeon\n  mesh place BOG --near INN --as remote --toward PORT"
)]
pub struct Place {
    /// The node
    code: Code,
    /// Its city [default: the one that its quests name]
    #[arg(long, value_name = "CITY")]
    near: Option<Code>,
    /// What it is
    #[arg(long = "as", value_enum)]
    kind: Kind,
    /// For a remote place, the city at the other end of the road [default: the nearest]
    #[arg(long, value_name = "CITY")]
    toward: Option<Code>,
    #[command(flatten)]
    auto: AutoJunction,
    #[command(flatten)]
    mode: DryRun,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// One hop from the city
    Building,
    /// One or two hops from it
    District,
    /// Two to four hops from it, off a junction
    Wilderness,
    /// Halfway along the road to another city
    Remote,
    /// One hop from the city or the nearest junction
    Dungeon,
    /// Next to the city of its quest
    QuestStart,
}

impl Place {
    pub fn run(self, globals: &Globals) -> Outcome {
        let kind = match self.kind {
            Kind::Building => PlaceKind::Building,
            Kind::District => PlaceKind::District,
            Kind::Wilderness => PlaceKind::Wilderness,
            Kind::Remote => PlaceKind::Remote,
            Kind::Dungeon => PlaceKind::Dungeon,
            Kind::QuestStart => PlaceKind::QuestStart,
        };
        let Self { code: node, near, toward, auto, mode, .. } = self;
        mode.operate(globals, ops::Place::new(node, kind).near(near).toward(toward).auto_junction(auto.on()))
    }
}
