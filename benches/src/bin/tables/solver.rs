//! The solver's targets, with the last release measured beside this build.

use std::path::{Path, PathBuf};

use mesh_benches::{Planted, Shape, Shaped, ZoneKind};
use mesh_core::ExitRule;

use crate::{
    Result,
    lab::Lab,
    mesh::{LIMIT, Mesh, Outcome},
    table::{count, header, row, time},
};

/// What one build achieved: in words, and whether that meets the target.
type Figures = (String, bool);

struct Table<'a> {
    lab: &'a Lab,
    ours: Mesh<'a>,
    released: Option<Mesh<'a>>,
}

pub fn print(lab: &Lab) {
    let released = std::env::var_os("MESH_RELEASED").filter(|path| !path.is_empty());
    let released = released.map(|path| Mesh::new(lab, path.into()));
    let table = Table { lab, ours: Mesh::new(lab, lab.built("mesh")), released };
    header("Solver", &["Work, at the default effort", "Target", "Released", "This build", "Met"]);
    table.shapes();
    table.planted();
    table.real_worlds();
    table.declared();
    println!("\nEvery result is checked to be walkable. A run is cut off after {LIMIT} s.\n");
}

impl Table<'_> {
    /// If `measure` also gives a time, this build must take no longer than the release.
    fn raced_row(
        &self,
        (work, target): (&str, &str),
        measure: impl Fn(&Mesh) -> Result<(Figures, Option<f64>)>,
    ) {
        let released =
            self.released.as_ref().ok_or("skipped: needs the released build".into()).and_then(&measure);
        let ours = measure(&self.ours);
        let met = match (&ours, &released) {
            _ if self.lab.is_quick() => None,
            (Err(error), _) => (!error.to_string().starts_with("skipped")).then_some(false),
            (Ok(((_, true), Some(seconds))), theirs) => {
                theirs.as_ref().ok().and_then(|(_, limit)| Some(seconds <= limit.as_ref()?))
            }
            (Ok(((_, met), _)), _) => Some(*met),
        };
        let [released, ours] =
            [released, ours].map(|cell| cell.map_or_else(|error| error.to_string(), |((words, _), _)| words));
        row(&[work, target, &released, &ours, met.map_or("–", |met| if met { "yes" } else { "**no**" })]);
    }

    fn row(&self, work: &str, target: &str, measure: impl Fn(&Mesh) -> Result<Figures>) {
        self.raced_row((work, target), |mesh| Ok((measure(mesh)?, None)));
    }

    fn file(&self, recipe: &Shaped) -> Result<PathBuf> {
        self.lab.world(&recipe.json())
    }

    /// A side of `full` rooms, unless this is a quick run.
    fn side(&self, full: usize) -> usize {
        self.lab.size(full, full / 8)
    }

    fn shapes(&self) {
        for (shape, side) in [(Shape::Wrong, 55), (Shape::Maze, 50), (Shape::Holes, 40), (Shape::Holes, 50)] {
            let (side, target) =
                (self.side(side), "no more junctions than `--fresh`, within 10 times its time");
            self.row(&format!("{shape:?} {side}, with coordinates").to_lowercase(), target, |mesh| {
                let [mended, fresh] = against_fresh(mesh, &self.file(&shape.of(side).coords())?)?;
                let (words, quick) = ratio(mended.seconds, fresh.seconds, 10.0);
                let junctions =
                    format!("{} junctions against {}", count(mended.junctions), count(fresh.junctions));
                Ok((format!("{junctions}; {words}"), quick && mended.junctions <= fresh.junctions))
            });
        }
        let side = self.side(100);
        self.row(&format!("grid {side}, heaped on one cell"), "within twice the time of `--fresh`", |mesh| {
            let [mended, fresh] = against_fresh(mesh, &self.file(&Shape::Grid.of(side).heap())?)?;
            Ok(ratio(mended.seconds, fresh.seconds, 2.0))
        });
        let side = self.side(30);
        self.row(&format!("grid {side}, with `size` {side}"), "no junction", |mesh| {
            let recipe = Shape::Grid.of(side).rules(|rules| rules.size = Some(side as u32));
            Ok(junctions(&mesh.repair(&self.file(&recipe)?, "")?, 0))
        });
        self.row(&format!("torus {side}"), "within 5 times the time of codex `--fresh --prune`", |mesh| {
            let codex = self.lab.shared()?.codex("world");
            let torus = mesh.timed(|| mesh.repair(&self.file(&Shape::Torus.of(side))?, ""))?;
            let codex = mesh.timed(|| mesh.repair(&codex, "--fresh --prune"))?;
            let (words, quick) = ratio(torus.seconds, codex.seconds, 5.0);
            Ok((format!("{} junctions; {words}", count(torus.junctions)), quick))
        });
        self.growth("`rip-and-connect` on loose", |mesh, side| {
            mesh.rip_and_connect(&self.file(&Shape::Loose.of(side))?)
        });
    }

    fn planted(&self) {
        let places = |full| self.lab.size(full, full / 50);
        let repair = |mesh: &Mesh, recipe: Planted| mesh.repair(&self.lab.world(&recipe.json())?, "");
        self.row(&format!("planted {}, boxed", count(places(5_000))), "walkable", |mesh| {
            Ok(junctions(&repair(mesh, Planted::new(places(5_000)).boxed())?, usize::MAX))
        });
        self.row(
            &format!("planted {}", count(places(5_000))),
            "junctions at most 1% of the places",
            |mesh| Ok(junctions(&repair(mesh, Planted::new(places(5_000)))?, places(5_000) / 100)),
        );
        let (small, large) = (places(2_000), places(20_000));
        let target = format!("likewise, in 13 times the time of {}", count(small));
        self.row(&format!("planted {}", count(large)), &target, |mesh| {
            let [outcome, small] =
                [large, small].map(|places| mesh.timed(|| repair(mesh, Planted::new(places))));
            let outcome = outcome?;
            let (words, quick) = ratio(outcome.seconds, small?.seconds, 13.0);
            Ok((
                format!("{} junctions; {words}", count(outcome.junctions)),
                quick && outcome.junctions <= large / 100,
            ))
        });
    }

    fn real_worlds(&self) {
        for (name, file, most) in [("codex", "world", 90), ("pinned codex", "world-pinned", 880)] {
            let target = format!("at most {most} junctions, in no more time than the release");
            self.raced_row((&format!("{name}, `--fresh --prune`"), &target), |mesh| {
                let outcome =
                    mesh.timed(|| mesh.repair(&self.lab.shared()?.codex(file), "--fresh --prune"))?;
                Ok((junctions(&outcome, most), Some(outcome.seconds)))
            });
        }
        self.row("the ordinary tbaMUD zones", "at most 630 junctions; bound at least 400; 30 proved", |mesh| {
            let all = self.maps(mesh, &[ZoneKind::Ordinary], "")?;
            let (total, bound) = (sum(&all, |zone| zone.junctions), sum(&all, |zone| zone.lower_bound));
            let needy = sum(&all, |zone| (zone.junctions > 0).into());
            let proved = sum(&all, |zone| (zone.junctions > 0 && zone.junctions == zone.lower_bound).into());
            let words = format!(
                "{total} junctions in {} zones; bound {bound}; {proved} of the {needy} that have junctions proved optimal",
                all.len()
            );
            Ok((words, total <= 630 && bound >= 400 && proved >= 30))
        });
    }

    fn declared(&self) {
        let declared =
            |shape: Shape, side| self.file(&shape.of(side).rules(|rules| rules.exits = ExitRule::Declared));
        self.row("declared: all the maps", "at most 1,900 bends and 750 crossings", |mesh| {
            let all =
                self.maps(mesh, &[ZoneKind::Ordinary, ZoneKind::Hard, ZoneKind::Other], "--exits declared")?;
            let (bends, crossings) = (sum(&all, |map| map.bends), sum(&all, |map| map.crossings));
            let words =
                format!("{} bends and {} crossings in {} maps", count(bends), count(crossings), all.len());
            Ok((words, bends <= 1900 && crossings <= 750))
        });
        self.row(&format!("declared: torus {}", self.side(50)), "at most 440 bends", |mesh| {
            let Outcome { bends, seconds, .. } = mesh.repair(&declared(Shape::Torus, self.side(50))?, "")?;
            Ok((format!("{} bends in {}", count(bends), time(seconds)), bends <= 440))
        });
        self.growth("declared: funnel", |mesh, side| mesh.repair(&declared(Shape::Funnel, side)?, ""));
    }

    /// How the time grows with ten times the rooms.
    fn growth(&self, work: &str, run: impl Fn(&Mesh, usize) -> Result<Outcome>) {
        let (small, large) = (self.side(32), self.side(100));
        self.row(&format!("{work}, from {small} to {large} a side"), "at most 15 times the time", |mesh| {
            let seconds = |side| mesh.timed(|| run(mesh, side)).map(|outcome| outcome.seconds);
            Ok(ratio(seconds(large)?, seconds(small)?, 15.0))
        });
    }

    fn maps(&self, mesh: &Mesh, kinds: &[ZoneKind], flags: &str) -> Result<Vec<Outcome>> {
        let zones = kinds.iter().map(|kind| self.lab.zones(*kind)).collect::<Result<Vec<_>>>()?.concat();
        let repair = |path| mesh.repair(path, flags);
        zones
            .iter()
            .map(|zone| repair(&zone.path).map_err(|error| format!("{}: {error}", zone.name).into()))
            .collect()
    }
}

fn against_fresh(mesh: &Mesh, world: &Path) -> Result<[Outcome; 2]> {
    Ok([mesh.timed(|| mesh.repair(world, ""))?, mesh.timed(|| mesh.repair(world, "--fresh"))?])
}

fn sum(outcomes: &[Outcome], figure: impl Fn(&Outcome) -> usize) -> usize {
    outcomes.iter().map(figure).sum()
}

fn junctions(outcome: &Outcome, most: usize) -> Figures {
    (
        format!("{} junctions in {}", count(outcome.junctions), time(outcome.seconds)),
        outcome.junctions <= most,
    )
}

fn ratio(seconds: f64, other: f64, most: f64) -> Figures {
    (
        format!("{:.1} times: {} against {}", seconds / other, time(seconds), time(other)),
        seconds <= most * other,
    )
}
