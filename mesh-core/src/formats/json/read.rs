//! Reading the top level of a file, and its tables of cells.

use super::{
    bends,
    flaw::{Flaw, Scan},
    layout::{Grid, Layout, Table},
    read_node, read_settings,
    scan::Scanner,
};
use crate::{ExitRule, Json, NodeId, Rules, Side, World, WorldBuilder, formats::Cause, limits};

pub(super) const PROJECTION: &str = "geoProjection";
pub(super) const WAIVERS: &str = "waivers";
pub(super) const BRIDGES: &str = "meshBridges";

/// The top-level keys that are ours. Every other is the game's.
const KEYS: [&str; 10] =
    ["formatVersion", "hub", "rules", PROJECTION, "nodes", "coords", "pins", "bends", "quests", WAIVERS];

const WORLD: &str = r#"a world such as {"nodes": {}}"#;

pub(super) fn read(text: &str) -> Scan<(World, Layout)> {
    if text.len() > limits::MAX_FILE_BYTES {
        return Err(Flaw::new(0, Cause::TooLarge));
    }
    let mut scanner = Scanner::new(text, text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(), 0);
    if scanner.peek().is_none() {
        return Err(Flaw::new(0, Cause::Empty));
    }
    let (world, layout) = Reader::default()
        .read(scanner.clone())
        .map_err(|flaw| newer_version(scanner.clone()).unwrap_or(flaw))?;
    // The rules may come after the nodes whose links they name.
    if world.rules().directions.values().any(|direction| direction.side().is_some()) {
        return Reader { spelling: world.rules().clone(), ..Reader::default() }.read(scanner);
    }
    Ok((world, layout))
}

/// The top-level keys and the rules that are the game's.
pub(super) fn extras(text: &str, layout: &Layout) -> Vec<String> {
    let members = || layout.root.members.iter();
    let top = members()
        .map(|member| member.name(text))
        .filter(|name| !KEYS.contains(&name.as_ref()) && name != BRIDGES);
    let rules = members().find(|member| member.name(text) == "rules").and_then(|member| member.object(text));
    let ours = super::write_setup::members(&Rules::default()).map(|(key, _)| key);
    let rules = rules
        .iter()
        .flat_map(|rules| &rules.members)
        .map(|member| member.name(text))
        .filter(|name| !ours.contains(&name.as_ref()));
    top.map(|name| format!("the game's own {name}"))
        .chain(rules.map(|name| format!("the game's own rules.{name}")))
        .collect()
}

/// A newer file may differ in any way, so its version is the error to report, wherever in the file it is.
fn newer_version(mut scanner: Scanner<'_>) -> Option<Flaw> {
    let mut found = None;
    // Any other flaw is one that the caller already has, or a later one.
    let _ = scanner.object(WORLD, |scanner, key| {
        if key.text()? == "formatVersion" {
            found = read_settings::version(&mut scanner.clone()).err();
        }
        scanner.value().map(drop)
    });
    found
}

#[derive(Default)]
struct Reader<'a> {
    builder: WorldBuilder,
    layout: Layout,
    /// The rules that say which fields are links.
    spelling: Rules,
    seen: Vec<&'static str>,
    hub_offset: usize,
    /// The first level that is no whole number. Under probe rules that is the game's own affair.
    bad_level: Option<Flaw>,
    /// Tables that came before the nodes that they refer to.
    postponed: Vec<(Grid, Scanner<'a>)>,
}

impl<'a> Reader<'a> {
    fn read(mut self, mut scanner: Scanner<'a>) -> Scan<(World, Layout)> {
        let start = scanner.at;
        self.layout.root = scanner.spans(WORLD, |scanner, key| {
            let name = key.text()?;
            match KEYS.into_iter().find(|ours| name == *ours) {
                Some(ours) if self.seen.contains(&ours) => Err(Flaw::new(key.start, Cause::Repeated)),
                Some(ours) => self.section(scanner, ours),
                None if name == BRIDGES => read_settings::if_ours(scanner)
                    .map(|choices| self.builder.settings_mut().bridges = choices),
                None => scanner.value().map(drop),
            }
        })?;
        let ended = scanner.peek().is_none();
        scanner.require(ended, "the end of the file")?;
        if !self.seen.contains(&"nodes") {
            return Err(Flaw::new(start, Cause::Missing("nodes")));
        }
        for (grid, mut scanner) in std::mem::take(&mut self.postponed) {
            self.table(&mut scanner, grid)?;
        }
        if let Some(flaw) =
            self.bad_level.filter(|_| self.builder.settings_mut().rules.exits == ExitRule::Declared)
        {
            return Err(flaw);
        }
        let (mut line, mut counted) = (1, 0);
        for (index, member) in self.layout.nodes.members.iter().enumerate() {
            let start = member.key.start as usize;
            line += memchr::memchr_iter(b'\n', &scanner.text.as_bytes()[counted..start]).count() as u32;
            counted = start;
            self.builder.set_line(NodeId::new(index), line);
        }
        // Every other cause that the builder knows has been raised where it stands.
        let world = self.builder.build().map_err(|error| Flaw::new(self.hub_offset, error))?;
        Ok((world, self.layout))
    }

