//! Where a node was read from, and what its file says about it beyond the map.

use std::sync::Arc;

/// What a reader knows about a node that no plan changes. The diagnosis takes its hints from here.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// The file that holds the node, in a world of several files.
    pub file: Option<Arc<str>>,
    /// The line on which the node starts, counted from 1. It is 0 if that is not known.
    pub line: u32,
    /// The zone or area that the node belongs to.
    pub zone: Option<Arc<str>>,
    /// What the player reads there.
    pub description: String,
    /// Whether entering kills the player, who then needs no way out.
    pub death_trap: bool,
    /// Its flags, as the file spells them.
    pub flags: Box<str>,
    /// A hash of the descriptions of the things in it, which tells a diff that they have changed.
    pub(crate) things: u64,
    /// The exits as the file has them, including those that can only be looked through.
    pub exits: Vec<ExitSource>,
}

impl Source {
    /// A node that starts on this line.
    pub fn at(line: u32) -> Self {
        Self { line, ..Self::default() }
    }

    /// The exit that has this key, such as `N` or `U`.
    pub fn exit(&self, key: &str) -> Option<&ExitSource> {
        self.exits.iter().rfind(|exit| &*exit.key == key)
    }
}

/// What a reader knows about one exit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExitSource {
    /// `N`, `E`, `S`, `W`, or a portal's field such as `U`.
    pub key: Box<str>,
    /// The line that names its target, counted from 1.
    pub line: u32,
    /// What the player sees when looking that way.
    pub description: String,
    /// Whether it has a door.
    pub door: bool,
    /// Its flags, as the file spells them.
    pub flags: Box<str>,
    /// The words by which a player names its door.
    pub keywords: Box<str>,
}

impl ExitSource {
    /// The exit with this key, on this line.
    pub fn new(key: &str, line: u32) -> Self {
        Self { key: key.into(), line, ..Self::default() }
    }
}
