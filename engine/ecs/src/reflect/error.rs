//! Says where in a value a mistake is, and what would be right.

use std::fmt;

use super::Value;

/// A value that does not fit its type, such as `Health.points: expected a number, found "many"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReflectError {
    path: String,
    message: String,
}

impl ReflectError {
    /// An error at the top of a value.
    pub fn new(message: impl Into<String>) -> Self {
        Self { path: String::new(), message: message.into() }
    }

    /// `expected WANTED, found FOUND`.
    pub fn expected(wanted: impl fmt::Display, found: &Value) -> Self {
        Self::new(format!("expected {wanted}, found {}", found.brief()))
    }

    /// There is no `what` called `name`. Suggests the nearest of `known`.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        // Long names are cut, because comparing two costs the product of their lengths.
        let key = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
        let typed = key(name);
        let nearest =
            known.into_iter().min_by_key(|known| strsim::osa_distance(&typed, &key(known)));
        let name = Value::Text(name.into()).brief();
        Self::new(match nearest {
            Some(nearest) => format!("unknown {what} {name}; the nearest is {nearest:?}"),
            None => format!("unknown {what} {name}; there are none"),
        })
    }

    /// The same error, one field further from the top.
    #[must_use]
    pub fn in_field(self, name: &str) -> Self {
        self.under(name.escape_debug())
    }

    /// The same error, one list element further from the top.
    #[must_use]
    pub fn in_element(self, index: usize) -> Self {
        self.under(format_args!("[{index}]"))
    }

    fn under(mut self, step: impl fmt::Display) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{step}{dot}{}", self.path);
        self
    }
}

impl fmt::Display for ReflectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReflectError {}
