//! A change in words.

use std::fmt::{self, Display, Formatter};

use crate::{Change, Side};

/// One line, which holds the world's text unescaped.
impl Display for Change {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let node = self.subject();
        match self {
            Self::Add(record) => {
                write!(f, "add {node}")?;
                record.cell.map_or(Ok(()), |cell| write!(f, " at {cell}"))?;
                let mut links = Side::ALL.into_iter().zip(&record.links);
                links.try_for_each(|(side, to)| to.as_ref().map_or(Ok(()), |to| write!(f, ", {side} → {to}")))
            }
            Self::Rename { to, .. } => write!(f, "rename {node} to {to}"),
            Self::Remove(_) => write!(f, "remove {node}"),
            Self::Link { side, to: Some(to), from, .. } => {
                write!(f, "link {node} {side} → {to}{}", Was(from))
            }
            Self::Link { side, from, .. } => write!(f, "unlink {node} {side}{}", Was(from)),
            Self::Unresolved { side, to: Some(to), .. } => write!(f, "set aside {node} {side} → {to}"),
            Self::Unresolved { side, from, .. } => write!(f, "stop waiting at {node} {side}{}", Was(from)),
            Self::Move { to: Some(to), from, .. } => write!(f, "move {node} to {to}{}", Was(from)),
            Self::Move { from, .. } => write!(f, "drop the cell of {node}{}", Was(from)),
            Self::Level { from, to, .. } => write!(f, "put {node} on level {to}, was {from}"),
            Self::Bends { side, to, .. } if to.is_empty() => write!(f, "straighten {node} {side}"),
            Self::Bends { side, to, .. } => {
                write!(f, "bend {node} {side} at")?;
                to.iter().try_for_each(|corner| write!(f, " {corner}"))
            }
            Self::Pin { to: Some(to), from, .. } => write!(f, "pin {node} at {to}{}", Was(from)),
            Self::Pin { from, .. } => write!(f, "unpin {node}{}", Was(from)),
            Self::Field { key, to: Some(to), from, .. } => {
                write!(f, "set {key} of {node} to {to}{}", Was(from))
            }
            Self::Field { key, from, .. } => write!(f, "remove {key} of {node}{}", Was(from)),
            Self::Setup { from, to } => {
                let (old, new) = (&from.rules, &to.rules);
                let parts = [
                    (from.hub != to.hub, format!("hub to {}", to.hub.as_deref().unwrap_or("the first node"))),
                    (old.exits != new.exits, format!("exits to {}", new.exits.name())),
                    (old.max_gap != new.max_gap, format!("maxGap to {}", new.max_gap)),
                    (old.pin_slack != new.pin_slack, format!("pinSlack to {}", new.pin_slack)),
                    (
                        old.size != new.size,
                        format!("size to {}", new.size.map_or("none".into(), |size| size.to_string())),
                    ),
                    (old.entries != new.entries, format!("entries to {:?}", new.entries)),
                    (old.portals != new.portals, format!("portals to {:?}", new.portals)),
                    (old.one_way != new.one_way, format!("oneWay to {}", new.one_way.name())),
                    (
                        old.directions != new.directions,
                        format!("the words for directions, now {}", new.directions.len()),
                    ),
                    (old.zone_field != new.zone_field, format!("zoneField to {}", new.zone_field())),
                    (from.bridges != to.bridges, format!("the choices of bridges, now {}", to.bridges.len())),
                    (from.projection != to.projection, "the projection".into()),
                    (from.waivers != to.waivers, format!("the waivers, now {}", to.waivers.len())),
                ];
                let changed: Vec<_> =
                    parts.into_iter().filter_map(|(differs, text)| differs.then_some(text)).collect();
                write!(f, "set {}", changed.join(", "))
            }
        }
    }
}

struct Was<'a, T>(&'a Option<T>);

impl<T: Display> Display for Was<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |old| write!(f, ", was {old}"))
    }
}

/// A word as a shell needs it, so that a command which is pasted does only what it says.
#[doc(hidden)]
pub fn shell_word(word: &str) -> String {
    let plain = word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
