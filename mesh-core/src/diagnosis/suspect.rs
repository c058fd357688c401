//! One finding.

use std::collections::BTreeMap;

use serde::Serialize;

use super::web::{Out, Web};
use crate::{Code, Direction, NodeId, Waiver, World};

/// How many nodes a sentence names.
const NAMED: usize = 6;

/// What looks wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SuspectKind {
    /// The target does not lead back, while another node does.
    WrongTarget,
    /// The same, and the two codes differ by one slip of the finger.
    Mistyped,
    /// The target leads back, but not by the opposite side.
    WrongSide,
    /// The exit leads to no node, and not out of the file.
    Nowhere,
    /// Nothing leads to the node.
    NoWayIn,
    /// The node can be entered and not left.
    NoWayOut,
    /// The exit lies on a loop that no stretching of its links can close.
    Loop,
    /// Many exits that contradict each other, which is taken to be meant.
    Maze,
    /// Nothing leads into several rooms that lead to each other.
    CutOff,
    /// A room's description names one way out, and its only exit is another.
    TextDisagrees,
}

impl SuspectKind {
    /// The name that reports and waivers use, such as `wrong-target`.
    pub const fn name(self) -> &'static str {
        [
            "wrong-target",
            "mistyped",
            "wrong-side",
            "nowhere",
            "no-way-in",
            "no-way-out",
            "loop",
            "maze",
            "cut-off",
            "text-disagrees",
        ][self as usize]
    }

    pub(super) fn folds(self) -> bool {
        !matches!(self, Self::WrongTarget | Self::Mistyped | Self::Maze)
    }
}

/// An exit or a node that may be a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Suspect {
    /// What looks wrong.
    pub kind: SuspectKind,
    /// The node.
    pub node: Code,
    /// Its exit, such as `N` or `U`, unless the finding is about the node itself.
    pub side: Option<Code>,
    /// The code that the exit names.
    pub target: Option<Code>,
    /// Why, in sentences. They hold the world's text unescaped.
    pub reason: String,
    /// The probable right target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likely: Option<Code>,
    /// The side that the exit probably belongs on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likely_side: Option<Code>,
    /// The weight of the evidence, from 0 to 100. It ranks findings, and is no probability.
    pub score: u8,
    /// Whether the correction is sure enough to be made without asking.
    pub confident: bool,
    /// The nodes of a maze or a loop, or all that share this finding.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Code>,
    /// Whether it speaks for a finding of its kind at each of `nodes`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub folded: bool,
    /// The file that holds the node, if its reader named one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line of the exit, or else of the node.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The titles of the node, its target and the likely one, by their codes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<Code, String>,
}

impl Suspect {
    pub(super) fn of_node(web: &Web, kind: SuspectKind, id: NodeId, score: i32, reason: String) -> Self {
        let node = &web.world[id];
        Self {
            kind,
            node: node.code().clone(),
            side: None,
            target: None,
            reason,
            likely: None,
            likely_side: None,
            score: score.clamp(0, 100) as u8,
            confident: false,
            nodes: Vec::new(),
            folded: false,
            file: node.source().and_then(|source| source.file.as_deref()).map(String::from),
            line: node.line(None),
            titles: BTreeMap::new(),
        }
    }

    pub(super) fn of_exit(web: &Web, kind: SuspectKind, exit: Out, score: i32, reason: String) -> Self {
        Self {
            side: Some(exit.way.key().into()),
            target: web.code(exit),
            line: web.world[exit.node].line(Some(exit.way.key())),
            ..Self::of_node(web, kind, exit.node, score, reason)
        }
    }

    /// The first of several findings, speaking for the rest.
    pub(super) fn for_all(mut group: Vec<Self>) -> Self {
        let mut first = group.remove(0);
        let others = Vec::from_iter(group.into_iter().map(|other| other.node));
        first.reason += &format!(" {} more are like it: {}.", others.len(), listed(&others, ", "));
        first.nodes = [first.node.clone()].into_iter().chain(others).collect();
        Self { folded: true, ..first }
    }

    pub(super) fn add_titles(&mut self, world: &World) {
        let codes = [&self.node].into_iter().chain(&self.target).chain(&self.likely);
        self.titles.extend(
            codes.filter_map(|code| {
                Some((code.clone(), world[world.id(code)?].fields().text("label")?.into()))
            }),
        );
    }

    /// The correction in words, such as `It should be 103.`, if there is one.
    pub fn advice(&self) -> Option<String> {
        let sureness = if self.confident { "It should be" } else { "Perhaps" };
        let way = |key: &Code| Direction::of_key(key).map_or("", Direction::word);
        Some(
            match (
                &self.likely,
                self.likely_side.as_ref().or(self.side.as_ref().filter(|_| self.is_missing_exit())),
            ) {
                (Some(likely), Some(side)) => format!("{sureness} {} {} to {likely}.", self.node, way(side)),
                (likely, side) => format!("{sureness} {}.", likely.as_ref().or(side)?),
            },
        )
    }

    fn is_missing_exit(&self) -> bool {
        matches!(self.kind, SuspectKind::CutOff | SuspectKind::NoWayIn)
    }

    /// The titles in words, such as `102 is "Yard"`, if there are any.
    pub fn glossary(&self) -> Option<String> {
        let titles = Vec::from_iter(self.titles.iter().map(|(code, title)| format!("{code} is \"{title}\"")));
        (!titles.is_empty()).then(|| titles.join(", "))
    }

    pub(super) fn is_waived_by(&self, waiver: &Waiver) -> bool {
        let is_side = |side: &String| {
            let side = crate::Side::parse(side).map_or(side.as_str(), |side| side.letter());
            self.side.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(side))
        };
        waiver.side.as_ref().is_none_or(is_side)
            && (waiver.target.is_none() || waiver.target == self.target)
            && waiver.kind.as_ref().is_none_or(|kind| kind == self.kind.name())
    }

    /// The waiver that silences this finding, for as long as its exit leads where it does.
    pub fn waiver(&self, reason: &str) -> Waiver {
        Waiver {
            side: self.side.as_ref().map(Code::to_string),
            target: self.target.clone(),
            kind: Some(self.kind.name().into()),
            ..Waiver::new(self.node.clone(), reason)
        }
    }
}

/// The first few codes.
pub(super) fn listed(codes: &[Code], between: &str) -> String {
    let named = codes.iter().take(NAMED).map(Code::as_str).chain((codes.len() > NAMED).then_some("…"));
    Vec::from_iter(named).join(between)
}
