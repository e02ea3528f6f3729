//! States, transitions and events, against what a file says.

use linefill_base::Random;
use linefill_ecs::Reflect;
use linefill_ecs::reflect::Value;
use linefill_sim::*;

const STEP: f32 = 1.0 / 60.0;
const FILE: &str = r#"{"format": 1, "model": "hero.glb", "start": "idle",
  "layers": [{"name": "upper", "weight": 0.5, "mask": {"spine": 1, "arm": 0.25}}],
  "states": {
    "idle": {}, "run": {}, "strafe": {}, "walk": {},
    "mid": {"speed": 0, "start": 0.25},
    "die": {"looping": false},
    "hit": {"looping": false, "next": "idle"},
    "wave": {"layer": "upper", "looping": false, "next": "none"}
  },
  "transitions": [
    {"seconds": 0.1},
    {"from": "die", "seconds": 0},
    {"from": "*", "to": "strafe", "seconds": 0.15, "through": "mid"},
    {"from": ["walk", "run"], "to": ["walk", "run"], "seconds": 0.5, "in_step": true}
  ],
  "events": {
    "run": [{"time": 0.75, "name": "left"}, {"time": 0.375, "name": "right"}],
    "walk": [{"time": 0, "name": "left"}, {"time": 0.5, "name": "right"}],
    "die": [{"time": 0, "name": "cry"}, {"time": 1, "name": "kneel"}, {"time": 2, "name": "thud"}]
  }}"#;
const CLIPS: [(&str, f32); 8] = [
    ("idle", 4.0),
    ("run", 0.75),
    ("strafe", 0.75),
    ("walk", 1.0),
    ("mid", 0.5),
    ("die", 2.0),
    ("hit", 0.25),
    ("wave", 0.5),
];

fn read(text: &str) -> Result<Animations, String> {
    let joints = vec![
        ("hips", None),
        ("spine", Some(0)),
        ("leg", Some(0)),
        ("arm", Some(1)),
        ("head", Some(1)),
        ("hand", Some(3)),
    ];
    let rig = linefill_sim::internal::Rig { clips: CLIPS.into(), joints };
    Animations::read(&serde_json::from_str(text).unwrap(), "test", &rig)
        .map_err(|error| error.to_string())
}

fn animator(state: &str) -> StateAnimator {
    let mut animator = StateAnimator::new(&read(FILE).unwrap());
    assert!(animator.cut_to(state));
    animator
}

/// Runs some steps, and returns the events.
fn run(animator: &mut StateAnimator, steps: usize, seconds: f32) -> Vec<String> {
    let mut events = Vec::new();
    (0..steps).for_each(|_| animator.advance(seconds, |_, name| events.push(name.to_string())));
    events
}

fn weight(animator: &StateAnimator, layer: usize, clip: &str) -> f32 {
    let clips = animator.clips(layer, 1.0).filter(|it| CLIPS[it.clip as usize].0 == clip);
    clips.map(|it| it.weight).sum()
}

#[test]
fn a_cross_fade_is_even_and_takes_its_time_at_any_speed() {
    for speed in [1.0, 0.0, -3.0] {
        let mut animator = animator("idle");
        animator.speed = speed;
        for tick in 1..=6 {
            animator.play("run");
            run(&mut animator, 1, STEP);
            assert!((weight(&animator, 0, "run") - tick as f32 / 6.0).abs() < 1e-5);
        }
        assert_eq!(weight(&animator, 0, "idle"), 0.0);
        assert!((animator.time() - (0.1 * speed).rem_euclid(0.75)).abs() < 1e-5);
    }
}

