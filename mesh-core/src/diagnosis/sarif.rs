//! A check as SARIF 2.1.0, from which a code host puts each finding on its line.

use std::{collections::BTreeSet, path::Path};

use serde_json::{Value, json};

use super::{Check, SuspectKind};

impl Check<'_> {
    /// The findings as a SARIF log, for a world that was read from this file or folder. The path should be relative
    /// to the root of its repository. Mazes are left out, since they fail nothing.
    pub fn sarif(&self, path: &Path, is_folder: bool) -> String {
        let result = |rule: &str, level: &str, text: String, (file, line): (Option<&str>, Option<u32>)| {
            let file = file.map_or_else(
                || path.to_owned(),
                |file| if is_folder { path.join(file) } else { path.with_file_name(file) },
            );
            let place =
                json!({"artifactLocation": {"uri": uri(&file)}, "region": {"startLine": line.unwrap_or(1)}});
            // Brackets would make a link of a room's title.
            let text = text.replace('\\', "\\\\").replace('[', "\\[").replace(']', "\\]");
            json!({"ruleId": rule, "level": level, "message": {"text": text}, "locations": [{"physicalLocation": place}]})
        };
        let place = |code: &str, exit: Option<&str>| {
            let node = self.world.id(code).map(|id| &self.world[id]);
            (node.and_then(|node| node.source()?.file.as_deref()), node.and_then(|node| node.line(exit)))
        };
        let mut results = Vec::new();
        for (level, rule, warnings) in
            [("error", "unreadable", self.unreadable), ("note", "reading", self.warnings)]
        {
            results.extend(warnings.iter().map(|warning| {
                result(
                    rule,
                    level,
                    warning.message.clone(),
                    (warning.file.as_deref(), u32::try_from(warning.line).ok()),
                )
            }));
        }
        let is_mapped = !self.verdict().unmapped;
        results.extend(self.faults().findings().filter(|_| is_mapped).map(|finding| {
            let title = finding.glossary().map(|title| format!(" ({title})")).unwrap_or_default();
            let text = format!("{} {}{title}", finding.cause(), finding.fix());
            result(
                finding.kind().name(),
                "error",
                text,
                place(finding.node(), finding.side().map(|side| side.letter())),
            )
        }));
        results.extend(self.suspects().iter().filter(|suspect| suspect.kind != SuspectKind::Maze).map(
            |suspect| {
                let parts = [
                    Some(suspect.reason.clone()),
                    suspect.advice(),
                    suspect.glossary().map(|titles| format!("({titles})")),
                ];
                let (text, level) = (
                    Vec::from_iter(parts.into_iter().flatten()).join(" "),
                    if suspect.confident { "error" } else { "warning" },
                );
                result(suspect.kind.name(), level, text, place(&suspect.node, suspect.side.as_deref()))
            },
        ));
        let rules = BTreeSet::from_iter(results.iter().filter_map(|result| result["ruleId"].as_str()));
        let rules = Value::from_iter(rules.into_iter().map(|id| json!({"id": id})));
        let driver = json!({"name": "Worldmesh", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
        let schema = "https://json.schemastore.org/sarif-2.1.0.json";
        format!(
            "{:#}\n",
            json!({"$schema": schema, "version": "2.1.0", "runs": [{"tool": {"driver": driver}, "results": results}]})
        )
    }
}

fn uri(path: &Path) -> String {
    let path =
        path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte);
    path.bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect()
}
