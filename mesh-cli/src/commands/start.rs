//! `mesh new` and `mesh rules`

use mesh_core::{
    Code, Direction, Json, OneWayRule, Setup,
    edit::{self, RulesEdit},
    formats::json,
    store,
};
use mesh_layout::Operation;

use crate::{
    args::{self, DryRun, Globals, WorldArg},
    outcome::{Failure, Outcome, Status},
    output,
};

/// Start a world with one place
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mesh new world.json --hub INN --label \"The Ferry Inn\" --terrain town")]
pub struct New {
    #[command(flatten)]
    world: WorldArg,
    /// The code of the first place
    #[arg(long, value_name = "CODE", default_value = "START")]
    hub: String,
    /// Its title
    #[arg(long)]
    label: Option<String>,
    /// Its terrain
    #[arg(long)]
    terrain: Option<String>,
    #[command(flatten)]
    mode: DryRun,
}

impl New {
    pub fn run(self, globals: &Globals) -> Outcome {
        let path = self.world.path(globals);
        let texts = [("name", &self.terrain), ("label", &self.label)].into_iter();
        let fields =
            args::fields(texts.filter_map(|(key, text)| Some((key.into(), Json::from(text.as_deref()?)))));
        let world = edit::first_world(self.hub.as_str().into(), fields)?;
        let text = json::create(&world).map_err(|error| Failure::bad_file(&path, error))?;
        let written = (!self.mode.dry_run).then(|| path.display().to_string());
        if written.is_some() {
            store::create(&path, text.as_bytes())?;
        }
        output::show(globals.json, &serde_json::json!({"written": written, "hub": self.hub}), |out| {
            match &written {
                Some(file) => out.line(format_args!("Wrote {file}, with {} as its hub.", self.hub)),
                None => text.lines().try_for_each(|line| out.line(line)),
            }
        })?;
        Ok(Status::Success)
    }
}

/// Show the hub and the rules, or set them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mesh rules\n  mesh rules --hub INN --max-gap 6 --entries JAIL,DREAM\n  mesh rules --exits declared"
)]
pub struct Rules {
    /// Where the player starts
    #[arg(long, value_name = "CODE")]
    hub: Option<String>,
    /// How many cells a step looks ahead
    #[arg(long, value_name = "N")]
    max_gap: Option<u32>,
    /// How far a pinned node may stand from its pin
    #[arg(long, value_name = "N")]
    pin_slack: Option<u32>,
    /// The number of rows and of columns, or 0 for no limit
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// Nodes that the game reaches by its own means, or nothing for none
    #[arg(long, value_name = "CODE,...", value_delimiter = ',', num_args = 0..=1)]
    entries: Option<Vec<String>>,
    /// Further fields that are portals, or nothing for none
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', num_args = 0..=1)]
    portals: Option<Vec<String>>,
    /// What a repair does with a one-way link: two-way gives it a way back, and portal keeps it one-way where that
    /// would be a shortcut
    #[arg(long, value_name = "RULE")]
    one_way: Option<OneWayRule>,
    /// The world's own words for directions, or a MUD's numbers as in D6=NE, or nothing for none
    #[arg(long, value_name = "WORD=DIR,...", value_delimiter = ',', num_args = 0..=1, value_parser = direction)]
    directions: Option<Vec<(String, Direction)>>,
    /// The field that holds a node's zone
    #[arg(long, value_name = "FIELD")]
    zone_field: Option<String>,
    #[command(flatten)]
    mode: DryRun,
}

fn direction(text: &str) -> Result<(String, Direction), String> {
    let (word, direction) = text.split_once('=').ok_or("expected WORD=DIR")?;
    Ok((word.trim().into(), direction.parse::<Direction>().map_err(|error| error.to_string())?))
}

impl Rules {
    pub fn run(self, globals: &Globals) -> Outcome {
        fn tidy<T: for<'a> From<&'a str>>(words: Vec<String>) -> Vec<T> {
            words.iter().map(|word| word.trim()).filter(|word| !word.is_empty()).map(T::from).collect()
        }
        let Self { hub, max_gap, pin_slack, size, entries, portals, one_way, directions, zone_field, mode } =
            self;
        let (hub, entries, portals) = (hub.map(Code::from), entries.map(tidy), portals.map(tidy));
        let edit = RulesEdit::default()
            .hub(hub)
            .exits(globals.exits)
            .max_gap(max_gap)
            .pin_slack(pin_slack)
            .size(size)
            .entries(entries)
            .portals(portals)
            .one_way(one_way)
            .directions(directions.map(|words| words.into_iter().collect()))
            .zone_field(zone_field);
        if edit != RulesEdit::default() {
            // Here --exits sets the rule, and so does not override it.
            let mut globals = globals.clone();
            globals.exits = None;
            return mode.operate(&globals, Operation::Rules(edit));
        }
        let world = globals.read(&globals.world_path())?;
        let mut setup: Setup = world.settings().setup();
        setup.hub = world.hub().map(|hub| world[hub].code().clone());
        let rules = &setup.rules;
        let rows = [
            ("hub", setup.hub.as_deref().unwrap_or_default().to_owned()),
            ("exits", rules.exits.name().to_owned()),
            ("maxGap", rules.max_gap.to_string()),
            ("pinSlack", rules.pin_slack.to_string()),
            ("size", rules.size.map(|size| size.to_string()).unwrap_or_default()),
            ("entries", rules.entries.join(", ")),
            ("portals", rules.portals.join(", ")),
            ("oneWay", rules.one_way.name().to_owned()),
            ("zoneField", rules.zone_field().to_owned()),
            (
                "directions",
                Vec::from_iter(rules.directions.iter().map(|(word, way)| format!("{word}={way}"))).join(", "),
            ),
        ];
        output::show(globals.json, &setup, |out| {
            rows.iter().try_for_each(|(name, value)| {
                out.line(format_args!("{name:10} {}", if value.is_empty() { "none" } else { value }))
            })
        })?;
        Ok(Status::Success)
    }
}