#[test]
fn a_transition_reaches_its_mid_pose_half_way() {
    let mut animator = animator("run");
    animator.play("strafe");
    for step in 1..=10 {
        run(&mut animator, 1, 0.015);
        let along = step as f32 / 5.0;
        let expected = [1.0 - along, 1.0 - (along - 1.0).abs(), along - 1.0].map(|it| it.max(0.0));
        for (clip, expected) in ["run", "mid", "strafe"].into_iter().zip(expected) {
            assert!((weight(&animator, 0, clip) - expected).abs() < 1e-4, "{clip} in step {step}");
        }
        assert!(animator.clips(0, 1.0).all(|it| it.clip != 4 || it.time == 0.25));
    }
}

#[test]
fn the_most_particular_rule_wins() {
    let ticks = |from, to| {
        let mut animator = animator(from);
        animator.play(to);
        (0..99)
            .take_while(|_| {
                weight(&animator, 0, to) < 0.9999 && {
                    run(&mut animator, 1, STEP);
                    true
                }
            })
            .count()
    };
    let pairs = [("idle", "run"), ("die", "run"), ("die", "strafe"), ("walk", "run")];
    assert_eq!(pairs.map(|(from, to)| ticks(from, to)), [6, 0, 9, 30]);
}

#[test]
fn no_interruption_makes_a_jump_and_the_last_state_is_reached() {
    let names = ["idle", "run", "strafe", "walk", "hit", "mid", "none"];
    let mut most_mixed = 0;
    for seed in 0..40 {
        let (mut random, mut animator) = (Random::new(seed), animator("idle"));
        for _ in 0..400 {
            let before: Vec<_> = animator.clips(0, 1.0).collect();
            for _ in 0..random.below(2 + seed as usize % 3) {
                let name = names[random.below(names.len())];
                assert!(if random.below(3) == 0 {
                    animator.restart(name)
                } else {
                    animator.play(name)
                });
            }
            let old = CLIPS.map(|(clip, _)| weight(&animator, 0, clip));
            run(&mut animator, 1, STEP);
            // A tick starts from just what the last one ended with.
            let after: Vec<_> = animator.clips(0, 0.0).collect();
            assert_eq!(before.len(), after.len());
            for (before, after) in before.iter().zip(after) {
                assert_eq!((before.clip, before.weight), (after.clip, after.weight));
                let gap = (before.time - after.time).abs();
                assert!(gap.min(CLIPS[after.clip as usize].1 - gap) < 1e-5);
            }
            // No weight changes faster than in the quickest fade, which is half of 0.15 s.
            for ((clip, _), old) in CLIPS.into_iter().zip(old) {
                assert!((weight(&animator, 0, clip) - old).abs() < STEP / 0.075 + 1e-4);
            }
            most_mixed = most_mixed.max(animator.clips(0, 1.0).count());
            let copy = StateAnimator::from_value(&animator.to_value(), &mut ());
            assert_eq!(copy.as_ref(), Ok(&animator));
        }
        animator.play("die");
        run(&mut animator, 4 + 6, STEP);
        assert!((weight(&animator, 0, "die") - 1.0).abs() < 1e-5);
    }
    assert_eq!(most_mixed, 4);
}

#[test]
fn a_loop_gives_each_event_once_for_each_crossing_whatever_the_steps() {
    for seed in 0..60 {
        let (mut random, mut animator) = (Random::new(seed), animator("walk"));
        // In 64ths of a second, which are exact. Events are every 32.
        let mut now = 0i32;
        for _ in 0..100 {
            let reach = [3, 40, 400][seed as usize % 3];
            let step = random.below(2 * reach + 1) as i32 - reach as i32;
            animator.speed = step as f32;
            let left = (0..step.abs()).map(|at| now + at * step.signum()).filter(|at| at % 32 == 0);
            let expected: Vec<_> =
                left.map(|at| if at % 64 == 0 { "left" } else { "right" }).collect();
            assert_eq!(run(&mut animator, 1, 1.0 / 64.0), expected);
            now += step;
        }
    }
    for speed in [1.0, -1.0] {
        let mut animator = animator("run");
        animator.speed = speed;
        // Steps that are not exact, for a hundred laps less a little.
        assert_eq!(run(&mut animator, 4490, STEP), ["left", "right"].repeat(100));
    }
}

