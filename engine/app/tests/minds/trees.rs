use linefill::Tier;
use linefill::sim::leaves::{Chance, Print, Wait};
use linefill::sim::{Agent, Branch, Leaf, Operand, Status};

use super::*;

#[derive(Reflect)]
struct Count {
    key: linefill::sim::Symbol,
    #[reflect(default = 1.0.into())]
    by: Operand<f32>,
}

impl Leaf for Count {
    fn tick(&self, agent: &mut Agent<'_>) -> Status {
        let (Some(by), before) = (agent.value(self.by), agent.board().get(self.key).unwrap_or(0.0))
        else {
            return Status::Failure;
        };
        agent.board().set(self.key, before + by).into()
    }
}

fn counting(root: &str) -> Stage {
    let mut stage = Stage::new();
    stage.app.assets().vocabulary().add_leaf::<Count>();
    stage.tree(root).level(r#"{"name": "a", BRAIN}"#)
}

#[test]
fn each_branch_of_a_file_runs_a_user_s_leaf_as_often_as_it_should() {
    let cases = [
        (r#"{"Count": {"key": "n", "by": 2}}"#, 240.0),
        (r#"{"Sequence": [{"Count": "n"}, {"Wait": 0.5}]}"#, 4.0),
        (r#"{"Guard": [{"Count": "n"}, {"Wait": 0.5}]}"#, 120.0),
        (r#"{"Selector": [{"Failer": [{"Count": "n"}]}, {"Wait": 0.5}]}"#, 120.0),
        (r#"{"Choice": [{"Inverter": [{"Count": "n"}]}, {"Wait": 0.5}]}"#, 4.0),
        (r#"{"DoOnce": [{"Count": "n"}]}"#, 1.0),
        (r#"{"DoOnce": [{"Repeat": {"times": 7, "do": [{"Count": "n"}]}}]}"#, 7.0),
        (r#"{"Cooldown": {"seconds": 0.25, "do": [{"Count": "n"}]}}"#, 8.0),
        (r#"{"Parallel": [{"Count": "n"}, {"Wait": 1}]}"#, 2.0),
        (r#"{"Parallel": {"need": 1, "do": [{"Wait": 1}, {"Count": "n"}]}}"#, 120.0),
        (r#"{"Sequence": [{"Succeeder": [{"Has": "none"}]}, {"Count": "n"}]}"#, 120.0),
    ];
    for (root, count) in cases {
        assert_eq!(counting(root).run(120).value("a", "n"), Some(count), "{root}");
    }
}

#[test]
fn a_chain_of_calls_and_a_file_with_subtrees_make_the_same_tree() {
    let nap = BehaviourTree::build()
        .branch(Branch::Sequence)
        .leaf(Wait::new(0.1))
        .leaf(Print::new("up"))
        .end();
    let nap = nap.finish().unwrap();
    #[rustfmt::skip]
    let built = BehaviourTree::build()
        .branch(Branch::Selector).named("day")
            .branch(Branch::Sequence)
                .leaf(Chance::new(0.1))
                .subtree(&nap).named("nap")
            .end()
            .subtree(&nap).named("nap")
        .end()
        .finish()
        .unwrap();
    let stage = Stage::new();
    stage.write(
        "other.json",
        r#"{"format": 1, "root": {"Subtree": "nap"},
        "subtrees": {"nap": {"Sequence": [{"Wait": {"seconds": 0.1}}, {"Print": "up"}]}}}"#,
    );
    let mut stage = stage.tree(r#"{"name": "day", "Selector": [
        {"Sequence": [{"Chance": 0.1}, {"Subtree": "other.json#nap"}]}, {"Subtree": "other.json"}]}"#);
    let read = stage.app.assets().tree(stage.folder.path().join("tree.json")).unwrap();
    assert_eq!(built.to_string(), read.to_string());
    let hashes = [built, read].map(|tree| {
        let mut stage = Stage::new();
        stage.app.world().spawn(Brain::new(&tree));
        stage.run(50).app.world().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_chain_of_calls_that_is_no_tree_says_why() {
    let (start, wait) = (|| BehaviourTree::build().branch(Branch::Guard), || Wait::new(1.0));
    let errors = [
        start().leaf(wait()),
        start().end(),
        start().leaf(wait()).end().end(),
        start().leaf(wait()).end().leaf(wait()),
    ];
    assert_eq!(
        errors.map(|it| it.finish().unwrap_err().to_string()),
        [
            r#"node 0: "Guard" has no end"#,
            r#"node 1: "Guard" needs a child"#,
            "node 2: there is no branch to end",
            "node 2: a tree has one root, so put both in a branch",
        ]
    );
}

#[test]
fn a_trace_shows_what_ran_and_is_said_when_it_changes() {
    let root = r#"{"Selector": [{"Has": "alarm"}, {"name": "nap", "Sequence": [{"Wait": 0.05}, {"Print": "$self"}]}]}"#;
    let mut stage = Stage::new()
        .tree(root)
        .level(r#"{"name": "a", "Brain": {"tree": "tree.json", "traced": true}}"#);
    let entity = stage.named("a");
    assert_eq!(stage.said(4), [
        "0 Selector: Running|  Has: Failure|  nap: Running|    Wait: Running".to_owned(),
        format!("3 self is entity {entity}"),
        "3 Selector: Success|  Has: Failure|  nap: Success|    Wait: Success|    Print: Success".into(),
    ]);
    let trace = stage.app.world().get::<Brain>(entity).unwrap().trace();
    assert_eq!((trace.status_of("nap"), trace.iter().count()), (Some(Status::Success), 5));
}

#[test]
fn a_print_is_not_repeated_in_every_tick_and_its_text_stays_text() {
    let mut stage = counting(r#"{"Print": "a\u001b[2J\nb"}"#);
    let said = stage.watch::<Remark>(5);
    assert_eq!(
        Vec::from_iter(said.iter().map(|it| it.1.to_string())),
        [r#"in tick 0, entity "a": a\u{1b}[2J\nb"#]
    );
}

#[test]
fn a_crowd_thinks_alike_on_any_threads_and_tier_and_after_a_save() {
    const ROAM: &str = r#"{"Sequence": [{"Wander": "spot"}, {"Move": {"to": "$spot", "speed": 9}},
        {"Selector": [{"FindVisible": {"tag": "one", "into": "friend"}}, {"Wait": 0.1}]}]}"#;
    let crowd = |threads, tier| {
        let one = |at| {
            format!(r#"{{BRAIN, "tags": ["one"], "Position3": [{}, 0, {}]}}"#, at % 20, at / 20)
        };
        let stage = Stage::with(|options| (options.threads, options.simd) = (Some(threads), tier));
        stage.tree(ROAM).level(&Vec::from_iter((0..200).map(one)).join(","))
    };
    let mut first = crowd(1, Tier::best());
    let save = first.run(30).folder.path().join("save.json");
    first.app.save(&save).unwrap();
    let hash = first.run(30).app.world().hash();
    assert!(
        first
            .app
            .world()
            .query::<&Blackboard>()
            .iter()
            .any(|it| it.get::<Entity>("friend").is_some())
    );
    for (threads, tier) in (2..).zip(Tier::available()) {
        assert_eq!(crowd(threads, tier).run(60).app.world().hash(), hash);
    }
    let mut resumed = Stage::new();
    drop(first.app);
    resumed.app.resume(&save).unwrap();
    assert_eq!(resumed.run(30).app.world().hash(), hash);
}
