//! Plans that are made in the background, looked at, and then applied or dropped.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use axum::http::StatusCode;
use mesh_core::{
    Code, NodeId, Plan, Side,
    edit::Draft,
    health, query,
    store::{Revision, Transaction},
    views,
};
use mesh_layout::{Operation, OperationReport, Progress, RenderOptions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Mode, Snapshot, WorldFile,
    edits::Outcome,
    exports::{self, Picture, Png, Svg},
    lock,
    scene::{self, Scene},
};
use crate::api::{Answer, Api, Call, Caller, Download, NoParams, Refusal, Reply};

/// How many plans are kept. One more drops the oldest, and cancels it if it is still being made.
const KEPT: usize = 4;

pub(super) fn routes(api: &mut Api, file: &Arc<WorldFile>) {
    let plans = Plans { file: file.clone(), last_id: 0.into(), jobs: Mutex::default() };
    let plans = Arc::new(plans);
    api.versioned(&plans, "Plans")
        .post("startPlan", "/api/world/plans", "Start planning an operation, such as a long repair", start)
        .conditional()
        .answers(&[StatusCode::ACCEPTED])
        .get("getPlan", "/api/world/plans/{id}", "A plan's progress, and then its changes", show)
        .delete("cancelPlan", "/api/world/plans/{id}", "Cancel or drop a plan", cancel)
        .post(
            "applyPlan",
            "/api/world/plans/{id}/apply",
            "Write a plan, unless the world has changed since",
            apply,
        )
        .conditional();
    api.on(&plans, "Plans")
        .get(
            "getPlanScene",
            "/api/world/plans/{id}/scene",
            "The world that a plan would make, for drawing",
            preview,
        )
        .get(
            "getPlanMapSvg",
            "/api/world/plans/{id}/map.svg",
            "The world that a plan would make, as a map",
            map::<Svg>,
        )
        .get(
            "getPlanMapPng",
            "/api/world/plans/{id}/map.png",
            "The world that a plan would make, as a map of pixels",
            map::<Png>,
        );
}

struct Plans {
    file: Arc<WorldFile>,
    last_id: AtomicU64,
    jobs: Mutex<VecDeque<Arc<Job>>>,
}

struct Job {
    id: u64,
    operation: Operation,
    base: Arc<Snapshot>,
    progress: Mutex<Option<Progress>>,
    cancelled: AtomicBool,
    result: OnceLock<Result<Plan<OperationReport>, Refusal>>,
}

#[derive(Deserialize, JsonSchema)]
struct ById {
    id: u64,
}

#[derive(Deserialize, JsonSchema)]
struct InZone {
    id: u64,
    /// The one zone to draw.
    zone: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct AsPicture {
    id: u64,
    #[serde(flatten)]
    options: RenderOptions,
}

/// How a plan stands.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "state", rename_all = "lowercase")]
enum PlanState<'a> {
    Running { id: u64, progress: Option<Progress> },
    Ready { id: u64, plan: Outcome<'a> },
    Failed { id: u64, reason: &'a str },
    Cancelled { id: u64 },
}

/// The world that a plan would make.
#[derive(Serialize, JsonSchema)]
struct PlanScene<'a> {
    scene: Scene<'a>,
    /// The nodes along each bridge, both ends included.
    bridges: Vec<Vec<&'a Code>>,
    /// How each of them meets its two places.
    ends: Vec<BridgeEnds>,
    /// For each bent corridor of a repair, its cause in words.
    bent: Vec<String>,
    /// How many nodes an exported map counts as junctions, before and after.
    junctions: [usize; 2],
    /// The names of the files that change.
    files: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct BridgeEnds {
    leaves: Side,
    arrives: Option<Side>,
    /// Why it starts where it does, in words.
    reason: Option<String>,
}

impl Job {
    fn run(&self) {
        let observer = |progress| {
            *lock(&self.progress) = Some(progress);
            if self.cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let _ =
            self.result.set(self.operation.plan_observed(&self.base.world, &observer).map_err(Into::into));
    }

    /// A plan fits only the world that it was made for.
    fn mode(&self, mut caller: Caller) -> Mode {
        caller.revision = Some(self.base.revision.to_string());
        Mode::write(caller)
    }

    fn answer(&self) -> Reply<PlanState<'static>> {
        let id = self.id;
        let state = match self.result.get() {
            _ if self.cancelled.load(Relaxed) => PlanState::Cancelled { id },
            None => PlanState::Running { id, progress: *lock(&self.progress) },
            Some(Ok(plan)) => PlanState::Ready { id, plan: Outcome::new(&self.operation, plan, false) },
            Some(Err(refusal)) => PlanState::Failed { id, reason: &refusal.error },
        };
        Ok(Answer::borrowed(&state)?.revision(self.base.revision))
    }

    fn plan(&self) -> Result<&Plan<OperationReport>, Refusal> {
        let result = self.result.get().ok_or_else(|| Refusal::conflict("the plan is still being made"))?;
        result.as_ref().map_err(Refusal::clone)
    }
}

impl Plans {
    fn job(&self, id: u64) -> Result<Arc<Job>, Refusal> {
        let job = lock(&self.jobs).iter().find(|job| job.id == id).cloned();
        job.ok_or_else(|| {
            Refusal::new(StatusCode::NOT_FOUND, format_args!("there is no plan {id}, or no longer"))
        })
    }

    fn commit(&self, job: &Job, mode: &Mode, edit: Transaction) -> Result<(Revision, Vec<String>), Refusal> {
        let mut fitted = Plan { changes: job.plan()?.changes.clone(), report: () };
        if self.file.exits.is_some() {
            fitted.keep_exits(edit.world().rules().exits);
        }
        mode.commit(edit, &job.operation, &fitted.changes)
    }

    fn forget(&self, job: &Job) {
        job.cancelled.store(true, Relaxed);
        lock(&self.jobs).retain(|kept| kept.id != job.id);
    }
}

fn start(plans: &Plans, call: Call<NoParams, Operation>) -> Reply<PlanState<'static>> {
    let base = plans.file.snapshot()?;
    Mode::write(call.caller).check(base.revision)?;
    let job = Arc::new(Job {
        id: plans.last_id.fetch_add(1, Relaxed) + 1,
        operation: call.body,
        base,
        progress: None.into(),
        cancelled: false.into(),
        result: OnceLock::new(),
    });
    // Threads of its own, so that an edit made meanwhile does not queue behind it.
    let (failed, running) = (job.clone(), job.clone());
    let pool = rayon::ThreadPoolBuilder::new()
        .panic_handler(move |_| _ = failed.result.set(Err(Refusal::internal("the solver stopped on a bug"))));
    pool.build().map_err(Refusal::internal)?.spawn(move || running.run());

    let mut jobs = lock(&plans.jobs);
    jobs.push_front(job.clone());
    let kept = KEPT.min(jobs.len());
    jobs.drain(kept..).for_each(|old| old.cancelled.store(true, Relaxed));
    Ok(job.answer()?.status(StatusCode::ACCEPTED))
}

fn show(plans: &Plans, call: Call<ById>) -> Reply<PlanState<'static>> {
    plans.job(call.params.id)?.answer()
}