#[test]
fn a_fade_between_gaits_neither_doubles_nor_drops_a_footstep() {
    let (mut animator, mut steps) = (animator("walk"), Vec::new());
    for round in 0..30 {
        steps.extend(run(&mut animator, 70 + round, STEP));
        animator.play(["run", "walk"][round % 2]);
    }
    assert!(
        steps.len() > 80 && steps.as_chunks::<2>().0.iter().all(|pair| *pair == ["left", "right"])
    );
}

#[test]
fn a_clip_that_plays_once_holds_its_end_either_way() {
    for (speed, end, events) in
        [(1.0, 2.0, ["cry", "kneel", "thud"]), (-1.0, 0.0, ["thud", "kneel", "cry"])]
    {
        for (steps, seconds) in [(200, STEP), (3, 50.0)] {
            let mut animator = animator("die");
            animator.speed = speed;
            assert!(animator.is_playing("die") && !animator.is_finished());
            assert_eq!(run(&mut animator, steps, seconds), events);
            assert!(animator.is_finished() && !animator.is_playing("die"));
            assert_eq!((animator.time(), weight(&animator, 0, "die")), (end, 1.0));
        }
    }
    let mut animator = animator("hit");
    run(&mut animator, 25, STEP);
    assert_eq!((animator.state(), weight(&animator, 0, "idle")), ("idle", 1.0));
}

#[test]
fn a_layer_fades_in_and_out_by_itself_over_its_joints() {
    let mut animator = animator("run");
    let mask = animator.animations().layers()[1].mask.clone();
    assert_eq!(mask.unwrap(), [0.0, 1.0, 0.0, 0.25, 1.0, 0.25]);
    animator.play("wave");
    let mut shown = Vec::new();
    for _ in 0..45 {
        run(&mut animator, 1, STEP);
        shown.push(weight(&animator, 1, "wave"));
        assert_eq!((animator.state(), weight(&animator, 0, "run")), ("run", 1.0));
    }
    assert!((shown[2] - 0.25).abs() < 1e-5 && shown[20] == 0.5 && shown[44] == 0.0);
    assert!(shown.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.5 / 6.0 + 1e-5));
}

#[test]
fn wild_speeds_and_unknown_names_do_no_harm() {
    let mut animator = animator("run");
    for speed in [f32::NAN, f32::INFINITY, -1e30, 1e-40] {
        animator.speed = speed;
        assert!(run(&mut animator, 1, STEP).len() <= 512);
        assert!(animator.clips(0, 0.5).all(|it| (0.0..=0.75).contains(&it.time)));
    }
    let before = animator.clone();
    assert!(!animator.play("fly") && !animator.play_number(99) && !animator.stop("lower"));
    assert_eq!(animator, before);
}

#[test]
fn a_tick_sends_events_and_a_snapshot_goes_on_to_the_same_bits() {
    let mut simulation = Simulation::new();
    let hero = simulation.world.spawn(animator("idle"));
    simulation.world.get_mut::<StateAnimator>(hero).unwrap().play("walk");
    simulation.tick(&[]);
    let events: Vec<_> = simulation
        .world
        .events::<AnimationEvent>()
        .map(|it| (it.entity, &*it.name, &*it.state))
        .collect();
    assert_eq!(events, [(hero, "left", "walk")]);
    let snapshot = simulation.world.snapshot();
    let [first, second] = [(); 2].map(|()| {
        simulation.world.restore(&snapshot);
        [(); 40].map(|()| {
            simulation.tick(&[]);
            simulation.world.hash()
        })
    });
    assert_eq!(first, second);
}

