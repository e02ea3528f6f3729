//! A reflected value as a row of whole numbers, in which a small change is a small difference.

use linefill_ecs::Reflect;
use linefill_ecs::reflect::{Shape, Value};

/// The most words of one value.
pub(crate) const MOST_WORDS: usize = 4096;
/// Stands before a number that does not fit a word as others of its shape do.
const WIDE: i64 = i64::MIN;
const DEEPEST: usize = 24;

/// A [`Shape`] with all its parts looked up.
#[derive(Clone, Debug)]
pub(crate) enum Schema {
    Bool,
    Integer,
    Float,
    Text,
    Reference(&'static str),
    Optional(Box<Self>),
    List(Box<Self>),
    Tuple(Vec<Self>),
    Struct(Vec<(&'static str, Self)>),
    Enum(Vec<(&'static str, Self)>),
}

/// How floats and entities are written or read.
pub(crate) struct Style<'a> {
    pub step: Option<f32>,
    /// From an entity's bits to its id on the wire, or back.
    pub entity: &'a mut dyn FnMut(u64) -> u64,
}

impl Schema {
    pub fn of<T: Reflect>() -> Self {
        Self::within(T::shape(), DEEPEST)
            .unwrap_or_else(|| panic!("`{}` holds itself, so it cannot be replicated", T::NAME))
    }

    fn within(shape: Shape, depth: usize) -> Option<Self> {
        let inner = |shape: fn() -> Shape| Self::within(shape(), depth.checked_sub(1)?);
        let members = |all: Vec<_>| -> Option<_> {
            all.into_iter().map(|(name, shape)| Some((name, inner(shape)?))).collect()
        };
        Some(match shape {
            Shape::Bool => Self::Bool,
            Shape::Integer => Self::Integer,
            Shape::Float => Self::Float,
            Shape::Text => Self::Text,
            Shape::Reference(kind) => Self::Reference(kind),
            Shape::Optional(shape) => Self::Optional(inner(shape)?.into()),
            Shape::List(shape) => Self::List(inner(shape)?.into()),
            Shape::Tuple(all) => Self::Tuple(all.into_iter().map(inner).collect::<Option<_>>()?),
            Shape::Struct(fields) => Self::Struct(members(fields)?),
            Shape::Enum(variants) => Self::Enum(members(variants)?),
            _ => Self::Struct(Vec::new()),
        })
    }

    /// Adds a value's words. It fails on one that is not what its type's shape says.
    pub fn write(&self, value: &Value, style: &mut Style, words: &mut Vec<i64>) -> Option<()> {
        match (self, value) {
            (Self::Bool, &Value::Bool(flag)) => words.push(flag.into()),
            (Self::Integer, &Value::Integer(number)) => match i64::try_from(number) {
                Ok(word) if word != WIDE => words.push(word),
                _ => words.extend([WIDE, (number >> 64) as i64, number as i64]),
            },
            (Self::Float, &Value::Float(number)) => words.push(match style.step {
                Some(step) => ((number / step).round() as i32).into(),
                None => number.to_bits().into(),
            }),
            (Self::Float, &Value::Double(number)) => match style.step {
                Some(step) => words.push(((number / f64::from(step)).round() as i32).into()),
                None => words.extend([WIDE, number.to_bits() as i64]),
            },
            (Self::Text, Value::Text(text)) => {
                words.push(text.chars().count() as i64);
                words.extend(text.chars().map(|letter| i64::from(u32::from(letter))));
            }
            (Self::Reference("entity"), &Value::Reference(_, bits)) => {
                words.push((style.entity)(bits) as i64);
            }
            (Self::Reference(_), &Value::Reference(_, id)) => words.push(id as i64),
            (Self::Optional(_), Value::Null) => words.push(0),
            (Self::Optional(inner), _) => {
                words.push(1);
                inner.write(value, style, words)?;
            }
            (Self::List(inner), Value::List(items)) => {
                words.push(items.len() as i64);
                items.iter().try_for_each(|item| inner.write(item, style, words))?;
            }
            (Self::Tuple(all), Value::List(items)) if all.len() == items.len() => {
                all.iter().zip(items).try_for_each(|(it, item)| it.write(item, style, words))?;
            }
            (Self::Struct(all), Value::Map(fields)) if all.len() == fields.len() => {
                let mut pairs = all.iter().zip(fields);
                pairs.try_for_each(|((_, it), (_, field))| it.write(field, style, words))?;
            }
            (Self::Enum(all), Value::Text(name)) => {
                words.push(all.iter().position(|(known, _)| known == name)? as i64);
            }
            (Self::Enum(all), Value::Map(fields)) => {
                let (name, data) = fields.first()?;
                let at = all.iter().position(|(known, _)| known == name)?;
                words.push(at as i64);
                all[at].1.write(data, style, words)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// The value of exactly these words, if they are one.
    pub fn read(&self, words: &[i64], style: &mut Style) -> Option<Value> {
        let (mut words, mut items_left) = (words.iter().copied(), MOST_WORDS);
        self.take(&mut words, style, &mut items_left).filter(|_| words.next().is_none())
    }

    /// A list's items may take no words, so they have an allowance of their own.
    fn take(
        &self,
        words: &mut dyn Iterator<Item = i64>,
        style: &mut Style,
        items_left: &mut usize,
    ) -> Option<Value> {
        Some(match self {
            Self::Bool => Value::Bool(words.next()? != 0),
            Self::Integer => Value::Integer(match words.next()? {
                WIDE => i128::from(words.next()?) << 64 | i128::from(words.next()? as u64),
                word => word.into(),
            }),
            Self::Float => match (words.next()?, style.step) {
                (word, Some(step)) => Value::Float(i32::try_from(word).ok()? as f32 * step),
                (WIDE, None) => Value::Double(f64::from_bits(words.next()? as u64)),
                (word, None) => Value::Float(f32::from_bits(word.try_into().ok()?)),
            },
            Self::Text => {
                let letters =
                    (0..words.next()?).map(|_| char::from_u32(words.next()?.try_into().ok()?));
                Value::Text(letters.collect::<Option<_>>()?)
            }
            Self::Reference(kind @ "entity") => {
                Value::Reference(kind, (style.entity)(words.next()? as u64))
            }
            Self::Reference(kind) => Value::Reference(kind, words.next()? as u64),
            Self::Optional(inner) => match words.next()? {
                0 => Value::Null,
                _ => inner.take(words, style, items_left)?,
            },
            Self::List(inner) => {
                let count = usize::try_from(words.next()?).ok()?;
                *items_left = items_left.checked_sub(count)?;
                let items = (0..count).map(|_| inner.take(words, style, items_left));
                Value::List(items.collect::<Option<_>>()?)
            }
            Self::Tuple(all) => {
                let items = all.iter().map(|it| it.take(words, style, items_left));
                Value::List(items.collect::<Option<_>>()?)
            }
            Self::Struct(all) => {
                let field = |(name, it): &(&str, Self)| {
                    Some((name.to_string(), it.take(words, style, items_left)?))
                };
                Value::Map(all.iter().map(field).collect::<Option<_>>()?)
            }
            Self::Enum(all) => match all.get(usize::try_from(words.next()?).ok()?)? {
                (name, Self::Struct(data)) if data.is_empty() => Value::Text(name.to_string()),
                (name, data) => {
                    Value::Map(vec![(name.to_string(), data.take(words, style, items_left)?)])
                }
            },
        })
    }
}

/// Moves each float of a value some share of the way to the other's.
pub(crate) fn blend(value: &mut Value, other: &Value, share: f32) {
    match (value, other) {
        (Value::Float(from), Value::Float(to)) => *from += (to - *from) * share,
        (Value::Double(from), Value::Double(to)) => *from += (to - *from) * f64::from(share),
        (Value::List(from), Value::List(to)) if from.len() == to.len() => {
            from.iter_mut().zip(to).for_each(|(from, to)| blend(from, to, share));
        }
        (Value::Map(from), Value::Map(to)) => {
            let pairs = from.iter_mut().zip(to).filter(|(from, to)| from.0 == to.0);
            pairs.for_each(|(from, to)| blend(&mut from.1, &to.1, share));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use proptest::prelude::*;

    use super::*;

    #[derive(Reflect, Debug, PartialEq)]
    enum Mood {
        Calm,
        Cross(u8),
        Off { to: Option<Vec3>, marks: Vec<Mark> },
    }

    #[derive(Reflect, Debug, PartialEq)]
    struct Mark;

    type All = (Vec<Mood>, String, u64, i64, f64, bool);

    fn through<T: Reflect>(value: &T, step: Option<f32>) -> T {
        let (schema, mut words) = (Schema::of::<T>(), Vec::new());
        let style = &mut Style { step, entity: &mut |bits| bits };
        schema.write(&value.to_value(), style, &mut words).unwrap();
        T::from_value(&schema.read(&words, style).unwrap(), &mut ()).unwrap()
    }

    #[test]
    fn exact_values_come_back_whole_and_rounded_ones_within_half_a_step() {
        let off = Mood::Off { to: Some(Vec3::new(0.1, -0.0, 1e30)), marks: vec![Mark, Mark] };
        let all: All =
            (vec![Mood::Calm, Mood::Cross(9), off], "é😀".into(), u64::MAX, i64::MIN, 0.1, true);
        assert_eq!(through(&all, None), all);
        let rounded = through(&[1.26, -0.74, f32::NAN, 1e30], Some(0.5));
        assert_eq!(rounded, [1.5, -0.5, 0.0, (1u32 << 30) as f32]);
    }

    proptest! {
        #![proptest_config(crate::seeded(4000))]
        #[test]
        fn any_words_are_refused_or_are_a_value_that_writes_and_reads_alike(
            words in prop::collection::vec(prop_oneof![8 => 0..3i64, 1 => Just(WIDE), 1 => any::<i64>()], 0..14)
        ) {
            let (schema, style) = (Schema::of::<All>(), &mut Style { step: None, entity: &mut |bits| bits });
            if let Some(value) = schema.read(&words, style) {
                let mut again = Vec::new();
                schema.write(&value, style, &mut again).unwrap();
                prop_assert_eq!(format!("{:?}", schema.read(&again, style).unwrap()), format!("{value:?}"));
            }
        }
    }
}
