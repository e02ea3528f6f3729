//! The guest, the robbers and their rounds, the objectives, and what lies about to be picked up.

use serde_json::json;

use super::catalogue::Stuff;
use super::level::{Level, solid};
use super::plan::UPSTAIRS;

const RADIUS: f32 = 0.35;
const HALF_LENGTH: f32 = 0.54;
/// The height of a character's position, which keeps a centimetre of air under it.
const MIDDLE: f32 = RADIUS + HALF_LENGTH + 0.01;

pub fn assemble(level: &mut Level) {
    prefabs(level);
    let (at, gait) = (level.enter("vestibule").standing([0.4, 13.6], MIDDLE), gait(4.6));
    level.add(json!({ "name": "guest", "tags": ["player"], "Position3": at, "Character3": gait, "Guest": { "yaw": std::f32::consts::PI } }));
    objectives(level);
    robbers(level);
    pickups(level);

    let mut before_the_door = solid([-1.5, 0.0, -1.3], [1.5, 2.0, 1.3], Stuff::Wood);
    before_the_door["trigger"] = json!(true);
    level.add(json!({ "name": "trapped_guest", "Position3": [7.5, UPSTAIRS, -11.5], "Colliders3": [before_the_door] }));
    level.latest()["Script"] = json!({ "graph": "../scripts/trapped_guest.json" });
}

fn gait(speed: f32) -> serde_json::Value {
    json!({ "gait": { "radius": RADIUS, "half_length": HALF_LENGTH, "speed": speed, "layer": "people" } })
}

fn prefabs(level: &mut Level) {
    for kind in ["Gunman", "Bruiser", "Prowler", "Boss"] {
        let name = kind.to_lowercase();
        *level.prefab(&name) = json!({
            "ModelInstance": { "model": format!("../models/hotel/{name}.glb"), "pivot": [0, MIDDLE, 0] },
            "StateAnimator": { "animations": "../models/hotel/robber.json" },
            "Character3": gait(4.4),
            "Robber": { "kind": kind, "arrives": 0 },
            "Sight": { "range": 19, "near": 1.4 },
        });
    }
    for kind in ["Bandages", "Bullets", "Shells", "Shotgun"] {
        level.prefab(&kind.to_lowercase())["Pickup"] = json!(kind);
    }
}

fn objectives(level: &mut Level) {
    let steps = [
        ("vestibule", "pistol", [-2.2, 9.8], "Take the porter's pistol"),
        ("kitchen", "key", [-21.9, -14.0], "Find the master key in the kitchen"),
        (
            "study",
            "combination",
            [14.7, -7.95],
            "Get the combination from the manager's suite upstairs",
        ),
        (
            "strongroom",
            "jewels",
            [16.5, -18.9],
            "Save the jewels in the strongroom, beyond the bar",
        ),
    ];
    for (step, (room, model, at, text)) in steps.into_iter().enumerate() {
        let item = level.enter(room).put(model, at, 0.0).latest();
        item["name"] = json!(model);
        item["Objective"] =
            json!({ "step": step, "text": text, "guard": (model == "jewels").then_some("boss") });
    }
    let objective = json!({ "step": 4, "text": "Get out by the front door", "guard": null });
    level.add(json!({ "name": "way_out", "Position3": [0.0, 1.0, 14.2], "Objective": objective }));
}

/// A robber who stands at his post.
fn post(level: &mut Level, prefab: &str, arrives: u8, at: [f32; 2], facing: f32) {
    level.instance(prefab, level.standing(at, MIDDLE), facing)["Robber"] =
        json!({ "arrives": arrives });
}

/// Whether the last waypoint leads back to the first.
#[derive(PartialEq)]
enum Way {
    Loop,
    Chain,
}

/// A robber who starts on the first of some waypoints, each with the seconds that he waits there.
fn patrol(
    level: &mut Level,
    prefab: &str,
    arrives: u8,
    name: &str,
    way: Way,
    stops: &[([f32; 2], f32)],
) {
    let stop_name = |index: usize| format!("{name}_{}", index % stops.len() + 1);
    post(level, prefab, arrives, stops[0].0, 180.0);
    level.latest()["Blackboard"] = json!({ "waypoint": { "entity": stop_name(0) } });
    for (index, &(at, wait)) in stops.iter().enumerate() {
        let next = (way == Way::Loop || index + 1 < stops.len()).then(|| stop_name(index + 1));
        let at = level.standing(at, 0.0);
        level.add(json!({ "name": stop_name(index), "Position3": at, "Waypoint": { "next": next, "wait": wait } }));
    }
}

