//! Every promise, on arbitrary worlds. `PROPTEST_CASES=5000` tries more, and `PROPTEST_RNG_SEED=7` others.

use std::sync::LazyLock;

use mesh_core::formats::json;
use mesh_layout::{Effort, RepairError, RepairOptions, repair};
use proptest::{
    bool::weighted,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::Value;

use crate::{
    case::{Draft, Flags, Repaired},
    chart::Chart,
    promises::{Verdict, judge, require},
    recipe::Recipe,
    strategies::{boxes, crowds, seas, tangles, wildernesses},
};

static POOLS: LazyLock<[ThreadPool; 2]> =
    LazyLock::new(|| [1, 2].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap()));

#[derive(Clone, Copy, Debug)]
struct Run {
    flags: Flags,
    effort: Effort,
    junction_cost: u32,
    seed: u64,
}

impl Run {
    fn options(self) -> RepairOptions {
        self.flags.options().effort(self.effort).junction_cost(self.junction_cost).seed(self.seed)
    }
}

/// The promises hold at any effort, and a short search leaves time for more worlds.
fn runs() -> impl Strategy<Value = Run> {
    let flags = (weighted(0.25), weighted(0.33), weighted(0.2)).prop_map(|(fresh, prune, no_bridge)| Flags {
        fresh,
        prune,
        no_bridge,
    });
    let effort = prop_oneof![9 => Just(Effort::Fast), 1 => Just(Effort::Normal)];
    (flags, effort, prop_oneof![3 => Just(3), 1 => 1..=10u32], 0..1000u64)
        .prop_map(|(flags, effort, junction_cost, seed)| Run { flags, effort, junction_cost, seed })
}

fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0),
        max_shrink_iters: 400,
        failure_persistence: None,
        ..Config::default()
    }
}

/// Fails with the text of the world, which is easier to try again than its recipe.
fn holds(property: fn(&str, bool, Run) -> Verdict, recipe: &Recipe, run: Run) -> Result<(), TestCaseError> {
    let text = recipe.world().to_string();
    property(&text, recipe.has_room(), run)
        .map_err(|complaint| TestCaseError::fail(format!("{complaint}\n{text}\n")))
}

fn keeps_its_promises(text: &str, has_room: bool, run: Run) -> Verdict {
    let on = |pool: &ThreadPool| pool.install(|| Repaired::unjudged(text, run.flags, &run.options()));
    let repaired = match on(&POOLS[0]) {
        Ok(repaired) => repaired,
        Err(RepairError::Conflict { .. }) if !has_room => return Ok(()),
        Err(error) => return Err(format!("refusal: {error}")),
    };
    judge(&repaired, run.flags)?;

    let same = |other: Repaired| other.text == repaired.text && other.report == repaired.report;
    require!(on(&POOLS[1]).is_ok_and(same), "determinism: two threads give another plan than one");

    let plain = Flags { no_bridge: run.flags.no_bridge, ..Flags::default() }.options();
    let again = repair(&json::read(&repaired.text).unwrap(), &plain).map(|plan| plan.changes);
    require!(again.as_ref().is_ok_and(Vec::is_empty), "convergence: a second repair gives {again:?}");
    Ok(())
}

fn is_no_worse_than_fresh(text: &str, _: bool, run: Run) -> Verdict {
    let [mended, fresh] =
        [false, true].map(|fresh| Repaired::unjudged(text, run.flags, &run.options().fresh(fresh)));
    let Ok(fresh) = fresh else { return Ok(()) };
    let mended = mended.map_err(|error| format!("refusal: only --fresh finds a layout: {error}"))?;
    // Between pins it also spends junctions to keep sound links straight, which `--fresh` knows nothing of.
    if mended.old.file["pins"].as_object().is_some_and(|pins| pins.len() >= 2) {
        return Ok(());
    }
    let cost = |repaired: &Repaired| {
        repaired.new.junctions().len() * run.junction_cost as usize + repaired.moved().len()
    };
    // A world that needs nothing stays as it is, whatever its junctions cost.
    require!(
        mended.text == text || cost(&mended) <= cost(&fresh),
        "modesty: it costs {}, and with --fresh {}",
        cost(&mended),
        cost(&fresh)
    );
    Ok(())
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_small_world_is_repaired_as_promised(recipe in tangles(), run in runs()) {
        holds(keeps_its_promises, &recipe, run)?;
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_dense_grid_with_holes_and_wrong_exits_is_repaired(recipe in wildernesses(), run in runs()) {
        holds(keeps_its_promises, &recipe, run)?;
    }

    #[test]
    fn a_grid_that_wraps_around_is_repaired(recipe in seas(), run in runs()) {
        holds(keeps_its_promises, &recipe, run)?;
    }

    #[test]
    fn a_grid_is_fitted_into_a_size_that_holds_it(recipe in boxes(), run in runs()) {
        holds(keeps_its_promises, &recipe, run)?;
    }

    #[test]
    fn any_size_gives_a_repair_or_a_conflict(recipe in crowds(), run in runs()) {
        holds(keeps_its_promises, &recipe, run)?;
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn mending_costs_no_more_than_starting_over(
        recipe in prop_oneof![3 => tangles(), 1 => wildernesses(), 1 => seas(), 1 => boxes()],
        run in runs(),
    ) {
        holds(is_no_worse_than_fresh, &recipe, run)?;
    }
}

#[test]
fn the_oracle_objects_to_spoiled_repairs() {
    let world = Draft::of("A E B, B S J7, J7 S C, A S D, D W> GONE").flag("generated", "J7");
    let mut repaired = world
        .at(&[("A", 0, 0), ("B", 0, 4), ("J7", 4, 4), ("C", 8, 4), ("D", 2, 0)])
        .repair_with(&RepairOptions::new().keep(["A", "B", "C", "D"]));
    let result = repaired.draft();
    let spoiled = [
        ("collision", result.clone().at(&[("D", 0, 0)])),
        ("probe", result.clone().at(&[("D", 4, 0)])),
        ("probe", result.clone().at(&[("C", 9, 4)])),
        ("fields", result.clone().set("nodes.A.gold", 1)),
        ("unresolved", result.clone().set("nodes.D.unresolved", Value::Null)),
        ("shortcut", result.clone().at(&[("D", 4, 0)]).and("D E J7")),
        ("moves listed", result.clone().at(&[("D", 1, 0)])),
    ];
    for (broken, draft) in spoiled {
        repaired.new = Chart::new(&draft.0.to_string(), false);
        assert_eq!(judge(&repaired, Flags::default()).unwrap_err().split(':').next(), Some(broken));
    }
}
