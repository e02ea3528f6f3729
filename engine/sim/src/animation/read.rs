//! Reads a file of animations, and checks each name and number in it against the model.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use linefill_ecs::reflect::{ReflectError, Value};

use super::graph::{BASE, Graph, NONE, NONE_NAME, Rule, Transition};
use super::{AnimationLayer, AnimationState, Animations, MOST_LAYERS};
use crate::Symbol;
use crate::reading::{
    Outcome, at_most, check_format, each, only, optional, plain, required, unknown,
};

const FORMAT: u32 = 1;
const MOST_STATES: usize = 1024;
const MOST_TRANSITIONS: usize = 4096;
const MOST_EVENTS: usize = 256;
const SECONDS: RangeInclusive<f32> = 0.0..=3600.0;
const SPEED: RangeInclusive<f32> = -1000.0..=1000.0;
/// A time that is typed as a clip's end may be this far past it, since exporters round.
const SLACK: f32 = 0.005;

/// What a file of animations can name in a model.
pub struct Rig<'a> {
    /// Each clip's name and seconds.
    pub clips: Vec<(&'a str, f32)>,
    /// Each joint's name and parent, with parents first.
    pub joints: Vec<(&'a str, Option<usize>)>,
}

impl Animations {
    /// The path of the model that a file names, as it is typed.
    #[doc(hidden)]
    pub fn model_of(file: &Value) -> Outcome<String> {
        check_format(file, FORMAT)?;
        only(file, &["format", "model", "start", "states", "transitions", "layers", "events"])?;
        required(file, "model", plain)
    }

    /// Reads a file that is for a rig. Its `source`, such as its path, tells it from others that say the same.
    #[doc(hidden)]
    pub fn read(file: &Value, source: &str, rig: &Rig) -> Outcome<Self> {
        Self::model_of(file)?;
        let layers = optional(file, "layers", |list| layers(list, rig))?;
        let layers = layers.unwrap_or_else(|| vec![base()]);
        let events = optional(file, "events", |map| events(map, rig))?.unwrap_or_default();
        let mut graph = Graph { states: Vec::new(), layers, rules: Vec::new(), start: NONE };
        required(file, "states", |map| states(map, rig, &events, &mut graph))?;
        let rules = |list: &Value| each(list, MOST_TRANSITIONS, |value| rule(value, &graph));
        graph.rules = optional(file, "transitions", rules)?.unwrap_or_default();
        graph.start = optional(file, "start", |name| state_on(name, 0, &graph))?.unwrap_or(NONE);
        Ok(Self::new(graph, source))
    }

    /// A loop for each of the first 65,535 clips, by its name and number, and one cross-fade.
    #[doc(hidden)]
    pub fn of_clips(rig: &Rig, fade_seconds: f32) -> Self {
        let clips = rig.clips.iter().enumerate().take(NONE.into());
        let states = clips.map(|(clip, (name, _))| looped(name, clip, rig)).collect();
        let transition = Transition { seconds: fade_seconds.max(0.0), ..Transition::default() };
        let rules = vec![Rule { from: None, to: None, transition }];
        Self::new(Graph { states, layers: vec![base()], rules, start: NONE }, "")
    }
}

fn base() -> AnimationLayer {
    AnimationLayer { name: BASE.into(), weight: 1.0, mask: None }
}

fn looped(name: &str, clip: usize, rig: &Rig) -> AnimationState {
    AnimationState {
        name: name.into(),
        clip: clip as u32,
        duration: rig.clips[clip].1,
        looping: true,
        speed: 1.0,
        start: 0.0,
        layer: 0,
        events: Vec::new(),
        next: None,
    }
}

fn layers(list: &Value, rig: &Rig) -> Outcome<Vec<AnimationLayer>> {
    let (mut layers, mut is_first) = (vec![base()], true);
    each(list, MOST_LAYERS, |value| {
        only(value, &["name", "weight", "mask"])?;
        let name: Symbol = required(value, "name", plain)?;
        if std::mem::take(&mut is_first) && name == BASE {
            layers.clear();
        }
        if layers.iter().any(|layer| layer.name == name) {
            return Err(ReflectError::new(format!("there is a layer {name:?} below this one")));
        }
        let weight = optional(value, "weight", within(0.0..=1.0))?.unwrap_or(1.0);
        let mask = optional(value, "mask", |map| mask(map, rig))?;
        layers.push(AnimationLayer { name, weight, mask });
        Ok(())
    })?;
    at_most(MOST_LAYERS, layers.len(), "layers, with the base,").map(|()| layers)
}

/// A joint that is not named has its parent's weight.
fn mask(map: &Value, rig: &Rig) -> Outcome<Vec<f32>> {
    let names = rig.joints.iter().map(|joint| joint.0).filter(|name| !name.is_empty());
    let mut given: HashMap<_, _> = names.clone().map(|name| (name, None)).collect();
    for (name, weight) in map.fields()? {
        let place = given.get_mut(&**name).ok_or_else(|| unknown("joint", name, names.clone()))?;
        *place = Some(within(0.0..=1.0)(weight).map_err(|error| error.in_field(name))?);
    }
    let mut weights = Vec::with_capacity(rig.joints.len());
    for (name, parent) in &rig.joints {
        let inherited = parent.and_then(|parent| weights.get(parent).copied());
        weights.push(given.get(name).copied().flatten().or(inherited).unwrap_or(0.0));
    }
    Ok(weights)
}

type Events = BTreeMap<usize, Vec<(f32, Symbol)>>;

fn events(map: &Value, rig: &Rig) -> Outcome<Events> {
    at_most(MOST_STATES, map.fields()?.len(), "clips")?;
    let mut events = Events::new();
    for (name, list) in map.fields()? {
        let clip = clip_named(name, rig)?;
        let event = |value: &Value| {
            only(value, &["time", "name"])?;
            if rig.clips[clip].1 == 0.0 {
                return Err(ReflectError::new("the clip is one pose, with no time for an event"));
            }
            Ok((
                required(value, "time", time_in(rig.clips[clip].1))?,
                required(value, "name", plain)?,
            ))
        };
        let listed = each(list, MOST_EVENTS, event).map_err(|error| error.in_field(name))?;
        if events.insert(clip, listed).is_some() {
            return Err(ReflectError::new("that clip has a list already").in_field(name));
        }
    }
    Ok(events)
}

/// A clip that has no name, or shares one, goes by its number.
fn clip_named(name: &str, rig: &Rig) -> Outcome<usize> {
    let numbered = || name.parse().ok().filter(|&index| index < rig.clips.len());
    let found = rig.clips.iter().position(|clip| clip.0 == name).or_else(numbered);
    found.ok_or_else(|| unknown("clip", name, rig.clips.iter().map(|clip| clip.0)))
}

fn states(map: &Value, rig: &Rig, events: &Events, graph: &mut Graph) -> Outcome<()> {
    at_most(MOST_STATES, map.fields()?.len(), "states")?;
    // So the order of keys changes no state's number.
    let sorted: BTreeMap<_, _> = map.fields()?.iter().map(|(name, value)| (name, value)).collect();
    for (name, value) in &sorted {
        let state = state(name, value, rig, events, &graph.layers);
        graph.states.push(state.map_err(|error| error.in_field(name))?);
    }
    for (number, (name, value)) in sorted.into_iter().enumerate() {
        let next = optional(value, "next", |next| match &graph.states[number] {
            state if state.looping => {
                Err(ReflectError::new("a loop never ends; set `looping` to false"))
            }
            state => state_on(next, state.layer, graph),
        });
        graph.states[number].next = next.map_err(|error| error.in_field(name))?;
    }
    Ok(())
}

fn state(
    name: &str,
    value: &Value,
    rig: &Rig,
    events: &Events,
    layers: &[AnimationLayer],
) -> Outcome<AnimationState> {
    if [NONE_NAME, "*"].contains(&name) {
        return Err(ReflectError::new("that name has a meaning of its own, so choose another"));
    }
    only(value, &["clip", "looping", "speed", "start", "layer", "next"])?;
    let clip = optional(value, "clip", |clip| match clip {
        Value::Text(name) => clip_named(name, rig),
        _ => match plain::<u32>(clip) {
            Ok(index) if (index as usize) < rig.clips.len() => Ok(index as usize),
            _ => Err(ReflectError::expected(
                format_args!("a clip's name, or a number below {}", rig.clips.len()),
                clip,
            )),
        },
    })?;
    let clip = clip.map_or_else(|| clip_named(name, rig), Ok)?;
    let layer = optional(value, "layer", |name| {
        let (name, known) = (plain::<String>(name)?, layers.iter().map(|layer| &*layer.name));
        known.clone().position(|known| known == name).ok_or_else(|| unknown("layer", &name, known))
    })?;
    let mut state = looped(name, clip, rig);
    state.layer = layer.unwrap_or(0);
    state.looping = optional(value, "looping", plain)?.unwrap_or(true);
    state.speed = optional(value, "speed", within(SPEED))?.unwrap_or(1.0);
    state.start = optional(value, "start", time_in(state.duration))?.unwrap_or(0.0);
    state.events = events.get(&clip).cloned().unwrap_or_default();
    for (time, _) in state.events.iter_mut().filter(|_| state.looping) {
        *time %= state.duration;
    }
    state.events.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(state)
}

fn rule(value: &Value, graph: &Graph) -> Outcome<Rule> {
    only(value, &["from", "to", "seconds", "through", "in_step"])?;
    let number = |name: &Value| graph.find(&plain::<String>(name)?);
    let some = |names: &Value| match names {
        Value::Text(name) if name == "*" => Ok(None),
        Value::List(_) => each(names, MOST_STATES, number).map(|mut numbers| {
            numbers.sort_unstable();
            Some(numbers)
        }),
        _ => number(names).map(|number| Some(vec![number])),
    };
    let (from, to) =
        (optional(value, "from", some)?.flatten(), optional(value, "to", some)?.flatten());
    let through = optional(value, "through", |name| {
        let mut named = from.iter().chain(&to).flatten().filter_map(|&number| graph.state(number));
        named.try_fold(number(name)?, |_, state| state_on(name, state.layer, graph))
    })?;
    let seconds = required(value, "seconds", within(SECONDS))?;
    let in_step = optional(value, "in_step", plain)?.unwrap_or(false);
    Ok(Rule { from, to, transition: Transition { seconds, through, in_step } })
}

/// The number of a state that a layer can play.
pub(super) fn state_on(name: &Value, layer: usize, graph: &Graph) -> Outcome<u16> {
    let number = graph.find(&plain::<String>(name)?)?;
    match graph.state(number) {
        Some(state) if state.layer != layer => {
            let wanted = format!("a state of the layer {:?}", graph.layers[layer].name);
            Err(ReflectError::expected(wanted, name))
        }
        _ => Ok(number),
    }
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&Value) -> Outcome<f32> {
    move |value| match plain(value) {
        // Adding zero makes -0 the same as 0.
        Ok(number) if range.contains(&number) => Ok(number + 0.0),
        _ => Err(ReflectError::expected(
            format_args!("a number from {} to {}", range.start(), range.end()),
            value,
        )),
    }
}

fn time_in(duration: f32) -> impl Fn(&Value) -> Outcome<f32> {
    move |value| match plain::<f32>(value) {
        Ok(time) if (duration..duration + SLACK).contains(&time) => Ok(duration),
        _ => within(0.0..=duration)(value),
    }
}
