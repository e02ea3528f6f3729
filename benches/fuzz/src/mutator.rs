//! Changes an input in ways that keep its syntax, so that most tries get past the parser.
//!
//! JSON gets edge values, and members that the seeds have under the same key. Other text gets edge
//! numbers, and words and lines from the seeds. The rest of the time the bytes are libFuzzer's to change.

use std::collections::BTreeMap;

use linefill::Random;
use serde_json::Value;

use crate::{BETWEEN, halves};

const EDGES: &str = "0 1 -1 2 3 7 8 9 31 32 33 64 255 256 1000 65535 65536 16777216 2147483647 2147483648 \
    -2147483648 4294967295 4294967296 9223372036854775807 18446744073709551615 -0.0 0.5 -0.5 0.001 \
    1e-7 1e-20 1e-40 1e6 1e9 -1e9 1e19 1e30 3e38 -3e38 1e300";

/// What has been learned from a target's seeds.
#[derive(Default)]
pub struct Mutator {
    /// The values that each key has had. A list's items go by the list's key and a `#`.
    values: BTreeMap<String, Vec<Value>>,
    /// The keys that objects under each key have had.
    members: BTreeMap<String, Vec<String>>,
    lines: Vec<String>,
}

fn pick<'a, T>(all: &'a [T], random: &mut Random) -> Option<&'a T> {
    all.get(below(all.len(), random))
}

fn below(count: usize, random: &mut Random) -> usize {
    (random.bits() % count.max(1) as u64) as usize
}

fn edge(random: &mut Random) -> &'static str {
    pick(&Vec::from_iter(EDGES.split(' ')), random).unwrap()
}

/// Gives a value and all within it, each with its key and its JSON pointer.
fn walk<'a>(value: &'a Value, key: &str, at: &str, see: &mut impl FnMut(&'a Value, &str, &str)) {
    see(value, key, at);
    for (inner, item) in value.as_object().into_iter().flatten() {
        walk(item, inner, &format!("{at}/{}", inner.replace('~', "~0").replace('/', "~1")), see);
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        walk(item, &format!("{key}#"), &format!("{at}/{index}"), see);
    }
}

impl Mutator {
    /// Learns keys, values and lines.
    pub fn new(seeds: &[Vec<u8>]) -> Self {
        let mut it = Self::default();
        for text in seeds.iter().flat_map(|seed| halves(seed)).flat_map(str::from_utf8) {
            it.lines.extend(text.lines().map(String::from));
            for whole in serde_json::Deserializer::from_str(text).into_iter().map_while(Result::ok)
            {
                walk(&whole, "", "", &mut |value, key, _| it.learn(value, key));
            }
        }
        it
    }

    fn learn(&mut self, value: &Value, key: &str) {
        self.values.entry(key.into()).or_default().push(value.clone());
        let members = self.members.entry(key.into()).or_default();
        members.extend(value.as_object().into_iter().flatten().map(|(key, _)| key.clone()));
        members.sort();
        members.dedup();
    }

    /// Changes one of an input's files. `of_bytes` knows nothing of any format.
    pub fn mutate(&self, input: &[u8], seed: u32, of_bytes: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let (mut files, random) = (halves(input).map(Vec::from), &mut Random::new(seed.into()));
        let count = if files[1].is_empty() { 1 } else { 2 };
        let file = &mut files[below(3, random) / 2 % count];
        let text = str::from_utf8(file).ok().filter(|_| below(8, random) > 0);
        match text
            .and_then(|text| self.of_json(text, random).or_else(|| self.of_text(text, random)))
        {
            Some(text) => *file = text.into(),
            None => of_bytes(file),
        }
        files[..count].join(BETWEEN)
    }

    /// A recording is many values, with a line for each.
    fn of_json(&self, text: &str, random: &mut Random) -> Option<String> {
        let all = serde_json::Deserializer::from_str(text).into_iter();
        let mut all: Vec<Value> = all.collect::<Result<_, _>>().ok()?;
        let chosen = below(all.len(), random);
        let (whole, mut places, mut names) = (all.get_mut(chosen)?, Vec::new(), Vec::new());
        walk(whole, "", "", &mut |value, key, at| {
            places.push((key.to_owned(), at.to_owned()));
            names.extend([value.as_str().unwrap_or(key).to_owned()]);
        });
        let (key, at) = pick(&places, random)?;
        let known = |key: &str, random: &mut Random| pick(self.values.get(key)?, random).cloned();
        match (whole.pointer_mut(at)?, below(8, random)) {
            (value, 0) => *value = known(key, random)?,
            (Value::Object(members), 1 | 2) => {
                members.remove(&members.keys().nth(below(members.len(), random))?.clone());
            }
            (Value::Object(members), _) => {
                let member = pick(self.members.get(key)?, random)?;
                members.insert(member.clone(), known(member, random)?);
            }
            (Value::Array(items), 1) => items.truncate(below(items.len(), random)),
            (Value::Array(items), 2) => items.push(pick(items, random)?.clone()),
            (Value::Array(items), 3 | 4) if items.iter().all(Value::is_number) => {
                items.fill(edge(random).parse().ok()?);
            }
            (Value::Array(items), _) => {
                items.insert(below(items.len() + 1, random), known(&format!("{key}#"), random)?);
            }
            (Value::Bool(flag), _) => *flag = !*flag,
            (Value::String(text), 1..=3) => *text = pick(&names, random)?.clone(),
            (Value::String(text), 4) => *text = self.of_text(text, random)?,
            (value @ Value::String(_), _) => *value = known(key, random)?,
            (value, 1) => *value = value.as_i64()?.wrapping_add(below(9, random) as i64 - 4).into(),
            (value, _) => *value = edge(random).parse().ok()?,
        }
        Some(all.iter().map(|value| format!("{value}\n")).collect())
    }

    fn of_text(&self, text: &str, random: &mut Random) -> Option<String> {
        let is_break = |letter: char| !letter.is_alphanumeric() && !"._-".contains(letter);
        let (line, how) = (pick(&self.lines, random)?.as_str(), below(8, random));
        let mut pieces = match how {
            0..=2 => Vec::from_iter(text.split('\n')),
            _ => Vec::from_iter(text.split(is_break).filter(|word| !word.is_empty())),
        };
        pieces.retain(|word| how < 4 || word.parse::<f64>().is_ok());
        let old = *pick(&pieces, random)?;
        let new = match how {
            0 => String::new(),
            1 => format!("{old}\n{old}"),
            2 => format!("{old}\n{line}"),
            3 => pick(&Vec::from_iter(line.split(is_break)), random)?.to_string(),
            4 => below(12, random).to_string(),
            _ => edge(random).into(),
        };
        let start = old.as_ptr().addr() - text.as_ptr().addr();
        Some([&text[..start], &new, &text[start + old.len()..]].concat())
    }
}
