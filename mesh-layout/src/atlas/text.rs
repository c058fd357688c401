//! A world's text as a player should read it.

use mesh_core::{Direction, World, views::ColourCodes};

pub(super) struct Prose(ColourCodes);

impl Prose {
    pub fn of(world: &World) -> Self {
        Self(ColourCodes::of(world))
    }

    /// Without colour codes, on one line. If nothing is left of it, it is `otherwise`.
    pub fn title(&self, text: &str, otherwise: &str) -> String {
        let title = Vec::from_iter(self.0.strip(text).split_whitespace()).join(" ");
        if title.is_empty() { otherwise.into() } else { title }
    }

    /// Without colour codes, and with its lines as they are.
    pub fn passage(&self, text: &str) -> String {
        self.0.strip(text).trim_end().into()
    }
}

/// What a player types to take the exit with this key. Mudlet may keep that in a script, as `send("enter lift")`.
pub(super) fn command(key: &str) -> String {
    if let Some(direction) = Direction::of_key(key) {
        return direction.word().into();
    }
    let calls = key.strip_prefix("script:").unwrap_or_default().split("send(").skip(1);
    let sent = Vec::from_iter(calls.filter_map(|call| {
        let call = call.trim_start();
        let quote = call.chars().next().filter(|quote| "\"'".contains(*quote))?;
        Some(call[1..].split_once(quote)?.0)
    }));
    if sent.is_empty() { key.into() } else { sent.join(";") }
}

#[cfg(test)]
mod tests {
    use super::command;

    #[test]
    fn a_command_is_what_the_player_types() {
        assert_eq!(command("NE"), "northeast");
        assert_eq!(command("enter lift"), "enter lift");
        assert_eq!(command(r#"script: send("pull rope") wait(6) send('board')"#), "pull rope;board");
        assert_eq!(command("script: send(next)"), "script: send(next)");
    }
}