#[test]
fn a_mistake_in_a_file_is_named_with_its_place_and_the_choices() {
    let cases = [
        (
            r#""run": {}"#,
            r#""run": {"clip": "rum"}"#,
            r#"states.run.clip: unknown clip "rum"; the nearest is "run", of "idle", "run", "#,
        ),
        (
            r#""run": {}"#,
            r#""run": {"clip": 8}"#,
            "states.run.clip: expected a clip's name, or a number below 8",
        ),
        (r#""run": {}"#, r#""run": {"loop": true}"#, r#"states.run: unknown field "loop""#),
        (r#""run": {}"#, r#""run": {"next": "idle"}"#, "states.run.next: a loop never ends"),
        (r#""run": {}"#, r#""none": {}"#, "states.none: that name has a meaning"),
        (
            r#""arm": 0.25"#,
            r#""arn": 1"#,
            r#"layers[0].mask: unknown joint "arn"; the nearest is "arm", of "hips""#,
        ),
        (r#""arm": 0.25"#, r#""arm": 2"#, "layers[0].mask.arm: expected a number from 0 to 1"),
        (r#""layer": "upper""#, r#""layer": "top""#, r#"states.wave.layer: unknown layer "top""#),
        (
            r#""next": "none""#,
            r#""next": "idle""#,
            r#"states.wave.next: expected a state of the layer "upper""#,
        ),
        (
            r#""through": "mid""#,
            r#""through": "wave""#,
            r#"transitions[2].through: expected a state of the layer "base""#,
        ),
        (
            r#""to": ["walk", "run"]"#,
            r#""to": ["walk", "fly"]"#,
            r#"transitions[3].to[1]: unknown state "fly""#,
        ),
        (
            r#""seconds": 0}"#,
            r#""seconds": -1}"#,
            "transitions[1].seconds: expected a number from 0",
        ),
        (r#""time": 2,"#, r#""time": 2.1,"#, "events.die[2].time: expected a number from 0 to 2,"),
        (
            r#""format": 1"#,
            r#""format": 2"#,
            "format: format 2 is newer than this program, which reads up to format 1",
        ),
    ];
    for (right, wrong, expected) in cases {
        let error = read(&FILE.replace(right, wrong)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    let reordered =
        FILE.replace(r#""idle": {}, "run": {}"#, r#""run": {}, "idle": {"speed": 1.0}"#);
    assert_eq!(read(&reordered), read(FILE));
    assert_ne!(read(&FILE.replace("0.15", "0.16")), read(FILE));
}

#[test]
fn stored_layers_that_break_the_bounds_are_refused() {
    let mut animator = animator("idle");
    animator.play("strafe");
    run(&mut animator, 2, STEP);
    let Value::Map(fields) = animator.to_value() else { panic!("it is a struct") };
    let layers = serde_json::to_string(&fields[3].1).unwrap();
    for (right, wrong) in
        [(r#""goal":2"#, r#""goal":5"#), (r#""through":[1"#, r#""through":[9"#), ("idle", "wave")]
    {
        let mut fields = fields.clone();
        fields[3].1 = serde_json::from_str(&layers.replace(right, wrong)).unwrap();
        let error = StateAnimator::from_value(&Value::Map(fields), &mut ()).unwrap_err();
        assert!(error.to_string().starts_with("layers[0]"), "{error}");
    }
}

#[test]
fn a_layer_has_its_own_speed_and_weight() {
    let mut animator = animator("walk");
    assert!(animator.cut_to("wave") && !animator.set_layer_speed("lower", 2.0));
    assert!(animator.set_layer_speed("upper", 0.5) && animator.set_layer_weight("upper", 0.25));
    run(&mut animator, 12, STEP);
    let [base, upper] = [0, 1].map(|layer| animator.clips(layer, 1.0).last().unwrap());
    assert!((base.time - 0.2).abs() < 1e-5 && (upper.time - 0.1).abs() < 1e-5);
    assert_eq!([base.weight, upper.weight], [1.0, 0.25]);
}
