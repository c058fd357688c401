//! Measures the `mesh` binary that lies beside this one, and prints Markdown tables. `scripts/bench` runs it.

mod counts;
mod lab;
mod mesh;
mod quality;
mod scale;
mod solver;
mod speed;
mod table;

use clap::Parser;

use crate::{lab::Lab, table::Targets};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Prints the benchmark tables as Markdown
#[derive(Parser)]
#[command(name = "scripts/bench")]
struct Args {
    /// Which part to measure [default: all]
    part: Option<Part>,
    /// Use small worlds, one seed and a sample of the zones. This tries the benchmark and proves no target
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Junctions, moves and crossings
    Quality,
    /// Time against the peers, and on two threads
    Speed,
    /// Time and memory as worlds grow
    Scale,
    /// Hard shapes and real worlds, beside the release that `MESH_RELEASED` names
    Solver,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let wanted = |part| args.part.is_none_or(|only| only == part);
    let lab = Lab::new(args.quick)?;
    println!("{}\n", lab.conditions());
    if wanted(Part::Quality) {
        quality::print(&lab);
    }
    if wanted(Part::Solver) {
        solver::print(&lab);
    }
    if args.part == Some(Part::Solver) {
        return Ok(());
    }
    let targets = Targets::start(args.quick);
    let parts = [
        (Part::Quality, counts::print as fn(&Lab, &Targets)),
        (Part::Speed, speed::print),
        (Part::Scale, scale::print),
    ];
    parts.into_iter().filter(|(part, _)| wanted(*part)).for_each(|(_, print)| print(&lab, &targets));
    Ok(())
}
