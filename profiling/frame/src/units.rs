//! Amounts as people read them.

use std::fmt;
use std::str::FromStr;

/// A number of bytes. It displays as `1.5 MiB`, and is read from that or from `1.5M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        scaled(f, self.0 as f64, 1024.0, [" B", " KiB", " MiB", " GiB"])
    }
}

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let config = parse_size::Config::new().with_binary();
        let bytes = config.parse_size(text.trim()).map(Self);
        bytes.map_err(|_| format!("expected a size such as 32K or 1.5M, found {text:?}"))
    }
}

/// A count, which displays as `950`, `1.2k` or `34M`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count(pub u64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        scaled(f, self.0 as f64, 1000.0, ["", "k", "M", "G"])
    }
}

fn scaled(f: &mut fmt::Formatter<'_>, mut value: f64, step: f64, units: [&str; 4]) -> fmt::Result {
    let mut unit = 0;
    while value.round() >= step && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let value = if value < 100.0 { (value * 10.0).round() / 10.0 } else { value.round() };
    f.pad(&format!("{value}{}", units[unit]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_keep_about_three_figures() {
        let bytes = [0, 1023, 1536, (1 << 20) - 1, 37_486_592].map(|it| Bytes(it).to_string());
        assert_eq!(bytes, ["0 B", "1023 B", "1.5 KiB", "1 MiB", "35.8 MiB"]);
        assert_eq!([999, 100_200, 999_999].map(|it| Count(it).to_string()), ["999", "100k", "1M"]);
    }
}
