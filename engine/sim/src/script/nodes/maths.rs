//! Nodes that work out one value from others.

use glam::Vec3;
use linefill_base::maths;

use crate::PinType::{Any, Bool, Number, Point};
use crate::{Datum, ScriptNode, Time};

/// A node of the inputs `a` and `b`, and the output `result`.
macro_rules! of_two {
    ($name:literal, |$a:ident: $a_pin:ident $a_type:ty, $b:ident: $b_pin:ident $b_type:ty| $result:ident $work:expr) => {
        ScriptNode::value($name, |call| {
            let ($a, $b) = (call.get::<$a_type>("a")?, call.get::<$b_type>("b")?);
            call.put("result", $work)
        })
        .input("a", $a_pin)
        .input("b", $b_pin)
        .output("result", $result)
    };
}

pub(super) fn all() -> Vec<ScriptNode> {
    vec![
        of_two!("Add", |a: Number f32, b: Number f32| Number a + b),
        of_two!("Subtract", |a: Number f32, b: Number f32| Number a - b),
        of_two!("Multiply", |a: Number f32, b: Number f32| Number a * b),
        of_two!("Divide", |a: Number f32, b: Number f32| Number a / b),
        of_two!("Min", |a: Number f32, b: Number f32| Number maths::min(a, b)),
        of_two!("Max", |a: Number f32, b: Number f32| Number maths::max(a, b)),
        of_two!("Less", |a: Number f32, b: Number f32| Bool a < b),
        of_two!("Greater", |a: Number f32, b: Number f32| Bool a > b),
        of_two!("Equal", |a: Any Datum, b: Any Datum| Bool a == b),
        of_two!("And", |a: Bool bool, b: Bool bool| Bool a && b),
        of_two!("Or", |a: Bool bool, b: Bool bool| Bool a || b),
        of_two!("AddPoints", |a: Point Vec3, b: Point Vec3| Point a + b),
        of_two!("SubtractPoints", |a: Point Vec3, b: Point Vec3| Point a - b),
        of_two!("ScalePoint", |a: Point Vec3, b: Number f32| Point a * b),
        of_two!("Distance", |a: Point Vec3, b: Point Vec3| Number a.distance(b)),
        ScriptNode::value("Not", |call| call.put("result", !call.get::<bool>("a")?))
            .input("a", Bool)
            .output("result", Bool),
        ScriptNode::value("Sine", |call| call.put("result", maths::sin_cos(call.get("a")?).0))
            .input("a", Number)
            .output("result", Number),
        ScriptNode::value("MakePoint", |call| {
            call.put("point", Vec3::new(call.get("x")?, call.get("y")?, call.get("z")?))
        })
        .optional("x", 0.0)
        .optional("y", 0.0)
        .optional("z", 0.0)
        .output("point", Point),
        ScriptNode::value("SplitPoint", |call| {
            let Vec3 { x, y, z } = call.get("point")?;
            call.put("x", x).and(call.put("y", y)).and(call.put("z", z))
        })
        .input("point", Point)
        .output("x", Number)
        .output("y", Number)
        .output("z", Number),
        ScriptNode::value("Random", |call| {
            let range = call.get("from")?..call.get("to")?;
            let drawn = call.random().range(range);
            call.put("result", drawn)
        })
        .optional("from", 0.0)
        .optional("to", 1.0)
        .output("result", Number),
        ScriptNode::value("Clock", |call| {
            call.put("seconds", call.world.resource::<Time>().seconds())
        })
        .output("seconds", Number),
    ]
}
