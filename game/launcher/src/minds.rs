//! Checks and describes a tree or a script.

use std::fmt::Write;
use std::path::Path;

use linefill::Options;
use serde_json::json;

use crate::Outcome;
use crate::own_files::sandbox;

pub fn inspect_tree(file: &Path, as_json: bool) -> Outcome {
    let tree = sandbox(Options::default())?.assets().tree(file)?;
    if as_json {
        let nodes = tree.nodes().map(|(depth, name)| json!({ "depth": depth, "name": name }));
        let facts = json!({ "kind": "tree", "nodes": Vec::from_iter(nodes) });
        return Ok(serde_json::to_string_pretty(&facts)? + "\n");
    }
    Ok(format!("behaviour tree of {} nodes\n{tree}", tree.nodes().len()))
}

pub fn inspect_script(file: &Path, as_json: bool) -> Outcome {
    let graph = sandbox(Options::default())?.assets().script(file)?;
    if as_json {
        let nodes = graph.nodes().map(|(name, kind)| json!({ "name": name, "node": kind }));
        let facts = json!({ "kind": "script", "nodes": Vec::from_iter(nodes) });
        return Ok(serde_json::to_string_pretty(&facts)? + "\n");
    }
    let mut text = format!("script of {} nodes\n", graph.nodes().len());
    for (name, kind) in graph.nodes() {
        writeln!(text, "  {:<20} {kind}", format!("{name:?}"))?;
    }
    Ok(text)
}
