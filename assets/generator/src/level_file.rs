//! Writes a level's file, with each entity on a line.

use serde_json::{Map, Value};

pub fn text(resources: &Value, prefabs: &Map<String, Value>, entities: &[Value]) -> String {
    let mut prefabs =
        Vec::from_iter(prefabs.iter().map(|(name, it)| format!("{name:?}: {}", line(it))));
    prefabs.sort();
    let entities = Vec::from_iter(entities.iter().map(line));
    let [prefabs, entities] = [prefabs, entities].map(|lines| lines.join(",\n    "));
    format!(
        "{{\n  \"format\": 1,\n  \"resources\": {},\n  \"prefabs\": {{\n    {prefabs}\n  }},\n  \
         \"entities\": [\n    {entities}\n  ]\n}}\n",
        line(resources)
    )
}

/// JSON with four decimals, whose keys such as `name` come before its components.
fn line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(line)).join(", ")),
        Value::Object(fields) => {
            let mut fields = Vec::from_iter(fields);
            fields.sort_by_key(|(key, _)| (key.starts_with(char::is_uppercase), *key));
            let fields = fields.iter().map(|(key, value)| format!("{key:?}: {}", line(value)));
            format!("{{{}}}", Vec::from_iter(fields).join(", "))
        }
        // Adding 0 turns -0 into it.
        _ => value
            .as_f64()
            .map_or_else(|| value.to_string(), |it| ((it * 1e4).round() / 1e4 + 0.0).to_string()),
    }
}
