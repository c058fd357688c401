//! Sibling modules, at any level, import each other in no circle.

use std::{collections::BTreeMap, fs, iter::Peekable, path::Path};

/// A path from the root of the crate, or as it is written.
type Name = Vec<String>;

/// For each module, every path in its code.
struct Sources(BTreeMap<Name, Vec<Name>>);

impl Sources {
    fn read(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
            let own =
                if ["mod", "lib"].contains(&&*stem) { module.to_vec() } else { [module, &[stem]].concat() };
            if path.is_dir() {
                self.read(&path, &own);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                self.0.insert(own, paths(&fs::read_to_string(path).unwrap()));
            }
        }
    }

    /// The module that defines what a path names, through any re-exports.
    fn resolve(&self, from: &Name, path: &[String]) -> Name {
        let mut at = from.clone();
        for (index, segment) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ if index == 0 => break,
                _ => {
                    let imports = self.0[&at].iter().filter(|path| path.last() == Some(segment));
                    // Only a path into a child is followed, so this ends.
                    let is_child = |first: &String| {
                        self.0.contains_key(&[&at[..], std::slice::from_ref(first)].concat())
                    };
                    let mut inward = imports.map(|path| &path[usize::from(path[0] == "self")..]);
                    return inward
                        .find(|path| is_child(&path[0]))
                        .map_or(at.clone(), |path| self.resolve(&at, path));
                }
            }
        }
        at
    }

    /// Each import between siblings that is on a circle, with a module that has it.
    fn circles(&self) -> Vec<String> {
        let mut imports = BTreeMap::new();
        for (module, paths) in &self.0 {
            for target in paths.iter().map(|path| self.resolve(module, path)) {
                if let Some(depth) = module.iter().zip(&target).position(|(a, b)| a != b) {
                    imports
                        .insert([module, &target].map(|name| name[..=depth].join("::")), module.join("::"));
                }
            }
        }
        let leads = |from: &String, to: &String| {
            let mut reached = vec![from];
            while let Some([_, next]) =
                imports.keys().find(|[a, b]| reached.contains(&a) && !reached.contains(&b))
            {
                reached.push(next);
            }
            reached.contains(&to)
        };
        let circular = imports.iter().filter(|([from, to], _)| leads(to, from));
        circular.map(|([_, to], module)| format!("{module} imports {to}")).collect()
    }
}

/// The paths in some code, with the braces of a `use` expanded. Comments and unit tests do not count.
fn paths(source: &str) -> Vec<Name> {
    let code = source.lines().take_while(|line| *line != "mod tests {");
    let code = Vec::from_iter(code.map(|line| line.split("//").next().unwrap_or_default())).join(" ");
    let spaced = |c: char| if c.is_alphanumeric() || c == '_' { c.to_string() } else { format!(" {c} ") };
    let code = code.replace("::", "§").chars().map(spaced).collect::<String>();
    let (mut tokens, mut found) = (code.split_whitespace().peekable(), Vec::new());
    while tokens.peek().is_some() {
        tree(&mut tokens, Vec::new(), &mut found);
    }
    found
}

fn tree<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>, mut path: Name, found: &mut Vec<Name>) {
    if !path.is_empty() && tokens.next_if_eq(&"{").is_some() {
        while tokens.next_if_eq(&"}").is_none() {
            tree(tokens, path.clone(), found);
            tokens.next_if_eq(&",");
        }
        return;
    }
    path.extend(tokens.next().map(String::from));
    if tokens.next_if_eq(&"§").is_some() {
        tree(tokens, path, found);
    } else if path.len() > 1 {
        found.push(path);
    }
}

#[test]
fn no_siblings_import_each_other_in_a_circle() {
    let mut sources = Sources(BTreeMap::new());
    sources.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    assert!(sources.0.contains_key(&["operation", "site"].map(String::from)[..]));
    let circles = sources.circles();
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_through_braces_children_and_re_exports() {
    let files = [
        ("", "pub use a::X;"),
        ("a", "pub use self::{x::X, z::Z};"),
        ("a x", "use super::{Own, y::{self, Y}};"),
        ("a y", "// use crate::b::B;"),
        ("a y deep", "fn f() { crate::a::z::Z::new() }"),
        ("a z", "use crate::X;"),
        ("b", "use crate::a::Z;"),
    ];
    let files = files.map(|(name, code)| (name.split_whitespace().map(String::from).collect(), paths(code)));
    let expected = ["a::x imports a::y", "a::y::deep imports a::z", "a::z imports a::x"];
    assert_eq!(Sources(files.into()).circles(), expected);
}
