//! The route that lists the links which cannot be walked, each with advice.

use std::{collections::BTreeMap, sync::Arc};

use mesh_core::{
    Cell, Code, Side,
    edit::RulesEdit,
    health::Breakage,
    query::{BrokenLink, BrokenLinks},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SUGGESTED, Success, TAG, success, under};
use crate::{
    api::{Answer, Api, Call, Reply},
    world::WorldFile,
};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, TAG).get(
        "codexListBroken",
        "/api/graph/broken",
        "The links that cannot be walked",
        broken,
    );
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct HowStrict {
    /// The default is the world's own rule.
    max_gap: Option<u32>,
    fast: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct BrokenEdges {
    max_gap: u32,
    total_checked: usize,
    broken: usize,
    categories: BTreeMap<&'static str, usize>,
    edges: Vec<BrokenEdge>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct BrokenEdge {
    from: Code,
    dir: Side,
    to: Code,
    r#type: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    axis_offset: Option<u32>,
    #[serde(flatten)]
    advice: Option<EdgeAdvice>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum EdgeAdvice {
    Placed {
        from_coords: Cell,
        to_coords: Cell,
        junctions_needed: u32,
        fix: &'static str,
        move_suggestion: MoveSuggestion,
    },
    Unplaced {
        missing_coords: Code,
    },
}

#[derive(Serialize, JsonSchema)]
struct MoveSuggestion {
    node: Code,
    note: String,
    recommended: Option<Cell>,
    /// The free cells that the link's side can see.
    candidates: Vec<Cell>,
}

impl BrokenEdge {
    fn of(all: &BrokenLinks<'_>, link: &BrokenLink<'_>, fast: bool) -> Self {
        let (r#type, fix) = match link.breakage {
            Breakage::Diagonal => ("diagonal", "corner_junction"),
            Breakage::GapTooLarge => ("gap_too_large", "fill_gap"),
            Breakage::DiagonalAndGap => ("diagonal_and_gap", "both"),
            Breakage::EndUnplaced => ("missing_coords", "both"),
            Breakage::NoSuchTarget => ("no_such_target", "both"),
            Breakage::WrongSide => ("wrong_side", "both"),
            _ => ("blocked", "both"),
        };
        let advice = (!fast).then(|| match link.span {
            Ok(span) => {
                let moves = all.moves(link, SUGGESTED);
                EdgeAdvice::Placed {
                    from_coords: span.start,
                    to_coords: span.end,
                    junctions_needed: span.junctions,
                    fix,
                    move_suggestion: MoveSuggestion {
                        node: link.to.clone(),
                        note: link.finding.fix().to_string(),
                        recommended: moves.nearest,
                        candidates: moves.candidates,
                    },
                }
            }
            Err(unplaced) => EdgeAdvice::Unplaced { missing_coords: unplaced.clone() },
        });
        let (gap, axis_offset) = link.span.ok().map(|span| (span.along, span.across)).unzip();
        Self {
            from: link.from.clone(),
            dir: link.side,
            to: link.to.clone(),
            r#type,
            gap,
            axis_offset,
            advice,
        }
    }
}

fn broken(file: &WorldFile, call: Call<HowStrict>) -> Reply<Success<BrokenEdges>> {
    let now = file.snapshot()?;
    let world = under(&now.world, RulesEdit::default().max_gap(call.params.max_gap))?;
    let all = BrokenLinks::of(&world);
    let edges = Vec::from_iter(
        all.links.iter().map(|link| BrokenEdge::of(&all, link, call.params.fast == Some(true))),
    );
    let mut categories = BTreeMap::new();
    edges.iter().for_each(|edge| *categories.entry(edge.r#type).or_default() += 1);
    let reply = BrokenEdges {
        max_gap: world.rules().max_gap,
        total_checked: all.checked,
        broken: edges.len(),
        categories,
        edges,
    };
    Ok(Answer::json(&success(reply))?.revision(now.revision))
}
