//! Finding the tables among the rest of a script or a page.

use std::ops::Range;

use super::{
    lexer::Lexer,
    literal::{Kind, Parser, Value},
};
use crate::formats::{sheet::Sheet, text::Read};

/// The names of the tables of nodes, of cells and of quests.
const NAMES: [&[&str]; 3] =
    [&["NODE_MAP"], &["NODE_COORDS"], &["QUEST_DB", "QUESTS", "QUEST_MAP", "QUEST_TABLE"]];

const NODES: usize = 0;
const QUESTS: usize = 2;

/// The most tokens of a TypeScript type between a name and its equals sign.
const LONGEST_TYPE: usize = 64;

pub(super) fn tables(sheet: &mut Sheet<'_>) -> Read<[Option<Value>; 3]> {
    let text = sheet.text;
    let mut tables = [None, None, None];
    for script in scripts(&text.all, text.start) {
        let mut lexer = Lexer::new(&text.all[..script.end], script.start);
        let mut before = "";
        while let token = lexer.next()
            && !token.is_empty()
        {
            let declared = matches!(std::mem::replace(&mut before, token), "const" | "let" | "var");
            let Some(index) = NAMES.iter().position(|names| names.contains(&token)) else { continue };
            let at = text.span(token).start;
            if index == NODES && is_extended(lexer, &text.all[..at]) {
                sheet.warn(at, "code adds to NODE_MAP here, and only its literal is read");
            }
            let Some(literal) = literal_after(lexer, declared) else { continue };
            let mut parser = Parser { text, lexer: literal };
            let value = match parser.literal(0) {
                // Quests hold most of a game's code, and the map is of use without them.
                Err(error) if index == QUESTS => {
                    sheet.warn(
                        at,
                        format_args!("{token} cannot be read, so the world has no quests: {error}"),
                    );
                    continue;
                }
                value => value?,
            };
            lexer = parser.lexer;
            let is_empty =
                |table: &Value| !matches!(&table.kind, Kind::Object(object) if !object.members.is_empty());
            match &tables[index] {
                Some(first) if !is_empty(first) || is_empty(&value) => {
                    if !is_empty(&value) {
                        let line = text.line(first.span.start);
                        sheet.warn(
                            at,
                            format_args!("this {token} is left out, and the table on line {line} is read"),
                        );
                    }
                }
                _ => tables[index] = Some(value),
            }
        }
    }
    Ok(tables)
}

/// The code of a page, or all of a script.
fn scripts(text: &str, start: usize) -> Vec<Range<usize>> {
    let lower = text.to_ascii_lowercase();
    if text[start..].trim_start().starts_with('<') && lower.contains("<script") {
        let past = |from: usize, mark: &str| {
            lower[from..].find(mark).map_or(lower.len(), |at| from + at + mark.len())
        };
        let (mut scripts, mut at) = (Vec::new(), start);
        while at < lower.len() {
            at = past(at, "<");
            if lower[at..].starts_with("!--") {
                at = past(at, "-->");
            } else if lower[at..].starts_with("script") {
                let code = past(at, ">");
                at = past(code, "</script");
                scripts.push(code..at);
            }
        }
        return scripts;
    }
    std::iter::once(start..text.len()).collect()
}

/// The lexer at the literal that a name is given, as in `NAME: Type = Object.freeze({`.
fn literal_after(mut lexer: Lexer<'_>, declared: bool) -> Option<Lexer<'_>> {
    if declared && lexer.eat(":") {
        (0..LONGEST_TYPE).find(|_| lexer.next() == "=")?;
    } else if !lexer.eat("=") {
        return None;
    }
    let mut wrapped = lexer;
    if ["Object", ".", "freeze", "("].into_iter().all(|token| wrapped.eat(token)) {
        lexer = wrapped;
    }
    matches!(lexer.peek(), "{" | "[").then_some(lexer)
}

/// Whether the name starts `NAME.CODE = {` or `NAME["CODE"] = {`, or is the target of `Object.assign`.
fn is_extended(mut lexer: Lexer<'_>, before: &str) -> bool {
    let keyed = match lexer.next() {
        "." => !lexer.next().is_empty(),
        "[" => lexer.next().starts_with(['"', '\'']) && lexer.eat("]"),
        _ => false,
    };
    keyed && lexer.eat("=") && lexer.eat("{") || before.trim_end().ends_with("Object.assign(")
}
