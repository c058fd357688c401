//! Exits that lead astray. The sign is a claimant: a node that leads here from that very direction, and that
//! this one does not answer.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{
    Suspect, SuspectKind, nowhere, prose,
    web::{Out, Web},
};
use crate::{Direction, NodeId};

/// The scores from which a finding is shown, and from which its correction is made without asking.
const SHOWN: i32 = 30;
const CONFIDENT: i32 = 65;
/// A maze may have this many claims that score less than `STRONG`, and still have them shown.
const WEAK_IN_A_MAZE: usize = 4;
/// Nodes this close in the file were probably written as neighbours.
const NEXT_DOOR: usize = 2;
const STRONG: i32 = 54;

struct Claim {
    exit: Out,
    claimant: NodeId,
    score: i32,
    /// Whether the evidence is strong, and no other node has nearly as good a claim.
    sure: bool,
    /// Whether the other exits of both nodes all lead straight back.
    orderly: bool,
    evidence: String,
}

pub(super) fn find(web: &mut Web) -> Vec<Suspect> {
    let claimants = web.unanswered.chunk_by(|a, b| a.0 == b.0);
    let mut claims: Vec<Claim> = claimants.filter_map(|all| best_claim(web, all)).collect();
    claims.retain(|claim| claim.score >= SHOWN);
    // One weak claim in a maze may be a slip. Several are how that maze is made.
    let weak_in =
        |claim: &Claim| web.mazy.get(&claim.exit.node).filter(|_| claim.score < STRONG && !claim.orderly);
    let mut weak = FxHashMap::<_, usize>::default();
    claims.iter().filter_map(weak_in).for_each(|maze| *weak.entry(maze).or_default() += 1);
    claims.retain(|claim| weak_in(claim).is_none_or(|maze| weak[maze] <= WEAK_IN_A_MAZE));
    claims.sort_by_key(|claim| Reverse(claim.score));

    let mut suspects = Vec::new();
    for claim in claims {
        // An exit that is itself wrong claims nothing, and one that has been found right is no suspect.
        let back = claim.exit.facing(claim.claimant);
        if ![claim.exit, back].iter().any(|exit| web.explained.contains_key(exit)) {
            web.explained.extend([(claim.exit, Some(claim.claimant)), (back, None)]);
            suspects.push(describe(web, claim));
        }
    }
    suspects
}

fn best_claim(web: &Web, claimants: &[(Out, NodeId)]) -> Option<Claim> {
    let exit = claimants[0].0;
    let is_blind =
        || web.world[exit.node].source().is_some_and(|source| source.exit(exit.way.key()).is_some());
    if web.both_ways(exit).is_some() || !(web.code(exit).is_some() || is_blind()) {
        return None;
    }
    let mut claims = Vec::from_iter(claimants.iter().map(|(_, claimant)| weigh(web, exit, *claimant)));
    claims.sort_by_key(|claim| claim.score);
    let mut best = claims.pop()?;
    best.sure &= claims.last().is_none_or(|second| second.score + 25 <= best.score);
    best.score -= 4 * claims.len().min(4) as i32;
    Some(best)
}

fn weigh(web: &Web, exit: Out, claimant: NodeId) -> Claim {
    let (world, node, target) = (web.world, exit.node, web.target(exit));
    let back = exit.facing(claimant);
    let disorder =
        |own: Out| web.loose_from(own.node).iter().filter(|(other, _)| *other != own).count().min(3) as i32;
    let in_file_order = |other: NodeId| node.index().abs_diff(other.index());
    let names = |id, rival| prose::seen_through(world, exit, id, rival) >= 50;
    let is_square = web.closes_square(exit, claimant);
    let is_named = names(claimant, target);
    let code = web.code(exit);
    let is_blind = code.is_none();
    let leaves_file = code
        .filter(|_| target.is_none())
        .map(|code| nowhere::is_foreign(&code, web.name(node)) && !is_slip(&code, web.name(claimant)));
    let disorder = disorder(exit) + disorder(back);
    let is_far = |target: NodeId| in_file_order(target) > NEXT_DOOR;
    // A lift, a pit or the mouth of a maze is meant to be entered one way.
    let is_destination = |id: NodeId| {
        web.loose_into(id) > 1 || Direction::all().all(|way| web.both_ways(Out { node: id, way }).is_none())
    };
    let signs = [
        (true, 60),
        (is_square, 25),
        (is_named, 20),
        (leaves_file == Some(false), 10),
        (leaves_file == Some(true), -20),
        (is_blind, -25),
        (target.is_none_or(|target| in_file_order(claimant) < in_file_order(target)), 8),
        (target.is_some_and(|target| web.closes_square(exit, target)), -30),
        (target.is_some_and(|target| names(target, Some(claimant))), -30),
        (target.is_some_and(|target| web.bent_back(exit, target).is_some()), -12),
        (target == Some(node), -5),
        (!is_square && target.is_some_and(is_destination), -10),
        (web.bent_back(back, node).is_some(), -20),
        (!web.same_zone(node, claimant), -10),
        (web.mazy.contains_key(&node) && web.mazy.contains_key(&claimant) && disorder > 0, -8),
    ];
    let score = signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<i32>();
    let evidence = [(is_square, "The rooms beside it agree."), (is_named, "The exit's description fits it.")];
    let evidence = evidence.iter().filter(|(holds, _)| *holds).flat_map(|(_, text)| [" ", text]).collect();
    let score = score - 8 * disorder;
    // Traps are also written next to the rooms that they imitate, so this ranks a claim and makes none sure.
    // Where most exits are scrambled, some land next door by chance.
    let is_next_door = in_file_order(claimant) <= NEXT_DOOR && target.is_some_and(is_far);
    let hunch = if is_next_door && disorder < 4 { 14 } else { 0 };
    Claim {
        exit,
        claimant,
        score: score + hunch,
        sure: score >= CONFIDENT && !is_blind,
        orderly: disorder == 0,
        evidence,
    }
}

/// Whether one letter is changed, added or dropped, or two are swapped.
pub(super) fn is_slip(a: &str, b: &str) -> bool {
    a.len().abs_diff(b.len()) < 2
        && (3..=64).contains(&a.len().max(b.len()))
        && strsim::osa_distance(a, b) == 1
}

fn describe(web: &Web, Claim { exit, claimant, score, sure, evidence, .. }: Claim) -> Suspect {
    let (node, likely, way) = (web.name(exit.node), web.name(claimant), exit.way.word());
    let code = web.code(exit);
    let leads = match (&code, web.target(exit)) {
        (None, _) => "nowhere".to_owned(),
        (Some(code), None) => format!("to {code}, which is not here"),
        (Some(_), Some(target)) if target == exit.node => "to itself".to_owned(),
        (Some(code), Some(_)) => format!("to {code}, which does not lead straight back"),
    };
    let kind = match (&code, web.target(exit)) {
        (Some(code), _) if is_slip(code, likely) => SuspectKind::Mistyped,
        (_, Some(_)) => SuspectKind::WrongTarget,
        (_, None) => SuspectKind::Nowhere,
    };
    let back = exit.way.opposite().word();
    let reason = format!("{node} leads {way} {leads}, while {likely} leads {back} to {node}.{evidence}");
    Suspect {
        likely: Some(likely.clone()),
        confident: sure,
        ..Suspect::of_exit(web, kind, exit, score, reason)
    }
}
