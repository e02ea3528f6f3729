//! The examples at the end of each command's help.

use clap::Command;

const NO_COMMAND: &str =
    "With no command it shows the menu of games and demos. If there is no display, it saves a
picture of the swarm demo. Each command's --help has more examples.";

/// The first of each command's is also shown in the program's own help.
const EXAMPLES: &[&str] = &[
    "linefill play horde",
    "linefill play shaft --bot --no-render --record fall.rec",
    "linefill play race --level spires --bots 7",
    "linefill play race --connect 192.168.1.20 --password swordfish",
    "linefill run swarm --model hero.glb --images sprites/",
    "linefill run swarm --no-render --html swarm.html",
    "linefill run quads --no-render --ticks 120 --report quads.json",
    "linefill run builtin:/levels/shallows.json --record swim.rec",
    "linefill serve race --bind 0.0.0.0 --password swordfish",
    "linefill serve crystals --players 4 --matches 3 --record evening.rec",
    "linefill edit course.json --game race",
    "linefill edit hotel",
    "linefill replay swim.rec",
    "linefill replay swim.rec --bench-tick 100",
    "linefill replay swim.rec --trace 120..179",
    "linefill lab ladder stride --out lab",
    "linefill lab --list",
    "linefill view hero.glb --clip walk",
    "linefill view island.tmx --headless --ticks 1 --screenshot island.png",
    "linefill inspect hero.glb",
    "linefill inspect course.json --json",
    "linefill export hero.glb stride.obj --clip walk --time 0.4",
    "linefill export island.tmx island.png --tiles-only",
    "linefill export builtin:/levels/room.json room.json",
    "linefill path castle.glb --from 0,0,0 --to 12,3,-8 --picture way.png",
    "linefill path maze.map --queries maze.map.scen",
    "linefill completions bash > ~/.local/share/bash-completion/completions/linefill",
    "linefill completions fish > ~/.config/fish/completions/linefill.fish",
];

fn examples_of(command: &Command) -> impl Iterator<Item = &'static str> {
    let name = command.get_name();
    EXAMPLES.iter().copied().filter(move |line| line.split(' ').nth(1) == Some(name))
}

fn listed(examples: impl Iterator<Item = &'static str>) -> String {
    examples.fold("Examples:".into(), |list, line| list + "\n  " + line)
}

pub fn with_examples(program: Command) -> Command {
    let firsts = listed(program.get_subcommands().filter_map(|it| examples_of(it).next()));
    program.after_help(format!("{NO_COMMAND}\n\n{firsts}")).mut_subcommands(|command| {
        let examples = listed(examples_of(&command));
        command.after_help(examples)
    })
}

#[cfg(all(test, feature = "client"))]
#[test]
fn every_command_has_examples_and_each_is_right_usage() {
    let program = crate::Arguments::program();
    for command in program.get_subcommands() {
        assert!(examples_of(command).count() >= 2, "{}", command.get_name());
    }
    for example in EXAMPLES {
        let words = example.split(' ').take_while(|&word| word != ">");
        if let Err(error) = program.clone().try_get_matches_from(words) {
            panic!("{example}: {error}");
        }
    }
}
