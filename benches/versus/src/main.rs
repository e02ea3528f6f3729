//! Times Linefill beside its peers, and prints the ratios.

mod contest;
mod ecs;
mod frame;
mod paths;
mod physics;
mod pose;
mod skin;
mod sprites;
mod sweep;
mod trees;

use std::path::PathBuf;

use clap::Parser;

use contest::Contest;

type Case = (&'static str, fn(&mut Contest));

const CASES: [Case; 45] = [
    ("ecs/spawn_batch", ecs::spawn::batch),
    ("ecs/spawn_each", ecs::spawn::each),
    ("ecs/iterate_10k", ecs::iterate::small),
    ("ecs/iterate_1m", ecs::iterate::large),
    ("ecs/iterate_for", ecs::iterate::for_loop),
    ("ecs/iterate_fragmented", ecs::iterate::fragmented),
    ("ecs/lanes_cached", ecs::lanes::cached),
    ("ecs/lanes_memory", ecs::lanes::memory),
    ("ecs/add_remove", ecs::add_remove::each),
    ("ecs/add_remove_batch", ecs::add_remove::batch),
    ("ecs/add_remove_table", ecs::add_remove::table),
    ("ecs/get_random", ecs::get::random),
    ("ecs/get_batch", ecs::get::batch),
    ("ecs/despawn", ecs::despawn::each),
    ("ecs/despawn_batch", ecs::despawn::batch),
    ("ecs/changed", ecs::changed::scattered),
    ("ecs/schedule", ecs::threads::schedule),
    ("ecs/two_threads", ecs::threads::heavy),
    ("ecs/snapshot", ecs::snapshot::there_and_back),
    ("sweep/uniform_10k", sweep::uniform_10k),
    ("sweep/uniform_100k", sweep::uniform_100k),
    ("sweep/uniform_1m", sweep::uniform_1m),
    ("sweep/classic", sweep::classic),
    ("sweep/corridor_200", sweep::corridor_200),
    ("sweep/corridor_100k", sweep::corridor_100k),
    ("sweep/ground_100k", sweep::ground),
    ("sweep/flat_100k", sweep::flat),
    ("sweep/strays_100k", sweep::strays),
    ("sweep/resting_100k", sweep::resting),
    ("sweep/two_threads", sweep::two_threads),
    ("physics2d/pyramid", physics::pyramid),
    ("physics2d/mixed", physics::mixed_2d),
    ("physics3d/pile", physics::pile),
    ("physics3d/mixed", physics::mixed_3d),
    ("physics3d/rays", physics::rays),
    ("path/grid", paths::grid),
    ("ai/trees", trees::tick),
    ("anim/skin", skin::character),
    ("anim/skin_smooth", skin::smooth),
    ("anim/pose", pose::blend),
    ("sprites/write_5m", sprites::write),
    ("sprites/write_limit", sprites::limit),
    ("sprites/sorted_1m", sprites::sorted),
    ("sprites/batched", sprites::batched),
    ("frame/swarm", frame::swarm),
];

/// Times Linefill beside its peers, on one thread unless a case says otherwise
#[derive(Parser)]
struct Arguments {
    /// Run only the cases whose names start with this
    #[arg(long, default_value = "")]
    cases: String,
    /// Save the times as JSON
    #[arg(long)]
    json: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Arguments::parse();
    linefill_benches::use_one_thread();
    let mut results = Vec::new();
    for (name, case) in CASES.iter().filter(|(name, _)| name.starts_with(&arguments.cases)) {
        let mut contest = Contest::default();
        case(&mut contest);
        results.push(contest.finish(name));
    }
    if results.is_empty() {
        return Err(
            format!("no such case; choose from {}", CASES.map(|case| case.0).join(", ")).into()
        );
    }
    if let Some(path) = arguments.json {
        linefill::import::save(&path, |file| Ok(serde_json::to_writer_pretty(file, &results)?))?;
    }
    Ok(())
}
