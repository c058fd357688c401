//! The routes that say where there is room, and what the player can get to.

use std::{collections::BTreeMap, sync::Arc};

use mesh_core::{
    Cell, Code, Side,
    edit::RulesEdit,
    query::{self, NodeFilter, OpenNode},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{SUGGESTED, Success, TAG, success, under};
use crate::{
    api::{Answer, Api, Call, Reply},
    world::WorldFile,
};

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    api.versioned(file, TAG)
        .get(
            "codexFindOpenLocation",
            "/api/graph/find-open-location/{code}",
            "The nodes near one that have room",
            openings,
        )
        .get("codexGetReachability", "/api/graph/reachability", "What the player can get to", reachability);
}

#[derive(Deserialize, JsonSchema)]
struct Around {
    code: Code,
    radius: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct OpenLocations {
    start_code: Code,
    radius: u32,
    summary: BTreeMap<&'static str, usize>,
    direct_attach: Vec<OpenLocation>,
    junction_needed: Vec<OpenLocation>,
    dead_ends: Vec<OpenLocation>,
    advice: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct OpenLocation {
    code: Code,
    degree: usize,
    depth: u32,
    density: usize,
    coords: Cell,
    free_slots: Vec<Side>,
    label: String,
}

impl From<OpenNode> for OpenLocation {
    fn from(OpenNode { code, degree, depth, density, cell, free_sides, label, .. }: OpenNode) -> Self {
        Self { code, degree, depth, density, coords: cell, free_slots: free_sides, label }
    }
}

fn openings(file: &WorldFile, call: Call<Around>) -> Reply<Success<OpenLocations>> {
    let (now, radius) =
        (file.snapshot()?, call.params.radius.unwrap_or(query::DEFAULT_OPEN_RADIUS).clamp(1, 20));
    let open = query::find_open(&now.world, &call.params.code, radius)?;
    let advice = match (open.direct.first(), open.junction_needed.first()) {
        (Some(best), _) => format!("Attach to {} directly.", best.code),
        (_, Some(best)) => format!("Attach to {}, through a junction.", best.code),
        _ => "Nothing within this radius has room.".to_owned(),
    };
    let lists = [open.direct, open.junction_needed, open.dead_ends];
    let summary =
        ["directAttach", "junctionNeeded", "deadEnds"].into_iter().zip(lists.iter().map(Vec::len)).collect();
    let [direct_attach, junction_needed, dead_ends] =
        lists.map(|list| list.into_iter().take(SUGGESTED).map(Into::into).collect());
    let reply = OpenLocations {
        start_code: call.params.code,
        radius,
        summary,
        direct_attach,
        junction_needed,
        dead_ends,
        advice,
    };
    Ok(Answer::json(&success(reply))?.revision(now.revision))
}

#[derive(Deserialize, JsonSchema)]
struct FromHub {
    /// The default is the world's own.
    hub: Option<Code>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Reach {
    hub: Option<Code>,
    /// `total`, `reachable`, `unreachable` and `clusters`.
    counts: BTreeMap<&'static str, usize>,
    /// `deg1` to `deg4`.
    reachable_by_degree: BTreeMap<String, Vec<Code>>,
    unreachable_clusters: Vec<UnreachableCluster>,
}

#[derive(Serialize, JsonSchema)]
struct UnreachableCluster {
    size: usize,
    nodes: Vec<Code>,
    missions: Vec<String>,
}

fn reachability(file: &WorldFile, call: Call<FromHub>) -> Reply<Success<Reach>> {
    let now = file.snapshot()?;
    let world = under(&now.world, RulesEdit::default().hub(call.params.hub))?;
    let query::Reachability { hub, total, reachable, clusters, .. } = query::reachability(&world);
    let reached = query::list_nodes(&world, &NodeFilter::default().reachable(Some(true)))?;
    let of_degree =
        |degree| reached.iter().filter(|row| row.links.len() == degree).map(|row| row.code.clone()).collect();
    let counts = [
        ("total", total),
        ("reachable", reachable),
        ("unreachable", total - reachable),
        ("clusters", clusters.len()),
    ];
    let clusters = clusters.into_iter().map(|cluster| UnreachableCluster {
        size: cluster.nodes.len(),
        nodes: cluster.nodes,
        missions: cluster.quests,
    });
    let reply = Reach {
        hub,
        counts: counts.into(),
        reachable_by_degree: (1..=4).map(|degree| (format!("deg{degree}"), of_degree(degree))).collect(),
        unreachable_clusters: clusters.collect(),
    };
    Ok(Answer::json(&success(reply))?.revision(now.revision))
}
