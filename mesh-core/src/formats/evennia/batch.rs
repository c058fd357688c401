//! The commands. Each is one line that starts with our own word, so no text can start a command or a directive.

use std::fmt::{Arguments, Write};

use super::{HEADING, escape, names};
use crate::{World, formats::ways};

pub(super) fn create(world: &World) -> String {
    let aliases = names::aliases(world);
    let mut batch = format!(
        "{HEADING}\n# Put this file in the game's folder `world`, and run it once: batchcommands NAME\n"
    );
    let mut run = |command: Arguments| {
        // A comment ends a command.
        let _ = writeln!(batch, "{command}\n#");
    };
    let rooms = Vec::from_iter(world.nodes().map(|(id, node)| {
        let (title, exits) = (escape::title(node), names::exits(world, id));
        // While a room has the name of one of its exits, `@desc` cannot tell which is meant.
        let is_plain = escape::is_plain(&title) && !exits.iter().any(|exit| exit.answers_to(&title));
        (id, &aliases[id.index()], title, is_plain, exits)
    }));
    for (id, alias, title, is_plain, _) in &rooms {
        run(format_args!("@dig/teleport {};{alias}", if *is_plain { title } else { "Room" }));
        let text = ways::field(&world[*id], "text");
        if !text.is_empty() {
            run(format_args!("@desc here = {}", escape::description(&text)));
        }
    }
    for (id, alias, title, is_plain, exits) in &rooms {
        if !exits.is_empty() || !is_plain {
            run(format_args!("@teleport/quiet {alias}"));
        }
        for exit in exits {
            let short = exit.alias.as_ref().map(|alias| format!(";{alias}")).unwrap_or_default();
            run(format_args!("@open {}{short} = {}", exit.name, aliases[exit.to.index()]));
            let text = ways::detail(world, *id, &exit.key).text;
            if !text.is_empty() {
                run(format_args!("@desc {} = {}", exit.name, escape::description(&text)));
            }
        }
        if !is_plain {
            run(format_args!("@py/noecho here.key = {}", escape::python_string(title)));
        }
    }
    if let Some(hub) = world.hub() {
        run(format_args!("@teleport/quiet {}", aliases[hub.index()]));
    }
    batch
}
