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
    let (mut script, mut sent) = (key.strip_prefix("script:").unwrap_or_default(), Vec::new());
    while let Some((_, call)) = script.split_once("send") {
        // Lua needs no brackets round a string, and `sendAll` takes many.
        script = call.strip_prefix("All").unwrap_or(call).trim_start_matches([' ', '(']);
        while let Some((text, rest)) = quoted(script) {
            sent.push(text);
            script = rest.trim_start_matches([' ', ',']);
        }
    }
    if sent.is_empty() { key.into() } else { sent.join(";") }
}

/// The string that a script starts with, and what follows it.
fn quoted(script: &str) -> Option<(&str, &str)> {
    let quote = script.chars().next().filter(|quote| "\"'".contains(*quote))?;
    script[1..].split_once(quote)
}

#[cfg(test)]
mod tests {
    use super::command;

    #[test]
    fn a_command_is_what_the_player_types() {
        assert_eq!(command("NE"), "northeast");
        assert_eq!(command("enter lift"), "enter lift");
        assert_eq!(command(r#"script: send("pull rope") wait(6) send('board')"#), "pull rope;board");
        assert_eq!(
            command(r#"script: send"fly" sendAll("enter lift", "key lift",false)"#),
            "fly;enter lift;key lift"
        );
        assert_eq!(command("script: send(next)"), "script: send(next)");
    }
}
