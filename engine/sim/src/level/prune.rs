//! Leaves out of a value each field, at any depth, that it can do without.

use linefill_ecs::reflect::Value;

/// Each trial reads the whole value, so a huge one loses only its outermost fields.
const MOST_WORK: usize = 1 << 24;

/// The value without the fields in whose absence it still `means_the_same`.
pub(super) fn pruned(value: &Value, mut means_the_same: impl FnMut(&Value) -> bool) -> Value {
    let (mut size, mut trials) = (0usize, 0);
    value.visit(&mut |inner| {
        size += 1;
        trials += if let Value::Map(fields) = inner { fields.len() } else { 0 };
    });
    let (mut typed, mut paths) = (value.clone(), vec![Vec::new()]);
    while let Some(path) = paths.pop() {
        let mut at = 0;
        while let Some(field) =
            fields(&mut typed, &path).filter(|it| at < it.len()).map(|it| it.remove(at))
        {
            if !means_the_same(&typed) {
                fields(&mut typed, &path).expect("it is still a map").insert(at, field);
                at += 1;
            }
        }
        if size.saturating_mul(trials) <= MOST_WORK {
            let parent = follow(&mut typed, &path);
            let children = (0..).map_while(|at| Some((at, child(parent, at).map(holds_fields)?)));
            paths.extend(
                children.filter(|&(_, holds)| holds).map(|(at, _)| [&path[..], &[at]].concat()),
            );
        }
    }
    typed
}

fn holds_fields(value: &mut Value) -> bool {
    let mut found = false;
    value.visit(&mut |inner| found |= matches!(inner, Value::Map(_)));
    found
}

fn child(value: &mut Value, at: usize) -> Option<&mut Value> {
    match value {
        Value::List(items) => items.get_mut(at),
        Value::Map(fields) => fields.get_mut(at).map(|(_, field)| field),
        _ => None,
    }
}

fn follow<'a>(root: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(root, |value, &at| child(value, at).expect("its parent is pruned already"))
}

fn fields<'a>(root: &'a mut Value, path: &[usize]) -> Option<&'a mut Vec<(String, Value)>> {
    if let Value::Map(fields) = follow(root, path) { Some(fields) } else { None }
}
