//! The first page of help. It puts the commands under headings, which clap cannot.

use crate::commands::HEADINGS;

pub fn with_headings(mesh: clap::Command) -> clap::Command {
    let (title, name) = (*mesh.get_styles().get_header(), *mesh.get_styles().get_literal());
    let width = mesh.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let rows = mesh.get_subcommands().map(|command| {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        format!("  {name}{:width$}{name:#}  {about}\n", command.get_name())
    });
    let mut rows = Vec::from_iter(rows).into_iter();
    let section = |(heading, commands): &(&str, &[&str])| {
        format!("{title}{heading}:{title:#}\n{}\n", String::from_iter(rows.by_ref().take(commands.len())))
    };
    let sections =
        String::from_iter(HEADINGS.iter().filter(|(_, commands)| !commands.is_empty()).map(section));
    mesh.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{sections}{title}Options:{title:#}\n{{options}}{{after-help}}"
    ))
}