    fn section(&mut self, scanner: &mut Scanner<'a>, key: &'static str) -> Scan<()> {
        self.seen.push(key);
        match key {
            "nodes" => {
                self.layout.nodes =
                    read_node::nodes(scanner, &mut self.builder, &mut self.layout.tally, &self.spelling)?
            }
            _ if scanner.literal("null") => {}
            "formatVersion" => read_settings::version(scanner)?,
            "hub" => {
                self.hub_offset = scanner.at;
                self.builder.settings_mut().hub = self.layout.tally.code(scanner)?;
            }
            "rules" => self.builder.settings_mut().rules = read_settings::rules(scanner)?,
            "quests" => self.builder.settings_mut().quests = read_settings::quests(scanner)?,
            PROJECTION => {
                let start = scanner.at;
                scanner.value()?;
                self.builder.settings_mut().projection = Json::parse(&scanner.text[start..scanner.at]).ok();
            }
            WAIVERS => self.builder.settings_mut().waivers = read_settings::waivers(scanner)?,
            "bends" => self.table(scanner, Grid::Bends)?,
            "coords" => self.table(scanner, Grid::Coords)?,
            _ => self.table(scanner, Grid::Pins)?,
        }
        Ok(())
    }

    fn table(&mut self, scanner: &mut Scanner<'a>, grid: Grid) -> Scan<()> {
        if !self.seen.contains(&"nodes") {
            self.postponed.push((grid, scanner.clone()));
            return scanner.value().map(drop);
        }
        let mut table = Table { of_node: vec![None; self.layout.nodes.members.len()], ..Table::default() };
        let (mut position, mut next_node) = (0, 0);
        table.object = Some(scanner.spans("an object that gives a cell for each code", |scanner, key| {
            let code = key.text()?;
            let id = self.builder.id_near(&code, next_node);
            let earlier = match id {
                Some(id) => table.of_node[id.index()].replace(position),
                None => table.of_stray.insert(code.as_ref().into(), position),
            };
            if earlier.is_some() {
                return Err(Flaw::new(key.start, Cause::Repeated));
            }
            self.entry(scanner, grid, &code, id)?;
            position += 1;
            next_node = id.map_or(next_node, |id| id.index() + 1);
            Ok(())
        })?);
        self.layout.tables[grid as usize] = table;
        Ok(())
    }

    fn entry(&mut self, scanner: &mut Scanner<'a>, grid: Grid, code: &str, id: Option<NodeId>) -> Scan<()> {
        if grid == Grid::Bends {
            for (side, corners) in Side::ALL.into_iter().zip(bends::read(scanner)?) {
                if let Some(id) = id {
                    self.builder.set_bends(id, side, corners);
                }
            }
            return Ok(());
        }
        let mut level = None;
        let Some(cell) = scanner.cell_with(|at| level = Some(at))? else { return Ok(()) };
        match (id, grid) {
            (Some(id), Grid::Coords) => {
                self.builder.place_node(id, cell);
                if let Some(mut at) = level
                    && !at.literal("null")
                {
                    match at.whole(-limits::MAX_COORDINATE..=limits::MAX_COORDINATE) {
                        Ok(level) => self.builder.set_level(id, level),
                        Err(flaw) => _ = self.bad_level.get_or_insert(flaw),
                    }
                }
            }
            (None, Grid::Coords) => self.builder.place(code, cell),
            (Some(id), _) => self.builder.pin_node(id, cell),
            (None, _) => self.builder.pin(code, cell),
        }
        Ok(())
    }
}