#[rustfmt::skip]
fn robbers(level: &mut Level) {
    use Way::{Chain, Loop};

    // On the way to the kitchen.
    level.enter("lobby");
    post(level, "gunman", 0, [-4.6, -6.6], 180.0);
    patrol(level, "gunman", 0, "lobby", Loop, &[([7.4, -4.6], 3.0), ([4.6, -8.6], 2.0), ([4.4, -5.4], 0.0), ([4.6, -0.6], 2.0), ([7.6, -0.8], 0.0)]);
    patrol(level, "bruiser", 0, "stairfoot", Loop, &[([-4.2, -3.6], 4.0), ([-7.6, -3.6], 2.0), ([-7.4, -0.6], 0.0), ([-4.4, -0.6], 2.0)]);
    level.enter("dining_room");
    post(level, "gunman", 0, [-17.5, -0.6], 180.0);
    patrol(level, "prowler", 0, "dining", Loop, &[([-21.6, 3.6], 3.0), ([-14.6, 3.8], 2.0), ([-14.6, 0.2], 0.0), ([-21.4, -0.4], 1.0)]);
    patrol(level, "bruiser", 0, "passage", Loop, &[([-11.0, -3.8], 3.0), ([-20.6, -3.8], 3.0)]);
    level.enter("kitchen");
    post(level, "gunman", 0, [-20.8, -13.0], 200.0);
    patrol(level, "gunman", 0, "kitchen", Loop, &[([-15.6, -10.1], 2.0), ([-20.8, -10.6], 2.0), ([-20.6, -7.2], 0.0), ([-15.6, -7.2], 1.0)]);
    post(level, "prowler", 0, [-11.0, -12.6], 90.0);

    // Upstairs, once the guest has the key.
    level.enter("west_corridor");
    post(level, "gunman", 2, [-12.4, -16.0], 180.0);
    patrol(level, "bruiser", 2, "west", Loop, &[([-5.4, -11.8], 2.0), ([-13.0, -11.6], 3.0)]);
    post(level, "gunman", 2, [1.6, -16.6], 300.0);
    patrol(level, "prowler", 2, "landing", Loop, &[([2.6, -12.0], 2.0), ([-2.6, -12.0], 0.0), ([-2.6, -14.8], 0.0), ([-7.0, -14.8], 3.0), ([-2.6, -14.0], 0.0)]);
    patrol(level, "gunman", 2, "east", Loop, &[([20.6, -11.5], 3.0), ([10.6, -11.7], 2.0)]);
    post(level, "bruiser", 2, [19.8, -15.4], 180.0);
    level.enter("salon");
    post(level, "gunman", 2, [15.6, 1.0], 100.0);
    patrol(level, "prowler", 2, "salon", Loop, &[([15.6, 6.2], 2.0), ([21.0, 6.6], 0.0), ([20.4, 2.0], 2.0), ([15.6, 4.0], 0.0)]);
    post(level, "gunman", 2, [16.6, -8.4], 180.0);
    post(level, "bruiser", 2, [11.2, -8.0], 170.0);

    // Between the suite and the strongroom.
    patrol(level, "gunman", 3, "gallery", Chain, &[([-7.5, 4.0], 1.0), ([-7.5, -8.4], 1.0), ([-3.4, -8.4], 0.0)]);
    level.enter("lobby");
    post(level, "prowler", 3, [1.0, 3.0], 180.0);
    level.enter("bar");
    post(level, "gunman", 3, [16.6, -2.8], 0.0);
    patrol(level, "bruiser", 3, "billiards", Loop, &[([16.2, 2.0], 2.0), ([16.2, 5.4], 2.0), ([20.8, 5.6], 0.0), ([20.8, 2.2], 2.0)]);
    patrol(level, "prowler", 3, "office", Loop, &[([21.0, -6.0], 3.0), ([16.4, -5.6], 0.0), ([11.0, -5.8], 3.0), ([16.4, -6.0], 0.0)]);
    post(level, "gunman", 3, [12.0, -15.4], 60.0);
    post(level, "boss", 3, [16.5, -17.2], 180.0);
    level.latest()["name"] = json!("boss");

    // Reinforcements, who come in from the street.
    patrol(level, "bruiser", 4, "rush", Chain, &[([0.0, 6.0], 0.0), ([7.4, 5.6], 0.0), ([11.6, 6.2], 0.0)]);
    patrol(level, "prowler", 4, "sweep", Chain, &[([-1.0, 3.0], 1.0), ([4.6, -0.6], 0.0)]);
    post(level, "gunman", 4, [-5.2, -1.0], 80.0);
    post(level, "gunman", 4, [1.2, 11.4], 180.0);
}

#[rustfmt::skip]
fn pickups(level: &mut Level) {
    let rooms: [(&str, &[(&str, [f32; 2])]); 2] = [
        ("lobby", &[
            ("bullets", [1.9, 9.0]), ("bullets", [-3.0, -8.8]), ("bandages", [7.6, -8.2]),
            ("bullets", [-10.4, 2.2]), ("shotgun", [-15.0, -0.4]), ("bandages", [-21.6, 6.6]),
            ("shells", [-19.0, -3.0]), ("bullets", [-14.4, -11.0]), ("bandages", [-21.4, -11.8]),
            ("shells", [-11.0, -13.4]), ("bandages", [-10.8, -8.6]),
            ("shells", [11.0, 2.6]), ("bullets", [14.6, -2.8]), ("bandages", [21.6, 6.4]),
            ("bandages", [10.6, -8.8]), ("shells", [17.0, -8.4]), ("bullets", [21.8, -8.6]),
            ("bandages", [15.0, -18.2]), ("shells", [18.4, -18.4]), ("bullets", [21.2, -12.0]),
        ]),
        ("landing", &[
            ("bullets", [-18.0, -15.8]), ("shells", [-14.6, -15.6]), ("bandages", [-6.6, -15.8]),
            ("bullets", [2.6, -17.4]), ("bandages", [7.5, 5.6]), ("shells", [-7.5, 5.6]),
            ("bandages", [13.6, -15.6]), ("shells", [20.6, -16.0]), ("bullets", [21.2, -7.4]),
            ("bullets", [10.6, 0.4]), ("bandages", [18.4, -8.4]), ("shells", [12.4, -8.6]),
        ]),
    ];
    for (floor, pickups) in rooms {
        for &(prefab, at) in pickups {
            let at = level.enter(floor).standing(at, 0.012);
            level.instance(prefab, at, at[0] * 47.0 % 360.0);
        }
    }
}
