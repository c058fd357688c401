//! New rooms and exits, in the habits of their file.

use super::{
    Dialect, RoomSpans, Rooms,
    cursor::is_number,
    exit::{PICKPROOF, part},
    room::SECTORS,
};
use crate::{
    Door, ExitDetail, NodeId, World,
    formats::{text::Text, ways},
};

/// The servers read a text into a buffer of 4,096 bytes or more, and stop if it does not fit.
const LONGEST_TEXT: usize = 4_000;

/// What a new door is called, so that a player can open it by name.
pub const DOOR: &str = "door";

/// A text as it stands before its tilde, unless the servers could not read it.
pub fn lines(text: &str, newline: &str) -> Option<String> {
    let lines = String::from_iter(text.lines().flat_map(|line| [line.trim_end(), newline]));
    (!text.contains('~') && lines.len() + text.lines().count() <= LONGEST_TEXT).then_some(lines)
}

pub fn title(title: String) -> Option<String> {
    Some(title).filter(|title| !title.contains(['~', '\n', '\r']) && title.len() <= LONGEST_TEXT)
}

impl Rooms {
    /// The keys of the exits that can be written, by their numbers.
    pub(super) fn directions(&self) -> Vec<&'static str> {
        self.numbering.writable()
    }

    pub(super) fn direction(&self, key: &str) -> String {
        match (self.dialect, key) {
            (Dialect::Keywords, "portal") => "somewhere".into(),
            (Dialect::Keywords, _) => ways::word(key).into(),
            _ => self.number(key).to_string(),
        }
    }

    pub(super) fn number(&self, key: &str) -> usize {
        let directions = self.directions();
        directions.iter().position(|known| *known == key).unwrap_or(directions.len())
    }

    pub(super) fn sector(&self, terrain: &str) -> Option<String> {
        match self.dialect {
            Dialect::Keywords => title(terrain.into()),
            _ => SECTORS.iter().position(|known| *known == terrain).map(|number| number.to_string()),
        }
    }

    /// The flags for a door, which keep what `old` says beside that.
    pub(super) fn door_flags(&self, old: &str, detail: &ExitDetail) -> String {
        if self.dialect == Dialect::Keywords {
            let own = ["isdoor", "closed", "locked"];
            let set = &own[..detail.door.map_or(0, |door| door as usize + 1)];
            return Vec::from_iter(
                set.iter().copied().chain(old.split_whitespace().filter(|flag| !own.contains(flag))),
            )
            .join(" ");
        }
        let flags = match (detail.door, &detail.key) {
            (None, _) => "0",
            (Some(Door::Locked), None) => PICKPROOF,
            (_, key) if old.trim_start_matches('0').is_empty() || old == PICKPROOF && key.is_none() => "1",
            _ => old,
        };
        flags.into()
    }

    /// An exit, with `\n` for each line end. One with no target can only be looked through.
    pub(super) fn new_exit(
        &self,
        text: &Text,
        key: &str,
        to: Option<&str>,
        detail: &ExitDetail,
    ) -> Option<String> {
        let (direction, flags) = (self.direction(key), self.door_flags("", detail));
        let (description, keywords) = (lines(&detail.text, "\n")?, detail.door.map_or("", |_| DOOR));
        let number =
            |code: Option<&str>| code.map_or(Some(-1), |code| code.parse::<u32>().ok().map(i64::from));
        let (to, door_key) = (number(to)?, number(detail.key.as_deref())?);
        if self.dialect == Dialect::Keywords {
            let texts = [("Desc", &*description), ("Keywords", keywords), ("Flags", &flags)];
            let texts = texts
                .into_iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| format!("{name:9} {value}~\n"));
            let rest = String::from_iter(
                (door_key > 0).then(|| format!("Key       {door_key}\n")).into_iter().chain(texts),
            );
            return Some(format!("#EXIT\nDirection {direction}~\nToRoom    {to}\n{rest}#ENDEXIT\n\n"));
        }
        // A server may add numbers of its own to every exit.
        let plain =
            self.rooms.iter().flat_map(|room| &room.exits).find(|exit| part(text, &exit.flags) == "0");
        let tail = plain.map_or("", |exit| &text.all[exit.target.end..exit.whole.end]).trim_end();
        let tail = if tail.split_whitespace().all(is_number) {
            tail.replace(text.newline(), "\n")
        } else {
            String::new()
        };
        Some(format!("D{direction}\n{description}~\n{keywords}~\n{flags} {door_key} {to}{tail}\n"))
    }

    /// A room like `model`, but with no flags.
    pub(super) fn new_room(
        &self,
        text: &Text,
        world: &World,
        id: NodeId,
        model: Option<&RoomSpans>,
    ) -> Option<String> {
        let (node, mut exits) = (&world[id], String::new());
        let (number, title) = (node.code(), title(ways::field(node, "label"))?);
        let (description, sector) =
            (lines(&ways::field(node, "text"), "\n")?, self.sector(&ways::field(node, "name")));
        for key in self.directions() {
            let (to, detail) = (ways::target(world, id, key), ways::detail(world, id, key));
            if to.is_some() || detail != ExitDetail::default() {
                exits += &self.new_exit(text, key, to.as_deref(), &detail)?;
            }
        }
        let room = if self.dialect == Dialect::Keywords {
            let sector = sector.filter(|sector| !sector.is_empty()).unwrap_or_else(|| SECTORS[0].into());
            format!(
                "#ROOM\nVnum     {number}\nName     {title}~\nSector   {sector}~\nDesc     {description}~\n{exits}#ENDROOM\n"
            )
        } else {
            let start = model.and_then(|model| model.description.clone()).filter(|_| !description.is_empty());
            let (indent, header) =
                (start.map_or("", |span| text.indent(span.start)), header(text, model, sector));
            format!("#{number}\n{title}~\n{indent}{description}~\n{header}\n{exits}S\n")
        };
        let gap = model.map_or("", |model| &text.all[model.whole.clone()]);
        let blank_lines = gap[gap.trim_end().len()..].matches(text.newline()).count().saturating_sub(1);
        Some((room + &"\n".repeat(blank_lines)).replace('\n', text.newline()))
    }
}

fn header(text: &Text, model: Option<&RoomSpans>, sector: Option<String>) -> String {
    let sector = sector.unwrap_or_else(|| "0".into());
    let Some(model) = model else { return format!("0 0 {sector}") };
    let flags = model.flags.iter().map(|span| (span.clone(), "0".to_owned()));
    // What follows a sector of -1 is a teleport.
    let end = model
        .sector
        .clone()
        .filter(|span| text.all[span.clone()] == *"-1")
        .map_or(model.header.end, |span| span.end);
    let edits = flags.chain(model.sector.clone().map(|span| (span, sector))).collect();
    text.edited(model.header.start..end, edits).trim_end().replace(text.newline(), "\n")
}
