//! Exits to a code that no node has, told apart from those that only leave the file.

use rustc_hash::FxHashSet;

use super::{
    Suspect, SuspectKind,
    targets::is_slip,
    web::{Out, Web},
};
use crate::{Direction, NodeId};

/// Room numbers are dealt out to zones in blocks of this many.
const BLOCK: u64 = 100;
/// A world whose exits between zones arrive this many times as often as they do not is taken to be complete.
const COMPLETE: usize = 10;
/// How far in the file the right target of a mistyped exit is sought.
const NEARBY: usize = 3;

/// The part of a code that says which zone it is in.
#[derive(PartialEq, Eq, Hash)]
enum Block<'a> {
    Numbers(u64),
    Area(&'a str),
    None,
}

fn block(code: &str) -> Block<'_> {
    match (code.parse::<u64>(), code.split_once(':')) {
        (Ok(number), _) => Block::Numbers(number / BLOCK),
        (_, Some((area, _))) => Block::Area(area),
        _ => Block::None,
    }
}

/// Whether a code looks like one of another zone than `own`'s.
pub(super) fn is_foreign(code: &str, own: &str) -> bool {
    ![block(own), Block::None].contains(&block(code))
}

pub(super) fn find(web: &Web) -> Vec<Suspect> {
    let world = web.world;
    let (mut dangling, mut between_zones) = (Vec::new(), 0);
    for (node, _) in world.nodes() {
        for exit in world.exits(node) {
            match exit.to {
                Some(to) => between_zones += usize::from(!web.same_zone(node, to)),
                None => {
                    dangling.extend(Direction::of_key(&exit.key).map(|way| (Out { node, way }, exit.code)))
                }
            }
        }
    }
    if dangling.is_empty() {
        return Vec::new();
    }
    let is_complete = between_zones >= COMPLETE * dangling.len();
    let blocks: FxHashSet<Block> = world.nodes().map(|(_, node)| block(node.code())).collect();
    let judge = |(exit, code): (Out, crate::Code)| {
        let is_ours = blocks.contains(&block(&code)) || block(&code) == Block::None;
        let index = exit.node.index();
        let mut nearby = (index.saturating_sub(NEARBY)..world.len().min(index + NEARBY + 1)).map(NodeId::new);
        let fits = |id: &NodeId| {
            *id != exit.node && is_slip(&code, web.name(*id)) && web.code(exit.facing(*id)).is_none()
        };
        let likely = nearby.find(fits).filter(|_| is_ours || is_complete).map(|id| web.name(id).clone());
        let reason = format!(
            "{} leads {} to {code}, and there is no such node.",
            web.name(exit.node),
            exit.way.word()
        );
        let score = if is_ours { 55 } else { 45 };
        (is_ours || is_complete)
            .then(|| Suspect { likely, ..Suspect::of_exit(web, SuspectKind::Nowhere, exit, score, reason) })
    };
    dangling.into_iter().filter(|(exit, _)| !web.explained.contains_key(exit)).filter_map(judge).collect()
}