fn cancel(plans: &Plans, call: Call<ById>) -> Reply<PlanState<'static>> {
    let job = plans.job(call.params.id)?;
    plans.forget(&job);
    job.answer()
}

fn preview(plans: &Plans, call: Call<InZone>) -> Reply<PlanScene<'static>> {
    let job = plans.job(call.params.id)?;
    let plan = job.plan()?;
    let world = job.base.world.apply(&plan.changes)?;
    let draft = Draft::new(&world);
    let report = &plan.report;
    let bridges = report.repair.iter().flat_map(|repair| &repair.bridges).chain(&report.bridges);
    let walks = bridges.map(|bridge| {
        let ends = world.id(&bridge.from).zip(world.id(&bridge.to));
        let steps = ends.and_then(|(from, to)| query::walk(&draft, from, to, false)).unwrap_or_default();
        let codes = steps.iter().map(|(id, _)| world[*id].code()).chain([&bridge.to]).collect();
        let side =
            |step: Option<&(NodeId, Code)>| step.and_then(|(id, exit)| Some((*id, Side::parse(exit)?)));
        let leaves = side(steps.first()).map_or(bridge.side, |(_, side)| side);
        let arrives = side(steps.last()).and_then(|(id, side)| world.way_back(id, side));
        (codes, BridgeEnds { leaves, arrives, reason: bridge.reason.as_ref().map(ToString::to_string) })
    });
    let (bridges, ends) = walks.unzip();
    let mode = Mode { dry_run: true, ..job.mode(call.caller) };
    let (_, files) = plans.file.edit(&mode, |edit| plans.commit(&job, &mode, edit))?;
    let (bent, junctions) = (
        report.repair.iter().flat_map(|repair| &repair.bent),
        [&job.base.world, &world].map(views::junctions),
    );
    let bent = bent.map(|bent| bent.cause.to_string()).collect();
    scene::of(&world, &health::check(&world), call.params.zone.as_deref(), |scene| {
        Answer::borrowed(&PlanScene { scene, bridges, ends, bent, junctions, files })
    })
}

fn map<F: Picture>(plans: &Plans, call: Call<AsPicture>) -> Reply<Download<F>> {
    let job = plans.job(call.params.id)?;
    let world = job.base.world.apply(&job.plan()?.changes)?;
    exports::picture(&plans.file, &world, &call.params.options)
}

fn apply(plans: &Plans, call: Call<ById>) -> Reply<Outcome<'static>> {
    let job = plans.job(call.params.id)?;
    let plan = job.plan()?;
    let asked = Mode::write(call.caller);
    asked.check(job.base.revision)?;
    let mode = job.mode(asked.caller);
    let saved = plans.file.edit(&mode, |edit| plans.commit(&job, &mode, edit))?;
    plans.forget(&job);
    Outcome::new(&job.operation, plan, true).saved(saved)
}
